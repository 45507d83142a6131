// The page knows no game: it shows what the host describes, and tells the host what the player does.

import { Notifier, WakeLock } from "./attention.js";
import { BackButton } from "./back.js";
import { copy } from "./clipboard.js";
import { Controls } from "./controls.js";
import { listenToKeyboard, listenToMouse } from "./desk.js";
import { element } from "./elements.js";
import { listenToGamepads } from "./gamepad.js";
import { listenToCursorButtons, readOut } from "./reading.js";
import { nothingShown } from "./shown.js";
import { Engine } from "./site/engine.js";
import { Socket } from "./socket.js";
import { Speaker } from "./speaker.js";
import { Stage } from "./stage.js";
import { Fingers } from "./touch.js";

const SETTINGS = "tilewright settings";
const PHONE_BELOW = 480;

const page = crypto.getRandomValues(new Uint32Array(4)).join("-");
export const stage = new Stage();
const speaker = new Speaker();
/** An exported site describes itself, runs the game by itself, and keeps its own settings. */
const { site } = document.body.dataset;
const name = document.title;
/** @type {Listener} */
const listener = {
  hello: () => ({ type: "hello", ...room(), page, settings: ownSettings() }),
  updated,
  lost(why, shutOut) {
    element("notice").textContent = why;
    document.title = name;
    if (shutOut) clear();
  },
};
export const host = site
  ? new Engine(JSON.parse(site), listener)
  : new Socket(location.hash.slice(1) || "none", listener);
const controls = new Controls(host);
const back = new BackButton(host);
const wakeLock = new WakeLock();
const notifier = new Notifier();

new Fingers(host, stage);
listenToMouse(host);
listenToKeyboard(host);
listenToGamepads(host);
listenToCursorButtons(host);
addEventListener("resize", resized);
document.addEventListener("fullscreenchange", resized);
addEventListener("hashchange", () => location.reload());

/** @param {Update} update */
function updated(update) {
  stage.show(update);
  controls.show(stage.shown, update);
  readOut(update);
  back.follow(stage.shown.depth);
  notifier.heard(stage.shown);
  if (update.playing !== undefined) wakeLock.keep(update.playing);
  if (update.fonts) element("notice").textContent = "";
  if (update.title) document.title = update.title;
  if (update.ground) {
    Object.assign(document.body.style, { background: update.ground });
    document.body.style.setProperty("--ground", update.ground);
  }
  for (const [address, volume] of Object.entries(update.sounds ?? {})) {
    speaker.play(address, volume);
  }
  if (update.music !== undefined) speaker.accompany(update.music);
  if (update.copy !== undefined) {
    copy(update.copy).then((done) => host.send({ type: "copied", done }));
  }
  if (update.fullScreen) document.documentElement.requestFullscreen?.().catch(resized);
  else if (update.fullScreen === false && document.fullscreenElement) document.exitFullscreen();
  if (update.settings && !update.fonts && !site) keepSettings(update.settings);
}

/** Whoever has lost their link is left nothing of the game. */
function clear() {
  updated({ ...nothingShown(), settings: stage.shown.settings });
  element("news").replaceChildren();
  element("stage").hidden = true;
}

function resized() {
  host.stream({ type: "size", ...room() });
  stage.repaint("backdrop", "board", "marks");
}

function room() {
  const { clientWidth, clientHeight } = element("stage");
  const size = /** @type {Point} */ (
    [clientWidth, clientHeight].map((side) => Math.min(Math.max(side, 1), 8192))
  );
  const fingers = matchMedia("(pointer: coarse)").matches || Math.min(...size) < PHONE_BELOW;
  const full = document.fullscreenEnabled ? document.fullscreenElement !== null : null;
  return { size, fingers, full };
}

/** A browser may refuse to store anything. Settings then last until the page is closed. */
function ownSettings() {
  const calm = { reduced_motion: matchMedia("(prefers-reduced-motion)").matches };
  if (site) return calm;
  try {
    return JSON.parse(localStorage.getItem(SETTINGS) ?? "null") ?? calm;
  } catch {
    return stage.shown.settings;
  }
}

/** @param {Values["settings"]} settings */
function keepSettings(settings) {
  try {
    localStorage.setItem(SETTINGS, JSON.stringify(settings));
  } catch {
    // See `ownSettings`.
  }
}
