"""A player's hands on a screen: a finger at a phone's size, or a mouse at a window's."""

from collections.abc import Hashable
from typing import NamedTuple

from ecs import Command, Square
from ecs.core.snapshot import take_snapshot
from game.board.camera import Point
from game.conformance.moments import Moment, seated
from game.headless import Headless
from game.shell.frame import Control

PHONE, WINDOW = (360, 640), (1280, 720)


class Press(NamedTuple):
    key: str
    #: What is then typed, if the control is a field.
    typed: str = ""


class Tap(NamedTuple):
    square: Square
    #: How far from its centre, since a mouse can mean an edge or a corner.
    within: Point = 0, 0


Gesture = Press | Tap


class Hands:
    """All goes through the pixels, so what is covered or out of reach is never pressed."""

    def __init__(self, moment: Moment, size: tuple[int, int]) -> None:
        self._match, self._seat = seated(moment.match, [moment.sender]), moment.sender
        self._screen = screen = Headless(self._match, size)
        self._app, self.view, self.by_touch = screen.app, screen.screen.view, size == PHONE
        if self.by_touch:
            self._app.devices.fingers, self._app.devices.in_use = True, "touch"
            self._app.refresh()
        #: What the controls have played. A pass is in no log, so they are overheard.
        self.played: list[Command] = []
        self._play = screen.screen.play
        screen.screen.play = self._overhear  # type: ignore[method-assign]

    def shows(self, moment: Moment) -> bool:
        here, there = (take_snapshot(match.world) for match in (self._match, moment.match))
        return (self._seat, here) == (moment.sender, there)

    def controls(self) -> tuple[Control, ...]:
        return self._screen.frame().controls

    def sights(self) -> set[Hashable]:
        """Each thing that is shown, in a form that scrolling and panning leave alone."""
        frame = self._screen.frame()
        drawings = frame.board.now() if frame.board else ()
        return {
            *((control.key, control.label, control.text) for control in frame.controls),
            *((mark.look, mark.rect.x, mark.rect.width) for mark in frame.marks),
            *(item._replace(key=None) for drawing in drawings for item in drawing.items()),
        }

    def make(self, gesture: Gesture) -> None:
        if isinstance(gesture, Tap):
            x, y = self.view.centre_of(gesture.square)
            self._tap_on_board((x + gesture.within[0], y + gesture.within[1]))
        elif control := self._scrolled_to(gesture.key):
            previews = self.by_touch and self._app.surface.spots[control.key].previews
            for _ in range(1 + previews):
                self._tap(control.visible.centre)
            if gesture.typed:
                editor = self._app.router.editor
                editor.takes("A", shift=False, control=True)
                editor.typed(gesture.typed)
                editor.takes("ENTER", shift=False, control=False)

    def _tap_on_board(self, at: Point) -> None:
        camera = self.view.camera
        self._app.lay_out()
        camera.arrive()
        if not camera.clear.holds(*camera.to_pixel(at)):
            camera.keep_in_sight(at)
            camera.arrive()
        self._tap(camera.to_pixel(at))

    def _scrolled_to(self, key: str) -> Control | None:
        controls = {control.key: control for control in self.controls()}
        for area in reversed(controls[key].within) if key in controls else ():
            if controls[key].visible != controls[key].rect:
                scrolled = self._app.surface.memory.scrolled
                away = controls[key].rect.centre[1] - controls[area].rect.centre[1]
                scrolled[area] = max(0, scrolled[area] + round(away))
                self._app.relayout()
                controls = {control.key: control for control in self.controls()}
        control = controls.get(key)
        on_screen = control and self._app.bounds.holds(*control.visible.centre)
        return control if control and on_screen and not control.visible.empty else None

    def _tap(self, pixel: Point) -> None:
        router = self._app.router
        if self.by_touch:
            self._app.guard.comes_after()
            router.touch.tap(pixel)
        else:
            self._screen.click(pixel)
            router.pointer.update(1)  # Or the next click would make it a double one.
            if not self.played:
                router.mouse_moved((-1, -1))
        # A refusal leads nowhere, and must not look like something new.
        self._app.toasts.clear()

    def _overhear(self, command: Command | str) -> bool:
        given = self._match.parse(command) if isinstance(command, str) else command
        if accepted := self._play(command):
            self.played.append(given)
        return accepted
