"""Choosing a square for the drawn tile."""

import itertools
from collections.abc import Iterator

from ecs import Reader, Square
from plugins.babel.bots.characters import Character
from plugins.babel.components import Draw
from plugins.babel.indexes.board import FITS, Board
from plugins.babel.indexes.features import Features
from plugins.babel.rules.payouts import occupied_features, payout
from plugins.babel.rules.river import river_prestige
from plugins.babel.rules.tiles import Place, drawn_tile
from plugins.babel.terms import PAYS

# On a vast board only the newest part of the frontier is looked at, so that no frame waits.
_MOST_SQUARES = 200
_SHORTLIST = 3
# What a resource in another Leader's hands is worth, against one in its own.
_FELLOWSHIP = 0.6
_PRESTIGE = 0.8
# Building outward makes distant sites for Beacons.
_OUTWARD = 0.01


def placements(view: Reader, character: Character) -> Iterator[Place]:
    """The most promising placements, best first."""
    tile, frontier = drawn_tile(view), view.index(Board).frontier
    fits = FITS[tile.river]
    fitting = (at for at, needs in reversed(frontier.items()) if fits[needs])
    squares = list(itertools.islice(fitting, _MOST_SQUARES))
    shortlist = _shortlist(view, tile, squares)
    if tile.river != "none":
        shortlist += [at for at in squares if "~" in frontier[at]]
    for_river = _PRESTIGE * character.liking("river")
    ranked = []
    for at in shortlist:
        worth = _takings(view, tile, at) + _OUTWARD * _remoteness(at)
        for river in fits[frontier[at]]:
            glory = for_river * river_prestige(view, at, river) if river else 0
            ranked.append((worth + glory, at, river))
    return (Place(at, river) for _, at, river in sorted(ranked, reverse=True))


def _shortlist(view: Reader, tile: Draw, squares: list[Square]) -> list[Square]:
    """A quick guess at the best squares, so that only a few payouts are worked out."""
    if tile.terrain not in PAYS:
        return [max(squares, key=_remoteness)]
    features, occupied = view.index(Features), set(occupied_features(view))
    promise = {max(squares, key=_remoteness): 0.0}
    for at in squares:
        joined = features.beside(at, tile.terrain)
        if joined and occupied.isdisjoint(joined):
            owners = {owner for feature in joined for owner in feature.harvesters}
            promise[at] = (1 + len(joined)) * (1 + _FELLOWSHIP * len(owners))
    return sorted(promise, key=promise.__getitem__)[-_SHORTLIST:]


def _takings(view: Reader, tile: Draw, at: Square) -> float:
    active = view.progress.active
    shares = payout(view, at, tile.terrain).shares
    return sum(amount * (1 if seat == active else _FELLOWSHIP) for seat, amount, _ in shares)


def _remoteness(at: Square) -> int:
    return abs(at[0]) + abs(at[1])
