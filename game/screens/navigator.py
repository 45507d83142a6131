"""Going from screen to screen, and back to safety after an error."""

# ruff: noqa: PLC0415 - each screen is imported on first use, so that launching does not wait

import contextlib
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from msgspec.structs import replace

from ecs import Match
from ecs.basics.errors import PLUGIN_FAILURES
from ecs.challenges.judging import challenge_of
from ecs.formats.codes import decode_code
from ecs.formats.saves import Save
from ecs.matches.replay import Replay
from game.challenges.ladder import Rung, rung_of, rung_titled
from game.hall.hall import Hall
from game.launch import (
    MatchOptions,
    from_the_start,
    open_replay,
    open_save,
    reloaded,
    start_match,
    tutorial_match,
    without_mod,
)
from game.play.exits import Exits
from game.screens.after_challenge import after_challenge
from game.screens.daily_page import DailyPage
from game.screens.main_menu import MainMenu
from game.screens.page import menu_art
from game.shell.app import App
from game.storage.library import SaveEntry
from game.storage.records import load_records
from game.storage.reports import report_crash
from game.storage.tables import friends_invitations
from game.table.notes import Invitations, Notes
from game.table.seen_match import MatchAsSeen
from game.table.session import Session
from game.table.table import Table
from game.ui.dialog import Answer, Dialog
from game.ui.gallery import Gallery
from game.ui.layout import Widget
from game.ui.theme import Theme

if TYPE_CHECKING:
    from game.editor.draft import Draft
    from game.play.play_screen import PlayScreen
    from game.screens.arrivals import Arrivals
    from game.screens.match_choices import MatchChoices

_TROUBLE = "Something went wrong"


class Inviting(Protocol):
    def __call__(self, sent: Invitations | None, show: Callable[[], Table]) -> None:
        """Listen where any links that were `sent` lead, then `show` the table and its lobby."""


class Navigator:
    """Builds the owner's screens, and gives each its ways on. No screen imports another."""

    def __init__(
        self, app: App, hall: Hall, inviting: Inviting | None = None, *, remote: bool = False
    ) -> None:
        """From a `remote` screen nobody stops the program, or lets more Python run in it."""
        self._app, self.hall, self.catalog, self._inviting = app, hall, hall.catalog, inviting
        self.can_host, self.remote = inviting is not None, remote
        #: The table whose screen is open, or is being built.
        self._table: Table | None = None
        self._exits = Exits(
            rules=self.rulebook,
            settings=self.settings,
            saves=self.saves,
            replay=self.replay,
            new_game=self._choose_again,
            real_game=self._real_game,
            for_a_medal=partial(rung_of, hall.catalog),
            retry=lambda: self._leave(self._retry),
            ladder=lambda game: self._leave(partial(self.ladder, game)),
            after_game=self._after_game,
            after_challenge=partial(after_challenge, app, hall.umpire, self.challenge),
            load_code=self._load_code,
            reload_mods=None if remote else self._reload_mods,
            play_on=self._play_on,
            edit=self._edit_position,
            invite=self._invite if inviting else None,
            hall=hall,
            main_menu=lambda: self._leave(self.main_menu),
            quit=None if remote else self.quit,
        )
        app.read_art(menu_art(self.catalog))
        for notice in self.catalog.notices:
            app.toast(notice, "ui/warning", "hint")

    def quit(self) -> None:
        self._leave(self._app.quit, "Quit anyway")

    def main_menu(self) -> None:
        self._table = self.hall.bookmark = None
        if self._app.screens:
            self._app.pop(keep=1)
        elif self.catalog.subject:
            from game.screens.title import TitleScreen

            self._app.push(TitleScreen(self._app, self.catalog, self.catalog.subject, self))
        else:
            self._app.push(MainMenu(self._app, self.catalog, self))

    def new_game(self, game: str, mode: str | None = None) -> None:
        """A game's page, on one of its modes or else on the one that it suggests."""
        from game.screens.new_game import NewGame

        with self._app.explaining("That game cannot start"):
            if mode not in [offered.id for offered in self.catalog.modes_of(game)]:
                mode = None
            mode = mode or self.catalog.suggested_mode(game)
            self._app.push(NewGame(self._app, self.catalog, mode, self))

    def ladder(self, game: str) -> None:
        from game.screens.new_game import NewGame

        self.main_menu()
        with self._app.explaining("That game cannot start"):
            self._app.push(NewGame(self._app, self.catalog, game, self, on_ladder=True))

    def challenge(self, rung: Rung) -> None:
        with self._app.explaining("That challenge cannot start"):
            self._leave(partial(self.play, rung.start(self.catalog)))

    def daily(self) -> None:
        self._app.push(DailyPage(self._app, self.hall.umpire, self))

    def workshop(self) -> None:
        from game.screens.workshop import Workshop

        self._app.push(Workshop(self._app, self.catalog, self))

    def edit(self, draft: "Draft") -> None:
        """Over whatever is on screen, which is still there when the editor closes."""
        from game.editor.screen import EditorScreen

        exits = Exits(rules=self.rulebook)
        self._app.push(EditorScreen(self._app, draft, exits, self._app.push))

    def start(self, options: MatchOptions) -> None:
        """A scenario, a save or a code, in place of any match."""
        with self._app.explaining("That does not open"):
            self._leave(partial(self.play, start_match(self.catalog, options)))

    def paste_code(self) -> None:
        from game.play.menus import with_pasted

        with_pasted(self._app, self.open_code)

    def open_code(self, code: str) -> None:
        self._arrivals().code(code)

    def open_file(self, path: Path) -> None:
        self._arrivals().file(path)

    def saves(self) -> None:
        from game.screens.saves import Saves

        def resume(entry: SaveEntry) -> None:
            self._leave(partial(self.resume, entry))

        def delete(entry: SaveEntry) -> None:
            self.hall.delete(entry)
            if self._table and entry.auto and entry.match_id == self._table.id:
                self.main_menu()  # Or it would be played on with nothing to save it.
                self.saves()

        self._app.push(Saves(self._app, resume, self.replay, delete))

    def mods(self) -> None:
        from game.screens.mods import Mods

        self._app.push(Mods(self._app, self.catalog, self._export))

    def _export(self) -> None:
        from game.screens.export import Export

        self._app.push(Export(self._app, self.catalog))

    def settings(self) -> None:
        from game.screens.settings import SettingsScreen

        self._app.push(SettingsScreen(self._app))

    def statistics(self) -> None:
        from game.screens.statistics import Statistics

        self._app.push(Statistics(self._app, self.catalog))

    def rulebook(self, match: MatchAsSeen, gallery: Gallery, theme: Theme) -> None:
        from game.screens.rulebook import Rulebook

        self._app.push(Rulebook(self._app, match, gallery, theme))

    def play(self, match: Match, *, plain: bool = False, keep: bool = True) -> "PlayScreen":
        """Put a match on screen at a new table, in place of any other."""
        return self.show(self.hall.start(match, Notes(plain=plain), keep=keep))

    def play_together(self, match: Match, here: Sequence[int], *, plain: bool) -> None:
        assert self._inviting
        start = partial(self.hall.start, match, Notes(plain=plain), here=here)
        self._inviting(None, lambda: self.show(start()).table)

    def show(self, table: Table) -> "PlayScreen":
        from game.play.play_screen import PlayScreen

        if (screen := self._screen()) and screen.table is table:
            self._app.pop(keep=self._app.screens.index(screen) + 1)
            return screen
        self._app.pop(keep=1)
        self._table = table
        self.hall.mark(table)
        self._app.push(screen := PlayScreen(self._app, Session(table), self._exits))
        screen.session.move_on = partial(self._move_on, screen)
        return screen

    def _move_on(self, before: "PlayScreen") -> None:
        self.show(self.hall.tables[before.table.id]).company.go_on_from(before.company)

    def tutorial(self, mode: str) -> None:
        """Of a mode, or of a game by its own id."""
        app = self._app
        app.change_settings(tutorials_seen=sorted({*app.settings.tutorials_seen, mode}))
        with app.explaining("That game cannot start"):
            self.show(self.hall.start(tutorial_match(self.catalog, mode), Notes(lesson=0)))

    def resume(self, entry: SaveEntry) -> None:
        def show() -> Table:
            table, notice = self.hall.resume(entry)
            self.show(table)
            if notice:
                self._app.ask(Dialog("An earlier save was opened", notice))
            return table

        with self._app.explaining("Cannot open that save"):
            going_on = entry.auto and not entry.over
            if self._inviting and going_on and (sent := friends_invitations(entry.match_id)):
                self._inviting(sent, show)
            else:
                show()

    def replay(self, save: Save, position: int = 0) -> None:
        with self._app.explaining("Cannot replay that save"):
            self.watch(open_replay(self.catalog, save), position)

    def watch(self, replay: Replay, position: int = 0) -> None:
        from game.play.replay_screen import ReplayScreen

        # The other exits act on the table in play, which is not the one that a replay shows.
        exits = Exits(rules=self.rulebook, new_game=self._choose_again, play_on=self._play_on)
        self._app.push(screen := ReplayScreen(self._app, replay, exits))
        if position:
            screen.show_command(position)

    def trouble(self, error: BaseException) -> None:
        """Save what was being played, leave the screen that failed, and offer ways on."""
        app = self._app
        if len(app.screens) == 1 and any(d.title == _TROUBLE and not d.closed for d in app.dialogs):
            raise error  # Even the way out cannot be shown, and trying again would never end.
        if (screen := self._screen()) and screen is app.screen and screen.recover():
            return
        table, self._table, self.hall.bookmark = self._table, None, None
        match = table.match if table else None
        report = (table and table.report(error)) or report_crash(error)
        # The report has saved the match as it was after its last whole command.
        if table and all(visitor.is_owner for visitor in table.visitors):
            self.hall.close(table, flush=False)
        while app.screens[1:]:
            with contextlib.suppress(*PLUGIN_FAILURES):
                app.screens.pop().close()
        app.router.release_all()
        app.pop()

        fault = match.ruleset.fault("being shown", error) if match else None
        words = [str(fault) if fault else f"{type(error).__name__}: {error}"[:400]]
        words += ["Your game is saved as it was just before."] * (
            match is not None and bool(report)
        )
        answers = [Answer("Main menu")]
        if report and (page := app.web_page):
            download = partial(page.download, report.name, report.read_bytes())
            answers.append(Answer("Download a report", download))
        elif report:
            words.append(f"A report is in {report}")
        answers += [Answer("Save and quit" if match else "Quit", app.quit)] * (not self.remote)
        if match and fault and fault.plugin in (mod.id for mod in match.ruleset.mods):
            drop = partial(self._go_on_without, match, fault.plugin)
            answers.insert(0, Answer(f"Go on without {fault.plugin}", drop, "primary"))
        app.ask(Dialog(_TROUBLE, "\n\n".join(words), answers, width=600))

    def _leave(self, then: Callable[[], object], anyway: str = "Leave anyway") -> None:
        """Do something that ends the match in play, but ask first if it could not be saved."""
        from game.play.menus import UNRECORDED, UNSAVED, unsaved_dialog

        app = self._app
        if (screen := self._screen()) and (problem := screen.table.flush()):
            app.dialogs = [one for one in app.dialogs if one.title not in (UNSAVED, UNRECORDED)]
            again = partial(self._leave, then, anyway)
            app.ask(unsaved_dialog(screen, problem, again, Answer(anyway, then, "danger")))
        else:
            then()

    def _screen(self) -> "PlayScreen | None":
        from game.play.play_screen import PlayScreen

        screens = (each for each in self._app.screens if isinstance(each, PlayScreen))
        return next((screen for screen in screens if screen.table is self._table), None)

    def _in_play(self) -> Table:
        assert self._table
        return self._table

    def _arrivals(self) -> "Arrivals":
        from game.screens.arrivals import Arrivals

        return Arrivals(self._app, self.catalog, self)

    def _edit_position(self, match: Match) -> None:
        from game.editor.sources import draft_of

        with self._app.explaining("That cannot be edited"):
            self.edit(draft_of(self.catalog, match))
            if len(match) and not match.ruleset.scenario_kinds:
                words = "This game cannot start from a position, so this is its opening."
                self._app.toast(words, "ui/warning", "hint")

    def _invite(self) -> None:
        assert self._inviting
        self._inviting(self._in_play().invitations, self._in_play)

    def _after_game(self, table: Table) -> tuple[Widget | None, Answer | None]:
        from game.screens.after_game import after_game

        def start(choices: "MatchChoices") -> None:
            with self._app.explaining("That game cannot start"):
                self._leave(partial(self.play, choices.start(), plain=True))

        return after_game(self.catalog, start, self.challenge, table)

    def _choose_again(self, mode: str) -> None:
        self._leave(partial(self.new_game, self.catalog.game_of(mode), mode))

    def _real_game(self, mode: str) -> None:
        from game.screens.match_choices import MatchChoices

        with self._app.explaining("That game cannot start"):
            match = MatchChoices(self.catalog, mode, load_records()[0]).start()
            self._leave(partial(self.play, match, plain=True))

    def _retry(self) -> None:
        table = self._in_play()
        match, goal = table.match, challenge_of(table.match.world)
        with self._app.explaining("That game cannot start"):
            # A code made in the middle of a rung has lost its start, which the ladder still has.
            rung = rung_titled(self.catalog, match) if match.log.start.steps else None
            again = rung.start(self.catalog) if rung else from_the_start(match)
            # Tries at a challenge share one autosave, but practice must not take a daily game's.
            begin = (
                partial(self.hall.restart, table) if goal and not goal.daily else self.hall.start
            )
            lesson = 0 if table.lessons.current else table.notes.lesson
            self.show(begin(again, Notes(plain=table.notes.plain, lesson=lesson)))

    def _play_on(self, match: Match, before: Table, *words: str) -> None:
        def play() -> None:
            with self._app.explaining("That game cannot start"):
                screen = self.show(self.hall.start(match, Notes(logs=before.notes.logs)))
                for line in words:
                    screen.tell(line, "good")

        self._leave(play)

    def _load_code(self, code: str) -> None:
        if self._arrivals().challenge_code(code):
            return
        before = self._in_play()
        match = open_save(self.catalog, decode_code(code, before.match.ruleset.id))
        self._play_on(match, before, "Code loaded.")

    def _reload_mods(self) -> None:
        table = self._in_play()
        with self._app.explaining("Not reloaded; the match goes on as it was"):
            match = reloaded(self.catalog, table.match)
            self._app.forget_art()
            self._app.read_art(menu_art(self.catalog))
            same = len(match) == len(table.match)
            begin = partial(self.hall.restart, table) if same else self.hall.start
            self.show(begin(match, replace(table.notes, plain=False)))
            self._app.toast("Mods reloaded.")

    def _go_on_without(self, match: Match, mod: str) -> None:
        with self._app.explaining(f"This game cannot go on without {mod}"):
            self.play(without_mod(self.catalog, match, mod))
