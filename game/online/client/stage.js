// The three canvases, each painted only when what is on it has changed.

import { Backdrop } from "./backdrop.js";
import { paintBoard } from "./board.js";
import { Follower } from "./camera.js";
import { element, place } from "./elements.js";
import { loadFonts } from "./lettering.js";
import { paintMarks } from "./marks.js";
import { Motion } from "./motion.js";
import { Pictures, penOf } from "./pictures.js";
import { Scroller } from "./scrolling.js";
import { nothingShown, updated } from "./shown.js";

/** @typedef {"backdrop" | "board" | "marks"} Layer */

/** @type {Record<Layer, (keyof Update)[]>} */
const DEPENDS_ON = {
  backdrop: ["size", "camera", "shaders", "uniforms", "textures"],
  board: ["camera", "things", "highlights", "fleeting", "clips"],
  marks: ["size", "marks", "areas"],
};

export class Stage {
  shown = nothingShown();
  scroller = new Scroller();
  #camera = new Follower();
  #motion = new Motion();
  #pictures = new Pictures(() => this.repaint("board", "marks"));
  #backdrop = new Backdrop(canvasOf("backdrop"), () => this.repaint("backdrop"));
  /** @type {Set<Layer>} */
  #stale = new Set();
  #askedAt = 0;

  constructor() {
    // A phone may empty the canvases of a page in the background.
    canvasOf("marks").addEventListener("contextrestored", () => {
      this.#pictures.forget();
      this.repaint("board", "marks");
    });
  }

  get camera() {
    return this.#camera.now;
  }

  /** @param {Update} update */
  show(update) {
    if (update.fonts) {
      // It is the first of a connection, and describes everything.
      this.shown = nothingShown();
      loadFonts(update.fonts, () => this.repaint("board", "marks"));
    }
    this.shown = updated(this.shown, update);
    this.#camera.heard(this.shown);
    if (this.scroller.heard(this.shown)) this.repaint("marks");
    this.#motion.heard(this.shown, update);
    for (const layer of /** @type {Layer[]} */ (Object.keys(DEPENDS_ON))) {
      if (DEPENDS_ON[layer].some((name) => name in update)) this.repaint(layer);
    }
  }

  /**
   * Move the board under the fingers, ahead of the host.
   * @param {Slide} slide
   * @param {number} number
   */
  slide(slide, number) {
    this.#camera.slide(slide, number);
    this.repaint("backdrop", "board");
  }

  /** @param {Layer[]} layers */
  repaint(...layers) {
    if (!this.#stale.size) {
      this.#askedAt = performance.now();
      requestAnimationFrame(() => this.#paint());
    }
    for (const layer of layers) this.#stale.add(layer);
  }

  #paint() {
    const [stale, shown] = [this.#stale, this.shown];
    this.#stale = new Set();
    const before = this.#camera.now;
    const gliding = this.#camera.glide(Math.max(0.008, (performance.now() - this.#askedAt) / 1000));
    const camera = this.#camera.now;
    const moved =
      camera?.x !== before?.x || camera?.y !== before?.y || camera?.zoom !== before?.zoom;
    /** @type {Rect} */
    const whole = [0, 0, ...shown.size];
    if (moved || stale.has("backdrop")) {
      // It has no fine detail, and is the dearest to fill.
      fitted("backdrop", camera?.viewport ?? whole, Math.min(2, devicePixelRatio));
      this.#backdrop.draw(shown, camera);
    }
    if (moved || stale.has("board")) this.#paintBoard(camera, whole);
    if (stale.has("marks"))
      paintMarks(cleared("marks", whole), shown.marks, this.#pictures, this.scroller);
    if (gliding || (camera && this.#motion.moving)) this.repaint("board");
  }

  /**
   * @param {Camera | null} camera
   * @param {Rect} whole
   */
  #paintBoard(camera, whole) {
    const { highlights, fleeting, camera: hostsCamera } = this.shown;
    const [x, y, width, height] = camera?.viewport ?? whole;
    const pen = cleared("board", [0, 0, x + width, y + height]);
    if (!camera || !hostsCamera) return;
    const { things, effects } = this.#motion.now(this.shown);
    /** @type {[Thing[], Camera][]} */
    const drawings = [
      [things, camera],
      [highlights, camera],
      // Arrows at the edge stay there, since this is the camera that they were placed for.
      [fleeting, hostsCamera],
      [effects, camera],
    ];
    paintBoard(pen, drawings, this.#pictures);
  }
}

/** @param {Layer} layer */
function canvasOf(layer) {
  return /** @type {HTMLCanvasElement} */ (element(layer));
}

/**
 * @param {Layer} layer
 * @param {Rect} rect
 * @param {number} density
 */
function fitted(layer, rect, density) {
  const canvas = canvasOf(layer);
  const [width, height] = [Math.round(rect[2] * density), Math.round(rect[3] * density)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  place(canvas, rect);
  return canvas;
}

/**
 * @param {Layer} layer
 * @param {Rect} rect
 */
function cleared(layer, rect) {
  const pen = penOf(fitted(layer, rect, devicePixelRatio));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, rect[2] + 1, rect[3] + 1);
  return pen;
}
