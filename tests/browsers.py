"""Real browsers at a real host. The host shares the test's thread, and runs while a test waits."""

import time

from game.bench.chromium import PHONE, new_page
from game.mods.catalog import Catalog
from game.online.browsers import Browser
from tests.game.online.visitors import open_host

PATIENCE = 60
CAUGHT_UP = """async () => {
  const { host, stage } = await import("./client/main.js");
  return host.seen === host.sent && stage.shown.marks.length > 0 && !notice.textContent;
}"""
LONG_AGO = """async () => {
  (await import("./client/main.js")).host.lastPress = { time: -1e9, number: 0 };
}"""
# The host stands still while a test starts another browser, and that is no broken connection.
PATIENT = """
  const wait = setTimeout;
  window.setTimeout = (then, ms) => wait(then, ms > 5000 ? 100 * ms : ms);
"""


class Party:
    def __init__(self, chromium, catalog=None):
        self.chromium, self.players = chromium, []
        self.host = open_host(catalog or Catalog(safe=True))
        #: Also called whenever the host is.
        self.meanwhile = lambda: None

    @property
    def guests(self):
        """Those connected now, oldest first."""
        return [each._guest for each in self.host._guests.values() if isinstance(each, Browser)]

    def join(self, token, size=PHONE, *, touch=True, name=None, density=1, patient=True, port=0):
        page = new_page(self.chromium, size, touch=touch, density=density)
        self.players.append(player := Player(self, page, touch))
        if patient:
            page.add_init_script(PATIENT)
        page.goto(f"http://127.0.0.1:{port or self.host.server.port}/#{token}")
        player.arrive()
        if name:
            player.fill_in("Name", name)
        return player

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while True:
            rest = self.host.tick()
            self.meanwhile()
            if condition():
                return
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0 if rest == 0 else 0.005)

    def wait(self, seconds):
        end = time.monotonic() + seconds
        self.until(lambda: time.monotonic() > end)

    def restart(self, meanwhile=lambda: None):
        """On the same port, with no table open."""
        self.host.close()
        self.host.hall.close_all()
        meanwhile()
        self.host = open_host(self.host.hall.catalog, self.host.server.port)

    def close(self):
        for player in self.players:
            player.page.context.close()
        self.host.close()
        self.host.hall.close_all()
        assert [error for player in self.players for error in player.errors] == []


class Player:
    """Does everything by real touches or clicks. It looks at the host's screen only to aim."""

    def __init__(self, party, page, touch):
        self.party, self.page, self.touch, self.errors = party, page, touch, []
        page.on("pageerror", lambda error: self.errors.append(error))
        self._devtools = page.context.new_cdp_session(page)
        self._clock = time.time()

    def arrive(self):
        self.catch_up()
        self.app = self.party.guests[-1].app

    @property
    def screen(self):
        return self.app.screen

    def catch_up(self):
        self.party.until(lambda: self.page.evaluate(CAUGHT_UP))

    def text(self):
        self.catch_up()
        return self.page.locator("#words").text_content()

    def fingers(self, kind, *points, after=0.02):
        """The page is told that `after` seconds have passed, however busy this machine is."""
        self._clock += after
        touches = [{"x": x, "y": y} for x, y in points]
        event = {"type": f"touch{kind}", "touchPoints": touches, "timestamp": self._clock}
        self._devtools.send("Input.dispatchTouchEvent", event)

    def pause(self):
        """The page is told that its last press was long ago, so that the next is deliberate."""
        self.page.evaluate(LONG_AGO)

    def tap(self, point, *, after=1):
        if after >= 1:
            self.pause()
        if self.touch:
            self.fingers("Start", point, after=after)
            self.fingers("End")
        else:
            self.page.mouse.click(*point)
        self.catch_up()

    def drag(self, start, end):
        self.fingers("Start", start, after=1)
        self.fingers("Move", end)
        self.fingers("End", after=0.2)
        self.catch_up()

    def has(self, key):
        self.app.lay_out()
        return key in self.app.surface.spots

    def press(self, key):
        """Scroll to it if need be."""
        for _ in range(20):
            self.app.lay_out()
            spots = self.app.surface.spots
            spot = spots[key]
            if min(spot.visible[2:]) >= 20:
                if self.touch and spot.previews:
                    self.tap(spot.visible.centre)
                return self.tap(spot.visible.centre)
            area = next(a for k in reversed(spot.within) if not (a := spots[k]).visible.empty)
            x, y = area.visible.centre
            by = max(-90, min(90, y - spot.rect.centre[1]))
            if self.touch:
                self.drag((x, y), (x, y + by))
            else:
                self.page.mouse.move(x, y)
                self.page.mouse.wheel(0, -by)
                self.party.wait(0.1)
        raise AssertionError(f"{key} cannot be reached")

    def fill_in(self, name, text):
        self.page.get_by_role("textbox", name=name).fill(text)
        self.page.keyboard.press("Enter")
        self.catch_up()

    def pixel_of(self, square):
        self.party.until(lambda: not self.screen.camera.moving)
        return self.screen.camera.to_pixel(self.screen.view.centre_of(square))

    def choose(self, square):
        """One tap, and a second if the first only previewed."""
        if self.app.surface.covers(*self.pixel_of(square)) or not self._shows(square):
            self.drag(middle := self.screen.camera.clear.centre, self._opposite(square, middle))
        before = len(self.screen.session.match)
        self.tap(self.pixel_of(square))
        if self.has("Confirm") and len(self.screen.session.match) == before:
            self.tap(self.pixel_of(square))

    def _shows(self, square):
        return self.screen.camera.viewport.holds(*self.pixel_of(square))

    def _opposite(self, square, middle):
        return [2 * mid - at for mid, at in zip(middle, self.pixel_of(square), strict=True)]

    def screenshot(self, path):
        self.party.until(lambda: not self.app.update(0, count_toasts=False))
        self.party.wait(0.4)
        self.page.screenshot(path=path)
