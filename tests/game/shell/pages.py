"""A page at a table with no browser, whose presses say when they were made."""

import tomllib
from functools import partial

from game.launch import MatchOptions, start_match
from game.mods.catalog import Catalog
from game.mods.scaffold import new_mod
from game.online.browsers import show_to_guest
from game.online.guest import Guest
from game.table.notes import Invitations, Place
from game.table.table import Table
from game.ui.marks import Words

QUICK, SLOW = 0.14, 1
TEMPLATES = "cards", "duel", "ruleset", "code", "data"
MODES = {
    "journey": ("siege", {"mods": ["siege-campaign"], "values": {"road": "map"}}),
    "continent": (
        "borderlines",
        {"mods": ["borderlines-conquest"], "values": {"map": "continent"}},
    ),
}


class Page:
    """A browser's page at a seat. Bots move only in `rest`, and between a double's presses."""

    def __init__(self, table, seat=0, device="touch"):
        self.table, self.seat, self.device = table, seat, device
        self.reload()

    def reload(self):
        if old := getattr(self, "guest", None):
            old.close()
        self.guest = Guest(partial(show_to_guest, self.table, self.seat))
        size = (360, 640) if self.device == "touch" else (1280, 720)
        calm = {"reduced_motion": True, "explanations": False}
        self.send("hello", size=size, fingers=self.device == "touch", settings=calm)
        self.app, self.screen = self.guest.app, self.guest.app.screen
        self.app.meanwhile = lambda seconds: self.table.update(seconds) is not None
        self.app.lay_out()

    def send(self, kind, **fields):
        self.guest.receive({"type": kind, **fields})
        self.guest.app.lay_out()

    def rest(self):
        self.app.settle(20)

    def at(self, key):
        """Where a control or a square is. A panel is scrolled to show it."""
        if not isinstance(key, str):
            self.screen.camera.arrive()
            return self.screen.camera.to_pixel(self.screen.view.centre_of(key))
        self.app.surface.focus(key)
        self.app.relayout()
        self.app.lay_out()
        return self.app.surface.spots[key].visible.centre

    def press(self, what, after=SLOW):
        """A point, or the name of a key or a button."""
        if self.device == "touch":
            self.send("tap", at=what, after=after)
        elif self.device == "mouse":
            self.send("mouse", does="down", at=what)
            self.send("mouse", does="up", at=what, after=after)
        elif self.device == "gamepad":
            self.send("pad", name=what, after=after)
        else:
            self.send("key", name=what, down=True, after=after)
            self.send("key", name=what, down=False)

    def type(self, text):
        for letter in text:
            name = {" ": "SPACE", "\n": "ENTER"}.get(letter, letter.upper())
            self.send("key", name=name, down=True, text=letter.strip("\n"), after=0.05)
            self.send("key", name=name, down=False)

    def text(self):
        self.app.lay_out()
        return " ".join(m.look.text for m in self.app.marks if isinstance(m.look, Words))

    @property
    def lines(self):
        return self.table.match.log.lines


def table_of(game, scenario=None, seed=1, **options):
    catalog, (ruleset, options) = Catalog(), MODES.get(game, (game, options))
    if game in TEMPLATES:
        base = "borderlines" if game in ("code", "data") else None
        catalog.trust(ruleset := new_mod(catalog, f"my-{game}", game, base).id)
        if base:
            ruleset, options["mods"] = base, [ruleset]
    options = options | {"scenario": scenario and tomllib.loads(scenario)}
    match = start_match(catalog, MatchOptions(ruleset, seed=seed, **options))
    places = [Place(named=True, on_screen=True) for _ in match.setup.seats]
    return Table(match, invitations=Invitations(places=places))
