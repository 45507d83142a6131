"""What a view may ask of the screen that it is on. Views reach it only through `Layer`."""

from collections.abc import Sequence
from typing import Protocol

from ecs import Command, Square, Tone
from game.board.board import Board
from game.board.camera import Camera, Point
from game.board.cutscene import Cutscene
from game.shell.shell import Shell
from game.table.session import Session
from game.ui.surface import Surface


class ViewScreen(Protocol):
    app: Shell
    session: Session
    camera: Camera
    board: Board
    surface: Surface

    @property
    def cursor(self) -> Square | None: ...

    @property
    def within(self) -> Point: ...

    @property
    def can_act(self) -> bool: ...

    @property
    def why_not_now(self) -> str: ...

    @property
    def undo_refusal(self) -> str | None: ...

    def play(self, command: Command | str) -> bool: ...

    def undo(self) -> None: ...

    def tell(self, text: str, tone: Tone) -> None: ...

    def announce(self, title: str, detail: str, sprite: str) -> None: ...

    def show(self, cutscene: Cutscene) -> None: ...

    def point_at(self, square: Square) -> None: ...

    def bring_into_sight(self, squares: Sequence[Square]) -> None: ...

    def focus(self, key: str | None) -> None: ...

    def panel_to_top(self) -> None: ...

    def copy_code(self) -> str: ...

    def load_code(self, code: str) -> None: ...

    def new_game(self) -> None: ...
