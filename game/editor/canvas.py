"""The editor's board: the game's own view of a draft, and a brush that paints on it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, cast

from ecs import Brush, Event, InputError, Match, Outcome, SeatView, Square
from game.board.camera import Point
from game.board.scene import Scene
from game.editor import painting, palette
from game.editor.draft import Draft
from game.editor.painting import Thing
from game.editor.palette import ERASE, SELECT
from game.editor.problems import problem_in
from game.editor.toml_text import Route
from game.play.board_screen import BoardScreen
from game.play.exits import Exits
from game.play.goals import mark_squares
from game.play.layers import view_class
from game.shell.shell import Shell
from game.table.session import Session
from game.ui.layout import Widget


class _AllSeeing(Session):
    """Neither fog nor a closed hand hides anything from the author."""

    def __init__(self, match: Match) -> None:
        super().__init__(match, curtains=False)

    @property
    def view(self) -> SeatView:
        return cast("SeatView", self.match.world)

    def seen(self, outcomes: Sequence[Outcome]) -> list[Event]:
        return []


class Canvas(BoardScreen):
    def __init__(self, app: Shell, draft: Draft, exits: Exits) -> None:
        self.draft, self.problem = draft, problem_in(draft)
        self.brush = SELECT
        self.selected: Square | None = None
        #: The squares that a drag has painted so far, or the thing that it carries.
        self._stroke: list[Square] | None = None
        self._lifted: Thing | None = None
        self._gesture = object()
        super().__init__(app, _AllSeeing(draft.preview), exits)

    @property
    def why_not_now(self) -> str:
        return "This is the editor."

    def announce(self, title: str, detail: str, sprite: str) -> None:
        """Nothing happens here, so there is no news."""

    # Changing the draft

    def put(self, route: Route, value: Any, gesture: object = None) -> None:
        self.edit(partial(self.draft.put, route, value, gesture))

    def edit(self, change: Callable[[], object]) -> None:
        try:
            change()
        except InputError as error:
            self.refused(str(error))
        self.problem = problem_in(self.draft)
        if self.session.match is not self.draft.preview:
            # A view that keeps its board in the middle would move it from under the brush.
            self.camera.framed = False
            self.session = _AllSeeing(self.draft.preview)
            self.session.listen(self._changed)
            if (kind := view_class(self.session.view)) is not type(self.view):
                self._put_on(kind)
            self._changed([])
        self.refresh()

    def take(self, brush: Brush) -> None:
        self.brush, self.selected = brush, None
        if not self.app.devices.pointing:
            self.point_at(self._cursor.square_or_start(self.view))
        self.refresh()

    def apply(self, brush: Brush, square: Square, gesture: object) -> None:
        before = self.draft.text
        if brush is ERASE:
            self.edit(partial(painting.erase, self.draft, square, gesture))
        else:
            self.edit(partial(painting.paint, self.draft, brush, square, gesture))
        if self.draft.text != before:
            self.app.sound("place")

    # Input

    def choose(self, square: Square) -> None:
        if self.brush is SELECT:
            self.edit(partial(painting.mention, self.draft, square))
            self.selected = square if painting.things_at(self.draft, square) else None
            self.refresh()
        else:
            self.apply(self.brush, square, object())

    def cancel(self) -> bool:
        had = self.brush is not SELECT or self.selected is not None
        self.brush, self.selected = SELECT, None
        self.refresh()
        return had

    def clicked(self, point: Point, *, again: bool) -> None:
        super().clicked(point, again=False)

    def grabbed(self, point: Point) -> None:
        self.pointed(point)
        if self.brush is not SELECT:
            self._stroke = []
            self.carried(point)
        elif self.cursor == self.selected:
            movable = (t for t in painting.things_at(self.draft, self.cursor) if "at" in t.entry)
            self._lifted = next(reversed(list(movable)), None)

    def carried(self, point: Point) -> bool:
        if self._stroke is None and self._lifted is None:
            return False
        self.pointed(point)
        if self._stroke is not None and self.cursor is not None and self.cursor not in self._stroke:
            self._stroke.append(self.cursor)
            self.apply(self.brush, self.cursor, self._gesture)
        return True

    def dropped(self, point: Point | None) -> None:
        if point is not None:
            self.carried(point)
        if self._lifted and point is not None and self.cursor is not None:
            self.selected = self.cursor
            self.edit(partial(painting.move, self.draft, self._lifted, self.cursor))
        self._stroke = self._lifted = None
        self._gesture = object()

    # Drawing

    def music(self) -> None:
        """The menu's goes on, however dangerous the draft."""

    def tooltip(self) -> Widget | None:
        return super().tooltip() if self.brush is SELECT and not self.problem else None

    def _highlights(self, scene: Scene) -> None:
        view = self.view
        if self.problem:
            palette.draw_unpreviewed(scene, view, self.draft)
            for square in self.problem.squares:
                palette.draw_fault(scene, view, square)
        if self.draft.has_goal:
            mark_squares(scene, view, self.draft.terms.conditions)
        if self.selected is not None:
            view.mark_cursor(scene, self.selected)
        if self.cursor is not None and (self.on_board or self.app.devices.pointing):
            view.mark_cursor(scene, self.cursor)
            if self.brush is not SELECT:
                palette.draw_brush(scene, view, self.brush, self.cursor, 0.6)
