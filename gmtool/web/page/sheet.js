// One character's sheet. Which is open is kept in the history, so Back and reloading work.

import {
  badge, byId, chips, counted, counters, make, prose, rungNow, signed, track,
} from "./parts.js";

const dialog = byId("sheet");

function part(title, lines) {
  const kept = lines.filter(Boolean).map((line) => (line instanceof Node ? line : make("p", line)));
  return kept.length > 0 && make("section.part", make("h2", title), kept);
}

function row(name, detail, roll) {
  const what = make("span", name, detail && make("span.quiet", ` ${detail}`));
  return make("p.row", what, make("b", roll));
}

const aside = (text) => text && make("p.quiet.aside", text);
const tradeRow = ({ name, level, coins }) => row(name, level, counted(coins, "coin"));

function blowRows(blows) {
  const blowRow = ({ name, roll, remark, ...blow }) =>
    make("div", row(name, "", roll), aside(blow.with), remark && make("p.aside.remark", remark));
  const why = [...new Set(blows.map(({ barred }) => barred).filter(Boolean))].map((reason) => {
    const names = blows.filter(({ barred }) => barred === reason).map(({ name }) => name);
    const isEveryAttack = names.length === blows.length - 1;
    return aside(`${isEveryAttack ? "No attack now" : `Not now: ${names.join(", ")}`} (${reason})`);
  });
  return [...blows.filter(({ barred }) => !barred).map(blowRow), ...why];
}

function diceTable(bands) {
  const band = ({ sum, gives }) => make("p", make("span.quiet", sum), make("b", gives));
  return bands.length > 0 && make("div.dice-table", bands.map(band));
}

function traitRow(trait) {
  const detail = trait.score ? `${trait.score}, ${trait.rung}` : rungNow(trait);
  return row(trait.name, detail, trait.roll);
}

function familiarTasks(one) {
  return [
    row(`${one.class || "Class"} tasks`, "", signed(one.class_bonus)),
    row(one.background || "Other familiar tasks", "", "+1"),
  ];
}

function powerText(power) {
  const facts = [...power.bonuses, ...power.state].join(", ");
  return make(
    "div.power-text",
    make("p", make("b.power", power.name), facts && make("span.quiet", ` ${facts}`)),
    prose(power.text),
    power.does.length > 0 && make("p.quiet", power.does.join(" · ")),
    power.downside && make("p", make("span.quiet", "Downside: "), prose(power.downside)),
  );
}

// With no track, a counter holds her hit points.
const isVital = (one, { name }) => !one.track && name.toLowerCase() === "hp";

// What stays in sight however far she scrolls.
export function vitals(one, awaited) {
  const hitPoints = (one.counters || []).filter((counter) => isVital(one, counter));
  return [
    make("div.heading", make("h3", one.name), badge(one)),
    one.track ? make("div.measured", track(one)) : counters(hitPoints),
    awaited?.name === one.name &&
      make("p.awaiting", awaited.what, awaited.dice && [": ", make("span.dice", awaited.dice)]),
  ];
}

// The whole sheet of a PC, or the revealed powers of an NPC.
export function sheetBody(one) {
  const powers = part("Powers", (one.powers || []).map(powerText));
  if (!one.game) return [powers];
  const counts = one.blows ? "wounds, powers and effects, but not tactics" : "bleeds and effects";
  return [
    counters(one.counters.filter((counter) => !isVital(one, counter))),
    chips(one),
    part("Attacks and defense", [...blowRows(one.blows || []), aside(one.blows_aside)]),
    part("Attributes", (one.attributes || []).map(traitRow)),
    part("Abilities", (one.abilities || []).map(traitRow)),
    part("Add the better of", one.abilities ? familiarTasks(one) : []),
    part("Disciplines: each head adds 1", (one.disciplines || []).map(tradeRow)),
    part("Skills", (one.skills || []).map(traitRow)),
    aside(`These rolls already count ${counts}.`),
    part("3d6 table: what each sum gives", [diceTable(one.dice_table)]),
    powers,
    part("Gifts", one.gifts || []),
    part("Faults", one.faults || []),
    part("Perks", one.perks || []),
    part("Scale", [one.scale && signed(one.scale)]),
    part("Fudge points", [one.fudge_points?.toString()]),
    part("Experience", [one.experience?.toString()]),
    part("Notes", [prose(one.notes)]),
    one.player && make("p.quiet", `Played by ${one.player}`),
  ];
}

// No ids are sent, so a rename shows as one name in the place of another.
export function followRename(before, now) {
  const missing = (some, from) => some.filter((a) => !from.some((b) => a.name === b.name));
  const [gone, come] = [missing(before, now), missing(now, before)];
  if (gone.length === 1 && come.length === 1 && gone[0].name === history.state) {
    history.replaceState(come[0].name, "");
  }
}

export function openSheet(name) {
  if (history.state) history.replaceState(name, "");
  else history.pushState(name, "");
}

// `seatButtonFor` is given where there are seats.
export function drawSheet(everyone, awaited, seatButtonFor) {
  const one = everyone.find(({ name }) => name === history.state);
  byId("sheet-vitals").replaceChildren(...(one ? vitals(one, awaited) : []).filter(Boolean));
  const body = one ? [seatButtonFor?.(one.name), ...sheetBody(one)] : [];
  byId("sheet-body").replaceChildren(...body.filter(Boolean));
  // An open sheet covers the page, so it takes the page's warning.
  (one ? byId("sheet-top") : document.querySelector("header")).prepend(byId("notice"));
  if (one && !dialog.open) {
    dialog.showModal();
    dialog.scrollTop = 0; // A dialog keeps the place that the last sheet was read to.
  }
  if (!one && dialog.open) dialog.close();
}

dialog.addEventListener("click", ({ target }) => {
  if (target === dialog || target === byId("close")) dialog.close();
});
dialog.addEventListener("close", () => !dialog.open && history.state && history.back());
