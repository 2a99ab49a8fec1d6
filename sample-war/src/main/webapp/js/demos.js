import { call, must } from './api.js';
import { $, element } from './dom.js';

const STOCK = 50;
let running = false;

export function setUpDemos() {
  demo($('#rush'), 300, rush);
  demo($('#stampede'), 200, stampede);
}

async function rush(dish, sendAll) {
  const { name } = await must('GET', dish);
  const before = await must('PUT', dish, { name, stock: STOCK });
  const tally = await sendAll(
    node => call('POST', `${dish}/orders`, { quantity: 1 }, node),
    ({ status }) => ({ 201: 'special', 409: 'plain' })[status] ?? 'failed');
  const after = await must('GET', dish);
  const cached = await must('GET', `${dish}/stock`);
  const sold = after.sold - before.sold;
  return {
    good: sold === STOCK && after.stock === 0 && cached.stock === 0,
    headline: `${sold} sold of ${STOCK} in stock`,
    detail: `${tally.special} accepted, ${tally.plain} refused${failures(tally)}. `
      + `Left: ${after.stock} in the database, ${cached.stock} in the cache.`,
  };
}

async function stampede(dish, sendAll) {
  const before = await must('GET', `${dish}/loads`);
  await must('DELETE', `${dish}/cache`);
  const tally = await sendAll(
    node => call('GET', `${dish}/stock`, null, node),
    ({ body }) => ({ database: 'special', cache: 'plain' })[body.source] ?? 'failed');
  const loads = (await must('GET', `${dish}/loads`)).loads - before.loads;
  return {
    good: loads === 1,
    headline: `${loads} ${loads === 1 ? 'load' : 'loads'} for ${tally.special + tally.plain} reads`,
    detail: `${tally.special} from the database, ${tally.plain} from the cache${failures(tally)}.`,
  };
}

const failures = tally => (tally.failed ? `, ${tally.failed} failed` : '');

/** Wires a button to a script. Each request has a dot, which its answer colours. */
function demo(panel, requests, script) {
  const dots = Array.from({ length: requests }, () => element('i'));
  const result = $('.result', panel);
  $('.dots', panel).append(...dots);

  async function sendAll(request, kindOf) {
    const nodes = await must('GET', 'nodes');
    const tally = { special: 0, plain: 0, failed: 0 };
    let sent = 0;
    let answered = 0;
    // A browser opens six connections to a node. One is left free for the live tables.
    await Promise.all((nodes.length ? nodes : ['.']).flatMap(node => Array.from({ length: 5 }, async () => {
      while (sent++ < requests) {
        const kind = kindOf(await request(node));
        tally[kind]++;
        dots[answered++].className = kind;
      }
    })));
    return tally;
  }

  $('button', panel).addEventListener('click', async () => {
    if (running) {
      return;
    }
    setRunning(true);
    dots.forEach(dot => (dot.className = ''));
    result.textContent = 'Running…';
    const { good, headline, detail } = await script(`dishes/${$('#dish').value}`, sendAll)
      .catch(error => ({ good: false, headline: 'It did not finish', detail: error.message }));
    result.classList.toggle('bad', !good);
    result.replaceChildren(element('strong', headline), detail);
    setRunning(false);
  });
}

/** A disabled button would lose the keyboard's focus. */
function setRunning(value) {
  running = value;
  document.querySelectorAll('.demo button').forEach(button => (button.ariaDisabled = value));
}
