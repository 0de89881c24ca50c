// Shows the messages at the foot of the window: problems, warnings, and the source line of what was clicked.

import { byId, counted, element, rebuild } from "./dom.js";
import { keyOf } from "./state.js";

/** Splits a message into text and code, which stands between backticks. */
const styled = (text) => text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? element("code", {}, part) : part));

function excerptLine({ number, text, at }) {
  return element(at ? "mark" : "span", {}, element("b", {}, String(number)), element("span", {}, text));
}

function placeOf({ place, inherited, within = [] }) {
  if (!place) return null;
  const code = (text, className) => element("code", { className }, text);
  const around = within.flatMap((outer) => [element("em", {}, " in "), code(outer, "place around")]);
  return element("p", {}, code(place, "place"), inherited && element("em", {}, " inherited"), ...around);
}

const excerptOf = ({ excerpt }) => excerpt?.length && element("pre", {}, ...excerpt.map(excerptLine));

function overrideHint({ inherited }) {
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
    overrideHint(problem),
  );
}

/** Merges lists of problems or of warnings, which may overlap and may be cut short. */
function merge(sources, kind, known = []) {
  const byKey = new Map(sources.flatMap((source) => source[`${kind}s`] ?? []).map((problem) => [keyOf(problem), problem]));
  for (const problem of known) byKey.delete(keyOf(problem));
  const unlisted = sources.map((source) => (source[`${kind}_count`] ?? 0) - (source[`${kind}s`]?.length ?? 0));
  return { listed: [...byKey.values()], count: byKey.size + Math.max(0, ...unlisted) };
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

/** Shows the problems and the warnings, and returns the number of problems. */
export function showFindings(sources, isOverOldPages) {
  const problems = merge(sources, "problem");
  const warnings = merge(sources, "warning", problems.listed);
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
    overrideHint(pointed),
  ]);
}
