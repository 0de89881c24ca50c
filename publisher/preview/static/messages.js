// Shows the messages at the foot of the window: problems, warnings, and the source line of what was clicked.

import { byId, counted, element, rebuild } from "./dom.js";
import { keyOf } from "./state.js";

/** What stands between backticks is code. */
const styled = (text) => text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? element("code", {}, part) : part));

function excerptLine({ number, text, at }) {
  return element(at ? "mark" : "span", {}, element("b", {}, String(number)), element("span", {}, text));
}

function placeOf({ place, inherited, within = [] }) {
  if (!place) return null;
  const code = (text, className) => element("code", { className }, text);
  const around = within.flatMap((one) => [element("em", {}, " in "), code(one, "place around")]);
  return element("p", {}, code(place, "place"), inherited && element("em", {}, " inherited"), ...around);
}

const excerptOf = ({ excerpt }) => excerpt?.length && element("pre", {}, ...excerpt.map(excerptLine));

function rowToChange({ inherited }) {
  if (!inherited) return null;
  const file = element("code", {}, inherited.file);
  const words = element("p", {}, "Change it in your own ", file, inherited.lines.length ? ":" : ".");
  const lines = inherited.lines.map((line) => element("span", {}, line));
  return element("div", { className: "row" }, words, lines.length && element("pre", {}, ...lines));
}

function entry(problem) {
  const { message, cure } = problem;
  return element(
    "li",
    { className: problem.isUnconfirmed ? "unconfirmed" : "" },
    placeOf(problem),
    element("p", { className: "message" }, ...styled(message)),
    excerptOf(problem),
    cure && element("p", { className: "cure" }, ...styled(cure)),
    rowToChange(problem),
  );
}

/** Each source may have told of the same thing, and of more than it lists. */
function gathered(sources, kind, known = []) {
  const found = new Map(sources.flatMap((source) => source[`${kind}s`] ?? []).map((one) => [keyOf(one), one]));
  for (const one of known) found.delete(keyOf(one));
  const unlisted = sources.map((source) => (source[`${kind}_count`] ?? 0) - (source[`${kind}s`]?.length ?? 0));
  return { listed: [...found.values()], count: found.size + Math.max(0, ...unlisted) };
}

function showCard(kind, { listed, count }, note, opensByItself) {
  const card = byId(`${kind}s`);
  const open = card.firstChild?.open ?? opensByItself;
  card.hidden = !count;
  rebuild(card, [listed, count, note], () => {
    const heading = counted(count, kind) + (count > listed.length ? `, the first ${listed.length} shown` : "");
    const summary = element("summary", {}, element("h2", {}, heading), note && element("span", {}, ...styled(note)));
    return [count && element("details", { open }, summary, element("ol", {}, ...listed.map(entry)))];
  });
}

/** Gives the number of problems. */
export function showFindings(sources, isOverOldPages) {
  const problems = gathered(sources, "problem");
  const warnings = gathered(sources, "warning", problems.listed);
  showCard("problem", problems, isOverOldPages ? "Showing the last good pages" : "", true);
  showCard("warning", warnings, warnings.listed[0]?.message, false);
  return problems.count;
}

export function showSource(pointed, hasGrid) {
  byId("source").hidden = !pointed?.boxes;
  if (!pointed?.boxes) return;
  rebuild(byId("source-words"), [pointed, hasGrid], () => [
    hasGrid && element("p", {}, element("code", { className: "position" }, pointed.position)),
    placeOf(pointed) ?? element("p", {}, "Nothing here comes from a line of your files."),
    excerptOf(pointed),
    rowToChange(pointed),
  ]);
}
