"""The conformance suite finds each command's control unaided, and names one that has none."""

import pytest

from game.conformance import controls
from game.conformance.cases import Sample
from game.conformance.report import Promise
from game.conformance.suite import Suite
from game.mods.catalog import Catalog
from tests.game.conformance.test_broken_plugins import SOUND

VIEW = """
from game.toolkit import *
from .plugin import Add, Pile, Rest

class Stones(GameView):
    def start(self):
        self.count, self.stones = 1, lambda: self.world.one(Pile).stones

    def adds(self):
        return Row([self.button(f"Plus {n}", Add(n)) for n in (1, 2, 3)])

    def rest(self):
        return self.button("Nap", Rest())

    def panel(self):
        return Column([self.adds(), self.rest()])

    def end_turn(self):  # A key is no control.
        self.play(Rest())

"""
CHALLENGE = """
[challenge]
goal = "Pile up six stones."
when = ["stones >= 6"]
solution = ["add 1", "add 3", "add 2"]
"""


@pytest.fixture
def examine(write_mod):
    def with_members(members):
        files = {
            "plugin.py": f"{SOUND}    plugin.view('view:Stones')\n",
            "view.py": VIEW + "".join(f"    {line}\n" for line in members.splitlines()),
            "scenarios/six.toml": CHALLENGE,
        }
        write_mod("pile", files, kind="ruleset")
        catalog = Catalog()
        catalog.trust("pile")
        return Suite(catalog, "pile", Sample(1, 4, 1, 30)).examine()

    return with_members


REACHABLE = {
    "far down the panel": "def panel(self): "
    "return Column([*(Text('Words.') for _ in range(60)), self.adds(), self.rest()])",
    "in a dialog": "def rest(self): return Button('More', lambda: self.ask("
    "Dialog('Sure?', '', [Answer('No'), Answer('Yes', self.end_turn)])))",
    "on a square": "def rest(self): pass\n"
    "def click(self, square): square == (1, 1) and self.play(Rest())\n"
    "def targets(self): return [(0, 0), (1, 1)]",
    "by a stepper": "def adds(self): return Row([self.button('Go', Add(self.count)), "
    "Choice('n', {1: 'a', 2: 'b', 3: 'c'}, self.count, lambda n: setattr(self, 'count', n))])",
    "by typing": "def adds(self): return Row([self.button('Go', Add(self.count)), "
    "Field('n', str(self.count), lambda n: setattr(self, 'count', int(n)))])",
    "unasked": "def rest(self): pass\ndef automatic(self): return Rest()",
}


@pytest.mark.parametrize("members", REACHABLE.values(), ids=REACHABLE)
def test_a_command_is_found_with_no_help_from_its_view(examine, members):
    report = examine(members)
    assert report.ok, str(report)


OUT_OF_REACH = {
    "not on a phone": (
        "def rest(self): return None if self.on_phone else self.button('Nap', Rest())",
        "'rest' is legal, but could not be reached at 360×640, by touch.",
    ),
    "not in a window": (
        "def rest(self): return self.button('Nap', Rest()) if self.narrow else None",
        "'rest' is legal, but could not be reached at 1280×720, by mouse.",
    ),
    "covered": (
        "def rest(self): return Stack([self.button('Nap', Rest()), Button('Lid', lambda: None)])",
        "'rest' is legal, but could not be reached at 360×640",
    ),
    "past the edge": (
        "def rest(self): pass\n"
        "def footer(self): return Column([Text('Words. ' * 900), self.button('Nap', Rest())])\n"
        "def hud(self): return self.adds()",
        "'rest' is legal, but could not be reached at 360×640",
    ),
}


@pytest.fixture
def few_tries(monkeypatch):
    monkeypatch.setattr(controls, "_MOST_TRIES", 40)


@pytest.mark.usefixtures("few_tries")
@pytest.mark.parametrize(("members", "problem"), OUT_OF_REACH.values(), ids=OUT_OF_REACH)
def test_a_kind_of_command_with_no_control_is_named_with_the_size(examine, members, problem):
    (failure,) = examine(members).failures
    assert failure.promise is Promise.CONTROLS
    assert failure.problem.startswith(problem)


@pytest.mark.usefixtures("few_tries")
def test_a_card_that_takes_the_place_of_a_solutions_button_is_caught(examine):
    stuck = "Text('No hope') if self.on_phone and self.stones() == 4 else self.adds()"
    (failure,) = examine(f"def panel(self): return Column([{stuck}, self.rest()])").failures
    assert failure.problem.startswith("'add 2' is legal, but could not be reached at 360×640")
    assert failure.where == "In six.toml, at command 3 of its solution"
