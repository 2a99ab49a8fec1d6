export const $ = (selector, parent = document) => parent.querySelector(selector);

export function element(tag, textContent = '', className = '') {
  return Object.assign(document.createElement(tag), { textContent, className });
}

/** Wraps a user's text, so that its direction and its control characters cannot reorder the words around it. */
export const isolated = text => element('bdi', text);

/** Leaves equal text alone, so that polling disturbs neither a selection nor a screen reader. */
export function setText(node, text) {
  if (node.textContent !== text) {
    node.textContent = text;
  }
}

/** Returns a function that makes copies of a template. */
export const template = selector => () => $(selector).content.firstElementChild.cloneNode(true);

/**
 * Gives the parent one child for each item. Children are kept by key and changed in place, so that the keyboard's
 * focus and a selection stay where they are.
 */
export function syncChildren(parent, items, { key, create, update }) {
  const wanted = new Set(items.map(item => String(key(item))));
  [...parent.children].filter(child => !wanted.has(child.dataset.key)).forEach(child => child.remove());
  const existing = new Map([...parent.children].map(child => [child.dataset.key, child]));
  items.forEach((item, index) => {
    const child = existing.get(String(key(item))) ?? create(item);
    child.dataset.key = key(item);
    if (parent.children[index] !== child) {
      parent.insertBefore(child, parent.children[index] ?? null);
    }
    update(child, item);
  });
}

/** Takes pairs of value and text. */
export function syncOptions(select, options) {
  syncChildren(select, options, {
    key: ([value]) => value,
    create: ([value]) => new Option('', value),
    update: (option, [, text]) => setText(option, text),
  });
}
