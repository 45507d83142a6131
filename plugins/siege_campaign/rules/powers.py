"""The relics that you use yourself, once a wave, on a piece."""

from collections.abc import Iterable
from typing import Self

from ecs import Command, Reader, Square, World, unknown
from plugins.siege import api as siege
from plugins.siege.api import KING, Board, distance
from plugins.siege_campaign.rules.relics import spelling
from plugins.siege_campaign.rules.strikes import stir
from plugins.siege_campaign.run import WHITE, Kit, Run, enlist, is_boss, nearest_king, slay
from plugins.siege_campaign.values import Relic

#: What each asks you to pick.
POWERS = {
    "swap": "Pick the piece that swaps places with its nearest King.",
    "smite": "Pick an enemy near a King to kill.",
    "refresh": "Pick one of your pieces that has moved.",
    "convert": "Pick a lesser enemy near a King to win over.",
}


class Use(Command, frozen=True):
    form = "use {relic} {at}"
    relic: str
    at: Square

    def refusal(self, world: Reader) -> str | None:
        if reason := power_refusal(world, self.relic):
            return reason
        relic = world.index(Kit).held[self.relic]
        return None if _suits(world, relic, self.at) else POWERS[relic.effect]

    @classmethod
    def legal(cls, world: Reader) -> Iterable[Self]:
        return [cls(name, at) for name in powers(world) for at in targets(world, name)]

    def respelled(self, world: Reader) -> Self:
        return type(self)(spelling(world, self.relic), self.at)

    def private_to(self, world: Reader) -> int | None:
        return WHITE if world.values(siege.Values).fog else None


def powers(world: Reader) -> list[str]:
    return [name for name, relic in world.index(Kit).held.items() if relic.effect in POWERS]


def power_refusal(world: Reader, name: str) -> str | None:
    """Why a relic cannot be used now, on anything."""
    if name not in powers(world):
        return unknown("relic to use", name, powers(world))
    if siege.side_to_move(world) != "white":
        return "Relics are used in your own turn."
    return "It is spent until the next wave." if name in world.one(Run).spent else None


def targets(world: Reader, name: str) -> list[Square]:
    if power_refusal(world, name):
        return []
    relic = world.index(Kit).held[name]
    return sorted(at for at in world.index(Board).pieces if _suits(world, relic, at))


def _suits(world: Reader, relic: Relic, at: Square) -> bool:
    board = world.index(Board)
    piece = board.armies["white" if relic.effect in ("swap", "refresh") else "red"].get(at)
    if piece is None or not board.sees("white", at):
        return False
    if piece.side == "white":
        return piece.kind != KING if relic.effect == "swap" else piece.moved
    near = any(distance(at, king) <= relic.amount for king in board.kings)
    willing = relic.effect == "smite" or piece.kind in relic.against
    return near and willing and not is_boss(world, piece.kind)


def use(world: World, command: Use) -> None:
    board, at, relic = world.index(Board), command.at, world.index(Kit).held[command.relic]
    kind = board.pieces[at].kind
    world.one(Run).spent.append(command.relic)
    match relic.effect:
        case "swap":
            throne = nearest_king(world, at)
            piece = siege.remove_piece(world, at)
            siege.move_piece(world, throne, at)
            siege.add_piece(world, throne, piece)
            stir(world, relic, f"your King and your {kind} swap places", at)
        case "smite":
            stir(world, relic, f"it strikes the {kind}", at)
            slay(world, at, relic)
        case "refresh":
            for square in board.armies["white"].keys() & set(siege.around(at, relic.amount)):
                board.pieces[square].moved = False
            stir(world, relic, f"your {kind} and those beside it move again", at)
        case _:
            siege.remove_piece(world, at)
            enlist(world, kind, at)
            stir(world, relic, f"the {kind} joins you", at)
