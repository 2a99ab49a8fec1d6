import { database } from './database.js';
import { liveNodes, nodes } from './nodes.js';
import { redis } from './redis.js';

/** How long after a failure the page may still find out that a server is down. */
const NOTICE_MILLIS = 8000;

/** Returns what keeps the shop from selling right now, as `{ now, afterwards }` sentences, or null. */
export function outage() {
  if (nodes.length && !liveNodes().length) {
    return { now: 'No node answers.', afterwards: 'A node is back' };
  }
  if (database.state === 'down') {
    return { now: 'The database does not answer.', afterwards: 'The database is back' };
  }
  return redis.state === 'down' ? { now: 'Redis does not answer.', afterwards: 'Redis is back' } : null;
}

/**
 * Returns a function that explains a failure that has just happened, in words that are true whenever it is called.
 * `otherwise` is for a failure that no outage explains.
 */
export function explainFailure(otherwise) {
  const failedAt = performance.now();
  let cause = null;
  let over = false;
  return () => {
    const current = outage();
    if (!over && current && (cause || performance.now() - failedAt < NOTICE_MILLIS)) {
      cause = current;
      return cause.now;
    }
    over = cause !== null;
    return over ? `${cause.afterwards}, so try again.` : otherwise;
  };
}
