// The line above the pages: how many there are, against the budget.

import { byId, counted, element } from "./dom.js";

const MOST_PIPS = 16;

function words({ pages, budget, type_size: typeSize, characters, controls }) {
  if (characters.length) {
    return [counted(characters.length, "character"), `${counted(pages, "page")} · seed ${controls.seed}`];
  }
  return [budget ? `${pages} of ${counted(budget, "page")}` : counted(pages, "page"), `${typeSize.toFixed(1)} pt type`];
}

export function showTally(proof) {
  [byId("tally").textContent, byId("detail").textContent] = proof ? words(proof) : ["No pages yet", ""];
  const length = proof?.budget <= MOST_PIPS ? proof.budget : 0;
  const pips = Array.from({ length }, (_, at) => element("i", { className: at < proof.pages ? "used" : "" }));
  byId("pips").replaceChildren(...pips);
}
