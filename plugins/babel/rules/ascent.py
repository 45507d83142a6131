"""Raising Babel, and the Stages that it passes through."""

from ecs import Event, Reader, Square, World
from plugins.babel.components import Babel, ConfusionDeck
from plugins.babel.grid import BABEL
from plugins.babel.rules.actions import Action, Purchase, take
from plugins.babel.rules.beacons import call_for_beacons
from plugins.babel.rules.confusion import cards_of_stage
from plugins.babel.rules.ending import end_game
from plugins.babel.rules.hosts import on_foundation
from plugins.babel.rules.prestige import award
from plugins.babel.rules.steps import ActionEnds
from plugins.babel.rules.wounds import face_needed
from plugins.babel.rules.wrath import heaven_stage
from plugins.babel.terms import LAST_STAGE, STAGE_NAMES, STAGE_NUMERALS, goods_text
from plugins.babel.values import Values, Wrath, scale, wrath_scale


class RaiseBabel(Action, frozen=True):
    form = "babel"

    @classmethod
    def obstacle(cls, world: Reader) -> str | None:
        return "A Host is on the Foundation." if on_foundation(world) else None


class PieceAdded(Purchase, frozen=True):
    tone = "good"
    sound = "build"
    height: int
    #: The Stage in force before it.
    stage: int

    def describe(self, world: Reader) -> str:
        name, price = world.names[self.seat], goods_text(self.paid)
        return f"{name} raises Babel to {self.height} of {full_height(world)} for {price}."

    def marked_squares(self) -> list[Square]:
        return [BABEL]


class StageBegan(Event, frozen=True):
    tone = "hint"
    sound = "fanfare"
    story_weight = 7
    stage: int
    defence: int

    def describe(self, world: Reader) -> str:
        return f"{stage_name(self.stage)} begins. Hosts have Defence {self.defence}."

    def describe_on_board(self, world: Reader) -> str:
        needed = face_needed(world, self.defence)
        return f"{stage_name(self.stage)} begins. It takes a {needed} or more to hit a Host."


def stage_name(stage: int) -> str:
    return f"Stage {STAGE_NUMERALS[stage]}: {STAGE_NAMES[stage]}"


def stage_height(world: Reader) -> int:
    """The pieces in each Stage."""
    return scale(world).pieces + (world.values(Wrath).level and wrath_scale(world).more_pieces)


def full_height(world: Reader) -> int:
    return stage_height(world) * LAST_STAGE


def stage_at_height(world: Reader, height: int) -> int:
    return min(LAST_STAGE, height // stage_height(world) + 1)


def add_piece(world: World, _command: RaiseBabel) -> None:
    babel, seat = world.one(Babel), world.progress.active
    paid = take(world, "babel")
    babel.pieces.append(seat)
    world.emit(PieceAdded(seat, paid, len(babel.pieces), babel.stage))
    award(world, seat, world.values(Values).prestige.piece[babel.stage - 1], "babel")


def climb(world: World, _command: RaiseBabel) -> None:
    babel = world.one(Babel)
    if len(babel.pieces) >= full_height(world):
        end_game(world, "won")
    elif stage_at_height(world, len(babel.pieces)) > babel.stage:
        babel.stage += 1
        world.one(ConfusionDeck).pile += cards_of_stage(world, babel.stage)
        world.emit(StageBegan(babel.stage, scale(world).defence[heaven_stage(world) - 1]))
        call_for_beacons(world)
    else:
        world.run(ActionEnds())
