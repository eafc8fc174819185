// The large buttons that a player answers with.

import { make } from "./parts.js";

const DOUBLE_TAP_MS = 350;

let lastTap = { key: "", time: -Infinity };

// `kind` is the button's classes, as in "go.wide".
export function button(kind, label, action) {
  const made = make(`button.tap.${kind}`, label);
  made.type = "button";
  made.dataset.key = made.textContent;
  made.addEventListener("click", ({ detail, timeStamp }) => {
    // A tap redraws its button, so the two taps of a double tap are matched by the button's key.
    const quick = detail > 1 || timeStamp - lastTap.time < DOUBLE_TAP_MS;
    const repeated = quick && lastTap.key === made.dataset.key;
    lastTap = { key: made.dataset.key, time: timeStamp };
    if (!repeated) action();
  });
  return made;
}

export function choice(label, chosen, action, kind = "choice") {
  const made = button(kind, label, action);
  made.setAttribute("aria-pressed", Boolean(chosen));
  return made;
}

export const twoLines = (first, second) => [make("b", first), second && make("small", second)];

// A titled row of buttons. `layout` is a class of seat.css, and `aside` goes beside the title.
export function group(title, layout, buttons, aside) {
  const made = make(
    "div.group",
    make("div.legend", make("h2", title), aside),
    make(`div.choices.${layout}`, buttons),
  );
  made.setAttribute("role", "group");
  made.setAttribute("aria-label", title);
  for (const inner of made.querySelectorAll("button")) {
    inner.dataset.key = `${title}: ${inner.dataset.key}`;
  }
  return made;
}

// With `missing`, the button says what she has still to tap, and can't be pressed.
export function sendButton(label, missing, action) {
  const made = button("go", missing || label, action);
  made.disabled = Boolean(missing);
  return made;
}
