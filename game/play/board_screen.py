"""A match on screen, with its camera and cursor. Playing and replaying both build on this."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ecs import Command, Outcome, Square, Tone
from ecs.challenges.judging import challenge_of
from game.board.board import Board, BoardFrame
from game.board.camera import Camera, Point
from game.board.effects import ABOVE_ALL
from game.board.scene import Scene
from game.controls.actions import DIRECTIONS, Action
from game.mods.art import sound_files, sprite_files
from game.play import board_layout, goals
from game.play.board_tooltip import board_tooltip
from game.play.cursor import Cursor
from game.play.exits import NOT_HERE, Exits
from game.play.inspector import inspector
from game.play.layers import layers_over, view_class
from game.play.log import squares_at
from game.play.session import Session
from game.shell.screen import Screen
from game.shell.shell import Shell
from game.ui.containers import Column, Pin
from game.ui.gallery import Gallery
from game.ui.geometry import Rect
from game.ui.layout import LEAST_TEXT, Widget
from game.ui.theme import Theme
from game.ui.widgets import Button, Text

_BANNER_SECONDS = 1.8
_ZOOM_STEP = 1.3


class BoardScreen(Screen):
    def __init__(self, app: Shell, session: Session, exits: Exits) -> None:
        super().__init__(app)
        self.session, self.exits = session, exits
        ruleset = session.match.ruleset
        folders = [(source.id, source.folder) for source in ruleset.sources if source.folder]
        self.gallery, self._sounds = Gallery(sprite_files(folders)), sound_files(folders)
        self._cursor = Cursor()
        self.on_board = True
        self.inspecting = False
        self._panel_raised = False
        self._banner: Widget | None = None
        self._banner_seconds = 0.0
        self._least_clear = 0
        #: The picture of what is being dragged, and where the pointer has it.
        self._carrying: tuple[str, Point] | None = None
        self._length_at_last_click = -1
        #: The place of the log line that is pointed at.
        self._recalled: Sequence[Square] = ()

        view_kind = view_class(ruleset)
        self.camera = Camera(view_kind.zoom_spans)
        self.board = Board(
            self.camera, lambda: self.palette, self._things, self._highlights, self._edges
        )
        self.view = view_kind(self)
        #: In drawing order. Input goes to them in reverse.
        self.layers = [self.view, *layers_over(self.view, self, ruleset)]
        session.listeners.append(self._changed)

    def close(self) -> None:
        self.session.listeners.remove(self._changed)
        self.session.leave()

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

    @property
    def retry(self) -> Callable[[], object] | None:
        """Starts a challenge again. A slip of the hand must not cost the day's first attempt."""
        goal, again = challenge_of(self.session.view), self.exits.retry
        offered = goal is not None and not goal.daily
        return partial(again, self.session.match, False) if again and offered else None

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

    def point_at(self, square: Square) -> None:
        self.on_board, self._panel_raised = True, False
        if self.app.devices.in_use != "mouse":
            self._cursor.put(square)
        self.camera.keep_in_sight(self.view.centre_of(square))
        self.refresh()

    def bring_into_sight(self, squares: Sequence[Square]) -> None:
        for square in squares:
            self.camera.keep_in_sight(self.view.centre_of(square))

    def focus(self, key: str | None) -> None:
        self.on_board = key is None
        self.refresh()
        if key is not None:
            self.surface.focus_when_placed(key)

    def refresh(self) -> None:
        self.board.highlights_changed()
        self.app.refresh()

    # Layout and drawing

    @property
    def theme(self) -> Theme:
        return self.view.theme

    @property
    def widgets_have_focus(self) -> bool:
        return not self.on_board

    def shown(self) -> None:
        self.app.sounds = self._sounds
        self.board.changed(animate=False)

    def tools(self) -> list[Widget]:
        """The buttons at the top right of the board."""
        return []

    def footer(self) -> Widget | None:
        return self.view.footer()

    def guidance(self) -> Widget | None:
        prompt = goals.headline(self.session.view) or self.view.prompt()
        if not prompt:
            return None
        prompt = Text(prompt, "small") if isinstance(prompt, str) else prompt
        if isinstance(prompt, Text):
            prompt = replace(prompt, text=self.app.devices.worded(prompt.text))
        return board_layout.overlay(prompt)

    def tree(self) -> Widget:
        self.board.highlights_changed()
        guidance = Column([self.guidance(), self._prompts()], gap=5, align="start")
        world = self.session.view
        panels = [goals.marks_card(world), *(layer.panel() for layer in reversed(self.layers))]
        button = self.tool("ui/retry", goals.RETRY, Action.RETRY) if self.retry else None
        goal = goals.goal_strip(world, button)
        inspecting = inspector(self.view, self.cursor) if self.inspecting else None
        return board_layout.BoardLayout(
            panel=Column(panels, gap=12),
            footer=self.footer(),
            panel_width=self.view.panel_width,
            narrow=self.app.narrow,
            raised=self._panel_raised,
            hud=self.view.hud(),
            tools=self.tools(),
            goal=goal and Pin(goal, "start", most_width=620),
            guidance=guidance,
            corner=self._corner(),
            floating=[self._banner, inspecting and Pin(inspecting, "end", "start", width=300)],
            placed=self._placed,
        )

    def tool(self, icon: str, tip: str, action: Action, reason: str | None = None) -> Widget:
        return Button(
            "",
            lambda: self.act(action),
            icon=icon,
            style="quiet",
            tip=tip,
            reason=reason,
            shortcut=action,
        )

    def tooltip(self) -> Widget | None:
        pointing = self.on_board or self.app.devices.in_use == "mouse"
        if self.cursor is None or not pointing or self.inspecting or self.camera.moving:
            return None
        return board_tooltip(self.view, self.layers, self.cursor)

    def backdrop(self) -> None:
        self.view.backdrop()

    def board_frame(self) -> BoardFrame:
        return self.board.frame()

    def update(self, seconds: float) -> bool:
        app, settings = self.app, self.app.settings
        self._follow_log()
        busy = self.camera.moving or self.board.animating
        if self.camera.moving:
            self.camera.update(10 if settings.reduced_motion else seconds)
            self._camera_moved()
            if not self.camera.moving:
                app.relayout()
        if busy:
            self.board.update(seconds * settings.animation_speed)
            app.redraw()
            # A view may have held back its tooltip until now.
            if not (self.board.animating or self.camera.moving):
                app.relayout()
        if self._banner is not None:
            self._banner_seconds -= seconds * settings.animation_speed
            if self._banner_seconds <= 0:
                self._banner = None
                app.refresh()
        return busy or self._banner is not None

    # Input

    def stirred(self) -> None:
        if self.board.animating or self._banner:
            self.board.skip_ahead()
            self._banner = None
            self.app.refresh()

    def act(self, action: Action) -> bool:
        match action:
            case Action.ZOOM_IN | Action.ZOOM_OUT:
                self.zoomed(_ZOOM_STEP if action is Action.ZOOM_IN else 1 / _ZOOM_STEP, None)
            case Action.CENTRE:
                self.camera.frame(self.view.home())
            case Action.SWITCH:
                self.on_board = not self.on_board
            case Action.INSPECT if self.session.has_everybody:
                self.inspecting = self.session.match.world.timed = not self.inspecting
            case Action.RETRY if self.retry:
                self.retry()
            case Action.RULES if self.exits.rules:
                self.exits.rules(self.view.match, self.gallery, self.theme)
            case _ if self.on_board:
                self._act_on_board(action)
                return True
            case _:
                return False
        self.refresh()
        return True

    def choose(self, square: Square) -> None:
        any(layer.click(square) for layer in reversed(self.layers))
        self.refresh()

    def cancel(self) -> bool:
        self.refresh()
        return any(layer.cancel() for layer in reversed(self.layers))

    def pointed(self, point: Point | None) -> None:
        if not self.app.devices.pointing:
            self._cursor.put(self._cursor.square_or_start(self.view))
        elif self._cursor.follow(self.view, point):
            self.board.highlights_changed()
            self.app.redraw()
            (self.app.refresh if self.inspecting else self.app.relayout)()

    def clicked(self, point: Point, *, again: bool) -> None:
        self.on_board, self._panel_raised = True, False
        previewed = self.cursor if self._previewing else None
        self.pointed(point)
        # Two quick moves on one spot, as when cycling a terrain, are not a double tap.
        played = self._length_at_last_click != len(self.session.match)
        self._length_at_last_click = len(self.session.match)
        if self._previewing and self.cursor != previewed:
            self.refresh()
        elif self._previewing:
            self._confirm()
            if again and self._length_at_last_click == len(self.session.match):
                self.act(Action.CENTRE)
        elif again and not played:
            self._lift_finger()
            self.act(Action.CENTRE)
        elif self.cursor is None:
            self.refresh()
        elif self.cursor is not None:
            self.choose(self.cursor)

    def dragged(self, by: Point) -> None:
        self.camera.drag(by)
        self._camera_moved()

    def grabbed(self, point: Point) -> None:
        self.pointed(point)
        if self.cursor is not None and (picture := self.view.grab(self.cursor)):
            self.on_board, self._carrying = True, (picture, point)
            self.refresh()

    def carried(self, point: Point) -> bool:
        if self._carrying:
            self._carrying = self._carrying[0], point
            self.pointed(point)
            self.app.redraw()
        return self._carrying is not None

    def dropped(self, point: Point | None) -> None:
        if self._carrying:
            self._carrying = None
            self.pointed(point)
            self.view.drop(self.cursor)
            self.refresh()

    def zoomed(self, factor: float, point: Point | None) -> None:
        self.camera.zoom_by(factor, point)
        self.app.relayout()

    def pinched(self, start: Point, end: Point, factor: float) -> None:
        self.camera.pinch(start, end, factor)
        self._camera_moved()

    def deselected(self) -> None:
        self._lift_finger()
        self.cancel()

    @property
    def _previewing(self) -> bool:
        """Whether the cursor shows what a second tap there would do."""
        square = self.cursor if self.app.devices.in_use == "touch" else None
        return square is not None and any(layer.previews(square) for layer in self.layers)

    def _confirm(self) -> None:
        if (square := self.cursor) is not None:
            self._lift_finger()
            self.choose(square)

    def _lift_finger(self) -> None:
        """Or the last square's tooltip would stay up."""
        if self.app.devices.in_use == "touch":
            self.pointed(None)

    def _corner(self) -> list[Widget | None]:
        """The buttons at the bottom right of the board."""
        app, centre = self.app, self.tool("ui/centre", "Centre the view", Action.CENTRE)
        if self._previewing:
            turn = self.view.turns(self.cursor or (0, 0))
            return [
                self.tool("ui/turn", self.view.special_label, Action.SPECIAL) if turn else None,
                Button("Confirm", self._confirm, style="primary"),
            ]
        if not self.view.on_phone:
            zoom_out = self.tool("ui/minus", "Zoom out", Action.ZOOM_OUT)
            return [zoom_out, self.tool("ui/plus", "Zoom in", Action.ZOOM_IN), centre]
        if app.bounds.width > app.bounds.height:
            return [centre]
        raised = self._panel_raised
        icon, tip = ("ui/down", "Lower the panel") if raised else ("ui/up", "Raise the panel")
        toggle = partial(setattr, self, "_panel_raised", not raised)
        return [centre, Button("", toggle, icon=icon, style="quiet", tip=tip)]

    def _act_on_board(self, action: Action) -> None:
        view, here = self.view, self._cursor.square_or_start(self.view)
        if action in DIRECTIONS:
            self.point_at(view.step(here, *DIRECTIONS[action]))
        elif action is Action.CONFIRM:
            self.choose(here)
        elif action in (Action.NEXT, Action.PREVIOUS) and (
            target := self._cursor.next_target(view, 1 if action is Action.NEXT else -1)
        ):
            self.point_at(target)
            view.jumped_to(target)

    def _follow_log(self) -> None:
        """The camera follows the focus, but not a pointer that may only be passing over."""
        memory, by_mouse = self.surface.memory, self.app.devices.in_use == "mouse"
        key = memory.hover if by_mouse else None if self.on_board else memory.focus
        if (squares := squares_at(self.session.log, key)) != self._recalled:
            self._recalled = squares
            self.bring_into_sight(() if by_mouse else squares)
            self.board.highlights_changed()
            self.app.redraw()

    def _camera_moved(self) -> None:
        self.app.redraw()
        if self.app.tip_showing:
            self.app.relayout()

    def _placed(self, board: Rect, clear: Rect) -> None:
        camera = self.camera
        self.board.least_text = LEAST_TEXT if self.app.devices.fingers else 0
        resized, camera.viewport, camera.clear = board != camera.viewport, board, clear
        # Prompts and lessons come and go. Making room only when they grow keeps the board still.
        crowded = clear.height < self._least_clear and self.view.home().clear_of_hud
        self._least_clear = clear.height if resized else min(clear.height, self._least_clear)
        if camera.framed and (resized or crowded):
            camera.frame(self.view.home())
            camera.arrive()
        if resized or crowded:
            self.app.redraw()
            self.board.changed(animate=False)

    def _changed(self, outcomes: Sequence[Outcome]) -> None:
        for layer in self.layers:
            layer.changed()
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
        if self._carrying:
            square, within = self.camera.under(self._carrying[1])
            scene.sprite(self._carrying[0], square, 1.15, z=ABOVE_ALL, offset=within)

    def _highlights(self, scene: Scene) -> None:
        for layer in self.layers:
            layer.highlights(scene)
        for square in self._recalled:
            self.view.mark_cursor(scene, square)
        if self.cursor is not None and self.on_board and self.app.devices.in_use != "mouse":
            self.view.mark_cursor(scene, self.cursor)

    def _prompts(self) -> Widget | None:
        if self.app.devices.pointing:
            return None
        meanings = [
            (Action.CONFIRM, "Select" if self.on_board else "Press"),
            (Action.NEXT, "Next"),
            (Action.SPECIAL, self.view.special_label if self.can_act else ""),
            (Action.SWITCH, "Panel" if self.on_board else "Board"),
            (Action.PAUSE, "Menu"),
        ]
        return board_layout.prompts(meanings, self.app.devices.prompt)
