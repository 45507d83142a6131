"""Daily results on screen: the par, a result to share, and the tables of a day and a week."""

from collections.abc import Callable, Sequence
from functools import partial

from ecs import counted
from game.challenges.chats import signed
from game.challenges.contest import POINTS, YOU, Placing, Result, Tally
from game.challenges.par import marks
from game.challenges.umpire import Verdict
from game.play.goals import medal_picture
from game.shell.shell import Shell
from game.storage.contest import Entry
from game.ui.containers import Card, Column, Flow, Grid, Pin, Row
from game.ui.layout import Widget
from game.ui.widgets import Button, Picture, Text


def par_line(par: int | None, *, pending: bool) -> Widget | None:
    if par is None:
        return Text("The game's bot is setting the par…", "small", "muted") if pending else None
    steps = [
        Row([medal_picture(medal, 16), Text(f"{least:,}", "small")], gap=3)
        for medal, least in marks(par).items()
    ]
    return Flow([Text(f"Par {par:,}", "small", "accent"), *steps], gap=12)


def against_par(line: str, par: int | None) -> Widget | None:
    if par is None or (result := Result.of(line)) is None:
        return None
    medal, lead = result.medal(par), result.score - par
    gap = f"{abs(lead):,} {'above' if lead > 0 else 'short of'} par" if lead else "level with par"
    if result.by_hints:
        gap = "most moves came from hints"
    elif medal != result._replace(ending="").medal(par):
        gap += ", but lost"
    words = Text(f"{(medal or 'no').capitalize()} medal: {gap}", "strong", grow=1)
    return Row([medal_picture(medal, 26), words])


def share_box(app: Shell, line: str, code: str, name: str, game: str = "") -> Widget:
    def copy(text: str) -> None:
        app.copy(text)
        app.toast("It is on the clipboard, to paste in a chat.", "ui/copy")

    line = signed(line, name)
    buttons = [
        Button(
            "Copy result", partial(copy, line), icon="ui/copy", key=f"Copy result {game}".strip()
        ),
        Button(
            "Copy with proof",
            partial(copy, f"{line}\n{code}"),
            icon="ui/check",
            tip="Adds a code with which friends can replay your game, and put it in their tables.",
            reason=None if code else "This game does not play out the same way again.",
            key=f"Copy with proof {game}".strip(),
        ),
    ]
    return Column([Text(line, "small", "hint"), Grid(buttons, least_width=130)], gap=6)


def day_rows(placings: Sequence[Placing], press: Callable[[Entry], object]) -> Widget:
    def row(place: int, entry: Entry, result: Result, medal: Widget) -> Widget:
        how = Text(", ".join(filter(None, (result.ending, result.hints))), "tiny", "muted")
        parts = [
            Pin(Text(str(place), "strong", "muted"), "start", width=22),
            Column([_name(entry.name), how], gap=0, grow=1),
            Text(f"{result.score:,}", "strong"),
            medal,
        ]
        opens, key = partial(press, entry), f"Result {entry.game} {entry.name}".strip()
        return Card(Row(parts), fill="panel", padding=6, radius=7, press=opens, key=key)

    return Column([row(*one[:3], medal_picture(one.medal, 22)) for one in placings], gap=4)


def week_rows(tallies: Sequence[Tally]) -> Widget:
    def row(tally: Tally) -> Widget:
        games = Text(counted(tally.games, "game"), "tiny", "muted")
        medals = [
            Row([medal_picture(medal, 16), Text(str(tally.medals[medal]), "small")], gap=1)
            for medal in POINTS
            if tally.medals[medal]
        ]
        points = Pin(Text(str(tally.points), "heading", align="end"), "end", width=30)
        parts = [Column([_name(tally.name), games], gap=0, grow=1), *medals, points]
        return Card(Row(parts), fill="panel", padding=6, radius=7)

    return Column(list(map(row, tallies)), gap=4)


def verdict_rows(verdicts: Sequence[Verdict]) -> Widget:
    def row(verdict: Verdict) -> Widget:
        icon = ("ui/check", "good") if verdict.entry else ("ui/warning", "hint")
        words = [
            Text(verdict.name, "strong") if verdict.name else None,
            Text(verdict.entry.line, "small") if verdict.entry else None,
            Text(verdict.words, "small", "hint" if verdict.complaint else "muted"),
        ]
        return Row([Picture(icon[0], 18, icon[1]), Column(words, gap=0, grow=1)], align="start")

    return Column(list(map(row, verdicts)), gap=10)


def _name(name: str) -> Widget:
    return Text(name or YOU, "strong", "text" if name else "accent")
