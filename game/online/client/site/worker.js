// The game's own thread, so that no bot's thinking holds up the page. See game/web/page.py.

import { Home } from "./home.js";
import { startPython } from "./runtime.js";

/** @type {string[]} */
const inbox = [];
let wake = () => {};

self.onmessage = ({ data }) => {
  if (typeof data === "string") inbox.push(data);
  else play(data).catch((error) => tell({ failed: error.message }));
  wake();
};

/** @param {Starting} starting */
async function play({ site, visit }) {
  const python = await startPython(site, visit.link, (loaded) => tell({ loaded }));
  python.runPython("import gc; gc.set_threshold(50_000, 20, 100)");
  const { Page } = python.pyimport("game.web.page");
  /** @type {any} */
  let page = null;
  /** @type {[updates: string[], seconds: number | undefined]} */
  let [updates, seconds] = [[], 0];
  const home = new Home(python.FS, `tilewright ${site.id}`);
  for (;;) {
    const refusal = await home.during(() => {
      page ??= Page(JSON.stringify(visit));
      const result = page.turn(inbox.splice(0));
      [updates, seconds] = result.toJs();
      result.destroy();
    });
    // Only now, so that whatever the player has seen outlasts a reload.
    for (const update of updates) tell({ update, unkept: home.unkept.length > 0 });
    if (refusal) page.not_stored(refusal.name === "QuotaExceededError", home.unkept);
    await rest(refusal ? 0 : seconds);
  }
}

/**
 * Until then, or until there is news.
 * @param {number | undefined} seconds
 */
async function rest(seconds) {
  let timer = 0;
  await new Promise((done) => {
    wake = () => done(null);
    if (inbox.length) wake();
    else if (seconds !== undefined) timer = setTimeout(wake, 1000 * seconds);
  });
  clearTimeout(timer);
}

/** @param {Told} message */
function tell(message) {
  postMessage(message);
}
