import { call, must } from './api.js';
import { $, element, setText } from './dom.js';

const shown = new Map();

/** Updates the rows in place, so that the keyboard's focus stays where it is. */
export async function refreshMenu() {
  const dishes = await must('GET', 'dishes');
  for (const dish of dishes) {
    const { row, option } = shown.get(dish.id) ?? add(dish.id);
    setText(option, dish.name);
    setText($('.name', row), dish.name);
    setText($('.stock', row), dish.stock ? `${dish.stock} left` : 'Sold out');
    setText($('.sold', row), `· ${dish.sold} sold`);
    row.classList.toggle('sold-out', dish.stock === 0);
    $('.bar span', row).style.width = `${(100 * dish.stock) / (dish.stock + dish.sold || 1)}%`;
    $('button', row).ariaLabel = `Order ${dish.name}`;
  }
  for (const [id, { row, option }] of shown) {
    if (!dishes.some(dish => dish.id === id)) { // The sample was started again with another database.
      row.remove();
      option.remove();
      shown.delete(id);
    }
  }
}

function add(id) {
  const row = $('#dish-row').content.firstElementChild.cloneNode(true);
  const option = element('option');
  row.dataset.id = option.value = id;
  $('button', row).addEventListener('click', () => order(id, $('.name', row).textContent));
  $('#menu').append(row);
  $('#dish').append(option);
  shown.set(id, { row, option });
  return shown.get(id);
}

async function order(id, name) {
  const { status, body } = await call('POST', `dishes/${id}/orders`, { quantity: 1 });
  const refusal = status === 409 ? `${name} is sold out.` : body.detail;
  $('#order-result').textContent =
    status === 201 ? `Order ${body.orderId}: one ${name}. ${body.remaining} left.` : refusal;
}
