import pytest

from ecs import Stream, let_bots_play
from ecs.core.events import seen_by
from ecs.turns.referee import Referee
from game.testing import play, start
from plugins.siege import api
from tests.plugins.siege.positions import FAR_KING, foggy, layout_of, melee

WHITE, RED = 0, 1
SIGHT = {"K": 4, "N": 5, "Q": 3, "R": 3, "B": 3, "P": 2}


def in_sight(layout, at, own=str.isupper):
    return any(api.distance(at, eye) <= SIGHT[n.upper()] for eye, n in layout.items() if own(n))


def shown(match):
    """Everything that white can be told."""
    view = match.view(WHITE)
    return (
        match.state(WHITE),
        match.legal(WHITE),
        match.ruleset.text(view),
        api.threats(view),
        api.attacked_squares(view, (-30, -30), (30, 30)),
        api.last_king_in_danger(view),
        api.last_moves(view),
        sorted(at for at, _ in view.index(api.Board).within((-30, -30), (30, 30))),
    )


@pytest.mark.parametrize(("letter", "sight"), SIGHT.items())
def test_sight_ranges(letter, sight):
    match = foggy({(0, 0): letter, (sight, -sight): "p", (0, sight + 1): "p", **FAR_KING})
    assert layout_of(match, WHITE) == {(0, 0): letter, (sight, -sight): "p", **FAR_KING}


def test_a_piece_moves_only_across_and_onto_what_its_side_sees():
    match = foggy({(0, 0): "R", (1, 9): "P", **FAR_KING})
    assert [y for x, y in api.moves(match.world, (0, 0)) if y > 0] == [1, 2, 3]
    assert match.play("move 0,0 0,4").error == "0,4 lies under the fog."
    assert not match.play("move 0,0 0,8").ok
    assert foggy({(0, 0): "R", (1, 6): "P", **FAR_KING}).play("move 0,0 0,8").ok


def test_positions_that_differ_only_under_the_fog_look_the_same(soak):
    for seed in range(soak(8, 100)):
        layout, dice = melee(seed, 16, 8), Stream(seed, "test")
        seen = {at: name for at, name in layout.items() if in_sight(layout, at)}
        dark = [at for at in api.around((0, 0), 13) if not in_sight(layout, at)]
        twins = [
            foggy(seen | {dice.choice(dark): dice.choice("pnbrq") for _ in range(n)}, points=30)
            for n in (0, 60)
        ]
        assert shown(twins[0]) == shown(twins[1])
        assert twins[0].legal() == twins[1].legal()
        for x, y in api.around((0, 0), 13):
            for command in (
                api.Move(dice.choice(list(seen)), (x, y)),
                api.Move((x, y), (0, 0)),
                api.Buy("pawn", (x, y)),
                api.Promote((x, y), "rook"),
            ):
                assert twins[0].world.refusal(command) == twins[1].world.refusal(command)
        command = dice.choice(twins[0].legal())
        first, second = (seen_by(match.play(command).events, WHITE) for match in twins)
        assert first == second


def test_an_enemy_turn_under_the_fog_shows_nothing():
    twins = foggy({(0, 0): "K"}), foggy({(0, 0): "K", (20, 20): "n", (-15, 0): "q"})
    told = []
    for match in twins:
        events = play(match, "end")
        assert match.legal(WHITE) == []
        events += [event for outcome in let_bots_play(match) for event in outcome.events]
        told.append((seen_by(events, WHITE), shown(match)))
    assert told[0] == told[1]
    assert len(twins[1]) == 4


@pytest.mark.parametrize(
    ("start_at", "to", "glimpse"),
    [((7, 1), (4, 1), (None, (4, 1))), ((4, 1), (7, 1), ((4, 1), None))],
)
def test_only_the_visible_end_of_a_move_is_told(start_at, to, glimpse):
    match = foggy({(0, 0): "K", start_at: "r"}, turn="red")
    events = match.play(api.Move(start_at, to)).events
    assert seen_by(events, WHITE) == [api.Moved("rook", *glimpse, side="red")]
    assert seen_by(events, RED) == [api.Moved("rook", start_at, to, side="red")]
    assert api.last_moves(match.view(WHITE)) == [api.Trail(*glimpse)]
    assert api.last_moves(match.view(RED)) == []


def test_a_blow_out_of_the_fog_does_not_say_where_it_came_from():
    match = foggy({(0, 0): "P", (0, 3): "r", **FAR_KING}, turn="red")
    events = seen_by(play(match, "move 0,3 0,0"), WHITE)
    assert [(event.start, event.to) for event in events] == [(None, (0, 0))] * 2
    assert layout_of(match, WHITE) == FAR_KING


def test_a_wave_shows_only_those_in_sight():
    match = start("siege", values={"fog": True})
    (arrived,) = seen_by(match.opening, WHITE)
    assert (arrived.arrivals, arrived.hidden) == ((), ())
    assert arrived.describe(match.view(WHITE)) == "Wave 1 gathers in the fog."


def test_red_knows_the_kings_and_nothing_else_that_it_cannot_see():
    known = {(0, 0): "K", (9, 9): "p", (8, 8): "N"}
    twins = foggy(known, turn="red"), foggy(known | {(9, 1): "R", (1, 8): "Q"}, turn="red")
    assert layout_of(twins[1], RED) == known
    first, second = ([o.command for o in let_bots_play(match)] for match in twins)
    assert first == second


@pytest.mark.parametrize("seed", range(2))
def test_cached_vision_stays_true_through_a_game(seed):
    match = start(
        "siege", seed=seed, values={"fog": True}, bots=["tactician"], scenario="night-watch"
    )
    for _ in filter(None, Referee(match, 16).bot_turns()):
        layout, board = layout_of(match), match.world.index(api.Board)
        assert board.vision == api.Board(match.world).vision
        for seat, own in ((WHITE, str.isupper), (RED, str.islower)):
            known = {at for at, name in layout.items() if name == "K" or in_sight(layout, at, own)}
            assert match.view(seat).index(api.Board).pieces.keys() == known
            assert layout_of(match, seat).keys() == known
