// A site's service worker, which game/export/web.py puts beside index.html with `FILES` filled in.
//
// Every other file is named by its content, so versions share a cache and never mix. The page is
// stored last, when all that it needs is there, and old files go only when no old page is open.

/** @type {string[]} */
const FILES = [];
const PATIENCE_MS = 3000;

/** The page's types have no service worker's scope. @type {any} */
const site = self;
const PAGE = site.registration.scope;
const cache = () => caches.open(`tilewright ${PAGE}`);

site.oninstall = (/** @type {any} */ event) => event.waitUntil(fetchAll());
site.onactivate = (/** @type {any} */ event) => event.waitUntil(dropTheRest());
site.onfetch = (/** @type {any} */ event) => {
  const address = event.request.url.replace(/[?#].*/, "");
  if ([PAGE, `${PAGE}index.html`].includes(address)) event.respondWith(newestPage());
  else if (event.request.mode !== "navigate") event.respondWith(storedFirst(event.request));
};

async function fetchAll() {
  const [stored, waiting] = [await cache(), [...FILES]];
  const fetchSome = async () => {
    for (let file = waiting.pop(); file; file = waiting.pop()) {
      if (!(await stored.match(file))) await stored.add(file);
    }
  };
  await Promise.all([fetchSome(), fetchSome(), fetchSome()]);
  const page = await fetchPage();
  // A browser shows no stored page that came by a redirect.
  await stored.put(PAGE, new Response(await page.blob()));
}

async function dropTheRest() {
  const stored = await cache();
  const wanted = new Set([PAGE, ...FILES.map((file) => PAGE + file)]);
  for (const request of await stored.keys()) {
    if (!wanted.has(request.url)) await stored.delete(request);
  }
}

async function fetchPage(/** @type {AbortSignal | null} */ signal = null) {
  const reply = await fetch("index.html", { cache: "no-cache", signal });
  if (!reply.ok) throw new Error(`the page is missing: ${reply.status}`);
  return reply;
}

async function newestPage() {
  const stored = await (await cache()).match(PAGE);
  try {
    const page = await fetchPage(stored && AbortSignal.timeout(PATIENCE_MS));
    return new Response(await page.blob());
  } catch {
    return stored ?? Response.error();
  }
}

/** @param {Request} request */
async function storedFirst(request) {
  return (await (await cache()).match(request, { ignoreVary: true })) ?? fetch(request);
}
