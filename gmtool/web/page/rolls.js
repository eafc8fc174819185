// The latest rolls, and how they are fitted to a TV.

import { byId, faces, make, prose, signed } from "./parts.js";

// The ways to fit the column, best first: its type in rem, and whether notes may be cut.
const WHOLE = [0.92, 0.85, 0.78].map((size) => ({ size, cut: false }));
const LAYOUTS = [...WHOLE, ...[0.78, 0.72, 0.66, 0.6].map((size) => ({ size, cut: true }))];
const [FEWEST_LINES, MOST_LINES] = [2, 24];

const tone = (roll) => (roll.good === null ? "even" : roll.good ? "good" : "bad");
const total = (lines) => lines.reduce((sum, line) => sum + line.count, 0);

function ownRoll(own, isCheck) {
  return make(
    "span.own",
    faces(own),
    make("b", signed(own.total)),
    make("span.quiet", isCheck ? own.rung : own.title),
  );
}

export function rollItem(roll, isNew) {
  return make(
    `li.roll.${tone(roll)}${isNew ? ".new" : ""}`,
    make("p.what", make("span", roll.what), roll.round && make("small", `R${roll.round}`)),
    roll.note && make("p.note", prose(roll.note)),
    make(
      "p.how",
      roll.dice.map((own) => ownRoll(own, roll.kind === "check")),
      make("b.result", roll.result),
    ),
  );
}

export function shortItem(line) {
  const result = make("b.result", line.result);
  return make(`li.roll.short.${tone(line)}`, make("span", line.what), result);
}

function inSight(item) {
  return item.getBoundingClientRect().bottom <= byId("latest").getBoundingClientRect().bottom;
}

// The largest type at which `last` is in sight. Notes lose only as many lines as they must.
function fitDownTo(last) {
  const column = byId("latest");
  const fitsWith = (lines) => {
    column.style.setProperty("--lines", lines);
    return inSight(last);
  };
  for (const { size, cut } of LAYOUTS) {
    column.style.fontSize = `${size}rem`;
    column.className = cut ? "tight" : "";
    let lines = FEWEST_LINES;
    if (!fitsWith(lines)) continue;
    while (cut && lines < MOST_LINES && fitsWith(lines + 1)) lines++;
    return fitsWith(lines);
  }
  return false;
}

// Whatever is still cut is counted, so that no one takes a part of the round for all of it.
function condense(lines) {
  const items = lines.map(shortItem);
  byId("rolls").replaceChildren(...items);
  if (fitDownTo(items.at(-1))) return;
  const kept = Math.max(0, items.filter(inSight).length - 1);
  const more = make("li.more", `and ${total(lines.slice(kept))} more`);
  byId("rolls").replaceChildren(...items.slice(0, kept), more);
}

export function drawRolls({ latest: { rolls, condensed } }, before, onTv) {
  const known = new Set(before.latest.rolls.map((roll) => JSON.stringify(roll)));
  const items = rolls.map((roll, at) => {
    const note = roll.note !== rolls[at - 1]?.note && roll.note; // Once for a group.
    return rollItem({ ...roll, note }, !known.has(JSON.stringify(roll)));
  });
  if (!items.length) items.push(make("li.quiet", "None yet"));
  byId("rolls").replaceChildren(...items);
  byId("latest").style.fontSize = byId("latest").className = "";
  if (!onTv) return;

  const together = total(condensed);
  if (together > 1 && !inSight(items[together - 1])) return condense(condensed);
  fitDownTo(items[0]);
  for (const item of items.slice(1).filter((one) => !inSight(one))) item.hidden = true;
}
