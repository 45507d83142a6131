// An unseen element over each control: a name for screen readers, and a real input for a field.

import { element, place } from "./elements.js";

/** @typedef {import("./connection.js").Connection} Connection */

export class Controls {
  /** @type {Map<string, HTMLElement>} */
  #parts = new Map();
  /** The button under a finger. An iPhone never says that the finger lifted, if that is removed. */
  #touched = /** @type {HTMLElement | null} */ (null);
  #host;

  /** @param {Connection} host */
  constructor(host) {
    this.#host = host;
    for (const name of /** @type {const} */ (["pointerdown", "pointerup", "pointercancel"])) {
      addEventListener(name, ({ isPrimary, target }) => {
        if (!isPrimary) return;
        if (this.#touched?.hidden) this.#touched.remove();
        const pressed = name === "pointerdown" && target instanceof HTMLButtonElement;
        this.#touched = pressed && target.dataset.key ? target : null;
      });
    }
  }

  /**
   * @param {Values & Lists} shown
   * @param {Update} update
   */
  show(shown, update) {
    if (update.controls) this.#arrange(shown.controls, shown.mostLetters);
    if (update.marks) {
      const lines = shown.marks.flatMap((mark) => (mark[0] === "words" ? [mark[3]] : []));
      element("words").textContent = lines.join(" ");
    }
    // Until the host has answered all that was typed, the field knows better than it does.
    if (shown.seen < this.#host.sent) return;
    for (const [key, kind, , , , text] of shown.controls) {
      const field = this.#parts.get(`${kind} ${key}`);
      if (!(field instanceof HTMLInputElement)) continue;
      if (field.value !== text) field.value = text;
      if (key === shown.editing) field.focus();
    }
  }

  /**
   * @param {Control[]} controls
   * @param {number} mostLetters
   */
  #arrange(controls, mostLetters) {
    const old = this.#parts;
    this.#parts = new Map();
    for (const [order, [key, kind, name, rect, reason]] of controls.entries()) {
      if (kind === "area") continue;
      const id = `${kind} ${key}`;
      const part = old.get(id) ?? (kind === "field" ? this.#field(key) : this.#button(key));
      old.delete(id);
      this.#parts.set(id, part);
      // Tab and the arrows are the game's, which keeps a focus of its own.
      part.tabIndex = -1;
      if (part instanceof HTMLInputElement) part.maxLength = mostLetters;
      part.dataset.key = key;
      part.setAttribute("aria-label", name);
      part.setAttribute("aria-disabled", `${reason !== ""}`);
      part.setAttribute("aria-description", reason);
      part.style.zIndex = `${order}`;
      place(part, rect ?? [0, 0, 0, 0]);
      if (!part.isConnected) element("controls").append(part);
    }
    for (const part of old.values()) {
      if (part === this.#touched) part.hidden = true;
      else part.remove();
    }
  }

  /** @param {string} key */
  #button(key) {
    const button = document.createElement("button");
    // A click with no pointer is a screen reader's. The stage hears the rest.
    button.onclick = (event) =>
      event.detail || this.#host.press({ type: "press", key }, event.timeStamp);
    return button;
  }

  /** @param {string} key */
  #field(key) {
    const field = document.createElement("input");
    Object.assign(field, { autocomplete: "off", enterKeyHint: "done" });
    /** @param {"stay" | "leave"} next */
    const tell = (next) => this.#host.send({ type: "type", key, text: field.value, next });
    field.onpaste = (event) => {
      // An input makes one space of a line break, and the host could not tell a chat's lines apart.
      const text = event.clipboardData?.getData("text") ?? "";
      if (!text.trim().includes("\n")) return;
      event.preventDefault();
      const [start, end] = [field.selectionStart ?? 0, field.selectionEnd ?? 0];
      field.setRangeText(text.replace(/\r?\n/g, "  "), start, end, "end");
      field.value = field.value.slice(0, field.maxLength);
      tell("stay");
    };
    let entered = false;
    field.onfocus = field.oninput = () => tell("stay");
    field.onblur = (event) => {
      if (!entered) tell("leave");
      else
        this.#host.press({ type: "type", key, text: field.value, next: "submit" }, event.timeStamp);
      entered = false;
    };
    field.onkeydown = (event) => {
      // Safari ends a composition before the key that ended it comes, with this code.
      const composing = event.isComposing || event.keyCode === 229;
      if (composing || !["Enter", "Escape", "Tab"].includes(event.key)) return;
      event.preventDefault();
      entered = event.key === "Enter";
      element("keys").focus();
    };
    return field;
  }
}
