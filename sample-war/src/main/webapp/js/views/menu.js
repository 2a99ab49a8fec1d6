import { $, setText, syncChildren, syncOptions, template } from '../dom.js';
import { database } from '../shop/database.js';
import { wireButtons } from './ordering.js';

/** For each row, the function that brings its buttons and its answer up to date. */
const refreshers = new WeakMap();

export function showMenu() {
  syncOptions($('#dish'), database.dishes.map(dish => [dish.id, dish.name]));
  syncChildren($('#menu'), database.dishes, { key: dish => dish.id, create, update });
}

function create(dish) {
  const row = template('#dish-row')();
  refreshers.set(row, wireButtons(row, dish.id));
  return row;
}

function update(row, { name, stock, sold }) {
  setText($('.name', row), name);
  setText($('.stock', row), stock ? `${stock} left` : 'Sold out');
  setText($('.sold', row), `· ${sold} sold`);
  row.classList.toggle('sold-out', stock === 0);
  $('.bar span', row).style.width = `${(100 * stock) / (stock + sold || 1)}%`;
  $('.order', row).ariaLabel = `Order ${name}`;
  $('.restock', row).ariaLabel = `Restock ${name}`;
  refreshers.get(row)();
}
