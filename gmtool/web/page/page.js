// Follows the table, draws it, and fits it to the screen.

import * as cards from "./cards.js";

const RETRY_MS = 500;
// The server sends a pulse every five seconds or so.
const SILENCE_MS = 12000;
// Keep in step with the media query in page.css.
const WIDE = matchMedia("(min-width: 900px) and (min-height: 500px) and (orientation: landscape)");

const byId = (id) => document.getElementById(id);
const sheet = byId("sheet");

let table = null;
let opened = null;
let trouble = "";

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
  const one = [...table.party, ...table.enemies].find(({ name }) => name === opened);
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
  fill("enemies", table.enemies.length ? cards.enemies(table.enemies) : []);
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
// and drop the traits from the cards rather than make the type too small for a couch.
function fit() {
  const stage = byId("stage");
  const rolls = [...byId("rolls").children];
  for (const item of rolls) item.hidden = false;
  stage.style.fontSize = "";
  stage.classList.remove("brief");
  if (!WIDE.matches) return;

  const unit = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const party = byId("party");
  const apply = ({ brief, columns, size }) => {
    stage.classList.toggle("brief", brief);
    stage.style.setProperty("--columns", columns);
    stage.style.fontSize = `${size * unit}px`;
  };
  const fits = () =>
    stage.scrollHeight <= stage.clientHeight && party.scrollWidth <= party.clientWidth;
  const largest = (brief, columns) => {
    let [low, high] = [0.5, 1.4];
    while (high - low > 0.02) {
      const size = (low + high) / 2;
      apply({ brief, columns, size });
      [low, high] = fits() ? [size, high] : [low, size];
    }
    return { brief, columns, size: low };
  };
  const best = (brief) =>
    [1, 2, 3, 4]
      .filter((columns) => columns <= Math.max(1, party.children.length))
      .map((columns) => largest(brief, columns))
      .reduce((one, other) => (other.size >= one.size ? other : one));
  const full = best(false);
  apply(full.size >= 0.72 ? full : best(true));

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
connect();
