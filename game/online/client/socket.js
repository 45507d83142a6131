// The socket to the host, which rejoins by itself.
//
// No input is ever sent twice. After a break the host describes the game afresh, so the player
// sees whether their last move arrived.

import { Connection } from "./connection.js";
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

export class Socket extends Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #everHeard = false;
  /** While connected, it runs out if the host is silent; between connections, at the next try. */
  #timer = 0;
  #url;
  #page;

  /**
   * @param {string} token
   * @param {Listener} page
   */
  constructor(token, page) {
    super();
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

  /** @param {string} text */
  transmit(text) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(text);
    this.#timer ||= setTimeout(() => this.#drop(), PATIENCE_MS);
    return true;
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
      this.#failures = 0;
      this.#everHeard = true;
      clearTimeout(this.#timer);
      const owed = (update.seen ?? this.seen) < this.sent;
      this.#timer = owed ? setTimeout(() => this.#drop(), PATIENCE_MS) : 0;
      this.heard(update, this.#page);
    };
  }

  /** @param {number} code */
  #drop(code = 0) {
    const lastWords = LAST_WORDS.get(code);
    if (this.#socket) {
      Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close();
    }
    this.#socket = null;
    this.giveUp();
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
