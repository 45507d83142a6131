"""The Attack: after the Towers, the Army rolls and each die is given to a Host."""

from collections.abc import Iterable
from typing import Self

from ecs import Event, Reader, World, in_force, listed
from plugins.babel.components import Turn, leader
from plugins.babel.indexes.invaders import Invader, Invaders, hosts
from plugins.babel.rules.actions import Action, Purchase, take
from plugins.babel.rules.hosts import defence, no_such_host
from plugins.babel.rules.steps import ActionEnds, StepCommand, enter
from plugins.babel.rules.wounds import face_needed, wound
from plugins.babel.terms import host_name


class Attack(Action, frozen=True):
    form = "attack"

    @classmethod
    def obstacle(cls, world: Reader) -> str | None:
        return None if world.index(Invaders).by_id else "There is no Host to attack."


class Hit(StepCommand, frozen=True):
    form = "hit {face} {host}"
    steps = ("hits",)
    face: int
    host: int

    def objection(self, world: Reader) -> str | None:
        if self.face not in world.one(Turn).dice:
            return f"No unspent die shows {self.face}."
        needed = targets(world).get(self.host)
        if needed is None:
            return no_such_host(world, self.host) or "That Host came after the roll."
        return None if self.face >= needed else f"It takes a {needed} to hit that Host."

    @classmethod
    def options(cls, world: Reader) -> Iterable[Self]:
        faces, needs = sorted(set(world.one(Turn).dice)), targets(world).items()
        return [cls(face, host) for face in faces for host, needed in needs if face >= needed]


class Done(StepCommand, frozen=True):
    form = "done"
    steps = ("hits",)


class AttackBegan(Purchase, frozen=True):
    def describe(self, world: Reader) -> str:
        return f"{world.names[self.seat]} attacks."


class ArmyRolled(Event, frozen=True):
    sound = "dice"
    seat: int
    faces: tuple[int, ...]
    #: The lowest face that hits any Host.
    needed: int

    def describe(self, world: Reader) -> str:
        rolled = f"{world.names[self.seat]}'s Army rolls {listed(map(str, self.faces))}"
        missed = "" if max(self.faces) >= self.needed else " Nothing hits."
        return f"{rolled}; the easiest Host needs {self.needed}.{missed}"


class DieSpent(Event, frozen=True):
    seat: int
    face: int
    host: int
    kind: str
    defence: int

    def describe(self, world: Reader) -> str:
        target = f"{host_name(self.kind, self.host)} (Defence {self.defence})"
        return f"{world.names[self.seat]}'s {self.face} hits {target}."

    def describe_on_board(self, world: Reader) -> str:
        return f"{world.names[self.seat]}'s {self.face} hits {host_name(self.kind, self.host)}."


def targets(world: Reader) -> dict[int, int]:
    """By id, the face that hits each Host that the rolled dice may be given to."""
    needed = in_force(world, face_needed)
    return {
        invader.id: needed(world, fixed)
        for invader in world.index(Invaders).by_id.values()
        if (fixed := invader.host.fixed_defence) is not None
    }


def die_has_target(world: Reader) -> bool:
    dice = world.one(Turn).dice
    needs = dice and targets(world)
    return bool(needs and max(dice) >= min(needs.values()))


def present_defence(world: Reader, invader: Invader) -> int:
    """The Defence to show: while dice are being given out, what it was at the roll."""
    fixed = invader.host.fixed_defence
    return defence(world, invader) if fixed is None else fixed


def declare(world: World, _command: Attack) -> None:
    world.emit(AttackBegan(world.progress.active, take(world, "attack")))


def fix_targets(world: World) -> None:
    for invader in hosts(world):
        invader.host.fixed_defence = defence(world, invader)


def roll_army(world: World, _command: Attack) -> None:
    fix_targets(world)
    if needs := targets(world):
        attacker, dice = leader(world), world.stream("dice")
        faces = world.one(Turn).dice = tuple(dice.roll() for _ in range(attacker.army))
        world.emit(ArmyRolled(attacker.seat, faces, min(needs.values())))


def spend_die(world: World, command: Hit) -> None:
    turn, target = world.one(Turn), world.index(Invaders).by_id[command.host]
    place = turn.dice.index(command.face)
    turn.dice = turn.dice[:place] + turn.dice[place + 1 :]
    guard = present_defence(world, target)
    world.emit(DieSpent(world.progress.active, command.face, target.id, target.kind, guard))
    wound(world, target)


def offer_hits(world: World, command: Attack | Hit) -> None:
    if die_has_target(world):
        enter(world, "hits")
    else:
        end_attack(world, command)


def end_attack(world: World, _command: object) -> None:
    world.one(Turn).dice = ()
    for invader in hosts(world):
        invader.host.fixed_defence = None
    world.run(ActionEnds())
