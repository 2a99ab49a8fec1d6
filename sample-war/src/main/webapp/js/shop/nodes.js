import { pause, repeat } from '../time.js';
import { recordHolds } from './holds.js';
import { send } from './http.js';
import { slots } from './slots.js';

const SILENCE_MILLIS = 4000;

/**
 * A browser opens six connections to a node. Three are left to the pulse and the polls, or orders that hang on the
 * database would take them all, and the node would seem dead.
 */
const SLOTS = 3;

/** Every node, as `{ name, url, up, life, inSlot }`. `life` is aborted when the node goes down. */
export const nodes = [];

/** The node that served the page comes first. */
export const liveNodes = () => nodes.filter(node => node.up).sort((a, b) => (b.url === '.') - (a.url === '.'));

export const isDown = name => nodes.some(node => node.name === name && !node.up);

/** Finds the nodes, and from then on keeps track of which are up. Returns whether they allow faults. */
export async function watchNodes() {
  const home = await firstPulse();
  const known = home.nodes.map((url, index) => ({ name: `node-${index + 1}`, url }));
  for (const { name, url } of known.length ? known : [home]) {
    const node = { name, url: name === home.name ? '.' : url, up: true, life: new AbortController(), since: 0 };
    node.inSlot = slots(SLOTS);
    nodes.push(node);
    repeat(() => takePulse(node), 400);
  }
  return home.faults;
}

async function firstPulse() {
  for (;;) {
    const { ok, body } = await send({ url: '.' }, 'GET', 'demo/pulse', { timeout: SILENCE_MILLIS });
    if (ok) {
      return body;
    }
    await pause(1000);
  }
}

async function takePulse(node) {
  const { ok, body } = await send(node, 'GET', `demo/pulse?since=${node.since}`, { timeout: SILENCE_MILLIS });
  if (ok) {
    node.since = body.now;
    node.life = node.up ? node.life : new AbortController();
    recordHolds(node.name, body.holds, body.now);
  } else {
    node.life.abort();
  }
  node.up = ok;
}
