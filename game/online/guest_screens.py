"""A guest's screens: their table's games one after another, and a way to learn each."""

from functools import partial

from game.hall.hall import Hall
from game.launch import has_own_tutorial, tutorial_match
from game.play.chat import name_dialog
from game.play.exits import Exits
from game.play.play_screen import PlayScreen
from game.screens.rulebook import Rulebook
from game.screens.settings import SettingsScreen
from game.shell.app import App
from game.table.notes import Notes
from game.table.session import Session
from game.table.table import Table
from game.table.talk import Voice
from game.ui.containers import Column
from game.ui.dialog import Answer, Dialog
from game.ui.icon_text import IconText
from game.ui.layout import Widget
from game.ui.widgets import Button, Text

_ENTRIES_IN_SHORT = 3


class GuestScreens:
    """Their ways lead only to the rules, a tutorial, and settings that are their own."""

    def __init__(self, app: App, hall: Hall | None, token: str) -> None:
        self._app, self._hall, self._token = app, hall, token
        self._exits = Exits(
            rules=lambda *book: app.push(Rulebook(app, *book)),
            settings=lambda: app.push(SettingsScreen(app)),
            hall=hall,
        )

    def join(self, table: Table, seat: int | None) -> None:
        app, session = self._app, self._show(table, seat).session
        if seat is not None and not table.invitations.places[seat].named:
            app.ask(name_dialog(app, Voice(table, session), self._way_to_learn))

    def trouble(self, error: BaseException) -> None:
        if not self._screen.recover():
            raise error

    def _show(self, table: Table, seat: int | None) -> PlayScreen:
        app, session = self._app, Session(table, [] if seat is None else [seat])
        session.token, session.called = self._token, app.settings.watchers_name
        self._screen, earlier = PlayScreen(app, session, self._exits), app.screens[:]
        app.screens.clear()
        for screen in reversed(earlier):
            screen.close()
        app.meanwhile = lambda _seconds: False
        app.push(self._screen)
        session.move_on = self._move_on
        return self._screen

    def _move_on(self) -> None:
        before = self._screen
        self._note_as_known()
        assert self._hall
        table = self._hall.tables[before.table.id]
        screen = self._show(table, table.invitations.tokens()[self._token])
        screen.company.go_on_from(before.company)
        if self._is_new and screen.session.seats:
            self._sum_up(screen)

    # Learning

    @property
    def _is_new(self) -> bool:
        return self._screen.table.match.ruleset.mode.id not in self._app.settings.tutorials_seen

    def _way_to_learn(self) -> Widget | None:
        label = f"New to {self._screen.table.match.ruleset.title}? Learn it"
        learn = Button(label, partial(self._sum_up, self._screen), style="good", key="Learn it")
        return learn if self._is_new else None

    def _note_as_known(self) -> None:
        known = {*self._app.settings.tutorials_seen, self._screen.table.match.ruleset.mode.id}
        self._app.change_settings(tutorials_seen=sorted(known))

    def _sum_up(self, screen: PlayScreen) -> None:
        """The game's own line about itself, and the start of its rules."""
        ruleset, hall = screen.table.match.ruleset, self._hall
        plugin = hall and hall.catalog.mods.get(ruleset.mode.id)
        world = screen.view.match.world
        chapters = (chapter for part in ruleset.rulebook for chapter in part(world))
        entries = [entry for chapter in chapters for entry in chapter.entries][:_ENTRIES_IN_SHORT]

        def body() -> Widget:
            about = Text(plugin.manifest.about, "strong") if plugin else None
            rules = [
                Column([Text(one.title, "strong", "accent"), IconText(one.text, "small")], gap=0)
                for one in entries
            ]
            more = Text("The menu has all the rules.", "small", "muted")
            return Column([about, *rules, more if ruleset.rulebook else None], gap=8)

        answers = [Answer("I'm ready", self._note_as_known)]
        if plugin and has_own_tutorial(ruleset):
            answers.insert(0, Answer("Tutorial", self._teach, "primary"))
        self._app.ask(dialog := Dialog(f"{ruleset.title} in short", body, answers, width=560))
        self._hold_clock(learning=True)

        def wait(_seconds: float) -> bool:
            if dialog.closed or dialog not in self._app.dialogs:
                self._hold_clock(learning=False)
            return False

        self._app.meanwhile = wait

    def _hold_clock(self, *, learning: bool) -> None:
        """The lobby says so too."""
        self._screen.session.holds_clock = learning
        self._screen.table.announce()
        self._app.meanwhile = lambda _seconds: False

    def _teach(self) -> None:
        """At a table of its own, which keeps nothing. The real one is told why it waits."""
        assert self._hall
        app, real = self._app, self._screen
        match = tutorial_match(self._hall.catalog, real.table.match.ruleset.mode.id)
        table, waiting = Table(match, notes=Notes(lesson=0)), app.dialogs[:]

        def end() -> None:
            self._hold_clock(learning=False)
            self._note_as_known()
            app.pop(keep=1)
            for dialog in waiting:
                app.ask(dialog)
            app.toast("That was practice. This is the real game.", "ui/school")

        def go_on(seconds: float) -> bool:
            real.company.show_news()  # Those who wait may have something to say.
            if table.lessons.current and not match.world.progress.over:
                return table.update(seconds) is not None
            end()
            return True

        exits = Exits(rules=self._exits.rules, settings=self._exits.settings, end_practice=end)
        app.push(PlayScreen(app, Session(table, match.people()), exits))
        self._hold_clock(learning=True)
        app.meanwhile = go_on
