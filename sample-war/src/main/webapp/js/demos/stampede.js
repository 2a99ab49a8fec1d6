import { $ } from '../dom.js';
import { bodyOf, callAny } from '../shop/api.js';
import { count } from '../words.js';
import { failedIn, failures, sendCrowds } from './crowds.js';
import { copyDish } from './run.js';
import { trial } from './trial.js';

const LOAD = { customers: 200, crowd: 50 };

export const setUpStampede = () => trial($('#stampede'), {
  requests: LOAD.customers,
  meanings: { good: 'loaded it', bad: 'loaded it again', plain: 'read the cache' },
  measure: stampede,
});

async function stampede(dishId, locked, paint) {
  const dish = await copyDish(dishId, 50);
  const path = `demo/dishes/${dish.id}/${locked ? 'locked' : 'unlocked'}/reads`;
  const { tally, servedBy } = await sendCrowds(path, LOAD, sofar => paint({
    good: Math.min(sofar.database, 1),
    bad: Math.max(sofar.database - 1, 0),
    plain: sofar.cache,
    failed: failedIn(sofar),
  }));
  const { loads } = await bodyOf(callAny('GET', `dishes/${dish.id}/loads`));
  const [tone, verdict] = judge(loads, locked);
  return {
    tone,
    headline: count(loads, 'database load'),
    detail: verdict + failures(tally),
    dish,
    source: servedBy,
  };
}

function judge(loads, locked) {
  if (loads > 1) {
    return ['bad', 'Everyone who found the cache empty did the same work.'];
  }
  return locked
    ? ['good', 'One loaded it, and the others read the cache.']
    : ['warning', 'This run happened not to stampede. That is luck, so try it again.'];
}
