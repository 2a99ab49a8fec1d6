import { $, setText } from '../dom.js';
import { poll } from '../shop/api.js';

/** It gives up early, since it has no connection of its own to hang on to. */
export async function refreshReport() {
  const { ok, body } = await poll('reports', 2000);
  const run = ok && body[0];
  setText($('#report'), run ? `Every node schedules the sales report; ${run.node} ran the last one.` : '');
}
