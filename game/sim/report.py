"""All that the outputs are made from."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ecs import InputError
from game.sim.games import Game, GameResult
from game.sim.summary import Difference, Summary


@dataclass(frozen=True)
class Report:
    ruleset: str
    mods: Sequence[str]
    title: str
    round_name: str
    #: What was played, in a few short phrases.
    conditions: Sequence[str]
    #: The baseline, and then the variant if there is one.
    sides: Sequence[Summary]
    #: For each side, its whole games, if a row for each seat was asked for.
    games: Sequence[Sequence[Game]]
    #: What the seats are called, if that is the same in every game.
    seat_names: Sequence[str] = ()
    #: Whether it is of saved games, and not of a simulation.
    saved: bool = False
    #: What the reader must know of how the games were counted.
    notices: Sequence[str] = ()
    difference: Difference | None = None
    #: Where crashed games were saved.
    crash_saves: Sequence[Path] = ()
    #: What ended the run early, if anything did.
    stopped_by: KeyboardInterrupt | InputError | None = None

    def counted(self, side: Summary) -> list[GameResult]:
        """The games that its rates and means are of."""
        finished = [row for row in side.results if row.outcome != "unfinished"]
        return finished if self.saved and finished else side.results
