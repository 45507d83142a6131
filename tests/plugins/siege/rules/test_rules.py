import pytest

from ecs import Figure
from game.testing import play, start
from plugins.siege import api
from tests.plugins.siege.positions import FAR_KING, layout_of, lines, reloaded, siege

KING = {(0, 0): "K"}


def firing_line(victims):
    """A rook facing each victim, and the moves that take them."""
    layout = {(x, 0): "R" for x in range(len(victims))} | FAR_KING
    layout |= {(x, 5): victim for x, victim in enumerate(victims)}
    return siege(layout), [f"move {x},0 {x},5" for x in range(len(victims))]


def paid(events):
    return [event.points for event in events if isinstance(event, api.EnemyDefeated)]


def test_two_pawns_a_knight_and_a_rook_pay_twelve():
    match, moves = firing_line("ppnr")
    assert paid(play(match, *moves)) == [1, 1, 4, 6]
    state = match.state()
    assert [state[key] for key in ("points", "streak", "best_streak", "defeated")] == [12, 4, 4, 4]


def test_the_streak_bonus_stops_at_three():
    match, moves = firing_line("bq" + "p" * 11)
    assert paid(play(match, *moves)) == [3, 9, 2, 2, 2, 3, 3, 3, 4, 4, 4, 4, 4]


def test_a_turn_without_a_capture_resets_the_streak():
    match, moves = firing_line("pp")
    play(match, *moves)
    match = reloaded(match)
    play(match, "end", "end")
    assert match.state()["streak"] == 2
    assert api.StreakBroken(2) in play(match, "end")
    assert (match.state()["streak"], match.state()["best_streak"]) == (0, 2)


def test_the_enemy_earns_nothing_and_leaves_a_trail():
    match = siege({(0, 0): "Q", (0, 5): "r", **FAR_KING}, turn="red")
    moved, lost = play(match, "move 0,5 0,0")
    assert (moved.side, moved.kind, moved.start, moved.to) == ("red", "rook", (0, 5), (0, 0))
    assert lost.describe(match.world) == "An enemy rook takes your queen on 0,0."
    play(match, "end")
    assert (match.state()["points"], match.state()["defeated"]) == (0, 0)
    assert api.last_moves(reloaded(match).world) == [api.Trail((0, 5), (0, 0))]
    play(match, "end")
    assert api.last_moves(match.world) == []


def test_prices_and_limits():
    world = start("siege").world
    prices = {"pawn": 2, "knight": 6, "bishop": 6, "rook": 10, "queen": 18, "king": 24}
    assert list(api.for_sale(world).items()) == list(prices.items())
    assert [api.limit(world, kind) for kind in prices] == [8, 2, 2, 2, 1, None]
    assert [api.count(world, kind) for kind in prices] == [4, 2, 1, 1, 0, 1]


def test_a_third_king_makes_room_for_a_fifth_rook():
    match = siege({**KING, (1, 0): "K", **{(x, 9): "R" for x in range(4)}}, points=34)
    assert match.play("buy rook 0,1").error == "The rook limit is 4; another King raises it."
    events = play(match, "buy king 0,2", "buy rook 0,4")
    state = match.state()
    assert (state["points"], state["purchased"], state["largest_army"]) == (0, 2, 8)
    assert Figure("Points spent", "rook", 10) in events[1].figures()
    assert "already moved" in match.play("move 0,4 0,5").error


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("buy queen 0,1", "The queen costs 18 points, and you have 10."),
        ("buy pawn 0,3", "A new piece goes within 2 of a King."),
        ("buy pawn 2,2", "2,2 is not free."),
        ("buy pwn 0,1", "unknown piece 'pwn'; did you mean 'pawn'?"),
    ],
)
def test_a_refused_purchase_says_why(line, reason):
    assert siege({**KING, (2, 2): "p"}, points=10).play(line).error == reason


def test_the_shop_lists_each_free_square_near_a_king():
    match = siege({**KING, (2, 2): "p"}, points=2)
    free = sorted(set(api.around((0, 0), 2)) - {(0, 0), (2, 2)})
    assert match.world.legal(api.Buy) == [api.Buy("pawn", at) for at in free]
    play(match, "end")
    assert {line.split()[0] for line in lines(match.legal())} == {"move", "end"}


def test_losing_a_king_only_blocks_purchases():
    queens = {(5, 7): "Q", (6, 8): "Q"}
    match = siege({**KING, (9, 0): "K", (9, -4): "r", **queens}, turn="red", points=99)
    play(match, "move 9,-4 9,0", "end")
    assert layout_of(match) == {**KING, (9, 0): "r", **queens}
    assert api.shop_refusal(match.world, "queen").startswith("The queen limit is 1")


def test_a_pawn_with_three_captures_spends_its_move_on_promotion():
    match = siege({(0, 0): ("P", 2), (1, 1): "p", (5, 5): "N", (6, 6): "N", **FAR_KING})
    assert match.play("promote 0,0 rook").error == "It needs 3 captures, and has 2."
    play(match, "move 0,0 1,1")
    assert "already moved" in match.play("promote 1,1 rook").error
    play(match, "end", "end")
    assert lines(match.world.legal(api.Promote)) == ["promote 1,1 bishop", "promote 1,1 rook"]
    assert "limit" in match.play("promote 1,1 knight").error
    assert "one of" in match.play("promote 1,1 queen").error
    assert "Only a pawn" in match.play("promote 5,5 rook").error
    play(match, "promote 1,1 rook")
    assert (layout_of(match)[1, 1], api.count(match.world, "pawn")) == ("R", 0)
    assert "already moved" in match.play("move 1,1 1,2").error


def test_red_pawns_are_never_promoted():
    assert not siege({**KING, (5, 5): ("p", 3)}, turn="red").play("promote 5,5 rook").ok


@pytest.mark.parametrize("fog", [False, True])
def test_undo_takes_back_the_whole_turn_and_no_more(fog):
    layout = {**KING, (1, 0): "R", (1, 3): "n", (1, 6): "q", (-1, 0): ("P", 3)}
    match = siege(layout, values={"fog": fog})
    before = match.state(), match.state(0), match.legal()
    play(match, "move 1,0 1,3", "buy pawn 0,1", "promote -1,0 rook")
    assert [match.undo().ok for _ in range(4)] == [True, True, True, False]
    assert (match.state(), match.state(0), match.legal()) == before
    play(match, "move 1,0 1,3", "end")
    assert not match.undo().ok


def test_the_siege_ends_with_the_last_king_and_is_scored():
    match = siege({**KING, (0, 5): "r"}, round=12, defeated=20, best_streak=7, turn="red")
    ended = play(match, "move 0,5 0,0")[-1]
    assert ended == api.SiegeEnded(round=12, wave=4, score=245)
    assert list(ended.figures()) == [Figure("Wave that ended the siege", "wave 4")]
    assert [part.points for part in api.score_parts(match.world)] == [110, 100, 35]
    state = reloaded(match).state()
    assert (state["over"], state["result"], state["score"]) == (True, "lost", 245)
    assert match.legal() == []


def test_milestones_and_their_achievements():
    match = siege(KING, values={"waves": {"every": 100}})
    events = play(match, *["end"] * 70)
    assert [e.round for e in events if isinstance(e, api.MilestoneReached)] == [10, 20, 30]
    earned = [a.id for e in events for a in match.ruleset.achievements if a.earned(match.world, e)]
    assert earned == ["round-10", "round-20", "round-30"]


def test_achievements_of_the_field():
    layout = {**KING, (1, 1): "P", (2, 2): "q", (-1, 0): ("P", 3)}
    match = siege(layout | {(x, -9): "N" for x in range(36)}, streak=24, points=24)
    events = play(match, "move 1,1 2,2", "promote -1,0 rook", "buy king 0,1")
    assert {
        a.id for e in events for a in match.ruleset.achievements if a.earned(match.world, e)
    } == {"giant-killer", "relentless", "from-the-ranks", "dynasty", "grand-army"}


def test_the_tutorial_can_be_followed():
    tutorial = start("siege").ruleset.tutorial
    match = start("siege", scenario=tutorial.scenario, seed=tutorial.seed)
    for lesson in tutorial.lessons:
        if lesson.until:
            outcome = match.play(lesson.example)
            assert outcome.ok
            assert isinstance(outcome.command, lesson.until)


def test_the_rulebook_quotes_the_rules_in_force():
    match = start("siege", settings=["slide=7", "pieces.queen.price=21", "fog=true"])
    texts = {e.title: e.text for c in match.ruleset.rulebook[0](match.world) for e in c.entries}
    assert texts["Queen"] == (
        "Slides up to 7 squares along any row, column or diagonal. Costs 21, up to 1 for each "
        "King. Attacks from wave 5, and pays 9 when captured. Sees 3 squares."
    )
