"""Commands: typed values with a one-line text form."""

import functools
import re
import string
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self

import msgspec

from ecs.basics.errors import InputError, unknown
from ecs.basics.limits import MAX_COMMAND_LENGTH

if TYPE_CHECKING:
    from ecs.core.reader import Reader


class Command(msgspec.Struct, frozen=True):
    """One decision. Fields are `int`, `str` or `Square`, and `form` spells them out.

    >>> class Move(Command, frozen=True):
    ...     form = "move {start} {to}"
    ...     start: tuple[int, int]
    ...     to: tuple[int, int]
    >>> str(Move.parse("move 0,0 -1,2"))
    'move 0,0 -1,2'

    A last field that defaults to "" may be left out. Systems registered on the command apply it.
    """

    form: ClassVar[str]

    def refusal(self, world: "Reader") -> str | None:
        """Why this cannot be done now, in words for the player, or None if it can."""
        return None

    @classmethod
    def candidates(cls, world: "Reader") -> Iterable[Self]:
        """Every command of this kind that might be legal now, each in its one spelling."""
        return (cls(),)

    @classmethod
    def legal(cls, world: "Reader") -> Iterable[Self]:
        """Override this, in place of `candidates`, where the rules can list legal ones directly."""
        return [command for command in cls.candidates(world) if command.refusal(world) is None]

    def _refusal_of_candidate(self, world: "Reader") -> str | None:
        """What `legal` asks of each. If a class overrides both, random play still asks few."""
        return self.refusal(world)

    def respelled(self, world: "Reader") -> Self:
        """The listed spelling of a command that was typed, which arrives in lower case."""
        return self

    def private_to(self, world: "Reader") -> int | None:
        """The only seat that may know this command is legal, such as the holder of a card."""
        return None

    @classmethod
    def parse(cls, line: str) -> Self | None:
        pattern, readers = _grammar_of(cls)
        found = pattern.fullmatch(line)
        if found is None:
            return None
        words = found.groupdict()
        return cls(**{name: readers[name](word) for name, word in words.items() if word})

    @classmethod
    def keyword(cls) -> str:
        """The fixed words that the form starts with."""
        return cls.form.partition("{")[0].strip()

    @classmethod
    def usage(cls) -> str:
        readers = _grammar_of(cls)[1]
        return cls.form.format_map(
            {name: "X,Y" if read is _square else name.upper() for name, read in readers.items()}
        )

    def __str__(self) -> str:
        fields = msgspec.structs.asdict(self)
        words = {
            name: ",".join(map(str, value)) if isinstance(value, tuple) else value
            for name, value in fields.items()
        }
        return self.form.format_map(words).rstrip()


def parse_command(line: str, kinds: Sequence[type[Command]]) -> Command:
    """Read `line` as one of `kinds`, whatever its letter case and spacing."""
    tidy = _tidied(line)
    verb = tidy.partition(" ")[0]
    named = [kind for kind in kinds if kind.form.partition(" ")[0] == verb]
    if not named:
        raise InputError(unknown("command", verb, {kind.form.split()[0] for kind in kinds}))
    # `build wall ...` must be tried before `build KIND ...`.
    for kind in sorted(named, key=lambda kind: -len(kind.keyword())):
        if (command := kind.parse(tidy)) is not None:
            return command
    raise InputError(f"write it as: {' or '.join(kind.usage() for kind in named)}")


def _tidied(line: str) -> str:
    # Splitting stops early, so a huge line costs no more than a long one.
    words = " ".join(line.replace("\ufeff", "").split(maxsplit=MAX_COMMAND_LENGTH))
    if len(words) > MAX_COMMAND_LENGTH:
        raise InputError(f"a command has at most {MAX_COMMAND_LENGTH} characters")
    if not words.isprintable():
        raise InputError(f"a command is plain text, and {words!r} is not")
    return re.sub(" ?, ?", ",", words.lower().replace("−", "-"))


_NUMBER = r"[-+]?[0-9]{1,18}"


def _square(word: str) -> tuple[int, int]:
    x, y = word.split(",")
    return int(x), int(y)


@functools.lru_cache(maxsize=256)
def _grammar_of(kind: type[Command]) -> tuple[re.Pattern[str], dict[str, Callable[[str], Any]]]:
    info = msgspec.inspect.type_info(kind)
    assert isinstance(info, msgspec.inspect.StructType)
    fields = {field.name: field for field in info.fields}
    pattern = ""
    readers: dict[str, Callable[[str], Any]] = {}
    for words, name, _, _ in string.Formatter().parse(kind.form):
        piece = re.escape(words.replace(", ", ","))
        if name is not None:
            field = fields[name]
            choices = getattr(field.type, "values", [""])
            if isinstance(field.type, msgspec.inspect.IntType) or {*map(type, choices)} == {int}:
                shape, readers[name] = _NUMBER, int
            elif isinstance(field.type, msgspec.inspect.TupleType):
                shape, readers[name] = f"{_NUMBER},{_NUMBER}", _square
            else:
                shape, readers[name] = ".+?", str
            piece += f"(?P<{name}>{shape})"
            if field.default == "":
                piece = f"(?:{piece})?"
        pattern += piece
    return re.compile(pattern), readers
