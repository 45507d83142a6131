"""A report in words and rounded numbers, shared by the terminal and the page."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ecs import counted
from game.sim.figures import natural_order
from game.sim.intervals import Estimate
from game.sim.simulation import Report
from game.sim.summary import OUTCOMES, Summary
from game.sim.tournament import Meeting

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


def conditions(report: Report) -> list[str]:
    """What was played, in a few short phrases."""
    plan, side, summary = report.plan, report.plan.sides[0], report.sides[0]
    first, last = plan.seeds[0], plan.seeds[-1]
    games = counted(len(plan.seeds), "game")
    phrases = [
        f"{summary.games:,} of {games} finished" if report.stopped_by else games,
        f"seed {first}" if first == last else f"seeds {first} to {last}",
        counted(side.setup.players, "player"),
        f"played by {' and '.join(summary.bots)}" if len(summary.bots) < 3 else "mixed bots",
        "a tournament" if side.entrants else "",
        summary.preset and f"preset {summary.preset}",
        *(f"mod {mod}" for mod in plan.mods),
        *summary.changes,
        "from a scenario" if side.scenario else "from a loaded game" if side.snapshot else "",
        f"at most {counted(plan.max_rounds, plan.round_name)}",
    ]
    return [phrase for phrase in phrases if phrase]


def pace(report: Report) -> str:
    commands = sum(side.commands for side in report.sides)
    seconds = sum(side.seconds for side in report.sides)
    return f"{counted(commands, 'command')} in {seconds:.2f} s of play"


def length_name(report: Report) -> str:
    return f"Length in {report.plan.round_name}s"


def changes(report: Report) -> list[Change]:
    if (difference := report.difference) is None:
        return []
    means = {length_name(report): difference.rounds, "Score": difference.score}
    return [
        Change("Win rate", difference.win_rate, points, " points"),
        *(Change(name, estimate, signed) for name, estimate in means.items() if estimate),
    ]


def crashes(report: Report) -> Counter[str]:
    """How many games each error ended."""
    return Counter(row.error for side in report.sides for row in side.results if row.error)


def outcomes_shown(report: Report) -> list[str]:
    """Most games cannot be drawn, and need not say so."""
    drawn = any(side.outcomes["drawn"] for side in report.sides)
    return [outcome for outcome in OUTCOMES if drawn or outcome != "drawn"]


def seat_rates(report: Report, side: Summary, suffix: str) -> Iterator[Rates]:
    """Victories if seats win apart, and each bot's win rate if they can lose together."""
    rows = [row for each in report.sides for row in each.results]
    rivals = any(row.winners and set(range(len(row.bots))) - set(row.winners) for row in rows)
    if len(side.bots) > 1 and (not rivals or any(row.outcome == "lost" for row in rows)):
        note = "Games that were won, by any seat, of those that each bot sat in"
        rates = {name: (bot.games, bot.win_rate) for name, bot in side.bots.items()}
        yield Rates(f"Win rate by bot{suffix}", note, rates)
    if len(side.bots) > 1 and rivals:
        note = "Games in which it was among the winners, of those that each bot sat in"
        rates = {name: (bot.games, bot.victories.rate) for name, bot in side.bots.items()}
        yield Rates(f"Victories by bot{suffix}", note, rates)
    if rivals:
        note = "Games in which that seat was among the winners"
        rates = {_to_move(n): (seat.games, seat.rate) for n, seat in enumerate(side.turn_order, 1)}
        yield Rates(f"Victories by turn order{suffix}", note, rates)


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
        for group in side.figures:
            if rows := _rows([bot.figures.get(group, {}) for bot in side.bots.values()]):
                totals = {"Total": [sum(column) for column in zip(*rows.values(), strict=True)]}
                rows = _in_order(rows) | (totals if len(rows) > 1 and "Total" not in rows else {})
                sheets.append(Sheet(f"{group}{suffix}", "mean for a seat", list(side.bots), rows))
    return sheets


def named_sides(report: Report) -> list[tuple[Summary, str]]:
    """Each side with the words that tell it from the other, if there is another."""
    suffixes = [f" ({name.lower()})" for name in SIDE_NAMES] if report.difference else [""]
    return list(zip(report.sides, suffixes, strict=True))


def _to_move(place: int) -> str:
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
