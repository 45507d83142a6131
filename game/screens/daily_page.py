"""The daily game: its card on the menu, and its page of today's games and friends' tables."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import Protocol

from ecs import InputError, Match, PluginFault
from ecs.formats.saves import Save, save_of
from ecs.matches.seats import MAX_NAME_LENGTH
from game.challenges import contest, daily
from game.challenges.proofs import proven_match
from game.challenges.umpire import Umpire, Verdict
from game.screens import daily_results
from game.screens.page import Page, card_sprite, group, setting
from game.shell.shell import Shell
from game.storage.contest import CONTEST, Entry
from game.storage.dailies import DAILIES, Attempt, Dailies
from game.storage.library import SaveEntry, list_saves
from game.ui.containers import Card, Column, Grid, Pin, Row
from game.ui.dialog import Answer, Dialog
from game.ui.inputs import Choice, Field
from game.ui.layout import Widget
from game.ui.widgets import Button, Cover, Picture, Text

TITLE = "Daily game"


class Destinations(Protocol):
    def play(self, match: Match) -> object: ...
    def resume(self, entry: SaveEntry) -> None: ...
    def replay(self, save: Save) -> None: ...


def daily_card(stored: Dailies, today: date, press: Callable[[], object]) -> Widget:
    streak = stored.streak(today)
    played = any(one.line for one in stored.attempts if one.day == today)
    about = "Played today. More tomorrow." if played else "The same seed and twist for everyone."
    words = Column([Text(TITLE, "heading"), Text(about, "small", "muted")], gap=0, grow=1)
    parts = [Picture("ui/calendar", 32, "accent"), words, Text(_streak(streak), "strong", "accent")]
    return Card(Row(parts, gap=12), border="line", radius=14, press=press, key=TITLE)


class DailyPage(Page):
    title = TITLE

    def __init__(self, app: Shell, umpire: Umpire, go: Destinations) -> None:
        super().__init__(app)
        self._umpire, self._go = umpire, go
        #: The day whose tables are open, or None for today's games.
        self._tables_of: date | None = None

    def shown(self) -> None:
        catalog, self._today = self._umpire.catalog, daily.today()
        self._unfinished = {e.match_id: e for e in list_saves() if e.auto and not e.over}
        self._games: list[daily.Daily] = []
        for game in daily.line_up(catalog, self._today):
            try:
                self._games.append(daily.daily_game(catalog, game.id, self._today))
            except (InputError, PluginFault) as error:
                self.app.toast(f"{game.title} has no daily game: {error}", "ui/warning", "bad")
        if self._games and self._tables_of is None:
            self.surface.memory.focus = f"Play {self._games[0].id}"
        for notice in self._read_results():
            self.app.toast(notice, "ui/warning", "hint")

    def update(self, seconds: float) -> bool:
        umpire = self._umpire
        if self._seen != umpire.version:
            self._read_results()
        if umpire.verdicts and not umpire.checks:
            verdicts, umpire.verdicts = umpire.verdicts, []
            self._report(verdicts)
        self._turn_to_a_new_day()
        return umpire.busy

    def _turn_to_a_new_day(self) -> bool:
        if self._today == daily.today():
            return False
        self.shown()
        # Or the Enter that was meant for yesterday's game would spend today's attempt.
        self.app.ask(Dialog("A new day has begun", "The page now has today's games."))
        return True

    def _read_results(self) -> list[str]:
        """It asks for each par that is to be shown, and returns any notices about the files."""
        (self._own, first), (self._shared, second) = DAILIES.load(), CONTEST.load()
        par, day, self._seen = self._umpire.par, self._tables_of, self._umpire.version
        self._pars = {game.id: par(game.id, self._today) for game in self._games}
        self._entries = contest.entries_of(self._own, self._shared)
        self._tables = contest.day_tables(self._entries, day, par) if day else {}
        self._week = contest.week_table(self._entries, day, par) if day else []
        self.app.refresh()
        return list(filter(None, (first, second)))

    def _open_tables(self, day: date | None) -> None:
        self._tables_of = day
        self.surface.memory.scrolled.clear()
        self._read_results()

    def body(self) -> Widget:
        day = self._tables_of
        tabs = [
            Button("Today", partial(self._open_tables, None), selected=day is None),
            Button("Tables", partial(self._open_tables, self._today), selected=day is not None),
        ]
        parts = self._todays_games() if day is None else self._results(day)
        return Column([Grid(tabs, least_width=100), *parts], gap=10)

    def footer(self) -> Widget:
        left = len(self._umpire.checks)
        label = f"Checking: {left} to go" if left else "Paste friends' results"
        return Button(label, self._paste, icon="ui/paste", key="Paste and check")

    # Today's games

    def _todays_games(self) -> list[Widget | None]:
        day = Text(_spelled(self._today), "heading", grow=1)
        rule = (
            "Your first attempt counts, and any one game keeps the streak. "
            "Par is what the game's own bot scores, and a hint marks your result. "
            "A day is a UTC day."
        )
        return [
            Row([day, Text(_streak(self._own.streak(self._today)), "heading", "accent")]),
            Text(rule, "small", "muted"),
            *map(self._card, self._games),
        ]

    def _card(self, game: daily.Daily) -> Widget:
        first, par = self._own.attempt(game.id, self._today), self._pars[game.id]
        words = [
            Text(f"{daily.title_of(game.ruleset)}: {game.title}", "heading"),
            Text(game.about, "small", "muted"),
        ]
        picture = Cover(card_sprite(self, game.id, game.ruleset.id))
        cover = None if self.app.narrow else Pin(picture, width=120)
        parts = [
            Row([cover, Column(words, gap=2, grow=1), self._button(game, first)], gap=12),
            daily_results.par_line(par, pending=self._umpire.busy),
        ]
        if first and first.line:
            parts += [
                daily_results.against_par(first.line, par),
                daily_results.share_box(
                    self.app, first.line, first.code, self._shared.name, game.id
                ),
            ]
        return Card(Column(parts), border="line")

    def _button(self, game: daily.Daily, first: Attempt | None) -> Widget:
        key, start = f"Play {game.id}", partial(self._start, game)
        if first is None:
            return Button("Play", start, icon="ui/play", style="primary", key=key)
        if not first.line and (entry := self._unfinished.get(first.match_id)):
            return Button("Continue", partial(self._start, game, entry), style="primary", key=key)
        return Button("Practise", start, icon="ui/retry", key=key)

    def _start(self, game: daily.Daily, unfinished: SaveEntry | None = None) -> None:
        if self._turn_to_a_new_day():
            return
        if unfinished:
            self._go.resume(unfinished)
            return
        with self.app.explaining("That game cannot start"):
            self._go.play(game.start())

    # The tables

    def _results(self, day: date) -> list[Widget | None]:
        days = sorted({self._today, day, *(entry.day for entry in self._entries)})
        tables = [
            group(
                placings[0].result.title,
                daily_results.par_line(self._umpire.par(game, day), pending=self._umpire.busy),
                daily_results.day_rows(placings, self._open_result),
            )
            for game, placings in self._tables.items()
        ]
        nothing = "No results for this day yet. Play, or paste what your friends have sent."
        points = Text("Gold is 3 points, silver 2 and bronze 1.", "small", "muted")
        week = [points, daily_results.week_rows(self._week)] if self._week else []
        name = Button(self._shared.name or "Add a name", self._ask_own_name, key="Your name")
        return [
            Choice("Day", {each: _spelled(each) for each in days}, day, self._open_tables),
            *(tables or [Text(nothing, colour="muted")]),
            group(f"The week from {_spelled(contest.monday_of(day))}", *week),
            setting("Your name", name, "It signs what you copy, for your friends' tables."),
        ]

    def _ask_own_name(self) -> None:
        self._ask_name("Your name", self._shared.name, contest.sign_as)

    def _ask_name(self, title: str, name: str, store: Callable[[str], None]) -> None:
        def write(text: str) -> None:
            nonlocal name
            name = text

        def done() -> None:
            dialog.close()
            self._change(partial(store, name))

        def body() -> Widget:
            return Field("Name", name, write, most=MAX_NAME_LENGTH, submit=done)

        answers = Answer("Save", done, "primary"), Answer("Cancel")
        self.app.ask(dialog := Dialog(title, body, answers, focus="Name"))

    def _change(self, change: Callable[[], None]) -> None:
        with self.app.explaining("Not changed"):
            change()
        self._read_results()

    def _open_result(self, entry: Entry) -> None:
        answers = [Answer("OK"), *self._ways_on(entry, kept=bool(entry.name))]
        if entry.name:
            remove = partial(self._change, partial(contest.remove, entry))
            answers.append(Answer("Remove", remove, "danger"))
        self.app.ask(Dialog(entry.name or contest.YOU, entry.line, answers, width=560))

    def _ways_on(self, entry: Entry, *, kept: bool) -> list[Answer]:
        def watch() -> None:
            with self.app.explaining("Cannot replay that game"):
                self._go.replay(save_of(proven_match(self._umpire.catalog, entry.code)))

        rename = partial(self._ask_name, "Whose is it?", entry.name, partial(contest.rename, entry))
        return [Answer("Watch it", watch)] * bool(entry.code) + [Answer("Rename", rename)] * kept

    def _paste(self) -> None:
        from game.play.menus import with_pasted  # noqa: PLC0415 - it would slow launch

        with_pasted(self.app, self._check)

    def _check(self, text: str) -> None:
        with self.app.explaining("Nothing was checked"):
            self._umpire.check(text)
        self.app.refresh()

    def _report(self, verdicts: Sequence[Verdict]) -> None:
        proven = [verdict.entry for verdict in verdicts if verdict.entry]
        if days := [one.entry.day for one in verdicts if one.entry and not one.complaint]:
            self._open_tables(max(days))
        title, answers = f"Proven: {len(proven)} of {len(verdicts)}", [Answer("OK")]
        if len(verdicts) == 1:
            title = "Proven" if proven else "Not proven"
            answers += self._ways_on(proven[0], kept=bool(days)) if proven else []
        self.app.ask(
            Dialog(title, partial(daily_results.verdict_rows, verdicts), answers, width=560)
        )


def _spelled(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def _streak(days: int) -> str:
    return f"{days}-day streak" if days else ""
