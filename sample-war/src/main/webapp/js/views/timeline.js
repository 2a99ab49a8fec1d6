import { $, element, setText, syncChildren, syncOptions, template } from '../dom.js';
import { holdsOf, recentLocks } from '../shop/holds.js';
import { nodes } from '../shop/nodes.js';
import { count } from '../words.js';

const WINDOW_MICROS = 30e6;
const CHOICES = 12;

/** The lock of the demonstration that is running, which may have no turns at all. */
let followed = null;

export function followLock(name) {
  followed = name;
}

/** From now on keeps the timeline at the foot of the window, for as long as a demonstration is on screen. */
export function dockTimeline() {
  document.documentElement.classList.add('docked');
  $('#timeline-lock').value = '';
}

/** Draws one lock's latest holds, stretched to the full width, with a lane for each node. */
export function showTimeline() {
  const name = chosenLock();
  const all = holdsOf(name);
  const end = Math.max(0, ...all.map(hold => hold.to));
  const holds = all.filter(hold => hold.to > end - WINDOW_MICROS);
  const start = Math.min(end, ...holds.map(hold => hold.from));
  const percent = micros => `${(100 * micros) / (end - start || 1)}%`;

  setText($('#timeline-caption'), caption(name, holds));
  document.documentElement.style.setProperty('--lanes', nodes.length);
  setText($('#timeline-span'), duration(end - start));
  syncChildren($('#lanes'), nodes, {
    key: node => node.name,
    create: template('#lane'),
    update(lane, node) {
      const own = holds.filter(hold => hold.node === node.name);
      const lost = own.filter(hold => hold.lost).length;
      setText($('.name', lane), node.name);
      setText($('.count', lane), count(own.length, 'turn') + (lost ? `, ${lost} lost` : ''));
      syncChildren($('.track', lane), own.flatMap(hold => barsOf(hold, holds)), {
        key: bar => `${bar.kind} ${bar.from}`,
        create: bar => element('i', '', bar.kind),
        update: (i, { from, to }) => Object.assign(i.style, { left: percent(from - start), width: percent(to - from) }),
      });
    },
  });
}

function chosenLock() {
  const select = $('#timeline-lock');
  const recent = recentLocks();
  const isDish = name => name.startsWith('dish:');
  const dishes = recent.filter(isDish).slice(0, CHOICES);
  const others = recent.filter(name => !isDish(name) && !name.startsWith('delivery:'));
  const offered = new Set([...dishes, ...others, select.value].filter(Boolean));
  syncOptions(select, [['', 'The latest dish'], ...[...offered].sort().map(name => [name, name])]);
  return select.value || followed || dishes[0];
}

/** A stalled node learns of its loss only when it wakes. The lease had ended by the time that the next turn began. */
function barsOf({ from, lost, to }, holds) {
  const end = lost ? Math.min(lost, ...holds.map(next => next.from).filter(start => start > from)) : to;
  return end < to ? [{ kind: 'held', from, to: end }, { kind: 'lost', from: end, to }] : [{ kind: 'held', from, to }];
}

function caption(name, holds) {
  if (!name) {
    return 'Run a demonstration or order a dish.';
  }
  const lock = name.startsWith('dish:-') ? `${name}, a throw-away dish` : name;
  return holds.length ? `A bar is one turn with ${lock}.` : `Nobody has locked ${lock}.`;
}

const duration = micros => (micros < 1e6 ? `${Math.round(micros / 1000)} ms` : `${(micros / 1e6).toFixed(1)} s`);
