import { poll } from './api.js';

/**
 * `state` is "up", "down", or "unknown" if no node could be asked. `dishes` is the last menu that was read, and
 * `askedAt` the `performance.now()` at which it was asked for.
 */
export const database = { state: 'unknown', dishes: [], askedAt: 0 };

/** The menu needs nothing but the database, so a live node that cannot give it is not to blame. */
export async function refreshDatabase() {
  const askedAt = performance.now();
  const { ok, status, late, body } = await poll('dishes');
  if (ok) {
    Object.assign(database, { state: 'up', dishes: body, askedAt });
  } else {
    database.state = status >= 500 || late ? 'down' : 'unknown';
  }
}
