export const byId = (id) => document.getElementById(id);

export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** Strings become text nodes, so nothing that a game says is ever read as HTML. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}
