// What the cards, the rolls and the sheet are all made of. Text goes in only as text nodes.

const LEVELS = {
  scratch: "Scratch",
  hurt: "Hurt",
  very_hurt: "Very Hurt",
  incapacitated: "Incap.",
  near_death: "Near Death",
};
export const FACES = { "+": "plus", 0: "blank", "-": "minus" };
export const CONDITIONS = ["Unhurt", "Scratched", "Hurt", "Very Hurt", "Incapacitated", "Near Death"];
const LETTERS = "[\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc]+";
const RIGHT_TO_LEFT = new RegExp(`(${LETTERS}(?:[ '"\\u200c-]+${LETTERS})*)`);

export const byId = (id) => document.getElementById(id);

function element(kind, children) {
  const [tag, ...classes] = kind.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  made.append(...children);
  return made;
}

// A number after a right-to-left word would be drawn into it, and −2 would read 2−.
function keptApart(child) {
  const pieces = typeof child === "string" ? child.split(RIGHT_TO_LEFT) : [];
  const isolated = pieces.map((piece, at) => (at % 2 ? element("bdi", [piece]) : piece));
  return pieces.length > 1 ? element("span", isolated) : child;
}

// `kind` is a tag and its classes, as in "p.note.quiet". Empty children are left out.
export const make = (kind, ...children) =>
  element(kind, children.flat().filter(Boolean).map(keptApart));

// Someone's own sentences, which run whichever way her language does.
export const prose = (text) => text && element("span.prose", [text]);

export function described(element, label) {
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", label);
  return element;
}

export const signed = (value) => (value > 0 ? `+${value}` : value < 0 ? `−${-value}` : "0");
export const counted = (count, word) => `${count} ${word}${count === 1 ? "" : "s"}`;
export const rungNow = (trait) => trait.now || trait.rung;
export const times = (count, build) => Array.from({ length: count }, (_, at) => build(at));
export const severity = (condition) => `harm${CONDITIONS.indexOf(condition)}`;

export const die = (face) => make(`i.die.white.${FACES[face]}`);

// The Fudge dice of a roll, if their faces are known.
export function faces(roll) {
  if (!roll?.faces) return null;
  return described(make("span.faces", [...roll.faces].map(die)), `Dice ${roll.faces}`);
}

// With no track, she is either up or out of hit points.
export const harm = (pc) => (pc.condition ? severity(pc.condition) : pc.down ? "harm4" : "ll");

export function badge(one) {
  if (!one.condition && one.down) return make(`span.badge.${harm(one)}`, "Down");
  if (!one.condition) return make("span.calling", `${one.class || "Level"} ${one.level}`);
  const penalty = one.penalty && !one.down ? ` ${signed(one.penalty)}` : "";
  return make(`span.badge.${severity(one.condition)}`, one.condition + penalty);
}

export function track(pc) {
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

export const inPlay = (power) => power.left !== null || (power.on && power.state.length > 0);

export function powerNow({ name, state, left }) {
  const facts = [...state, left !== null && `${left} left`].filter(Boolean).join(", ");
  return facts ? `${name} (${facts})` : name;
}

// What changes in a fight stays in sight even on the shortest card.
export function chips(pc) {
  const all = [
    ...(pc.side && pc.side !== "ally" ? [`Now a ${pc.side}`] : []),
    ...pc.effects,
    ...(pc.bleeds || []),
    ...(pc.powers || []).filter(inPlay).map(powerNow),
  ];
  return all.length > 0 && make("div.chips", all.map((text) => make("span.chip", text)));
}

export function counter({ name, value, max }, owner) {
  const reading = `${value < 0 ? `−${-value}` : value}${max === null ? "" : `/${max}`}`;
  const item = make("span.counter", owner && `${owner}: `, `${name} `, make("b", reading));
  if (max) item.style.setProperty("--filled", `${Math.max(0, (100 * value) / max)}%`);
  return item;
}

export function counters(some) {
  return some.length > 0 && make("div.chips", some.map((one) => counter(one)));
}
