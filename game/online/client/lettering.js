// Text in the game's own fonts, spaced as the host measured it in game/ui/lettering.py.

/**
 * @param {Record<Face, string>} addresses
 * @param {() => void} arrived
 */
export function loadFonts(addresses, arrived) {
  const loaded = [...document.fonts].filter((font) => font.status !== "error");
  for (const [face, address] of Object.entries(addresses)) {
    const family = `tilewright-${face}`;
    if (loaded.some((font) => font.family === family)) continue;
    const font = new FontFace(family, `url(${address})`);
    document.fonts.add(font);
    font.load().then(arrived, () => document.fonts.delete(font));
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
