// The mouse and the keyboard, which the host reads just as its window does.

import { element, forAField, pointOf } from "./elements.js";

/** @typedef {import("./connection.js").Connection} Connection */

const PIXELS_A_NOTCH = 100;
/** Reload, the address bar, full screen and the developer's tools stay the browser's. */
const BROWSERS_KEYS = ["F5", "F6", "F11", "F12", "Shift", "Control", "Alt", "Meta"];

/** @param {Connection} host */
export function listenToMouse(host) {
  const stage = element("stage");
  stage.addEventListener("pointerdown", (event) => {
    if (forAField(event)) return;
    // No unseen button may take the focus, or Enter would press it too.
    event.preventDefault();
    element("keys").focus();
    if (event.pointerType === "mouse" && event.button !== 1) {
      host.send({ type: "mouse", does: event.button ? "right" : "down", at: pointOf(event) });
    }
  });
  addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse")
      host.stream({ type: "mouse", does: "move", at: pointOf(event) });
  });
  addEventListener("pointerup", (event) => {
    if (event.pointerType === "mouse" && !event.button) {
      host.press({ type: "mouse", does: "up", at: pointOf(event) }, event.timeStamp);
    }
  });
  stage.addEventListener("contextmenu", (event) => forAField(event) || event.preventDefault());
  stage.addEventListener("wheel", (event) => {
    event.preventDefault();
    // A trackpad's pinch comes as small turns of the wheel with Ctrl.
    const pinching = event.ctrlKey && Math.abs(event.deltaY) < 50;
    const notches = -event.deltaY / (event.deltaMode ? 3 : PIXELS_A_NOTCH / (pinching ? 6 : 1));
    host.stream({ type: "wheel", at: pointOf(event), notches, control: event.ctrlKey }, "notches");
  });
}

/** @param {Connection} host */
export function listenToKeyboard(host) {
  /** @param {KeyboardEvent} event */
  const tell = (event) => {
    const down = event.type === "keydown";
    const [name, control] = [nameOf(event), event.ctrlKey || event.metaKey];
    const shortcut = event.altKey || (control && name !== "Z");
    if (forAField(event) || (down && shortcut) || BROWSERS_KEYS.includes(event.key)) return;
    event.preventDefault();
    const text = down && !control && [...event.key].length === 1 ? event.key : "";
    /** @type {Input} */
    const key = { type: "key", name, down, shift: event.shiftKey, control, text };
    if (!down) host.send(key);
    else if (!event.repeat) host.press(key, event.timeStamp);
  };
  element("keys").focus();
  addEventListener("keydown", tell);
  addEventListener("keyup", tell);
  addEventListener("blur", () => host.send({ type: "blur" }));
}

/**
 * A page cannot ask what the layout is. So a key is its Latin letter, as prompts show it, or else
 * its place on a US keyboard.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, code }) {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  return code
    .replace(/^(Key|Arrow)/, "")
    .replace("Digit", "_")
    .replace("Numpad", "NUM_")
    .toUpperCase();
}
