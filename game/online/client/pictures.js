// Sprites, fetched when first drawn, and kept at the tints and sizes that are in use.

import { backOff } from "./patience.js";

const MOST_KEPT = 600;

export class Pictures {
  /** @type {Map<string, HTMLImageElement>} */
  #images = new Map();
  /** @type {Map<string, HTMLCanvasElement>} */
  #copies = new Map();
  /** @type {Map<string, number>} */
  #failures = new Map();
  #arrived;

  /** @param {() => void} arrived */
  constructor(arrived) {
    this.#arrived = arrived;
  }

  /**
   * A copy that is at least `width` device pixels wide, or null until the picture has come.
   * @param {string} address
   * @param {Colour} tint Its alpha is left to the caller.
   * @param {number} width
   */
  get(address, tint, width) {
    const image = this.#image(address);
    if (!image.naturalWidth || !image.complete) return null;
    const halvings = Math.floor(Math.log2(image.naturalWidth / Math.max(4, width)));
    return this.#copy(image, tint.slice(0, 7) || "#ffffff", Math.max(0, halvings));
  }

  forget() {
    this.#copies.clear();
  }

  /** @param {string} address */
  #image(address) {
    let image = this.#images.get(address);
    if (!image) {
      image = Object.assign(new Image(), { onload: this.#arrived, src: address });
      image.onerror = () => this.#retry(address);
      this.#images.set(address, image);
    }
    return image;
  }

  /**
   * The next painting asks for it again, if it is still shown.
   * @param {string} address
   */
  #retry(address) {
    const failures = this.#failures.get(address) ?? 0;
    this.#failures.set(address, failures + 1);
    setTimeout(() => {
      this.#images.delete(address);
      this.#arrived();
    }, backOff(failures));
  }

  /**
   * Browsers shrink a picture smoothly only by half at a time.
   * @param {HTMLImageElement} image
   * @param {Colour} tint
   * @param {number} halvings
   * @returns {HTMLCanvasElement}
   */
  #copy(image, tint, halvings) {
    const key = `${halvings}${tint}${image.src}`;
    const kept = this.#copies.get(key);
    if (kept) return kept;
    const source = halvings ? this.#copy(image, tint, halvings - 1) : image;
    const copy = document.createElement("canvas");
    copy.width = Math.ceil(source.width / (halvings ? 2 : 1));
    copy.height = Math.ceil(source.height / (halvings ? 2 : 1));
    const pen = penOf(copy);
    pen.drawImage(source, 0, 0, copy.width, copy.height);
    if (!halvings && tint !== "#ffffff") multiply(pen, tint);
    if (this.#copies.size >= MOST_KEPT) this.forget();
    this.#copies.set(key, copy);
    return copy;
  }
}

/** @param {HTMLCanvasElement} canvas */
export function penOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * From 0 to 255.
 * @param {Colour} colour
 */
export function alphaOf(colour) {
  return Number.parseInt(colour.slice(7) || "ff", 16);
}

/**
 * The canvas's own "multiply" would leave a fringe on soft edges.
 * @param {CanvasRenderingContext2D} pen
 * @param {Colour} tint
 */
function multiply(pen, tint) {
  const pixels = pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height);
  for (let channel = 0; channel < 3; channel++) {
    const level = Number.parseInt(tint.slice(1 + 2 * channel, 3 + 2 * channel), 16) / 255;
    for (let n = channel; n < pixels.data.length; n += 4) pixels.data[n] *= level;
  }
  pen.putImageData(pixels, 0, 0);
}
