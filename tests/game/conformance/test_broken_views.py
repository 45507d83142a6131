"""The conformance suite runs every part of a view, and names the line that fails."""

import pytest

from game.conformance.cases import Sample
from game.conformance.report import Promise
from game.conformance.suite import Suite
from game.mods.catalog import Catalog
from tests.game.conformance.test_broken_plugins import SOUND

SMALL = Sample(games=1, commands=8, variant_commands=3, stride=30, steps_by_hand=0)
BROKEN = {
    "board": "def board(self, scene): self.nope",
    "highlights": "def highlights(self, scene): self.cursor and self.nope",
    "panel": "def panel(self): self.nope",
    "narrow": "def hud(self): self.narrow and self.nope",
    "wide": "def hud(self): self.narrow or self.nope",
    "tooltip": "def tooltip(self, square): self.nope",
    "animate": "def animate(self, events): self.nope",
    "effect": "def animate(self, events): self.effects.add(1, lambda *_: self.nope)",
    "click": "def click(self, square): self.nope",
    "end screen": "def summary(self): self.nope",
}


@pytest.fixture
def report(write_mod):
    def examine(member, imported="GameView"):
        view = f"from game.toolkit import {imported}\nclass Table(GameView):\n    {member}\n"
        code = f"{SOUND}    plugin.view('view:Table')\n"
        files = {"plugin.py": code, "view.py": view, "rules.toml": "goal = 25"}
        write_mod("pile", files, kind="ruleset")
        catalog = Catalog()
        catalog.trust("pile")
        return Suite(catalog, "pile", SMALL).examine()

    return examine


@pytest.fixture
def failures(report):
    return lambda *member, **more: report(*member, **more).failures


@pytest.mark.parametrize("member", BROKEN.values(), ids=BROKEN)
def test_each_part_of_a_view_is_run(failures, member):
    (failure,) = failures(member)
    assert failure.promise is Promise.WINDOW
    assert "'nope'" in failure.problem and "(pile/view.py:3)" in failure.problem


def test_a_misspelt_toolkit_name_fails_with_its_file_and_line(failures):
    (failure,) = failures("pass", imported="GameView, Buton")
    assert "'Buton'" in failure.problem and "(pile/view.py:1)" in failure.problem


def test_a_sprite_that_a_view_names_must_exist(failures):
    (failure,) = failures("def board(self, scene): scene.sprite('ui/stra', (0, 0))")
    assert "did you mean 'ui/star'?" in failure.problem


def test_a_view_that_needs_the_whole_match_fails_as_a_guests(failures):
    (failure,) = failures("def hud(self): self.match.log")
    assert "'log'" in failure.problem and "(pile/view.py:3)" in failure.problem
    assert "on a guest's screen" in failure.where


def test_a_view_that_needs_a_seat_is_noted_for_watchers(report):
    found = report("def hud(self): self.world.names[self.world.seat]")
    assert found.ok
    assert any("watchers" in note and "(pile/view.py:3)" in note for note in found.notes)


def test_people_at_one_screen_are_shown_each_others_turn_past_the_curtain(mods, home):
    mods("new", "snatch", "--kind", "cards")
    view = home / "mods/snatch/view.py"
    view.write_text(
        view.read_text("utf-8") + "\n    def changed(self):\n"
        "        assert len(self.seats) < 2 or vars(self).setdefault('first', self.world.seat) "
        "== self.world.seat, 'passed on'\n",
        "utf-8",
    )
    catalog = Catalog()
    catalog.trust("snatch")
    (failure,) = Suite(catalog, "snatch", Sample(1, 60, 3, 30, steps_by_hand=0)).examine().failures
    assert "passed on" in failure.problem


def test_a_view_is_shown_a_game_that_was_given_up(failures):
    (failure,) = failures("def hud(self): self.world.progress.unfinished and self.nope")
    assert "'nope'" in failure.problem
