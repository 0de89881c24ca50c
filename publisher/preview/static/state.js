// The state of the preview's web page: what the user has chosen, and the server's latest answers.
// Whether the pages are up to date is never stored. They are if the latest answer is to the current request.

const VIEW_CONTROLS = {
  pregens: { count: 6, party: 0, level: "", class_id: "", seed: "", rounds: {} },
  cards: { deck: "", seed: "" },
  rolls: { what: "", count: 6, seed: "" },
};
const ACROSS = { book: 2, pregens: 3, party: 3, cards: 2, rolls: 2 };

export const keyOf = ({ place, message }) => `${place} ${message}`;

export class State {
  saves = 0; // raised by whatever may have made every answer old
  rolls = []; // waiting their turn. One changes the controls only once it has succeeded.
  answers = {}; // by view
  findings = null; // of check
  game = null;
  isConnected = true;
  failure = null; // of a download
  enlarged = null; // a page's index
  pointed = null; // the point last clicked, and where it comes from

  constructor(start) {
    this.launch = start.launch;
    this.kept = JSON.parse(sessionStorage.getItem(this.launch)) ?? {
      view: start.view,
      shared: start.controls,
      perView: structuredClone(VIEW_CONTROLS),
      across: { ...ACROSS },
      isFacing: true,
      hasGrid: false,
      scrolled: {},
      shown: {}, // each view's last good snapshot
    };
  }

  /** Stores the settings for this tab and this game, so that they survive a reload. */
  keep() {
    sessionStorage.setItem(this.launch, JSON.stringify(this.kept));
  }

  get view() {
    return this.kept.view;
  }

  get controls() {
    return { ...this.kept.shared, ...this.kept.perView[this.view] };
  }

  get answer() {
    return this.answers[this.view];
  }

  get snapshot() {
    return this.answer?.snapshot ?? null;
  }

  get question() {
    return JSON.stringify([this.saves, this.controls]);
  }

  get checkQuestion() {
    return JSON.stringify([this.saves, this.kept.shared]);
  }

  get nextRoll() {
    return this.rolls.find((roll) => roll.view === this.view);
  }

  get isAnswered() {
    return this.answer?.question === this.question && !this.nextRoll;
  }

  get isChecked() {
    return this.findings?.question === this.checkQuestion;
  }

  /** Until check has run again, what it alone had found stays in sight, so that a list can be worked through. */
  get checked() {
    if (this.isChecked || !this.findings) return this.findings;
    const { problems = [], warnings = [], alsoInAnswer } = this.findings;
    const onlyFromCheck = (list) =>
      list.filter((problem) => !alsoInAnswer.has(keyOf(problem))).map((problem) => ({ ...problem, isUnconfirmed: true }));
    return { problems: onlyFromCheck(problems), warnings: onlyFromCheck(warnings) };
  }

  takeFindings(findings, question) {
    const inAnswer = [...(this.answer?.problems ?? []), ...(this.answer?.warnings ?? [])];
    this.findings = { ...findings, question, alsoInAnswer: new Set(inAnswer.map(keyOf)) };
  }

  /** Whether a control can have any effect. */
  get isLive() {
    return this.isConnected && this.answer?.is_loaded !== false;
  }

  change(changes) {
    for (const [name, value] of Object.entries(changes)) {
      (name in this.kept.shared ? this.kept.shared : this.kept.perView[this.view])[name] = value;
    }
    const perView = this.kept.perView[this.view];
    if ("seed" in changes && perView.rounds) perView.rounds = {};
    this.rolls = this.rolls.filter(({ changes: { again } }) => !("seed" in changes || again > perView?.count));
  }

  roll(changes) {
    const isWaiting = this.rolls.slice(1).some((roll) => roll.view === this.view && roll.changes.again === changes.again);
    if (!isWaiting) this.rolls.push({ view: this.view, changes });
  }

  /** Takes the answer to `asked`, and what the server settled in it, unless that control has since been changed. */
  take(answer, { view, saves, controls, roll }) {
    const { shared, perView, shown } = this.kept;
    const settled = answer.is_current ? answer.snapshot.controls : null;
    const adopt = (holder, ...names) => {
      if (!settled || !holder || names.some((name) => holder[name] !== controls[name])) return;
      for (const name of names.filter((key) => key in holder)) holder[name] = controls[name] = settled[name];
    };
    adopt(shared, "options");
    adopt(perView[view], "seed", "rounds");
    adopt(perView[view], "what");
    this.rolls = this.rolls.filter((queued) => (settled ? queued !== roll : queued.view !== view));
    const snapshot = answer.snapshot ?? this.answers[view]?.snapshot ?? null;
    this.answers[view] = { ...answer, snapshot, question: JSON.stringify([saves, controls]), hasLostRoll: roll && !settled };
    if (snapshot) shown[view] = { id: snapshot.id };
    if (this.pointed?.snapshot !== this.snapshot?.id) this.pointed = null;
    if (this.enlarged >= (this.snapshot?.pages ?? 0)) this.enlarged = null;
    this.game = answer.game ?? this.game;
    this.failure = null;
    if (this.game && !this.game.views.includes(this.view)) this.kept.view = "book";
  }
}
