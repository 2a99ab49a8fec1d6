import { setUpDelivery } from './demos/delivery.js';
import { offerFaults, setUpFaults } from './demos/faults.js';
import { refreshResults } from './demos/result.js';
import { setUpRush } from './demos/rush.js';
import { setUpStampede } from './demos/stampede.js';
import { setUpTwice } from './demos/twice.js';
import { $ } from './dom.js';
import { refreshDatabase } from './shop/database.js';
import { watchNodes } from './shop/nodes.js';
import { refreshRedis } from './shop/redis.js';
import { repeat } from './time.js';
import { showLocks } from './views/locks.js';
import { showMenu } from './views/menu.js';
import { refreshReport } from './views/report.js';
import { showServers } from './views/servers.js';
import { showTimeline } from './views/timeline.js';
import { showTrouble } from './views/trouble.js';

const whileVisible = (step, millis) => repeat(() => document.hidden || step(), millis);

setUpRush();
setUpStampede();
setUpTwice();
setUpDelivery();
setUpFaults();
$('main').hidden = false; // No button shows before it works.

offerFaults(await watchNodes());

whileVisible(() => refreshDatabase().then(showMenu), 500);
whileVisible(refreshRedis, 500);
whileVisible(refreshReport, 2000);
whileVisible(() => {
  showServers();
  showTrouble();
  showMenu();
  showLocks();
  showTimeline();
  refreshResults();
}, 250);
