"""The end screen: a scene, then who won, what that opened, and the ways on."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ecs import Challenge
from game.board.cutscene import Cutscene, line_at
from game.play import goals, results
from game.play.board_screen import BoardScreen
from game.play.end_charts import end_charts
from game.play.next_game import ANOTHER_GAME, PLAY_AGAIN, NextGame
from game.shell.staging import Showing, Staged
from game.ui.containers import Card, Column, Grid, Scroll
from game.ui.dialog import Answer, Dialog
from game.ui.geometry import Rect
from game.ui.layout import Layout, Widget
from game.ui.widgets import ButtonStyle, Text

_CARD_WIDTH, _MARGIN = 450, 12
#: The most of an upright screen's height, or of another's width, that the card takes.
_UPRIGHT_SHARE, _SIDEWAYS_SHARE = 0.78, 0.6


def show_ending(screen: BoardScreen, come_back: Callable[[], object], *, scene: bool) -> None:
    """`come_back` is called as a replay opens, so that the screen can show this again after it."""
    app, challenges = screen.app, screen.session.view.each(Challenge)
    if challenges and challenges[0][1].when:
        app.ask(_after_a_challenge(screen))
        return
    cutscene = _cutscene(screen)

    def show_result() -> None:
        app.ask(_after_a_challenge(screen) if challenges else _result(screen, cutscene, come_back))

    if scene and not app.settings.reduced_motion:
        app.ask(Showing(app, cutscene, screen.palette, show_result))
    else:
        show_result()


def _cutscene(screen: BoardScreen) -> Cutscene:
    """That of the last mod to have one, or else the game's, or else one that suits any game."""
    world, seats = screen.session.view, screen.session.held
    outcome = results.outcome(world, seats)
    layers = [] if _given_up(screen) else reversed(screen.layers)
    own = next(filter(None, (layer.ending(outcome) for layer in layers)), None)
    cutscene = own or results.cutscene(outcome)
    last = line_at(cutscene, cutscene.seconds)
    start = max(cutscene.seconds - 2, last.start + 1 if last else 0)
    cutscene.say(start, _own_words(screen)[0], _verdict(screen))
    return cutscene


def _result(screen: BoardScreen, cutscene: Cutscene, come_back: Callable[[], object]) -> Dialog:
    session, exits = screen.session, screen.exits
    (headline, summary), verdict = _own_words(screen), _verdict(screen)
    gains, onward = exits.after_game(session.table) if exits.after_game else (None, None)
    following = NextGame.on(screen)

    def body() -> Widget:
        won_by = Text(verdict, "heading", "accent") if verdict else None
        standing = following.standing() if following else None
        return Column([won_by, standing, gains, summary()], gap=10)

    def staying(then: Callable[[], object]) -> None:
        dialog.closed = False
        then()

    def show_charts() -> None:
        screen.app.ask(end_charts(screen, come_back))

    ways_on = [
        onward,
        exits.retry and Answer("Retry this seed", exits.retry, "plain" if onward else "primary"),
        exits.new_game and Answer("New game", screen.new_game),
    ]
    if following and following.has_a_say:
        ways_on = [
            Answer(PLAY_AGAIN, partial(staying, following.again), "primary"),
            Answer(ANOTHER_GAME, partial(staying, following.pick_another)),
        ]
    answers = (
        *ways_on,
        Answer(_look_again(screen) if session.match.world.progress.over else "Keep playing"),
        Answer("Charts", partial(staying, show_charts)) if session.has_no_secrets else None,
        exits.main_menu and Answer("Main menu", exits.main_menu),
    )
    dialog = _Result(cutscene, screen.palette, headline, body, list(filter(None, answers)))
    return dialog


class _Result(Staged):
    """A card beside the scene's last moment, or under it. Its first answer has a row to itself."""

    def _tree(self) -> Widget:
        assert not isinstance(self.body, str)
        first, *others = map(self._button, self.answers)
        rest = Grid(others, columns=min(3, len(others)), least_width=98, gap=5)
        buttons = Column([first, rest], gap=5)
        parts = [Text(self.title, "title"), Scroll(self.body(), "dialog", grow=1), buttons]
        card = Card(Column(parts), fill="panel", border="line", padding=12, radius=14)
        return _BesideTheScene(self, card)


@dataclass(eq=False)
class _BesideTheScene(Widget):
    staged: Staged
    card: Widget

    def place(self, ui: Layout, rect: Rect) -> None:
        room, upright = rect.inset(ui.px(_MARGIN / (1 + ui.skin.fingers))), rect.width < rect.height
        width = min(ui.px(_CARD_WIDTH), round(room.width * (1 if upright else _SIDEWAYS_SHARE)))
        most = round(room.height * (_UPRIGHT_SHARE if upright else 1))
        card = room.centred(width, min(most, self.card.size(ui, width)[1]))
        if upright:
            card = card._replace(y=room.bottom - card.height)
            self.staged.room = rect._replace(height=card.y + ui.px(_MARGIN))
        else:
            card = card._replace(x=room.right - width - (room.width - width) // 24)
            self.staged.room = rect._replace(width=card.x)
        self.card.place(ui, card)


def _after_a_challenge(screen: BoardScreen) -> Dialog:
    match, world, exits = screen.session.match, screen.session.view, screen.exits
    challenge, after = world.one(Challenge), exits.after_challenge
    shared, onward = after(screen.session.table) if after else (None, None)
    headline, summary = _own_words(screen)

    def body() -> Widget:
        return Column([goals.summary(world) if challenge.when else summary(), shared], gap=12)

    retry = exits.retry
    ladder = None if challenge.daily else exits.ladder
    style: ButtonStyle = "plain" if onward or challenge.daily else "primary"
    answers = (
        onward,
        Answer("Practise" if challenge.daily else goals.RETRY, retry, style) if retry else None,
        Answer(_look_again(screen)),
        Answer("All challenges", partial(ladder, match.ruleset.id)) if ladder else None,
        exits.main_menu and Answer("Main menu", exits.main_menu),
    )
    title = goals.headline(world) or headline
    focus = "Copy result" if shared else None
    return Dialog(title, body, list(filter(None, answers)), width=760, focus=focus)


def _look_again(screen: BoardScreen) -> str:
    return "See the board" if screen.has_board else "See the table"


def _given_up(screen: BoardScreen) -> bool:
    """A view knows only the endings that its rules bring about."""
    unfinished = screen.session.view.progress.unfinished
    return unfinished.result is None if unfinished else False


def _own_words(screen: BoardScreen) -> tuple[str, Callable[[], Widget]]:
    world, seats = screen.session.view, screen.session.held
    if _given_up(screen):
        return results.headline(world, seats), partial(results.summary, world, seats)
    return screen.view.headline(), screen.view.summary


def _verdict(screen: BoardScreen) -> str:
    """Who won, where the headline is a view's own and may not say."""
    world, seats = screen.session.view, screen.session.held
    if _given_up(screen):
        return "The game was given up."
    is_own = _own_words(screen)[0] != results.headline(world, seats)
    return results.verdict(world, seats) if is_own else ""
