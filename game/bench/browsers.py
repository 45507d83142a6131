"""What a phone meets at a table on loopback: the first load, updates, and waiting after a tap."""

import contextlib
import subprocess
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from statistics import median
from typing import TYPE_CHECKING

import msgspec

from ecs.matches.seats import HUMAN
from game.bench.chromium import PHONE, chromium_program, launch, new_page
from game.bench.kit import Bench, Measurement, percentile
from game.mods.mod import Mod

if TYPE_CHECKING:
    from playwright.sync_api import Page

COMMANDS = 60
DENSITY = 2
_FRAME_HEADER_BYTES = 4
# A tap's wait ends when the frame has been drawn that shows the host's answer to it.
STOPWATCH = """() => import(document.scripts[0].src).then(({ host, stage }) => {
  Object.assign(window, { answers: [], waits: [] });
  let tap = null;
  addEventListener("pointerup", (event) => { tap = { at: event.timeStamp, number: host.sent }; });
  const show = stage.show.bind(stage);
  stage.show = (update) => {
    show(update);
    if (!tap || host.seen < tap.number) return;
    const { at } = tap;
    tap = null;
    answers.push(performance.now() - at);
    requestAnimationFrame(() => setTimeout(() => waits.push(performance.now() - at)));
  };
})"""
_LOADED = """() => [...performance.getEntriesByType("navigation"),
  ...performance.getEntriesByType("resource")].reduce((sum, e) => sum + e.transferSize, 0)"""
_STILL_MS = 400
#: It puts away a card that has just been drawn.
_KEEP = "Keep it"


def phones(bench: Bench, games: Sequence[Mod]) -> Iterator[Measurement]:
    if (playwright := bench.peer("playwright.sync_api")) is None:
        return
    if not chromium_program():
        bench.skipped.append("play in a browser, since chromium is not on the PATH")
        return
    with playwright.sync_playwright() as driver, contextlib.closing(launch(driver)) as browser:
        for game in games:
            with _served(bench, game.id) as link:
                page = new_page(browser, PHONE, density=DENSITY)
                yield from _play(page, link, game.title, max(3, bench.times(COMMANDS)))
                page.context.close()


@contextlib.contextmanager
def _served(bench: Bench, game: str) -> Iterator[str]:
    """The link to the first seat, with bots in any others."""
    command = [sys.executable, "-m", "game", "serve", game, "--seed=1", "--port=0", "--json"]
    match = bench.start(game)
    bots = [match.ruleset.table.bots[0] for _ in match.setup.seats[1:]]
    command.append(f"--bots={','.join([HUMAN, *bots])}")
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout is not None
            yield msgspec.json.decode(server.stdout.readline())["seats"][0]["link"]
        finally:
            server.kill()


def _play(page: "Page", link: str, title: str, commands: int) -> Iterator[Measurement]:
    # As the socket packs them: each message may refer back to the 4 kB before it.
    packer, sizes = zlib.compressobj(wbits=-12, memLevel=5), []

    def received(message: str | bytes) -> None:
        raw = message.encode() if isinstance(message, str) else message
        packed = packer.compress(raw) + packer.flush(zlib.Z_SYNC_FLUSH)
        sizes.append(len(packed) + _FRAME_HEADER_BYTES)

    page.on("websocket", lambda socket: socket.on("framereceived", received))
    page.goto(link)
    _tap(page, "That's me")
    page.wait_for_load_state("networkidle")
    page.wait_for_timeout(3 * _STILL_MS)
    first_load = (page.evaluate(_LOADED) + sum(sizes)) / 1e6
    page.evaluate(STOPWATCH)
    updates = [sum(sizes) / 1000 for _ in follow_hints(page, commands, sizes.clear)]
    waits = page.evaluate("waits")
    yield Measurement(f"{title}: first load on a phone", first_load, "MB", most=1.5)
    yield Measurement(f"{title}: update after a command, median", median(updates), "kB", most=4)
    yield Measurement(f"{title}: update after a command, 95th", percentile(updates, 95), "kB")
    yield Measurement(f"{title}: tap to picture, median", median(waits), "ms")
    yield Measurement(f"{title}: tap to picture, 95th", percentile(waits, 95), "ms", most=100)


def follow_hints(
    page: "Page", commands: int, before_each: Callable[[], object] = lambda: None
) -> Iterator[None]:
    """Ask for a hint and follow it, again and again. It yields after each command."""
    # A step that the table plays by itself takes the hint away, so not every try is a command.
    for _ in range(4 * commands):
        if not (commands and _tap(page, "Hint")):
            return
        page.wait_for_timeout(_STILL_MS)
        if page.locator('[data-key="Do it"]').count():
            before_each()
            _tap(page, "Do it")
            page.wait_for_timeout(_STILL_MS)
            commands -= 1
            yield


def _tap(page: "Page", key: str) -> bool:
    """As soon as it can be pressed. Returns False if the game ends first."""
    ended = page.locator('[data-key="See the board"], [data-key="Keep playing"]')
    drawn = page.locator(f'[data-key="{_KEEP}"]')
    control = page.locator(f'[data-key="{key}"][aria-disabled="false"]')
    control.or_(ended).or_(drawn).first.wait_for()
    if drawn.count() and key != _KEEP:
        _tap(page, _KEEP)
        page.wait_for_timeout(_STILL_MS)
        return _tap(page, key)
    if box := control.count() and control.bounding_box():
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    return not ended.count()
