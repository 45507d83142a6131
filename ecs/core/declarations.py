"""Plain descriptions that a plugin hands over, for the application to present."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

from ecs.basics.arguments import checked
from ecs.basics.limits import Square
from ecs.basics.streams import Stream
from ecs.core.commands import Command
from ecs.core.events import Event
from ecs.core.reader import Reader
from ecs.core.seat_view import SeatView
from ecs.core.world import World

#: What follows the last `Phase`.
NEXT_TURN = "next turn"

#: Yields commands, each applied before it resumes, or None to let a frame be drawn. It is started
#: again whenever it runs out or the turn comes back to it. It may also just return one command.
BotFunction = Callable[[SeatView, Stream], Iterator[Command | None] | Command]


@dataclass(frozen=True)
class Bot:
    play: BotFunction
    about: str = ""
    #: Asked while the whole table decides, so that a bot can use its own cards among people.
    interject: Callable[[SeatView], Command | None] | None = None


@checked
@dataclass(frozen=True)
class Table:
    """Who can sit at a game."""

    #: The sizes that `--players` accepts; the first is the default.
    players: Sequence[int] = (1,)
    #: Default names of the seats that people or bots take, which `--view` accepts too.
    seats: Sequence[str] = ("Player",)
    #: A table with fewer players than this has one player run several seats.
    least_seats: int = 1
    #: Seats after the players', by name, each with the bot that always runs it.
    enemies: Mapping[str, str] = field(default_factory=dict)
    #: Colours that seats choose from, by name.
    colours: Mapping[str, str] = field(default_factory=dict)
    #: Who `sim` seats, in rotation. The first gives hints.
    bots: Sequence[str] = ("random",)
    #: Where a game of only bots stops.
    max_rounds: int = 200
    #: What this game calls a round.
    round_name: str = "round"
    #: For games where a turn is one move: Undo goes back past the bots' replies.
    take_backs: bool = False
    #: Its view shows no secret unasked, so people who share a screen need no curtain between turns.
    hides_hands: bool = False

    def __post_init__(self) -> None:
        if min(self.players, default=0) < 1:
            raise TypeError(f"Table: players must list sizes of 1 or more, not {self.players!r}")


@dataclass(frozen=True)
class SearchGuide:
    """See `Plugin.guide_search`."""

    evaluate: Callable[[Reader, int], float] | None = None
    playout: str = ""
    rounds: int | None = None
    shortlist: Callable[[SeatView], Iterable[Command]] | None = None
    shared_win: float = 0
    strengths: Mapping[str, int] = field(
        default_factory=lambda: {
            "Computer: easy": 20,
            "Computer: fair": 300,
            "Computer: hard": 1500,
        }
    )


@dataclass(frozen=True)
class TableStep:
    """See `Plugin.table_step`."""

    onward: type[Command]
    waits_for: Callable[[Reader], Iterable[int]]
    at_once: bool


@checked
@dataclass(frozen=True)
class Phase:
    """One step of a turn; see `Plugin.phases`. It is skipped when nobody has a move in it."""

    name: str
    #: Kinds of `Move`. A phase with none only runs its `end`.
    moves: Sequence[type[Command]] = ()
    #: What those who act are asked, or a function of their view that says it.
    prompt: object = ""
    _: KW_ONLY
    #: "one" for the active seat, "all", or `who(world, seat)` for a group. All of a group choose
    #: one move each, unseen, and those are applied together, from the active seat round.
    who: object = "one"
    #: Nobody learns who is in the group: everybody is asked, and the rest can only say `done`.
    secret: bool = False
    #: How many moves the one seat makes, or None for as long as it has any.
    times: int | None = 1
    #: A seat may say `done` instead.
    optional: bool = False
    #: `end(world, moves)` runs last, with each seat's last move. It may return what follows.
    end: Callable[[World, Any], str | None] | None = None
    #: A phase's name, or "next turn". By default the next in order, and after the last, that.
    then: str = ""

    def __post_init__(self) -> None:
        if not (callable(self.who) or self.who in ("one", "all")):
            raise TypeError(f'Phase: who must be "one", "all" or a function, not {self.who!r}')
        if not (callable(self.prompt) or isinstance(self.prompt, str)):
            raise TypeError(f"Phase: prompt must be a text or a function, not {self.prompt!r}")
        if self.secret and not self.at_once:
            raise TypeError('Phase: a secret one needs who="all" or who(world, seat)')

    @property
    def at_once(self) -> bool:
        return bool(self.who != "one")


@checked
@dataclass(frozen=True)
class Role:
    """What a seat may be dealt; see `Plugin.roles`. It is shown to its seat as a card."""

    id: str
    team: str = ""
    #: The rules text of that card.
    text: str = ""
    _: KW_ONLY
    #: The roles or teams whose seats it knows.
    knows: Sequence[str] = ()
    name: str = ""
    art: str = ""
    colour: str = ""


@checked
@dataclass(frozen=True)
class Option:
    """A rule value offered on the new-game screen."""

    key: str
    label: str
    about: str = ""
    choices: Sequence[Any] = (False, True)
    #: What each choice is called, and a line about each, in the same order.
    labels: Sequence[str] = ()
    notes: Sequence[str] = ()
    #: With a picture for each, the choices are shown as cards.
    sprites: Sequence[str] = ()


@checked
@dataclass(frozen=True)
class Brush:
    """One thing on the editor's palette. It writes `entry` into the scenario's list `key`."""

    label: str
    key: str
    entry: Mapping[str, Any]
    sprite: str = "ui/disc"
    #: Its heading on the palette, where that is not `key`.
    group: str = ""
    tint: str = ""
    #: Degrees clockwise.
    angle: float = 0
    #: Change what is on the square, add to its numbers, or put another entry beside it.
    how: Literal["set", "add", "stack"] = "set"
    #: Where entries have a `name` and no `at`: the name of each square.
    names: Mapping[Square, str] | None = None


@checked
@dataclass(frozen=True)
class Goal:
    """A goal that the editor offers in plain words."""

    #: Such as "Hold {} gold", where `{}` stands for the condition's value.
    words: str
    #: A condition, as a challenge has them.
    when: str = ""
    sprite: str = "ui/flag"
    #: It is judged only as the last round ends, as surviving is.
    at_the_end: bool = False
    #: In place of `when`: the author picks a square, and this gives the condition.
    on_square: Callable[[Square], str] | None = None


@dataclass(frozen=True)
class Suggestion:
    """See `Plugin.suggest`."""

    values: Mapping[str, Any] = field(default_factory=dict)
    bots: Sequence[str] = ()
    advanced: Sequence[str] = ()
    harder: str = ""


@checked
@dataclass(frozen=True)
class Achievement:
    """Earned the first time `earned(world, event)` is true of an event in a person's game."""

    id: str
    title: str
    about: str
    earned: Callable[[Reader, Event], bool]
    sprite: str = "ui/trophy"
    #: Whether a game like this one can earn it, and so whether its end screen may suggest it.
    possible: Callable[[Reader], bool] | None = None


@checked
@dataclass(frozen=True)
class Lesson:
    """One step of a tutorial. It ends on a command of the kind `until`, or else on Next.

    Until the last such command, every move but the one that is asked for is held back.
    """

    text: str
    until: type[Command] | None = None
    #: The very command to wait for, which the board points out. With none, any of its kind does.
    example: str = ""


@checked
@dataclass(frozen=True)
class Tutorial:
    lessons: Sequence[Lesson]
    seed: int = 1
    scenario: Mapping[str, Any] = field(default_factory=dict)
    bots: Sequence[str] = ()


@checked
@dataclass(frozen=True)
class Entry:
    """An illustrated paragraph of the rules screen, or of `Plugin.explain`."""

    title: str
    text: str
    sprite: str = ""


@checked
@dataclass(frozen=True)
class Chapter:
    title: str
    entries: Sequence[Entry]
