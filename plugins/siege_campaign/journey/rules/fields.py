"""Dealing a battle: its ground, where everybody stands, its marks, and who lands next."""

from collections.abc import Iterable

from msgspec.structs import replace

from ecs import Reader, Square, Stream, World
from plugins.siege.api import KING, distance
from plugins.siege_campaign.journey.components import Journey, act_of
from plugins.siege_campaign.journey.rules.army import SQUARES, Unit, muster
from plugins.siege_campaign.journey.rules.battle import Battle, body, plus
from plugins.siege_campaign.journey.values import SIZE, terms
from plugins.siege_campaign.run import every_way

MOST_ENEMIES = 10
_AROUND = every_way(((1, 0), (1, 1)))
_MIDDLE = (3, 3), (3, 4), (4, 3), (4, 4)


def deal_ground(world: Reader, field: str, dice: Stream) -> dict[Square, str]:
    """A battlefield may be mirrored, and its capitals are there half of the time."""
    rules, mirrored, ground = terms(world), dice.below(2), {}
    by_letter = {one.letter: name for name, one in rules.terrain.items()}
    for down, row in enumerate(rules.fields[field].rows):
        for x, letter in enumerate(row[::-1] if mirrored else row):
            if letter != "." and (letter.islower() or dice.below(2)):
                ground[x, SIZE - 1 - down] = by_letter[letter.lower()]
    return ground


def steps_from(battle: Battle, squares: Iterable[Square]) -> dict[Square, int]:
    """How many steps a King would take to each square that it can walk to."""
    steps = dict.fromkeys(squares, 0)
    for at in (frontier := list(steps)):
        for to in (plus(at, way) for way in _AROUND):
            closed = to in battle.barred["white"] or to in battle.deep
            if to in SQUARES and to not in steps and not closed:
                steps[to] = steps[at] + 1
                frontier.append(to)
    return steps


def _bare(battle: Battle) -> list[Square]:
    taken = battle.ground, battle.units, battle.limbs, battle.landings, battle.marks
    return [at for at in SQUARES if not any(at in squares for squares in taken)]


def _stand(battle: Battle, unit: Unit, near: tuple[float, float]) -> Square | None:
    """On the bare square that is nearest, if there is one."""
    bare = _bare(battle)
    fits = [at for at in bare if set(body(at, unit)).issubset(bare)]
    at = min(fits, key=lambda at: (at[0] - near[0]) ** 2 + 2 * (at[1] - near[1]) ** 2, default=None)
    if at is not None:
        battle.units[at] = unit
        battle.limbs |= dict.fromkeys(body(at, unit)[1:], at)
    return at


def deploy(world: World, battle: Battle, leader: str, dice: Stream) -> None:
    """Your army forms up round its King, pawns in front; then the marks, and the enemy."""
    objective, army, battle.units = battle.objective, list(battle.units.values()), {}
    x, y = dice.between(3, 4), 3 if objective.surrounded else 0.6
    if objective.goal == "hold":
        battle.marks = _MIDDLE
        battle.lay({at: name for at, name in battle.ground.items() if at not in _MIDDLE})
    for unit in sorted(army, key=lambda unit: unit.kind != KING):
        near = x + dice.between(-2, 2) * (unit.kind != KING), y + 1.4 * (unit.kind == "pawn")
        _stand(battle, replace(unit, moved=False, shield="shield" in unit.gifts.effects), near)
    for n, role in enumerate(objective.wards, start=1):
        across = n * SIZE / (len(objective.wards) + 1) - 0.5
        _stand(
            battle, muster(world, "white", role=role), (across, 1 if role == objective.who else 2.4)
        )
    _mark(battle, dice)
    _prepare_ground(world, battle, dice)
    if leader:
        _stand(battle, muster(world, "red", role=leader), (dice.between(2, 4), SIZE - 2))
    for role in _force(world, battle, act_of(world).opening, dice):
        if (at := _beachhead(battle, dice)) is not None:
            battle.units[at] = muster(world, "red", role=role)


def _mark(battle: Battle, dice: Stream) -> None:
    """Marks lie where a King could walk, and an exit near enough to be reached in time."""
    objective = battle.objective
    runners = [at for at, one in battle.units.items() if (one.role or one.kind) == objective.who]
    steps = steps_from(battle, runners)
    bare = [at for at in _bare(battle) if at in steps]
    dice.shuffle(bare)
    if objective.goal == "reach":
        bare = [at for at in bare if steps[at] <= objective.steps]
        # An exit behind your own lines would be no contest.
        bare.sort(key=lambda at: (-steps[at], 0 if objective.surrounded else -at[1]))
        beside = [at for at in bare if distance(at, bare[0]) <= 1 and steps[at] == steps[bare[0]]]
        battle.marks = tuple(beside[:2])
    elif objective.goal == "gather":
        for _ in range(objective.count):
            taken = (*battle.marks, *battle.units)
            far = sorted(bare, key=lambda at: -min(3, *(distance(at, other) for other in taken)))
            battle.marks += tuple(far[:1])


def _prepare_ground(world: Reader, battle: Battle, dice: Stream) -> None:
    """A relic that works on a terrain puts some under your army, so that it serves in every act."""
    for kind in filter(None, (battle.rules.relics[name].on for name in world.one(Journey).relics)):
        army = [at for at, one in battle.units.items() if not one.role and at not in battle.ground]
        dice.shuffle(army)
        battle.lay(battle.ground | dict.fromkeys(army[:1], kind))


def _force(world: Reader, battle: Battle, worth: int, dice: Stream) -> list[str]:
    """Enemies by lot, until their worth is spent."""
    rules, journey, act = terms(world), world.one(Journey), act_of(world)
    menace = journey.menace + sum(rules.relics[name].menace for name in journey.relics)
    percent = max(10, rules.might + act.growth * len(journey.path) + menace)
    left = worth * percent / 100 * battle.objective.might / 100 + dice.fraction()
    room, force = (
        MOST_ENEMIES - sum(one.side == "red" for one in battle.units.values()),
        list[str](),
    )
    while len(force) < room and (
        lots := {name: n for name, n in act.foes.items() if n and rules.roles[name].cost <= left}
    ):
        force.append(dice.weighted(lots))
        left -= rules.roles[force[-1]].cost
    return force


def _beachhead(battle: Battle, dice: Stream) -> Square | None:
    """In the north, unless you are surrounded, and if it can be not beside one of your pieces."""
    whites = [at for at, one in battle.units.items() if one.side == "white"]
    crowded = {plus(at, way) for at in whites for way in _AROUND}
    south = 0 if battle.objective.surrounded else SIZE // 2
    bare = _bare(battle)
    squares = [at for at in bare if at[1] >= south and at not in crowded] or bare
    return dice.choice(squares) if squares else None


def sight_landings(world: Reader, battle: Battle, dice: Stream) -> None:
    """They are marked a turn ahead."""
    objective, roles = battle.objective, list[str]()
    if battle.turn <= objective.landings and battle.turn < objective.turns:
        roles = _force(world, battle, act_of(world).landing, dice)
    foes = [one for _, one in sorted(battle.units.items()) if one.side == "red"]
    roles += [one.gifts.role.summons for one in foes if one.gifts.role and one.gifts.role.summons]
    for role in roles[: max(0, MOST_ENEMIES - len(foes))]:
        if (at := _beachhead(battle, dice)) is not None:
            battle.landings = battle.landings | {at: role}
