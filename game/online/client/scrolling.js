// Panels as the page shows them: where the host has them, plus whatever a finger has done that the
// host has not answered yet. It sends what lies just out of sight, so a drag never waits for it.

import { holds } from "./shown.js";

export class Scroller {
  /** @type {Values["areas"]} */
  #areas = {};
  /** Each offset, and the number of the input that told the host of it. */
  #ahead = /** @type {Map<string, { to: number, number: number }>} */ (new Map());

  /**
   * Returns whether it has given way to the host anywhere.
   * @param {Values} shown
   */
  heard({ areas, seen }) {
    const before = this.#ahead.size;
    this.#areas = areas;
    for (const [key, { number }] of this.#ahead) {
      if (number <= seen || !areas[key]) this.#ahead.delete(key);
    }
    return this.#ahead.size < before;
  }

  /**
   * The areas under a point, innermost first.
   * @param {Point} point
   */
  under(point) {
    const keys = Object.keys(this.#areas);
    const depth = (/** @type {string} */ key) => this.#areas[key].within.length;
    return keys.filter((key) => holds(this.clip(key), point)).sort((a, b) => depth(b) - depth(a));
  }

  /**
   * Scroll the first of these that can still move that way. Returns whether one could.
   * @param {string[]} keys
   * @param {number} pixels
   */
  scroll(keys, pixels) {
    return keys.some((key) => {
      const area = this.#areas[key];
      if (!area) return false;
      const from = this.#ahead.get(key)?.to ?? area.offset;
      const to = Math.min(Math.max(from + pixels, 0), area.overflow);
      if (to !== from) this.#ahead.set(key, { to, number: Number.POSITIVE_INFINITY });
      return to !== from;
    });
  }

  /** @param {import("./connection.js").Connection} host */
  report(host) {
    for (const [area, ahead] of this.#ahead) {
      if (Number.isFinite(ahead.number)) continue;
      host.send({ type: "scroll", area, to: Math.round(ahead.to) });
      ahead.number = host.sent;
    }
  }

  /**
   * How far above the host's place for them an area's contents are.
   * @param {string} key
   */
  lift(key) {
    return [...this.#areas[key].within, key].reduce((sum, each) => {
      const { offset } = this.#areas[each];
      return sum + Math.round(this.#ahead.get(each)?.to ?? offset) - offset;
    }, 0);
  }

  /**
   * The part of the screen in which they show.
   * @param {string} key
   * @returns {Rect}
   */
  clip(key) {
    const { rect, within } = this.#areas[key];
    const outer = within.at(-1);
    if (outer === undefined) return rect;
    const [[x, y, width, height], top] = [this.clip(outer), rect[1] - this.lift(outer)];
    const [left, upper] = [Math.max(x, rect[0]), Math.max(y, top)];
    const [right, lower] = [
      Math.min(x + width, rect[0] + rect[2]),
      Math.min(y + height, top + rect[3]),
    ];
    return [left, upper, Math.max(0, right - left), Math.max(0, lower - upper)];
  }
}
