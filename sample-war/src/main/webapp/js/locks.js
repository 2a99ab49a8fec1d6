import { must } from './api.js';
import { $, element, setText } from './dom.js';

const LINGER_MILLIS = 20_000;
const lastSeen = new Map();

export async function refreshLocks() {
  const locks = await must('GET', 'locks');
  const now = Date.now();
  for (const { name, holders, waiters } of locks) {
    holders.forEach(holder => lastSeen.set(`${name} ${holder.node}`, { ...holder, name, waiters, at: now }));
  }
  lastSeen.forEach((seen, key) => now - seen.at > LINGER_MILLIS && lastSeen.delete(key));
  const rows = [...lastSeen.keys()].sort().map(key => row(lastSeen.get(key), now));
  $('#locks').replaceChildren(...(rows.length ? rows : [emptyRow()]));
}

export async function refreshReport() {
  const [run] = await must('GET', 'reports');
  setText($('#report'), run ? `Every node schedules the sales report; ${run.node} ran the last one.` : '');
}

function row(seen, now) {
  const tr = element('tr', '', seen.at === now ? 'held' : 'gone');
  tr.append(
    element('td', seen.name),
    element('td', seen.node),
    element('td', seen.method.replace(/^([a-z]\w*\.)+/, ''), 'detail'),
    element('td', seen.token, 'detail token'),
    element('td', state(seen, now)));
  return tr;
}

function state({ at, mode, waiters, remainingMillis }, now) {
  if (at !== now) {
    return `Seen ${Math.ceil((now - at) / 1000)} s ago`;
  }
  return mode === 'minHold' ? `Done, kept for ${Math.ceil(remainingMillis / 1000)} s` : `Held, ${waiters} waiting`;
}

function emptyRow() {
  const tr = element('tr', '', 'gone');
  tr.append(Object.assign(element('td', 'No lock is held.'), { colSpan: 3 }));
  return tr;
}
