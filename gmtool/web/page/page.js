// Follows the table, draws it, and fits it to the screen.

import * as cards from "./cards.js";

const RETRY_MS = 500;
// The server sends a pulse every five seconds or so.
const SILENCE_MS = 12000;
// Keep in step with the media query in page.css.
const WIDE = matchMedia("(min-width: 900px) and (min-height: 500px) and (orientation: landscape)");
// The stage's type, in rem. On a 1080p TV a rem is 30 pixels.
const SIZES = [0.5, 0.56, 0.62, 0.68, 0.73, 0.78, 0.85, 0.92, 1, 1.08, 1.16, 1.25];
const COUCH_SIZE = 0.78;
const SIDES = { enemies: "Enemies", allies: "Allies", bystanders: "Bystanders" };

const byId = (id) => document.getElementById(id);
const sheet = byId("sheet");

let table = null;
let opened = null;
let trouble = "";
let fittedFor = "";

function fill(id, children) {
  byId(id).replaceChildren(...children);
  byId(id).hidden = children.length === 0;
}

function drawNotice() {
  const text = trouble || (table && table.stale ? "Some of this may be out of date" : "");
  byId("notice").textContent = text;
  byId("notice").hidden = !text;
  document.body.classList.toggle("offline", Boolean(trouble));
}

function drawSheet() {
  const everyone = ["party", ...Object.keys(SIDES)].flatMap((list) => table[list]);
  const one = everyone.find(({ name }) => name === opened);
  byId("sheet-body").replaceChildren(...(one ? [cards.sheet(one)] : []));
  if (one && !sheet.open) sheet.showModal();
  if (!one && sheet.open) sheet.close();
}

function drawRolls(before) {
  const known = new Set((before || table).rolls.map((roll) => JSON.stringify(roll)));
  const items = table.rolls.map((roll) => {
    const item = cards.rollItem(roll);
    item.classList.toggle("new", !known.has(JSON.stringify(roll)));
    return item;
  });
  fill("rolls", items.length ? items : [cards.make("li.quiet", "None yet")]);
}

function draw(before) {
  const focused = document.activeElement.dataset.name;
  const fighting = table.party.filter((pc) => pc.fighting);
  const waiting = fighting.length ? table.party.filter((pc) => !pc.fighting) : [];
  const session = `Game session ${table.session}`;
  document.title = byId("title").textContent = table.round ? `Round ${table.round}` : session;
  byId("subtitle").textContent = table.round ? session : "";
  fill("karma", table.white === null ? [] : cards.bowl(table));
  fill("party", (fighting.length ? fighting : table.party).map(cards.pcCard));
  fill("bench", waiting.length ? cards.bench(waiting) : []);
  for (const [list, title] of Object.entries(SIDES)) {
    fill(list, table[list].length ? cards.npcs(title, table[list]) : []);
  }
  fill("board", cards.board(table));
  drawRolls(before);
  drawSheet();
  drawNotice();
  fit();
  // A TV's remote moves the focus, which must outlive a redraw.
  for (const button of document.querySelectorAll(".opens")) {
    if (button.dataset.name === focused) button.focus({ preventScroll: true });
  }
}

// No one scrolls a TV. Find the columns and the largest type at which the whole stage fits,
// and put less on the cards rather than make the type too small for a couch.
function fitStage(details) {
  const [stage, party] = [byId("stage"), byId("party")];
  const apply = ({ detail, columns, size }) => {
    stage.className = detail;
    stage.style.setProperty("--columns", columns);
    stage.style.fontSize = `${size}rem`;
  };
  const fits = () =>
    stage.scrollHeight <= stage.clientHeight && party.scrollWidth <= party.clientWidth;
  // The search is slow on a TV, and a layout that holds still is easier to follow.
  const cardCount = stage.querySelectorAll(".card").length;
  const shape = [innerWidth, innerHeight, details, cardCount].join();
  if (shape === fittedFor && fits()) return;
  fittedFor = shape;

  let best = { detail: "brief", columns: 3, size: SIZES[0] };
  for (const detail of details) {
    for (let columns = 1; columns <= Math.min(4, party.children.length || 1); columns++) {
      for (const size of SIZES.filter((larger) => larger > best.size)) {
        apply({ detail, columns, size });
        if (!fits()) break;
        best = { detail, columns, size };
      }
    }
    if (best.size >= COUCH_SIZE) break;
  }
  apply(best);
}

function fit() {
  // In a fight the wounds matter most, and the whole sheet is a tap away.
  const inFight = Boolean(table && table.round);
  const rolls = [...byId("rolls").children];
  for (const item of rolls) item.hidden = false;
  if (!WIDE.matches) {
    byId("stage").className = inFight ? "brief" : "full";
    byId("stage").style.fontSize = fittedFor = "";
    return;
  }
  fitStage(inFight ? ["summary", "brief"] : ["full", "summary", "brief"]);
  const floor = byId("latest").getBoundingClientRect().bottom;
  const cut = rolls.slice(1).filter((item) => item.getBoundingClientRect().bottom > floor);
  for (const item of cut) item.hidden = true;
}

let source = null;
let timer = null;

function after(delay, action) {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

function report(text) {
  trouble = text;
  drawNotice();
}

// EventSource's own retries stop at the first refusal, and never notice a line gone quiet.
function connect() {
  if (source) source.close();
  source = new EventSource("events");
  after(SILENCE_MS, lost);
  source.addEventListener("pulse", () => after(SILENCE_MS, lost));
  source.addEventListener("error", lost);
  source.addEventListener("message", (event) => {
    after(SILENCE_MS, lost);
    const before = table;
    table = JSON.parse(event.data);
    trouble = "";
    draw(before);
  });
}

function lost() {
  source.close();
  after(RETRY_MS, connect);
  if (!trouble) report("Reconnecting…");
  fetch("table.json", { method: "HEAD" }).then(
    ({ status }) => status === 404 && report("This address has ended. Ask the GM for the new one."),
    () => {},
  );
}

document.addEventListener("click", ({ target }) => {
  if (target === sheet || target === byId("close")) sheet.close();
  const card = target.closest(".card");
  const button = target.closest(".opens") || (card && card.querySelector(".opens"));
  if (button) {
    opened = button.dataset.name;
    drawSheet();
  }
});
sheet.addEventListener("close", () => {
  if (!sheet.open) opened = null;
});
// A phone that has slept has lost its line without being told.
document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("resize", fit);
table = JSON.parse(byId("first-table").textContent);
draw(null);
connect();
