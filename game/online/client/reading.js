// What a screen reader is to say unasked. game/online/narrator.py chooses the words.

import { element } from "./elements.js";

/** @typedef {import("./connection.js").Connection} Connection */

const MOST_LINES = 60;

/** @param {Update} update */
export function readOut({ here, news = [] }) {
  if (here !== undefined) element("here").textContent = here;
  const log = element("news");
  log.append(
    ...news.map((line) => Object.assign(document.createElement("p"), { innerText: line })),
  );
  while (log.childElementCount > MOST_LINES) log.firstElementChild?.remove();
}

/**
 * A phone's screen reader has no keys, so the cursor has buttons.
 * @param {Connection} host
 */
export function listenToCursorButtons(host) {
  for (const button of element("cursor").querySelectorAll("button")) {
    button.tabIndex = -1;
    button.onclick = (event) =>
      host.press({ type: "steer", action: button.value }, event.timeStamp);
  }
}
