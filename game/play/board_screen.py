"""The controls round a board, and what input does to it. Playing and replaying build on this."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ecs import Outcome, Square
from ecs.challenges.judging import challenge_of
from game.board.camera import Point
from game.board.effects import ABOVE_ALL
from game.board.scene import Scene
from game.controls.actions import DIRECTIONS, Action
from game.play import board_layout, goals
from game.play.board_tooltip import board_tooltip
from game.play.exits import Exits
from game.play.generic_view import tabletop_alone
from game.play.inspector import inspector
from game.play.log import squares_at
from game.play.tabletop.table_layout import TableLayout
from game.play.view_host import ViewHost
from game.shell.shell import Shell
from game.table.session import Session
from game.ui.containers import Column, Pin
from game.ui.geometry import Rect
from game.ui.layout import LEAST_TEXT, Widget
from game.ui.widgets import Button, Text

_ZOOM_STEP = 1.3


class BoardScreen(ViewHost):
    def __init__(self, app: Shell, session: Session, exits: Exits) -> None:
        self.inspecting = False
        self._to_show: Sequence[Square] = ()
        self._least_clear, self._has_more_room = 0, False
        #: The picture of what is being dragged, and where the pointer has it.
        self._carrying: tuple[str, Point] | None = None
        self._length_at_last_click = -1
        #: The choice that a tap has shown, if nothing has happened since.
        self._previewed: object = None
        #: The place of the log line that is pointed at.
        self._recalled: Sequence[Square] = ()
        super().__init__(app, session, exits)

    # Layout and drawing

    @property
    def retry(self) -> Callable[[], object] | None:
        """Starts a challenge again. A slip of the hand must not cost the day's first attempt."""
        goal = challenge_of(self.session.view)
        return self.exits.retry if goal and not goal.daily else None

    @property
    def widgets_have_focus(self) -> bool:
        return not self.on_board

    def tools(self) -> list[Widget]:
        """The buttons at the top right of the board."""
        return []

    def footer(self) -> Widget | None:
        return self.view.footer()

    def notice(self) -> Widget | None:
        """A line at the very top of the panel."""
        return None

    def clock(self) -> Widget | None:
        """Over the guidance, but no part of what a screen reader says at every change."""
        return None

    def guidance(self) -> Widget | None:
        world = self.session.view
        ended = "The game was given up." if world.progress.unfinished else goals.headline(world)
        prompt = ended or self.view.prompt()
        if not prompt:
            return None
        if isinstance(prompt, str):
            prompt = Text(prompt, "small" if self.has_board or self.app.narrow else "heading")
        if isinstance(prompt, Text):
            prompt = replace(prompt, text=self.app.devices.worded(prompt.text))
        return board_layout.overlay(prompt)

    def tree(self) -> Widget:
        self.board.highlights_changed()
        guidance = Column([self.clock(), self.guidance(), self._prompts()], gap=5, align="start")
        world = self.session.view
        panels = [goals.marks_card(world), *(layer.panel() for layer in reversed(self.layers))]
        button = self.tool("ui/retry", goals.RETRY, Action.RETRY) if self.retry else None
        goal = goals.goal_strip(world, button)
        inspecting = inspector(self.view, self.cursor) if self.inspecting else None
        layout: Callable[..., Widget] = board_layout.BoardLayout
        if tabletop := tabletop_alone(self.view):
            layout = partial(TableLayout, table=tabletop.whole())
        whole = layout(
            panel=Column([self.notice(), Column(panels, gap=12, grow=1)], gap=4),
            footer=self.footer(),
            panel_width=self.view.panel_width,
            narrow=self.app.narrow,
            raised=self._panel_raised,
            hud=self.view.hud(),
            tools=self.tools(),
            goal=goal and Pin(goal, "start", most_width=620),
            guidance=guidance,
            corner=tabletop.corner() if tabletop else self._corner(),
            floating=[self._banner, inspecting and Pin(inspecting, "end", "start", width=300)],
            placed=self._placed,
        )
        return self.board.flights.over(whole)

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

    def update(self, seconds: float) -> bool:
        self._follow_log()
        return super().update(seconds)

    def _edges(self, scene: Scene) -> None:
        super()._edges(scene)
        if self._carrying:
            square, within = self.camera.under(self._carrying[1])
            scene.sprite(self._carrying[0], square, 1.15, z=ABOVE_ALL, offset=within)

    def _highlights(self, scene: Scene) -> None:
        super()._highlights(scene)
        if challenge := challenge_of(self.session.view):
            goals.mark_squares(scene, self.view, challenge.when)
        for square in self._recalled:
            self.view.mark_cursor(scene, square)

    def _corner(self) -> list[Widget | None]:
        """The buttons at the bottom right of the board."""
        app, centre = self.app, self.tool("ui/centre", "Centre the view", Action.CENTRE)
        if self._previewing:
            turn, label = self.view.turns(self.cursor or (0, 0)), self.view.special_label
            return [
                Button("", self._turn, icon="ui/turn", style="quiet", tip=label) if turn else None,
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

    def _prompts(self) -> Widget | None:
        if self.app.devices.pointing:
            return None
        meanings = [
            (Action.CONFIRM, "Select" if self.on_board else "Press"),
            (Action.NEXT, "Next"),
            (Action.SPECIAL, self.view.special_label if self.can_act else ""),
            (Action.SWITCH, ("Panel" if self.on_board else "Board") * self.has_board),
            (Action.PAUSE, "Menu"),
        ]
        return board_layout.prompts(meanings, self.app.devices.prompt)

    def show_once_placed(self, squares: Sequence[Square]) -> None:
        """Bring them into sight when the next layout has told how much the cards leave clear."""
        self._to_show = squares
        self.refresh()

    def take_back_room(self) -> None:
        """A card has gone for good, so the board may grow again."""
        self._has_more_room = True
        self.refresh()

    def _placed(self, board: Rect, clear: Rect) -> None:
        camera = self.camera
        self.board.least_text = LEAST_TEXT if self.app.devices.fingers else 0
        resized, camera.viewport, camera.clear = board != camera.viewport, board, clear
        resized, self._has_more_room = resized or self._has_more_room, False
        # Prompts and lessons come and go. Making room only when they grow keeps the board still.
        crowded = clear.height < self._least_clear and self.view.home().clear_of_hud
        self._least_clear = clear.height if resized else min(clear.height, self._least_clear)
        if camera.framed and (resized or crowded):
            camera.frame(self.view.home())
            camera.arrive()
        to_show, self._to_show = self._to_show, ()
        if to_show:
            self.bring_into_sight(to_show)
            camera.arrive()
        if resized or crowded or to_show:
            self.app.redraw()
            self.board.changed(animate=False)

    def _follow_log(self) -> None:
        """The camera follows the focus, but not a pointer that may only be passing over."""
        memory, by_mouse = self.surface.memory, self.app.devices.in_use == "mouse"
        key = memory.hover if by_mouse else None if self.on_board else memory.focus
        if (squares := squares_at(self.session.log, key)) != self._recalled:
            self._recalled = squares
            self.bring_into_sight(() if by_mouse else squares)
            self.board.highlights_changed()
            self.app.redraw()

    # Input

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
        previewed, self._previewed = self._previewed, None
        self.pointed(point)
        # Two quick moves on one spot, as when cycling a terrain, are not a double tap.
        played = self._length_at_last_click != len(self.session.match)
        self._length_at_last_click = len(self.session.match)
        if self._previewing and self._choice != previewed:
            self._previewed = self._choice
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
        else:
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
        self._previewed = None
        self._lift_finger()
        self.cancel()

    def control_pressed(self) -> None:
        self._previewed = None

    def previews(self, square: Square) -> bool:
        return any(layer.previews(square) for layer in self.layers)

    def _changed(self, outcomes: Sequence[Outcome]) -> None:
        """What a finger previewed, it saw in another position."""
        self._previewed = None
        if self.app.devices.in_use == "touch":
            self.surface.memory.hover = None
        super()._changed(outcomes)

    def _turn(self) -> None:
        self.act(Action.SPECIAL)
        self._previewed = self._choice

    @property
    def _previewing(self) -> bool:
        """Whether the cursor shows what a second tap there would do."""
        square = self.cursor if self.app.devices.in_use == "touch" else None
        return square is not None and self.previews(square)

    @property
    def _choice(self) -> object:
        return self.cursor, self.cursor and self.view.choice_at(self.cursor)

    def _confirm(self) -> None:
        if (square := self.cursor) is not None:
            self._lift_finger()
            self.choose(square)

    def _lift_finger(self) -> None:
        """Or the last square's tooltip would stay up."""
        if self.app.devices.in_use == "touch":
            self.pointed(None)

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
