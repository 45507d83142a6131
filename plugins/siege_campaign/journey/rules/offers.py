"""What is offered between battles: spoils, honours, camps, shops and events."""

from msgspec.structs import replace

from ecs import Reader, Square, Stream, World
from plugins.siege_campaign.journey.components import Ground, Journey, act_of
from plugins.siege_campaign.journey.rules import deals, maps
from plugins.siege_campaign.journey.rules.army import army, called, capital, post, sprite_of
from plugins.siege_campaign.journey.values import ANY, Deal, Offer, StopKind, terms

CHOICES = 3
WALK_ON = Deal("Walk on")


def make(world: World, offer: Offer) -> None:
    """Put an offer first in line. Its relics are drawn now, so that you see what you get."""
    journey, relics = world.one(Journey), list[str]()
    if any(deal.relic == ANY for deal in offer.deals):
        relics = _relics(world, world.stream("relics"))
    drawn = [
        replace(deal, relic=relics.pop()) if deal.relic == ANY and relics else deal
        for deal in offer.deals
    ]
    names = {name: relic.name for name, relic in terms(world).relics.items()}
    drawn = [replace(deal, label=deal.label or names.get(deal.relic, "Relic")) for deal in drawn]
    if all(deals.refusal(world, deal) for deal in drawn):
        drawn = [*drawn[:15], WALK_ON]
    made = Offer(offer.title, offer.text, offer.sprite, tuple(drawn), offer.stays)
    journey.offers = (made, *journey.offers)


def _relics(world: Reader, dice: Stream) -> list[str]:
    """Those that you lack, and that would help a piece that you have."""
    held, ours = world.one(Journey).relics, army(world).values()
    found = [
        name
        for name, relic in terms(world).relics.items()
        if name not in held
        and any(relic.piece in ("", one.kind) and deals.would_help(relic, one) for one in ours)
    ]
    dice.shuffle(found)
    return found


def offer_spoils(world: World, stakes: StopKind) -> None:
    """A battle gives the usual spoils, and a leader a relic. After a boss, everybody heals."""
    spoils = terms(world).spoils
    if stakes == "boss":
        deals.strike(world, Deal("", hearts=deals.FULL))
    if stakes in ("elite", "boss"):
        text = "Their leader's baggage is yours."
        if stakes == "boss":
            text = f"{act_of(world).name} is free. Your army rests, and heals."
        relics = (Deal("", relic=ANY),) * CHOICES
        spoils = Offer("Choose a relic", text, spoils.sprite, (*relics, spoils.deals[0]))
    make(world, spoils)


def open_shop(world: World) -> None:
    """Three recruits, one of them with a trait, and two relics, before the shop's own services."""
    rules, dice = terms(world), world.stream("shops")
    kinds, wares = list(rules.prices), []
    dice.shuffle(kinds)
    for n, kind in enumerate(kinds[:3]):
        traits = [name for name, one in rules.traits.items() if kind in (one.kinds or [kind])]
        trait = dice.choice(traits) if traits and not n else ""
        price = rules.prices[kind] + rules.relic_price // 4 * bool(trait)
        hire = Deal(f"Hire a {kind}", gold=-price, recruit=kind, trait=trait)
        is_full = len(army(world)) >= rules.most_pieces
        wares.append(replace(hire, leaves=True, who="chosen") if is_full else hire)
    wares += [Deal("", gold=-rules.relic_price - dice.between(0, 10), relic=ANY) for _ in range(2)]
    make(world, replace(rules.shop, deals=(*wares, *rules.shop.deals)[-16:]))


def meet_event(world: World) -> None:
    """None comes twice while another is left."""
    journey, events = world.one(Journey), terms(world).events
    due = [name for name, one in events.items() if journey.act in (one.acts or [journey.act])]
    if due:
        name = world.stream("events").choice([n for n in due if n not in journey.events] or due)
        journey.events += (name,)
        make(world, events[name])


def ask_who(world: World, offer: Offer, deal: Deal) -> None:
    chosen = deals.subjects(world, deal).items()
    choices = (replace(deal, label=capital(called(one)), at=at) for at, one in chosen)
    make(world, Offer(deal.label, "Who shall it be?", offer.sprite, tuple(choices)))


def teach(world: World, at: Square, why: str = "") -> None:
    unit, traits = deals.christen(world, at), terms(world).traits
    lessons = deals.learnable(world, unit)
    world.stream("traits").shuffle(lessons)
    if choices := tuple(Deal(traits[name].name, trait=name, at=at) for name in lessons[:CHOICES]):
        title = capital(called(unit))
        make(world, Offer(title, f"{why}Choose a trait.", sprite_of(world, unit), choices))


def go_on(world: World) -> None:
    """Once nothing is on offer, honours are given one by one. Then the road is open."""
    journey, honours = world.one(Journey), terms(world).honours
    while not journey.offers:
        for at, one in army(world).items():
            if one.honours < sum(one.captures >= kills for kills in honours):
                post(world, {at: replace(one, honours=one.honours + 1)})
                earned = "an honour" if one.name else "a name"
                teach(world, at, f"{one.captures} kills have earned {earned}. ")
                break
        else:
            world.one(Ground).patches = ()
            if not maps.ahead(journey):
                maps.begin_act(world, min(journey.act + 1, len(terms(world).acts)))
            return
