"""The referee and search ask the same seats in the same order."""

import itertools

import pytest

from ecs import SeatView, Stream
from ecs.core.declarations import Bot
from ecs.core.turn_order import Pass
from ecs.kit.plugin import assemble
from ecs.opening import new_match
from ecs.search.playout import Playout
from ecs.turns.referee import Referee
from game.mods.catalog import Catalog
from game.mods.scaffold import new_mod
from tests.ecs import duels
from tests.ecs.search.test_search import council
from tests.robustness.games import CATALOG, GAMES

SMALL = {
    "signs": duels.signs(),
    "signs-in-turn": duels.signs(shared=False),
    "relay": duels.relay(),
    "relay-without-the-second": duels.relay(waits_for=lambda _world: [0, 2]),
    "night": duels.night(),
    "council": council(veto_wins=True),
    "council-without-a-step": council(veto_wins=True, step=False),
}
MODES = [(game, mode.id) for game in GAMES for mode in CATALOG.modes_of(game) if mode.id != game]
TEMPLATES = ["ruleset", "duel", "cards"]


def ruleset_named(name):
    if name in SMALL:
        return assemble(SMALL[name])
    catalog = Catalog()
    if name in TEMPLATES:
        catalog.trust(name := new_mod(catalog, f"my-{name}", name).id)
    return catalog.build(name) if isinstance(name, str) else catalog.build(name[0], name[1:])


def pick(view, seed):
    """By the position alone, and by kind first, so that cards are drawn and turns end."""
    dice, legal = Stream(seed, f"{view.seat} at {view._world.steps}"), view.legal()
    kind = dice.choice(list(dict.fromkeys(map(type, legal))))
    return dice.choice([command for command in legal if type(command) is kind])


def spying_bot(asked, seed, *, interjects):
    def play(view, _dice):
        asked.append((view._world.steps, view.seat))
        return pick(view, seed)

    def interject(view):
        asked.append((view._world.steps, view.seat, "interjects"))
        command = pick(view, seed) if view.legal() else None
        return command if command and command.private_to(view._world) is not None else None

    return Bot(play, interject=interject if interjects else None)


@pytest.mark.parametrize("kind", ["plain", "interjecting", "searching"])
@pytest.mark.parametrize("name", [*GAMES, *MODES, *TEMPLATES, *SMALL], ids=str)
def test_a_playout_asks_as_the_referee_does(name, kind, soak, monkeypatch):
    ruleset, searches = ruleset_named(name), kind == "searching"
    for seed, players in itertools.product(range(soak(1, 4)), ruleset.table.players):
        asked = []
        spy = spying_bot(asked, seed, interjects=kind == "interjecting")
        ruleset.bots |= dict.fromkeys(["spy", *ruleset.table.enemies.values()], spy)
        # Search's own choices are left to the spy, so that only its place in the order counts.
        monkeypatch.setattr("ecs.turns.bots.is_search", lambda _, bot: bot == "spy" and searches)
        monkeypatch.setattr("ecs.turns.bots.search_bot", lambda *_, spy=spy: spy)
        match = new_match(ruleset, seed=seed, players=players, bots=["spy"] * players)
        playout = Playout(match.world.fork(), Stream(seed, "unused"))
        played = list(itertools.islice(filter(None, Referee(match).bot_turns()), 120))
        by_the_referee = asked.copy()
        asked.clear()
        if not searches:
            playout.lend("spy")
        while playout.world.steps < len(played):
            if not playout.let_a_bot_think():
                seat, legal = playout.to_decide()
                command = spy.play(SeatView(playout.world, seat), None)
                playout.play(seat, command if command in legal else Pass())
        assert asked == by_the_referee
        assert len(asked) >= len(played) > 0
        assert ruleset.state(playout.world) == match.state()


def test_a_playout_leaves_out_a_seat_that_the_step_does_not_wait_for():
    playout = Playout(duels.start(SMALL["relay-without-the-second"]).world, Stream(1, ""))
    asked = []
    while playout.progress.round == 1:
        asked.append(playout.to_decide()[0])
        playout.play(asked[-1], duels.Rest())
    assert asked == [0, 2]
