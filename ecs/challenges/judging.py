"""Holding a match to its goal.

A game's rules know nothing of the goal. `Progress` shows the challenge's result to everybody
else, and the game's own is put back whenever its rules run.
"""

import contextlib
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import msgspec

from ecs.challenges.conditions import parse_condition
from ecs.core.components import Challenge, Medal, OwnResult, Progress
from ecs.core.events import Event
from ecs.core.reader import Reader

if TYPE_CHECKING:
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


def challenge_of(world: Reader) -> Challenge | None:
    return next(iter(world.all(Challenge)), None)


@contextlib.contextmanager
def own_result(world: Reader) -> Iterator[None]:
    """Within the block, `Progress` is as the game's own rules left it."""
    challenge, shown = challenge_of(world), _result_in(world.progress)
    if challenge is not None:
        _show(world.progress, challenge.own)
    try:
        yield
    finally:
        if challenge is not None:
            _show(world.progress, shown)


def run_judged(world: "World", message: object) -> None:
    """Run a command in a challenge, and then see how the goal stands."""
    _show(world.progress, world.one(Challenge).own)
    world.run(message)
    judge(world)


def judge(world: "World") -> None:
    """Call it while `Progress` holds the game's own result."""
    challenge, progress = world.one(Challenge), world.progress
    own = challenge.own = _result_in(progress)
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
        _show(progress, OwnResult())


def measured_state(world: Reader) -> dict[str, Any]:
    """What conditions read: the game's own `state`, with `round` whatever the game calls it."""
    with own_result(world):
        state = {"round": world.progress.round} | world.ruleset.own_state(world)
        winners = world.progress.winners or ()
    # A game is "won" whoever wins it, but the goal is the people's.
    people = _people(challenge) if (challenge := challenge_of(world)) else []
    beaten = winners and people and set(people).isdisjoint(winners)
    return state | {"result": "lost"} if beaten else state


def state_with_goal(world: Reader) -> dict[str, Any]:
    """The public `state`. A game that has a `challenge` key of its own keeps it."""
    challenge = world.one(Challenge)
    with own_result(world):
        state = world.ruleset.own_state(world)
    measured = measured_state(world)
    terms = msgspec.to_builtins(msgspec.structs.asdict(challenge))
    del terms["own"]
    terms["progress"] = [
        {"when": text, "now": condition.reading(measured), "met": condition.holds(measured)}
        for text in challenge.when
        for condition in [parse_condition(text)]
    ]
    state.setdefault("challenge", msgspec.json.decode(msgspec.json.encode(terms)))
    return state | {"result": world.progress.result}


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


def _result_in(progress: Progress) -> OwnResult:
    return OwnResult(progress.result, progress.over, tuple(progress.winners or ()))


def _show(progress: Progress, ending: OwnResult) -> None:
    progress.result, progress.over = ending.result, ending.over
    progress.winners = list(ending.winners) or msgspec.UNSET
