import { setUpDelivery } from './demos/delivery.js';
import { setUpFaults } from './demos/faults.js';
import { setUpRush } from './demos/rush.js';
import { setUpStampede } from './demos/stampede.js';
import { setUpTwice } from './demos/twice.js';
import { watchNodes } from './shop/nodes.js';
import { refreshRedis } from './shop/redis.js';
import { repeat } from './time.js';
import { showLocks } from './views/locks.js';
import { refreshMenu } from './views/menu.js';
import { refreshReport } from './views/report.js';
import { showServers } from './views/servers.js';
import { showTimeline } from './views/timeline.js';
import { showTrouble } from './views/trouble.js';

const whileVisible = (step, millis) => repeat(() => document.hidden || step(), millis);

const faultsAllowed = await watchNodes();
let menuFailure = await refreshMenu();

setUpRush();
setUpStampede();
setUpTwice();
setUpDelivery();
setUpFaults(faultsAllowed);

whileVisible(async () => (menuFailure = await refreshMenu()), 500);
whileVisible(refreshRedis, 500);
whileVisible(refreshReport, 2000);
whileVisible(() => {
  showServers();
  showTrouble(menuFailure);
  showLocks();
  showTimeline();
}, 250);
