import copy

import msgspec
import pytest

from ecs import InputError, Position, let_bots_play
from ecs.formats.saves import load_save, save_of
from game.testing import assert_conforms, play, start
from plugins.siege.api import Board, Piece, add_piece, remove_piece
from tests.plugins.siege.positions import foggy, layout_of, pieces, siege

KING = {(0, 0): "K"}


def test_the_state_of_a_new_game():
    state = start("siege").state()
    expected = {"round": 1, "wave": 1, "points": 0, "streak": 0, "best_streak": 0, "defeated": 0}
    expected |= {"purchased": 0, "over": False, "result": None, "score": 0, "largest_army": 9}
    assert state.items() >= expected.items()
    king = {"side": "white", "kind": "king", "at": [0, 0], "moved": False, "captures": 0}
    assert king in state["pieces"]


@pytest.mark.parametrize("rounds", [8, 200])
def test_a_state_is_its_own_scenario(rounds):
    match = start("siege", bots=["tactician"], preset="hard")
    let_bots_play(match, rounds)
    assert match.state()["over"] == (rounds == 200)
    assert start("siege", scenario=match.state()).state() == match.state()


def test_a_scenario_starts_with_exactly_its_pieces():
    match = siege({**KING, (3, 3): "q"}, round=7, wave=99, streak=4, over=True)
    assert layout_of(match) == {**KING, (3, 3): "q"}
    assert [match.state()[key] for key in ("wave", "best_streak", "over")] == [3, 4, False]


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize(
    ("scenario", "complaint"),
    [
        ({"pieces": []}, "pieces: white needs a King"),
        ({"pieces": pieces({**KING, (1, 1): "k"})}, r"pieces\[1\]: red has no King"),
        ({"pieces": pieces(KING) * 2}, r"pieces\[1\].at: two pieces stand on 0,0"),
        ({"pieces": pieces({**KING, (1, 1): "qeen"})}, "did you mean 'queen'"),
        ({"pieces": pieces({(10**16, 0): "K"})}, r"pieces\[0\].at"),
        ({"streak": 3, "best_streak": 2}, "best_streak"),
        ({"captured": True}, "captured"),
        ({"points": -1}, "points"),
        ({"round": 0}, "round"),
    ],
)
def test_an_impossible_scenario_is_refused(scenario, complaint, fog):
    with pytest.raises(InputError, match=complaint):
        start("siege", scenario=scenario, values={"fog": fog})


@pytest.mark.parametrize(
    ("entity", "component", "change"),
    [
        (0, "progress", {"over": True, "result": "lost"}),
        (0, "progress", {"result": "won"}),
        (0, "progress", {"shared": True}),
        (0, "progress", {"round": 10**18}),
        (0, "position", {"at": [7, 7]}),
        (1, "tally", None),
        (1, "tally", {"largest_army": 0}),
        (1, "trails", None),
        (1, "trails", {"moves": [{"start": None, "to": None}]}),
        (2, "tally", {}),
        (2, "piece", {"side": "red"}),
        (2, "piece", {"kind": "pawn"}),
        (3, "piece", {"kind": "dragon"}),
        (3, "position", None),
        (3, "position", {"at": [0, 0]}),
        (3, "position", {"at": [10**18, 0]}),
    ],
)
def test_an_impossible_save_is_refused(entity, component, change):
    match = foggy({**KING, (3, 3): "q"})
    save = save_of(match)
    snapshot = copy.deepcopy(save.snapshot)
    components = snapshot.entities[entity]
    if change is None:
        del components[component]
    else:
        components[component] = components.get(component, {}) | change
    with pytest.raises(InputError) as refusal:
        load_save(match.ruleset, msgspec.structs.replace(save, snapshot=snapshot))
    assert "failed while" not in str(refusal.value)


@pytest.mark.parametrize(
    ("setting", "complaint"),
    [
        ("pieces.king.wave=3", "red has no King"),
        ("pieces.rook.slides=[[0, 0]]", "goes nowhere"),
        ("promotion.into=['rok']", "did you mean 'rook'"),
        ("army=[['pawn']]", "needs a king"),
        ("waves.every=0", "waves.every"),
    ],
)
def test_impossible_rule_values_are_refused(setting, complaint):
    with pytest.raises(InputError, match=complaint):
        start("siege", settings=[setting])


def test_the_text_board():
    match = foggy({**KING, (2, 0): "n", (6, 0): "q", (40, 1): "R"}, points=5)
    lines = match.ruleset.text(match.view(0)).splitlines()
    assert lines[0] == "Round 1  wave 1 (next in 3)  points 5  streak 0  defeated 0"
    assert "".join(lines[15].split()) == "0~~~~~~~~....K.n..~~~~~~~~"
    assert lines[-1] == "Further off: R 40,1"


@pytest.mark.parametrize("name", ["two-thrones", "night-watch"])
def test_a_shipped_scenario_gives_the_player_a_chance(name):
    match = start("siege", scenario=name)
    play(match, "end")
    let_bots_play(match)
    assert not match.state()["over"]


@pytest.mark.full
def test_conformance():
    assert_conforms("siege", thorough=True)


def test_the_text_boards_western_columns_keep_their_signs():
    match = siege(KING)
    assert match.ruleset.text(match.world).splitlines()[2].startswith("   -12-11-10 -9 -8")


@pytest.mark.parametrize("fog", [False, True])
def test_the_board_hears_of_pieces_that_a_mod_spawns_and_despawns_itself(fog):
    match = siege({(0, 0): "K"}, values={"fog": fog})
    world, before = match.world, match.legal()
    board = world.index(Board)
    entity = world.spawn(Piece("white", "rook"), Position((1, 0)))
    add_piece(world, (5, 5), Piece("white", "rook"))
    assert (board.counts["rook"], board.vision) == (2, Board(world).vision)
    assert "move 1,0 2,0" in map(str, match.legal())
    world.despawn(entity)
    remove_piece(world, (5, 5))
    assert (board.counts["rook"], match.legal()) == (0, before)
