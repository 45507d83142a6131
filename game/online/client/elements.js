// The page's own elements.

/** @param {string} id One that index.html has. */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {HTMLElement} part
 * @param {Rect} rect
 */
export function place(part, rect) {
  const [left, top, width, height] = rect.map((length) => `${length}px`);
  Object.assign(part.style, { left, top, width, height });
}

/**
 * @param {MouseEvent} event
 * @returns {Point}
 */
export function pointOf(event) {
  return [event.clientX, event.clientY];
}

/**
 * Whether an event is for a text field or an offer, which the browser works by itself.
 * @param {Event} event
 */
export function forAField({ target }) {
  return target instanceof Element && target.matches("input, .offer *");
}
