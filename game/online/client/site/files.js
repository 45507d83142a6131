// Saves and scenarios, on their way between the page and the player's own files.

import { offer } from "../offer.js";

/** @typedef {(file: { type: "file", name: string, content: string }) => void} Taker */

/** One more than MAX_FILE_BYTES in ecs/basics/limits.py, so that the game can say what is wrong. */
const MOST_READ = 16 * 2 ** 20 + 1;

/**
 * @param {string} name
 * @param {string} base64
 */
export function download(name, base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Taker} take */
export function chooseFile(take) {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.onchange = () => read(input.files, take);
  try {
    input.showPicker();
  } catch {
    // To some browsers the press is by now too long ago, and a frame has only the old way.
    offer("choosing", (yes) => yes && input.click());
  }
}

/** @param {Taker} take */
export function takeDroppedFiles(take) {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    read(event.dataTransfer?.files, take);
  });
}

/**
 * @param {FileList | null | undefined} files
 * @param {Taker} take
 */
function read(files, take) {
  const [file, reader] = [files?.[0], new FileReader()];
  if (!file) return;
  reader.onload = () =>
    take({ type: "file", name: file.name, content: `${reader.result}`.split(",")[1] ?? "" });
  reader.readAsDataURL(file.slice(0, MOST_READ));
}
