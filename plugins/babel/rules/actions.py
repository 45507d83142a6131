"""What all actions share, and the simplest two: Muster and Pass."""

from collections.abc import Iterable
from typing import ClassVar, Self

from ecs import Event, Figure, Reader, World, counted
from plugins.babel.components import leader
from plugins.babel.rules.confusion import forbidden, note_taken
from plugins.babel.rules.steps import ActionEnds, StepCommand
from plugins.babel.rules.stores import cost, covers, pay, shortfall, spending
from plugins.babel.terms import Goods, goods_text
from plugins.babel.values import Values


class Action(StepCommand, frozen=True):
    steps = ("action",)
    #: What a mod's action does, and its picture, for its button and the rules screen.
    about: ClassVar[str] = ""
    sprite: ClassVar[str] = ""

    @property
    def name(self) -> str:
        """Its name in `actions_of`, and under `[costs]`."""
        return self.keyword()

    @classmethod
    def obstacle(cls, world: Reader) -> str | None:
        """What rules out every action of this kind, apart from Confusion and its price."""
        return None

    @classmethod
    def closed(cls, world: Reader, name: str) -> str | None:
        """Why the action cannot be taken, wherever it is aimed."""
        return forbidden(world, name) or cls.obstacle(world) or shortfall(world, cost(world, name))

    @classmethod
    def is_open(cls, world: Reader, name: str) -> bool:
        """`not closed(...)`, without the time that it takes to put a shortfall into words."""
        price = cost(world, name)
        affordable = not price or covers(leader(world).goods, price)
        return affordable and not forbidden(world, name) and not cls.obstacle(world)

    def objection(self, world: Reader) -> str | None:
        return self.closed(world, self.name)

    @classmethod
    def options(cls, world: Reader) -> Iterable[Self]:
        if cls.__struct_fields__:
            return super().options(world)
        return (cls(),) if cls.is_open(world, cls.form) else ()

    @classmethod
    def aimed(cls, world: Reader, name: str) -> Iterable[Self]:
        """Each way to take one of the game's own actions, given that it is open."""
        return (cls(),)


class Purchase(Event, frozen=True):
    """An action that was paid for."""

    seat: int
    paid: Goods

    def figures(self) -> Iterable[Figure]:
        return spending(self.seat, self.paid)


def take(world: World, action: str) -> Goods:
    """The active Leader takes an action, and pays for it."""
    note_taken(world, action)
    return pay(world, cost(world, action))


def end_action(world: World, _command: object) -> None:
    world.run(ActionEnds())


class Muster(Action, frozen=True):
    form = "muster"

    @classmethod
    def obstacle(cls, world: Reader) -> str | None:
        most = world.values(Values).max_army
        full = leader(world).army >= most
        return f"An Army has at most {counted(most, 'die', 'dice')}." if full else None


class Mustered(Purchase, frozen=True):
    sound = "select"
    army: int

    def describe(self, world: Reader) -> str:
        name = world.names[self.seat]
        return f"{name} musters for {goods_text(self.paid)}, and has {self.army} Army dice."


def muster(world: World, _command: Muster) -> None:
    active = leader(world)
    paid = take(world, "muster")
    active.army += 1
    world.emit(Mustered(active.seat, paid, active.army))


class Pass(Action, frozen=True):
    form = "pass"


class Passed(Event, frozen=True):
    seat: int

    def describe(self, world: Reader) -> str:
        return f"{world.names[self.seat]} passes."


def pass_turn(world: World, _command: Pass) -> None:
    world.emit(Passed(world.progress.active))
