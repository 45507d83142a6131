"""The seed also rolls a mod's dice, so a seat sees it only if it could be guessed anyway."""

import functools
import itertools

from msgspec.structs import replace

from ecs import Reader, Stream, World
from plugins.borderlines.components import Realm

_GUESSABLE_BELOW = 1_000_000
# So few that a coastline tells next to nothing of the seed behind it.
_COASTLINES = 256


def _stand_in(seed: int) -> int:
    if abs(seed) < _GUESSABLE_BELOW:
        return seed
    return _GUESSABLE_BELOW + Stream(seed, "coastline").below(_COASTLINES)


def realm_as_seen(_world: World, _seat: int, _entity: int, realm: Realm) -> Realm:
    return replace(realm, seed=_stand_in(realm.seed))


def make_up_seed(world: World, _seat: int, _dice: Stream) -> None:
    realm = world.one(Realm)
    realm.seed = _seed_behind(realm.seed)


@functools.lru_cache(maxsize=_COASTLINES)
def _seed_behind(stand_in: int) -> int:
    """Any seed with the same coasts will do, for a sample has dice of its own."""
    return next(seed for seed in itertools.count(stand_in) if _stand_in(seed) == stand_in)


def shown_seed(world: Reader) -> int | None:
    seed = world.one(Realm).seed
    return seed if world.seat is None or abs(seed) < _GUESSABLE_BELOW else None


def coast_seed(world: Reader) -> int:
    """What shapes the coasts and the sea, the same whoever looks."""
    seed = world.one(Realm).seed
    return _stand_in(seed) if world.seat is None else seed
