import { poll } from './api.js';

/** `state` is "up", "down", or "unknown" if no node could be asked. `holders` is empty unless it is up. */
export const redis = { state: 'unknown', holders: [] };

export const leader = () => redis.holders.find(holder => holder.method === 'lead()')?.node;

export async function refreshRedis() {
  const { ok, status, late, body } = await poll('locks');
  const failure = status === 503 || late ? 'down' : 'unknown';
  redis.state = ok ? 'up' : failure;
  redis.holders = (ok ? body : []).flatMap(({ holders, ...lock }) => holders.map(holder => ({ ...holder, ...lock })));
}
