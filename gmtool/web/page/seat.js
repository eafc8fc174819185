// A player's own part of the page: what is asked of her, what came of it, and her sheet.
// It is a column of panels. A panel is redrawn only when its own facts change, and what she has
// tapped is kept apart from it, so no update takes anything from under her thumb.

import { button, choice, twoLines } from "./controls.js";
import { diceForm, firstDiceDraft } from "./dice.js";
import { byId, counted, faces, make } from "./parts.js";
import { firstPlanDraft, planForm } from "./plan.js";
import { rollItem, shortItem } from "./rolls.js";
import { SeatLine, keep, recall } from "./seat-line.js";
import { seatButton, seatChooser } from "./seating.js";
import { sheetBody, vitals } from "./sheet.js";

// How long a panel that has just come or moved ignores taps, which were meant for what was there.
const SETTLE_MS = 450;
const MOST_EARLIER_BLOWS = 3;
const PROGRESS = {
  sending: ["waiting", "Sending…"],
  stuck: ["trouble", "Not arrived yet. Still trying… You can also tell the GM."],
  arrived: ["done", "Arrived"],
};
const ANSWER_TONES = { held: "done", used: "done", gm: "trouble", dropped: "trouble" };
const OFFER_STATES = {
  waiting: ["waiting", "waiting for the GM"],
  allowed: ["done", "the GM allowed it"],
  denied: ["trouble", "the GM said no"],
  lapsed: ["trouble", "too late"],
};

let table = null;
let line = null;
let onLayout = null;
// Her PCs' names when the page was last drawn.
let held = "";
// By a question's id, what she has tapped for it so far.
let drafts = {};
// Under the questions: `{ sheet: NAME }`, `{ table: true }` or `{ seats: true }`.
let tab = {};
// The id of the plan's question above which she has unfolded her chances.
let unfoldedAbove = null;
// By key: each panel's element, and the facts that it was drawn from.
const drawn = new Map();

export const ownNames = () => line?.view?.characters ?? [];
const status = (tone, ...words) => make(`p.status.${tone}`, ...words);
const panel = (key, kind, facts, build) => ({ key, kind, facts: JSON.stringify(facts), build });

function draftFor(question) {
  if (drafts[question.id]) return drafts[question.id];
  if (question.kind === "plan") return firstPlanDraft(question);
  return firstDiceDraft(question, Boolean(recall("byFaces")));
}

function changeDraft(question, changes) {
  drafts[question.id] = { ...draftFor(question), ...changes };
  const open = line.view.questions.filter(({ id }) => drafts[id]);
  keep("drafts", Object.fromEntries(open.map(({ id }) => [id, drafts[id]])));
  if ("byFaces" in changes) keep("byFaces", changes.byFaces);
  line.refusal = "";
  draw();
}

function questionPanel(question) {
  const draft = draftFor(question);
  const progress = line.progress.get(question.id);
  const sent = question.sent && line.view.plans.find(({ name }) => name === question.name);
  const isOpen = !progress && (!sent || draft.editing);
  const form = question.kind === "plan" ? planForm : diceForm;
  const change = (changes) => changeDraft(question, changes);

  function send(body) {
    line.answer(question.id, body);
    change({ editing: false });
  }

  function content() {
    if (progress) return [status(...PROGRESS[progress])];
    if (isOpen) return form(question, draft, change, send);
    return [
      status("done", "Your plan has arrived: ", make("b", sent.words)),
      button("plain", "Change plan", () => change({ ...firstPlanDraft(question), editing: true })),
    ];
  }

  const heading = make("div.heading", make("h3", question.what), make("span.whose", question.name));
  const kind = `question.${question.kind === "plan" ? "plan" : "dice"}${isOpen ? ".open" : ""}`;
  return panel(question.id, kind, [question, draft, progress, sent], () => [heading, ...content()]);
}

function answerStatus({ state, kind, words, roll }, whose) {
  const flipped = roll?.faces && roll.heads > 0;
  const heads = flipped && make("span.heads", ` ${counted(roll.heads, "head")}`);
  const what = make("span", whose, words, faces(roll), heads);
  return status(ANSWER_TONES[state], what, make("small.quiet", kind));
}

// While dice are being rolled, an earlier round's result would read as theirs.
function currentRolls() {
  const { answers, questions } = line.view;
  const isAsked = questions.some(({ kind }) => kind !== "plan");
  const isRolling = table.awaited || isAsked || answers[0]?.state === "held";
  return table.rolls.filter(({ round }) => !isRolling || (round && round === table.round));
}

// With a space around each word, so that "Zip" isn't found in "Zipper".
const spaced = (text) => ` ${text.match(/[^\s:,'’()]+/g)?.join(" ")} `;

// Her latest dice, the latest roll or blow that names her, and her other blows of that round.
function newsPanel() {
  const { answers, characters, plans } = line.view;
  const [answer] = answers;
  const namesHer = ({ what }) => characters.some((name) => spaced(what).includes(spaced(name)));
  const [roll, ...older] = currentRolls().filter(namesHer);
  const blows = older.filter(({ round }) => round && round === roll.round);
  const earlier = blows.slice(0, MOST_EARLIER_BLOWS);
  const revealed = plans.filter((plan) => plan.revealed);
  const { unplanned } = line.view;
  if (!answer && !roll && !revealed.length && !unplanned.length) return null;
  const whose = ({ name }) => characters.length > 1 && `${name}: `;
  return panel("news", "news", [answer, roll, earlier, revealed, unplanned, characters], () => [
    ...unplanned.map((name) => status("waiting", `Plans are closed. Tell the GM what ${name} does.`)),
    answer && answerStatus(answer, whose(answer)),
    roll && make("ol", rollItem(roll, false), earlier.map(shortItem)),
    ...revealed.map((plan) => make("p.quiet.aside", whose(plan), `Your plan: ${plan.words}`)),
  ]);
}

// A panel for each roll that she could spend a white die or a Fudge point on.
// A whole round's are folded into one above her next plan, so that it stays in sight.
function chancePanels(plan) {
  const waiting = line.view.offers.filter(({ state }) => state === "waiting");
  const isOffered = (chance) => waiting.some(({ what }) => what.endsWith(chance.what));
  const chances = line.view.chances.filter((chance) => !isOffered(chance));
  const rollOf = ({ what, body }) => `${what} ${body.roll}`;
  const rolls = [...new Set(chances.map(rollOf))];
  const hasWhite = (some) => some.some(({ kind }) => kind === "white");
  const row = (title, cost, ways) => [make("p", twoLines(title, cost)), make("div.ways", ways)];

  const folds = plan && chances.length > 1;
  const unfoldAbove = (key) => () => {
    unfoldedAbove = key;
    draw();
  };
  if (folds && unfoldedAbove !== plan.key) {
    const unfold = unfoldAbove(plan.key);
    const label = hasWhite(chances) ? "White die…" : "Fudge point…";
    const build = () => row("Change a roll?", "Tap to choose", button("gift", label, unfold));
    return [panel("chances", "chance", [label, plan.key], build)];
  }
  const each = rolls.map((roll) => {
    const ways = chances.filter((chance) => rollOf(chance) === roll);
    const cost = hasWhite(ways) ? "a white die" : `a Fudge point (${ways[0].left}\u00a0left)`;
    const offer = (way) => () => {
      unfoldedAbove = null;
      line.offer(way);
    };
    const buttons = ways.map((way) => button("gift", way.label, offer(way)));
    const small = [ways[0].outcome && make("div", ways[0].outcome), `Costs ${cost}`];
    return panel(`chance ${roll}`, "chance", ways, () => row(ways[0].what, small, buttons));
  });
  const fold = () => [button("plain", "Change nothing", unfoldAbove(null))];
  return [...each, folds && panel("fold", "news", null, fold)];
}

function offersPanel() {
  const offers = line.view.offers.filter(({ id }) => line.freshOffers.has(id));
  if (!offers.length) return null;
  return panel("offers", "offers", offers, () =>
    offers.map(({ what, state }) => {
      const [tone, words] = OFFER_STATES[state];
      return status(tone, `${what}: ${words}`);
    }),
  );
}

function chooserPanel() {
  const party = table.party.map(({ name, fighting }) => [name, fighting]);
  const facts = [party, table.seats, line.askedFor, line.view?.characters, line.view?.offers];
  return panel("chooser", "chooser", facts, () => seatChooser(table, line));
}

function sheetPanel(name) {
  const pc = table.party.find((member) => member.name === name);
  return panel("sheet", "own-sheet", pc || name, () => {
    if (!pc) return [make("p.quiet", `The sheet is off the page while ${name} is out of sight.`)];
    return [make("div.own-vitals", vitals(pc)), ...sheetBody(pc)];
  });
}

function tabPanels() {
  const { characters } = line.view;
  if (!tab.table && !tab.seats && !characters.includes(tab.sheet)) tab = { sheet: characters[0] };
  const tabButton = (label, wanted, kind = "tab") => {
    const open = () => {
      tab = wanted;
      draw();
    };
    return choice(label, JSON.stringify(wanted) === JSON.stringify(tab), open, kind);
  };
  const tabs = panel("tabs", "tabs", [characters, tab], () => [
    ...characters.map((name) => tabButton(name, { sheet: name })),
    tabButton("Table", { table: true }, "tab.narrow-only"),
    tabButton("Seats", { seats: true }),
  ]);
  if (tab.seats) return [tabs, chooserPanel()];
  return [tabs, tab.sheet && sheetPanel(tab.sheet)];
}

function panels() {
  if (!line.view) {
    if (!line.hasToken || line.askedFor) return [chooserPanel()];
    return [panel("finding", "news", null, () => [status("waiting", "Finding your seat…")])];
  }
  // A new question goes under those that she may be in the middle of.
  const known = [...drawn.keys()];
  const place = ({ id }) => (drawn.has(id) ? known.indexOf(id) : known.length);
  const questions = [...line.view.questions].sort((a, b) => place(a) - place(b));
  const plans = questions.filter(({ kind }) => kind === "plan").map(questionPanel);
  return [
    ...questions.filter(({ kind }) => kind !== "plan").map(questionPanel),
    newsPanel(),
    offersPanel(),
    ...chancePanels(plans[0]),
    ...plans,
    ...tabPanels(),
  ].filter(Boolean);
}

function refill(element, { kind, build }) {
  const focused = element.contains(document.activeElement) && document.activeElement;
  element.className = `panel ${kind.replaceAll(".", " ")}`;
  element.replaceChildren(...build().filter(Boolean));
  for (const inner of element.querySelectorAll("button")) {
    if (focused && inner.dataset.key === focused.dataset.key) inner.focus({ preventScroll: true });
  }
}

function settle(shown) {
  clearTimeout(shown.timer);
  shown.element.dataset.settling = "";
  shown.timer = setTimeout(() => delete shown.element.dataset.settling, SETTLE_MS);
}

function drawPanels(wanted) {
  const topOf = ({ element }) => Math.round(element.getBoundingClientRect().top);
  const tops = new Map([...drawn.values()].map((shown) => [shown, topOf(shown)]));
  for (const [key, { element }] of drawn) {
    if (wanted.some((next) => next.key === key)) continue;
    element.remove();
    drawn.delete(key);
  }
  wanted.forEach((next, place) => {
    if (!drawn.has(next.key)) drawn.set(next.key, { element: make("section") });
    const shown = drawn.get(next.key);
    const inItsPlace = byId("seat").children[place] ?? null;
    if (inItsPlace !== shown.element) byId("seat").insertBefore(shown.element, inItsPlace);
    if (shown.facts !== next.facts) refill(shown.element, next);
    if (shown.kind !== next.kind) settle(shown);
    Object.assign(shown, { facts: next.facts, kind: next.kind });
  });
  for (const shown of drawn.values()) if (tops.get(shown) !== topOf(shown)) settle(shown);
}

const firstOpenQuestion = () => byId("seat").querySelector(".question.open");

// She may be far down her sheet, or have another's open, when she is asked something.
function callHer(question) {
  byId("sheet").close();
  scrollTo(0, 0);
  const isDice = question.matches(".dice");
  if (isDice && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
}

function draw() {
  const [wasAsked, layout] = [firstOpenQuestion(), document.body.className];
  const wanted = panels();
  document.body.classList.toggle("seated", line.hasToken);
  document.body.classList.toggle("table-hidden", Boolean(line.view) && !tab.table);
  drawPanels(wanted);
  byId("refusal").textContent = line.refusal;
  byId("refusal").hidden = !line.refusal;
  const asked = firstOpenQuestion();
  if (asked && asked !== wasAsked) callHer(asked);
  const before = held;
  held = ownNames().join();
  if (layout !== document.body.className || held !== before) onLayout();
}

// `redraw` is the rest of the page's, for when she takes a seat or leaves one, or changes its tab.
export function startSeat(firstTable, redraw) {
  [table, onLayout, drafts] = [firstTable, redraw, recall("drafts") || {}];
  line = new SeatLine(draw);
  byId("seat").hidden = false;
  byId("refusal").addEventListener("click", () => {
    line.refusal = "";
    draw();
  });
  line.start();
  draw();
}

export function drawSeat(nextTable) {
  table = nextTable;
  draw();
}

// For the open sheet, which is where a laptop or a tablet sits down: a TV shows no chooser.
export function seatButtonFor(name) {
  const made = table.party.some((pc) => pc.name === name) && seatButton(name, table, line);
  if (made) made.addEventListener("click", () => byId("sheet").close());
  return made;
}
