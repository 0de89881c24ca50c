// Fills in the side panel's controls (paper, seed, options and so on), and reports what the user changes in them.

import { byId, element, rebuild, setText } from "./dom.js";

const form = byId("controls");
const fields = form.elements;
const typed = new Set(); // fields that hold words not yet asked for
let onChange;
let isRange = false; // until it is, the second level follows the first

const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const choice = ({ id, name = String(id) }) => element("option", { value: id }, name);
const tickBox = ({ id, name }) =>
  element("label", {}, element("input", { type: "checkbox", name: "options", value: id }), name);
const paperButton = ([value, name]) => element("label", {}, element("input", { type: "radio", name: "paper", value }), name);

/** A choice that the game no longer has stays listed, so that it can be seen and changed. */
function select(field, choices, value = "") {
  const listed = !value || choices.some(({ id }) => String(id) === value) ? choices : [...choices, { id: value }];
  rebuild(field, listed, () => listed.map(choice));
  const wanted = value || String(listed[0]?.id ?? "");
  if (field.value !== wanted) field.value = wanted;
}

const papers = new Map([["a4", "A4"], ["letter", "Letter"], ["a5", "A5"]]);
let ownPaper; // the game's. While it is the one chosen, the pages follow a save that changes it.

const PARTIES = [{ id: 0, name: "Not set" }, ...[2, 3, 4, 5, 6, 7, 8].map((id) => ({ id, name: `Of ${id} each` }))];
let ticked = []; // the options that were asked for here, and not by a party file

/** `fixed` are the options of a party file, which only the file can switch off. */
export function showControls(game, controls, isLive, fixed = []) {
  const { paper, options, count = 1, party = 0, level, class_id: classId, seed = "", deck, what } = controls;
  byId("live").disabled = !isLive;
  for (const name of [game?.paper, paper]) if (name && !papers.has(name)) papers.set(name, name);
  rebuild(byId("papers"), [...papers], () => [...papers].map(paperButton));
  ownPaper = game?.paper;
  fields.paper.value = paper || ownPaper;
  for (const [field, value] of [[fields.count, count], [fields.seed, seed]]) {
    if (!typed.has(field) && field.value !== String(value)) field.value = value;
  }
  if (!game) return;
  rebuild(byId("options"), game.options, () => game.options.map(tickBox));
  for (const box of byId("options").querySelectorAll("input")) {
    box.disabled = fixed.includes(box.value);
    box.checked = box.disabled || options.includes(box.value);
    box.parentElement.title = box.disabled ? "The party file has this rule." : "";
  }
  ticked = options;
  const activeCount = new Set([...options, ...fixed]).size;
  byId("options-field").hidden = !game.options.length;
  setText(byId("options-chosen"), activeCount ? `${activeCount} on` : "");
  setText(byId("level-word"), capitalised(game.level_word));
  const [levels, [lowest, highest]] = [game.levels.map((id) => ({ id })), level?.split("-") ?? []];
  select(fields.lowest, levels, lowest);
  select(fields.highest, levels, highest);
  for (const end of [fields.lowest, fields.highest]) end.parentElement.hidden = end.length < 2;
  isRange = lowest !== highest && Boolean(level);
  select(fields.class_id, [{ id: "", name: "Any" }, ...game.classes], classId);
  byId("class-field").hidden = fields.class_id.length < 2;
  select(fields.party, PARTIES, String(party));
  select(fields.deck, [{ id: "", name: "All" }, ...game.decks], deck);
  select(fields.what, game.rollable, what);
}

function changeOf({ name, value, checked }) {
  if (name === "options") return { options: checked ? [...ticked, value] : ticked.filter((option) => option !== value) };
  if (name === "paper") return { paper: value === ownPaper ? "" : value };
  if (name === "count" || name === "party") return { [name]: Number(value) };
  if (name === "highest") return { level: `${Math.min(fields.lowest.value, value)}-${value}` };
  if (name === "lowest") return { level: `${value}-${isRange ? Math.max(fields.highest.value, value) : value}` };
  return { [name]: value };
}

export const isTyping = () => typed.size > 0;

export const forgetTyping = () => typed.clear();

function commit(field) {
  if (!field.checkValidity()) return;
  typed.delete(field);
  onChange(changeOf(field));
}

/** Whether all that was typed can be used. If not, the field says why. */
export function commitTyping() {
  for (const field of [...typed]) commit(field);
  return [...typed].every((field) => field.reportValidity());
}

export function setUpForm({ most_characters: most, longest_text: longest }, listener) {
  const isText = (field) => field === fields.count || field === fields.seed;
  onChange = listener;
  fields.count.max = most;
  fields.seed.maxLength = longest;
  const wide = matchMedia("(min-width: 761px)");
  wide.onchange = () => (byId("options-field").open = wide.matches);
  wide.onchange();
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("keydown", ({ key, target }) => key === "Enter" && isText(target) && commitTyping());
  form.addEventListener("input", ({ target }) => isText(target) && typed.add(target) && onChange({}));
  form.addEventListener("focusout", ({ target }) => typed.has(target) && commit(target));
  form.addEventListener("change", ({ target }) => (typed.has(target) || !isText(target)) && commit(target));
}
