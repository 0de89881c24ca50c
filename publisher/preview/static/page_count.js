// Shows the line above the pages, which says how many there are and how they compare with the book's budget.

import { byId, counted, element, rebuild, setText } from "./dom.js";

const MOST_PIPS = 16;

function words(view, { pages, covers, budget, type_size: typeSize, characters, count, controls, is_rolled: isRolled }) {
  const detail = counted(pages, "page") + (isRolled ? ` · seed ${controls.seed}` : "");
  if (characters.length) return [counted(characters.length, "character"), detail];
  if (view !== "book") return [counted(count, view === "cards" ? "card" : "result"), detail];
  const inside = pages - covers;
  const type = `${["", "and a cover · ", "and covers · "][covers]}${typeSize.toFixed(1)} pt type`;
  return [budget ? `${inside} of ${counted(budget, "page")}` : counted(inside, "page"), type];
}

export function showTally(view, snapshot) {
  const [tally, detail] = snapshot ? words(view, snapshot) : ["No pages yet", ""];
  setText(byId("tally"), tally);
  setText(byId("detail"), detail);
  const [budget, used] = snapshot?.budget ? [snapshot.budget, snapshot.pages - snapshot.covers] : [0, 0];
  const length = Math.max(budget, used) <= MOST_PIPS ? Math.max(budget, used) : 0;
  const pip = (_, at) => element("i", { className: at >= budget ? "over" : at < used ? "used" : "" });
  byId("tally").classList.toggle("over", used > budget);
  rebuild(byId("pips"), [budget, used], () => Array.from({ length }, pip));
}
