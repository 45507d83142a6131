"""Going from screen to screen, and back to safety after an error."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import msgspec

from ecs import Match
from ecs.formats.codes import decode_code
from ecs.formats.saves import Save
from ecs.matches.replay import Replay
from game.challenges.ladder import Rung
from game.launch import (
    MatchOptions,
    open_replay,
    open_save,
    reloaded,
    start_match,
    without_mod,
)
from game.mods.catalog import Catalog
from game.play.exits import Exits
from game.play.menus import UNSAVED, unsaved_dialog
from game.play.play_screen import PlayScreen
from game.play.replay_screen import ReplayScreen
from game.play.session import LogLine, Session
from game.screens.challenge_keeper import ChallengeKeeper
from game.screens.daily_page import DailyPage
from game.screens.main_menu import MainMenu
from game.screens.mods import Mods
from game.screens.new_game import NewGame
from game.screens.page import menu_art
from game.screens.rulebook import Rulebook
from game.screens.saves import Saves
from game.screens.settings import SettingsScreen
from game.screens.statistics import Statistics
from game.shell.app import App
from game.storage.library import SaveEntry, new_match_id, open_entry
from game.storage.reports import report_crash
from game.storage.tables import is_stored
from game.ui.dialog import Answer, Dialog
from game.ui.gallery import Gallery
from game.ui.theme import Theme

# The editor and all that needs it are imported on first use, so that launching does not wait.
if TYPE_CHECKING:
    from game.editor.draft import Draft
    from game.screens.arrivals import Arrivals

_TROUBLE = "Something went wrong"


class Hosting(Protocol):
    """Opens a match to friends, and puts it on screen. `here` are the seats that stay here."""

    def start(self, match: Match, match_id: str, here: Sequence[int], *, plain: bool) -> None: ...
    def resume(self, table_id: str) -> None: ...


class Navigator:
    """Builds each screen, and gives it the ways on that it needs. No screen imports another."""

    #: Whether a game's page offers the switches of its mods.
    switches_mods = True

    def __init__(
        self, app: App, catalog: Catalog, hosting: Callable[[Exits], Hosting] | None = None
    ) -> None:
        self._app, self.catalog, self._hosting = app, catalog, hosting
        self.can_host = hosting is not None
        #: A match whose screen is still being built, and its id.
        self._opening: tuple[Match, str] | None = None
        self.keeper = ChallengeKeeper(app, catalog, self.challenge)
        self._exits = Exits(
            rules=self.rulebook,
            settings=self.settings,
            saves=self.saves,
            replay=self.replay,
            new_game=self._choose_again,
            retry=lambda match, plain: self._leave(partial(self._retry, match, plain)),
            ladder=lambda game: self._leave(partial(self.ladder, game)),
            after_challenge=self.keeper.ending,
            load_code=self._load_code,
            reload_mods=self._reload_mods,
            play_on=lambda match, session: self._leave(partial(self.play, match, log=session.log)),
            edit=self._edit_position,
            invite=self._invite if hosting else None,
            main_menu=lambda: self._leave(self.main_menu),
            quit=self.quit,
        )
        app.read_art(menu_art(catalog))
        for notice in catalog.notices:
            app.toast(notice, "ui/warning", "hint")

    def quit(self) -> None:
        self._leave(self._app.quit, "Quit anyway")

    def main_menu(self) -> None:
        if self._app.screens:
            self._app.pop(keep=1)
        else:
            self._app.push(MainMenu(self._app, self.catalog, self))

    def new_game(self, game: str, mode: str | None = None) -> None:
        """A game's page, on one of its modes or else on the one that it suggests."""
        with self._app.explaining("That game cannot start"):
            if mode not in [offered.id for offered in self.catalog.modes_of(game)]:
                mode = None
            mode = mode or self.catalog.suggested_mode(game)
            self._app.push(NewGame(self._app, self.catalog, mode, self))

    def ladder(self, game: str) -> None:
        self.main_menu()
        with self._app.explaining("That game cannot start"):
            self._app.push(NewGame(self._app, self.catalog, game, self, on_ladder=True))

    def challenge(self, rung: Rung) -> None:
        with self._app.explaining("That challenge cannot start"):
            self._leave(partial(self.play, rung.start(self.catalog)))

    def daily(self) -> None:
        self._app.push(DailyPage(self._app, self.catalog, self))

    def workshop(self) -> None:
        from game.screens.workshop import Workshop  # noqa: PLC0415

        self._app.push(Workshop(self._app, self.catalog, self))

    def edit(self, draft: "Draft") -> None:
        """Over whatever is on screen, which is still there when the editor closes."""
        from game.editor.screen import EditorScreen  # noqa: PLC0415

        exits = Exits(rules=self.rulebook)
        self._app.push(EditorScreen(self._app, draft, exits, self._app.push))

    def start(self, options: MatchOptions) -> None:
        """A scenario, a save or a code, in place of any match."""
        with self._app.explaining("That does not open"):
            self._leave(partial(self.play, start_match(self.catalog, options)))

    def paste_code(self) -> None:
        self._arrivals().code(self._app.paste())

    def open_file(self, path: Path) -> None:
        self._arrivals().file(path)

    def saves(self) -> None:
        def resume(entry: SaveEntry) -> None:
            self._leave(partial(self.resume, entry))

        self._app.push(Saves(self._app, resume, self.replay))

    def mods(self) -> None:
        self._app.push(Mods(self._app, self.catalog))

    def settings(self) -> None:
        self._app.push(SettingsScreen(self._app))

    def statistics(self) -> None:
        self._app.push(Statistics(self._app, self.catalog))

    def rulebook(self, match: Match, gallery: Gallery, theme: Theme) -> None:
        self._app.push(Rulebook(self._app, match, gallery, theme))

    def play(
        self,
        match: Match,
        match_id: str | None = None,
        *,
        plain: bool = False,
        keep: bool = True,
        log: Sequence[LogLine] = (),
    ) -> PlayScreen:
        """Put a match on screen, in place of any other."""
        self._app.pop(keep=1)
        self._opening = match, match_id or new_match_id()
        screen = PlayScreen(
            self._app, Session(match, log), match_id, plain=plain, keep=keep, exits=self._exits
        )
        self._app.push(screen)
        self._opening = None
        if screen.autosave:
            self.keeper.follow(screen.session, screen.autosave.match_id)
        return screen

    def play_together(self, match: Match, here: Sequence[int], *, plain: bool) -> None:
        assert self._hosting
        self._hosting(self._exits).start(match, new_match_id(), here, plain=plain)

    def tutorial(self, mode: str) -> None:
        """Of a mode, or of a game by its own id."""
        app, (game, *mods) = self._app, (mod.id for mod in self.catalog.with_needs(mode))
        tutorial = self.catalog.build(game, mods).tutorial
        assert tutorial is not None
        scenario = tutorial.scenario or None
        options = MatchOptions(
            game, tutorial.seed, scenario=scenario, bots=tutorial.bots, mods=mods
        )
        app.change_settings(tutorials_seen=sorted({*app.settings.tutorials_seen, mode}))
        self.play(start_match(self.catalog, options), plain=scenario is None).teach(tutorial)

    def resume(self, entry: SaveEntry) -> None:
        with self._app.explaining("Cannot open that save"):
            if self._hosting and entry.auto and not entry.over and is_stored(entry.match_id):
                self._hosting(self._exits).resume(entry.match_id)
                return
            match, save, notice = open_entry(entry, partial(open_save, self.catalog))
            # A slot goes on as a match of its own, or it would overwrite a later autosave.
            match_id = entry.match_id if entry.auto else None
            self.play(match, match_id, plain=save.notes.get("plain") is True, log=_saved_log(save))
            if notice:
                self._app.ask(Dialog("An earlier save was opened", notice))

    def replay(self, save: Save, position: int = 0) -> None:
        with self._app.explaining("Cannot replay that save"):
            self.watch(open_replay(self.catalog, save), position)

    def watch(self, replay: Replay, position: int = 0) -> None:
        self._app.push(screen := ReplayScreen(self._app, replay, self._exits))
        if position:
            screen.show_command(position)

    def trouble(self, error: BaseException) -> None:
        """Save what was being played, leave the screen that failed, and offer ways on."""
        app = self._app
        if len(app.screens) == 1 and any(d.title == _TROUBLE and not d.closed for d in app.dialogs):
            raise error  # Even the way out cannot be shown, and trying again would never end.
        stakes = (self._opening, *(screen.at_stake() for screen in reversed(app.screens)))
        match, match_id = next(filter(None, stakes), (None, None))
        report = report_crash(error, match, match_id)
        # Not closed: the report has saved the match as it was after its last whole command.
        del app.screens[1:]
        self._opening = None
        app.router.release_all()
        app.pop()

        fault = match.ruleset.fault("being shown", error) if match else None
        words = [str(fault) if fault else f"{type(error).__name__}: {error}"[:400]]
        words += ["Your game is saved as it was just before."] * (
            match is not None and bool(report)
        )
        words += [f"A report is in {report}"] * bool(report)
        answers = [Answer("Main menu"), Answer("Save and quit" if match else "Quit", app.quit)]
        if match and fault and fault.plugin in (mod.id for mod in match.ruleset.mods):
            drop = partial(self._go_on_without, match, fault.plugin)
            answers.insert(0, Answer(f"Go on without {fault.plugin}", drop, "primary"))
        app.ask(Dialog(_TROUBLE, "\n\n".join(words), answers, width=600))

    def _leave(self, then: Callable[[], object], anyway: str = "Leave anyway") -> None:
        """Do something that ends the match in play, but ask first if it could not be saved."""
        app = self._app
        screen = next((each for each in app.screens if isinstance(each, PlayScreen)), None)
        if screen and screen.autosave and (problem := screen.autosave.finish()):
            app.dialogs = [dialog for dialog in app.dialogs if dialog.title != UNSAVED]
            again = partial(self._leave, then, anyway)
            app.ask(unsaved_dialog(screen, problem, again, Answer(anyway, then, "danger")))
        else:
            then()

    def _arrivals(self) -> "Arrivals":
        from game.screens.arrivals import Arrivals  # noqa: PLC0415

        return Arrivals(self._app, self.catalog, self)

    def _edit_position(self, match: Match) -> None:
        from game.editor.sources import draft_of  # noqa: PLC0415

        with self._app.explaining("That cannot be edited"):
            self.edit(draft_of(self.catalog, match))
            if len(match) and not match.ruleset.scenario_kinds:
                words = "This game cannot start from a position, so this is its opening."
                self._app.toast(words, "ui/warning", "hint")

    def _invite(self) -> None:
        screen = self._app.screen
        assert self._hosting and isinstance(screen, PlayScreen)
        match, autosave = screen.session.match, screen.autosave
        match_id, plain = (
            (autosave.match_id, autosave.plain) if autosave else (new_match_id(), False)
        )
        self._hosting(self._exits).start(match, match_id, match.people(), plain=plain)

    def _choose_again(self, mode: str) -> None:
        self._leave(partial(self.new_game, self.catalog.game_of(mode), mode))

    def _retry(self, match: Match, plain: bool) -> None:
        with self._app.explaining("That game cannot start"):
            self.play(self.keeper.restarted(match), self.keeper.id_for_retry(match), plain=plain)

    def _load_code(self, code: str, session: Session) -> None:
        if self._arrivals().challenge_code(code):
            return
        match = open_save(self.catalog, decode_code(code, session.match.ruleset.id))

        def play() -> None:
            session.note("Code loaded.", "good")
            self._app.toast("Code loaded.")
            self.play(match, log=session.log)

        self._leave(play)

    def _reload_mods(self, session: Session, match_id: str | None) -> None:
        with self._app.explaining("Not reloaded; the match goes on as it was"):
            match = reloaded(self.catalog, session.match)
            self._app.forget_art()
            self._app.read_art(menu_art(self.catalog))
            same_log = len(match) == len(session.match)
            self.play(match, match_id if same_log else None, log=session.log)
            self._app.toast("Mods reloaded.")

    def _go_on_without(self, match: Match, mod: str) -> None:
        with self._app.explaining(f"This game cannot go on without {mod}"):
            self.play(without_mod(self.catalog, match, mod))


def _saved_log(save: Save) -> list[LogLine]:
    try:
        return msgspec.convert(save.notes.get("log", []), list[LogLine])
    except msgspec.ValidationError:
        return []
