"""The two commands between battles: `travel` to a stop, and `pick` from what it offers."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from ecs import Command, Reader, World
from plugins.siege_campaign.journey.components import Ground, Journey, Stop
from plugins.siege_campaign.journey.rules import deals, fights, maps, news, offers
from plugins.siege_campaign.journey.values import ANY, on_the_map, terms

_NO_MAP = "The short run has no map. Start a game with road=map."


class Travel(Command, frozen=True):
    """Take one of the roads ahead, counted from the west."""

    form = "travel {road}"
    road: int

    def refusal(self, world: Reader) -> str | None:
        if not on_the_map(world):
            return _NO_MAP
        journey = world.one(Journey)
        if journey.fight or journey.offers:
            return "Finish the battle first." if journey.fight else "Pick a choice first."
        roads = len(maps.ahead(journey))
        if 1 <= self.road <= roads:
            return None
        return "Only road 1 leads on." if roads == 1 else f"The roads ahead are 1 to {roads}."

    @classmethod
    def candidates(cls, world: Reader) -> Iterable[Self]:
        roads = len(maps.ahead(world.one(Journey))) if on_the_map(world) else 0
        return map(cls, range(1, roads + 1))


class Pick(Command, frozen=True):
    form = "pick {choice}"
    choice: int

    def refusal(self, world: Reader) -> str | None:
        if not on_the_map(world):
            return _NO_MAP
        waiting = world.one(Journey).offers
        if not waiting:
            return "Nothing is on offer now."
        if not 1 <= self.choice <= len(waiting[0].deals):
            return f"The choices are 1 to {len(waiting[0].deals)}."
        deal = waiting[0].deals[self.choice - 1]
        is_last = self.choice == len(waiting[0].deals)
        # Whatever a scenario or a mod offers, there is a way on.
        if is_last and all(deals.refusal(world, one) for one in waiting[0].deals):
            return None
        return deals.refusal(world, deal)

    @classmethod
    def candidates(cls, world: Reader) -> Iterable[Self]:
        waiting = world.one(Journey).offers if on_the_map(world) else ()
        return map(cls, range(1, len(waiting[0].deals) + 1 if waiting else 1))


def travel(world: World, command: Travel) -> None:
    journey = world.one(Journey)
    stop = maps.ahead(journey)[command.road - 1]
    journey.path += (stop.place[0],)
    world.emit(news.Travelled(stop.kind))
    match stop.kind:
        case "camp":
            offers.make(world, terms(world).camp)
        case "shop":
            offers.open_shop(world)
        case "event":
            offers.meet_event(world)
        case _:
            fights.begin(world, stop)
            return
    offers.go_on(world)


def pick(world: World, command: Pick) -> None:
    journey = world.one(Journey)
    offer, *later = journey.offers
    deal, left = offer.deals[command.choice - 1], list(offer.deals)
    left[command.choice - 1] = replace(deal, sold=True)
    stays = offer.stays and command.choice < len(offer.deals)
    journey.offers = (replace(offer, deals=tuple(left)), *later) if stays else tuple(later)
    if deals.refusal(world, deal):
        deal = offers.WALK_ON
    if deal.who == "chosen" and deal.at is None and deals.is_personal(deal):
        offers.ask_who(world, offer, deal)
        return
    pupils = deals.subjects(world, deal) if deal.trait and not deal.leaves else {}
    world.emit(news.Picked(deal.label, deals.outcome(world, deal)))
    deals.strike(world, deal)
    for at in pupils:
        (offers.teach if deal.trait == ANY else deals.christen)(world, at)
    if deal.fight:
        journey.offers, world.one(Ground).patches = (), ()
        fights.begin(world, maps.furnish(world, Stop((0, 0), "elite"), [], world.stream("maps")))
    else:
        offers.go_on(world)
