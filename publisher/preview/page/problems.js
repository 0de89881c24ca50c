// The card that lies over the pages while something is wrong.

import { byId, counted, element } from "./dom.js";

let shown = "";

export const oneProblem = (message, cure) => ({ problems: [{ message, cure, excerpt: [] }], problem_count: 1 });

function excerptLine({ number, text, at }) {
  return element(at ? "mark" : "span", {}, element("b", {}, String(number)), element("span", {}, text));
}

function entry({ place, message, cure, excerpt }) {
  return element(
    "li",
    {},
    place && element("code", { className: "place" }, place),
    element("p", { className: "message" }, message),
    excerpt.length && element("pre", {}, ...excerpt.map(excerptLine)),
    cure && element("p", { className: "cure" }, cure),
  );
}

export function showProblems({ problems, problem_count: count }, overPages) {
  const wanted = JSON.stringify([problems, count, overPages]);
  if (wanted === shown) return; // or a screen reader would read it out again
  shown = wanted;
  const card = byId("problems");
  card.hidden = !count;
  if (!count) return card.replaceChildren();
  const heading = counted(count, "problem") + (count > problems.length ? `, the first ${problems.length} shown` : "");
  const note = overPages && element("span", {}, "Showing the last good pages");
  const summary = element("summary", {}, element("h2", {}, heading), note);
  card.replaceChildren(element("details", { open: true }, summary, element("ol", {}, ...problems.map(entry))));
}
