// Draws a grid over a page, and shows the pointer's position on it.
// A ruler is a box in points, its width and height in the grid's units, the unit, and its turn in degrees.
// A page's first ruler counts millimetres over all the paper. Each other counts per cent over one picture.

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

/** Returns the matrix that takes a position on a ruler to points from the paper's corner. */
function matrixOf([[left, top, right, bottom], [across, down], , turn]) {
  return new DOMMatrix()
    .translate((left + right) / 2, (top + bottom) / 2)
    .scale(right - left, bottom - top)
    .rotate(turn)
    .scale(1 / across, 1 / down)
    .translate(-across / 2, -down / 2);
}

/** Returns a ruler's lines and numbers between these bounds, which are in its own units. */
function gridOf(ruler, [left, top, right, bottom], steps) {
  const matrix = matrixOf(ruler);
  const lines = (step) => {
    const down = multiples(step, left, right).map((n) => `M${n} ${top}V${bottom}`);
    const across = multiples(step, top, bottom).map((n) => `M${left} ${n}H${right}`);
    return svgElement("path", { class: `every-${step}`, transform: matrix, d: [...down, ...across].join("") });
  };
  const [pointsAcross, pointsDown] = [Math.hypot(matrix.a, matrix.b), Math.hypot(matrix.c, matrix.d)];
  const numbers = (points, from, to, positionOf) =>
    multiples(points > 1.6 ? 10 : 20, from + 12 / points, to - 6 / points).map((n) => {
      const { x, y } = matrix.transformPoint(positionOf(n));
      return svgElement("text", { x, y }, n);
    });
  return [
    ...steps.map(lines),
    ...numbers(pointsAcross, left, right, (x) => ({ x, y: top + 7 / pointsDown })),
    ...numbers(pointsDown, top, bottom, (y) => ({ x: left + 8 / pointsAcross, y })),
  ];
}

export function gridFor([width, height], [pageRuler, ...pictureRulers]) {
  const inverse = matrixOf(pageRuler).inverse();
  const [start, end] = [{ x: 0, y: 0 }, { x: width, y: height }].map((corner) => inverse.transformPoint(corner));
  const pictures = pictureRulers.map(([[left, top, right, bottom]]) => `M${left} ${top}H${right}V${bottom}H${left}Z`);
  const pageGrid = svgElement("g", {}, ...gridOf(pageRuler, [start.x, start.y, end.x, end.y], [1, 5, 10]));
  pageGrid.style.clipPath = `path(evenodd, "M0 0H${width}V${height}H0Z${pictures.join("")}") view-box`;
  return svgElement(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "none", "aria-hidden": true },
    pageGrid,
    ...pictureRulers.flatMap((ruler) => gridOf(ruler, [0, 0, ...ruler[1]], [5, 10])),
  );
}

/** Returns the pointer's position in points from the paper's corner, and on the grid that is under it. */
export function spotAt(paper, { clientX, clientY }) {
  const { left, top, width, height } = paper.getBoundingClientRect();
  const [x, y] = [((clientX - left) / width) * paper.size[0], ((clientY - top) / height) * paper.size[1]];
  const isUnder = ([box]) => box[0] <= x && x <= box[2] && box[1] <= y && y <= box[3];
  const ruler = paper.rulers.findLast(isUnder) ?? paper.rulers[0];
  const spot = matrixOf(ruler).inverse().transformPoint({ x, y });
  return { x, y, position: `${spot.x.toFixed(1)}, ${spot.y.toFixed(1)} ${ruler[2]}` };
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
