"""Holding a match to its goal.

A game's rules know nothing of the goal. `Progress` holds the challenge's result for everybody
else, and the game's own is put back while its rules apply a command.
"""

from collections.abc import Sequence
from typing import Any

import msgspec

from ecs.basics.errors import InputError
from ecs.challenges.conditions import parse_condition
from ecs.challenges.goal import Challenge, Medal
from ecs.core.commands import Command
from ecs.core.components import OwnResult
from ecs.core.events import Event
from ecs.core.onlooker import OnlookerView
from ecs.core.reader import Reader
from ecs.core.ruleset import Ruleset, Source
from ecs.core.seat_view import SeatView
from ecs.core.world import World


class ChallengeWon(Event, frozen=True):
    tone = "good"
    sound = "win"
    story_weight = 9
    #: A daily game has a score in its place.
    medal: Medal | None

    def describe(self, world: Reader) -> str:
        return f"The goal is met: a {self.medal} medal." if self.medal else "The goal is met."


class ChallengeLost(Event, frozen=True):
    tone = "bad"
    sound = "lose"
    story_weight = 9
    out_of_time: bool

    def describe(self, world: Reader) -> str:
        return f"{'Time has run out' if self.out_of_time else 'It is over'}, with the goal unmet."


class RulesetWithGoals(Ruleset):
    """Every game can be played as a challenge, so plugins are assembled into one of these."""

    def __init__(self, sources: Sequence[Source]) -> None:
        super().__init__(sources)
        # No class has such a name, so it takes none from a mod.
        self.component_names[Challenge] = "engine:challenge"
        self.claims["scenario key", "challenge"] = "the engine"

    def apply(self, world: World, command: Command) -> None:
        if world.each(Challenge):
            world.one(Challenge).own.show_in(world.progress)
            Ruleset.apply(self, world, command)
            judge(world)
        else:
            Ruleset.apply(self, world, command)

    def validate(self, world: World) -> None:
        goals = world.all(Challenge)
        if goals[1:] or any(goal.own.over and not world.progress.over for goal in goals):
            raise InputError("challenge: there is one at most, and it ends with the game")
        super().validate(_with_own_result(world))

    def named_winners(self, world: Reader) -> Sequence[int]:
        if any(challenge.when for challenge in world.all(Challenge)):
            return world.progress.winners or ()
        return super().named_winners(world)

    def state(self, world: Reader) -> dict[str, Any]:
        if (challenge := challenge_of(world)) is None:
            return super().state(world)
        terms, measured = msgspec.structs.asdict(challenge), measured_state(world)
        del terms["own"]
        terms["progress"] = [
            {"when": text, "now": condition.reading(measured), "met": condition.holds(measured)}
            for text in challenge.when
            for condition in [parse_condition(text)]
        ]
        plain = msgspec.json.decode(msgspec.json.encode(terms))
        return own_state(world) | {"result": world.progress.result, "challenge": plain}


def challenge_of(world: Reader) -> Challenge | None:
    return next(iter(world.all(Challenge)), None)


def judge(world: World) -> None:
    """Call it while `Progress` holds the game's own result."""
    challenge, progress = world.one(Challenge), world.progress
    own = challenge.own = OwnResult.of(progress)
    out_of_time = progress.round > (challenge.last_round or progress.round)
    if not challenge.when and (own.result or not out_of_time):
        progress.over = own.result is not None
        return
    state = measured_state(world)
    fell = own.result == "lost" and all(
        parse_condition(text).path != ("result",) for text in challenge.when
    )
    counts = (out_of_time or own.over) if challenge.after_round else not out_of_time
    if challenge.when and counts and not fell and _all_hold(challenge.when, state):
        challenge.medal = _medal(challenge, state)
        progress.finish("won", _people(challenge))
        world.emit(ChallengeWon(None if challenge.daily else challenge.medal))
    elif out_of_time or own.over:
        progress.finish("lost")
        world.emit(ChallengeLost(out_of_time and not challenge.after_round))
    else:
        OwnResult().show_in(progress)


def own_state(world: Reader) -> dict[str, Any]:
    """The `state` that the game would have with no goal."""
    seen: Reader = world
    if isinstance(world, World):
        seen = _with_own_result(world)
    elif isinstance(world, SeatView) and (own := _with_own_result(world._world)) != world._world:
        seen = OnlookerView(own) if isinstance(world, OnlookerView) else SeatView(own, world.seat)
    return Ruleset.state(world.ruleset, seen)


def measured_state(world: Reader) -> dict[str, Any]:
    """What conditions read: the game's own `state`, with `round` whatever the game calls it."""
    state = {"round": world.progress.round} | own_state(world)
    # A game is "won" whoever wins it, but the goal is the people's.
    if (challenge := challenge_of(world)) and (winners := challenge.own.winners):
        people = _people(challenge)
        if people and set(people).isdisjoint(winners):
            state["result"] = "lost"
    return state


def _with_own_result(world: World) -> World:
    """The world as its rules left it: a copy, once the goal has another result than theirs."""
    challenge = challenge_of(world)
    if challenge is None or challenge.own == OwnResult.of(world.progress):
        return world
    twin = world.fork()
    twin.progress.unfinished = msgspec.UNSET
    challenge.own.show_in(twin.progress)
    return twin


def _people(challenge: Challenge) -> list[int]:
    return [seat for seat, player in enumerate(challenge.bots) if player == "human"]


def _medal(challenge: Challenge, state: dict[str, Any]) -> Medal:
    if not _all_hold(challenge.silver, state):
        return "bronze"
    if _all_hold(challenge.gold, state):
        return "gold"
    return "silver" if challenge.silver else "bronze"


def _all_hold(conditions: Sequence[str], state: dict[str, Any]) -> bool:
    return all(parse_condition(text).holds(state) for text in conditions)
