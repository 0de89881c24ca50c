// Updates the whole web page to match the state. `render` can be called at any time, and any number of times.

import { all, byId, setText } from "./dom.js";
import { isTyping, showControls } from "./controls.js";
import { showFindings, showSource } from "./messages.js";
import { showTally } from "./page_count.js";

const NARROWEST_PAGE = 190; // pixels
const STOPPED = {
  problems: [{ message: "The preview has stopped.", cure: "Run `publish preview` again, and this page will carry on." }],
  problem_count: 1,
};

export function render(state, grids) {
  const { view, kept, snapshot, answer, game } = state;
  const isOld = !state.isConnected || answer?.is_current === false;
  Object.assign(document.body.dataset, { view, grid: kept.hasGrid, old: isOld, enlarged: state.enlarged !== null });
  const here = [view, snapshot?.is_rolled && `rolled-${view}`];
  for (const node of all("[data-for]")) {
    node.classList.toggle("elsewhere", !node.dataset.for.split(" ").some((name) => here.includes(name)));
  }
  for (const button of all("[data-show]")) {
    button.ariaPressed = button.dataset.show === view;
    button.hidden = !(game?.views ?? ["book", view]).includes(button.dataset.show);
  }
  if (game) {
    setText(byId("title"), game.title);
    document.title = `${game.title} · Preview`;
  }
  showControls(game, state.controls, state.isLive, snapshot?.fixed_options);
  setText(byId("hindrance"), hindrance(state));
  for (const button of all("[data-file]")) {
    button.disabled = !state.isConnected || (answer !== undefined && !snapshot?.files[button.dataset.file]);
  }
  showPages(state, grids, !isOld);
  showTally(view, snapshot);
  showSource(state.pointed, kept.hasGrid);
  const findings = !state.isConnected ? [STOPPED] : [state.isLive && state.checked, answer, state.failure];
  const problems = showFindings(findings.filter(Boolean), isOld && snapshot !== null);
  const [name, words] = status(state, [grids[view], grids.enlarged], problems);
  document.body.dataset.state = name;
  setText(byId("status"), words);
}

function showPages({ view, kept, snapshot, enlarged, pointed }, grids, canRoll) {
  const room = Math.max(1, Math.floor(byId("desk").clientWidth / (NARROWEST_PAGE + 30)));
  const isFacing = view === "book" && kept.isFacing && room > 1;
  const most = Math.min(kept.across[view], room);
  const look = { hasGrid: kept.hasGrid, pointed, canRoll: canRoll && view === "pregens", isRollable: view === "pregens" };
  for (const [name, grid] of Object.entries(grids)) if (name !== view && name !== "enlarged") grid.rest();
  grids[view].show(snapshot, { ...look, isFacing, across: isFacing ? most - (most % 2) : most });
  byId("loupe").hidden = byId("close-loupe").hidden = enlarged === null;
  byId(view).inert = enlarged !== null;
  grids.enlarged.show(enlarged === null ? null : snapshot, { ...look, across: 1, only: enlarged });
  const fields = byId("arrangement").elements;
  for (const radio of fields.across) radio.disabled = Number(radio.value) > room;
  fields.across.value = most;
  fields.facing.checked = isFacing;
  fields.facing.disabled = room < 2;
  fields.grid.checked = kept.hasGrid;
}

function hindrance({ isConnected, isLive, answer, view, snapshot }) {
  if (!isLive) return isConnected ? "These controls wait until the game is mended." : "These controls wait for the preview.";
  if (answer?.hasLostRoll) return "That roll failed, so the last one is kept.";
  return view === "book" && snapshot && !snapshot.files.book ? "The book can be downloaded once it fits." : "";
}

function status(state, grids, problems) {
  if (!state.isConnected) return ["stopped", "Not connected"];
  if (!state.isAnswered) return ["busy", "count" in state.controls ? "Rolling…" : "Typesetting…"];
  if (!state.answer.is_current) return ["broken", "Waiting for a fix"];
  if (grids.some((grid) => grid.hasFailed)) return ["broken", "A page could not be drawn"];
  if (grids.some((grid) => grid.isBehind)) return ["busy", "Drawing…"];
  if (isTyping()) return ["typing", "Press Enter to use what you typed"];
  if (!state.isChecked) return ["checking", "Up to date, and checking…"];
  return problems ? ["faulty", "Up to date, with something to mend"] : ["ready", "Up to date, and watching for saves"];
}
