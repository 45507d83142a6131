"""Drawing a legal command without listing them all."""

from collections import Counter
from typing import Annotated

import pytest
from msgspec import Meta

from ecs import Command, Move, Stream
from ecs.core.onlooker import OnlookerView
from ecs.turns.bots import planner_of
from ecs.turns.referee import Referee
from tests.ecs.quarry.game import Cash, End, Lay, Roll, Take, mod, start


class Wave(Command, frozen=True):
    form = "wave {hand}"
    hand: int

    @classmethod
    def legal(cls, world):
        return map(cls, range(4))


def waving(plugin):
    plugin.commands(Wave)
    plugin.guard(Wave, lambda _world, wave: "Not that one." if wave.hand == 2 else None)
    plugin.guard(Take, lambda _world, take: "Not two." if take.gold == 2 else None)


@pytest.mark.parametrize("gold", [0, 9])
def test_the_random_bot_is_as_likely_to_play_each_legal_command_as_any_other(gold):
    terms = {"scenario": {"gold": [gold, 0]}, "values": {"goal": 99}, "bots": ["random"] * 2}
    match = start(mod("waving", waving), **terms)
    legal, each = match.legal(0), 400
    assert {Take, Cash, Wave} <= set(map(type, legal))
    assert (Lay in map(type, legal)) == bool(gold)
    planner, counts = planner_of(match, Referee(match).order, [match.view(0)]), Counter()
    for match.world.steps in range(each * len(legal)):
        counts[planner.next_move()[1]] += 1
    assert counts.keys() == set(legal)
    # Chi-squared, whose mean is one less than the number of commands.
    assert sum((count - each) ** 2 / each for count in counts.values()) < 2.5 * len(legal)


def test_a_move_is_asked_why_not_only_if_it_is_drawn():
    asked = []

    class Bid(Move, frozen=True):
        gold: Annotated[int, Meta(ge=1, le=900)]

        def why_not(self, world, seat):
            asked.append(self)
            return "Too much." if self.gold > 450 else None

    world, dice = (
        start(mod("bidding", lambda plugin: plugin.commands(Bid))).world,
        Stream(1, "test"),
    )
    drawn = [world.random_legal(dice) for _ in range(20)]
    assert len(asked) < 100
    assert set(drawn) <= set(world.legal())


def test_only_the_candidates_that_are_drawn_are_checked():
    checked = []

    class Count(Command, frozen=True):
        form = "count {number}"
        number: int

        def refusal(self, world):
            checked.append(self)
            return "Odd." if self.number % 2 else None

        @classmethod
        def candidates(cls, world):
            return map(cls, range(1000))

    world = start(mod("counting", lambda plugin: plugin.commands(Count))).world
    assert world.random_legal(Stream(1, "test")) == checked[-1]
    assert len(checked) < 10


def test_nothing_is_drawn_for_whoever_may_send_nothing():
    match, dice = start(), Stream(1, "test")
    assert match.view(1).random_legal(dice) is None
    assert OnlookerView(match.world).random_legal(dice) is None
    assert type(match.world.random_legal(dice, [0])) is Cash
    match.world.progress.finish("drawn")
    assert match.view(0).random_legal(dice) is None


def test_only_the_commands_of_the_present_step_are_asked():
    def stepped(plugin):
        plugin.commands_by_step(
            lambda world: "first" if world.progress.active == 0 else "later",
            lambda kind, step: kind is End or step == "later",
        )

    match = start(mod("stepped", stepped))
    assert match.legal() == [match.world.random_legal(Stream(1, "test"))] == [End()]
    match.play(End())
    assert Take(1) in match.legal()


def test_random_replies_in_a_challenge_are_those_that_stored_solutions_met():
    terms = {"goal": "Last.", "after_round": 3, "when": ["round > 1"], "seed": 5}
    match = start(scenario={"title": "Wait", "challenge": terms | {"bots": ["human", "random"]}})
    referee = Referee(match)
    for _ in range(3):
        referee.send("end")
        referee.let_bots_play()
    assert "; ".join(match.log.lines).startswith(
        "end; lay 0,1; take 1; take 3; take 3; lay 1,0; take 1; end; end; end; end; take 2; take 3"
    )


@pytest.mark.parametrize(("guarded", "calls"), [(False, 1), (True, 0)])
def test_kinds_are_listed_together_unless_one_is_guarded(guarded, calls):
    asked = []

    def both(_world):
        asked.append(True)
        return [Roll(), End()]

    def grouping(plugin):
        plugin.list_together([Roll, End], both)
        if guarded:
            plugin.guard(End, lambda _world, _end: "Stay.")

    legal = start(mod("grouping", grouping)).legal()
    assert (len(asked), legal.count(Roll()), legal.count(End())) == (calls, 1, calls)
