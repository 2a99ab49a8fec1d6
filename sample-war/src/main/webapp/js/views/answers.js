/*
 * What a menu row says about a press. Each answer is a function that returns `[tone, text]`, and leaves out what is
 * no longer true. It is given the dish's stock, or undefined if the menu has not been read since the answer came.
 */
import { explainFailure, outage } from '../shop/outage.js';
import { count } from '../words.js';

const SLOW_MILLIS = 2000;

export function waiting(what) {
  const since = performance.now();
  return () => (performance.now() - since < SLOW_MILLIS
    ? ['pending', `${what()}…`]
    : ['warning', `${what()}. ${outage()?.now ?? 'No answer yet.'}`]);
}

export function ordersEnded(replies) {
  const sold = replies.filter(reply => reply.ok);
  const soldOut = replies.filter(reply => reply.status === 409);
  const failed = replies.filter(reply => reply.status && !reply.ok && reply.status !== 409);
  const unsettled = replies.filter(reply => !reply.status);
  const left = Math.min(...sold.map(reply => reply.body.remaining));
  const resentFor = sold.find(reply => reply.resentFor)?.resentFor;
  const why = failed.length && explain(failed.at(-1));
  return stock => {
    const refused = stock > 0 ? 0 : soldOut.length;
    const text = [
      sold.length && `${sold.length} sold${(stock ?? left) === left ? `, leaving ${left}` : ''}.`,
      resentFor && `${resentFor}, so the page asked again with the same key.`,
      refused && `${count(refused, 'order')} refused. It is sold out.`,
      failed.length && `${count(failed.length, 'order')} failed. ${why()}`,
      unsettled.length && `${count(unsettled.length, 'order')} got no answer, and may have been sold.`,
    ];
    return [refused || failed.length || unsettled.length ? 'bad' : 'good', text.filter(Boolean).join(' ')];
  };
}

export function restockEnded(reply, portions) {
  if (reply.ok) {
    return stock => ['good', (stock ?? portions) === portions ? `Restocked with ${portions}.` : ''];
  }
  const why = explain(reply);
  return stock => ['bad', stock > 0 ? '' : `The restock ${reply.status ? 'failed' : 'got no answer'}. ${why()}`];
}

/** The detail of a 503 describes a moment that may be over. */
const explain = ({ status, body }) => explainFailure(status === 503 ? 'Try again.' : body.detail);
