// The form for a question of dice: real ones by their total or their faces, or Roll.
// Its draft holds what she has tapped so far: `total`, `faces`, `heads` and `speed`.

import { button, choice, group, sendButton, twoLines } from "./controls.js";
import { FACES, counted, die, make, signed, times } from "./parts.js";

const range = (min, max) => times(max - min + 1, (at) => min + at);
const shown = ({ dice }, total) => (dice.min < 0 ? signed(total) : `${total}`);
const usesFaces = (question, draft) => question.dice.method === "4dF" && draft.byFaces;

export function firstDiceDraft(question, byFaces) {
  const speed = question.speed?.usual ?? null;
  return { byFaces, total: null, faces: [null, null, null, null], heads: null, speed };
}

// What her dice show, added up, or null while she hasn't said.
function totalOf(question, draft) {
  if (!usesFaces(question, draft)) return draft.total;
  if (draft.faces.includes(null)) return null;
  const count = (wanted) => draft.faces.filter((face) => face === wanted).length;
  return count("+") - count("-");
}

function whatToRoll(question, draft) {
  const speedChange = question.speed ? draft.speed - question.speed.usual : 0;
  const bonus = question.bonus + speedChange;
  const speedTerm = question.terms.find(({ label }) => label.includes("Speed"));
  const valueOf = (term) => term.value + (term === speedTerm ? speedChange : 0);
  const terms = question.terms.map((term) => `${term.label}\u00a0${signed(valueOf(term))}`);
  const coins = question.coins > 0 && ` and ${counted(question.coins, "coin")}`;
  const adding = bonus !== 0 && make("span.quiet", `, adding ${signed(bonus)}`);
  return [
    make("p.to-roll", make("b", question.dice.words, coins), adding),
    make("p.quiet.aside", terms.join(" · ")),
  ];
}

function speedGroup({ speed }, draft, change) {
  if (!speed || speed.min === speed.max) return null;
  const portions = range(speed.min, speed.max).map((portion) => {
    const rest = speed.left - portion;
    const label = twoLines(signed(portion), rest ? `${signed(rest)} later` : "all");
    return choice(label, portion === draft.speed, () => change({ speed: portion }));
  });
  return group("Speed to use now", "numbers", portions);
}

function faceButtons(draft, change) {
  return [..."+0-"].flatMap((face) =>
    times(4, (place) => {
      const faces = draft.faces.map((old, at) => (at === place ? face : old));
      const made = choice(die(face), draft.faces[place] === face, () => change({ faces }));
      made.dataset.key = `Die ${place + 1}: ${FACES[face]}`;
      made.setAttribute("aria-label", made.dataset.key);
      return made;
    }),
  );
}

function diceGroup(question, draft, change) {
  const { method, min, max, gives } = question.dice;
  const other = draft.byFaces ? "Tap their sum" : "Tap faces";
  const swap = method === "4dF" && button("link", other, () => change({ byFaces: !draft.byFaces }));
  if (usesFaces(question, draft)) {
    return group("Your four dice", "four", faceButtons(draft, change), swap);
  }
  const totals = range(min, max).map((total, at) => {
    const label = twoLines(shown(question, total), gives && `is ${signed(gives[at])}`);
    return choice(label, total === draft.total, () => change({ total }));
  });
  return group("Your dice show", "numbers", totals, swap);
}

function headsGroup({ coins, coin_label }, draft, change) {
  if (!coins) return null;
  const counts = range(0, coins).map((heads) =>
    choice(make("b", `${heads}`), heads === draft.heads, () => change({ heads })),
  );
  return group("Heads", "numbers", counts, make("span.quiet.aside", coin_label));
}

function actions(question, draft, send) {
  const total = totalOf(question, draft);
  const speed = question.speed ? { speed: draft.speed } : {};
  const roll = () => send({ dice: null, ...speed });
  if (total === null && draft.heads === null && !draft.faces.some(Boolean)) {
    return make("div.actions", button("go", "Roll for me", roll));
  }
  let dice = usesFaces(question, draft) ? draft.faces.join("") : `${total}`;
  let label = `Send ${shown(question, total)}`;
  let missing = "";
  if (question.coins) {
    dice += `/${draft.heads}`;
    label += `, ${counted(draft.heads, "head")}`;
    if (draft.heads === null) missing = "Tap your heads";
  }
  if (total === null) missing = "Tap your dice";
  const sending = sendButton(label, missing, () => send({ dice, ...speed }));
  return make("div.actions", button("plain", "Roll for me", roll), sending);
}

export function diceForm(question, draft, change, send) {
  const coming = question.more > 0 && `${counted(question.more, "more blow")} coming at you`;
  return [
    make(
      "div",
      whatToRoll(question, draft),
      question.covering && make("p.awaiting", `You are covering ${question.covering}`),
      coming && make("p.awaiting", coming),
    ),
    speedGroup(question, draft, change),
    diceGroup(question, draft, change),
    headsGroup(question, draft, change),
    actions(question, draft, send),
  ];
}
