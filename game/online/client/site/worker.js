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
  /** @type {{ full: boolean, paths: string[] } | null} */
  let refusal = null;
  const home = new Home(python.FS, `tilewright ${site.id}`, (outcome) => {
    refusal = outcome;
    tell({ unkept: Boolean(outcome?.paths.length) });
    if (outcome) wake();
  });
  for (;;) {
    const [updates, seconds] = await home.during(() => {
      page ??= Page(JSON.stringify(visit));
      if (refusal) page.not_stored(refusal.full, refusal.paths);
      refusal = null;
      const result = page.turn(inbox.splice(0));
      const copy = result.toJs();
      result.destroy();
      return copy;
    });
    for (const update of updates) tell({ update });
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
