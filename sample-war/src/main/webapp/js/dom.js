export const $ = (selector, parent = document) => parent.querySelector(selector);

export function element(tag, textContent = '', className = '') {
  return Object.assign(document.createElement(tag), { textContent, className });
}

/** Leaves equal text alone, so that polling disturbs neither a selection nor a screen reader. */
export function setText(node, text) {
  if (node.textContent !== text) {
    node.textContent = text;
  }
}
