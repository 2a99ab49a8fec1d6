import { $ } from '../dom.js';
import { count } from '../words.js';
import { failedIn, failures, sendCrowds } from './crowds.js';
import { copyDish, readDish } from './run.js';
import { trial } from './trial.js';

const STOCK = 50;
const LOAD = { customers: 300, crowd: 25 };

export const setUpRush = () => trial($('#rush'), {
  requests: LOAD.customers,
  meanings: { good: 'got a portion', bad: 'paid for nothing', plain: 'were refused' },
  measure: rush,
});

async function rush(dishId, locked, paint) {
  const dish = await copyDish(dishId, STOCK);
  const path = `demo/dishes/${dish.id}/${locked ? 'locked' : 'unlocked'}/orders`;
  const { tally, servedBy } = await sendCrowds(path, LOAD, sofar => paint({
    good: Math.min(sofar.sold, STOCK),
    bad: Math.max(sofar.sold - STOCK, 0),
    plain: sofar.soldOut,
    failed: failedIn(sofar),
  }));
  const { sold, stock } = await readDish(dish);
  const [tone, verdict] = judge({ sold, stock, refused: tally.soldOut }, locked);
  return {
    tone,
    headline: `${sold} sold of ${STOCK}`,
    detail: verdict + miscount(sold, stock) + unconfirmed(sold - tally.sold) + failures(tally),
    dish,
    source: servedBy,
  };
}

function judge({ sold, stock, refused }, locked) {
  if (sold > STOCK) {
    return ['bad', `Oversold by ${sold - STOCK}.`];
  }
  if (!locked) {
    return ['warning', 'This run happened not to oversell. That is luck, so try it again.'];
  }
  return sold === STOCK
    ? ['good', `Each order saw the stock that the last one left. Once it was 0, the other ${refused} were refused as `
      + 'sold out.']
    : ['warning', `Nothing was oversold, and ${stock} are left.`];
}

/** Explains a stock that does not match the sales. */
const miscount = (sold, stock) => (sold + stock === STOCK ? ''
  : ` Orders read the same stock and overwrote each other’s count, so ${sold} sales took it only from ${STOCK} `
    + `to ${stock}.`);

const unconfirmed = sales => (sales > 0 ? ` The answer to ${count(sales, 'sale')} never arrived.` : '');
