"""A report in words and rounded numbers, shared by the terminal and the page."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ecs import counted
from ecs.matches.seats import HUMAN
from game.sim.figures import natural_order
from game.sim.intervals import Estimate
from game.sim.report import Report
from game.sim.summary import OUTCOMES, Spread, Summary
from game.sim.tournament import Meeting
from game.sim.victories import Victories

SIDE_NAMES = ("Baseline", "Variant")
CROSS_TABLE_NOTE = (
    "Each row's score against each column: 1 for winning without it, and half for a tie"
)


def number(amount: float) -> str:
    """Three figures or so, and never a zero for something that did happen."""
    size = abs(amount)
    if 0 < size < 0.005:
        return f"{amount:.6f}".rstrip("0")
    decimals = 0 if size >= 1000 or not size else 1 if size >= 10 else 2
    return f"{amount:,.{decimals}f}"


def percent(part: float) -> str:
    return f"{part:.1%}"


def signed(amount: float) -> str:
    return f"+{number(amount)}" if amount > 0 else number(amount)


def points(part: float) -> str:
    return f"{100 * part:+.1f}" if part else "0"


def span(estimate: Estimate, write: Callable[[float], str] = percent) -> str:
    return f"{write(estimate.low)} to {write(estimate.high)}"


class Sheet(NamedTuple):
    """Columns of numbers: for each label, an amount in each column."""

    title: str
    unit: str
    columns: Sequence[str]
    rows: Mapping[str, Sequence[float]]
    write: Callable[[float], str] = number


class Rates(NamedTuple):
    """Columns of rates: for each label, its number of games and its rate in those."""

    title: str
    note: str
    rows: Mapping[str, tuple[int, Estimate]]
    #: For victories, each label's fair share.
    fair: Mapping[str, float] = {}

    @property
    def common_fair(self) -> str:
        """The fair share, if it is the same for all."""
        shares = {percent(share) for share in self.fair.values()}
        return shares.pop() if len(shares) == 1 else ""


class Change(NamedTuple):
    name: str
    estimate: Estimate
    write: Callable[[float], str]
    unit: str = ""

    @property
    def verdict(self) -> str:
        if self.estimate.low <= 0 <= self.estimate.high:
            return "no clear change"
        return "higher" if self.estimate.value > 0 else "lower"


def pace(report: Report) -> str:
    commands = sum(side.commands for side in report.sides)
    seconds = sum(side.seconds for side in report.sides)
    return counted(commands, "command") + f" in {seconds:.2f} s of play" * (not report.saved)


def is_competitive(report: Report) -> bool:
    return any(side.competitive for side in report.sides)


def has_win_rate(report: Report) -> bool:
    """Among rivals it says something only if they can all lose together."""
    rows = (row for side in report.sides for row in side.results)
    return not is_competitive(report) or any(r.outcome == "lost" and not r.winners for r in rows)


def spreads(report: Report) -> dict[str, list[Spread]]:
    """Margin, length and score, each for every side. A game with no score has only a length."""
    sides = report.sides
    margins = [side.margin for side in sides if side.margin]
    scored = not is_competitive(report) or any(s.score.least or s.score.most for s in sides)
    return {
        **({"margin": margins} if len(margins) == len(sides) else {}),
        "length": [side.rounds for side in sides],
        **({"score": [side.score for side in sides]} if scored else {}),
    }


def spread_name(report: Report, name: str) -> str:
    names = {"length": f"Length in {report.round_name}s", "margin": "Winner's margin"}
    return names.get(name, name.capitalize())


def changes(report: Report) -> list[Change]:
    if (difference := report.difference) is None:
        return []
    means = {"margin": difference.margin, "length": difference.rounds, "score": difference.score}
    return [
        *[Change("Win rate", difference.win_rate, points, " points")] * has_win_rate(report),
        *(
            Change(spread_name(report, n), mean, signed)
            for n in spreads(report)
            if (mean := means[n])
        ),
    ]


def victory_changes(report: Report) -> list[Change]:
    if (difference := report.difference) is None or not is_competitive(report):
        return []
    rows = {_seat(report, n): one for n, one in enumerate(difference.seats)}
    if _first_seat_varies(report):
        rows |= {_to_move(n): one for n, one in enumerate(difference.turn_order)}
    if all(len(side.bots) > 1 for side in report.sides):
        rows |= {f"bot {bot}": one for bot, one in difference.bots.items()}
    return [Change(name, estimate, points, " points") for name, estimate in rows.items()]


def crashes(report: Report) -> Counter[str]:
    """How many games each error ended."""
    return Counter(row.error for side in report.sides for row in side.results if row.error)


def outcomes_shown(report: Report) -> dict[str, str]:
    """Each with its name. Most games cannot be drawn, and need not say so."""
    names = {outcome: outcome for outcome in OUTCOMES}
    rare = ["drawn"] if has_win_rate(report) else ["drawn", "lost"]
    if not has_win_rate(report):
        names |= {"won": "with a winner", "lost": "ended early"}
    seen = {outcome for side in report.sides for outcome in rare if side.outcomes[outcome]}
    return {
        outcome: name for outcome, name in names.items() if outcome in seen or outcome not in rare
    }


def seat_rates(report: Report, side: Summary, suffix: str) -> Iterator[Rates]:
    """Victories if seats win apart, and each bot's win rate if they can lose together."""
    who = "player" if report.saved else "bot"
    if is_competitive(report):
        note = "Games in which that seat was among the winners."
        varies = _first_seat_varies(report)
        seats = {_seat(report, n): seat for n, seat in enumerate(side.seats)}
        same = " Victories by turn order are the same." * (not varies)
        yield _victories(f"Victories by seat{suffix}", note + same, seats)
        if varies:
            places = {_to_move(n): place for n, place in enumerate(side.turn_order)}
            yield _victories(f"Victories by turn order{suffix}", note, places)
    if len(side.bots) > 1 and is_competitive(report):
        note = f"Games in which the {who} was among the winners, of those that they sat in."
        bots = {player_name(name): bot.victories for name, bot in side.bots.items()}
        yield _victories(f"Victories by {who}{suffix}", note, bots)
    if len(side.bots) > 1 and has_win_rate(report):
        note = f"Games that were won, by any seat, of those that each {who} sat in."
        rates = {player_name(name): (bot.games, bot.win_rate) for name, bot in side.bots.items()}
        yield Rates(f"Win rate by {who}{suffix}", note, rates)


def player_name(player: str) -> str:
    kind, _, name = player.partition(":")
    return player if kind != HUMAN else f"{name} (person)" if name else "Unnamed people"


def thinking(report: Report) -> Sheet | None:
    rows = {
        player_name(player): [time.moves, time.seconds / time.moves, time.seconds / time.games / 60]
        for player, time in report.sides[0].thinking.items()
        if time.moves
    }
    columns = "Moves", "Seconds a move", "Minutes a game"
    return Sheet("Thinking time", "where it was stored", columns, rows, _plainly) if rows else None


def cross_table(side: Summary) -> tuple[list[str], dict[str, list[Meeting | None]]]:
    """The bots of a tournament, strongest first, and each one's meetings in that order."""
    table = side.tournament.cross_table if side.tournament else {}
    return list(table), {bot: [row.get(rival) for rival in table] for bot, row in table.items()}


def first_player(side: Summary, suffix: str) -> Change | None:
    advantage = side.tournament.first_player_advantage if side.tournament else None
    name = f"First player's advantage{suffix}"
    return Change(name, advantage, points, " points") if advantage else None


def unused_commands(report: Report) -> list[str]:
    return [
        f"Commands that nobody used{suffix}: {', '.join(side.unused)}"
        for side, suffix in named_sides(report)
        if side.unused
    ]


def overall_sheets(report: Report) -> list[Sheet]:
    """Action shares and each group of figures, with a column for each side."""
    sides = report.sides
    columns = SIDE_NAMES if len(sides) > 1 else [""]
    actions = _rows([side.actions for side in sides])
    sheets = [Sheet("Action shares", "of the players' commands", columns, actions, percent)]
    for group in dict.fromkeys(group for side in sides for group in side.figures):
        rows = _rows([side.figures.get(group, {}) for side in sides])
        sheets.append(Sheet(group, "mean for a game", columns, _in_order(rows)))
    return [sheet for sheet in sheets if sheet.rows]


def bot_sheets(report: Report) -> list[Sheet]:
    """Each group of figures that belongs to seats, with a column for each bot."""
    sheets = []
    for side, suffix in named_sides(report):
        if len(side.bots) == 1:
            continue
        names = [player_name(bot) for bot in side.bots]
        for group in side.figures:
            if rows := _rows([bot.figures.get(group, {}) for bot in side.bots.values()]):
                totals = {"Total": [sum(column) for column in zip(*rows.values(), strict=True)]}
                rows = _in_order(rows) | (totals if len(rows) > 1 and "Total" not in rows else {})
                sheets.append(Sheet(f"{group}{suffix}", "mean for a seat", names, rows))
    return sheets


def named_sides(report: Report) -> list[tuple[Summary, str]]:
    """Each side with the words that tell it from the other, if there is another."""
    suffixes = [f" ({name.lower()})" for name in SIDE_NAMES] if report.difference else [""]
    return list(zip(report.sides, suffixes, strict=True))


def _victories(title: str, note: str, rows: Mapping[str, Victories]) -> Rates:
    rates = {name: (row.games, row.rate) for name, row in rows.items()}
    return Rates(title, note, rates, {name: row.fair for name, row in rows.items()})


def _first_seat_varies(report: Report) -> bool:
    return any(row.first for side in report.sides for row in side.results)


def _seat(report: Report, seat: int) -> str:
    name = report.seat_names[seat] if seat < len(report.seat_names) else f"Seat {seat}"
    return name if _first_seat_varies(report) else f"{name}, {_to_move(seat)}"


def _plainly(amount: float) -> str:
    return f"{amount:,}" if isinstance(amount, int) else number(amount)


def _to_move(earlier: int) -> str:
    place = earlier + 1
    ending = {1: "st", 2: "nd", 3: "rd"}.get(place if place < 20 else place % 10, "th")
    return f"{place}{ending} to move"


def _rows(columns: Sequence[Mapping[str, float]]) -> dict[str, list[float]]:
    labels = dict.fromkeys(label for column in columns for label in column)
    return {label: [column.get(label, 0) for column in columns] for label in labels}


def _in_order(rows: dict[str, list[float]]) -> dict[str, list[float]]:
    """Numbered labels, such as waves, go by their numbers; others go largest first."""
    if all(any(map(str.isdigit, label)) for label in rows):
        return {label: rows[label] for label in sorted(rows, key=natural_order)}
    return dict(sorted(rows.items(), key=lambda row: -sum(row[1])))
