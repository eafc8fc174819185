// The pieces of the page, built from the table's data. Text goes in only as text nodes.

const LEVELS = {
  scratch: "Scratch",
  hurt: "Hurt",
  very_hurt: "Very Hurt",
  incapacitated: "Incap.",
  near_death: "Near Death",
};
const CONDITIONS = ["Unhurt", "Scratched", "Hurt", "Very Hurt", "Incapacitated", "Near Death"];
const FACES = { "+": "plus", "-": "minus", 0: "blank" };
const MOST_DICE = 24;
const MOST_TILES = 8;

// `kind` is a tag and its classes, as in "p.note.quiet". Empty children are left out.
export function make(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children.flat().filter(Boolean));
  return element;
}

function described(element, label) {
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", label);
  return element;
}

const signed = (value) => (value > 0 ? `+${value}` : value < 0 ? `−${-value}` : "0");
const counted = (count, word) => `${count} ${word}${count === 1 ? "" : "s"}`;
const times = (count, build) => Array.from({ length: count }, (_, at) => build(at));
const severity = (condition) => `harm${CONDITIONS.indexOf(condition)}`;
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

function badge(one) {
  if (!one.condition) return make("span.calling", `${one.class || "Level"} ${one.level}`);
  const penalty = one.penalty && !one.down ? ` ${signed(one.penalty)}` : "";
  return make(`span.badge.${severity(one.condition)}`, one.condition + penalty);
}

function track(pc) {
  if (!pc.track) return null;
  const levels = Object.keys(LEVELS).filter((level) => pc.track[level]);
  return make(
    "div.track",
    levels.map((level) => {
      const [count, marked] = [pc.track[level], pc.wounds[level]];
      const boxes = times(count, (at) => make(at < marked ? "i.box.marked" : "i.box"));
      const group = make(`div.level.${level}`, make("div", boxes), make("small", LEVELS[level]));
      return described(group, `${LEVELS[level]}: ${marked} of ${count} marked`);
    }),
  );
}

const inPlay = (power) => power.left !== null || (power.on && power.state.length > 0);

function powerNow({ name, state, left }) {
  const facts = [...state, left !== null && `${left} left`].filter(Boolean).join(", ");
  return facts ? `${name} (${facts})` : name;
}

// What changes in a fight stays in sight even on the shortest card.
function chips(pc) {
  const all = [
    ...(pc.side && pc.side !== "ally" ? [`Now a ${pc.side}`] : []),
    ...pc.effects,
    ...(pc.bleeds || []),
    ...(pc.powers || []).filter(inPlay).map(powerNow),
  ];
  return all.length > 0 && make("div.chips", all.map((text) => make("span.chip", text)));
}

function counter({ name, value, max }, owner) {
  const reading = `${value < 0 ? `−${-value}` : value}${max === null ? "" : `/${max}`}`;
  const item = make("span.counter", owner && `${owner}: `, `${name} `, make("b", reading));
  if (max) item.style.setProperty("--filled", `${Math.max(0, (100 * value) / max)}%`);
  return item;
}

function counters(pc) {
  return pc.counters.length > 0 && make("div.chips", pc.counters.map((one) => counter(one)));
}

// The GM's public notes, newest first, and the counters that are on no PC's card.
export function board(table) {
  const carded = table.party.filter((pc) => pc.fighting || !table.party.some((p) => p.fighting));
  const rest = table.counters.filter(({ owner }) => !carded.some((pc) => pc.name === owner));
  const note = ({ about, text }) => make("p.jotting", about && make("b", `${about}: `), text);
  return [
    rest.length > 0 && make("div.chips", rest.map((one) => counter(one, one.owner))),
    table.entries.length > 0 && make("h2", "Notes"),
    ...table.entries.map(note).reverse(),
  ].filter(Boolean);
}

function ratings(pc) {
  const rows = (pc.attributes || pc.abilities).map((trait) =>
    make(
      `div.rating.${trait.bled ? "bled" : trait.value > 0 || trait.power ? "high" : "plain"}`,
      make("span", trait.name, trait.score && make("span.score", ` ${trait.score}`)),
      make("b", trait.rung, trait.power && make("span.boost", ` ${signed(trait.power)}`)),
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
  const notable = (pc.attributes || pc.abilities).filter((trait) => trait.value);
  return make(
    "p.known",
    notable.map(({ name, value, rung }) =>
      make("span.notable", `${name} `, value > 0 ? make("b", rung) : rung),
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

export function pcCard(pc) {
  const heading = make("div.heading", make("h3", opener("name", pc, pc.name)), badge(pc));
  return make(
    `article.card.pc.${pc.condition ? severity(pc.condition) : "ll"}`,
    make("div.vitals", heading, track(pc)),
    counters(pc),
    chips(pc),
    make("div.traits", ratings(pc), knownFor(pc)),
  );
}

export function bench(party) {
  const seat = (pc) => opener("seat", pc, pc.name, pc.condition && badge(pc));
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

// 1, 2, 3, 5 as "1–3, 5".
function spans(numbers) {
  const runs = [];
  for (const number of [...numbers].sort((a, b) => a - b)) {
    const run = runs[runs.length - 1];
    if (run && run[1] === number - 1) run[1] = number;
    else runs.push([number, number]);
  }
  return runs.map(([from, to]) => (from === to ? from : `${from}–${to}`)).join(", ");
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

function ownRoll(own, isCheck) {
  const dice = [...own.faces].map((face) => make(`i.die.white.${FACES[face]}`));
  return make(
    "span.own",
    dice.length > 0 && described(make("span.faces", dice), `Dice ${own.faces}`),
    make("b", signed(own.total)),
    make("span.quiet", isCheck ? own.rung : own.title),
  );
}

export function rollItem(roll) {
  const tone = roll.good === null ? "even" : roll.good ? "good" : "bad";
  return make(
    `li.roll.${tone}`,
    make("p.what", make("span", roll.what), roll.round && make("small", `R${roll.round}`)),
    roll.note && make("p.note", roll.note),
    make(
      "p.how",
      roll.dice.map((own) => ownRoll(own, roll.kind === "check")),
      make("b.result", roll.result),
    ),
  );
}

function part(title, lines) {
  const kept = lines.filter(Boolean).map((line) => (line instanceof Node ? line : make("p", line)));
  return kept.length > 0 && make("section.part", make("h2", title), kept);
}

function powerText(power) {
  const facts = [...power.bonuses, ...power.state].join(", ");
  return make(
    "div.power-text",
    make("p", make("b.power", power.name), facts && make("span.quiet", ` ${facts}`)),
    power.text && make("p", power.text),
    power.does.length > 0 && make("p.quiet", power.does.join(" · ")),
    power.downside && make("p", make("span.quiet", "Downside: "), power.downside),
  );
}

function tradeRow({ name, level, coins }) {
  return make("div.rating", make("span", name), make("b", `${level}, ${counted(coins, "coin")}`));
}

function skillRow({ name, now }) {
  return make("div.rating", make("span", name), make("b", now));
}

// The whole sheet of a PC, or the revealed powers of an NPC.
export function sheet(one) {
  const head = make("div.heading", make("h3", one.name), badge(one));
  const powers = part("Powers", (one.powers || []).map(powerText));
  if (!one.game) return make("div", head, powers);
  return make(
    "div",
    head,
    one.player && make("p.quiet", `Played by ${one.player}`),
    one.track && make("div.measured", track(one)),
    counters(one),
    chips(one),
    part(one.attributes ? "Attributes" : "Abilities", [ratings(one)]),
    part("Background", [one.background]),
    part("Disciplines", (one.disciplines || []).map(tradeRow)),
    part("Skills", (one.skills || []).map(skillRow)),
    powers,
    part("Attacks", [one.usual && `Usually: ${one.usual}`, ...(one.attacks || [])]),
    part("Defense", [one.defense]),
    part("Gifts", one.gifts || []),
    part("Faults", one.faults || []),
    part("Perks", one.perks || []),
    part("Fudge points", [one.fudge_points?.toString()]),
    part("Experience", [one.experience?.toString()]),
    part("Notes", [one.notes]),
  );
}
