"""What a plugin subclasses to be seen: `GameView` for a game, `Layer` for a mod of one."""

from collections.abc import Sequence
from typing import Any

import msgspec

from ecs import Command, Event, HexBoard, Position, Reader, Result, Square, Tone
from ecs.formats.codes import code_of
from game.board import cells
from game.board.backdrop import draw_glow
from game.board.camera import Camera, Framing, Point
from game.board.cutscene import Cutscene
from game.board.effects import ABOVE_ALL, Effects
from game.board.scene import Scene
from game.controls.actions import Action
from game.controls.bindings import Device
from game.play import results
from game.play.log import log_lines
from game.play.view_screen import ViewScreen
from game.table.seen_match import MatchAsSeen
from game.ui.containers import Card
from game.ui.dialog import Dialog
from game.ui.layout import Widget
from game.ui.theme import Theme
from game.ui.widgets import Button


def squares_in(command: Command) -> list[Square]:
    return [field for field in msgspec.structs.astuple(command) if isinstance(field, tuple)]


class Layer:
    """Adds to what is on screen. Override any of the methods down to `cancel`, and call the rest.

    A layer only describes and asks: it never changes the world, and decides no rule.
    """

    def __init__(self, screen: ViewScreen) -> None:
        self._screen = screen
        self.start()

    def start(self) -> None:
        """Set up any state of its own, such as a selection."""

    def changed(self) -> None:
        """The match changed, by a command, an undo or a jump in a replay."""

    def board(self, scene: Scene) -> None:
        """Describe what stands in `scene.area`. Asked when the match changes, not every frame."""

    def highlights(self, scene: Scene) -> None:
        """Describe what depends on the cursor or a selection. Asked whenever they change."""

    def edges(self, scene: Scene) -> None:
        """Describe the little that follows the camera, such as arrows. Asked on every frame."""

    def animate(self, events: Sequence[Event]) -> None:
        """Start `self.effects` for what just happened. Keyed sprites slide by themselves."""

    def ending(self, outcome: Result) -> Cutscene | None:
        """The scene before the end screen, by how the people here did. The headline closes it.

        A mod's comes before its game's, and a game with none gets a plain one.
        """
        return None

    def danger(self) -> float:
        """From 0 to 1, for the music: it turns tense when any layer says 0.6, and calm at 0.3."""
        return 0

    def panel(self) -> Widget | None:
        """The scrolling panel. A layer's part comes before the game's."""
        return None

    def tooltip(self, square: Square) -> Widget | str | None:
        return None

    def click(self, square: Square) -> bool | None:
        """A click or Confirm on the board. A layer returns True to keep it from the game."""
        return None

    def previews(self, square: Square) -> bool:
        """Whether a finger's first tap here only points, as a mouse would, and a second clicks."""
        return False

    def cancel(self) -> bool:
        """Drop a selection or a mode, and return whether there was one."""
        return False

    @property
    def world(self) -> Reader:
        """The world as the person at the screen may see it."""
        return self._screen.session.view

    @property
    def match(self) -> MatchAsSeen:
        """For its seats, its set-up and the views of `seats`. Change it only through `play`."""
        return self._screen.session.match_for_views

    @property
    def seats(self) -> Sequence[int]:
        """The people at this screen. A watcher has none."""
        return self._screen.session.seats

    @property
    def can_act(self) -> bool:
        """Whether a person is to decide now: not a bot, and not in a replay."""
        return self._screen.can_act

    @property
    def others_awaited(self) -> bool:
        """Whether the game is waiting for a person at another screen too."""
        session = self._screen.session
        return any(seat not in session.seats for seat in session.referee.waiting(session.view))

    @property
    def cursor(self) -> Square | None:
        """The square under the pointer, or under the keyboard's or gamepad's cursor."""
        return self._screen.cursor

    @property
    def within(self) -> Point:
        """How far the pointer is from the centre of its square; (0, 0) without a mouse."""
        return self._screen.within

    @property
    def camera(self) -> Camera:
        return self._screen.camera

    @property
    def effects(self) -> Effects:
        return self._screen.board.effects

    @property
    def device(self) -> Device:
        return self._screen.app.devices.in_use

    @property
    def narrow(self) -> bool:
        """Whether room is short: the panel is under the board, or beside it on a phone."""
        return self._screen.app.narrow

    @property
    def on_phone(self) -> bool:
        """Whether it is `narrow` with controls sized for fingers, so that room is shortest."""
        return self.narrow and self._screen.app.devices.fingers

    @property
    def window_size(self) -> Point:
        """Its width and height, in the points that widgets are measured in."""
        app = self._screen.app
        return app.bounds.width / app.scale, app.bounds.height / app.scale

    @property
    def colour_blind(self) -> bool:
        return self._screen.app.settings.colour_blind

    def play(self, command: Command | str) -> bool:
        """Play a command. If it is refused, the log says why."""
        return self._screen.play(command)

    def refusal(self, command: Command | None = None) -> str | None:
        """Why the person at the screen cannot play `command` now, or anything at all."""
        if not self.can_act:
            return self._screen.why_not_now
        return None if command is None else self._screen.session.refusal(command)

    @property
    def taught(self) -> Sequence[Command] | None:
        """In a tutorial, the examples of its lessons so far, so that other controls can wait."""
        return self._screen.session.table.lessons.taught

    def undo(self) -> None:
        self._screen.undo()

    def button(self, label: str, command: Command, **more: Any) -> Widget:
        """A `Button` that plays `command`, and is greyed with the reason when that is refused."""
        return Button(label, lambda: self.play(command), reason=self.refusal(command), **more)

    def undo_button(self) -> Widget:
        reason = self._screen.undo_refusal
        return Button("Undo", self.undo, icon="ui/undo", reason=reason, shortcut=Action.UNDO)

    def log(self, height: float = 180, *, grow: float = 0) -> Widget:
        """The coloured log, newest first."""
        scroll = log_lines(self._screen.session.log, self._screen.bring_into_sight, height)
        return Card(scroll, fill="background", border="line", grow=grow)

    def note(self, text: str, tone: Tone = "hint") -> None:
        """Add a line to the log."""
        self._screen.session.note(text, tone)

    def tell(self, text: str, tone: Tone = "hint") -> None:
        """Add a line to the log, and show it as a toast too."""
        self._screen.tell(text, tone)

    def sound(self, name: str) -> None:
        """For what is no event, such as picking up a piece."""
        self._screen.app.sound(name)

    def announce(self, title: str, detail: str = "", sprite: str = "") -> None:
        """Show a banner over the board for a moment."""
        self._screen.announce(title, detail, sprite)

    def show(self, cutscene: Cutscene) -> None:
        """Fill the screen with a big moment, which can be skipped. A replay has only its words."""
        self._screen.show(cutscene)

    def ask(self, dialog: Dialog) -> None:
        self._screen.app.interrupt(dialog)

    def point_at(self, square: Square) -> None:
        """Give the board the focus, and bring the cursor and the camera to `square`."""
        self._screen.point_at(square)

    def focus(self, key: str | None = None) -> None:
        """Give the focus to the control with this key, or back to the board."""
        self._screen.focus(key)

    def panel_to_top(self) -> None:
        """Scroll the panel back, when what is at its top has become what matters."""
        self._screen.panel_to_top()

    def redraw_board(self) -> None:
        """Ask for `board` again, after a change in the view's own state."""
        self._screen.board.changed(animate=False)

    @property
    def has_codes(self) -> bool:
        """Not while some of the people are elsewhere, since a code holds every secret."""
        return self._screen.session.has_everybody

    def share_code(self) -> str:
        """Empty unless it `has_codes`."""
        return code_of(self._screen.session.match) if self.has_codes else ""

    def copy_code(self) -> str:
        """Put this position's share code on the clipboard, and return it."""
        return self._screen.copy_code()

    def load_code(self, code: str) -> None:
        """Go on from a share code. If it is not valid, the log says why and nothing changes."""
        self._screen.load_code(code)

    def clipboard(self) -> str:
        return self._screen.app.paste()

    def new_game(self) -> None:
        self._screen.new_game()


class GameView(Layer):
    """Draws a game, and turns clicks and actions into its commands."""

    theme = Theme()
    panel_width = 370.0
    #: The fewest and the most squares that the shorter side of the board may show.
    zoom_spans = 3.0, 60.0
    #: What `special` does, for the prompts; "" if nothing.
    special_label = ""

    @staticmethod
    def instead(world: Reader, /) -> str:
        """Another view to show this position, as "package.module:Class", or "" for this one."""
        return ""

    def home(self) -> Framing:
        """Where the camera starts, and returns to when centred."""
        board = self.world.ruleset.board(self.world)
        return cells.framing(board) if board else Framing((0, 0), 9, 9)

    def backdrop(self) -> None:
        """Fill the viewport, every frame; see `draw_backdrop`."""
        draw_glow(self.theme)

    def hud(self) -> Widget | None:
        """What floats at the top left of the board."""
        return None

    def footer(self) -> Widget | None:
        """What stays at the foot of the panel while the rest scrolls."""
        return None

    def prompt(self) -> Widget | str | None:
        """Whose turn it is and what to do next, at the bottom left of the board."""
        return None

    def headline(self) -> str:
        """The title of the end screen."""
        return results.headline(self.world, self.seats)

    def summary(self) -> Widget:
        """The top of the end screen."""
        return results.summary(self.world, self.seats)

    def previews(self, square: Square) -> bool:
        """Unless a view knows which clicks are harmless, each takes two taps."""
        return self.can_act

    def special(self) -> None:
        """X on a gamepad."""

    def turns(self, square: Square) -> bool:
        """Whether `special` changes what a click here would do, so that a finger needs it too."""
        return False

    def choice_at(self, square: Square) -> object:
        """Which of a square's several choices is pointed at. A tap on another only previews."""
        return None

    def end_turn(self) -> None:
        """Space. By default, plays the command `end` if the game has one."""
        if any(kind.form == "end" for kind in self.match.ruleset.commands):
            self.play("end")

    def automatic(self) -> Command | None:
        """A command to play unasked, once animations end, when a person has nothing to decide."""
        return None

    def targets(self) -> Sequence[Square]:
        """The useful squares, which Tab and the bumpers step through."""
        return ()

    def jumped_to(self, square: Square) -> None:
        """The cursor stepped to one of `targets`."""

    def pick(self, square: Square, within: Point) -> Square | None:
        """The square that the pointer means. Override this for cells that no board has."""
        return cells.pick(self.world.ruleset.board(self.world), square, within)

    def step(self, square: Square, dx: int, dy: int) -> Square:
        """Where an arrow takes the cursor."""
        return cells.step(self.world.ruleset.board(self.world), square, dx, dy)

    def centre_of(self, square: Square) -> Point:
        """Where to draw on a square. On hexes, scenes and effects need this."""
        return cells.centre_of(self.world.ruleset.board(self.world), square)

    def read_out(self, square: Square) -> str:
        """What a screen reader says of the cursor's square, before its tooltip."""
        return f"{square[0]}, {square[1]}"

    def tooltip_below(self, square: Square) -> bool:
        """Whether a tooltip above `square` would hide what it explains."""
        return False

    def named_by_tooltip(self, square: Square) -> Sequence[Square]:
        """The other squares that the tooltip of `square` speaks of, which it then never covers."""
        return ()

    def grab(self, square: Square) -> str | None:
        """A drag begins on `square`. Return a sprite for the pointer to carry, or None to pan."""
        return None

    def drop(self, square: Square | None) -> None:
        """What `grab` picked up is let go on `square`, or off the board."""

    def mark_cursor(self, scene: Scene, square: Square) -> None:
        """Draw the keyboard's and gamepad's cursor."""
        on_hexes = isinstance(self.world.ruleset.board(self.world), HexBoard)
        sprite, size = ("ui/hex-frame", 1.2) if on_hexes else ("ui/corners", 1.12)
        scene.sprite(sprite, self.centre_of(square), size, z=ABOVE_ALL - 1)

    def squares_of(self, command: Command) -> Sequence[Square]:
        """The squares to point out when `command` is hinted at."""
        return squares_in(command)

    def mark_hint(self, scene: Scene, square: Square) -> None:
        """Point out one of `squares_of`."""
        scene.sprite("ui/ring", self.centre_of(square), 1.15, z=ABOVE_ALL - 1, tint="hint")

    def offers(self, kind: type[Command]) -> bool:
        """Whether it has a control for a mod's kind of command, which then needs no other."""
        return False

    def control_for(self, command: Command) -> str | None:
        """The key of the control to press next on the way to `command`, for a hint or a lesson."""
        return None

    def phrase(self, command: Command) -> str:
        """`command` in words, for a hint."""
        return str(command).capitalize()

    def entities_at(self, square: Square) -> Sequence[int]:
        """What the inspector shows for a square."""
        return [entity for entity, position in self.world.each(Position) if position.at == square]
