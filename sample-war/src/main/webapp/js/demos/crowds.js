import { bodyOf, call } from '../shop/api.js';
import { liveNodes } from '../shop/nodes.js';
import { list } from '../words.js';

/**
 * Has the live nodes serve customers, a crowd at a time on each. A crowd whose node stops answering goes to another.
 * Returns the count of each outcome, and a sentence on who took part.
 */
export async function sendCrowds(path, { customers, crowd }, onProgress) {
  const tally = { sold: 0, soldOut: 0, database: 0, cache: 0, busy: 0, unavailable: 0, failed: 0 };
  const served = new Map();
  const dropped = new Set();
  let waiting = customers;

  async function serveAt(node) {
    while (waiting > 0) {
      waiting -= crowd;
      const answer = await call(node, 'POST', `${path}?customers=${crowd}`);
      if (!answer.status && !answer.late) {
        waiting += crowd;
        dropped.add(node);
        return;
      }
      const outcomes = await bodyOf(answer);
      Object.entries(outcomes).forEach(([outcome, number]) => (tally[outcome] += number));
      served.set(node.name, (served.get(node.name) ?? 0) + crowd);
      onProgress(tally);
      if ((outcomes.unavailable ?? 0) + (outcomes.failed ?? 0) === crowd) {
        throw new Error('A whole crowd failed, because Redis or the database did not answer.');
      }
    }
  }

  while (waiting > 0) {
    const nodes = liveNodes().filter(node => !dropped.has(node));
    if (!nodes.length) {
      throw new Error('No node answered.');
    }
    await Promise.all(nodes.map(serveAt)).catch(error => {
      waiting = -Infinity; // The other nodes stop after their crowd.
      throw error;
    });
  }
  const shares = [...served.keys()].sort().map(name => `${name} served ${served.get(name)}`);
  const losses = [...dropped].map(node => ` ${node.name} stopped answering, and its crowd was sent again.`);
  return { tally, servedBy: `${list(shares)}.${losses.join('')}` };
}

export const failedIn = tally => tally.busy + tally.unavailable + tally.failed;

/** Says why customers got neither a yes nor a no. */
export function failures({ busy, unavailable, failed }) {
  return [
    busy && ` ${busy} gave up waiting for the lock.`,
    unavailable && ` ${unavailable} failed because Redis or the database did not answer.`,
    failed && ` ${failed} failed; the nodes' logs say why.`,
  ].filter(Boolean).join('');
}
