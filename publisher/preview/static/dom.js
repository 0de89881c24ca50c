// Small helpers that find, create and update the elements of the preview's web page.

export const byId = (id) => document.getElementById(id);

export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** Strings become text nodes, so nothing that a game says is ever read as HTML. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

export const all = (selector) => [...document.querySelectorAll(selector)];

/** Rebuilding what has not changed would take away the focus, and have a screen reader read it out again. */
export function rebuild(node, data, children) {
  const key = JSON.stringify(data);
  if (node.madeFrom !== key) node.replaceChildren(...children().filter(Boolean));
  node.madeFrom = key;
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}
