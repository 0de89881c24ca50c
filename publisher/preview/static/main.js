// Starts the preview's web page and handles its events.
// Every event changes the state and calls `update`, which redraws the page and requests whatever is missing.

import * as api from "./api.js";
import { all, byId } from "./dom.js";
import { commitTyping, forgetTyping, setUpForm } from "./controls.js";
import { followPointer } from "./measuring_grid.js";
import { Pages } from "./pages.js";
import { render } from "./render.js";
import { State } from "./state.js";

const RETRY_MS = 1000;
const READABLE = 700; // pixels; a click on a narrower page enlarges it

const start = await api.start();
const state = new State(start);
const events = { onRollAgain: (again) => roll({ again }), onPoint: point, onProgress: update, onFailure: requestAgain };
const grids = Object.fromEntries(all(".pages").map((grid) => [grid.id, new Pages(grid, start.widest_image, events)]));
let isAsking = false;
let checking = null;
let scrolledView = null; // the view that the window's position belongs to
let returnToPlace = () => {};
let width = innerWidth;
const whenAnswered = [];

function update() {
  render(state, grids);
  if (scrolledView !== state.view && state.snapshot) {
    scrolledView = state.view;
    scrollTo(0, state.kept.scrolled[state.view] ?? 0);
  }
  state.keep();
  if (checking && checking.saves !== state.saves) checking.abort();
  if (state.isAnswered || !state.isConnected) for (const done of whenAnswered.splice(0)) done();
  if (!state.isConnected || !state.saves) return;
  if (!state.isAnswered) ask();
  else if (!state.isChecked && state.isLive && !grids[state.view].isBehind && !document.hidden) check();
}

function requestAgain() {
  state.saves += 1;
  update();
}

/** One request at a time. Whatever changes meanwhile is asked for next, so the last word wins. */
async function ask() {
  if (isAsking) return;
  isAsking = true;
  const asked = { view: state.view, saves: state.saves, controls: state.controls, roll: state.nextRoll };
  const body = { ...asked.controls, ...asked.roll?.changes };
  const answer = await api.pages(asked.view, body, state.kept.shown[asked.view]).catch(() => null);
  if (answer?.launch && answer.launch !== state.launch) return location.reload(); // started again, on something else
  if (answer) state.take(answer, asked);
  else disconnect();
  isAsking = false;
  update();
}

async function check() {
  if (checking) return;
  const question = state.checkQuestion;
  checking = Object.assign(new AbortController(), { saves: state.saves });
  const findings = await api.check(state.kept.shared, checking.signal).catch(() => null);
  if (findings && findings.revision !== "") state.takeFindings(findings, question);
  else await pause(RETRY_MS / 4); // a save or a stop came first, and is about to be heard of
  checking = null;
  update();
}

const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
let listening = null;

function disconnect() {
  Object.assign(state, { isConnected: false, rolls: [] });
  listening?.abort();
}

/** A hidden tab lets go of its connections, since a browser allows only six to one address. */
async function followSaves() {
  document.addEventListener("visibilitychange", () => [listening, checking].forEach((request) => request?.abort()));
  for (let seen = ""; ; ) {
    while (document.hidden) await new Promise((done) => document.addEventListener("visibilitychange", done, { once: true }));
    listening = new AbortController();
    const latest = await api.revisionAfter(seen, listening.signal).catch(() => "");
    if (latest && latest !== seen) {
      state.isConnected = true;
      requestAgain();
    } else if (!latest && !(listening.signal.aborted && state.isConnected)) {
      disconnect();
      update();
      await pause(RETRY_MS);
    }
    seen = latest;
  }
}

function roll(changes) {
  state.roll(changes);
  update();
}

/** Downloads what has been asked for, even if its pages are still on their way to the screen. */
async function download(button) {
  if (button.ariaBusy === "true" || !commitTyping()) return;
  const { view, isAnswered } = state;
  button.ariaBusy = true;
  if (!isAnswered) await new Promise((done) => whenAnswered.push(done));
  const isAsAsked = isAnswered || (state.view === view && state.isAnswered && state.answer.is_current);
  if (isAsAsked && state.snapshot?.files[button.dataset.file]) {
    state.failure = await api.download(state.snapshot, button.dataset.file).catch(disconnect);
  }
  button.ariaBusy = false;
  update();
}

/** `spot` is a page's index and a point of it, or only the index if a key was pressed. */
async function point(spot, shownWidth) {
  const { snapshot } = state;
  if (state.enlarged === null && (shownWidth < READABLE || spot.x === undefined)) enlarge(spot);
  if (spot.x === undefined) return;
  const pointed = (state.pointed = { ...spot, snapshot: snapshot.id });
  Object.assign(pointed, await api.origin(snapshot, spot).catch(disconnect));
  update();
}

function enlarge({ index, x = 0, y = 0 }) {
  state.enlarged = index;
  update();
  const [loupe, [pageWidth, height]] = [byId("loupe"), state.snapshot.sizes[index]];
  const left = (x / pageWidth) * loupe.scrollWidth - loupe.clientWidth / 2;
  loupe.scrollTo(left, (y / height) * loupe.scrollHeight - loupe.clientHeight / 3);
  loupe.focus({ preventScroll: true });
}

function close() {
  if (state.enlarged !== null) grids[state.view].focus(state.enlarged);
  Object.assign(state, { enlarged: null, pointed: null });
  update();
}

function switchTo(view) {
  forgetTyping();
  Object.assign(state, { enlarged: null, pointed: null, failure: null });
  if (view !== state.view) scrolledView = null;
  state.kept.view = view;
  update();
}

function arrange({ name, value, checked }) {
  const { kept, view } = state;
  const stayPut = grids[view].holdPlace();
  if (name === "grid") kept.hasGrid = checked;
  if (name === "across") kept.across[view] = Number(value);
  if (name === "facing") kept.isFacing = checked;
  if (view === "book" && kept.isFacing && kept.across.book % 2) {
    if (name === "facing") kept.across.book += 1;
    else kept.isFacing = false;
  }
  update();
  stayPut();
}

history.scrollRestoration = "manual";
addEventListener("scroll", () => {
  if (scrolledView === state.view) state.kept.scrolled[state.view] = scrollY;
  update();
  returnToPlace = grids[state.view].holdPlace();
});
addEventListener("resize", () => {
  const isReflowed = width !== innerWidth; // a phone's bars change its height as it scrolls
  width = innerWidth;
  update();
  if (isReflowed) returnToPlace();
});
addEventListener("keydown", ({ key }) => key === "Escape" && close());
byId("title").textContent = start.folder;
setUpForm(start, (changes) => {
  state.change(changes);
  update();
});
followPointer(byId("desk"), byId("pointer"));
byId("roll-all").addEventListener("click", () => roll({ seed: "", ...(state.controls.rounds && { rounds: {} }) }));
byId("arrangement").addEventListener("change", ({ target }) => arrange(target));
byId("close-loupe").addEventListener("click", close);
byId("close-source").addEventListener("click", () => {
  state.pointed = null;
  update();
});
for (const button of all("[data-show]")) button.addEventListener("click", () => switchTo(button.dataset.show));
for (const button of all("[data-file]")) button.addEventListener("click", () => download(button));
update();
followSaves();
