"""An exported site in Chromium, beside a page that only starts Pyodide."""

import contextlib
import functools
import shutil
import tempfile
import threading
from collections.abc import Iterator, Sequence
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING

from ecs.formats.codes import code_of
from ecs.matches.seats import HUMAN
from game.bench import browsers
from game.bench.chromium import PHONE, chromium_program, launch, new_page
from game.bench.kit import Bench, Measurement, percentile
from game.export import parcel, web
from game.mods.mod import Mod

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

#: npm's package, as build/web fetched it.
_PYODIDE = web.RUNTIME.parents[1] / ".work" / "web-downloads" / "package"
_BARE = {
    "index.html": """<body><script>
      new Worker("worker.js", { type: "module" }).onmessage = () =>
        document.body.append(document.createElement("hr"));
    </script>""",
    "worker.js": """import { loadPyodide } from "./pyodide.mjs";
      postMessage((await loadPyodide()).runPython("1 + 1"));""",
}
# Either page has started when the frame after its first element is drawn.
_STARTED = """window.started = new Promise((done) => new MutationObserver(() => {
  if (document.querySelector("hr, [data-key]"))
    requestAnimationFrame(() => setTimeout(() => done(performance.now())));
}).observe(document, { childList: true, subtree: true }));
navigator.serviceWorker.register = async () => {};"""
_STARTS = 7


@contextlib.contextmanager
def file_host(folder: Path, asked: list[str]) -> Iterator[str]:
    """The plainest there is, on loopback. Gives its address, and notes each path in `asked`."""

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_: object) -> None:
            asked.append(getattr(self, "path", ""))

    with ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(Handler, directory=folder)
    ) as host:
        threading.Thread(target=host.serve_forever, args=[0.05]).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}/"
        finally:
            host.shutdown()


def measures(bench: Bench, games: Sequence[Mod]) -> Iterator[Measurement]:
    if (playwright := bench.peer("playwright.sync_api")) is None:
        return
    if not (chromium_program() and web.RUNTIME.exists() and _PYODIDE.exists()):
        bench.skipped.append("the web export, which needs chromium and the task web-runtime")
        return
    with contextlib.ExitStack() as stack:
        folder, asked = Path(stack.enter_context(tempfile.TemporaryDirectory())), list[str]()
        web.plan(parcel.find(None), folder / "ours")(lambda _step, _share: None)
        shutil.copytree(_PYODIDE, folder / "bare")
        for name, text in _BARE.items():
            (folder / "bare" / name).write_text(text, "utf-8")
        address = stack.enter_context(file_host(folder, asked))
        browser = launch(stack.enter_context(playwright.sync_playwright()))
        stack.callback(browser.close)

        def start(site: str) -> tuple[float, float]:
            """Its seconds, and the megabytes until the screen has its fonts and pictures."""
            asked.clear()
            with _opened(browser, f"{address}{site}/index.html") as page:
                seconds = page.evaluate("started") / 1000
                page.wait_for_timeout(1000)
            files = (folder / path[1:] for path in set(asked))
            return seconds, sum(file.stat().st_size for file in files if file.exists()) / 1e6

        pairs = [(*start("ours"), *start("bare")) for _ in range(bench.times(_STARTS))]
        seconds, size, bare_seconds, bare_size = map(median, zip(*pairs, strict=True))
        bare, ratios = "bare Pyodide", [ours / its for ours, _, its, _ in pairs]
        spread, most = (min(ratios), max(ratios)), 1.5 * bare_seconds
        yield Measurement("Site: to the first screen", size, "MB", bare_size, bare, most=10)
        yield Measurement("Site: start-up", seconds, "s", bare_seconds, bare, most, None, spread)
        for game in games:
            with _opened(browser, f"{address}ours/#{_opening(bench, game)}") as page:
                yield from _taps(page, game.title, max(3, bench.times(browsers.COMMANDS)))


@contextlib.contextmanager
def _opened(browser: "Browser", link: str) -> Iterator["Page"]:
    page = new_page(browser, PHONE, density=browsers.DENSITY)
    with contextlib.closing(page.context):
        page.add_init_script(_STARTED)
        page.goto(link, wait_until="commit")
        yield page


def _opening(bench: Bench, game: Mod) -> str:
    """With bots in any seat but the first."""
    match = bench.start(game.id)
    bots = [match.ruleset.table.bots[0] for _ in match.setup.seats[1:]]
    return code_of(bench.start(game.id, bots=[HUMAN, *bots]))


def _taps(page: "Page", title: str, commands: int) -> Iterator[Measurement]:
    page.evaluate("started")
    page.wait_for_timeout(1000)
    page.evaluate(browsers.STOPWATCH)
    for _ in browsers.follow_hints(page, commands):
        pass
    answers, waits = page.evaluate("[answers, waits]")
    yield Measurement(f"Site, {title}: tap to answer, median", median(answers), "ms", most=50)
    yield Measurement(f"Site, {title}: tap to picture, median", median(waits), "ms", most=50)
    yield Measurement(f"Site, {title}: tap to picture, 95th", percentile(waits, 95), "ms")
