import { $ } from '../dom.js';
import { bodyOf, call } from '../shop/api.js';
import { newKey } from '../shop/orders.js';
import { copyDish, readDish, twoNodes, whereCopiesWent } from './run.js';
import { trial } from './trial.js';

const STOCK = 5;
const DELIVERED = 10;

export const setUpDelivery = () => trial($('#delivery'), {
  requests: 2,
  meanings: { good: 'added', bad: 'added again', plain: 'skipped' },
  measure: deliverTwice,
});

async function deliverTwice(dishId, once, paint) {
  const dish = await copyDish(dishId, STOCK);
  const nodes = twoNodes();
  const body = { note: newKey(), quantity: DELIVERED };
  const deliver = node => (once
    ? call(node, 'POST', `dishes/${dish.id}/deliveries`, { body })
    : call(node, 'POST', `demo/dishes/${dish.id}/deliveries?quantity=${DELIVERED}`));
  await Promise.all(nodes.map(node => bodyOf(deliver(node))));
  const { stock } = await readDish(dish);
  const phantoms = stock - STOCK - DELIVERED;
  paint({ good: 1, [phantoms ? 'bad' : 'plain']: 1 });
  return {
    tone: phantoms ? 'bad' : 'good',
    headline: `Counted ${phantoms ? 'twice' : 'once'}: ${stock} in stock`,
    detail: phantoms
      ? `The copies took turns, and both were added. The shop would sell ${phantoms} portions that it does not have.`
      : 'One copy was added and marked as done. The other found that mark, and was skipped.',
    dish,
    source: whereCopiesWent(nodes),
  };
}
