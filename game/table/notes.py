"""All that a table knows besides its match, as it is stored in the `notes` of a save.

Nothing here is changed in place, so a table takes a change back by keeping the old notes.
"""

import secrets
from collections.abc import Collection, Mapping
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Struct

from ecs import Square, Tone
from ecs.basics.limits import Count
from game.table.hints import Hints

TABLE_FORMAT = 2
MINUTE, HOUR, DAY = 60, 3600, 86400
LONGEST_TURN = 30 * DAY
#: Whose log it is, if no seat's.
WATCHERS = -1

Token = Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{32}$")]


def new_token() -> str:
    return secrets.token_hex(16)


class Place(Struct, frozen=True):
    """How one seat is reached."""

    token: Token = msgspec.field(default_factory=new_token)
    #: Whether the owner plays it, on the owner's own screen.
    here: bool = False
    #: Whether a person last took it, and not a program, so that it goes on unasked as screens do.
    on_screen: bool = False
    #: Whether its guest has chosen its name.
    named: bool = False
    #: In the evening's earlier games.
    wins: int = 0
    #: The game or mode that its guest would play next.
    wish: str = ""
    #: What its person is called while they have no seat.
    name: str = ""


class Said(Struct, frozen=True):
    number: int
    seat: int | None
    name: str
    text: str


class Invitations(Struct, frozen=True, kw_only=True):
    """Who may sit where, and what they have said. Only a table's own file holds these."""

    format: int = TABLE_FORMAT
    places: list[Place]
    watch: Token = msgspec.field(default_factory=new_token)
    chat: list[Said] = []
    #: Those of the evening for whom this game has no seat. They watch it.
    bench: list[Place] = []
    #: How many games were played here before this one.
    games: int = 0
    #: With 0 there is no clock.
    turn_seconds: Annotated[int, msgspec.Meta(ge=0, le=LONGEST_TURN)] = 0
    #: Whether the owner has stopped the clock.
    paused: bool = False
    #: Where it was last hosted, since its links hold that too.
    bind: str = ""
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)] = 0
    public_url: str = ""

    @classmethod
    def to(cls, seats: int, here: Collection[int]) -> "Invitations":
        return cls(places=[Place(here=n in here, on_screen=n in here) for n in range(seats)])

    @property
    def last_said(self) -> int:
        return self.chat[-1].number if self.chat else 0

    def tokens(self) -> dict[str, int | None]:
        """The seat that each lets in. None watches."""
        watching = dict.fromkeys([self.watch, *(place.token for place in self.bench)])
        return {place.token: seat for seat, place in enumerate(self.places)} | watching

    def friends(self, people: Collection[int]) -> list[int]:
        """The seats that are played elsewhere, or that a bot keeps for a friend."""
        places = enumerate(self.places)
        return [n for n, place in places if not place.here and (n in people or place.on_screen)]


class LogLine(NamedTuple):
    text: str
    tone: Tone
    #: Where it happened.
    squares: tuple[Square, ...] = ()


class Turn(Struct, frozen=True):
    """The turn that the clock is timing."""

    #: The round, the active seat, and whether the whole table decides.
    stage: tuple[int, int, bool]
    #: Who is awaited, and how many commands had been played when that last changed.
    seats: tuple[int, ...]
    played: int
    #: How long it has in all.
    seconds: int
    #: The seconds that were left at the Unix time `since`, which is None while it stands still.
    left: float
    since: float | None = None

    @property
    def due(self) -> float | None:
        """When it runs out, if it does so with nobody at the table."""
        return self.since + self.left if self.since and self.seconds >= HOUR else None


class Notes(Struct, frozen=True):
    #: Whether it began as an ordinary new game, and so counts for scores and achievements.
    plain: bool = False
    #: Oldest line first, for each seat that has been looked at, and for `WATCHERS`.
    logs: dict[int, tuple[LogLine, ...]] = {}
    #: The seats that have passed in the step that the table is deciding.
    passed: tuple[int, ...] = ()
    #: How many lessons are done, in a tutorial.
    lesson: Annotated[int, msgspec.Meta(ge=0)] | None = None
    #: What is not yet in the player's files: "start", "result" and "achievement ID".
    owed: tuple[str, ...] = ()
    #: The achievements that the owner first earned here, for the end screen.
    earned: tuple[str, ...] = ()
    hints: Hints = Hints()
    #: What the records know it by, where that is not its table's id.
    match_id: str = ""
    turn: Turn | None = None
    #: By seat: the last line of chat that it read, and how many commands there were when it left.
    chat_read: dict[int, int] = {}
    left_at: dict[int, int] = {}
    #: The round, the active seat and the seat, for each whom the webhook last called.
    called: tuple[tuple[int, int, int], ...] = ()
    #: By seat: how many of its person's moves were timed, and their seconds in all.
    thinking: dict[int, tuple[Count, Annotated[float, msgspec.Meta(ge=0, le=1e12)]]] = {}

    @classmethod
    def read(cls, stored: Mapping[str, Any], people: Collection[int]) -> "Notes":
        """Each note that is sound. A spoilt one is no reason to refuse a game."""
        if "logs" not in stored and len(people) == 1:  # Up to 1.1.0 a save had one screen's log.
            stored = {**stored, "logs": dict.fromkeys(map(str, people), stored.get("log"))}
        sound = {}
        for field in msgspec.structs.fields(cls):
            try:
                sound[field.name] = msgspec.convert(stored[field.name], field.type, str_keys=True)
            except (KeyError, msgspec.ValidationError):
                continue
        return cls(**sound)

    def written(self) -> dict[str, Any]:
        return dict(msgspec.to_builtins(self, str_keys=True))
