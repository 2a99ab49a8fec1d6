import { $ } from '../dom.js';
import { bodyOf, call } from '../shop/api.js';
import { holdsOf } from '../shop/holds.js';
import { pause } from '../time.js';
import { compareTokens } from '../views/tokens.js';
import { showResult } from './result.js';
import { copyDish, onRun, readDish, twoNodes } from './run.js';

const ENDINGS = {
  sold: 'bought the portion',
  soldOut: 'found it sold out',
  refused: 'had lost the lease, so that order was rolled back',
};

export function offerFaults(allowed) {
  $('#fault-list').hidden = !allowed;
  $('#no-faults').hidden = allowed;
}

export function setUpFaults() {
  wire('stall', tellStall);
  wire('restart', tellRestart);
}

function wire(fault, tell) {
  const panel = $(`#${fault}`);
  onRun(panel, dishId => showResult($('.result', panel), async () => {
    const dish = await copyDish(dishId, 1);
    const [holder, rival] = await race(dish, fault);
    const { sold } = await readDish(dish);
    const story = sold > 1 ? { tone: 'bad', headline: 'The portion was sold twice' } : tell(holder, rival);
    const figure = holder.token && rival.token
      && compareTokens({ label: 'A’s token', token: holder.token }, { label: 'B’s token', token: rival.token });
    const where = holder.node === rival.node
      ? `Both ordered at ${holder.node}, the only node that was up.`
      : `A went to ${holder.node}, and B to ${rival.node}.`;
    return { ...story, figure, dish, source: `${sold} sold of 1. ${where}` };
  }));
}

/** Starts order A, which meets the fault, and sends order B once A holds the lock. */
async function race(dish, fault) {
  const [first, second] = twoNodes();
  const attempt = async (node, kind) =>
    ({ node: node.name, ...await bodyOf(call(node, 'POST', `demo/faults/${dish.id}/${kind}`)) });
  const holder = attempt(first, fault);
  let ended = false;
  holder.catch(() => {}).then(() => (ended = true));
  while (!ended && !holdsOf(`dish:${dish.id}`).length) {
    await pause(50);
  }
  return Promise.all([holder, attempt(second, 'rival')]);
}

const tellStall = (holder, rival) => ({
  tone: holder.outcome === 'refused' ? 'good' : 'warning',
  headline: holder.outcome === 'refused' ? 'The late write was refused' : 'The late write went through',
  steps: [
    'A took the lock, read “1 left” and hung.',
    `Its lease ran out. B entered and ${ENDINGS[rival.outcome]}.`,
    `A woke up. It ${ENDINGS[holder.outcome]}.`,
  ],
});

const tellRestart = (holder, rival) => ({
  tone: holder.outcome === 'sold' ? 'good' : 'warning',
  headline: holder.outcome === 'sold' ? 'The holder kept its lock' : 'The holder lost its lock, and wrote nothing',
  steps: [
    'A took the lock, and B waited.',
    holder.outcome === 'sold'
      ? 'Redis restarted empty. A claimed its lease back and bought the portion.'
      : `Redis restarted empty. A ${ENDINGS[holder.outcome]}.`,
    `B entered and ${ENDINGS[rival.outcome]}.`,
  ],
});
