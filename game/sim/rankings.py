"""What is said of cards, roles and the like, shared by the terminal and the page."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ecs.basics.words import listed
from game.sim.owners import FEWEST_GAMES, Owned, OwnedChange
from game.sim.report import Report
from game.sim.wording import named_sides, percent

CAUTION = (
    "This is association, not cause: a seat may have had a thing because it was winning. "
    "To test a change, play it with sim --vs."
)
CHANGES_NOTE = "Its owners' victories in the variant less the baseline, in points."
_MOST_NAMED = 6


class Ranking(NamedTuple):
    kind: str
    #: It tells one side from the other.
    suffix: str
    rows: Sequence[Owned]

    @property
    def title(self) -> str:
        return f"By {self.kind}{self.suffix}"

    @property
    def has_offers(self) -> bool:
        return any(row.offered for row in self.rows)

    @property
    def has_one_par(self) -> bool:
        """Not so where some were had at larger tables than others."""
        return len({percent(row.par) for row in self.rows if row.seats}) < 2

    def findings(self) -> list[str]:
        """Those that stand out beyond doubt, the most extreme first."""
        if not any(row.seats or row.offered for row in self.rows):
            return [f"No seat had any {self.kind}."]
        names, lines = names_of(self.rows), []
        for verdict in ("strong", "weak", "never taken"):
            rows = [row for row in self.rows if row.verdict == verdict]
            found = [names[row.value] for row in (rows[::-1] if verdict == "weak" else rows)]
            if found[_MOST_NAMED + 1 :]:
                found[_MOST_NAMED:] = [f"{len(found) - _MOST_NAMED} more"]
            lines += [f"{verdict.capitalize()}: {listed(found)}."] * bool(found)
        if all(row.verdict == "too few" for row in self.rows):
            return [f"Too few games to judge any {self.kind}: each needs {FEWEST_GAMES}."]
        return lines or [f"No {self.kind} stands out beyond doubt."]

    def notes(self) -> Iterator[str]:
        """How to read it."""
        if not (owned := [row for row in self.rows if row.seats]):
            return
        fair, par = percent(owned[0].fair), percent(owned[0].par)
        if not self.has_one_par:
            yield f"Par is what is usual for a {self.kind} at tables of the sizes that had it."
        elif fair == par:
            yield f"Par is a fair share of the victories, {par}."
        else:
            yield f"Par is {par}, as the average {self.kind}'s owner won. Any seat won {fair}."
        if any(row.verdict.startswith("perhaps") for row in owned):
            yield f'"Perhaps" may be luck: among {len(self.rows)}, some miss par by chance.'
        if any(row.verdict == "too few" for row in self.rows):
            yield f'"Too few" were had in under {FEWEST_GAMES} games, and may lie anywhere by luck.'


def rankings(report: Report) -> list[Ranking]:
    """Each kind's sides are together."""
    kinds, sides = report.sides[0].by, named_sides(report)
    return [Ranking(kind, suffix, side.by[kind]) for kind in kinds for side, suffix in sides]


def ranked_changes(report: Report) -> dict[str, Sequence[OwnedChange]]:
    by = report.difference.by if report.difference else {}
    return {f"Change by {kind}": rows for kind, rows in by.items() if rows}


def names_of(rows: Sequence[Owned | OwnedChange]) -> dict[str, str]:
    """Each one's title by its id. Those that share a title show their ids too."""
    uses = Counter(row.title for row in rows)
    return {row.value: row.title + f" ({row.value})" * (uses[row.title] > 1) for row in rows}
