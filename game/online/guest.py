"""One browser's own `App`: its messages become input, and its frames become updates."""

import math
from collections.abc import Callable
from typing import Any

import msgspec

from game.board.backdrop import shader_source
from game.controls.actions import Action
from game.online import inputs
from game.online.art import address
from game.online.frames import Frames, Update
from game.online.limits import MAX_MESSAGE_BYTES
from game.online.narrator import Narrator
from game.play.play_screen import PlayScreen
from game.shell.app import App
from game.shell.front_end import Copy, FullScreen, PlaySound, Request
from game.standalone import program_name
from game.storage.settings import SETTINGS, Settings
from game.table.session import Session
from game.ui.lettering import FONT_FILES


class Guest:
    """The browser's `FrontEnd`. It lays out in CSS pixels, which the browser draws sharply."""

    density = 1.0

    def __init__(
        self,
        opening: Callable[[App], object],
        most_bytes: int = MAX_MESSAGE_BYTES,
        *,
        stores_settings: bool = False,
    ) -> None:
        """`opening` pushes the first screen, once the browser has said how large it is.

        If it `stores_settings` in the player's files, the browser's are only the first ones.
        """
        self.pixels = 1, 1
        self.app: App | None = None
        self._opening, self._stores_settings = opening, stores_settings
        # A field's text goes in one message, at up to four bytes a letter.
        self._most_letters = (most_bytes - 400) // 400 * 100
        self._frames = Frames()
        self._once: Update = {}
        self._narrator: Narrator | None = None
        #: The toasts that say something was copied, which wait until the page says that it was.
        self._if_copied: list[Any] = []
        self._seen = 0
        self._greeted = self._my_turn = False

    @property
    def session(self) -> Session | None:
        """Its place at a table, if it is at one."""
        screens = self.app.screens if self.app else ()
        return next((each.session for each in screens if isinstance(each, PlayScreen)), None)

    def paste(self) -> str:
        """A page may not read the clipboard. Pasting into a field is the browser's own affair."""
        return ""

    def request(self, request: Request) -> None:
        match request:
            case PlaySound(file, volume):
                self._once.setdefault("sounds", {})[address(file)] = volume
            case Copy(text):
                self._once["copy"] = text
            case FullScreen(on):
                self._once["fullScreen"] = on

    def receive(self, message: object) -> None:
        """Raises `msgspec.ValidationError` at a message that no client of ours would send."""
        given: inputs.Input = msgspec.convert(message, inputs.Input)
        if isinstance(given, inputs.Hello) == self._greeted:
            raise msgspec.ValidationError("a browser says hello first, and only once")
        self._seen = given.number
        if isinstance(given, inputs.Hello):
            self._begin(given)
        elif self.app:
            app, before = self.app, set(map(id, self.app.toasts))
            copying = self._once.get("copy")
            self._take(app, given)
            if self._once.get("copy") is not copying:
                self._if_copied = [toast for toast in app.toasts if id(toast) not in before]
                app.toasts = [toast for toast in app.toasts if id(toast) in before]

    def expect_hello(self) -> None:
        """Its page is back on a new connection, and is to be sent the whole picture."""
        self._greeted, self._frames, self._once = False, Frames(), {}

    def update(self, seconds: float) -> bool:
        return self.app is not None and self.app.update(seconds)

    def outgoing(self) -> list[str]:
        """All that has changed since it was last asked, as one message or none."""
        if (app := self.app) is None or (narrator := self._narrator) is None:
            return []
        session, was_my_turn, self._my_turn = self.session, self._my_turn, self._is_awaited()
        has_company = session and len(session.match.people()) > len(session.seats)
        if self._my_turn and not was_my_turn and has_company:
            app.sound("turn")
        _lay_out_ahead(app)
        update = self._frames.update(app.frame()) if app.changed() else {}
        answered = self._frames.changes(seen=self._seen)
        # While only the board moves, the focus stays on what it was on.
        if answered or "marks" in update or "things" in update:
            update |= answered | self._frames.changes(here=narrator.here())
        update |= {"news": news} if (news := narrator.news()) else {}
        playing = bool(session and not session.view.progress.over)
        waits = playing and has_company and session and session.seats
        game = session.match.ruleset.title if session else program_name()
        update |= self._frames.changes(
            title=f"● Your turn · {game}" if self._my_turn else game,
            ground=app.theme.background,
            editing=app.surface.memory.editing,
            areas=app.surface.areas,
            depth=_depth(app),
            playing=playing,
            turn=("yours" if self._my_turn else "theirs") if waits else None,
            settings=app.settings,
            mostLetters=self._most_letters,
        )
        update, self._once = update | self._once, {}
        return [msgspec.json.encode(update).decode()] if update else []

    def close(self) -> None:
        while self.app and self.app.screens:
            self.app.screens.pop().close()
        self.app = None

    def _begin(self, hello: inputs.Hello) -> None:
        self._greeted = True
        self._once["fonts"] = {face: address(file) for face, file in FONT_FILES.items()}
        self._once["vertexShader"] = shader_source("backdrop.vert")
        if self.app:
            self._resize(self.app, hello)
            return
        try:
            settings = msgspec.convert(hello.settings, Settings)
        except msgspec.ValidationError:
            settings = Settings()
        first_visit = self._stores_settings and not SETTINGS.path.exists()
        self.app = app = App(self, None if self._stores_settings else settings)
        if first_visit and settings.reduced_motion:
            app.change_settings(reduced_motion=True)
        self._narrator = Narrator(app)
        self._resize(app, hello)
        app.devices.in_use = "touch" if hello.fingers else "mouse"
        self._opening(app)
        # Several phones round one table would each play a different bar.
        chosen = isinstance(hello.settings, dict) and "music_volume" in hello.settings
        if hello.fingers and not chosen and self.session and not self.session.is_owner:
            app.change_settings(music_volume=0.0)
        self._my_turn = self._is_awaited()

    def _resize(self, app: App, room: inputs.Size) -> None:
        self.pixels, app.devices.fingers = room.size, room.fingers
        app.devices.can_fill_screen = room.full is not None
        app.settings = msgspec.structs.replace(app.settings, full_screen=bool(room.full))
        app.refresh()

    def _is_awaited(self) -> bool:
        session = self.session
        return bool(session and {*session.seats} & {*session.referee.waiting(session.view)})

    def _take(self, app: App, given: inputs.Input) -> None:
        router = app.router
        if isinstance(given, inputs.Pressing) and given.is_a_press:
            app.guard.comes_after(math.inf if given.after is None else given.after)
        match given:
            case inputs.Size():
                self._resize(app, given)
            case inputs.Back() if _depth(app):
                router.act(Action.CANCEL)
            case inputs.Copied(done=True):
                for toast in self._if_copied:
                    app.toast(toast.text, toast.icon, toast.colour)
            case inputs.Copied():
                app.toast("Nothing was copied.", "ui/warning", "hint")
            case inputs.Blur():
                router.release_all()
            case inputs.Mouse(does="move"):
                router.mouse_moved(given.at)
            case inputs.Mouse(does="up"):
                router.mouse_up(given.at)
            case inputs.Mouse():
                router.mouse_down(given.at, primary=given.does == "down")
            case inputs.Wheel():
                router.wheel(given.at, given.notches, control=given.control)
            case inputs.Key(down=True):
                router.key_down(given.name, shift=given.shift, control=given.control)
                router.editor.typed(given.text)
            case inputs.Key():
                router.key_up(given.name)
            case inputs.Pad():
                _work_gamepad(app, given)
            case inputs.Tap():
                router.touch.tap(given.at, again=given.again)
            case inputs.Hold():
                router.touch.hold(given.at)
            case inputs.Scroll():
                router.touch.scroll(given.area, given.to)
            case inputs.Slide():
                router.touch.slide(given.start, given.end, given.factor)
            case inputs.Press() if self._narrator:
                self._narrator.by_name = True
                router.press_named(given.key)
            case inputs.Steer():
                router.steer(Action(given.action))
            case inputs.Type():
                stay, submit = given.next == "stay", given.next == "submit"
                router.editor.fill_in(given.key, given.text, stay=stay, submit=submit)


def _depth(app: App) -> int:
    """The dialogs that are open, and the pages over the game or else over the first screen."""
    games = (n for n, screen in enumerate(app.screens) if isinstance(screen, PlayScreen))
    pages = len(app.screens) - 1 - max(games, default=0)
    return pages + sum(not dialog.closed for dialog in app.dialogs)


def _lay_out_ahead(app: App) -> None:
    """What takes a finger's input is sent a screenful more, which the page scrolls by itself."""
    active = app.surface
    for surface in (app.screen.surface, *(dialog.surface for dialog in app.dialogs)):
        ahead = app.bounds.height if surface is active and app.devices.fingers else 0
        if surface.memory.ahead != ahead:
            surface.memory.ahead = ahead
            app.relayout()


def _work_gamepad(app: App, pad: inputs.Pad) -> None:
    gamepad = app.router.gamepad
    if pad.at is None:
        app.router.button(pad.name)
    elif pad.name == "dpad":
        gamepad.dpad(*pad.at)
    elif pad.name in ("lefttrigger", "righttrigger"):
        gamepad.trigger(pad.name, pad.at[0])
    else:
        gamepad.stick(pad.name, *pad.at)
