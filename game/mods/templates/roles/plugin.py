from collections import Counter
from typing import Annotated

from msgspec import Struct

import ecs
from ecs import Cast, Move, Phase, Pick, Purse, Reader, Role, Token, Track, World

KEEPER = Role("keeper", "keepers", "Lock up the wreckers.", art="ui/lantern", colour="#d9a432")
WRECKER = Role(
    "wrecker",
    "wreckers",
    "Fill the Wrecks track.",
    knows=["wrecker"],
    art="ui/mask",
    colour="#b8434b",
)
LOCK = Token("lock", "#8a94a6", "ui/lock", text="Nights still to spend locked up, unable to douse.")
ALIBI = Token("alibi", "#4f9d55", "ui/check", text="Lamps that went out while they were locked up.")


class Values(Struct):  # the keys of rules.toml
    nights: ecs.Amount
    wreckers: dict[int, ecs.Amount]
    wrecks: dict[int, ecs.Amount]


class LockUp(Move, frozen=True):
    suspect: Annotated[int, Pick("seat", "others")]


class Douse(Move, frozen=True):
    def apply(self, world: World, seat: int) -> None:
        Track.of(world, "wrecks").advance()


def cast(world: Reader, seats: range) -> list[Role]:
    wreckers = world.values(Values).wreckers[len(seats)]
    return [WRECKER if seat < wreckers else KEEPER for seat in seats]


def parts(world: Reader, seats: range) -> list[ecs.Component]:
    rules = world.values(Values)
    tracks = Track("nights", rules.nights), Track("wrecks", rules.wrecks[len(seats)])
    return [*tracks, *(Purse({}, seat) for seat in seats)]


def count_votes(world: World, votes: dict[int, LockUp]) -> None:
    tally = Counter(vote.suspect for vote in votes.values())
    most = max(tally.values())
    suspect = world.stream("ties").choice(sorted(seat for seat in tally if tally[seat] == most))
    Purse.of(world, suspect).tokens["lock"] = world.values(Values).wreckers[len(world.names)]
    ecs.tell(world, f"{{}} is locked up, by {ecs.counted(most, 'vote')}.", suspect)


def prowls(world: Reader, seat: int) -> bool:
    return world.one(Cast).roles[seat] == "wrecker" and not Purse.of(world, seat)["lock"]


def at_night(view: ecs.SeatView) -> str:
    awake = prowls(view, view.seat)
    return "Douse a lamp, or press Done to lie low." if awake else "Night falls. Sleep until dawn."


def dawn(world: World, doused: dict[int, Douse]) -> None:
    locked = [seat for seat in range(len(world.names)) if Purse.of(world, seat).give({"lock": 1})]
    night, lamps = world.progress.round, ecs.counted(len(doused), "lamp")
    ecs.tell(world, f"Night {night}: {lamps} went out, with {{}} locked up.", locked)
    for seat in locked:
        Purse.of(world, seat).add({"alibi": len(doused)})
    Track.of(world, "nights").advance()
    for track, team in ("wrecks", "wreckers"), ("nights", "keepers"):
        if Track.of(world, track).at_the_end and not world.progress.over:
            world.progress.finish("won", world.one(Cast).seats(team))


def townsfolk(view: ecs.SeatView, dice: ecs.Stream) -> ecs.Command:
    def trust(vote: LockUp) -> tuple[float, ...]:
        purse, friend = Purse.of(view, vote.suspect), view.one(Cast).roles[vote.suspect] != "?"
        return friend, purse["lock"], purse["alibi"], dice.fraction()

    votes = [move for move in view.legal() if isinstance(move, LockUp)]
    return min(votes, key=trust) if votes else view.legal()[0 if dice.below(6) else -1]


def register(plugin: ecs.Plugin) -> None:
    names = "Ash", "Bay", "Cove", "Dune", "Ebb", "Firth", "Gull", "Haven"
    plugin.table(ecs.Table((5, 6, 7, 8), names, bots=("townsfolk",), round_name="night"))
    plugin.values(Values)
    plugin.roles(cast)
    plugin.tokens(LOCK, ALIBI)
    plugin.parts(parts)
    plugin.phases(
        Phase("vote", [LockUp], "Vote in secret: whom to lock up?", who="all", end=count_votes),
        Phase("night", [Douse], at_night, who=prowls, secret=True, optional=True, end=dawn),
    )
    plugin.bot("townsfolk", townsfolk, "Votes for whoever has the fewest alibis.")
    plugin.suggest(bots=("human", *["townsfolk"] * 4))
