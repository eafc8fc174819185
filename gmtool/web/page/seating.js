// Taking a seat, asking for one that is taken, and leaving one.

import { button, twoLines } from "./controls.js";
import { make } from "./parts.js";

function isAskedFor(name, line) {
  const waits = (offer) => offer.kind === "seat" && offer.for === name && offer.state === "waiting";
  return line.askedFor === name || line.view?.offers.some(waits);
}

export function seatButton(name, table, line) {
  if (line.view?.characters.includes(name)) {
    return button("plain", twoLines(`Leave ${name}'s seat`), () => line.leave(name));
  }
  if (isAskedFor(name, line)) {
    return make("p.status.waiting", `Waiting for the GM to give you ${name}'s seat…`);
  }
  if (table.seats.includes(name)) {
    const label = twoLines(`${name} is taken`, "Ask the GM for this seat");
    return button("plain", label, () => line.sit(name, true));
  }
  return button("play-as", `Play as ${name}`, () => line.sit(name, false));
}

// Those in the fight come first. Otherwise the order holds still as others sit down.
export function seatChooser(table, line) {
  const party = [...table.party].sort((a, b) => b.fighting - a.fighting);
  return [
    make("h3", line.view ? "Your seats" : "Who are you playing?"),
    ...party.map(({ name }) => seatButton(name, table, line)),
    !party.length && make("p.quiet", "The GM has no characters for you yet."),
  ];
}
