import { $, element, isolated, syncChildren } from '../dom.js';
import { database } from '../shop/database.js';
import { isDown, liveNodes, nodes } from '../shop/nodes.js';
import { redis } from '../shop/redis.js';
import { count, list } from '../words.js';

const NAMED_LOCKS = 3;

/** Says what is wrong, wherever the page is scrolled to, for as long as it lasts. */
export function showTrouble() {
  syncChildren($('#trouble'), troubles().map(trouble => [trouble].flat()), {
    key: parts => parts.map(part => part.textContent ?? part).join(''),
    create(parts) {
      const line = element('p');
      line.append(...parts);
      return line;
    },
    update() {},
  });
  document.documentElement.style.setProperty('--trouble', `${$('#trouble').offsetHeight}px`);
}

/** Each is a text, or a list of texts and elements. */
function troubles() {
  const live = liveNodes().map(node => node.name);
  if (!live.length) {
    return ['No node answers, so this page is out of date.'];
  }
  return [
    ...nodes.filter(node => !node.up).map(node => `${node.name} does not answer. The page goes on with ${list(live)}.`),
    ...nodes.map(node => leftBehindBy(node.name)),
    redis.state === 'down' && 'Redis does not answer. Nobody can take a lock, so nothing is sold until it is back.',
    database.state === 'down' && 'The database does not answer. The menu is out of date, and orders wait or fail.',
  ].filter(Boolean);
}

function leftBehindBy(name) {
  const locks = redis.holders.filter(holder => holder.node === name && holder.mode !== 'minHold');
  return isDown(name) && locks.length > 0 && [
    `${name} still holds ${count(locks.length, 'lock')}`,
    ...locks.slice(0, NAMED_LOCKS).flatMap((lock, index) => [index ? ', ' : ': ', isolated(lock.name)]),
    locks.length > NAMED_LOCKS ? ' and more' : '',
    '. It might still be working, so the others wait until its lease runs out.',
  ];
}
