import { $, setText } from '../dom.js';
import { callOne } from '../shop/api.js';
import { database } from '../shop/database.js';
import { orderOne } from '../shop/orders.js';
import { count } from '../words.js';
import { ordersEnded, restockEnded, waiting } from './answers.js';

const RESTOCK = 20;

/**
 * Makes a menu row's buttons work, and shows what comes of them in the row. Returns a function that brings the row up
 * to date. Restock keeps its place and the focus while there is stock, so that a second press lands on nothing else.
 */
export function wireButtons(row, dishId) {
  const line = $('.answer', row);
  const restock = $('.restock', row);
  const dish = () => database.dishes.find(each => each.id === dishId);
  let answer = () => ['', ''];
  let answeredAt = 0;
  let burst = null; // The orders since the row was last idle.
  let restockedAt = 0; // Infinity while a restock is under way.

  const mayRestock = () => dish().stock === 0 && database.askedAt > restockedAt;

  function refresh() {
    const [tone, text] = (burst?.answer ?? answer)(database.askedAt > answeredAt ? dish().stock : undefined);
    line.dataset.tone = text && tone;
    setText(line, text);
    restock.ariaDisabled = !mayRestock();
    restock.tabIndex = mayRestock() ? 0 : -1;
  }

  function say(next) {
    answer = next;
    answeredAt = performance.now();
    refresh();
  }

  $('.order', row).addEventListener('click', async () => {
    burst ??= { pending: 0, replies: [], answer: waiting(() => `${count(burst.pending, 'order')} pending`) };
    burst.pending++;
    refresh();
    burst.replies.push(await orderOne(dishId));
    if (--burst.pending === 0) {
      const { replies } = burst;
      burst = null;
      say(ordersEnded(replies));
    }
  });

  restock.addEventListener('click', async () => {
    if (mayRestock()) {
      restockedAt = Infinity;
      say(waiting(() => 'Restocking'));
      const reply = await callOne('PUT', `dishes/${dishId}`, { body: { name: dish().name, stock: RESTOCK } });
      restockedAt = performance.now();
      say(restockEnded(reply, RESTOCK));
    }
  });

  return refresh;
}
