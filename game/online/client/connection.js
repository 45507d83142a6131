// The socket to the host, which rejoins by itself.
//
// No input is ever sent twice. After a break the host describes the game afresh, so the player
// sees whether their last move arrived.

import { backOff } from "./patience.js";

const LINK_ENDED = 4401;
/** The codes after which it does not try again, and what to say. */
const LAST_WORDS = new Map([
  [LINK_ENDED, "This link opens no table now. Reload to try again, or ask the host for a new one."],
  [4500, "This screen failed, and the host has a report. Your game is safe: reload to go on."],
]);
const REJOINING = "The connection is lost. Rejoining…";
const STILL_AWAY = `${REJOINING} If the host has left the game, this page comes back when they do.`;
// Safari is reported to open no socket, at times, to a bare address on the local network.
const UNREACHED =
  "This browser cannot reach the table, and is still trying. If the host is running, try another " +
  "browser, or put the host computer's name, as in name.local, in place of the link's address.";
const TRIES_BEFORE_ADVICE = 3;
const CHECK_MS = 10_000;
const PATIENCE_MS = 6000;
/** The least time between inputs of a kind that never stops, such as a drag. */
const PACE_MS = 25;

export class Connection {
  /** The number of the last input sent, and of the last that the host has answered. */
  sent = 0;
  seen = 0;
  /** When the last press was made, or else the page was opened, and its number. */
  lastPress = { time: 0, number: 0 };
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #everHeard = false;
  /** While connected, it runs out if the host is silent; between connections, at the next try. */
  #timer = 0;
  /** @type {Input | null} */
  #held = null;
  #pacing = false;
  #url;
  #page;

  /**
   * @param {string} token
   * @param {object} page
   * @param {() => Input} page.hello
   * @param {(update: Update) => void} page.updated
   * @param {(why: string, shutOut: boolean) => void} page.lost
   */
  constructor(token, page) {
    this.#url = new URL(`screen/${encodeURIComponent(token)}`, location.href);
    this.#url.protocol = this.#url.protocol.replace("http", "ws");
    this.#page = page;
    this.#connect();
    // A phone that slept may hold a socket that only looks open.
    const check = () => (this.#socket ? this.send({ type: "idle" }) : this.#hurry());
    setInterval(() => this.#socket && check(), CHECK_MS);
    addEventListener("online", check);
    document.addEventListener("visibilitychange", check);
  }

  /** @param {Input & { after?: number }} input */
  send(input) {
    const held = this.#held;
    this.#held = null;
    if (held) this.send(held);
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify({ ...input, number: ++this.sent }));
    this.#timer ||= setTimeout(() => this.#drop(), PATIENCE_MS);
  }

  /**
   * Send a press with the time since the last, from which the host tells a double tap. One that is
   * made before the last was answered has no time at all: its maker has seen nothing new.
   * @param {Input} input
   * @param {number} time
   */
  press(input, time) {
    const last = this.lastPress;
    const after = this.seen < last.number ? 0 : Math.abs(time - last.time) / 1000;
    this.send({ ...input, after });
    this.lastPress = { time, number: this.sent };
  }

  /**
   * Send one of a stream of inputs, no faster than the host answers. The newest stands for any
   * that are still waiting, after their `amount` has been added to its own.
   * @template {Input} Kind
   * @param {Kind} input
   * @param {keyof Kind} [amount]
   */
  stream(input, amount) {
    const held = /** @type {Kind | null} */ (this.#held);
    if (held && held.type !== input.type) this.send({ type: "idle" });
    const adds = amount && held?.type === input.type;
    this.#held = adds ? { ...input, [amount]: +held[amount] + +input[amount] } : input;
    this.#release();
  }

  #release() {
    const held = this.#held;
    if (!held || this.#pacing || this.sent - this.seen > 1) return;
    this.#held = null;
    this.send(held);
    this.#pacing = true;
    setTimeout(() => {
      this.#pacing = false;
      this.#release();
    }, PACE_MS);
  }

  #connect() {
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    this.#timer = setTimeout(() => this.#drop(), PATIENCE_MS);
    socket.onopen = () => this.send(this.#page.hello());
    socket.onclose = (event) => this.#drop(event.code);
    socket.onmessage = (event) => {
      /** @type {Update} */
      const update = JSON.parse(event.data);
      this.seen = update.seen ?? this.seen;
      this.#failures = 0;
      this.#everHeard = true;
      clearTimeout(this.#timer);
      this.#timer = this.seen < this.sent ? setTimeout(() => this.#drop(), PATIENCE_MS) : 0;
      this.#page.updated(update);
      this.#release();
    };
  }

  /** @param {number} code */
  #drop(code = 0) {
    const lastWords = LAST_WORDS.get(code);
    if (this.#socket) {
      Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close();
    }
    this.#socket = this.#held = null;
    this.seen = this.sent;
    clearTimeout(this.#timer);
    const wait = backOff(this.#failures++);
    this.#timer = lastWords ? 0 : setTimeout(() => this.#connect(), wait);
    const advice = this.#everHeard ? STILL_AWAY : UNREACHED;
    const words = this.#failures >= TRIES_BEFORE_ADVICE ? advice : REJOINING;
    this.#page.lost(lastWords ?? words, code === LINK_ENDED);
  }

  #hurry() {
    if (!this.#timer) return;
    clearTimeout(this.#timer);
    this.#connect();
  }
}
