"""The order of play."""

from ecs import Event, Reader, World
from plugins.babel.components import Hand, Leader, Round, Turn, hand
from plugins.babel.rules.steps import (
    ActionEnds,
    HeavenNears,
    RoundBegins,
    StepCommand,
    TurnBegins,
    enter,
)


class Continue(StepCommand, frozen=True):
    """Play no Scheme."""

    form = "continue"
    steps = ("confusion", "bonus")


class RoundBegan(Event, frozen=True):
    tone = "hint"
    sound = "turn"
    round: int
    first: int

    def describe(self, world: Reader) -> str:
        return f"Round {self.round}. {world.names[self.first]} goes first."


def announce_round(world: World, _signal: RoundBegins) -> None:
    world.emit(RoundBegan(world.progress.round, world.one(Round).first))


def open_round(world: World, _signal: RoundBegins) -> None:
    # Any card causes the pause, so that a pause gives nothing away.
    if any(held.cards for _, held in world.each(Hand)):
        enter(world, "confusion")
    else:
        world.run(TurnBegins())


def begin_turn(world: World, _signal: TurnBegins) -> None:
    turn = world.one(Turn)
    turn.under_way, turn.bartered, turn.frenzied = True, False, False


def offer_action(world: World, _command: object) -> None:
    enter(world, "action")


def offer_bonus(world: World, _signal: ActionEnds) -> None:
    if hand(world, world.progress.active) and not world.one(Turn).frenzied:
        enter(world, "bonus")
    else:
        _end_turn(world)


def carry_on(world: World, _command: object) -> None:
    """End the pause in the `confusion` or `bonus` step."""
    if world.one(Turn).step == "confusion":
        world.run(TurnBegins())
    else:
        _end_turn(world)


def next_round(world: World, _command: object) -> None:
    progress, this_round = world.progress, world.one(Round)
    if not progress.over:
        progress.round += 1
        progress.active = this_round.first = _seat_after(world, this_round.first)
        this_round.taken.clear()
        world.run(RoundBegins())


def _end_turn(world: World) -> None:
    progress = world.progress
    progress.active = _seat_after(world, progress.active)
    world.one(Turn).under_way = False
    world.run(HeavenNears() if progress.active == world.one(Round).first else TurnBegins())


def _seat_after(world: Reader, seat: int) -> int:
    return (seat + 1) % len(world.each(Leader))
