// Copying, over plain HTTP too.

import { offer } from "./offer.js";

/**
 * Says whether the text is now on the clipboard.
 * @param {string} text
 * @returns {Promise<boolean>}
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain HTTP has only the old way, and to some browsers the press is by now too long ago.
    if (copyTheOldWay(text)) return true;
    return new Promise((done) => offer("copying", (yes) => done(yes && copyTheOldWay(text))));
  }
}

/** @param {string} text */
function copyTheOldWay(text) {
  const focused = document.activeElement;
  const holder = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  holder.className = "unseen";
  document.body.append(holder);
  holder.select();
  const copied = document.execCommand("copy");
  holder.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}
