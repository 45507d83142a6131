"""A match as its views see the screen: their board, camera and cursor, and what they may ask."""

from collections.abc import Sequence
from pathlib import Path

from ecs import Command, Outcome, Square, Tone
from ecs.basics.errors import PLUGIN_FAILURES
from game.board.board import Board, BoardFrame
from game.board.camera import Camera, Point
from game.board.cutscene import Cutscene, line_at
from game.board.scene import Scene
from game.mods.art import sound_files, sprite_files
from game.play import board_layout
from game.play.cursor import Cursor
from game.play.exits import NOT_HERE, Exits
from game.play.generic_view import GenericView, tabletop_alone
from game.play.layers import layers_over, view_class
from game.play.soundtrack import Soundtrack
from game.play.view import GameView
from game.shell.screen import Screen
from game.shell.shell import Shell
from game.table.session import Session
from game.ui.faces import Faces
from game.ui.gallery import Gallery
from game.ui.layout import Widget
from game.ui.theme import Theme

_BANNER_SECONDS = 1.8


class ViewHost(Screen):
    def __init__(self, app: Shell, session: Session, exits: Exits) -> None:
        super().__init__(app)
        self.session, self._exits = session, exits
        ruleset = session.match.ruleset
        folders = [(source.id, source.folder) for source in ruleset.sources if source.folder]
        self.gallery, self._sounds = Gallery(sprite_files(folders)), sound_files(folders)
        self.faces: Faces = Faces(self.gallery, session.view)
        self._soundtrack = Soundtrack(session, folders)
        self._cursor = Cursor()
        self._on_board = True
        self._panel_raised = False
        self._banner: Widget | None = None
        self._banner_seconds = 0.0

        try:
            self._put_on(view_class(session.view))
        except PLUGIN_FAILURES:
            if not session.is_watching:
                raise
            self._put_on(GenericView)
        session.listen(self._changed)

    def _put_on(self, view_kind: type[GameView]) -> None:
        self.camera = Camera(view_kind.zoom_spans)
        self.board = Board(
            self.camera, lambda: self.palette, self._things, self._highlights, self._edges
        )
        self.board.faces = self.faces
        self.view = view_kind(self)
        #: In drawing order. Input goes to them in reverse.
        self.layers = [self.view, *layers_over(self.view, self, self.session.match.ruleset)]

    def close(self) -> None:
        self.session.stop_listening(self._changed)

    @property
    def exits(self) -> Exits:
        return self._exits if self.session.has_everybody else self._exits.in_company()

    @property
    def has_board(self) -> bool:
        return tabletop_alone(self.view) is None

    @property
    def on_board(self) -> bool:
        """Whether keys and a gamepad work the board's cursor, and not the widgets."""
        return self._on_board and self.has_board

    @on_board.setter
    def on_board(self, on_board: bool) -> None:
        self._on_board = on_board

    # What views ask for, and a replay declines

    @property
    def cursor(self) -> Square | None:
        return self._cursor.square

    @property
    def within(self) -> Point:
        return self._cursor.within

    @property
    def can_act(self) -> bool:
        return False

    @property
    def why_not_now(self) -> str:
        return "This is a replay."

    @property
    def undo_refusal(self) -> str | None:
        return self.why_not_now

    def play(self, command: Command | str) -> bool:
        return False

    def undo(self) -> None: ...

    def load_code(self, code: str) -> None: ...

    def copy_code(self) -> str:
        if code := self.view.share_code():
            self.app.copy(code)
        else:
            self.refused("A code holds every secret, so there is none while others are playing.")
        return code

    def new_game(self) -> None:
        if self.exits.new_game:
            self.exits.new_game(self.session.match.ruleset.mode.id)
        else:
            self.refused(NOT_HERE)

    def tell(self, text: str, tone: Tone) -> None:
        """The log may be scrolled out of sight, so this is a toast as well."""
        self.session.note(text, tone)
        icon = "ui/check" if tone == "good" else "ui/warning"
        self.app.toast(text, icon, "muted" if tone == "plain" else tone)
        self.app.refresh()

    def announce(self, title: str, detail: str, sprite: str) -> None:
        self._banner, self._banner_seconds = (
            board_layout.banner(title, detail, sprite),
            _BANNER_SECONDS,
        )

    def show(self, cutscene: Cutscene) -> None:
        """Only a screen that is being played on stops for one."""
        if line := line_at(cutscene, cutscene.seconds):
            self.announce(line.title, line.detail, "")

    def point_at(self, square: Square) -> None:
        self.on_board, self._panel_raised = True, False
        if self.app.devices.in_use != "mouse":
            self._cursor.put(square)
        self.camera.keep_in_sight(self.view.centre_of(square))
        self.refresh()

    def bring_into_sight(self, squares: Sequence[Square]) -> None:
        # First with what lies round each, and then again in case one has pushed another out.
        for spare in 1, 0:
            for square in squares:
                self.camera.keep_in_sight(self.view.centre_of(square), spare)

    def focus(self, key: str | None) -> None:
        self.on_board = key is None
        self.refresh()
        if key is not None:
            self.surface.focus_when_placed(key)

    def panel_to_top(self) -> None:
        self.surface.memory.scrolled.pop("panel", None)
        self._panel_raised = False

    def refresh(self) -> None:
        self.board.highlights_changed()
        self.app.refresh()

    # What views describe

    @property
    def theme(self) -> Theme:
        return self.view.theme

    def shown(self) -> None:
        self.app.sounds = self._sounds
        self.board.changed(animate=False)

    def backdrop(self) -> None:
        self.view.backdrop()

    def board_frame(self) -> BoardFrame | None:
        return self.board.frame() if self.has_board else None

    def music(self) -> Path | None:
        return self._soundtrack.piece(self.layers)

    def update(self, seconds: float) -> bool:
        app, settings = self.app, self.app.settings
        busy = self.camera.moving or self.board.animating
        if self.camera.moving:
            self.camera.update(10 if settings.reduced_motion else seconds)
            self._camera_moved()
            if not self.camera.moving:
                self._show_any_tooltip()
        if self.board.flights.moving:
            app.relayout()
        if busy:
            self.board.update(seconds * settings.animation_speed)
            app.redraw()
            # A view may have held back its tooltip until now.
            if not (self.board.animating or self.camera.moving):
                self._show_any_tooltip()
        if self._banner is not None:
            self._banner_seconds -= seconds * settings.animation_speed
            if self._banner_seconds <= 0:
                self._banner = None
                app.refresh()
        return busy or self._banner is not None

    def stirred(self) -> None:
        if self.board.animating or self._banner:
            self.board.skip_ahead()
            self._banner = None
            self.app.refresh()

    def _show_any_tooltip(self) -> None:
        if self.cursor is not None:
            self.app.relayout()

    def _camera_moved(self) -> None:
        self.app.redraw()
        if self.app.tip_showing:
            self.app.relayout()

    def _changed(self, outcomes: Sequence[Outcome]) -> None:
        self.faces = self.board.faces = self.faces.updated(self.session.view)
        for layer in self.layers:
            layer.changed()
        self._soundtrack.stale = True
        events = self.session.seen(outcomes)
        for layer in self.layers if events else ():
            layer.animate(events)
        for sound in dict.fromkeys(event.sound for event in events):
            self.app.sound(sound)
        self.board.changed(animate=True)
        if self.app.settings.reduced_motion:
            self.board.skip_ahead()
        self.app.refresh()

    def _things(self, scene: Scene) -> None:
        for layer in self.layers:
            layer.board(scene)

    def _edges(self, scene: Scene) -> None:
        for layer in self.layers:
            layer.edges(scene)

    def _highlights(self, scene: Scene) -> None:
        for layer in self.layers:
            layer.highlights(scene)
        if self.cursor is not None and self.on_board and self.app.devices.in_use != "mouse":
            self.view.mark_cursor(scene, self.cursor)
