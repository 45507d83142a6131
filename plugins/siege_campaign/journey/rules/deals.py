"""A deal: whom it befalls, why it cannot be struck, what it does, and all that in words."""

from collections.abc import Iterator

from msgspec.structs import replace

from ecs import Reader, Square, World
from plugins.siege import api as siege
from plugins.siege_campaign.journey.components import Journey
from plugins.siege_campaign.journey.rules.army import (
    Unit,
    army,
    called,
    capital,
    muster,
    post,
    spare_square,
    units,
)
from plugins.siege_campaign.journey.values import ANY, Deal, Perk, terms

#: This many hearts, or more, is spoken of as a full recovery.
FULL = 9


def is_personal(deal: Deal) -> bool:
    """Whether it does something to pieces that you already have."""
    deeds = deal.hearts or deal.captures or deal.trait or deal.becomes or deal.leaves
    return bool(deeds) and (deal.leaves or not deal.recruit)


def would_help(perk: Perk, unit: Unit) -> bool:
    """Nothing is offered for what a piece can do already, unless that adds up."""
    return perk.effect not in unit.gifts.effects - {"hearts", "reach", "mend"}


def learnable(world: Reader, unit: Unit) -> list[str]:
    rules = terms(world)
    if len(unit.traits) >= rules.most_traits:
        return []
    new = ((name, one) for name, one in rules.traits.items() if name not in unit.traits)
    return [
        n for n, one in new if unit.kind in (one.kinds or [unit.kind]) and would_help(one, unit)
    ]


def _suits(world: Reader, deal: Deal, unit: Unit) -> bool:
    if deal.piece not in ("", unit.kind) or unit.hearts + deal.hearts <= 0:
        return False
    if deal.leaves or deal.becomes:
        return unit.kind not in (siege.KING, deal.becomes)
    if deal.trait:
        lessons = learnable(world, unit)
        return bool(lessons) if deal.trait == ANY else deal.trait in lessons
    return deal.hearts < 0 or bool(deal.captures) or unit.hearts < unit.gifts.most_hearts


def subjects(world: Reader, deal: Deal) -> dict[Square, Unit]:
    """Those whom it befalls; or with `who = "chosen"`, those among whom you choose."""
    if not is_personal(deal):
        return {}
    suited = {at: one for at, one in army(world).items() if _suits(world, deal, one)}
    if deal.at is not None:
        return {at: one for at, one in suited.items() if at == deal.at}
    if suited and deal.who == "veteran":
        at = max(suited, key=lambda at: suited[at].captures)
    elif suited and deal.who == "weakest":
        at = min(suited, key=lambda at: (suited[at].hearts, suited[at].kind != siege.KING))
    else:
        return suited
    return {at: suited[at]}


def refusal(world: Reader, deal: Deal) -> str | None:
    gold, most = world.one(siege.Tally).points, terms(world).most_pieces
    if deal.sold:
        return "It is sold."
    if gold + deal.gold < 0:
        return f"It costs {-deal.gold} gold, and you have {gold}."
    if deal.recruit and not deal.leaves and len(army(world)) >= most:
        return f"An army has at most {most} pieces."
    if deal.relic == ANY or deal.relic in world.one(Journey).relics:
        return "There is no such relic left to find."
    if is_personal(deal) and not subjects(world, deal):
        healing = deal.hearts > 0 and not (deal.trait or deal.becomes)
        return "Nobody needs it." if healing else f"You have no {deal.piece or 'piece'} fit for it."
    return None


def strike(world: World, deal: Deal) -> None:
    """All of it but a fight, and a trait that is still to be chosen."""
    journey, was = world.one(Journey), army(world)
    traits = (deal.trait,) * (deal.trait not in ("", ANY))
    world.one(siege.Tally).points += deal.gold
    journey.menace = max(-100, min(1000, journey.menace + deal.menace))
    for at, one in subjects(world, deal).items():
        one = replace(one, kind=deal.becomes or one.kind, captures=one.captures + deal.captures)
        one = replace(one, hearts=one.hearts + deal.hearts, traits=one.traits + traits)
        post(world, {at: None if deal.leaves else one})
    journey.relics += (deal.relic,) * bool(deal.relic)
    # A piece that gains room for hearts gains the hearts too.
    for at, one in army(world).items():
        gained = max(0, one.gifts.most_hearts - was[at].gifts.most_hearts)
        if (hearts := min(one.gifts.most_hearts, one.hearts + gained)) != one.hearts:
            post(world, {at: replace(one, hearts=hearts)})
    if deal.recruit:
        recruit = muster(world, "white", deal.recruit, traits=traits)
        post(world, {spare_square(world): replace(recruit, captures=deal.captures, shield=False)})
        world.one(siege.Tally).purchased += deal.gold < 0


def christen(world: World, at: Square) -> Unit:
    """A piece earns its name with its first trait, and no name is used twice while any is left."""
    unit, names = units(world)[at], terms(world).names
    if not unit.name:
        used = [one.name for one in army(world).values()]
        used += [one.name for one in world.one(Journey).fallen]
        name = world.stream("names").choice([name for name in names if name not in used] or names)
        post(world, {at: replace(unit, name=name)})
        named = units(world)[at]
        gained = named.gifts.most_hearts - unit.gifts.most_hearts
        post(world, {at: replace(named, hearts=max(1, named.hearts + gained))})
    return units(world)[at]


def terms_of(world: Reader, deal: Deal) -> list[tuple[str, bool]]:
    """Each thing that it does, as a sentence, and whether that is to your good."""
    return list(_terms(world, deal))


def _terms(world: Reader, deal: Deal) -> Iterator[tuple[str, bool]]:
    rules, who = terms(world), _who(world, deal)
    if deal.gold:
        yield f"{'Gain' if deal.gold > 0 else 'Pay'} {abs(deal.gold)} gold.", deal.gold > 0
    if deal.leaves:
        yield f"{who} leaves you.", False
    elif deal.hearts and not deal.recruit:
        hearts = "a heart" if abs(deal.hearts) == 1 else f"{abs(deal.hearts)} hearts"
        change = f"regains {hearts}" if deal.hearts > 0 else f"loses {hearts}"
        yield f"{who} {'is healed' if deal.hearts >= FULL else change}.", deal.hearts > 0
        who = "It"
    if deal.recruit:
        yield f"A {deal.recruit} joins you.", True
        who = "It"
    if deal.becomes:
        yield f"{who} becomes a {deal.becomes}.", True
    if deal.captures:
        yield f"{who} is credited with {deal.captures} kills.", True
    if trait := rules.traits.get(deal.trait):
        lesson = "" if deal.label == trait.name else f"{who} learns {trait.name}. "
        yield lesson + trait.about, True
    elif deal.trait:
        yield f"{who} learns a trait of your choice.", True
    if relic := rules.relics.get(deal.relic):
        yield ("" if deal.label == relic.name else f"{relic.name}: ") + relic.about, True
        if relic.menace:
            yield f"Every enemy force is {relic.menace}% stronger.", False
    if deal.menace:
        change = f"{abs(deal.menace)}% {'stronger' if deal.menace > 0 else 'weaker'}"
        yield f"Enemies are {change} for the rest of this act.", deal.menace < 0
    if deal.fight:
        yield "Fight an elite, for its relic.", False


def _who(world: Reader, deal: Deal) -> str:
    found = list(subjects(world, deal).values())
    if deal.who == "chosen" and deal.at is None:
        return f"A {deal.piece or 'piece'} of your choice"
    if len(found) == 1:
        return capital(called(found[0]))
    if deal.piece == siege.KING:
        return "Your King"
    return f"{'Every' if deal.who == 'all' else 'One'} {deal.piece or 'piece'}"


def outcome(world: Reader, deal: Deal) -> str:
    return " ".join(sentence for sentence, _ in _terms(world, deal))
