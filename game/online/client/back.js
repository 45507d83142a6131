// The browser's Back button. Each open dialog or page has an entry in the history.
//
// One entry, put back after each press, would not do: Chromium skips those made with no gesture.

/** @typedef {import("./connection.js").Connection} Connection */

export class BackButton {
  #entries = entriesNow();
  #wanted = 0;
  /** Whether the page itself is going back, because something was closed another way. */
  #unwinding = false;
  /** The number of the last input that told of a press. */
  #pressed = 0;
  #host;

  /** @param {Connection} host */
  constructor(host) {
    this.#host = host;
    addEventListener("popstate", () => {
      const steps = this.#unwinding ? 0 : this.#entries - entriesNow();
      this.#entries = entriesNow();
      this.#unwinding = false;
      for (let step = 0; step < steps; step++) host.send({ type: "back" });
      if (steps > 0) this.#pressed = host.sent;
      else this.follow(this.#wanted);
    });
  }

  /** @param {number} depth */
  follow(depth) {
    this.#wanted = depth;
    if (this.#unwinding || this.#host.seen < this.#pressed) return;
    while (this.#entries < depth) history.pushState(++this.#entries, "");
    this.#unwinding = this.#entries > depth;
    if (this.#unwinding) history.go(depth - this.#entries);
  }
}

/** @returns {number} */
function entriesNow() {
  return history.state ?? 0;
}
