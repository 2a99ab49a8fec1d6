import { pause } from '../time.js';
import { call } from './api.js';
import { liveNodes } from './nodes.js';

const PATIENCE_MILLIS = 60_000;

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

export const sendOrder = (node, dishId, key) =>
  call(node, 'POST', `dishes/${dishId}/orders`, { body: { quantity: 1 }, headers: key && { 'Idempotency-Key': key } });

/**
 * Orders one portion. A copy that got no answer may have been sold, or may still be, so the order is sent again under
 * the same key until a node settles it. Status 0 means that none did. `resentFor` says why it was sent again.
 */
export async function orderOne(dishId) {
  const key = newKey();
  const deadline = Date.now() + PATIENCE_MILLIS;
  let resentFor = null;
  while (Date.now() < deadline) {
    const [node] = liveNodes();
    if (node) {
      const answer = await sendOrder(node, dishId, key);
      if (answer.status && (answer.status < 500 || !resentFor)) {
        return { ...answer, resentFor };
      }
      resentFor ??= answer.late ? 'The answer was late' : 'A node fell silent';
    } else if (!resentFor) {
      return { status: 503, ok: false, body: { detail: 'No node answered.' } };
    }
    await pause(500);
  }
  return { status: 0, ok: false };
}
