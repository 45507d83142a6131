// A question of the page's own, for what a browser allows only in direct answer to a press.

import { element } from "./elements.js";

/** Long enough for the second tap of a double tap to have landed. */
const UNREADY_MS = 500;

/**
 * @param {string} id That of an offer in index.html, whose buttons are yes and no.
 * @param {(yes: boolean) => void} answered
 */
export function offer(id, answered) {
  const bar = element(id);
  const buttons = [...bar.querySelectorAll("button")];
  for (const [n, button] of buttons.entries()) {
    button.disabled = true;
    button.onclick = () => {
      bar.hidden = true;
      element("keys").focus();
      answered(n === 0);
    };
  }
  bar.hidden = false;
  setTimeout(() => {
    for (const button of buttons) button.disabled = false;
    // Tab is the game's, so keys could not reach it otherwise.
    if (element("keys").matches(":focus-visible")) buttons[0].focus();
  }, UNREADY_MS);
}
