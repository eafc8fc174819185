// The latest rolls, and how they are fitted to a TV.

import { byId, faces, make, prose, signed } from "./parts.js";

// The type of a condensed round, in rem.
const SIZES = [0.92, 0.85, 0.78, 0.72, 0.66, 0.6];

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

// Whatever is still cut is counted, so that no one takes a part of the round for all of it.
function condense(lines) {
  const items = lines.map(shortItem);
  byId("rolls").replaceChildren(...items);
  for (const size of SIZES) {
    byId("latest").style.fontSize = `${size}rem`;
    if (inSight(items.at(-1))) return;
  }
  const kept = Math.max(0, items.filter(inSight).length - 1);
  const more = make("li.more", `and ${total(lines.slice(kept))} more`);
  byId("rolls").replaceChildren(...items.slice(0, kept), more);
}

export function drawRolls(table, before, onTv) {
  const known = new Set(before.rolls.map((roll) => JSON.stringify(roll)));
  const items = table.rolls.map((roll, at) => {
    const note = roll.note !== table.rolls[at - 1]?.note && roll.note; // Once for a group.
    return rollItem({ ...roll, note }, !known.has(JSON.stringify(roll)));
  });
  byId("rolls").replaceChildren(...(items.length ? items : [make("li.quiet", "None yet")]));
  byId("latest").style.fontSize = byId("latest").className = "";
  if (!onTv || !items.length) return;

  const last = items[total(table.condensed) - 1];
  if (!inSight(last)) byId("latest").className = "tight";
  if (!inSight(last) && last !== items[0]) condense(table.condensed);
  else for (const item of items.slice(1).filter((one) => !inSight(one))) item.hidden = true;
}
