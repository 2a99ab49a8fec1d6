import { $, element, isolated, setText } from '../dom.js';
import { explainFailure, outage } from '../shop/outage.js';

/** For each result box, the function that gives its one line that may change by itself. */
const changing = new Map();

/**
 * Shows that a measurement runs, and then its `{ tone, headline, detail, steps, figure, dish, source }` or why there
 * is none. `figure` is an element, and `source` follows the name of the dish.
 */
export async function showResult(box, measure) {
  showWaiting(box, 'Running…');
  try {
    show(box, await measure());
  } catch (error) {
    show(box, { tone: 'warning', headline: 'It did not finish' });
    addChangingLine(box, explainFailure(error.message));
  }
}

/** Adds what it is waiting for, during an outage. */
export function showWaiting(box, text) {
  clear(box);
  addChangingLine(box, () => `${text} ${outage()?.now ?? ''}`.trim(), 'note');
}

export function showNote(box, text) {
  clear(box);
  box.append(element('p', text, 'note'));
}

export function refreshResults() {
  changing.forEach((words, box) => setText($(':scope > :last-child', box), words()));
}

function show(box, { tone, headline, detail, steps, figure, dish, source }) {
  const story = element('ol');
  story.append(...(steps ?? []).map(step => element('li', step)));
  const origin = element('p', '', 'note source');
  origin.append(isolated(dish?.name), `: ${source}`);
  clear(box);
  box.dataset.tone = tone;
  box.append(...[element('strong', headline), detail && element('p', detail), steps && story, figure, dish && origin]
    .filter(Boolean));
}

function addChangingLine(box, words, className) {
  box.append(element('p', words(), className));
  changing.set(box, words);
}

function clear(box) {
  changing.delete(box);
  delete box.dataset.tone;
  box.replaceChildren();
}
