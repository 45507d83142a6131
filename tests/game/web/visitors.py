"""People who know an exported site only by what its page shows."""

import json
import time

from tests.browsers import PATIENCE

CLIENT = "import(document.scripts[0].src)"
CAUGHT_UP = f"""{CLIENT}.then(({{ host, stage }}) =>
  host.seen === host.sent && stage.shown.marks.length > 0)"""
# So that no press is taken for the second of a double tap.
LONG_AGO = f"{CLIENT}.then(({{ host }}) => {{ host.lastPress = {{ time: -1e9, number: 0 }}; }})"
PLACES = f"""{CLIENT}.then(({{ stage }}) => JSON.stringify(Object.fromEntries(stage.shown.controls
  .filter(([, , , , reason]) => !reason).map(([key, , , rect]) => [key, rect]))))"""


class Visitor:
    """In any of tests/engines.py's browsers, or in a page or frame of Playwright's."""

    def __init__(self, run, click):
        self.run, self.click = run, click

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (found := condition()):
            assert time.monotonic() < deadline, self.run("notice.textContent + words.textContent")
            time.sleep(0.03)
        return found

    def catch_up(self):
        self.until(lambda: self.run(CAUGHT_UP))

    def text(self):
        self.catch_up()
        return self.run("words.textContent")

    def reads(self, words):
        self.until(lambda: words in self.text())

    def controls(self):
        """Those that can be pressed, each with its rectangle if it is in sight."""
        self.catch_up()
        return json.loads(self.run(PLACES))

    def press(self, *keys):
        for key in keys:
            self.until(lambda key=key: key in self.controls())
            self.run(LONG_AGO)
            if (rect := self.controls().get(key)) and rect[3] > 20:
                self.click(rect[0] + rect[2] / 2, rect[1] + rect[3] / 2)
            else:  # As a screen reader does.
                self.run(f"document.querySelector(`[data-key='{key}']`)?.click()")
            self.catch_up()

    def follow_a_hint(self):
        """Returns False once the game has ended."""
        ways = "See the board", "Keep playing", "Keep it", "Got it", "Skip", "Do it", "Hint"
        pressed = []

        def go_on():
            way = next(filter(self.controls().__contains__, ways), None)
            # Asking again would start the thinking afresh, but a step may have taken a hint away.
            if way in ways[2:] and not (way == "Hint" and pressed and time.time() < pressed[-1]):
                self.press(way)
                pressed.append(time.time() + len(pressed) + 1)
            return way in (*ways[:2], "Do it") and way

        return self.until(go_on) == "Do it"


class Tab(Visitor):
    def __init__(self, page, *, touch):
        super().__init__(page.evaluate, page.touchscreen.tap if touch else page.mouse.click)
        self.page = page

    def download(self, key):
        with self.page.expect_download() as download:
            self.press(key)
        return download.value.path()

    def open_file(self, file):
        self.press("Load")
        with self.page.expect_file_chooser() as chooser:
            self.press("Open a file")
        chooser.value.set_files(file)
