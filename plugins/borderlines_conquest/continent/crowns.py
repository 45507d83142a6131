"""How the war ends: by crowns held, a capital taken, or a surrender."""

from ecs import Event, Reader, World, counted
from plugins.borderlines.api import End, Realm, Values
from plugins.borderlines_conquest.continent.components import (
    Continent,
    Map,
    Owner,
    Rival,
    marches_of,
    realms,
    treasury,
)
from plugins.borderlines_conquest.continent.economy import revenue
from plugins.borderlines_conquest.continent.orders import who, whom
from plugins.borderlines_conquest.continent.values import rates


def crowns(world: Reader, owner: Owner) -> int:
    return sum(land.crown for land in world.index(Map).of(owner))


def crowns_to_win(world: Reader) -> int:
    """More than two thirds of them."""
    return sum(land.crown for land in world.index(Map).lands) * 2 // 3 + 1


def turns_to_go(world: Reader) -> int:
    """How many more times the claimant must hold its crowns as a turn ends."""
    return rates(world).turns_to_hold - world.one(Continent).held


def might(world: Reader, owner: Owner) -> int:
    """Soldiers, and gold a turn. Each soldier a turn counts as 3 gold."""
    gain, guards = revenue(world, owner), sum(land.guards for land in world.index(Map).of(owner))
    return treasury(world, owner).army + guards + gain.gold + 3 * gain.army


class Claimed(Event, frozen=True):
    tone, sound, story_weight = "hint", "wave", 6
    owner: Owner
    turns: int

    def describe(self, world: Reader) -> str:
        turns = counted(self.turns, "more turn")
        if self.owner == "player":
            return f"You claim the continent. Hold your crowns for {turns}: every rival is coming."
        return f"{who(self.owner)} claims the continent, and wins in {turns}. Take a crown back."


class ClaimBroken(Event, frozen=True):
    tone, story_weight = "hint", 6
    owner: Owner

    def describe(self, world: Reader) -> str:
        return f"{who(self.owner)} lost a crown, and with it the claim."


class RealmFell(Event, frozen=True):
    tone, sound, story_weight = "hint", "fanfare", 7
    loser: Owner
    victor: Owner
    surrendered: bool

    def describe(self, world: Reader) -> str:
        victor = whom(self.victor)
        if self.surrendered:
            return f"{who(self.loser)} cannot win, and surrenders to {victor}."
        return f"{who(self.loser)}'s capital has fallen, and the realm goes to {victor}."


class ContinentWon(Event, frozen=True):
    tone, sound, story_weight = "good", "win", 8
    turn: int

    def describe(self, world: Reader) -> str:
        return f"The continent is yours, on turn {self.turn}."


class ContinentLost(Event, frozen=True):
    tone, sound, story_weight = "bad", "lose", 8
    victor: Owner

    def describe(self, world: Reader) -> str:
        return f"The war is lost to {who(self.victor)}."


def topple(world: World, seats: dict[Owner, int]) -> None:
    """A realm goes to whoever now holds the land that was its capital."""
    lands = world.index(Map).lands
    for owner, seat in seats.items():
        if lands[seat].owner != owner:
            lands[seat].site = "palace"
            if owner == "player":
                _finish(world, lands[seat].owner)
            else:
                _annex(world, owner, lands[seat].owner, surrendered=False)


def judge_claim(world: World, _command: End) -> None:
    war, needed = world.one(Continent), crowns_to_win(world)
    leader = next((owner for owner in realms(world) if crowns(world, owner) >= needed), None)
    if leader != war.claimant:
        if war.claimant in realms(world):
            world.emit(ClaimBroken(war.claimant))
        war.claimant, war.held = leader, 0
    if leader is not None:
        war.held += 1
        if turns_to_go(world) <= 0:
            _finish(world, leader)
        elif war.held == 1:
            world.emit(Claimed(leader, turns_to_go(world)))


def surrender(world: World, _command: End) -> None:
    """A rival gives up to the mightiest realm once it is far behind, in might and in crowns.

    While a third realm stands, it holds out longer, since the other two may yet ruin each other.
    """
    mights, values = {owner: might(world, owner) for owner in realms(world)}, rates(world)
    victor = max(mights, key=mights.__getitem__)
    share = values.surrender_below if len(mights) == 2 else values.surrender_of_three_below
    for rival in world.all(Rival):
        outmatched = 100 * mights[rival.plan] < share * mights[victor]
        seat = world.index(Map).capital(rival.plan)
        if seat and outmatched and crowns(world, rival.plan) + 1 < crowns(world, victor):
            seat.site = "palace"
            _annex(world, rival.plan, victor, surrendered=True)


def _annex(world: World, loser: Owner, victor: Owner, *, surrendered: bool) -> None:
    for entity, _ in marches_of(world, loser):
        world.despawn(entity)
    for land in world.index(Map).of(loser):
        land.owner, land.fresh = victor, victor == "player"
    world.despawn(next(entity for entity, rival in world.each(Rival) if rival.plan == loser))
    if (war := world.one(Continent)).claimant == loser:
        war.claimant, war.held = None, 0
    world.emit(RealmFell(loser, victor, surrendered))
    if not world.each(Rival):
        _finish(world, "player")


def _finish(world: World, victor: Owner) -> None:
    if world.progress.over:
        return
    world.progress.finish("won" if victor == "player" else "lost")
    if victor == "player":
        world.one(Realm).united_on = world.progress.round
    world.emit(ContinentWon(world.progress.round) if victor == "player" else ContinentLost(victor))


def score(world: Reader) -> int:
    """As on the twelve lands, but for crowns, so that a small continent scores like a large one."""
    scoring, won_on = world.values(Values).score, world.one(Realm).united_on
    bonus = 0 if won_on is None else max(0, scoring.for_uniting - scoring.less_per_turn * won_on)
    return scoring.per_territory * crowns(world, "player") + bonus
