"""Each act's map: rows of stops, joined by roads, and a boss at the top."""

from msgspec.structs import replace

from ecs import Reader, Stream, World
from plugins.siege_campaign.journey.components import Journey, Stop, act_of
from plugins.siege_campaign.journey.rules.news import ActBegan
from plugins.siege_campaign.journey.values import StopKind, terms


def begin_act(world: World, act: int) -> None:
    journey = world.one(Journey)
    journey.act, journey.path, journey.menace = act, (), 0
    journey.stops = draw_map(world, world.stream("maps"))
    world.emit(ActBegan(act, act_of(world).name))


def draw_map(world: Reader, dice: Stream) -> tuple[Stop, ...]:
    rows: list[dict[StopKind, int]] = [*terms(world).rows, {"boss": 1}]
    widths = [3, *(dice.between(3, 4) for _ in rows[2:]), 1, 0]
    stops: list[Stop] = []
    for row, lots in enumerate(rows):
        onward, left = _roads(widths[row], widths[row + 1], dice), dict(lots)
        for column in range(widths[row]):
            kind = dice.weighted(left)
            # Like stops side by side would be no choice, so each makes its like rarer.
            left = {name: lot * (1 if name == kind else 4) for name, lot in left.items()}
            stops.append(furnish(world, Stop((column, row + 1), kind, onward[column]), stops, dice))
    return tuple(stops)


def _roads(here: int, there: int, dice: Stream) -> list[tuple[int, ...]]:
    """Each stop leads to two that are side by side, so that only the boss is ever forced."""
    if there < 2:
        return [tuple(range(there))] * here
    wests = (int(column * (there - 2) / (here - 1) + dice.fraction()) for column in range(here))
    return [(west, west + 1) for west in sorted(wests)]


def furnish(world: Reader, stop: Stop, others: list[Stop], dice: Stream) -> Stop:
    """A fight has an objective, a field and perhaps a leader: each the least used so far."""
    rules, act, number = terms(world), act_of(world), world.one(Journey).act

    def freshest(key: str, names: list[str]) -> str:
        used = [getattr(other, key) for other in others]
        least = min(map(used.count, names))
        return dice.choice([name for name in names if used.count(name) == least])

    if stop.kind not in ("battle", "elite", "boss"):
        return stop
    field = freshest("field", [name for name, one in rules.fields.items() if one.act == number])
    if stop.kind == "battle":
        due = [name for name, one in rules.objectives.items() if 0 < one.act <= number]
        return replace(stop, field=field, objective=freshest("objective", due or ["rout"]))
    leader = freshest("leader", list(act.elites if stop.kind == "elite" else act.bosses))
    return replace(stop, field=field, objective=stop.kind, leader=leader)


def here(journey: Journey) -> Stop | None:
    place = (journey.path[-1], len(journey.path)) if journey.path else None
    return next((stop for stop in journey.stops if stop.place == place), None)


def after(journey: Journey, stop: Stop | None) -> list[Stop]:
    """The stops that one leads to, west to east. From none, they are the first row."""
    row = stop.place[1] + 1 if stop else 1
    ahead = [one for one in journey.stops if one.place[1] == row]
    return [one for one in ahead if stop is None or one.place[0] in stop.onward]


def ahead(journey: Journey) -> list[Stop]:
    return after(journey, here(journey))
