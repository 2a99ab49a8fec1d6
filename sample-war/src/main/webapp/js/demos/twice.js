import { $ } from '../dom.js';
import { bodyOf } from '../shop/api.js';
import { newKey, sendOrder } from '../shop/orders.js';
import { copyDish, readDish, twoNodes, whereCopiesWent } from './run.js';
import { trial } from './trial.js';

export const setUpTwice = () => trial($('#twice'), {
  requests: 2,
  meanings: { good: 'sold', bad: 'sold again', plain: 'got the same receipt' },
  measure: sendTwice,
});

async function sendTwice(dishId, keyed, paint) {
  const dish = await copyDish(dishId, 50);
  const nodes = twoNodes();
  const key = keyed ? newKey() : undefined;
  const [first, second] = await Promise.all(nodes.map(node => bodyOf(sendOrder(node, dish.id, key))));
  const { sold } = await readDish(dish);
  paint({ good: 1, [sold > 1 ? 'bad' : 'plain']: 1 });
  return {
    tone: sold > 1 ? 'bad' : 'good',
    headline: sold > 1 ? 'Sold twice' : 'Sold once',
    detail: first.orderId === second.orderId
      ? `Both copies got receipt ${first.orderId}.`
      : `One customer paid for receipts ${first.orderId} and ${second.orderId}.`,
    dish,
    source: whereCopiesWent(nodes),
  };
}
