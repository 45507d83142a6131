"""A game as assembled from its plugin and the mods laid over it."""

import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from ecs.basics.copying import Copiers
from ecs.basics.errors import PluginFault, place_in
from ecs.basics.streams import Stream
from ecs.core.boards import BoundedBoard
from ecs.core.commands import Command
from ecs.core.components import Component, Look, OwnResult, Position, Progress
from ecs.core.declarations import (
    Achievement,
    Bot,
    Brush,
    Chapter,
    Entry,
    Goal,
    Option,
    Phase,
    Role,
    SearchGuide,
    Suggestion,
    Table,
    TableStep,
    Tutorial,
)
from ecs.core.faces import Face, Token
from ecs.core.listing import Listing
from ecs.core.reader import Reader
from ecs.core.seat_view import SeatView
from ecs.core.systems import Schedule, Settle, Validate
from ecs.core.values import ValueBook
from ecs.core.world import World


@dataclass(frozen=True)
class Source:
    """A plugin that is ready to register: its identity, its files and its one function."""

    id: str
    version: str = "0"
    folder: Path | None = None
    #: It is given a `Plugin`.
    register: Callable[[Any], None] | None = None
    needs: Sequence[str] = ()
    #: The package that its code was imported as.
    package: str = ""
    title: str = ""
    #: Whether it is a way to play in its own right, with a card on its game's page.
    is_mode: bool = False

    def place_of(self, error: BaseException) -> str:
        return place_in({self.id: self.folder}, error)


def play_at_random(view: SeatView, dice: Stream) -> Iterator[Command]:
    while True:
        if (command := view.random_legal(dice)) is None:
            raise ValueError("no command is legal")
        yield command


def _winners_at_the_finish(world: Reader) -> Sequence[int]:
    return world.progress.winners or ()


class Ruleset:
    """Everything that plugins registered. It holds no state, so any number of matches share one."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self.sources = tuple(sources)
        self.id = sources[0].id
        self.title = sources[0].title or self.id
        self.table = Table()
        #: Gives what `Plugin.board` named, or None where the squares never end.
        self.board: Callable[[Reader], BoundedBoard | None] = lambda _world: None
        self.book = ValueBook()
        self.schedule = Schedule()
        self.component_names: dict[type[Component], str] = {
            Progress: "progress",
            Position: "position",
            Look: "look",
        }
        self.copiers = Copiers()
        self.commands: list[type[Command]] = []
        #: The kinds that override `private_to`.
        self.private_commands: set[type[Command]] = set()
        self.listing = Listing()
        self.guards: dict[type, list[Callable[[Reader, Any], str | None]]] = {}
        self.wrapped: dict[Callable[..., Any], Callable[..., Any]] = {}
        self.concealers: dict[type, Callable[..., Component | None]] = {}
        #: Each with the plugin that gave it.
        self.resamplers: list[tuple[str, Callable[[World, int, Stream], None]]] = []
        self.search = SearchGuide()
        self.scenario_kinds: list[type[msgspec.Struct]] = []
        self.palettes: list[Callable[[Reader], Iterable[Brush]]] = []
        self.goals: list[Callable[[Reader], Iterable[Goal]]] = []
        self.state_parts: list[Callable[[Reader], dict[str, Any]]] = []
        self.text_parts: list[Callable[[Reader], str]] = []
        self.score: Callable[[Reader], int] = self._best_score
        self.scores: Callable[[Reader], Sequence[int]] | None = None
        self.winners: Callable[[Reader], Sequence[int]] = _winners_at_the_finish
        self.table_steps: list[TableStep] = []
        #: Each pack of cards, with the names of the piles that it lives in.
        self.packs: dict[Callable[[Reader], Sequence[str]], Sequence[str]] = {}
        self.faces: list[Callable[[Reader], Mapping[str, Face]]] = []
        self.tokens: dict[str, Token] = {}
        self.roles: Callable[[Reader, range], Sequence[Role]] | None = None
        #: In their order, by name.
        self.phases: dict[str, Phase] = {}
        self.last_round: Callable[[Reader], bool] | None = None
        self.tie_break: Callable[[Reader, int], int] | None = None
        #: For reports: what a seat had of each kind, such as "faction".
        self.had: dict[str, Callable[[Reader, int], Iterable[str]]] = {}
        self.offered: dict[str, Callable[[Reader, int], Iterable[str]] | None] = {}
        self.bots = {"random": Bot(play_at_random, "Plays any legal command.")}
        self.options: list[Option] = []
        self.suggestion = Suggestion()
        #: The achievement that opens each (option, choice).
        self.locks: dict[tuple[str, object], str] = {}
        self.reasons: list[Callable[[SeatView, Command], str | None]] = []
        self.fortunes: Callable[[Reader], Mapping[str, float]] | None = None
        self.achievements: list[Achievement] = []
        self.rulebook: list[Callable[[Reader], Sequence[Chapter]]] = []
        self.tutorial: Tutorial | None = None
        self.explainers: list[Callable[[Reader], Iterable[Entry]]] = []
        #: Window code, as "module:name", so that nothing imports it until a window opens.
        self.view = ""
        self.layers: list[str] = []
        #: Which plugin claimed each (kind of thing, name).
        self.claims: dict[tuple[str, str], str] = {}

    @property
    def mods(self) -> Sequence[Source]:
        return self.sources[1:]

    @property
    def mode(self) -> Source:
        """The mode in play, or the game itself."""
        return next((mod for mod in reversed(self.mods) if mod.is_mode), self.sources[0])

    @property
    def keeps_score(self) -> bool:
        """If not, every score is 0, and none is worth showing."""
        return self.scores is not None or self.score != self._best_score

    @property
    def picks_winners(self) -> bool:
        """Whether `Plugin.scores` was given a function for that."""
        return self.winners is not _winners_at_the_finish

    def why(self, view: SeatView, command: Command) -> str | None:
        return next(filter(None, (reason(view, command) for reason in self.reasons)), None)

    def apply(self, world: World, command: Command) -> None:
        world.run(command)
        if Settle in self.schedule.by_message:
            world.run(Settle(command))

    def validate(self, world: World) -> None:
        """A game's rules would refuse an ending by giving up, so they are shown none."""
        progress, shown = world.progress, OwnResult.of(world.progress)
        (progress.unfinished or shown).show_in(progress)
        try:
            world.run(Validate())
        finally:
            shown.show_in(progress)

    def named_winners(self, world: Reader) -> Sequence[int]:
        """Those to whom the result belongs; none if it belongs to all."""
        return self.winners(world)

    def state(self, world: Reader) -> dict[str, Any]:
        """The public `state` object, as `world` sees it."""
        state: dict[str, Any] = {}
        for part in self.state_parts:
            state |= part(world)
        state |= {"result": world.progress.result, "score": self.score(world)}
        plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(state))
        return plain

    def text(self, world: Reader) -> str:
        """The board for a terminal."""
        if self.text_parts:
            return "\n".join(part(world) for part in self.text_parts)
        untold = {"result"} if self.keeps_score else {"result", "score"}
        state = self.state(world)
        return "\n".join(f"{key}: {value}" for key, value in state.items() if key not in untold)

    def _best_score(self, world: Reader) -> int:
        scores = self.scores(world) if self.scores else [0]
        return max(scores[seat] for seat in range(len(scores)))

    def fault(self, doing: str, cause: BaseException, suspect: str | None = None) -> PluginFault:
        """Blame the innermost mod on the traceback, or else the suspect, or else the game."""
        if isinstance(cause, PluginFault):
            return cause
        blamed = suspect or self.id
        for frame, _ in traceback.walk_tb(cause.__traceback__):
            module = f"{frame.f_globals.get('__name__')}."
            for mod in self.mods:
                if mod.package and module.startswith(f"{mod.package}."):
                    blamed = mod.id
        place = next((each.place_of(cause) for each in self.sources if each.id == blamed), "")
        if blamed == self.id and self.mods:
            # A mod that hands the game a bad value is no longer on the traceback.
            place += f"; the cause may lie in {' or '.join(mod.id for mod in self.mods)}"
        return PluginFault(blamed, doing, cause, place)
