// Painting what is on the board.

import { toPixel } from "./camera.js";
import { lineHeight, measure, write } from "./lettering.js";
import { rounded, through } from "./marks.js";
import { alphaOf } from "./pictures.js";

/** @typedef {import("./pictures.js").Pictures} Pictures */

const STROKE = "<stroke>";
const ORDER = { polygon: 0, sprite: 1, label: 2 };

/**
 * @param {CanvasRenderingContext2D} pen In CSS pixels.
 * @param {[Thing[], Camera][]} drawings Each with the camera to see it through.
 * @param {Pictures} pictures
 */
export function paintBoard(pen, drawings, pictures) {
  const density = pen.getTransform().a;
  const all = drawings.flatMap(([things, camera]) => things.map((thing) => ({ thing, camera })));
  all.sort((a, b) => a.thing[1] - b.thing[1] || ORDER[a.thing[0]] - ORDER[b.thing[0]]);
  for (const { thing, camera } of all) {
    if (thing[0] === "polygon") polygon(pen, thing, camera, density);
    else if (thing[0] === "sprite") sprite(pen, thing, camera, density, pictures);
    else label(pen, thing, camera, density);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Polygon} polygon
 * @param {Camera} camera
 * @param {number} density
 */
function polygon(pen, [, , corners, edge, middle], camera, density) {
  const points = corners.flatMap((x, n) => (n % 2 ? [] : [toPixel(camera, x, corners[n + 1])]));
  /** @param {(point: Point) => number} of */
  const mean = (of) => points.reduce((sum, point) => sum + of(point), 0) / points.length || 0;
  const [x, y] = [mean((point) => point[0]), mean((point) => point[1])];
  const reach = mean((point) => Math.hypot(point[0] - x, point[1] - y));
  const shading = pen.createRadialGradient(x, y, 0, x, y, reach);
  shading.addColorStop(0, middle);
  shading.addColorStop(1, edge);
  pen.setTransform(density, 0, 0, density, 0, 0);
  pen.globalAlpha = 1;
  pen.fillStyle = edge === middle ? edge : shading;
  pen.fill(through(points.flat()));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Sprite} sprite
 * @param {Camera} camera
 * @param {number} density
 * @param {Pictures} pictures
 */
function sprite(
  pen,
  [, , atX, atY, width, height, angle, tint, address],
  camera,
  density,
  pictures,
) {
  const [x, y] = toPixel(camera, atX, atY).map((length) => length * density);
  const scale = camera.zoom * density;
  const wide = width * scale;
  const picture = address === STROKE ? null : pictures.get(address, tint, Math.abs(wide));
  const high = height * scale || (picture ? (wide * picture.height) / picture.width : 0);
  const reach = Math.abs(wide) + Math.abs(high);
  if (x < -reach || y < -reach || x > pen.canvas.width + reach || y > pen.canvas.height + reach) {
    return;
  }
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  pen.globalAlpha = alphaOf(tint) / 255;
  if (picture && angle % 90 === 0 && Math.min(wide, high) >= scale / 2) {
    // With its edges on whole pixels, a tile meets its neighbours without a seam.
    const [across, down] = angle % 180 ? [high, wide] : [wide, high];
    const [left, right] = [Math.round(x - across / 2), Math.round(x + across / 2)];
    const [top, bottom] = [Math.round(y - down / 2), Math.round(y + down / 2)];
    const [w, h] = [right - left, bottom - top];
    const [c, s] = [Math.round(cos), Math.round(sin)];
    pen.setTransform(c * w, s * h, -s * w, c * h, (left + right) / 2, (top + bottom) / 2);
  } else {
    pen.setTransform(cos * wide, sin * wide, -sin * high, cos * high, x, y);
  }
  if (picture) {
    pen.drawImage(picture, -0.5, -0.5, 1, 1);
  } else if (address === STROKE) {
    pen.fillStyle = tint.slice(0, 7);
    pen.fillRect(-0.5, -0.25, 1, 0.5);
  }
}

/**
 * One centred line, on a pill or else over its own shadow.
 * @param {CanvasRenderingContext2D} pen
 * @param {Label} label
 * @param {Camera} camera
 * @param {number} density
 */
function label(pen, [, , atX, atY, squares, , , tint, caption], camera, density) {
  const [text, face, pixels, ink, fill] = caption;
  const [x, y] = toPixel(camera, atX, atY);
  const scale = squares * camera.zoom * density;
  const [width, height] = [measure(pen, text, face, pixels), lineHeight(pixels) + 2];
  const [left, top] = [-width / 2, 1 - height / 2];
  pen.setTransform(scale, 0, 0, scale, x * density, y * density);
  pen.globalAlpha = alphaOf(tint) / 255;
  pen.fillStyle = fill || "#00000070";
  const pill = Math.max(height, width + height * 0.6);
  if (fill) pen.fill(rounded([-pill / 2, -height / 2, pill, height], height / 2));
  else write(pen, text, face, pixels, [left, top + 1], width + 1);
  pen.fillStyle = ink;
  write(pen, text, face, pixels, [left, top], width + 1);
}
