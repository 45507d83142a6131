"""The public `state` object."""

from typing import Any

from ecs import Reader
from plugins.babel.components import Babel, Climax, Leader, Round, Turn, WrathOmens, hand
from plugins.babel.indexes.board import Board
from plugins.babel.indexes.invaders import hosts
from plugins.babel.rules.prestige import winners


def state(world: Reader) -> dict[str, Any]:
    board, babel = world.index(Board), world.one(Babel)
    this_round, turn = world.one(Round), world.one(Turn)
    return {
        "round": world.progress.round,
        "stage": babel.stage,
        "step": turn.step,
        "first": this_round.first,
        "active": world.progress.active,
        "confusion": this_round.confusion,
        "drawn": turn.drawn,
        "leaders": [_leader(world, one) for one in world.all(Leader)],
        "tiles": [
            {"at": at, "terrain": tile.terrain, "river": tile.river}
            for at, tile in board.tiles.items()
        ],
        "buildings": [
            {"at": at, "kind": building.kind, "owner": building.owner}
            for at, building in board.buildings.items()
        ],
        "walls": [{"at": at, "edge": edge} for at, edge in board.walls],
        "beacons": [{"at": at, "bank": bank} for at, bank in board.beacons.items()],
        "hosts": [
            {"id": h.id, "kind": h.kind, "at": h.at, "bank": h.host.bank, "damage": h.host.damage}
            for h in hosts(world)
        ],
        "babel": babel.pieces,
        "reach": babel.reach,
        "dice": turn.dice,
        "result": world.progress.result,
        "winners": winners(world),
        **({"wrath_omens": world.one(WrathOmens).omens} if world.each(WrathOmens) else {}),
        **({"climax_round": world.one(Climax).round} if world.each(Climax) else {}),
    }


def _leader(world: Reader, one: Leader) -> dict[Any, Any]:
    return {
        **one.goods,
        "army": one.army,
        "prestige": one.prestige,
        "schemes": hand(world, one.seat),
    }
