import { $ } from '../dom.js';
import { bodyOf, call } from '../shop/api.js';
import { holdsOf } from '../shop/holds.js';
import { pause } from '../time.js';
import { copyDish, onRun, readDish, showResult, twoNodes } from './run.js';

const ENDINGS = {
  sold: 'sold the portion',
  soldOut: 'found it sold out',
  refused: 'had lost its lease, so its transaction was rolled back',
};

export function setUpFaults(allowed) {
  $('#fault-list').hidden = !allowed;
  $('#no-faults').hidden = allowed;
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
    return { ...story, source: `${dish.name}: ${sold} sold of 1.` };
  }));
}

/** Starts the order that meets the fault, and sends a rival once that one holds the lock. */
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
    `${holder.node} took the lock with token ${holder.token}, read “1 left” and hung.`,
    `Its lease ran out. ${rival.node} entered with token ${rival.token} and ${ENDINGS[rival.outcome]}.`,
    `${holder.node} woke up. It ${ENDINGS[holder.outcome]}.`,
  ],
});

const tellRestart = (holder, rival) => ({
  tone: holder.outcome === 'sold' ? 'good' : 'warning',
  headline: holder.outcome === 'sold' ? 'The holder kept its lock' : 'The holder lost its lock, and wrote nothing',
  steps: [
    `${holder.node} took the lock with token ${holder.token}, and ${rival.node} waited.`,
    holder.outcome === 'sold'
      ? `Redis restarted empty. ${holder.node} claimed its lease back and sold the portion.`
      : `Redis restarted empty. ${holder.node} ${ENDINGS[holder.outcome]}.`,
    `${rival.node} entered with token ${rival.token} and ${ENDINGS[rival.outcome]}.`,
  ],
});
