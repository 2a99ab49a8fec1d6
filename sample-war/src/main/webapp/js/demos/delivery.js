import { $ } from '../dom.js';
import { bodyOf, call } from '../shop/api.js';
import { newKey } from '../shop/orders.js';
import { list } from '../words.js';
import { copyDish, readDish, twoNodes } from './run.js';
import { trial } from './trial.js';

const STOCK = 5;
const DELIVERED = 10;

export const setUpDelivery = () => trial($('#delivery'), 2, deliverTwice);

async function deliverTwice(dishId, once, paint) {
  const dish = await copyDish(dishId, STOCK);
  const nodes = twoNodes();
  const body = { note: newKey(), quantity: DELIVERED };
  const deliver = node => (once
    ? call(node, 'POST', `dishes/${dish.id}/deliveries`, { body })
    : call(node, 'POST', `demo/dishes/${dish.id}/deliveries?quantity=${DELIVERED}`));
  const answers = await Promise.all(nodes.map(node => bodyOf(deliver(node))));
  const { stock } = await readDish(dish);
  const phantoms = stock - STOCK - DELIVERED;
  const adder = nodes[answers.findIndex(answer => answer.added)];
  paint({ good: 1, [phantoms ? 'bad' : 'plain']: 1 });
  return {
    tone: phantoms ? 'bad' : 'good',
    headline: `Counted ${phantoms ? 'twice' : 'once'}: ${stock} in stock`,
    detail: phantoms
      ? `The copies took turns, and both were added. The shop would sell ${phantoms} portions that it does not have.`
      : `The copy at ${adder.name} was added and marked as done. The other found that mark, and was skipped.`,
    source: `${dish.name}, served by ${list(new Set(nodes.map(node => node.name)))}.`,
  };
}
