"""Moves: commands that list themselves, know their phase, and carry their own system."""

import functools
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, Self

from msgspec.structs import replace

from ecs.basics.limits import Count
from ecs.core.commands import Command
from ecs.core.components import Component
from ecs.core.declarations import Phase
from ecs.core.events import kebab_name
from ecs.core.faces import faces_of, name_for
from ecs.core.reader import Reader
from ecs.core.world import World
from ecs.kit.picks import picked_fields


class CurrentPhase(Component):
    """Where a game of `Plugin.phases` stands. Get it with `world.one(CurrentPhase)`."""

    name: str
    #: How many moves the active seat has made in it, not counting free ones.
    moves: Count = 0
    #: Where several act at once: the seats that have yet to choose.
    waiting: list[Count] = []  # noqa: RUF012 - msgspec gives each a list of its own
    #: What each seat chose there, "" for nothing, or "?" where the viewer may not know.
    chosen: list[str] = []  # noqa: RUF012
    last_round: bool = False


def phase_of(world: Reader) -> Phase | None:
    """The phase that is being played, in a game that has any."""
    phases = world.ruleset.phases
    return phases[world.one(CurrentPhase).name] if phases else None


def prompt_of(world: Reader, phase: Phase) -> str:
    """What those who act are asked to do. A function is shown a seat's view, and never more."""
    prompt = phase.prompt
    if callable(prompt):
        prompt = "" if world.seat is None else prompt(world)
    return str(prompt or f"{name_for(phase.name)}.")


class _UsualForm:
    def __get__(self, _move: object, kind: type[Command]) -> str:
        return _usual_form(kind)


@functools.lru_cache(maxsize=256)
def _usual_form(kind: type[Command]) -> str:
    fields = (f"{{{name}}}" for name in kind.__struct_fields__ if name != "by")
    return " ".join([kebab_name(kind), *fields])


class Move(Command, frozen=True, kw_only=True):
    """A command and its system in one. Write `apply`, and `why_not` if it may be refused.

    Each field is a `Pick`, a `Literal`, a bounded int or a `Square` of the board, from which the
    legal moves follow. Without a `form`, it is typed as its name and then its fields.

    >>> from typing import Annotated
    >>> from ecs import Pick
    >>> class Buy(Move, frozen=True):
    ...     card: Annotated[str, Pick("card", "market")]
    >>> str(Buy("mill")), str(Buy("mill", by=2))
    ('buy mill', 'buy mill as 2')
    """

    form = _UsualForm()
    #: It does not count towards its phase's `times`.
    free: ClassVar[bool] = False
    #: What players call it, where that is not its name.
    verb: ClassVar[str] = ""
    #: With no fields: the name of the pile, dice, track or purse that plays it when touched.
    touch: ClassVar[str] = ""
    #: Whose it is, where several act at once. A typed one is its sender's.
    by: int | None = None

    def why_not(self, world: Reader, seat: int) -> str | None:
        """The game's own reason to refuse. The phase, the turn and each field are right by now."""
        return None

    def apply(self, world: World, seat: int) -> None:
        """Carry it out. Where several act at once, this waits until all have chosen."""

    def mover(self, world: Reader) -> int:
        return world.progress.active if self.by is None else self.by

    def refusal(self, world: Reader) -> str | None:
        return self._out_of_turn(world) or self.objection(world, self.mover(world))

    def objection(self, world: Reader, seat: int) -> str | None:
        """Why that seat could not make it, even in its turn."""
        for name, pick in picked_fields(type(self)):
            if getattr(self, name) not in pick.choices(world, seat):
                return pick.refusal(name)
        return self.why_not(world, seat)

    @classmethod
    def candidates(cls, world: Reader) -> Iterable[Self]:
        found: list[Self] = []
        for by in cls._movers(world):
            found += cls.open_to(world, world.progress.active if by is None else by, by)
        return found

    @classmethod
    def open_to(cls, world: Reader, seat: int, by: int | None) -> Iterator[Self]:
        """Each that the fields allow that seat, whatever `why_not` would say."""
        choices = [pick.choices(world, seat) for _, pick in picked_fields(cls)]
        make: Any = cls
        signed = make if by is None else functools.partial(make, by=by)
        return itertools.starmap(signed, itertools.product(*choices))

    @classmethod
    def legal(cls, world: Reader) -> list[Self]:
        return [m for m in cls.candidates(world) if m.why_not(world, m.mover(world)) is None]

    def _refusal_of_candidate(self, world: Reader) -> str | None:
        return self.why_not(world, self.mover(world))

    @classmethod
    def belongs_to(cls, world: Reader, phase: Phase) -> bool:
        """One that is in no phase at all may be made in any turn of one seat."""
        if cls in phase.moves:
            return True
        return not (phase.at_once or any(cls in p.moves for p in world.ruleset.phases.values()))

    @classmethod
    def is_for(cls, world: Reader, phase: Phase, seat: int) -> bool:
        """A secret group's phase asks everybody, but its moves are for the group alone."""
        return not (phase.secret and callable(phase.who)) or bool(phase.who(world, seat))

    def private_to(self, world: Reader) -> int | None:
        return self.by

    def respelled(self, world: Reader) -> Self:
        changes: dict[str, Any] = {}
        for name, pick in picked_fields(type(self)):
            if pick.thing == "card" and (typed := getattr(self, name)) not in faces_of(world):
                titled = (c for c, face in faces_of(world).items() if face.title.lower() == typed)
                changes[name] = next(titled, typed)
        phase = phase_of(world)
        if not (phase and phase.at_once):
            changes["by"] = None if self.by == world.progress.active else self.by
        elif self.by is None:
            first = next(iter(world.one(CurrentPhase).waiting), None)
            changes["by"] = first if world.seat is None else world.seat
        return replace(self, **changes)

    @classmethod
    def parse(cls, line: str) -> Self | None:
        signed = re.fullmatch("(.+) as ([0-9]{1,2})", line)
        move = super().parse(signed[1] if signed else line)
        return replace(move, by=int(signed[2])) if move and signed else move

    def __str__(self) -> str:
        return super().__str__() + ("" if self.by is None else f" as {self.by}")

    @classmethod
    def _movers(cls, world: Reader) -> Sequence[int | None]:
        phase = phase_of(world)
        if phase and not cls.belongs_to(world, phase):
            return ()
        if phase and phase.at_once:
            return [s for s in world.one(CurrentPhase).waiting if cls.is_for(world, phase, s)]
        return (None,)

    def _out_of_turn(self, world: Reader) -> str | None:
        phase = phase_of(world)
        if phase and not self.belongs_to(world, phase):
            return f"Not now. {prompt_of(world, phase)}"
        if not (phase and phase.at_once):
            active = world.progress.active
            return None if self.by in (None, active) else f"It is {world.names[active]}'s turn."
        now = world.one(CurrentPhase)
        if self.by is None:
            return "Say whose move it is, as in `by=view.seat`."
        if self.by not in now.waiting:
            chose = any(now.chosen[self.by : self.by + 1])
            return "You have chosen already." if chose else "This is for others to decide."
        return None if self.is_for(world, phase, self.by) else "This is for others to decide."


class Done(Move, frozen=True):
    """Ends a phase that is optional, and is all that those outside a secret group can do."""

    @classmethod
    def belongs_to(cls, world: Reader, phase: Phase) -> bool:
        return phase.optional or phase.secret

    @classmethod
    def is_for(cls, world: Reader, phase: Phase, seat: int) -> bool:
        return phase.optional or not any(moves_for(world, phase, seat))


def moves_for(world: Reader, phase: Phase, seat: int) -> Iterator[Move]:
    """The phase's own moves that a seat could make, were it asked."""
    by = seat if phase.at_once else None
    for kind in phase.moves:
        assert issubclass(kind, Move)
        for move in kind.open_to(world, seat, by) if kind.is_for(world, phase, seat) else ():
            if not (move.why_not(world, seat) or world.ruleset.listing.objection(world, move)):
                yield move


def make_move(world: World, move: Move) -> None:
    """The system of every move."""
    phase, seat = phase_of(world), move.mover(world)
    if phase and phase.at_once:
        now = world.one(CurrentPhase)
        now.waiting.remove(seat)
        now.chosen[seat] = str(replace(move, by=None))
    else:
        move.apply(world, seat)
