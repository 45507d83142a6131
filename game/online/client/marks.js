// Painting the interface.

import { write } from "./lettering.js";
import { alphaOf } from "./pictures.js";

/** @typedef {import("./pictures.js").Pictures} Pictures */

/**
 * @param {CanvasRenderingContext2D} pen In CSS pixels.
 * @param {Mark[]} marks
 * @param {Pictures} pictures
 * @param {import("./scrolling.js").Scroller} scroller
 */
export function paintMarks(pen, marks, pictures, scroller) {
  for (const mark of marks) {
    const [, rect, within] = mark;
    const inArea = typeof within === "string";
    const [clip, lift] = inArea ? [scroller.clip(within), scroller.lift(within)] : [within, 0];
    if (clip && (rect[1] - lift >= clip[1] + clip[3] || rect[1] + rect[3] - lift <= clip[1]))
      continue;
    pen.save();
    if (clip) pen.clip(rounded(clip, 0));
    pen.translate(0, -lift);
    if (mark[0] === "box") {
      box(pen, rect, mark[3], mark[4], mark[5], mark[6]);
    } else if (mark[0] === "words") {
      pen.fillStyle = mark[6];
      write(pen, mark[3], mark[4], mark[5], [rect[0], rect[1]], rect[2]);
    } else if (mark[0] === "art") {
      art(pen, mark, pictures);
    } else {
      pen.translate(rect[0], rect[1]);
      Object.assign(pen, { strokeStyle: mark[4], lineWidth: mark[5], lineJoin: "round" });
      pen.stroke(through(mark[3]));
    }
    pen.restore();
  }
}

/**
 * @param {Rect} rect
 * @param {number} radius
 */
export function rounded(rect, radius) {
  const path = new Path2D();
  path.roundRect(...rect, Math.max(0, radius));
  return path;
}

/** @param {number[]} points x and y by turns. */
export function through(points) {
  const path = new Path2D();
  for (let n = 0; n < points.length; n += 2) path.lineTo(points[n], points[n + 1]);
  return path;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Rect} rect
 * @param {Colour} fill
 * @param {number} radius
 * @param {Colour} border
 * @param {number} line
 */
function box(pen, rect, fill, radius, border, line) {
  pen.fillStyle = fill;
  pen.fill(rounded(rect, radius));
  if (!border) return;
  const [x, y, width, height] = rect;
  Object.assign(pen, { strokeStyle: border, lineWidth: line });
  pen.stroke(rounded([x + line / 2, y + line / 2, width - line, height - line], radius - line / 2));
}

/**
 * With a radius the picture fills its rectangle, and is cropped; without, it fits inside.
 * @param {CanvasRenderingContext2D} pen
 * @param {Extract<Mark, {0: "art"}>} mark
 * @param {Pictures} pictures
 */
function art(pen, [, rect, , address, tint, radius, angle], pictures) {
  const [x, y, width, height] = rect;
  const picture = pictures.get(address, tint, Math.max(width, height) * pen.getTransform().a);
  if (!picture) return;
  const scale = (radius ? Math.max : Math.min)(width / picture.width, height / picture.height);
  const [wide, high] = [picture.width * scale, picture.height * scale];
  if (radius) pen.clip(rounded(rect, radius));
  pen.globalAlpha = alphaOf(tint) / 255;
  pen.translate(x + width / 2, y + height / 2);
  pen.rotate((angle * Math.PI) / 180);
  pen.drawImage(picture, -wide / 2, -high / 2, wide, high);
}
