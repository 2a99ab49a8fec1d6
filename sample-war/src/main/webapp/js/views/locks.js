import { $, setText, syncChildren, template } from '../dom.js';
import { isDown } from '../shop/nodes.js';
import { redis } from '../shop/redis.js';
import { seconds } from '../words.js';
import { drawToken } from './tokens.js';

const LINGER_MILLIS = 20_000;
const USUAL_ROWS = 5;

/** By grant, so that the token in a row never changes. */
const seen = new Map();

export function showLocks() {
  const now = Date.now();
  const earlier = [...seen.values()];
  redis.holders.forEach(holder => seen.set(keyOf(holder), { ...holder, at: now }));
  forgetOldGrants(now);
  syncChildren($('#locks'), [...seen.keys()].sort().map(key => seen.get(key)), {
    key: keyOf,
    create(holder) {
      const row = template('#lock-row')();
      $('.token', row).append(drawToken(holder.token, earlier.findLast(other => other.name === holder.name)?.token));
      return row;
    },
    update(row, holder) {
      row.className = holder.at === now ? 'held' : 'gone';
      setText($('.name', row), holder.name);
      setText($('.state', row), stateOf(holder, now));
      setText($('.node', row), holder.node);
      setText($('.method', row), holder.method.replace(/^([a-z]\w*\.)+/, ''));
    },
  });
}

const keyOf = holder => `${holder.name} ${holder.token}`;

/** A row stays for as long as someone has selected text in it. */
function forgetOldGrants(now) {
  const selected = [...$('#locks').children]
    .filter(row => !getSelection().isCollapsed && getSelection().containsNode(row, true))
    .map(row => row.dataset.key);
  for (const [key, holder] of seen) {
    const later = [...seen.values()].filter(other => other.at > holder.at);
    const overtaken = later.length >= USUAL_ROWS || later.some(other => other.name === holder.name);
    if ((overtaken || now - holder.at > LINGER_MILLIS) && !selected.includes(key)) {
      seen.delete(key);
    }
  }
}

function stateOf({ at, node, mode, waiters, remainingMillis }, now) {
  if (at !== now) {
    return `Seen ${seconds(now - at)} ago`;
  }
  if (mode === 'minHold') {
    return `Done, kept for ${seconds(remainingMillis)}`;
  }
  return isDown(node) ? `Its node is down; the lease ends in ${seconds(remainingMillis)}` : `Held, ${waiters} waiting`;
}
