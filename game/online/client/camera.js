// The camera as the page shows it: the host's, plus whatever fingers have done that the host has
// not answered yet. So a drag or a pinch never waits for the network.

/** How fast it closes on the host's camera, whose glides come only 20 times a second. */
const EASING = 28;

export class Follower {
  /** @type {Camera | null} */
  now = null;
  /** @type {Camera | null} */
  #goal = null;
  /** @type {{ slide: Slide, number: number }[]} */
  #unanswered = [];

  /** @param {Values} shown */
  heard({ camera, seen, settings }) {
    this.#unanswered = this.#unanswered.filter(({ number }) => number > seen);
    const goal = camera && this.#unanswered.reduce((c, { slide }) => slid(c, slide), camera);
    const { now } = this;
    const sameBoard = now?.origin === goal?.origin && `${now?.viewport}` === `${goal?.viewport}`;
    this.#goal = goal;
    if (!sameBoard || settings.reduced_motion) this.now = goal;
  }

  /**
   * @param {Slide} slide
   * @param {number} number No later than that of the input that will tell the host of it.
   */
  slide(slide, number) {
    if (!this.now || !this.#goal) return;
    this.#unanswered.push({ slide, number });
    this.now = slid(this.now, slide);
    this.#goal = slid(this.#goal, slide);
  }

  /**
   * Returns whether it has further to go.
   * @param {number} seconds
   */
  glide(seconds) {
    const [now, goal] = [this.now, this.#goal];
    if (!now || !goal) return false;
    const near = Math.hypot(goal.x - now.x, goal.y - now.y) * goal.zoom < 0.4;
    const arrived = near && Math.abs(now.zoom / goal.zoom - 1) < 0.002;
    const left = arrived ? 0 : Math.exp(-EASING * seconds);
    this.now = {
      ...goal,
      x: goal.x + (now.x - goal.x) * left,
      y: goal.y + (now.y - goal.y) * left,
      zoom: 1 / (1 / goal.zoom + (1 / now.zoom - 1 / goal.zoom) * left),
    };
    return !arrived;
  }
}

/**
 * @param {Camera} camera
 * @param {number} x
 * @param {number} y
 * @returns {Point}
 */
export function toPixel(camera, x, y) {
  const [left, top, width, height] = camera.viewport;
  return [
    left + width / 2 + (x - camera.x) * camera.zoom,
    top + height / 2 - (y - camera.y) * camera.zoom,
  ];
}

/**
 * As `Camera.pinch` in game/board/camera.py.
 * @param {Camera} camera
 * @param {Slide} slide
 * @returns {Camera}
 */
function slid(camera, { start, end, factor }) {
  const [middleX, middleY] = toPixel(camera, camera.x, camera.y);
  const zoom = Math.min(Math.max(camera.zoom * factor, camera.limits[0]), camera.limits[1]);
  const x = camera.x + (start[0] - middleX) / camera.zoom - (end[0] - middleX) / zoom;
  const y = camera.y - (start[1] - middleY) / camera.zoom + (end[1] - middleY) / zoom;
  return { ...camera, x, y, zoom };
}
