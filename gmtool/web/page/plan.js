// The form for a plan: tactics, attacks and their targets, powers, and whom she covers.
// Its draft has a `blows` entry for each attack that she can make; `attack` is null for none.

import { button, choice, group, sendButton, twoLines } from "./controls.js";
import { make, severity, signed, times } from "./parts.js";

const toggled = (names, name) =>
  names.includes(name) ? names.filter((other) => other !== name) : [...names, name];

export function firstPlanDraft(question) {
  const plan = question.sent || question.last;
  const blows = [plan, ...(plan.extra || [])].map(({ attack, targets = [] }) => ({
    attack: targets.length ? attack || question.attacks[0]?.name : null,
    targets,
    several: targets.length > 1,
  }));
  return { tactics: plan.tactics || 0, blows, use: plan.use || [], cover: plan.cover || null };
}

// The fight can change under a draft. Whatever she can no longer choose is left out of it.
function stillPossible(question, draft) {
  const standing = question.targets.filter(({ down }) => !down).map(({ name }) => name);
  const inView = [question.name, ...question.targets.map(({ name }) => name)];
  const used = question.powers.filter(({ name }) => draft.use.some(({ power }) => power === name));
  const count = used.reduce((sum, power) => sum + power.extra_attacks, question.attacks_left);
  const blows = times(question.attacks.length ? count : 0, (at) => {
    const blow = draft.blows[at] || { attack: null, targets: [] };
    const attack = question.attacks.find(({ name }) => name === blow.attack) || question.attacks[0];
    const several = Boolean(blow.several && attack.several);
    const targets = blow.targets.filter((name) => standing.includes(name));
    return {
      attack: blow.attack && attack.name,
      targets: several ? targets : targets.slice(0, 1),
      several,
    };
  });
  const use = draft.use
    .filter(({ power }) => question.powers.some(({ name }) => name === power))
    .map(({ power, targets = [] }) => ({
      power,
      targets: targets.filter((name) => inView.includes(name)),
    }));
  return { ...draft, blows, use, cover: question.wards.includes(draft.cover) ? draft.cover : null };
}

function tacticsGroup(question, draft, change) {
  const buttons = question.tactics.map(({ value, offense, defense }) => {
    const label = [make("b", signed(offense)), make("b.guard", signed(defense))];
    const made = choice(label, value === draft.tactics, () => change({ tactics: value }));
    made.setAttribute("aria-label", `Offense ${signed(offense)}, defense ${signed(defense)}`);
    return made;
  });
  const rows = make("div.rows", make("small", "Offense"), make("small.guard", "Defense"));
  return group("Tactics", "tactics", [rows, ...buttons]);
}

function targetButton(target, chosen, action) {
  const condition = make(`small.${severity(target.condition)}`, target.condition);
  return choice([make("b", target.name), target.condition && condition], chosen, action);
}

function blowGroups(question, draft, place, change) {
  const blow = draft.blows[place];
  const changeBlow = (changes) => {
    change({ blows: draft.blows.map((old, at) => (at === place ? { ...old, ...changes } : old)) });
  };
  const number = place ? ` ${place + 1}` : "";
  const attacks = question.attacks.map(({ name, text }) =>
    choice(twoLines(name, text), name === blow.attack, () => changeBlow({ attack: name })),
  );
  const none = choice(twoLines("No attack"), !blow.attack, () => changeBlow({ attack: null }));
  const attackGroup = group(`Attack${number}`, "names", [...attacks, none]);
  if (!blow.attack) return [attackGroup];

  // Her friends stay out of the way of her thumb until she asks for them.
  const standing = question.targets.filter(({ down }) => !down);
  const offered = standing.filter(
    ({ name, side }) => side === "foe" || draft.anyone || blow.targets.includes(name),
  );
  const targets = offered.map((target) =>
    targetButton(target, blow.targets.includes(target.name), () => {
      changeBlow({ targets: blow.several ? toggled(blow.targets, target.name) : [target.name] });
    }),
  );
  if (offered.length < standing.length) {
    targets.push(button("plain", "Others…", () => change({ anyone: true })));
  }
  const spreads = question.attacks.find(({ name }) => name === blow.attack).several;
  const other = blow.several ? "Pick one" : "Pick several";
  const swap = spreads && button("link", other, () => changeBlow({ several: !blow.several }));
  return [attackGroup, group(`Target${number}`, "names", targets, swap)];
}

function powerGroups(question, draft, change) {
  if (!question.powers.length) return [];
  const useOf = ({ name }) => draft.use.find(({ power }) => power === name);
  const powers = question.powers.map((power) => {
    const others = draft.use.filter((use) => use !== useOf(power));
    const use = useOf(power) ? others : [...others, { power: power.name, targets: [] }];
    const label = twoLines(power.name, power.left !== null && `${power.left} left`);
    return choice(label, useOf(power), () => change({ use }));
  });
  const details = question.powers.filter(useOf).flatMap((power) => {
    const chosen = useOf(power);
    const targets = [{ name: question.name }, ...question.targets].map((target) =>
      targetButton(target, chosen.targets.includes(target.name), () => {
        const changed = { ...chosen, targets: toggled(chosen.targets, target.name) };
        change({ use: draft.use.map((use) => (use === chosen ? changed : use)) });
      }),
    );
    return [
      power.text && make("p.quiet.aside", `${power.name}: ${power.text}`),
      power.targets !== "none" && group(`${power.name} on`, "names", targets),
    ];
  });
  return [group("Use a power", "names", powers), ...details];
}

function coverGroup(question, draft, change) {
  const friends = question.targets.filter(({ side }) => side !== "foe");
  const likely = question.wards.filter(
    (ward) => draft.anyone || ward === draft.cover || friends.some(({ name }) => name === ward),
  );
  if (!likely.length) return null;
  if (!draft.cover && !draft.covering) {
    return button("link", "Cover someone…", () => change({ covering: true }));
  }
  const wards = [...likely, null].map((cover) =>
    choice(twoLines(cover || "No one"), cover === draft.cover, () => {
      change({ cover, covering: true });
    }),
  );
  return group("Take the blows for", "names", wards);
}

function missingFrom(question, draft) {
  if (draft.blows.some(({ attack, targets }) => attack && !targets.length)) return "Tap a target";
  const aimless = draft.use.filter(({ targets }) => !targets.length).map(({ power }) => power);
  const power = question.powers.find(
    ({ name, targets }) => targets === "needed" && aimless.includes(name),
  );
  return power && `Tap whom ${power.name} is for`;
}

function planOf({ tactics, blows, use, cover }) {
  const [first, ...extra] = blows
    .filter(({ attack }) => attack)
    .map(({ attack, targets }) => ({ attack, targets }));
  return { tactics, ...first, extra, use, cover };
}

// For the button, which stays in sight when the choices above it are scrolled away.
function summary({ tactics, blows, use, cover }) {
  const attacks = blows
    .filter(({ attack }) => attack)
    .map(({ attack, targets }) => `${attack} at ${targets.join(", ")}`);
  return [
    tactics && `tactics ${signed(tactics)}`,
    ...use.map(({ power }) => power),
    ...(attacks.length ? attacks : ["no attack"]),
    cover && `cover ${cover}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

export function planForm(question, saved, change, send) {
  const draft = stillPossible(question, saved);
  const label = twoLines("Send plan", summary(draft));
  const sending = sendButton(label, missingFrom(question, draft), () => send(planOf(draft)));
  const keep = question.sent && button("plain", "Keep old plan", () => change({ editing: false }));
  return [
    tacticsGroup(question, draft, change),
    ...draft.blows.flatMap((_, place) => blowGroups(question, draft, place, change)),
    !draft.blows.length && make("p.quiet", "You can't attack this round."),
    ...powerGroups(question, draft, change),
    coverGroup(question, draft, change),
    make("div.actions", keep, sending),
  ];
}
