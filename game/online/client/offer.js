// A question of the page's own, for what a browser allows only in direct answer to a press.

import { element } from "./elements.js";

/**
 * @param {string} id That of an offer in index.html, whose buttons are yes and no.
 * @param {(yes: boolean) => void} answered
 */
export function offer(id, answered) {
  const bar = element(id);
  for (const [n, button] of bar.querySelectorAll("button").entries()) {
    button.onclick = () => {
      bar.hidden = true;
      answered(n === 0);
    };
  }
  bar.hidden = false;
}
