// The bowl, the board, and a card for everyone in view.

import {
  CONDITIONS, badge, chips, counted, counter, counters, described, harm, inPlay, make, powerNow,
  prose, rungNow, severity, signed, times, track,
} from "./parts.js";

const MOST_DICE = 24;
const MOST_TILES = 8;
const OWED = {
  plan: "Planning…",
  offense: "Rolling offense…",
  defense: "Rolling defense…",
  roll: "Rolling…",
  check: "Rolling…",
};

const state = (npc) => npc.condition + (npc.out ? ", out" : "");

export function bowl({ white, black, points }) {
  // Too many to draw are scaled down, and the numbers beside the bowl stay exact.
  const scale = Math.min(1, MOST_DICE / (white + black));
  const dice = (count, color) =>
    times(Math.ceil(count * scale - 1e-9), (at) =>
      make(`i.die.${color}.${at % 2 ? "minus" : "plus"}`),
    );
  const heap = make(white + black > 8 ? "div.bowl.full" : "div.bowl");
  heap.append(...dice(white, "white"), ...dice(black, "black"));
  if (!white && !black) heap.append(make("span.quiet", "Empty"));
  return [
    described(heap, `${white} white and ${black} black dice`),
    make(
      "div.tally",
      make("h2", "Karma"),
      make("p", make("b", `${white}`), " white"),
      make("p", make("b", `${black}`), " black"),
      make("p.quiet", `Worth ${counted(points, "point")}`),
    ),
  ];
}

// The GM's public notes, newest first, and the counters that are on no PC's card.
export function board(table) {
  const carded = table.party.filter((pc) => pc.fighting || !table.party.some((p) => p.fighting));
  const rest = table.counters.filter(({ owner }) => !carded.some((pc) => pc.name === owner));
  const note = ({ about, text }) => make("p.jotting", about && make("b", `${about}: `), prose(text));
  return [
    rest.length > 0 && make("div.chips", rest.map((one) => counter(one, one.owner))),
    table.entries.length > 0 && make("h2", "Notes"),
    ...table.entries.map(note).reverse(),
  ].filter(Boolean);
}

const valueNow = (trait) => trait.value + (trait.power || 0);

function ratings(pc) {
  const rows = (pc.attributes || pc.abilities).map((trait) =>
    make(
      `div.rating.${trait.bled ? "bled" : valueNow(trait) > 0 ? "high" : "plain"}`,
      make("span", trait.name, trait.score && make("span.score", ` ${trait.score}`)),
      make(trait.power ? "b.power" : "b", rungNow(trait)),
    ),
  );
  return make("div.ratings", rows);
}

function knownFor(pc) {
  const trades = [
    ...(pc.disciplines || []).map((one) => `${one.name} ${one.coins}c`),
    ...(pc.skills || []).map((one) => `${one.name} ${one.now}`),
  ];
  const powers = (pc.powers || []).filter((power) => !inPlay(power)).map(powerNow);
  const points = pc.fudge_points && counted(pc.fudge_points, "Fudge point");
  const notable = (pc.attributes || pc.abilities).filter(valueNow);
  return make(
    "p.known",
    notable.map((trait) =>
      make(
        "span.notable",
        `${trait.name} `,
        make(valueNow(trait) > 0 ? "b" : "span", rungNow(trait)),
      ),
    ),
    powers.map((text) => make("span.power", text)),
    [...trades, pc.background, points].filter(Boolean).map((text) => make("span.quiet", text)),
  );
}

function opener(kind, one, ...children) {
  const button = make(`button.opens.${kind}`, ...children);
  button.type = "button";
  button.dataset.name = one.name;
  return button;
}

// With seats: whether her phone is awaited or her plan is in, and her tactics once revealed.
function readiness({ name }, { waiting = [], ready = [], tactics }) {
  const owed = waiting.find((pc) => pc.name === name);
  const offense = new Map(Object.entries(tactics || {})).get(name);
  const marks = [
    owed && make("span.mark.owed", OWED[owed.kind]),
    !tactics && ready.includes(name) && make("span.mark.ready", "Ready"),
    offense !== undefined &&
      make("span.mark", `Offense ${signed(offense)} · Defense ${signed(-offense)}`),
  ].filter(Boolean);
  return marks.length > 0 && make("div.marks", marks);
}

export function pcCard(pc, table) {
  const name = make("h3", opener("name", pc, pc.name));
  const heading = make("div.heading", name, badge(pc));
  const rolling = (table.waiting || []).filter(({ kind }) => kind !== "plan");
  const awaited = [table.awaited, ...rolling].some((owing) => owing?.name === pc.name);
  return make(
    `article.card.pc.${harm(pc)}${awaited ? ".awaited" : ""}`,
    make("div.vitals", heading, track(pc)),
    readiness(pc, table),
    counters(pc.counters),
    chips(pc),
    make("div.traits", ratings(pc), knownFor(pc)),
  );
}

export function bench(party) {
  const seat = (pc) => opener("seat", pc, pc.name, (pc.condition || pc.down) && badge(pc));
  return [make("h2", "Not in the fight"), ...party.map(seat)];
}

function revealed(members) {
  const names = new Set(members.flatMap((one) => one.powers.map((power) => power.name)));
  return make("p.known", [...names].map((name) => make("span.power", name)));
}

function npcCard(npc) {
  const name = npc.powers.length ? opener("name", npc, npc.name) : npc.name;
  return make(
    `article.card.enemy.${severity(npc.condition)}`,
    make("h3", name),
    make("p.state", state(npc)),
    revealed([npc]),
  );
}

// 1, 2, 3, 5 as "#1–3, #5". A bare number would read as how many.
function spans(numbers) {
  const runs = [];
  for (const number of [...numbers].sort((a, b) => a - b)) {
    const run = runs[runs.length - 1];
    if (run && run[1] === number - 1) run[1] = number;
    else runs.push([number, number]);
  }
  return runs.map(([from, to]) => (from === to ? `#${from}` : `#${from}–${to}`)).join(", ");
}

function mobCard(members) {
  const standing = members.filter((one) => !one.down).length;
  const powered = members.find((one) => one.powers.length);
  const rows = CONDITIONS.map((condition) => {
    const numbers = members.filter((one) => one.condition === condition).map((one) => one.number);
    const words = make("span.state", condition);
    return numbers.length > 0 && make(`p.${severity(condition)}`, words, ` ${spans(numbers)}`);
  });
  const out = members.filter((one) => one.out).map((one) => one.number);
  if (out.length) rows.push(make("p", make("b", "Out"), ` ${spans(out)}`));
  return make(
    "article.card.enemy.mob",
    make(
      "div.heading",
      make("h3", powered ? opener("name", powered, members[0].mob) : members[0].mob),
      make("span.calling", `${standing} of ${members.length} standing`),
    ),
    make("div.ranks", rows),
    revealed(members),
  );
}

export function npcs(title, all) {
  const groups = new Map();
  for (const npc of all) {
    const key = all.length > MOST_TILES && npc.mob ? `mob ${npc.mob}` : `one ${npc.name}`;
    groups.set(key, [...(groups.get(key) || []), npc]);
  }
  const cards = [...groups.values()].map((g) => (g.length > 1 ? mobCard(g) : npcCard(g[0])));
  return [make("h2", title), make("div.foes", cards)];
}
