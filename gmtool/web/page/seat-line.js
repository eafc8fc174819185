// A seat's line to the server: its token, its view, and its answers until they have arrived.

import { whenAwake } from "./line.js";

const RETRY_MS = 700;
// The server holds a request for a change for 20 seconds.
const POLL_PATIENCE_MS = 25000;
const POST_PATIENCE_MS = 8000;
// How long the GM's word on an offer stays. Any longer, and it could outlive an undo.
const VERDICT_MS = 12000;
const TRY_AGAIN = [429, 503];
const NO_LINE = "That didn't reach the table. Check the Wi-Fi, and tap again.";

// What outlasts a reload is kept by address, since one computer can serve several campaigns.
const storageKey = (name) => `${location.pathname} ${name}`;
// A browser that blocks cookies refuses storage too. Her seat then lasts until she reloads.
const unstored = new Map();

export function recall(name) {
  if (unstored.has(name)) return unstored.get(name);
  try {
    return JSON.parse(localStorage.getItem(storageKey(name)));
  } catch {
    return null;
  }
}

export function keep(name, value) {
  try {
    localStorage.setItem(storageKey(name), JSON.stringify(value));
  } catch {
    unstored.set(name, value);
  }
}

const pause = () => new Promise((resume) => setTimeout(resume, RETRY_MS));

// Gives the reply's JSON with its `status`, or null if none came.
async function request(path, body, patience, stopper = new AbortController()) {
  const token = recall("token");
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const options = { headers, signal: stopper.signal };
  if (body) {
    headers["Content-Type"] = "application/json";
    Object.assign(options, { method: "POST", body: JSON.stringify(body) });
  }
  const timer = setTimeout(() => stopper.abort(), patience);
  try {
    const response = await fetch(path, options);
    return { ...(await response.json()), status: response.status };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

export class SeatLine {
  // The latest seat.json, or null with no seat.
  view = null;
  // Whose seat she has asked the GM for, while she has no other.
  askedFor = recall("askedFor");
  // Words for the player about the last thing that was refused.
  refusal = "";
  // By a question's id: "sending", "stuck", or "arrived" until the view says so itself.
  progress = new Map();
  // The ids of the offers made since she last answered anything. Older ones are no longer news.
  freshOffers = new Set();

  #outbox = recall("outbox") || {};
  #poll = null;
  #posting = false;

  constructor(onChange) {
    this.onChange = onChange;
  }

  get hasToken() {
    return Boolean(recall("token"));
  }

  start() {
    whenAwake(
      () => this.#follow(),
      () => this.#hangUp(),
    );
    for (const [id, body] of Object.entries(this.#outbox)) this.answer(id, body);
  }

  #hangUp() {
    this.#poll?.abort();
    this.#poll = null;
  }

  // The first request is answered at once, and each later one when the view changes.
  async #follow() {
    this.#hangUp();
    let query = "";
    while (this.hasToken) {
      const poll = (this.#poll = new AbortController());
      const reply = await request(`seat.json${query}`, null, POLL_PATIENCE_MS, poll);
      if (this.#poll !== poll) return;
      if (reply?.status === 200) {
        query = `?after=${encodeURIComponent(reply.version)}`;
        this.#see(reply);
      } else if (reply?.error?.code === "waiting") {
        query = "?after=waiting";
      } else if (reply?.status === 401) {
        this.refusal = this.askedFor
          ? `The GM didn't give you ${this.askedFor}'s seat.`
          : "Your seat was freed. Tap your name to sit down again.";
        this.#forget();
      } else {
        query = "";
        await pause();
        if (this.#poll !== poll) return;
      }
    }
    this.view = null;
    this.onChange();
  }

  #see(view) {
    this.view = view;
    for (const { id, state } of view.offers) {
      if (state === "waiting") this.freshOffers.add(id);
      else if (this.freshOffers.has(id)) setTimeout(() => this.#retire(id), VERDICT_MS);
    }
    keep("askedFor", (this.askedFor = null));
    for (const [id, state] of this.progress) if (state === "arrived") this.progress.delete(id);
    this.onChange();
  }

  #retire(offerId) {
    if (this.freshOffers.delete(offerId)) this.onChange();
  }

  #forget() {
    keep("token", null);
    keep("askedFor", (this.askedFor = null));
  }

  // Sends until the server says yes or no. An answer names its question, so twice counts once.
  async answer(id, body) {
    if (this.progress.has(id)) return;
    this.#outbox[id] = body;
    keep("outbox", this.#outbox);
    this.refusal = "";
    this.freshOffers.clear();
    this.progress.set(id, "sending");
    this.onChange();
    const post = () => request(`answers/${encodeURIComponent(id)}`, body, POST_PATIENCE_MS);
    let reply = await post();
    while (!reply || TRY_AGAIN.includes(reply.status)) {
      this.progress.set(id, "stuck");
      this.onChange();
      await pause();
      reply = await post();
    }
    delete this.#outbox[id];
    keep("outbox", this.#outbox);
    if (reply.status === 200 || reply.error.code === "answered") {
      this.progress.set(id, "arrived");
    } else {
      this.progress.delete(id);
      this.refusal = reply.error.message;
    }
    this.onChange();
    this.#follow();
  }

  // One try at anything but an answer. `onDone` takes the reply, unless it is a refusal.
  async #post(path, body, onDone) {
    if (this.#posting) return;
    this.#posting = true;
    this.#hangUp();
    const reply = await request(path, body, POST_PATIENCE_MS);
    this.#posting = false;
    this.refusal = reply ? reply.error?.message || "" : NO_LINE;
    if (!this.refusal) onDone?.(reply);
    this.onChange();
    this.#follow();
  }

  sit(name, ask) {
    // A token that still waits for the GM can't take another seat.
    if (this.askedFor) this.#forget();
    this.#post("seats", { name, ask }, (reply) => {
      keep("token", reply.token);
      if (reply.status === 202 && !this.view) keep("askedFor", (this.askedFor = name));
    });
  }

  leave(name) {
    this.#post("leave", { name }, (reply) => reply.characters.length || this.#forget());
  }

  offer(chance) {
    this.#post("karma", chance.body, (reply) => this.freshOffers.add(reply.id));
  }
}
