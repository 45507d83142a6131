"""Playing a log again, forwards and backwards."""

import bisect
import zlib
from operator import attrgetter
from typing import NamedTuple

import msgspec

from ecs.basics.errors import PluginFault
from ecs.core.ruleset import Ruleset
from ecs.core.snapshot import Snapshot, snapshot_to_write
from ecs.core.world import World
from ecs.matches.match import Log, Match, MatchTerms, Outcome
from ecs.matches.resuming import resume_match
from ecs.matches.seats import HUMAN

# A keyframe is kept as each round begins, unless rounds are very short or very many.
_LEAST_COMMANDS_BETWEEN_KEYFRAMES = 8
_MOST_KEYFRAMES = 500
_MOST_KEYFRAME_BYTES = 4 * 2**20


class _Keyframe(NamedTuple):
    position: int
    #: Deflated JSON, which is a hundredth of the size of a `Snapshot`.
    packed: bytes

    @classmethod
    def of(cls, position: int, snapshot: Snapshot) -> "_Keyframe":
        return cls(position, zlib.compress(msgspec.json.encode(snapshot), level=1))

    def snapshot(self) -> Snapshot:
        return msgspec.json.decode(zlib.decompress(self.packed), type=Snapshot)


class Replay:
    """Steps a match of its own through a log, as far as the log can be followed.

    `match` is a real match with the log so far, so play can go on from any position. `seek` may
    replace it with another.
    """

    def __init__(self, ruleset: Ruleset, setup: MatchTerms, log: Log) -> None:
        self._ruleset, self._setup = ruleset, setup
        self.log = Log(log.start, list(log.lines), list(log.marks))
        #: How many commands have been played.
        self.position = 0
        #: How many commands can be played.
        self.length = len(log.lines)
        #: Why the log could not be followed any further, once that is known.
        self.problem: str | None = None
        self._keyframes = [_Keyframe.of(0, log.start)]
        self._spacing = max(_LEAST_COMMANDS_BETWEEN_KEYFRAMES, self.length // _MOST_KEYFRAMES)
        # Alone this is no divergence, for a later release may add a field to an event.
        self._first_odd_mark: int | None = None
        self.match = self._resume(self._keyframes[0])

    def step(self) -> Outcome | None:
        """Play the next command, or return None at the end."""
        if self.position >= self.length:
            return None
        round_before = self.match.world.progress.round
        mark = self.log.marks[self.position]
        try:
            outcome = self.match.play_logged(self.log.lines[self.position], mark)
        except PluginFault as fault:
            outcome = Outcome(None, error=str(fault))
        if outcome.error:
            self._diverge(self.position, outcome.error)
            return None
        if self._first_odd_mark is None and outcome.mark() != mark.partition("@")[0]:
            self._first_odd_mark = self.position
        if self.match.seats[outcome.seat].player != HUMAN and not self._ruleset.table.take_backs:
            self.match.undoable = 0
        self.position += 1
        due = self.position >= self._keyframes[-1].position + self._spacing
        if due and self.match.world.progress.round != round_before:
            self._keep_keyframe()
        return outcome

    def seek(self, position: int) -> None:
        """Go to just after that many commands, or as near as the log allows."""
        position = max(0, min(position, self.length))
        later = bisect.bisect(self._keyframes, position, key=attrgetter("position"))
        keyframe = self._keyframes[later - 1]
        played_on = len(self.match) != self.position
        if played_on or not keyframe.position <= self.position <= position:
            self.match, self.position = self._resume(keyframe), keyframe.position
        while self.position < position and self.step():
            pass

    def verify(self, final: Snapshot) -> bool:
        """Whether the whole log is accepted and leads to `final`. The position is left as it was.

        If not, `problem` names the first command that diverges and `length` stops short of it.
        """
        position = self.position
        self.seek(self.length)
        if self.problem is None:
            saved = resume_match(self._ruleset, self._setup, final)
            if difference := _difference(self.match.world, saved.world):
                self._diverge(self.length, f"the saved position differs in {difference}")
        if self.problem and self._first_odd_mark is not None:
            self.length = self._first_odd_mark
        self.seek(position)
        return self.problem is None

    def _keep_keyframe(self) -> None:
        self._keyframes.append(_Keyframe.of(self.position, snapshot_to_write(self.match.world)))
        if sum(len(keyframe.packed) for keyframe in self._keyframes) > _MOST_KEYFRAME_BYTES:
            del self._keyframes[1::2]
            self._spacing *= 2

    def _diverge(self, position: int, reason: str) -> None:
        self.length = position
        if self._first_odd_mark is not None:
            position, reason = self._first_odd_mark, "it has another result than it had when saved"
        if position < len(self.log.lines):
            line = self.log.lines[position]
            self.problem = f"command {position + 1}, {line[:60]!r}, diverges: {reason}"
        else:
            self.problem = f"the replay diverges after command {position}, its last: {reason}"

    def _resume(self, keyframe: _Keyframe) -> Match:
        start, lines, marks = self.log
        so_far = Log(start, lines[: keyframe.position], marks[: keyframe.position])
        return resume_match(self._ruleset, self._setup, keyframe.snapshot(), so_far)


def _difference(played: World, saved: World) -> str:
    """The name of the first thing in which two worlds differ, or "" if they are the same."""
    # One entity is decoded at a time, since a whole late position takes megabytes.
    one, other = snapshot_to_write(played), snapshot_to_write(saved)
    for pair in zip(one.entities, other.entities, strict=False):
        mine, theirs = msgspec.json.decode(msgspec.json.encode(pair))
        if mine != theirs:
            return str(min(name for name in mine | theirs if mine.get(name) != theirs.get(name)))
    if len(one.entities) != len(other.entities):
        return "entities"
    fields = [name for name in Snapshot.__struct_fields__ if name != "entities"]
    return next((name for name in fields if getattr(one, name) != getattr(other, name)), "")
