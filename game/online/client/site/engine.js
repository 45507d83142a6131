// In an exported site, the host is a worker of the page's own.

import { Connection } from "../connection.js";
import { element } from "../elements.js";
import { chooseFile, download, takeDroppedFiles } from "./files.js";

const NOT_STARTED = "The game could not start. Check the connection, and reload.";
const STOPPED = "The game has stopped. Reload to go on from the last move.";

export class Engine extends Connection {
  /** Whether the browser has refused to store something, which closing the page would lose. */
  #unkept = false;
  #started = false;
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #bookmark;
  #page;

  /**
   * @param {Site} site
   * @param {Listener} page
   */
  constructor(site, page) {
    super();
    this.#page = page;
    this.#bookmark = `tilewright ${site.id}`;
    const link = new URL(location.pathname, location.href).href;
    const visit = { link, fragment: location.hash.slice(1), bookmark: this.#lastMatch() };
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = ({ message }) => this.#hear({ failed: message ?? "" });
    this.#worker.postMessage({ site, visit });
    this.send(page.hello());
    takeDroppedFiles((file) => this.transmit(JSON.stringify(file)));
    addEventListener("beforeunload", (event) => this.#unkept && event.preventDefault());
  }

  /** @param {string} text */
  transmit(text) {
    this.#worker.postMessage(text);
    return true;
  }

  /** @param {Told} told */
  #hear({ loaded, update, unkept = this.#unkept, failed }) {
    this.#unkept = unkept;
    if (loaded !== undefined) {
      // With no value, the bar shows that Python is starting.
      if (loaded < 1) element("loaded").setAttribute("value", `${loaded}`);
      else element("loaded").removeAttribute("value");
    }
    if (failed !== undefined) {
      console.error(failed);
      const cause = failed.trim().split("\n").at(-1);
      this.#page.lost(`${this.#started ? STOPPED : NOT_STARTED}\n\n${cause}`, false);
    }
    if (update) this.#show(JSON.parse(update));
  }

  /** @param {Update & Asked} update */
  #show(update) {
    if (update.bookmark !== undefined) this.#keepMatch(update.bookmark);
    if (update.download) download(...update.download);
    if (update.chooseFile) chooseFile((file) => this.transmit(JSON.stringify(file)));
    // The code has opened, and a reload is to go on with that game, not begin it again. This comes
    // before a dialog adds to the history, or closing that would go back to the code.
    if (update.fonts) history.replaceState(history.state, "", location.pathname + location.search);
    this.heard(update, this.#page);
    if (!update.fonts) return;
    this.#started = true;
    // Only now, so that fetching the rest for offline play does not hold up the first screen.
    setTimeout(() => keepOffline().catch(() => {}), 2000);
  }

  #lastMatch() {
    try {
      return sessionStorage.getItem(this.#bookmark) ?? "";
    } catch {
      return ""; // The game says so itself, when a browser stores nothing.
    }
  }

  /** @param {string} id */
  #keepMatch(id) {
    try {
      sessionStorage.setItem(this.#bookmark, id);
    } catch {
      // See `lastMatch`.
    }
  }
}

/** It fails over plain HTTP, and in a frame that may store nothing. */
async function keepOffline() {
  await navigator.serviceWorker.register("offline.js");
}
