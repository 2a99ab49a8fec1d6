import { $ } from '../dom.js';
import { bodyOf, callAny } from '../shop/api.js';
import { liveNodes } from '../shop/nodes.js';
import { pause } from '../time.js';
import { dockTimeline, followLock } from '../views/timeline.js';
import { showWaiting } from './result.js';

let running = false;

/**
 * Wires a panel's button to a script, which is given the id of the chosen dish. One script runs at a time, and one
 * that is asked for before the menu has loaded waits for it.
 */
export function onRun(panel, script) {
  $('.run', panel).addEventListener('click', async () => {
    if (running) {
      return;
    }
    setRunning(true);
    panel.classList.add('started');
    dockTimeline();
    panel.scrollIntoView({ block: 'nearest' });
    try {
      await script(await chosenDish(panel));
    } finally {
      followLock(null);
      setRunning(false);
    }
  });
}

/** Returns a new dish that only this run knows, and turns the timeline to it. */
export async function copyDish(dishId, stock) {
  const dish = await bodyOf(callAny('POST', `demo/dishes?copyOf=${dishId}&stock=${stock}`));
  followLock(`dish:${dish.id}`);
  return dish;
}

export const readDish = dish => bodyOf(callAny('GET', `dishes/${dish.id}`));

/** Returns two different nodes if two are up, and else the same one twice. */
export function twoNodes() {
  const [first, second = first] = liveNodes();
  if (!first) {
    throw new Error('No node answered.');
  }
  return [first, second];
}

/** Says where the two copies of a request went. */
export const whereCopiesWent = ([first, second]) => (first === second
  ? `both copies went to ${first.name}, the only node that was up.`
  : `the copies went to ${first.name} and ${second.name}.`);

async function chosenDish(panel) {
  const choice = $('#dish');
  if (!choice.value) {
    panel.querySelectorAll('.result').forEach(box => showWaiting(box, 'Waiting for the menu…'));
  }
  while (!choice.value) {
    await pause(50);
  }
  return choice.value;
}

/** A disabled button would lose the keyboard's focus. */
function setRunning(value) {
  running = value;
  document.querySelectorAll('.run').forEach(button => (button.ariaDisabled = value));
}
