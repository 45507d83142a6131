"""What each seat has seen of a match, for search to draw conclusions from."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

from ecs.basics.errors import InputError, PluginFault
from ecs.matches.match import Match
from ecs.matches.resuming import resume_match
from ecs.search.clues import Sight


class _Witness:
    """Plays the log again and looks on from one seat, so a load or an undo loses nothing."""

    def __init__(self, match: Match, seat: int) -> None:
        self._seat = seat
        self._twin = resume_match(match.ruleset, match.setup, match.log.start)
        self.start = Sight(self._twin.view(seat), None, ())
        #: Each with its line and mark in the log.
        self._seen: list[tuple[str, str, Sight]] = []

    def sights(self, match: Match) -> Iterator[Sight]:
        """They stop short where the log no longer leads to what it did."""
        _, lines, marks = match.log
        for place, (line, mark) in enumerate(list(zip(lines, marks, strict=True))):
            if place < len(self._seen) and self._seen[place][:2] != (line, mark):
                del self._seen[place:]
            if place == len(self._seen):
                if (sight := self._see(match, line, mark)) is None:
                    return
                self._seen.append((line, mark, sight))
            yield self._seen[place][2]

    def _see(self, match: Match, line: str, mark: str) -> Sight | None:
        if len(self._twin) != len(self._seen):
            self._twin = resume_match(match.ruleset, match.setup, match.log.start)
            for earlier, its_mark, _ in self._seen:
                self._twin.play_logged(earlier, its_mark)
        try:
            outcome = self._twin.play_logged(line, mark)
        except PluginFault:
            return None
        if outcome.error or outcome.mark() != mark.partition("@")[0]:
            return None
        is_own = outcome.seat == self._seat and type(outcome.command) in match.ruleset.commands
        view = self._twin.view(self._seat)
        return Sight(view, outcome.command if is_own else None, outcome.events)


_witnesses: WeakKeyDictionary[Match, dict[int, _Witness]] = WeakKeyDictionary()


def history_of(match: Match, seat: int) -> Iterator[Sight]:
    """The start of the log, and then each command's sight, worked out only when asked for."""
    witnesses = _witnesses.setdefault(match, {})
    if seat not in witnesses:
        try:
            witnesses[seat] = _Witness(match, seat)
        except InputError:  # A damaged start costs the evidence, but not the game.
            return
    yield witnesses[seat].start
    yield from witnesses[seat].sights(match)
