// Draws a grid of millimetres over a page, and shows the pointer's position on it.
// A page's ruler is the point that the millimetres count from, and how many points make one.

function svgElement(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function multiples(step, from, to) {
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, n) => (first + n) * step);
}

export function gridFor([width, height], [x, y, unit]) {
  const [left, top, right, bottom] = [-x, -y, width - x, height - y].map((points) => points / unit);
  const lines = (step) => {
    const down = multiples(step, left, right).map((n) => `M${n} ${top}V${bottom}`);
    const across = multiples(step, top, bottom).map((n) => `M${left} ${n}H${right}`);
    return svgElement("path", { class: `every-${step}`, d: [...down, ...across].join("") });
  };
  return svgElement(
    "svg",
    { viewBox: `${left} ${top} ${right - left} ${bottom - top}`, preserveAspectRatio: "none", "aria-hidden": true },
    ...[1, 5, 10].map(lines),
    ...multiples(10, left + 3, right - 5).map((n) => svgElement("text", { x: n + 0.5, y: top + 3.2 }, n)),
    ...multiples(10, top + 6, bottom - 1).map((n) => svgElement("text", { x: left + 0.5, y: n - 0.6 }, n)),
  );
}

/** Returns the pointer's position in points from the paper's corner, and in millimetres on the grid. */
export function spotAt(paper, { clientX, clientY }) {
  const { left, top, width, height } = paper.getBoundingClientRect();
  const [x, y] = [((clientX - left) / width) * paper.size[0], ((clientY - top) / height) * paper.size[1]];
  const [fromLeft, fromTop, unit] = paper.ruler;
  return { x, y, position: `${((x - fromLeft) / unit).toFixed(1)}, ${((y - fromTop) / unit).toFixed(1)} mm` };
}

export function followPointer(area, tag) {
  area.addEventListener("pointermove", (event) => {
    const paper = event.target.closest(".paper");
    tag.hidden = !paper;
    if (!paper) return;
    tag.textContent = spotAt(paper, event).position;
    tag.style.left = `${Math.min(event.clientX + 14, innerWidth - tag.offsetWidth - 20)}px`;
    tag.style.top = `${event.clientY + 18}px`;
  });
  area.addEventListener("pointerleave", () => (tag.hidden = true));
  addEventListener("scroll", () => (tag.hidden = true), { capture: true });
}
