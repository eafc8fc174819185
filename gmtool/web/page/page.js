// Follows the table, draws it, and fits it to the screen.

import * as cards from "./cards.js";
import { follow } from "./line.js";
import { byId } from "./parts.js";
import { drawRolls } from "./rolls.js";
import { drawSeat, ownNames, seatButtonFor, startSeat } from "./seat.js";
import { drawSheet, followRename, openSheet } from "./sheet.js";

// Keep in step with the media query in page.css.
const WIDE = matchMedia("(min-width: 900px) and (min-height: 500px) and (orientation: landscape)");
// The stage's type, in rem. On a 1080p TV a rem is 30 pixels.
const SIZES = [0.5, 0.56, 0.62, 0.68, 0.73, 0.78, 0.85, 0.92, 1, 1.08, 1.16, 1.25];
const COUCH_SIZE = 0.78;
const SIDES = { enemies: "Enemies", allies: "Allies", bystanders: "Bystanders" };

let table = JSON.parse(byId("first-table").textContent);
let fittedFor = "";
let fittedLetters = 0;
const hasSeats = "seats" in table;

const everyone = (from) => ["party", ...Object.keys(SIDES)].flatMap((list) => from[list]);
const redrawSheet = () =>
  drawSheet(everyone(table), table.awaited, hasSeats ? seatButtonFor : null);

function fill(id, children) {
  byId(id).replaceChildren(...children);
  byId(id).hidden = children.length === 0;
}

function drawNotice(trouble) {
  const text = trouble || (table.stale ? "Some of this may be out of date" : "");
  if (byId("notice").textContent !== text) fill("notice", text ? [text] : []);
  document.body.classList.toggle("offline", Boolean(trouble));
}

// One roll is told in full. Several phones, or a plan, are told by name, or by number on a phone.
function whoIsAwaited({ awaited, waiting = [], ready = [], seats = [], tactics }) {
  const names = [...new Set(waiting.map(({ name }) => name))];
  const others = names.filter((name) => !ownNames().includes(name));
  if (others.length < names.length) {
    return `Waiting for you${others.length ? ` and ${others.length} more` : ""}`;
  }
  // Her dice are in, and an offer or the GM's own line holds them.
  if (awaited && !names.length && seats.includes(awaited.name)) return "Waiting for the GM";
  if (awaited && names.length <= 1) return awaited.what;
  if (ownNames().length && names.length > 2) return `Waiting for ${names.length} others`;
  if (names.length) return `Waiting for ${new Intl.ListFormat("en").format(names)}`;
  return ready.length && !tactics ? "All plans are in" : "";
}

const drawAwaited = () => fill("awaited", [whoIsAwaited(table)].filter(Boolean));

function draw(before) {
  const focused = document.activeElement.dataset.name;
  const fighting = table.party.filter((pc) => pc.fighting);
  const waiting = fighting.length ? table.party.filter((pc) => !pc.fighting) : [];
  const session = `Game session ${table.session}`;
  document.title = byId("title").textContent = table.round ? `Round ${table.round}` : session;
  byId("subtitle").textContent = table.round ? session : "";
  drawAwaited();
  fill("karma", table.white === null ? [] : cards.bowl(table));
  const card = (pc) => cards.pcCard(pc, table);
  fill("party", (fighting.length ? fighting : table.party).map(card));
  fill("bench", waiting.length ? cards.bench(waiting) : []);
  for (const [list, title] of Object.entries(SIDES)) {
    fill(list, table[list].length ? cards.npcs(title, table[list]) : []);
  }
  fill("board", cards.board(table));
  followRename(everyone(before), everyone(table));
  redrawSheet();
  drawNotice("");
  fit(before);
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
  // So it is only made again when the stage overflows, or holds less than it was fitted for.
  const [cardCount, letters] = [stage.querySelectorAll(".card").length, stage.textContent.length];
  const shape = [innerWidth, stage.clientWidth, stage.clientHeight, details, cardCount].join();
  if (shape === fittedFor && letters >= fittedLetters && fits()) return;
  [fittedFor, fittedLetters] = [shape, letters];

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

function fit(before) {
  // In a fight the wounds matter most, and the whole sheet is a tap away.
  if (WIDE.matches) {
    fitStage(table.round ? ["summary", "brief"] : ["full", "summary", "brief"]);
  } else {
    byId("stage").className = table.round ? "brief" : "full";
    byId("stage").style.fontSize = fittedFor = "";
  }
  drawRolls(table, before, WIDE.matches);
}

function arrive(next) {
  const before = table;
  table = next;
  if (hasSeats) drawSeat(table);
  draw(before);
}

byId("stage").addEventListener("click", ({ target }) => {
  const button = target.closest(".opens") || target.closest(".card")?.querySelector(".opens");
  if (!button) return;
  openSheet(button.dataset.name);
  redrawSheet();
});
addEventListener("popstate", redrawSheet);
addEventListener("resize", () => fit(table));
if (hasSeats) {
  startSeat(table, () => {
    drawAwaited();
    fit(table);
  });
}
draw(table);
follow(arrive, (trouble) => {
  drawNotice(trouble);
  fit(table); // The notice takes room from the stage.
});
