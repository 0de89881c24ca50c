// Shows a document's pages as images, and loads those in sight first.
// Elements are reused, so a refresh never moves the scroll index. Nothing waits for an image: `show` compares what
// is on screen with what is wanted, and is called again whenever an image has loaded.

import * as api from "./api.js";
import { element, rebuild } from "./dom.js";
import { gridFor, spotAt } from "./measuring_grid.js";

const WIDTH_STEP = 100;
const SMALL_PAGE = 450; // pixels; under this, thin rules vanish unless drawn at twice the size
const AT_ONCE = 2; // loads
const TRIES = 2;
const FAR = 4; // windows away, beyond which a picture is let go

function captions({ characters, pages, overflow }) {
  const sheets = characters.flatMap(({ number, name, pages: length }) =>
    Array.from({ length }, (_, index) => ({
      number,
      name: index ? `${name}, continued` : name,
      alt: `Sheet of ${name}${index ? `, page ${index + 1}` : ""}`,
      isFirst: !index,
    })),
  );
  const plain = (index) => ({ number: index + 1, name: "", alt: `Page ${index + 1}`, isOver: overflow.includes(index + 1) });
  return Array.from({ length: pages }, (_, index) => sheets[index] ?? plain(index));
}

function windowsAway(node) {
  const { top, bottom } = node.getBoundingClientRect();
  return Math.max(0, top - innerHeight, -bottom) / innerHeight;
}

class PageView {
  address = null; // of the picture that is shown

  constructor({ onRollAgain, onPoint }) {
    this.digits = element("b");
    this.name = element("span", { className: "name" });
    this.button = element("button", { type: "button" }, element("span", { className: "die" }), "Roll again");
    this.image = element("img");
    this.marks = element("div", { className: "marks" });
    this.paper = element("div", { className: "paper", tabIndex: 0 }, this.image, this.marks);
    this.figure = element("figure", {}, element("figcaption", {}, this.digits, this.name, this.button), this.paper);
    this.button.addEventListener("click", () => onRollAgain(Number(this.button.value)));
    this.paper.addEventListener("click", (event) => {
      onPoint({ index: this.index, ...spotAt(this.paper, event) }, this.paper.offsetWidth);
    });
    this.paper.addEventListener("keydown", ({ key }) => key === "Enter" && onPoint({ index: this.index }));
  }

  label(index, size, rulers, { number, name, alt, isFirst, isOver }, isRollable) {
    Object.assign(this, { index, alt });
    Object.assign(this.paper, { size, rulers });
    this.figure.style.setProperty("--shape", size.join(" / "));
    this.figure.classList.toggle("over", Boolean(isOver));
    this.digits.textContent = isOver ? `${number} · over the budget` : number;
    this.name.textContent = name;
    Object.assign(this.button, { hidden: !(isRollable && isFirst), value: number, ariaLabel: `Roll again: ${name}` });
    this.image.alt = alt;
  }

  put(image = element("img"), address = null) {
    this.image.replaceWith(Object.assign(image, { alt: this.alt }));
    Object.assign(this, { image, address });
  }

  mark(hasGrid, boxes) {
    const { size, rulers } = this.paper;
    const [width, height] = size;
    const box = ([left, top, right, bottom]) => {
      const node = element("i");
      const shares = [top / height, 1 - right / width, 1 - bottom / height, left / width];
      node.style.inset = shares.map((share) => `${100 * share}%`).join(" ");
      return node;
    };
    rebuild(this.marks, [hasGrid, boxes, size, rulers], () => [hasGrid && gridFor(size, rulers), ...boxes.map(box)]);
  }
}

export class Pages {
  isBehind = false; // a page in sight is not yet the snapshot's
  hasFailed = false;
  #pages = [];
  #laid = "";
  #loading = new Map(); // images, by address
  #failures = new Map(); // how many, by address

  constructor(grid, widest, events) {
    Object.assign(this, { grid, widest, events });
  }

  show(snapshot, { across, isFacing, only, isRollable, canRoll, hasGrid, pointed }) {
    this.grid.style.setProperty("--across", across);
    this.grid.classList.toggle("facing", Boolean(isFacing));
    this.grid.classList.toggle("sheets", Boolean(snapshot?.characters.length));
    this.grid.dir = isFacing && snapshot?.is_right_to_left ? "rtl" : "ltr";
    const toLay = `${snapshot?.id} ${only}`;
    if (this.#laid !== toLay) this.#lay(snapshot, only, isRollable);
    this.#laid = toLay;
    const width = this.#pictureWidth();
    const looks = this.#pages.map((page) => ({
      page,
      away: windowsAway(page.paper),
      address: api.picture(snapshot, page.index, width),
    }));
    for (const { page, away } of looks) {
      const isOld = page.address !== null && !page.address.includes(snapshot.id);
      // One in sight stays, faded, until its successor arrives. The others must not come back old.
      if (page.address && away > (isOld ? 0 : FAR)) page.put();
      page.paper.classList.toggle("old", isOld);
      page.button.disabled = !canRoll;
      page.mark(hasGrid && away < 1, (pointed?.index === page.index && pointed.boxes) || []);
    }
    const missing = looks.filter(({ page, away, address }) => away < 1 && page.address !== address);
    const wanted = missing.filter(({ address }) => (this.#failures.get(address) ?? 0) < TRIES);
    this.isBehind = wanted.some(({ away }) => !away);
    this.hasFailed = missing.some((look) => !look.away && !wanted.includes(look));
    this.#load(wanted.filter(({ away }) => !(away && this.isBehind)).sort((a, b) => a.away - b.away));
  }

  /** Stops loading images, while another view is shown. */
  rest() {
    this.#load([]);
  }

  focus(index) {
    this.grid.inert = false;
    this.#pages[index]?.paper.focus({ preventScroll: true });
  }

  /** Returns a function that brings the first page in sight back to where it now is. */
  holdPlace() {
    const paper = this.#pages.find((page) => page.paper.getBoundingClientRect().bottom > innerHeight / 4)?.paper;
    const top = paper?.getBoundingClientRect().top;
    return () => paper?.offsetWidth && scrollY && scrollBy(0, paper.getBoundingClientRect().top - top);
  }

  #lay(snapshot, only, isRollable) {
    const labels = snapshot ? [...captions(snapshot).entries()].filter(([index]) => (only ?? index) === index) : [];
    while (this.#pages.length > labels.length) this.#pages.pop().figure.remove();
    while (this.#pages.length < labels.length) {
      this.#pages.push(new PageView(this.events));
      this.grid.append(this.#pages.at(-1).figure);
    }
    for (const [slot, [index, caption]] of labels.entries()) {
      this.#pages[slot].label(index, snapshot.sizes[index], snapshot.rulers[index], caption, isRollable);
    }
    this.#failures.clear();
  }

  #pictureWidth() {
    const shown = this.#pages[0]?.paper.offsetWidth ?? 0;
    const sharp = shown * Math.max(devicePixelRatio, shown < SMALL_PAGE ? 2 : 1.25);
    return Math.min(this.widest, Math.max(2, Math.ceil(sharp / WIDTH_STEP)) * WIDTH_STEP);
  }

  #load(wanted) {
    for (const [address, image] of this.#loading) {
      if (wanted.some((look) => look.address === address)) continue;
      image.onload = image.onerror = null;
      image.removeAttribute("src");
      this.#loading.delete(address);
    }
    for (const { page, address } of wanted) {
      if (this.#loading.size >= AT_ONCE || this.#loading.has(address)) continue;
      const onload = () => {
        this.#loading.delete(address);
        page.put(image, address);
        this.events.onProgress();
      };
      const onerror = () => {
        this.#loading.delete(address);
        this.#failures.set(address, (this.#failures.get(address) ?? 0) + 1);
        page.put();
        this.events.onFailure(); // the server may have let these pages go
      };
      const image = element("img", { onload, onerror, src: address });
      this.#loading.set(address, image);
    }
  }
}
