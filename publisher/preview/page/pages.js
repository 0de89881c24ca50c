// Lays a proof out as page images. Elements are reused, so a refresh never moves the scroll position,
// and only pages near the window are fetched, so a long book refreshes as fast as a short one.

import { element } from "./dom.js";

const WIDTH_STEP = 100;
const SMALL_PAGE = 450; // pixels; under this, thin rules vanish unless drawn at twice the size

function leaf(onRollAgain) {
  const button = element("button", { type: "button" }, element("span", { className: "die" }), "Roll again");
  button.addEventListener("click", () => onRollAgain(Number(button.value)));
  const caption = element("figcaption", {}, element("b"), element("span", { className: "name" }), button);
  return element("figure", {}, caption, element("div", { className: "paper" }, element("img")));
}

function captions({ characters, pages }) {
  if (!characters.length) {
    return Array.from({ length: pages }, (_, at) => ({ number: at + 1, name: "", alt: `Page ${at + 1}` }));
  }
  return characters.flatMap(({ number, name, pages: length }) =>
    Array.from({ length }, (_, at) => ({
      number,
      name: at ? `${name}, continued` : name,
      alt: `Sheet of ${name}${at ? `, page ${at + 1}` : ""}`,
      rollable: !at,
    })),
  );
}

function windowsAway(node) {
  const { top, bottom } = node.getBoundingClientRect();
  return Math.max(0, top - innerHeight, -bottom) / innerHeight;
}

export class Pages {
  proof = null;
  #painting = false;

  constructor(grid, widest, onRollAgain) {
    Object.assign(this, { grid, widest, onRollAgain });
    addEventListener("scroll", () => this.paint(), { passive: true });
    new ResizeObserver(() => this.paint()).observe(grid);
  }

  show(proof) {
    const { grid } = this;
    this.proof = proof;
    grid.style.setProperty("--shape", proof.size.join(" / "));
    while (grid.children.length > proof.pages) grid.lastChild.remove();
    while (grid.children.length < proof.pages) grid.append(leaf(this.onRollAgain));
    captions(proof).forEach(({ number, name, alt, rollable }, at) => {
      const [digits, label, button] = grid.children[at].firstChild.children;
      const image = grid.children[at].querySelector("img");
      if (image.alt === alt && button.value === String(number)) return;
      digits.textContent = number;
      label.textContent = name;
      Object.assign(button, { hidden: !rollable, value: number, ariaLabel: `Roll again: ${name}` });
      image.alt = alt;
    });
    // One in sight stays until its successor arrives, to avoid a flash. The others must not come back stale.
    const stale = [...grid.querySelectorAll(`img[src]:not([src*="${proof.id}"])`)];
    for (const image of stale.filter(windowsAway)) image.removeAttribute("src");
    this.paint();
  }

  /** Fetches the pages in sight, then their neighbours, and looks again after each lot. */
  async paint() {
    if (this.#painting) return;
    this.#painting = true;
    for (let lot = this.#wanted(); lot.length; lot = this.#wanted()) {
      await Promise.all(
        lot.map(({ image, address }) => {
          image.src = address;
          return image.decode().catch(() => {}); // superseded, or the server has gone, which is reported elsewhere
        }),
      );
    }
    this.#painting = false;
  }

  #wanted() {
    if (!this.proof || !this.grid.offsetWidth) return [];
    const shown = this.grid.firstChild.offsetWidth;
    const sharp = shown * Math.max(devicePixelRatio, shown < SMALL_PAGE ? 2 : 1.25);
    const width = Math.min(this.widest, Math.max(2, Math.ceil(sharp / WIDTH_STEP)) * WIDTH_STEP);
    const missing = [...this.grid.querySelectorAll("img")]
      .map((image, at) => ({ image, address: `/proofs/${this.proof.id}/pages/${at + 1}?width=${width}` }))
      .filter(({ image, address }) => image.getAttribute("src") !== address);
    const inSight = missing.filter(({ image }) => !windowsAway(image));
    return inSight.length ? inSight : missing.filter(({ image }) => windowsAway(image) < 1).slice(0, 2);
  }
}
