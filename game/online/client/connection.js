// Numbering and pacing the inputs to whoever runs the game: a host over socket.js, or an exported
// site's own site/engine.js.

/** The least time between inputs of a kind that never stops, such as a drag. */
const PACE_MS = 25;

export class Connection {
  /** The number of the last input sent, and of the last that the host has answered. */
  sent = 0;
  seen = 0;
  /** When the last press was made, or else the page was opened, and its number. */
  lastPress = { time: 0, number: 0 };
  /** @type {Input | null} */
  #held = null;
  #pacing = false;

  /**
   * Each kind has its own way. Returns whether the input has gone.
   * @param {string} _text
   */
  transmit(_text) {
    return false;
  }

  /** @param {Input & { after?: number }} input */
  send(input) {
    const held = this.#held;
    this.#held = null;
    if (held) this.send(held);
    if (this.transmit(JSON.stringify({ ...input, number: this.sent + 1 }))) this.sent++;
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

  /**
   * @param {Update} update
   * @param {Listener} page
   */
  heard(update, page) {
    this.seen = update.seen ?? this.seen;
    page.updated(update);
    this.#release();
  }

  /** Nothing that is unanswered or unsent ever will be. */
  giveUp() {
    this.#held = null;
    this.seen = this.sent;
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
}
