// Slides and clips, which the host sends once and the page plays at its own frame rate.
// They follow game/board/slides.py and clips.py.

import { alphaOf } from "./pictures.js";

const SLIDE_SECONDS = 0.2;
const ABOVE_ALL = 100;

export class Motion {
  /** @type {Start[]} */
  #starts = [];
  #slidesBegan = 0;
  /** @type {WeakMap<Clip, number>} */
  #clipsBegan = new WeakMap();
  #speed = 1;
  /** Whether the last picture had anything under way. */
  moving = false;

  /**
   * @param {Values & Lists} shown
   * @param {Update} update
   */
  heard(shown, update) {
    this.#speed = shown.settings.animation_speed;
    if (update.things) {
      this.#starts = update.slides?.starts ?? [];
      this.#slidesBegan = this.#clock() - (update.slides?.done ?? 1) * SLIDE_SECONDS;
    }
    for (const clip of shown.clips) {
      if (!this.#clipsBegan.has(clip)) this.#clipsBegan.set(clip, this.#clock() - clip[3]);
    }
  }

  /**
   * The things and the effects, as they look at this moment.
   * @param {Lists} shown
   */
  now(shown) {
    const clock = this.#clock();
    const left = Math.max(0, 1 - (clock - this.#slidesBegan) / SLIDE_SECONDS) ** 3;
    const things = [...shown.things];
    for (const start of left ? this.#starts : []) {
      things[start[0]] = sliding(/** @type {Item} */ (things[start[0]]), start, left);
    }
    this.moving = left > 0 && this.#starts.length > 0;
    const effects = shown.clips.flatMap((clip) => {
      const fraction = (clock - (this.#clipsBegan.get(clip) ?? 0)) / clip[2];
      this.moving ||= fraction < 1;
      return fraction >= 0 && fraction < 1 ? playing(clip, fraction) : [];
    });
    return { things, effects };
  }

  #clock() {
    return (performance.now() / 1000) * this.#speed;
  }
}

/**
 * @param {Item} item
 * @param {Start} start
 * @param {number} left How much of the way is still to go.
 */
function sliding([kind, z, x, y, width, height, angle, tint, picture], [, ...start], left) {
  const end = [x, y, width, height, alphaOf(tint)];
  const [atX, atY, wide, high, alpha] = end.map((last, n) => last + (start[n] - last) * left);
  return /** @type {Item} */ ([kind, z, atX, atY, wide, high, angle, faded(tint, alpha), picture]);
}

/**
 * @param {Clip} clip
 * @param {number} fraction
 */
function playing([items, poses], fraction) {
  const along = fraction * (poses.length - 1);
  const [first, second] = [poses[Math.floor(along)], poses[Math.floor(along) + 1]];
  const [dx, dy, turn, scale, opacity] = /** @type {const} */ ([0, 1, 2, 3, 4]).map(
    (n) => first[n] + (second[n] - first[n]) * (along % 1),
  );
  return items.map(([kind, , x, y, width, height, angle, tint, picture]) => {
    const placing = [ABOVE_ALL, x + dx, y + dy, width * scale, height * scale, angle + turn];
    const look = [faded(tint, alphaOf(tint) * opacity), first[5] || picture];
    return /** @type {Item} */ ([kind, ...placing, ...look]);
  });
}

/**
 * @param {Colour} colour
 * @param {number} alpha
 */
function faded(colour, alpha) {
  return colour.slice(0, 7) + Math.round(alpha).toString(16).padStart(2, "0");
}
