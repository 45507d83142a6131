"""A draft's text: what a change does to it, and that it means what the match meant."""

import itertools
import random
import re
import tomllib

import pytest

from ecs import Stream
from ecs.challenges.conditions import parse_condition
from ecs.opening import new_match
from game.editor import painting, sources
from game.editor.draft import Draft
from game.editor.measures import Measure
from game.editor.problems import problem_in
from game.editor.toml_text import value_at, with_value
from game.mods.catalog import Catalog
from tests.robustness.games import RULESETS, moves, ruleset_named

BY_HAND = """\
# For Ada's birthday.
Title = "A fork"   # keep it short
"Best Streak" = 2

pieces = [
    # Ours
    { side = "white", kind = "King", at = [0, 0] },  # stays put
    { side = "white", kind = "knight", at = [0, 1] },
    # Theirs
    { side = "red", kind = "pawn", at = [1, 3] },
]

[[hazards]]  # one is enough
kind = "rock"
at = [4, 4]

[rules]
slide = 5 # short

[challenge]
# Easy.
when = "defeated >= 1"
"""
CHANGES = [
    (("title",), "Forked"),
    (("best_streak",), 3),
    (("points",), 9),
    (("drawn",), {"terrain": "lake"}),
    (("pieces", 0, "at"), [1, 1]),
    (("pieces", 0, "moved"), True),
    (("pieces", 1), None),
    (("pieces", 3), {"side": "red", "kind": "rook", "at": [5, 5]}),
    (("hazards", 0, "age"), 2),
    (("hazards", 1), {"kind": "fire", "at": [5, 5]}),
    (("rules", "slide"), 6),
    (("rules", "waves", "every"), 2),
    (("challenge", "when"), ["round >= 2"]),
    (("challenge", "solution"), ["move 0,1 1,3"] * 9),
]


def comments(text):
    return re.findall("#.*", text)


@pytest.mark.parametrize(("route", "value"), CHANGES, ids=str)
def test_a_change_keeps_every_comment_and_the_other_lines(route, value):
    changed = with_value(BY_HAND, route, value)
    if value is not None:
        assert value_at(tomllib.loads(changed), route) == value
    assert comments(changed) == comments(BY_HAND)
    assert len(set(BY_HAND.splitlines()) - set(changed.splitlines())) <= 1


def test_what_it_writes_reads_as_a_person_would_write_it(desk):
    draft = desk.edit("siege", 'title = "Alone"\npieces = []\n')
    desk.paint("White: King", (0, 0))
    desk.paint("Red: Rook", (3, 4))
    desk.press("Details", "Points more", "Goal", "Add a condition", "Advanced", "Red pieces")
    desk.press("Goal 1 comparison", "Goal 1 less", "Goal 1 less", "Time limit")
    assert draft.text == (
        'title = "Alone"\n'
        "pieces = [\n"
        '    { side = "white", kind = "king", at = [0, 0] },\n'
        '    { side = "red", kind = "rook", at = [3, 4] },\n'
        "]\n"
        "points = 1\n\n"
        "[challenge]\n"
        'goal = "Red pieces at most 0."\n'
        'when = ["Red pieces: pieces[side=red] <= 0"]\n'
        "by_round = 3\n"
    )


def shipped():
    catalog = Catalog(safe=True)
    return [file for mod in catalog.mods.values() for file in mod.scenarios().values()]


def test_any_shipped_scenario_can_be_painted_and_undone(soak):
    catalog, dice = Catalog(safe=True), random.Random(1)
    for file in dice.sample(shipped(), soak(3, len(shipped()))):
        (plugins,) = sources.games_for(catalog, file)
        draft = sources.draft_from_file(catalog, file, plugins)
        assert (draft.complaint, draft.file) == (None, None)
        original, brushes = draft.text, painting.brushes_of(draft)
        for _ in range(8):
            square = dice.randint(0, 3), dice.randint(-2, 0)
            painting.paint(draft, dice.choice(brushes), square, None)
            if dice.random() < 0.3:
                painting.erase(draft, square, None)
            assert (problem_in(draft) is None) == (draft.complaint is None)
        while draft.can_undo:
            draft.undo()
        assert draft.text == original


@pytest.mark.parametrize("name", RULESETS)
def test_a_draft_of_a_match_starts_where_the_match_stands(name, soak):
    catalog, ruleset = Catalog(safe=True), ruleset_named(name)
    for seed in range(soak(1, 10)):
        match = new_match(ruleset, seed=seed, players=ruleset.table.players[-seed % 2 - 1])
        list(itertools.islice(moves(match, Stream(seed, "editor")), 9 + 7 * seed))
        draft = sources.draft_of(catalog, match)
        assert draft.complaint is None
        assert draft.start().state() == match.state()


@pytest.mark.parametrize(
    ("game", "text", "words", "squares"),
    [
        (
            "siege",
            'pieces = [{side="white", kind="king", at=[0,0]}, {side="red", kind="king", at=[2,5]}]',
            "Pieces: red has no King.",
            [(2, 5)],
        ),
        (
            "babel",
            "hosts = [{ at = [3, 3] }]",
            "Hosts: the one at 3,3 is not on a tile that Hosts can walk.",
            [(3, 3)],
        ),
        (
            "borderlines",
            'routes = [["Alder Reach", "Larkspur"]]',
            "Routes: Alder Reach to Larkspur must join two different friendly territories.",
            [(0, 0), (3, -2)],
        ),
        ("babel", "leaders = [{}, {army = 99}]", "Leaders 2 army: an Army has from 1", []),
        ("siege", '[challenge]\nwhen = "round >= 1"', "Goal: it is won before anything", []),
    ],
)
def test_an_impossible_position_is_pointed_out_where_it_is(desk, game, text, words, squares):
    desk.edit(game, text)
    assert desk.screen.problem.words.startswith(words)
    assert desk.screen.problem.squares == squares
    assert words in desk.text()
    assert desk.spots()["Test play"].reason
    marks = [item for item in desk.screen.board.items() if item.picture == "ui/warning"]
    assert len(marks) == len(squares)
    desk.press("Show me")
    assert desk.screen.tab == ("Board" if squares else "Goal" if "Goal" in words else "Details")


def test_a_draft_is_saved_even_if_the_list_of_drafts_cannot_be_read(home):
    home.mkdir(exist_ok=True)
    (home / "drafts.json").write_text('{"drafts": {},}')
    assert Draft(Catalog(), ["siege"], "points = 3").save().read_text() == "points = 3"


def test_a_key_that_starts_with_no_text_makes_a_sound_condition():
    condition = parse_condition(Measure("Banned", "banned", "").first_condition())
    assert [condition.holds({"banned": word}) for word in ("", "rook")] == [False, True]
