// Text in the game's own fonts, spaced as the host measured it in game/ui/lettering.py.

import { backOff } from "./patience.js";

/** Each face's latest address, which changes when the host is restarted. */
const wanted = /** @type {Map<string, string>} */ (new Map());

/**
 * @param {Record<Face, string>} addresses
 * @param {() => void} arrived
 */
export function loadFonts(addresses, arrived) {
  /** @param {string} face */
  const load = async (face, failures = 0) => {
    try {
      const font = new FontFace(`tilewright-${face}`, `url(${wanted.get(face)})`);
      document.fonts.add(await font.load());
      arrived();
    } catch {
      setTimeout(() => load(face, failures + 1), backOff(failures));
    }
  };
  for (const [face, address] of Object.entries(addresses)) {
    const begun = wanted.has(face);
    wanted.set(face, address);
    if (!begun) load(face);
  }
}

/** @param {number} pixels */
export function lineHeight(pixels) {
  return Math.round(pixels * 1.36);
}

/**
 * Set the pen's font, and say how wide `text` is in it.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {Face} face
 * @param {number} pixels
 */
export function measure(pen, text, face, pixels) {
  pen.font = `${pixels}px tilewright-suits, tilewright-${face}, sans-serif`;
  pen.fontKerning = "none";
  pen.textRendering = "geometricPrecision";
  return pen.measureText(text).width;
}

/**
 * One line from its top left, squeezed if a font that stands in would overrun `room`.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {Face} face
 * @param {number} pixels
 * @param {Point} corner
 * @param {number} room
 */
export function write(pen, text, face, pixels, [left, top], room) {
  let x = left;
  // The display face has old-style figures, so the bold face lends its own.
  for (const [n, run] of (face === "display" ? text.split(/(\d+)/) : [text]).entries()) {
    const width =
      n % 2 ? measure(pen, run, "bold", pixels * 0.86) : measure(pen, run, face, pixels);
    pen.fillText(run, x, top + Math.round(pixels * 1.04), Math.max(1, left + room - x));
    x += width;
  }
}
