// The page holds what is asked for; the server turns it into a proof, again after every save.

import * as api from "./api.js";
import { byId } from "./dom.js";
import { describeGame, fillForm, setUpForm } from "./form.js";
import { Pages } from "./pages.js";
import { oneProblem, showProblems } from "./problems.js";
import { showTally } from "./tally.js";

const RETRY_MS = 1000;
const STOPPED = oneProblem("The preview has stopped.", "Run publish preview again, and this page will carry on.");

const start = await api.start();
const launch = JSON.stringify([start.folder, start.controls]);
const remembered = JSON.parse(sessionStorage.getItem(launch)) ?? {};
const controls = { count: 6, level: "", class_id: "", seed: "", rounds: {}, ...start.controls, ...remembered.controls };
const across = { book: 2, pregens: 3, ...remembered.across };
const scrolled = { book: 0, pregens: 0 };
const views = {
  book: new Pages(byId("book"), start.widest_image),
  pregens: new Pages(byId("pregens"), start.widest_image, rollAgain),
};
const toRollAgain = [];
let view = remembered.view ?? "book";
let revision = "";
let outdated = false;
let asking = null;

function remember() {
  sessionStorage.setItem(launch, JSON.stringify({ controls, across, view }));
}

function setStatus(state, text) {
  document.body.dataset.state = state;
  byId("status").textContent = text;
}

function report(answer) {
  showProblems(answer, Boolean(views[view].proof));
  if (answer === STOPPED) setStatus("stopped", "Not connected");
  else if (answer.problem_count) setStatus("broken", "Waiting for a fix");
  else setStatus("ready", "Up to date, and watching for saves");
}

function drawView() {
  const { proof } = views[view];
  fillForm(controls);
  showTally(proof);
  for (const button of document.querySelectorAll("[data-file]")) button.disabled = !proof;
  remember();
}

/** Takes what the server settled, such as a drawn seed, unless that control has since been changed. */
function adopt(settled, sent) {
  const untouched = (name) => controls[name] === sent[name];
  if (untouched("options")) controls.options = settled.options;
  if (settled.seed && untouched("seed") && untouched("rounds")) {
    Object.assign(controls, { seed: settled.seed, rounds: settled.rounds });
  }
}

async function ask() {
  const [asked, sent] = [view, { ...controls }];
  const body = asked === "book" ? { paper: sent.paper, options: sent.options } : { ...sent, again: toRollAgain.shift() };
  const answer = await api.pages(asked, body).catch(() => STOPPED);
  const { proof, game, problem_count: failed } = answer;
  revision = answer.revision ?? revision;
  if (game) describeGame(game);
  if (proof && (!failed || !views[asked].proof)) {
    views[asked].show(proof);
    if (!failed || !sent.seed) adopt(proof.controls, sent);
  }
  drawView();
  return answer;
}

/** One request at a time. Whatever changes meanwhile is asked for next, so the last word wins. */
async function catchUp() {
  setStatus("busy", view === "book" ? "Typesetting…" : "Rolling…");
  try {
    let answer;
    while (outdated || (view === "pregens" && toRollAgain.length)) {
      outdated = false;
      answer = await ask();
    }
    report(answer);
  } finally {
    asking = null;
  }
}

function refresh() {
  outdated = true;
  return (asking ??= catchUp());
}

function change(changes) {
  Object.assign(controls, changes);
  fillForm(controls);
  refresh();
}

function rollAgain(number) {
  if (!toRollAgain.includes(number)) toRollAgain.push(number);
  refresh();
}

function layOut() {
  byId(view).style.setProperty("--across", across[view]);
  byId("across").querySelector(`[value="${across[view]}"]`).checked = true;
  remember();
  views[view].paint();
}

function switchTo(next) {
  scrolled[view] = scrollY;
  document.body.dataset.view = view = next;
  for (const button of document.querySelectorAll("[data-show]")) button.ariaPressed = button.dataset.show === view;
  layOut();
  drawView();
  scrollTo(0, scrolled[view]);
  return refresh();
}

async function download(button) {
  button.ariaBusy = true;
  const failure = await api.download(views[view].proof, button.dataset.file).catch(() => STOPPED);
  button.ariaBusy = false;
  if (failure) report(failure);
}

const nextVisibilityChange = () =>
  new Promise((done) => document.addEventListener("visibilitychange", done, { once: true }));

/** A hidden tab lets go of its connection, since a browser allows only six to one address. */
async function followSaves() {
  let waiting;
  document.addEventListener("visibilitychange", () => waiting?.abort());
  for (;;) {
    while (document.hidden) {
      await nextVisibilityChange();
      revision = ""; // another tab may have crowded this one's pages off the server's shelf
    }
    waiting = new AbortController();
    try {
      const latest = await api.revisionAfter(revision, waiting.signal);
      if (latest === revision) continue;
      revision = latest;
      await refresh();
    } catch {
      if (waiting.signal.aborted) continue;
      revision = "";
      report(STOPPED);
      await new Promise((done) => setTimeout(done, RETRY_MS));
    }
  }
}

byId("title").textContent = start.folder;
setUpForm(start, change);
byId("roll-all").addEventListener("click", () => change({ seed: "", rounds: {} }));
byId("across").addEventListener("change", ({ target }) => {
  across[view] = Number(target.value);
  layOut();
});
for (const button of document.querySelectorAll("[data-show]")) {
  button.addEventListener("click", () => switchTo(button.dataset.show));
}
for (const button of document.querySelectorAll("[data-file]")) button.addEventListener("click", () => download(button));
await switchTo(view);
followSaves();
