from collections import Counter
from typing import Annotated

from msgspec import Struct

import ecs
from ecs import Cast, Move, Phase, Pick, Purse, Reader, Role, Token, Track, World

KEEPER = Role("keeper", "keepers", "Lock up the wreckers.", art="ui/hint", colour="#d9a432")
WRECKER = Role(
    "wrecker", "wreckers", "Douse lamps.", knows=["wrecker"], art="ui/warning", colour="#b8434b"
)


class Values(Struct):  # the keys of rules.toml
    nights: ecs.Amount
    wrecks: ecs.Amount


class LockUp(Move, frozen=True):
    suspect: Annotated[int, Pick("seat", "others")]


class Douse(Move, frozen=True):
    def apply(self, world: World, seat: int) -> None:
        Track.of(world, "wrecks").advance()


def wreckers(seats: int) -> int:
    return (seats - 1) // 2


def cast(world: Reader, seats: range) -> list[Role]:
    return [WRECKER if seat < wreckers(len(seats)) else KEEPER for seat in seats]


def parts(world: Reader, seats: range) -> list[ecs.Component]:
    rules = world.values(Values)
    wrecks = Track("wrecks", rules.wrecks * wreckers(len(seats)) + 1)
    return [Track("nights", rules.nights), wrecks, *(Purse({}, seat) for seat in seats)]


def count_votes(world: World, votes: dict[int, LockUp]) -> None:
    tally, seats = Counter(vote.suspect for vote in votes.values()), list(range(len(world.names)))
    world.stream("ties").shuffle(seats)
    locked = sorted(sorted(seats, key=lambda seat: -tally[seat])[: wreckers(len(seats))])
    for seat in seats:
        Purse.of(world, seat).tokens["lock"] = int(seat in locked)
    ecs.tell(world, "The town locks up {}.", locked)


def prowls(world: Reader, seat: int) -> bool:
    return world.one(Cast).roles[seat] == "wrecker" and not Purse.of(world, seat)["lock"]


def at_night(view: Reader) -> str:
    awake = view.seat is not None and prowls(view, view.seat)
    return "Douse a lamp, or lie low." if awake else "Night falls. Sleep until dawn."


def dawn(world: World, doused: dict[int, Douse]) -> None:
    ecs.tell(world, f"At dawn, {ecs.counted(len(doused), 'lamp is', 'lamps are')} out.")
    for purse in world.all(Purse):  # whoever was locked up cannot have done it
        purse.add({"alibi": len(doused) * purse["lock"]})
    Track.of(world, "nights").advance()
    for track, team in ("wrecks", "wreckers"), ("nights", "keepers"):
        if Track.of(world, track).at_the_end and not world.progress.over:
            world.progress.finish("won", world.one(Cast).seats(team))


def townsfolk(view: ecs.SeatView, dice: ecs.Stream) -> ecs.Command:
    def trust(vote: LockUp) -> float:
        friend = view.one(Cast).roles[vote.suspect] == "wrecker"
        return 99 * friend + Purse.of(view, vote.suspect)["alibi"] + dice.fraction()

    votes = [move for move in view.legal() if isinstance(move, LockUp)]
    return min(votes, key=trust) if votes else view.legal()[0]


def register(plugin: ecs.Plugin) -> None:
    names = "Ash", "Bay", "Cove", "Dune", "Ebb", "Firth", "Gull", "Haven"
    plugin.table(ecs.Table((5, 6, 7, 8), names, bots=("townsfolk",), round_name="night"))
    plugin.values(Values)
    plugin.roles(cast)
    plugin.tokens(Token("lock", "#8a94a6", "ui/lock"), Token("alibi", "#4f9d55", "ui/check"))
    plugin.parts(parts)
    plugin.phases(
        Phase("vote", [LockUp], "Vote in secret: whom to lock up?", who="all", end=count_votes),
        Phase("night", [Douse], at_night, who=prowls, secret=True, optional=True, end=dawn),
    )
    plugin.bot("townsfolk", townsfolk, "Votes for whoever has the fewest alibis.")
