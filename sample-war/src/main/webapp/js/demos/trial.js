import { $, element } from '../dom.js';
import { showNote, showResult } from './result.js';
import { onRun } from './run.js';
import { addSquares } from './squares.js';

/**
 * Sets up a side-by-side demonstration. `measure(dishId, guarded, paint)` runs one side. See `addSquares` for
 * `meanings` and `paint`.
 */
export function trial(panel, { requests, meanings, measure }) {
  const sides = [['.without', false], ['.with', true]].map(([selector, guarded]) => {
    const parent = $(selector, panel);
    const squares = addSquares(parent, requests, meanings);
    const box = parent.appendChild(Object.assign(element('div', '', 'result'), { role: 'status' }));
    showNote(box, 'Not run yet.');
    return { box, guarded, ...squares };
  });
  onRun(panel, async dishId => {
    for (const { box, reset } of sides) {
      reset();
      showNote(box, 'Next…');
    }
    for (const { box, guarded, paint } of sides) {
      paint({});
      await showResult(box, () => measure(dishId, guarded, paint));
    }
  });
}
