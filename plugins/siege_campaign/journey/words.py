"""The journey in words: the goal, a stop, the text board, and why a hint is good."""

from collections.abc import Iterator

from ecs import Command, Event, Reader, Square, counted
from plugins.siege import api as siege
from plugins.siege_campaign.journey.components import Journey, Stop, act_of
from plugins.siege_campaign.journey.rules import deals, maps, news
from plugins.siege_campaign.journey.rules.army import Unit, army, called, capital
from plugins.siege_campaign.journey.rules.battle import Battle
from plugins.siege_campaign.journey.rules.onslaught import end_of_charge
from plugins.siege_campaign.journey.rules.road import Pick, Travel
from plugins.siege_campaign.journey.rules.verdict import foresee, verdict
from plugins.siege_campaign.journey.values import SIZE, terms

_PLACES = {
    "camp": ("Camp", "Heal the whole army, teach a trait, or promote a pawn."),
    "shop": ("Shop", "Recruits, relics, a surgeon and a teacher, for gold."),
    "event": ("Event", "Somebody will offer you a trade."),
}
_WHY_TRAVEL = {
    "battle": "A battle pays gold, and kills earn traits.",
    "elite": "Your army is fit enough to fight for a relic.",
    "event": "It costs nothing to hear an offer.",
    "camp": "A camp heals the army, or trains it.",
    "shop": "It is on the best way on, and gold does nothing unspent.",
    "boss": "Every road ends here.",
}


def stop_words(world: Reader, stop: Stop) -> tuple[str, str]:
    """Its title, and what awaits there."""
    if stop.kind in _PLACES:
        return _PLACES[stop.kind]
    rules = terms(world)
    field, objective = rules.fields[stop.field].name, rules.objectives[stop.objective]
    if leader := rules.roles.get(stop.leader):
        return f"{stop.kind.capitalize()}: {leader.name}", f"{field}. {leader.about} Wins a relic."
    return objective.name, f"{field}. {objective.about}"


def standing(battle: Battle) -> str:
    """How far the objective has got, and the time that is left."""
    objective, parts = battle.objective, []
    if objective.goal == "hold":
        parts.append(f"Held {battle.held} of {objective.count}")
    elif objective.goal == "gather":
        parts.append(f"{len(battle.marks)} to go")
    left = objective.turns - battle.turn + 1
    parts.append(f"{left} turns left" if left > 1 else "Last turn" if left == 1 else "Out of time")
    return " · ".join(parts)


def orders_left(battle: Battle) -> str:
    orders, drills = battle.most_orders - battle.ordered, battle.most_drills - battle.drilled
    pawns = any(one.kind == "pawn" and battle.is_ready(at) for at, one in battle.units.items())
    free = f", and {counted(drills, 'free pawn move')}" if drills > 0 and pawns else ""
    return f"{counted(max(0, orders), 'order')} left{free}"


def forecast(battle: Battle) -> list[news.Wounded | news.Slain]:
    """Every wound and death that ending the turn would bring."""
    trial = battle.trial()
    foresee(trial)
    return harms(trial.news)


def harms(events: list[Event] | None) -> list[news.Wounded | news.Slain]:
    return [one for one in events or () if isinstance(one, news.Wounded | news.Slain)]


def text(world: Reader) -> str:
    journey, rules = world.one(Journey), terms(world)
    lines = [f"Act {journey.act}, {act_of(world).name}. Gold {world.one(siege.Tally).points}."]
    if journey.relics:
        lines.append(f"Relics: {', '.join(rules.relics[name].name for name in journey.relics)}")
    if journey.fight:
        return "\n".join((*lines, *_field(world, Battle(world))))
    lines.append(f"Army: {'; '.join(_record(world, one) for one in army(world).values())}")
    if journey.offers:
        offer = journey.offers[0]
        lines.append(f"{offer.title}. {offer.text}")
        for n, deal in enumerate(offer.deals, start=1):
            reason = deals.refusal(world, deal)
            line = f"pick {n}: {deal.label}. {deals.outcome(world, deal)}".strip()
            lines.append(f"{line} ({reason})" if reason else line)
    elif not world.progress.over:
        lines += _map(world, journey)
    return "\n".join(lines)


def _map(world: Reader, journey: Journey) -> Iterator[str]:
    """The rows still to come, far to near. Each stop has a letter, and those that it leads to."""

    def named(stop: Stop) -> str:
        onward = "".join(chr(ord("a") + column % 26) for column in stop.onward)
        what = stop.leader and f"{stop.kind} {stop.leader}"
        name = f"{chr(ord('a') + stop.place[0] % 26)} {what or stop.objective or stop.kind}"
        return f"{name} >{onward}" if onward else name

    for row in sorted({stop.place[1] for stop in journey.stops}, reverse=True):
        if row > len(journey.path):
            yield f"{row}  " + " | ".join(named(s) for s in journey.stops if s.place[1] == row)
    for n, stop in enumerate(maps.ahead(journey), start=1):
        yield f"travel {n}: ({named(stop)[0]}) {'. '.join(stop_words(world, stop))}"


def _record(world: Reader, unit: Unit) -> str:
    traits = [terms(world).traits[name].name for name in unit.traits] + ["shield"] * unit.shield
    name = capital(called(unit).removeprefix("your ").removeprefix("the "))
    return f"{name} {unit.hearts}/{unit.gifts.most_hearts}" + "".join(f" +{t}" for t in traits)


def _spelled(at: Square) -> str:
    return f"{at[0]},{at[1]}"


def _field(world: Reader, battle: Battle) -> Iterator[str]:
    kinds, terrain = world.values(siege.Values).pieces, terms(world).terrain

    def mark(at: Square) -> str:
        ground = terrain[battle.ground[at]].letter if at in battle.ground else ""
        sign = "*" if at in battle.marks else "!" if at in battle.landings else ""
        if unit := battle.standing(at):
            letter = kinds[unit.kind].letter or unit.kind[0]
            white = (unit.role or letter)[0].upper()
            return (white if unit.side == "white" else letter) + str(unit.hearts) + (sign or ground)
        return f"[{ground}]" if ground and not sign else sign + ground or "."

    yield f"{battle.objective.about} {standing(battle)}. {orders_left(battle)}."
    for y in reversed(range(SIZE)):
        yield f"{y} " + "".join(f"{mark((x, y)):^4}" for x in range(SIZE)).rstrip()
    yield "  " + "".join(f"{x:^4}" for x in range(SIZE)).rstrip()
    key = [f"{terrain[name].letter} {name}" for name in sorted(set(battle.ground.values()))]
    yield ", ".join([*key, *["* goal"] * bool(battle.marks), "! landing; digits are hearts"])
    aiming = {
        at: one
        for at, one in battle.units.items()
        if one.aim and "meek" not in battle.effects(at, one)
    }
    for side in siege.SIDES:
        idle = [
            (at, one) for at, one in battle.units.items() if one.side == side and at not in aiming
        ]
        if idle:
            yield "; ".join(f"{_spelled(at)} {_record(world, one)}" for at, one in idle)
    for at, one in aiming.items():
        if one.gifts.role and one.gifts.role.barrage:
            squares = " ".join(_spelled((at[0] + dx, at[1] + dy)) for dx, dy in one.aim)
            yield f"{_spelled(at)} {_record(world, one)} will hit {squares}"
        else:
            end = end_of_charge(battle, at, one)
            yield f"{_spelled(at)} {_record(world, one)} aims at {_spelled(end)}"
    if coming := forecast(battle):
        yield f"If you end now: {' '.join(harm.describe(world) for harm in coming)}"


def why(view: Reader, command: Command) -> str | None:
    match command:
        case Travel(road):
            return _WHY_TRAVEL[maps.ahead(view.one(Journey))[road - 1].kind]
        case Pick():
            return "It is worth the most to the army as it stands."
        case siege.Move(start, to):
            return _why_move(Battle(view), start, to)
        case siege.End():
            return "No order that is left would make this turn go better."
    return None


def _why_move(battle: Battle, start: Square, to: Square) -> str:
    after = battle.trial()
    after.order(start, to)
    if verdict(after):
        return "It wins the battle."
    then = forecast(after)
    for harm in forecast(battle):
        if harm.side == "white" and all(other.number != harm.number for other in then):
            return f"It saves {harm.who} from {harm.cause}."
    if after.slain:
        return "One enemy fewer is one threat fewer next turn."
    if own_goal := next((harm for harm in then if harm.side == "red"), None):
        return f"Then {own_goal.who} is hit by {own_goal.cause}."
    return "It wears the enemy down." if battle.standing(to) else "It brings the objective nearer."
