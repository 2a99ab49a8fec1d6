import { element, setText, syncChildren } from '../dom.js';
import { count, list } from '../words.js';

/**
 * Adds a square for each request to a parent, and a legend that counts them in words. `meanings` says what a `good`,
 * a `bad` and a `plain` request did. Returns `reset()` and `paint({ good, bad, plain, failed })`, which takes counts.
 */
export function addSquares(parent, requests, meanings) {
  const words = { ...meanings, failed: 'failed', open: 'not answered' };
  const squares = Object.assign(element('div', '', 'squares'), { role: 'img' });
  const legend = element('ul', '', 'legend');
  squares.append(...Array.from({ length: requests }, () => element('i')));
  parent.append(squares, legend);

  function draw(counts, wordFor) {
    const groups = Object.entries(counts).filter(([, number]) => number > 0)
      .map(([kind, number]) => ({ kind, number, text: `${number} ${wordFor(kind)}` }));
    const kinds = groups.flatMap(({ kind, number }) => Array(number).fill(kind));
    [...squares.children].forEach((square, index) => (square.className = kinds[index]));
    squares.ariaLabel = `${count(requests, 'request')}: ${list(groups.map(group => group.text))}`;
    syncChildren(legend, groups, {
      key: group => group.kind,
      create: group => element('li', '', group.kind),
      update: (item, group) => setText(item, group.text),
    });
  }

  const reset = () => draw({ open: requests }, () => 'to send');
  const paint = counts => {
    const answered = Object.values(counts).reduce((sum, number) => sum + number, 0);
    draw({ ...counts, open: requests - answered }, kind => words[kind]);
  };
  reset();
  return { reset, paint };
}
