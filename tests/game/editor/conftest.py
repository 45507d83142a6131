import pytest

from game.controls.actions import Action
from game.editor import sources
from game.editor.draft import Draft
from game.hall.hall import Hall
from game.headless import NoDisplay
from game.launch import MatchOptions
from game.mods.catalog import Catalog
from game.screens.navigator import Navigator
from game.shell.app import App
from game.ui.marks import Words


class Desk:
    """The whole application with no display, from its main menu."""

    def __init__(self):
        self.front_end, self.catalog = NoDisplay(), Catalog()
        self.app = App(self.front_end)
        self.go = Navigator(self.app, Hall(self.catalog))
        self.go.main_menu()

    @property
    def screen(self):
        return self.app.screen

    @property
    def draft(self):
        return self.screen.draft

    def edit(self, game, text=None, mods=()):
        if text is None:
            self.go.edit(sources.new_draft(self.catalog, MatchOptions(game, mods=mods)))
        else:
            self.go.edit(Draft(self.catalog, [game, *mods], text))
        return self.draft

    def spots(self):
        self.app.lay_out()
        return self.app.surface.spots

    def press(self, *keys):
        for key in keys:
            self.app.router.press(self.spots()[key])
            self.app.settle()

    def act(self, action: Action):
        self.app.router.act(action)
        self.app.settle()

    def type(self, key, text):
        self.press(key)
        for letter in text:
            self.app.router.editor.typed(letter)
        self.app.surface.memory.editing = None

    def paint(self, brush, *squares):
        self.press(brush)
        for square in squares:
            self.screen.choose(square)
        self.app.settle()

    def text(self):
        return " ".join(m.look.text for m in self.app.frame().marks if isinstance(m.look, Words))


@pytest.fixture
def launch():
    return Desk


@pytest.fixture
def desk():
    return Desk()
