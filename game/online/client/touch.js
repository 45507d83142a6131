// Telling taps, long presses, drags and pinches apart. It is done here, where their timing is exact.

import { element, forAField, pointOf } from "./elements.js";
import { holds } from "./shown.js";

/** @typedef {import("./connection.js").Connection} Connection */
/** @typedef {import("./stage.js").Stage} Stage */

const DRAG_PIXELS = 9;
const LONG_PRESS_MS = 500;
const DOUBLE_TAP_MS = 300;
/** How often the host hears of a drag. The picture does not wait for it. */
const REPORT_MS = 120;
/** The time in which a flung list slows to about a third. */
const COASTING_MS = 280;

export class Fingers {
  /** @type {Map<number, Point>} */
  #down = new Map();
  /** @type {"tap" | "held" | "board" | "slider" | "scroll"} */
  #gesture = "tap";
  /** @type {Point} */
  #start = [0, 0];
  /** @type {Slide | null} */
  #unreported = null;
  #lastTap = { at: this.#start, time: Number.NEGATIVE_INFINITY };
  /** Of a scroll, in pixels a millisecond. */
  #speed = 0;
  /** The panels that a scroll began on, innermost first. */
  #areas = /** @type {string[]} */ ([]);
  #scrolled = false;
  #movedAt = 0;
  #timer = 0;
  #host;
  #stage;

  /**
   * @param {Connection} host
   * @param {Stage} stage
   */
  constructor(host, stage) {
    this.#host = host;
    this.#stage = stage;
    element("stage").addEventListener("pointerdown", (event) => {
      if (event.pointerType !== "mouse" && !forAField(event)) this.#press(event);
    });
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#lift(event));
    addEventListener("pointercancel", (event) => this.#lift(event));
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.#report();
    // It is the only finger down, so any other was lifted with no word from the browser.
    if (event.isPrimary) this.#down.clear();
    this.#down.set(event.pointerId, pointOf(event));
    if (this.#down.size > 1) {
      this.#gesture = this.#dragFromStart();
      return;
    }
    // A touch that stops a flung list presses nothing.
    this.#gesture = Math.abs(this.#speed) > 0.3 ? "scroll" : "tap";
    this.#start = pointOf(event);
    this.#areas = this.#stage.scroller.under(this.#start);
    this.#speed = 0;
    if (this.#gesture !== "tap") return;
    this.#timer = setTimeout(() => {
      this.#gesture = "held";
      this.#host.send({ type: "hold", at: this.#start });
    }, LONG_PRESS_MS);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (!this.#down.has(event.pointerId)) return;
    const at = pointOf(event);
    if (this.#gesture === "tap" || this.#gesture === "held") {
      if (distance(at, this.#start) < DRAG_PIXELS) return;
      this.#report();
      this.#gesture = this.#dragFromStart();
    }
    const before = this.#grip();
    this.#down.set(event.pointerId, at);
    const { middle, spread } = this.#grip();
    if (this.#gesture === "board") {
      this.#slide({
        type: "slide",
        start: before.middle,
        end: middle,
        factor: spread / before.spread,
      });
    } else if (this.#gesture === "slider") {
      this.#host.stream({ type: "tap", at: [at[0], this.#start[1]], again: false });
    } else {
      const pixels = before.middle[1] - middle[1];
      this.#speed = (this.#speed + pixels / Math.max(8, event.timeStamp - this.#movedAt)) / 2;
      this.#movedAt = event.timeStamp;
      this.#scroll(pixels);
    }
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    if (!this.#down.delete(event.pointerId)) return;
    this.#report();
    if (this.#gesture === "tap" && event.type === "pointerup") {
      const [at, time] = [this.#start, event.timeStamp];
      const soon = time - this.#lastTap.time < DOUBLE_TAP_MS;
      const again = soon && distance(at, this.#lastTap.at) < 3 * DRAG_PIXELS;
      this.#lastTap = { at, time: again ? Number.NEGATIVE_INFINITY : time };
      this.#host.press({ type: "tap", at, again }, time);
    } else if (this.#gesture === "scroll") {
      if (event.timeStamp - this.#movedAt > 80) this.#speed = 0;
      this.#coast(performance.now());
    }
  }

  /** @param {number} since */
  #coast(since) {
    if (this.#down.size || Math.abs(this.#speed) < 0.05) return;
    const now = performance.now();
    const pixels = this.#speed * Math.min(50, now - since);
    this.#speed *= Math.exp((since - now) / COASTING_MS);
    if (pixels && !this.#scroll(pixels)) this.#speed = 0;
    requestAnimationFrame(() => this.#coast(now));
  }

  /**
   * Returns whether anything moved.
   * @param {number} pixels
   */
  #scroll(pixels) {
    if (!this.#stage.scroller.scroll(this.#areas, pixels)) return false;
    this.#stage.repaint("marks");
    if (!this.#scrolled) this.#timer = setTimeout(() => this.#report(), REPORT_MS);
    this.#scrolled = true;
    return true;
  }

  /** @param {Slide} slide */
  #slide(slide) {
    const earlier = this.#unreported;
    const factor = slide.factor * (earlier?.factor ?? 1);
    this.#unreported = { ...slide, start: earlier?.start ?? slide.start, factor };
    this.#stage.slide(slide, this.#host.sent + 1);
    if (!earlier) this.#timer = setTimeout(() => this.#report(), REPORT_MS);
  }

  #report() {
    clearTimeout(this.#timer);
    if (this.#unreported) this.#host.send(this.#unreported);
    this.#unreported = null;
    this.#stage.scroller.report(this.#host);
    this.#scrolled = false;
  }

  /** What a drag does, by what it began on. */
  #dragFromStart() {
    const { camera, marks, controls } = this.#stage.shown;
    if (
      controls.some(([, kind, , rect]) => kind === "slider" && rect && holds(rect, this.#start))
    ) {
      return "slider";
    }
    const scrolls = controls.some(
      ([, kind, , rect]) => kind === "area" && rect && holds(rect, this.#start),
    );
    const dimmed = marks.some(
      ([kind, rect]) => kind === "box" && `${rect.slice(2)}` === `${this.#stage.shown.size}`,
    );
    return camera && holds(camera.viewport, this.#start) && !scrolls && !dimmed
      ? "board"
      : "scroll";
  }

  /** The middle of the first two fingers, and how far apart they are. */
  #grip() {
    const [first, second = first] = this.#down.values();
    /** @type {Point} */
    const middle = [(first[0] + second[0]) / 2, (first[1] + second[1]) / 2];
    return { middle, spread: Math.max(DRAG_PIXELS, distance(first, second)) };
  }
}

/**
 * @param {Point} a
 * @param {Point} b
 */
function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}
