// The line to the server.

const RETRY_MS = 500;
// The server sends a pulse every five seconds or so.
const SILENCE_MS = 12000;
const LOST = "Reconnecting… This may be out of date.";
const ENDED = "This address has ended. Ask the GM for the new one.";

// Calls `connect` now and whenever the page comes back, and `hangUp` while it is out of sight.
// A browser keeps only six lines to one server, and a phone that sleeps loses hers unawares.
export function whenAwake(connect, hangUp) {
  const keepUp = () => (document.hidden ? hangUp() : connect());
  document.addEventListener("visibilitychange", keepUp);
  addEventListener("pageshow", ({ persisted }) => persisted && keepUp());
  addEventListener("online", keepUp);
  keepUp();
}

// Calls `onTable` with each new table, and `onTrouble` when the last one can't be trusted.
export function follow(onTable, onTrouble) {
  let source = null;
  let timer = null;
  let ended = false;

  function after(delay, action) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function hangUp() {
    source?.close();
    clearTimeout(timer);
    onTrouble(ended ? ENDED : LOST);
  }

  // EventSource's own retries stop at the first refusal, and never notice a line gone quiet.
  function connect() {
    source?.close();
    source = new EventSource("events");
    after(SILENCE_MS, lost);
    source.addEventListener("pulse", () => after(SILENCE_MS, lost));
    source.addEventListener("error", lost);
    source.addEventListener("message", (event) => {
      after(SILENCE_MS, lost);
      ended = false;
      onTable(JSON.parse(event.data));
    });
  }

  async function lost() {
    hangUp();
    after(RETRY_MS, connect);
    const answer = await fetch("table.json", { method: "HEAD" }).catch(() => null);
    if (answer?.status !== 404) return;
    ended = true;
    onTrouble(ENDED);
  }

  whenAwake(connect, hangUp);
}
