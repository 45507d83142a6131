"""Playing a log again, forwards and backwards."""

from ecs.errors import PluginFault
from ecs.formats.snapshot import Snapshot
from ecs.match import Log, Match, Outcome, Setup
from ecs.opening import resume_match
from ecs.ruleset import Ruleset


class Replay:
    """Steps a match of its own through a log, as far as the log can be followed."""

    def __init__(self, ruleset: Ruleset, setup: Setup, log: Log) -> None:
        self._ruleset, self._setup, self.log = ruleset, setup, log
        self.match = self._begin(log.start)
        #: Why the log could not be followed any further, once that is known.
        self.problem: str | None = None
        #: How many commands can be played.
        self.length = len(log.lines)

    @property
    def position(self) -> int:
        return len(self.match)

    def step(self) -> Outcome | None:
        """Play the next command, or return None at the end."""
        if self.position >= self.length:
            return None
        line = self.log.lines[self.position]
        try:
            outcome = self.match.play(line)
        except PluginFault as fault:
            outcome = Outcome(None, error=str(fault))
        if outcome.ok:
            return outcome
        self.length = self.position
        self.problem = f"command {self.position + 1}, {line!r}, diverges: {outcome.error}"
        return None

    def seek(self, position: int) -> None:
        if position < self.position:
            self.match = self._begin(self.log.start)
        while self.position < position and self.step():
            pass

    def _begin(self, snapshot: Snapshot) -> Match:
        return resume_match(self._ruleset, self._setup, snapshot)
