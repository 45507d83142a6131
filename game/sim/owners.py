"""How the owners of each card, role or other thing fared."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from game.sim.games import Game
from game.sim.holdings import SIDE_KINDS
from game.sim.intervals import Estimate, Share, paired_seats, proportion_of_seats, total

#: With fewer games than this, nothing is said of a card.
FEWEST_GAMES = 20
#: A smaller gap breaks no game, however sure it is.
LEAST_GAP = 0.05

Verdict = Literal["strong", "perhaps strong", "", "perhaps weak", "weak", "too few", "never taken"]


class Owned(Struct):
    """One card, role or other value. Its fields are keys of `by` in JSON."""

    value: str
    #: How many seats had it, and how often those won.
    seats: int
    victories: Estimate
    title: str
    #: In how many games anybody had it.
    games: int
    #: What any seat wins at tables of those sizes, or for a role or a team, any side.
    fair: float
    #: What the owners of all of its kind win there. Winners tend to own more, so this is higher.
    par: float
    verdict: Verdict
    #: How many seats were offered it, and how often those took it.
    offered: int
    taken: Estimate | None


class OwnedChange(Struct):
    """The variant's owners less the baseline's."""

    value: str
    victories: Estimate
    title: str
    verdict: Literal["higher", "perhaps higher", "", "perhaps lower", "lower", "too few"]


class Owners:
    """Adds up one kind. Like games are counted together, so memory hardly grows with the run."""

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.titles: dict[str, str] = {}
        self._won: defaultdict[str, Counter[Share]] = defaultdict(Counter)
        self._took: defaultdict[str, Counter[Share]] = defaultdict(Counter)
        #: By value: its owners at each size of table.
        self._sizes: defaultdict[str, Counter[int]] = defaultdict(Counter)
        #: By size of table: all seats or sides, and all owners.
        self._anybody: defaultdict[int, Counter[Share]] = defaultdict(Counter)
        self._owners: defaultdict[int, Counter[Share]] = defaultdict(Counter)

    def add(self, game: Game) -> None:
        if (holdings := game.holdings.get(self.kind)) is None:
            return
        size, winners = len(game.seats), game.row.winners
        self.titles |= holdings.titles
        sides = [seat.side for seat in game.seats] if self.kind in SIDE_KINDS else range(size)
        self._anybody[size][Share(len({*sides}), len({sides[n] for n in winners}))] += 1
        for value, share in _owners_in(game, self.kind).items():
            self._won[value][share] += 1
            self._owners[size][share] += 1
            self._sizes[value][size] += share.seats
        for value, share in _shares(holdings.offered, holdings.taken).items():
            self._took[value][share] += 1

    def ranking(self) -> list[Owned]:
        """Strongest first, and last those that nobody had."""
        fair = _rates(self._anybody)
        has_peers = sum(map(bool, self._won.values())) > 1 and self.kind not in SIDE_KINDS
        par = _rates(self._owners) if has_peers else fair
        rows = [self._row(value, fair, par) for value in sorted(self.titles)]
        return sorted(rows, key=_strength, reverse=True)

    def _row(self, value: str, fair: Mapping[int, float], par: Mapping[int, float]) -> Owned:
        won, took = self._won[value], self._took[value]
        sizes = self._sizes[value] or Counter(par.keys())
        usual, verdict = _mean(par, sizes), self._verdict(value, _mean(par, sizes))
        return Owned(
            value=value,
            seats=total(won).seats,
            victories=proportion_of_seats(won),
            title=self.titles[value],
            games=won.total(),
            fair=_mean(fair, sizes),
            par=usual,
            verdict=verdict,
            offered=total(took).seats,
            taken=proportion_of_seats(took) if took else None,
        )

    def _verdict(self, value: str, par: float) -> Verdict:
        won = self._won[value]
        if not won and self._took[value].total() >= FEWEST_GAMES:
            return "never taken"
        if won.total() < FEWEST_GAMES:
            return "too few"
        alone, among_all = proportion_of_seats(won), proportion_of_seats(won, len(self.titles))
        verdicts: list[Verdict] = ["weak", "perhaps weak", "", "perhaps strong", "strong"]
        clear = _beyond(alone, par) + _beyond(among_all, par)
        return verdicts[2 + clear] if abs(alone.value - par) >= LEAST_GAP else ""


class OwnersCompared:
    """Adds up one kind in pairs of games that have the same seed."""

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self._pairs: defaultdict[str, Counter[tuple[Share, Share]]] = defaultdict(Counter)

    def add(self, baseline: Game, variant: Game) -> None:
        was, now = _owners_in(baseline, self.kind), _owners_in(variant, self.kind)
        for value in was.keys() | now.keys():
            self._pairs[value][was.get(value, Share()), now.get(value, Share())] += 1

    def changes(self, baseline: Sequence[Owned], variant: Sequence[Owned]) -> list[OwnedChange]:
        """For each that had owners on both sides, from the largest gain to the largest loss."""
        games, rows = {row.value: row.games for row in baseline}, []
        for row in variant:
            pairs = self._pairs[row.value]
            alone, among_all = paired_seats(pairs), paired_seats(pairs, len(variant))
            if alone and among_all:
                change = OwnedChange(row.value, alone, row.title, "too few")
                if min(row.games, games[row.value]) >= FEWEST_GAMES:
                    clear = _beyond(alone, 0) + _beyond(among_all, 0)
                    change.verdict = ("lower", "perhaps lower", "", "perhaps higher", "higher")[
                        2 + clear
                    ]
                rows.append(change)
        return sorted(rows, key=lambda row: (-row.victories.value, row.value))


def _owners_in(game: Game, kind: str) -> dict[str, Share]:
    had = game.holdings[kind].had if kind in game.holdings else []
    return _shares(had, [own if n in game.row.winners else () for n, own in enumerate(had)])


def _shares(seats: Iterable[Iterable[str]], hits: Iterable[Iterable[str]]) -> dict[str, Share]:
    whole, part = (Counter(value for own in each for value in own) for each in (seats, hits))
    return {value: Share(count, part[value]) for value, count in whole.items()}


def _rates(by_size: Mapping[int, Counter[Share]]) -> dict[int, float]:
    return {size: proportion_of_seats(games).value for size, games in by_size.items()}


def _mean(rates: Mapping[int, float], sizes: Counter[int]) -> float:
    return math.fsum(rates[size] * count for size, count in sizes.items()) / sizes.total()


def _beyond(estimate: Estimate, mark: float) -> int:
    return (estimate.low > mark) - (estimate.high < mark)


def _strength(row: Owned) -> tuple[bool, float, float]:
    return row.seats > 0, round(row.victories.value - row.par, 12), row.victories.low
