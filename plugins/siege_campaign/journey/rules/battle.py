"""A battle's moves and blows. There is no chance in them, so a copy gives an exact forecast.

Systems, previews and bots all play on a `Battle`; only `fights.py` writes one back to the world.
"""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from ecs import Event, Reader, Square
from plugins.siege.api import KING, SIDES, Side, distance
from plugins.siege_campaign.journey.components import Fight, Ground, Journey
from plugins.siege_campaign.journey.rules import news
from plugins.siege_campaign.journey.rules.army import SQUARES, Unit, bonus, called, hearts_of, units
from plugins.siege_campaign.journey.values import Effect, terms

#: Nothing further off than this can strike a piece that has cover.
COVER = 2
BESIDE = (0, 1), (1, 0), (0, -1), (-1, 0)


def plus(at: Square, way: Square) -> Square:
    return at[0] + way[0], at[1] + way[1]


def heading(start: Square, to: Square) -> Square:
    """The way that a blow knocks its victim. A knight's goes along its longer leg."""
    dx, dy = to[0] - start[0], to[1] - start[1]
    far = max(abs(dx), abs(dy))
    return int(dx / far), int(dy / far)


def body(at: Square, unit: Unit) -> list[Square]:
    """The squares that a unit covers. A large one stands on the south-west of them."""
    if unit.gifts.role is None or unit.gifts.role.size == 1:
        return [at]
    return [at, plus(at, (1, 0)), plus(at, (0, 1)), plus(at, (1, 1))]


class Battle:
    def __init__(self, world: Reader) -> None:
        self.rules, journey = terms(world), world.one(Journey)
        fight = journey.fight or Fight()
        self.objective = self.rules.objectives[fight.objective]
        self.units = units(world)
        #: The units as the world has them.
        self.recorded = self.units.copy()
        #: For each further square that a large unit covers, the one that it stands on.
        self.limbs = {to: at for at, one in self.units.items() for to in body(at, one)[1:]}
        self.turn, self.held, self.marks = fight.turn, fight.held, fight.marks
        self.landings = {landing.at: landing.kind for landing in fight.landings}
        self.ordered, self.most_orders = fight.ordered, self.rules.orders + bonus(world, "orders")
        self.drilled, self.most_drills = fight.drilled, self.rules.drills + bonus(world, "drills")
        self.slain = 0
        #: A bot's trials set this to None, since they need no words.
        self.news: list[Event] | None = []
        self._relics = [self.rules.relics[name] for name in journey.relics]
        self.lay({patch.at: patch.kind for patch in world.one(Ground).patches})

    def lay(self, ground: dict[Square, str]) -> None:
        self.ground = ground
        kinds = [(at, self.rules.terrain[name]) for at, name in ground.items()]
        self.barred = {side: {at for at, one in kinds if side in one.bars} for side in SIDES}
        self.deep = {at for at, one in kinds if one.drowns}
        self.halting = {at for at, one in kinds if one.halts}
        self.burning = [at for at, one in kinds if one.burns]
        granted = {at: frozenset(one.grants) for at, one in kinds}
        self._granted = {"red": granted, "white": granted.copy()}
        for relic in self._relics:
            for at in (at for at, name in ground.items() if name == relic.on):
                self._granted["white"][at] |= {relic.effect}

    def trial(self, *, quiet: bool = False) -> Self:
        """A copy to play on."""
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        twin.units, twin.news = self.units.copy(), None if quiet else []
        return twin

    # What a piece can do

    def effects(self, at: Square, unit: Unit) -> frozenset[Effect]:
        """Its own, and those of the ground. Marsh does not hinder one that wades."""
        own, granted = unit.gifts.effects, self._granted[unit.side].get(at)
        if not granted:
            return own
        return own | (granted - {"meek"} if "wade" in own else granted)

    def standing(self, at: Square) -> Unit | None:
        return self.units.get(self.limbs.get(at, at))

    def has_room(self, at: Square, side: Side) -> bool:
        taken = at in self.units or at in self.limbs or at in self.barred[side]
        return not taken and at in SQUARES

    def reach(self, at: Square, unit: Unit) -> tuple[list[Square], list[Square]]:
        """Where `unit` could move from `at`, and whom it could strike."""
        effects, side, moves, strikes = self.effects(at, unit), unit.side, [], []
        units, limbs, barred = self.units, self.limbs, self.barred[side]
        deep, halting = ((), ()) if "wade" in effects else (self.deep, self.halting)
        for line, may_move, may_strike in unit.gifts.lines[at]:
            for to in line:
                other = units.get(limbs.get(to, to))
                if other is None or other is unit:
                    if to in barred:
                        break
                    if may_move and to not in deep:
                        moves.append(to)
                    if to in halting:
                        break
                elif other.side != side:
                    if may_strike and not self.is_covered(to, other, at):
                        strikes.append(to)
                    break
                elif "vault" not in effects:
                    break
        stays = unit.stepped or "rooted" in effects
        return [] if stays else moves, [] if "meek" in effects else strikes

    def is_covered(self, at: Square, unit: Unit, start: Square) -> bool:
        return "cover" in self.effects(at, unit) and distance(start, at) > COVER

    def cost(self, at: Square) -> str:
        """What moving this piece uses up: an "order", a pawn's "drill", or nothing."""
        unit = self.units[at]
        if "free" in self.effects(at, unit):
            return ""
        return "drill" if unit.kind == "pawn" and self.drilled < self.most_drills else "order"

    def is_ready(self, at: Square) -> bool:
        unit = self.units[at]
        if unit.moved or unit.side == "red":
            return False
        return self.ordered < self.most_orders or self.cost(at) != "order"

    def moves(self, at: Square) -> list[Square]:
        if not self.is_ready(at):
            return []
        moves, strikes = self.reach(at, self.units[at])
        return list(dict.fromkeys(strikes + moves))

    # Your turn

    def new_turn(self) -> None:
        self.turn, self.ordered, self.drilled = self.turn + 1, 0, 0
        for at, unit in self.units.items():
            if unit.stepped:
                self.units[at] = replace(unit, stepped=False)

    def order(self, start: Square, to: Square) -> None:
        """In one turn a piece may move, and then strike. Each is an order."""
        unit, cost, before = self.units[start], self.cost(start), self.slain
        effects, at, strikes = self.effects(start, unit), to, bool(self.standing(to))
        if strikes:
            at = self.strike(start, to)
        else:
            self.carry(start, to)
            if self.news is not None:
                self.news.append(news.Marched(called(unit), start, to))
        if at in self.units:
            self._arrive(at)
        killed = self.slain - before
        if not (killed and "rally" in effects):
            self.ordered += cost == "order"
            self.drilled += cost == "drill"
        if now := self.units.get(at):
            done, kills = strikes and not (killed and "again" in effects), now.captures + killed
            self.units[at] = replace(now, moved=done, stepped=True, captures=kills)

    def _arrive(self, at: Square) -> None:
        effects = self.effects(at, self.units[at])
        if "daze" in effects or "quake" in effects:
            for way, there in self._foes_beside(at, "white"):
                if "daze" in effects and not self.units[there].gifts.effects & {"steady"}:
                    self.units[there] = replace(self.units[there], aim=())
                if "quake" in effects:
                    self._shove(there, way)
        if self.objective.goal == "gather" and at in self.marks:
            self.marks = tuple(mark for mark in self.marks if mark != at)
            self.tell(news.Gathered(at))

    def _foes_beside(self, at: Square, side: Side) -> Iterator[tuple[Square, Square]]:
        for way in BESIDE:
            there = self.limbs.get(plus(at, way), plus(at, way))
            if (other := self.units.get(there)) and other.side != side:
                yield way, there

    # Blows

    def strike(self, start: Square, to: Square) -> Square:
        """A blow takes a heart, and knocks a survivor back. Returns where the striker ends up."""
        unit, target = self.units[start], self.limbs.get(to, to)
        effects, victim = self.effects(start, unit), self.units[target]
        if self.news is not None:
            self.news.append(news.Charged(unit.number, start, to))
        thorny = "thorns" in self.effects(target, victim) and "shoot" not in effects
        self.hurt(target, 2 if "heavy" in effects else 1, unit)
        if "cleave" in effects:
            for _, there in self._foes_beside(to, unit.side):
                if there != target:
                    self.hurt(there, 1, unit)
        if target in self.units:
            self._shove(target, heading(start, to))
        at = start
        safe = to not in self.deep or "wade" in effects
        if safe and self.has_room(to, unit.side) and not effects & {"shoot", "rooted"}:
            self.carry(start, at := to)
        if thorny:
            self.hurt(at, 1, victim)
        return at

    def _shove(self, at: Square, way: Square) -> None:
        unit, to = self.units[at], plus(at, way)
        if self.has_room(to, unit.side) and not self.effects(at, unit) & {"steady", "rooted"}:
            if unit.kind == KING or len(body(at, unit)) > 1:
                return
            self.carry(at, to)
            self.tell(news.Shoved(at, to))
            self.sink(to)

    def sink(self, at: Square) -> None:
        if at in self.deep and "wade" not in self.units[at].gifts.effects:
            self._kill(at, self.rules.terrain[self.ground[at]].name.lower())

    def hurt(self, at: Square, hearts: int, cause: Unit | str) -> None:
        unit = self.units[at]
        hearts = 0 if unit.shield else hearts
        if hearts >= unit.hearts:
            self._kill(at, cause)
            return
        self.units[at] = replace(unit, hearts=unit.hearts - hearts, shield=False)
        if self.news is not None:
            facts = unit.number, unit.side, called(unit), at, hearts
            self.news.append(news.Wounded(*facts, _named(cause)))

    def _kill(self, at: Square, cause: Unit | str) -> None:
        unit = self.units.pop(at)
        role = unit.gifts.role
        if role and role.becomes and at not in self.deep:
            # Its new gifts come when it is next read from the world; until then it only reels.
            after = self.rules.roles[role.becomes]
            gifts = replace(unit.gifts, role=after)
            self.units[at] = replace(
                unit,
                role=role.becomes,
                kind=after.kind,
                hearts=hearts_of(self.rules, after),
                gifts=gifts,
                aim=(),
            )
            self.tell(news.Transformed(role.becomes, at))
            return
        if self.limbs:
            self.limbs = {to: head for to, head in self.limbs.items() if head != at}
        self.slain += unit.side == "red"
        if self.news is not None:
            facts = unit.number, unit.side, called(unit), at, unit.kind, unit.role
            self.news.append(news.Slain(*facts, _named(cause)))

    def carry(self, start: Square, to: Square) -> None:
        unit = self.units[to] = self.units.pop(start)
        if self.limbs and start in self.limbs.values():
            others = {limb: head for limb, head in self.limbs.items() if head != start}
            self.limbs = others | dict.fromkeys(body(to, unit)[1:], to)

    def tell(self, event: Event) -> None:
        if self.news is not None:
            self.news.append(event)


def _named(cause: Unit | str) -> str:
    return cause if isinstance(cause, str) else called(cause)
