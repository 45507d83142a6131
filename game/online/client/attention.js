// Keeping a player with their game: a screen that stays on, and word of their turn.
// Browsers allow both only over HTTPS or on loopback.

import { element } from "./elements.js";
import { offer } from "./offer.js";

const DECLINED = "tilewright wants no notifications";

export class WakeLock {
  #wanted = false;
  /** @type {Promise<WakeLockSentinel | null>} */
  #lock = Promise.resolve(null);

  constructor() {
    // A hidden page loses its lock, and Safari gives one only after a touch.
    document.addEventListener("visibilitychange", () => this.keep(this.#wanted));
    addEventListener("pointerup", () => this.keep(this.#wanted));
  }

  /** @param {boolean} wanted */
  keep(wanted) {
    this.#wanted = wanted;
    this.#lock = this.#lock
      .then(async (lock) => {
        if (!wanted) await lock?.release();
        if (!wanted || document.hidden || !navigator.wakeLock) return null;
        return lock && !lock.released ? lock : navigator.wakeLock.request("screen");
      })
      .catch(() => null);
  }
}

export class Notifier {
  /** @type {Values["turn"]} */
  #turn = null;
  #possible = "serviceWorker" in navigator && "Notification" in window;
  /** Android shows only a service worker's notifications. */
  #worker = this.#register();
  #asked = false;

  constructor() {
    addEventListener("focus", () => this.#withdraw());
    // The offer lies over buttons and messages. If it is passed over, it comes at the next wait.
    addEventListener("pointerdown", ({ target }) => {
      const bar = element("notifying");
      if (!(target instanceof Node && bar.contains(target))) bar.hidden = true;
    });
  }

  /** @param {Values} shown */
  heard({ turn, title }) {
    const before = this.#turn;
    this.#turn = turn;
    if (turn === before || !this.#possible) return;
    element("notifying").hidden = true;
    if (turn !== "yours") this.#withdraw();
    else if (before && !document.hasFocus()) this.#notify(title);
    // Whoever has just begun to wait has the time to answer, and a reason to.
    if (before === "yours" && turn === "theirs") this.#ask();
  }

  #ask() {
    try {
      if (this.#asked || Notification.permission !== "default" || localStorage[DECLINED]) return;
    } catch {
      return; // A browser that stores nothing runs no service worker either.
    }
    offer("notifying", async (yes) => {
      this.#asked = true;
      if (yes) await Notification.requestPermission();
      else localStorage[DECLINED] = "true";
      this.#worker = this.#register();
    });
  }

  async #register() {
    if (!this.#possible || Notification.permission !== "granted") return null;
    return navigator.serviceWorker.register("client/worker.js").catch(() => null);
  }

  /** @param {string} title */
  async #notify(title) {
    const worker = await this.#worker;
    if (!worker?.active || Notification.permission !== "granted") return;
    await worker.showNotification(title, { data: location.href });
  }

  async #withdraw() {
    for (const shown of (await (await this.#worker)?.getNotifications()) ?? []) {
      if (shown.data === location.href) shown.close();
    }
  }
}
