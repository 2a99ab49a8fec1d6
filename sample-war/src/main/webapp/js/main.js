import { must } from './api.js';
import { setUpDemos } from './demos.js';
import { $, setText } from './dom.js';
import { refreshLocks, refreshReport } from './locks.js';
import { refreshMenu } from './menu.js';

const troubles = new Map();

/** Refreshes one part of the page for ever, and shows a failure for as long as it lasts. */
async function poll(refresh, millis) {
  if (!document.hidden) {
    await refresh().then(() => troubles.delete(refresh), error => troubles.set(refresh, error.message));
    setText($('#trouble'), troubles.size ? `This page is out of date. ${[...troubles.values()][0]}` : '');
  }
  setTimeout(poll, millis, refresh, millis);
}

async function refreshNodes() {
  const { length } = await must('GET', 'nodes');
  setText($('#node-count'), length > 1 ? `${length} servers` : 'one server');
}

setUpDemos();
poll(refreshMenu, 500);
poll(refreshLocks, 300);
poll(refreshReport, 2000);
poll(refreshNodes, 5000);
