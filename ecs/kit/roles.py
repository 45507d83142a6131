"""Roles and teams: dealt at the start, and known to those who may know them."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from ecs.basics.errors import InputError
from ecs.basics.limits import Count
from ecs.basics.streams import Stream
from ecs.core.components import Component
from ecs.core.declarations import Role
from ecs.core.faces import Face, faces_of, name_for
from ecs.core.reader import Reader
from ecs.core.standings import player_seats
from ecs.core.systems import SetUp
from ecs.core.world import World
from ecs.kit.cards import HIDDEN


class Cast(Component):
    """Who is who; see `Plugin.roles`. Get it with `world.one(Cast)`."""

    #: The id of each seat's role, or "?" for one that the viewer does not know.
    roles: list[str]
    #: Each seat's team, likewise.
    teams: list[str] = []  # noqa: RUF012 - msgspec gives each cast a list of its own
    #: The seats whose roles everybody knows. At the end, all are shown.
    shown: list[Count] = []  # noqa: RUF012

    def seats(self, name: str) -> list[int]:
        """Those with that role, or in that team."""
        pairs = zip(self.roles, self.teams, strict=True)
        return [seat for seat, pair in enumerate(pairs) if name in pair]


def roles_in(world: Reader, seats: range | None = None) -> Sequence[Role]:
    """One for each player, in no seat's order. None in a game without roles."""
    roles = world.ruleset.roles
    return roles(world, seats or player_seats(world)) if roles else ()


def deal_roles(secret: bool, world: World, _signal: SetUp) -> None:
    seats = range(len(world.names))
    roles = list(roles_in(world, seats))
    if len(roles) != len(seats):
        raise InputError(f"roles: give one for each of the {len(seats)} seats, not {len(roles)}")
    if secret:
        world.stream("roles").shuffle(roles)
    shown = [] if secret else list(seats)
    world.spawn(Cast([role.id for role in roles], [role.team for role in roles], shown))


def give_roles(world: World, roles: Sequence[str]) -> None:
    cast = world.one(Cast)
    teams = dict(zip(cast.roles, cast.teams, strict=True))
    if Counter(roles) != Counter(cast.roles):
        raise InputError(f"cast: share out these roles: {', '.join(sorted(cast.roles))}")
    cast.roles, cast.teams = list(roles), [teams[role] for role in roles]


def seen_cast(world: World, seat: int, _entity: int, cast: Cast) -> Cast:
    if world.progress.over:
        return cast
    mine = cast.roles[seat : seat + 1]
    knows = next((role.knows for role in roles_in(world) if role.id in mine), ())
    known = {seat, *cast.shown, *(other for name in knows for other in cast.seats(name))}
    return replace(
        cast,
        roles=[role if n in known else HIDDEN for n, role in enumerate(cast.roles)],
        teams=[team if n in known else HIDDEN for n, team in enumerate(cast.teams)],
    )


def deal_unknown_roles(world: World, _seat: int, dice: Stream) -> None:
    cast, roles = world.one(Cast), roles_in(world)
    unknown = list((Counter(role.id for role in roles) - Counter(cast.roles)).elements())
    dice.shuffle(unknown)
    teams = {role.id: role.team for role in roles}
    cast.roles = [unknown.pop() if role == HIDDEN else role for role in cast.roles]
    cast.teams = [teams[role] for role in cast.roles]


def check_cast(world: World) -> None:
    for cast in world.all(Cast):
        held = Counter(zip(cast.roles, cast.teams, strict=False))
        if held != Counter((role.id, role.team) for role in roles_in(world)):
            raise InputError("cast: these are not the roles and teams of this table")
        if any(seat >= len(cast.roles) for seat in cast.shown):
            raise InputError("cast: a seat that is shown is not at the table")


def faces_of_roles(world: Reader) -> dict[str, Face]:
    roles = roles_in(world)
    copies = Counter(role.id for role in roles)
    return {
        role.id: Face(
            role.name or name_for(role.id),
            role.text,
            art=role.art,
            colour=role.colour,
            kind=name_for(role.team),
            deck="roles",
            copies=copies[role.id],
        )
        for role in roles
    }


def cast_in_words(world: Reader) -> list[str]:
    faces = faces_of(world)
    return [
        f"{world.names[seat]} (seat {seat}): {faces[role].title if role in faces else 'unknown'}"
        for cast in world.all(Cast)
        for seat, role in enumerate(cast.roles)
    ]
