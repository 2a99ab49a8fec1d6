import { $, setText, syncChildren, template } from '../dom.js';
import { database } from '../shop/database.js';
import { nodes } from '../shop/nodes.js';
import { leader, redis } from '../shop/redis.js';

export function showServers() {
  const servers = nodes.map(({ name, up }) => ({ name, state: up ? 'up' : 'down', leads: up && name === leader() }));
  const stores = [{ name: 'Redis', state: redis.state }, { name: 'Database', state: database.state }];
  syncChildren($('#servers'), [...servers, ...stores], {
    key: server => server.name,
    create: template('#server'),
    update(row, { name, state, leads }) {
      row.className = state;
      setText($('.name', row), name);
      setText($('.state', row), state);
      setText($('.badge', row), leads ? 'leader' : '');
    },
  });
}
