"""A game's view and its mods' layers, shown and used on a screen with no display."""

from collections.abc import Iterator, Sequence
from typing import Any

from ecs import Match, Outcome, Square, Stream
from game.board.scene import STROKE
from game.conformance.listing import some
from game.conformance.moments import Moment, seated
from game.conformance.report import Promise, upholding
from game.conformance.watchdog import still_alive
from game.controls.actions import Action
from game.desktop.painting import paint
from game.headless import Headless
from game.shell.frame import Frame
from game.ui.geometry import Rect

_WIDE, _NARROW = (1280, 720), (480, 800)
# Nothing in a panel is scrolled out of sight at this height.
_TALL = 1280, 2400
#: Seconds between the frames in which a command is watched.
_TIMES = 0.05, 0.3, 0.6, 5
_ACTIONS = Action.NEXT, Action.RIGHT, Action.CONFIRM, Action.SPECIAL, Action.HINT, Action.END_TURN


@upholding(Promise.WINDOW)
def show(moment: Moment, number: int) -> set[str]:
    """Watch a command happen, then use the screen as a person might. Returns the sprites named."""
    dice, match = Stream(number, "views"), moment.match
    player = moment.sender if moment.sender < len(match.setup.seats) else 0
    # In turn: against bots, as a guest, and with everybody at one screen.
    people = range(len(match.setup.seats)) if number % 3 else [player]
    match = seated(match, people)
    sizes = (_NARROW, _WIDE) if number % 2 else (_WIDE, _NARROW)
    screen = Headless(match, sizes[0], seats=[player] if number % 3 == 1 else None)
    frames = [screen.frame(), *_pass_the_device(screen)]
    if moment.command is not None:
        frames += _watch(screen, match.play(moment.command, moment.sender), _TIMES)
        frames += _pass_the_device(screen)
    if moment.command is None or match.world.progress.result:
        screen.settle(10)
        frames.append(frame := screen.frame())
        paint(frame.marks, Rect(0, 0, *frame.size))
    screen.resize(*sizes[1])
    frames += [screen.frame(), *_use(screen, dice)]
    if number % 3 == 0:  # Giving up ends a game in the middle of any step.
        screen.screen.session.resign([player])
        screen.settle(1)
        frames.append(screen.frame())
    pictures = {item.picture for frame in frames for item in _items(frame)}
    return {picture for picture in pictures if isinstance(picture, str)} - {STROKE}


@upholding(Promise.WINDOW)
def show_from_afar(moment: Moment, number: int, *, as_watcher: bool) -> None:
    """A guest has one seat, a watcher none, and neither has the match's log or seed."""
    count = len(moment.match.setup.seats)
    match = seated(moment.match, range(count))
    seats = [] if as_watcher else [(moment.sender + 1 + number) % count]
    screen = Headless(match, _WIDE if number % 2 else _NARROW, seats=seats)
    screen.frame()
    if moment.command is not None:
        list(_watch(screen, match.play(moment.command, moment.sender), _TIMES[:1]))
    if match.world.progress.result:
        screen.settle(10)
    screen.app.router.mouse_moved(screen.screen.view.camera.viewport.centre)
    screen.frame()


@upholding(Promise.WINDOW)
def picture(match: Match, seat: int, squares: Sequence[Square]) -> dict[str, Any]:
    """What the screen of a seat that plays against bots shows, with tooltips on `squares`."""
    screen = Headless(seated(match, [seat]), _TALL)
    frames = [screen.frame()]
    for square in squares:
        screen.hover(square)
        frames.append(screen.frame())
    scene: list[object] = []
    panel: list[object] = []
    for frame in frames:
        # A key may be an entity's number, which no player sees.
        scene += [item._replace(key=None) for item in _items(frame)]
        scene += [drawing.polygons for drawing in frame.board.now()] if frame.board else []
        scene += [(backdrop.uniforms, backdrop.textures) for backdrop in frame.backdrops]
        panel += [mark.look for mark in frame.marks]
        panel += [(control.key, control.reason, control.tip) for control in frame.controls]
        panel += [mark.rect for mark in frame.marks]
    return {"scene": list(map(repr, scene)), "panel": list(map(repr, panel))}


def _watch(screen: Headless, outcome: Outcome, times: Sequence[float]) -> Iterator[Frame]:
    screen.screen.session.show([outcome])
    # Only the board's own time passes, so that no bot cuts the effects short.
    for seconds in times:
        screen.screen.board.update(seconds)
        yield screen.frame()


def _pass_the_device(screen: Headless) -> Iterator[Frame]:
    """People at one screen are shown the curtain, and then the next one's eyes."""
    session = screen.screen.session
    if session.curtain is not None:
        screen.settle(3)
        yield screen.frame()
        session.lift_curtain()
        yield screen.frame()


def _use(screen: Headless, dice: Stream) -> Iterator[Frame]:
    view = screen.screen.view
    legal = some(view.world.legal(), dice, 1)
    squares = [square for command in legal for square in view.squares_of(command)]
    for command in legal:
        view.phrase(command), view.control_for(command)
    area = view.camera.viewport
    anywhere = area.x + dice.below(max(1, area.width)), area.y + dice.below(max(1, area.height))
    # Only through the pointer, so that a view is given no square that it would not pick itself.
    pixels = map(screen.pixel_of, [*squares[:2], *some(view.targets(), dice, 1)])
    for pixel in [*pixels, view.camera.viewport.centre, anywhere][:4]:
        screen.app.router.mouse_moved(pixel)
        yield screen.frame()
        if view.cursor is not None and not screen.app.dialogs:
            screen.screen.choose(view.cursor)
    for _ in range(2):
        still_alive()
        buttons = [c.key for c in screen.frame().controls if c.kind == "button" and not c.reason]
        for key in some(buttons, dice, 1):
            screen.press(key)
    for action in (dice.choice(_ACTIONS), Action.CANCEL):
        screen.act(action)
        screen.settle(0.2)
        yield screen.frame()


def _items(frame: Frame) -> Iterator[Any]:
    for drawing in frame.board.now() if frame.board else ():
        yield from drawing.items()
