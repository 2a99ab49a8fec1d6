import { send } from './http.js';
import { liveNodes } from './nodes.js';

const NO_NODE = { status: 0, ok: false, body: { detail: 'No node answered.' } };

/** Longer than it takes to find a node down, so that a stalled node is not taken for a stalled Redis or database. */
const POLL_MILLIS = 6000;

/** Like send, but it takes one of the node's slots, and stops waiting as soon as the node is found to be down. */
export function call(node, method, path, options) {
  const { signal } = node.life;
  return node.inSlot(() => send(node, method, path, { ...options, signal }));
}

/** Asks one live node, and no other if it falls silent. */
export function callOne(method, path, options) {
  const [node] = liveNodes();
  return node ? call(node, method, path, options) : Promise.resolve(NO_NODE);
}

/** Tries the live nodes in turn until one answers. Only for requests that do no harm if they arrive twice. */
export const callAny = (method, path, options) => firstAnswer(node => call(node, method, path, options));

/** Reads from any live node, without waiting for a slot. */
export const poll = (path, timeout = POLL_MILLIS) =>
  firstAnswer(node => send(node, 'GET', path, { timeout, signal: node.life.signal }));

async function firstAnswer(ask) {
  let answer = NO_NODE;
  for (const node of liveNodes()) {
    answer = await ask(node);
    if (answer.status || answer.late) {
      break;
    }
  }
  return answer;
}

/** Returns the body of a success, and throws the detail of a failure. */
export async function bodyOf(pending) {
  const { ok, body } = await pending;
  if (!ok) {
    throw new Error(body.detail);
  }
  return body;
}
