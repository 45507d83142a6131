"""The search bot, at every kind of table."""

import pytest

from ecs import Command, Component, InputError, SetUp, Stream, Table, let_bots_play
from ecs.core.ruleset import Source
from ecs.core.standings import winners
from ecs.formats.codes import code_of, decode_code
from ecs.formats.saves import load_save
from ecs.kit.plugin import assemble
from ecs.opening import new_match
from ecs.search.thinking import Thinking
from ecs.turns.bots import hint_bot, think
from ecs.turns.referee import Referee
from tests.ecs.duels import Heap, Take, Track, nim, relay, signs, start


def choice(match, player, seat=0):
    return str(next(filter(None, think(match, match.view(seat), player))))


def with_mod(game, register, **options):
    return new_match(assemble(game, Source("mod", register=register)), **options)


@pytest.mark.parametrize("heap", [5, 6, 7, 9, 10])
def test_it_beats_perfect_play_from_a_won_position(heap):
    match = start(nim(heap=heap), bots=["search:400", "perfect"])
    let_bots_play(match)
    assert winners(match.world) == [0]


def test_it_is_deterministic_and_uses_the_playouts_it_is_given():
    logs = []
    for _ in range(2):
        match = start(nim(heap=40), bots=["search:15", "search:7"], seed=4)
        let_bots_play(match)
        logs.append(match.log.lines)
    assert logs[0] == logs[1]
    view = start(nim(heap=40)).view(0)
    thinking = Thinking(view, Stream(1, "bot"), "", None)
    list(thinking.best_by_tree(view.legal(), 37))
    assert thinking.playouts == 37


def test_it_cannot_see_a_choice_that_is_concealed():
    replies = {}
    for sign in ("rock", "paper", "scissors"):
        for seed in range(8):
            match = start(signs(), seed=seed)
            match.play(f"throw 0 {sign}")
            replies.setdefault(seed, set()).add(choice(match, "search:30", seat=1))
    assert all(len(same) == 1 for same in replies.values())
    assert len(set().union(*replies.values())) > 1


def test_it_takes_its_whole_turn_when_all_move_at_once():
    def scored(plugin):
        plugin.score(lambda world: sum(world.one(Track).run))
        plugin.guide_search(rounds=0)

    match = with_mod(relay(), scored, bots=["search:60"] * 3)
    let_bots_play(match)
    assert match.state()["run"] == [4, 4, 4]


class Vote(Component):
    holder: int
    vetoed: bool = False


class Veto(Command, frozen=True):
    form = "veto"

    def private_to(self, world):
        return world.one(Vote).holder

    def refusal(self, world):
        return "Once is enough." if world.one(Vote).vetoed else None


class Close(Command, frozen=True):
    form = "close"


def council(*, veto_wins, step=True):
    """Seat 1 may veto while the table decides."""

    def set_up(world, _signal):
        world.spawn(Vote(1))
        world.progress.shared = True

    def veto(world, _command):
        world.one(Vote).vetoed = True

    def close(world, _command):
        world.progress.finish("won", winners=[int(world.one(Vote).vetoed == veto_wins)])

    def register(plugin):
        plugin.table(Table(players=(2,)))
        plugin.components(Vote)
        plugin.commands(Veto, Close)
        if step:
            plugin.table_step(Close, lambda _world: [0, 1])
        plugin.system("set-up", set_up, on=SetUp)
        plugin.system("veto", veto, on=Veto)
        plugin.system("close", close, on=Close)

    return Source("council", register=register)


@pytest.mark.parametrize("veto_wins", [True, False])
@pytest.mark.parametrize("step", [True, False])
@pytest.mark.parametrize("first", ["human", "search:20"])
def test_it_has_its_say_while_the_table_decides(veto_wins, step, first):
    referee = Referee(start(council(veto_wins=veto_wins, step=step), bots=[first, "search:20"]))
    referee.let_bots_play()
    if first == "human":
        assert referee.send("close", [0]).ok
    assert winners(referee.match.world) == [1]


@pytest.mark.parametrize("veto_wins", [True, False])
def test_a_quick_person_does_not_cut_its_thinking_short(veto_wins):
    referee = Referee(start(council(veto_wins=veto_wins), bots=["human", "search:20"]))
    referee.send("close", [0])
    assert not referee.match.world.progress.over
    referee.let_bots_play()
    if veto_wins:  # Its veto asks everybody again.
        referee.send("close", [0])
    assert winners(referee.match.world) == [1]


def test_it_pauses_for_frames_while_it_thinks():
    match = start(nim(heap=200))
    assert next(think(match, match.view(0), "search:100000")) is None


def test_a_lent_evaluation_and_bot_are_used():
    def greedy(plugin):
        plugin.guide_search(
            evaluate=lambda world, seat: world.one(Heap).taken[seat] / 10,
            playout="perfect",
            rounds=0,
        )

    assert choice(with_mod(nim(heap=41), greedy), "search:12") == "take 3"


def test_a_shortlist_of_one_costs_no_playout():
    def only_two(plugin):
        plugin.guide_search(shortlist=lambda _view: [Take(2), Take(7)], evaluate=lambda *_: 1 / 0)

    assert choice(with_mod(nim(heap=41), only_two), "search") == "take 2"


def test_its_name_is_tidied_and_survives_a_code():
    match = start(nim(), bots=[" Search: 050 ", "SEARCH"])
    opened = load_save(match.ruleset, decode_code(code_of(match)))
    assert [seat.player for seat in opened.seats] == ["search:50", "search"]


@pytest.mark.parametrize("number", ["0", "", "-3", "lots", "1.5", "100001", "9" * 5000, "٣"])
def test_a_bad_number_of_playouts_is_refused(number):
    with pytest.raises(InputError, match="write search:N with from 1 to 100000 playouts"):
        start(nim(), bots=[f"search:{number}"])


def test_a_mods_own_bot_keeps_the_name():
    match = with_mod(nim(), lambda plugin: plugin.bot("search", lambda *_: Take(3)))
    assert (choice(match, "search"), choice(match, "search:300")) == ("take 3", "take 1")


def test_it_gives_the_hints_only_where_there_is_no_bot():
    games = nim(), signs(), signs(resamples=False)
    assert [hint_bot(assemble(game)) for game in games] == ["perfect", "search:300", "random"]


class Try(Command, frozen=True):
    form = "try {sides}"
    sides: int

    @classmethod
    def candidates(cls, world):
        return map(cls, range(12, 0, -1))


@pytest.mark.parametrize("seed", range(5))
def test_it_takes_the_one_win_that_no_die_can_spoil(seed):
    def roll(world, command):
        if world.stream("dice").roll(command.sides) > 1 or command.sides == 1:
            world.progress.finish("won", winners=[0])

    def register(plugin):
        plugin.commands(Try)
        plugin.system("try", roll, on=Try)

    assert choice(with_mod(nim(heap=40), register, seed=seed), "search:1") == "try 1"


class Wish(Command, frozen=True):
    form = "wish"


def wishing(effect):
    def register(plugin):
        plugin.commands(Wish)
        plugin.system("wish", lambda world, _: effect(world), on=Wish)

    return register


@pytest.mark.parametrize(
    ("heap", "effect", "played"),
    [
        (8, lambda world: world.progress.finish("won", winners=[0]), ["wish"]),
        (9, lambda world: world.progress.finish("won", winners=[1]), ["take 1"]),
        (9, lambda world: None, ["wish", "take 1"]),
        (9, lambda world: 1 / 0, ["take 1"]),
    ],
    ids=["good", "bad", "free", "broken"],
)
def test_a_games_own_bot_tries_a_mods_action_unless_it_does_harm(heap, effect, played):
    match = with_mod(nim(heap=heap), wishing(effect), bots=["perfect", "human"])
    let_bots_play(match)
    assert match.log.lines == played
