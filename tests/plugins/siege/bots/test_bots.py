import statistics

import pytest

from ecs import let_bots_play
from ecs.turns.referee import Referee
from game.testing import play, start
from plugins.siege import api
from plugins.siege.bots import judgement
from plugins.siege.bots.judgement import Landmarks, span
from tests.plugins.siege.positions import FAR_KING, layout_of, melee, reloaded, siege

#: Tuning used the seeds below 1000.
FRESH_SEEDS = range(1000, 1100)


def reply(layout, **keys):
    match = siege(layout, turn="red", **keys)
    let_bots_play(match)
    return match


def whites_turn(layout, **keys):
    match = siege(layout, bots=["tactician"], **keys)
    next(o for o in Referee(match).bot_turns() if o and o.command == api.End())
    return match


def test_the_last_king_is_taken_before_anything_else():
    match = reply({(0, 0): "K", (1, 0): "R", (0, 5): "q", (5, 5): "Q", (6, 6): "p"}, round=99)
    assert match.log.lines == ["move 0,5 0,0"]


def test_the_last_king_is_taken_when_another_move_opens_the_line():
    match = reply({(0, 0): "K", (0, 9): "r", (0, 5): "n", (2, 6): "Q"})
    assert match.log.lines == ["move 0,5 2,6", "move 0,9 0,0"]


def test_it_takes_the_most_valuable_piece_that_hangs():
    assert layout_of(reply({(0, 0): "r", (0, 5): "N", (-7, 0): "Q", **FAR_KING}))[-7, 0] == "r"


def test_it_prefers_a_piece_that_nothing_defends():
    layout = {(0, 0): "r", (0, 5): "B", (1, 6): "P", (-7, 0): "B", **FAR_KING}
    assert layout_of(reply(layout))[-7, 0] == "r"


def test_it_grows_warier_by_the_wave_and_bolder_in_a_lull():
    bait = {(0, 0): "q", (0, 2): "B", (1, 3): "P", (-1, 3): "P", (0, 6): "K", (0, 5): "P"}
    bait |= {(2, 4): "P", (-2, 4): "P"}
    rounds_and_lulls = ((1, 0), (200, 0), (200, 9))
    taken = [layout_of(reply(bait, round=r, lull=n))[0, 2] for r, n in rounds_and_lulls]
    assert taken == ["q", "B", "q"]


def test_every_enemy_closes_on_the_nearest_king():
    match = reply({(0, 0): "K", (60, 0): "K", (15, 3): "p", (45, 9): "n", (-20, 20): "b"})
    for move in api.last_moves(match.world):
        king = (60, 0) if move.start[0] > 30 else (0, 0)
        assert span(move.to, king) < span(move.start, king)
    assert len(api.last_moves(match.world)) == 3


def test_the_nearest_landmark_is_the_nearest():
    squares = list(melee(1, 30, 20))
    for at in api.around((0, 0), 25):
        assert span(Landmarks(squares).nearest(at), at) == min(span(s, at) for s in squares)


def test_a_fortress_cannot_stall_the_wariest_enemy():
    fortress = dict.fromkeys(api.around((0, 0), 2), "Q") | {(0, 0): "K"}
    match = siege(fortress, bots=["idle"], values={"enemy": {"wariness": 1}})
    let_bots_play(match, 60)
    assert match.state()["over"]


@pytest.mark.parametrize("seed", range(3))
def test_a_king_that_only_runs_is_caught(seed):
    match = siege({(0, 0): "K"}, seed=seed)
    while not match.world.progress.over and match.world.progress.round < 60:
        attacked = api.attacked_squares(match.world, (-99, -99), (99, 99))
        if steps := match.world.legal(api.Move):
            match.play(max(steps, key=lambda move: (move.to not in attacked, sum(move.to))))
        play(match, "end")
        let_bots_play(match)
    assert match.state()["over"]


def test_the_enemy_weighs_only_a_few_squares_between_frames(monkeypatch):
    slices = [0]

    def counted(*arguments):
        slices[-1] += 1
        return api.attackers(*arguments)

    monkeypatch.setattr(judgement, "attackers", counted)
    for _ in Referee(siege(melee(1, 700, 30), turn="red", round=90)).bot_turns():
        slices.append(0)
    assert sum(slices) > 500
    assert max(slices) <= 100


def test_other_things_equal_it_keeps_support():
    def stepped_west(rook):
        layout = {(0, 0): "K", (20, 20): "p", rook: "r"}
        return sum((19, 20) in layout_of(reply(layout, seed=seed)) for seed in range(20))

    # The pawn, being nearer, moves first; only the first rook would guard it on 19,20.
    assert stepped_west((19, 30)) > stepped_west((25, 30))


def test_the_tactician_frees_a_smothered_king():
    walls = dict.fromkeys(api.around((0, 0), 1), "P")
    match = whites_turn(walls | {(0, 0): "K", (1, 2): "n"})
    assert not api.last_king_in_danger(match.world)


def test_the_tactician_takes_what_hangs_and_leaves_bait():
    match = whites_turn({(0, 0): "K", (1, 0): "R", (1, 4): "p", (2, 5): "p", (5, 0): "n"})
    assert layout_of(match)[5, 0] == "R"
    assert layout_of(whites_turn({(0, 0): "K", (1, 0): "R", (1, 4): "p", (2, 5): "p"}))[1, 4] == "p"


def test_the_tactician_shops_and_promotes():
    match = whites_turn({(0, 0): "K", (1, 1): ("P", 3)}, points=20)
    assert sorted(layout_of(match).values()) == ["K", "P", "Q", "R"]


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("shift", [(10**12, 10**12), (-(10**12) - 7, 10**12 + 5)])
def test_a_position_shifted_by_a_trillion_plays_the_same(fog, shift):
    layout, games = layout_of(start("siege")), []
    for dx, dy in ((0, 0), shift):
        moved = {(x + dx, y + dy): name for (x, y), name in layout.items()}
        match, history = siege(moved, bots=["tactician"], values={"fog": fog}, points=30), []
        for _ in filter(None, Referee(match, 12).bot_turns()):
            pieces = match.world.index(api.Board).pieces
            history.append({(x - dx, y - dy): piece.kind for (x, y), piece in pieces.items()})
        games.append(history)
    assert games[0] == games[1]
    assert len(games[0]) > 100


@pytest.mark.parametrize("fog", [False, True])
def test_a_loaded_game_goes_on_the_same_and_its_log_needs_no_bots(fog):
    match = start("siege", bots=["tactician"], values={"fog": fog})
    let_bots_play(match, 7)
    twin = reloaded(match)
    let_bots_play(match, 14)
    let_bots_play(twin, 14)
    assert twin.log.lines == match.log.lines
    by_hand = start("siege", values={"fog": fog})
    play(by_hand, *match.log.lines)
    assert by_hand.state() == match.state()


def games(bot, preset, seeds):
    for seed in seeds:
        match = start("siege", seed=seed, preset=preset, bots=[bot])
        events = [event for outcome in let_bots_play(match) for event in outcome.events]
        assert match.world.progress.over
        crowned = any(isinstance(event, api.Bought) and event.kind == "king" for event in events)
        yield match.world.progress.round, crowned


def test_a_player_who_never_moves_loses_by_round_fifteen(soak):
    rounds = [last for last, _ in games("idle", "normal", FRESH_SEEDS[: soak(10, 100)])]
    print(f"idle: median {statistics.median(rounds)}, {min(rounds)} to {max(rounds)}")
    assert max(rounds) <= 15


@pytest.mark.full
def test_balance():
    medians, crowned = {}, {}
    for preset in ("easy", "normal", "hard"):
        rounds, kings = zip(*games("tactician", preset, FRESH_SEEDS), strict=True)
        medians[preset], crowned[preset] = statistics.median(rounds), sum(kings)
        print(f"{preset}: median {medians[preset]}, {min(rounds)} to {max(rounds)}, {sum(kings)}")
    assert 20 <= medians["normal"] <= 35
    assert crowned["normal"] >= len(FRESH_SEEDS) / 3
    assert medians["easy"] > medians["normal"] > medians["hard"]
