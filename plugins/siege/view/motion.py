"""Answers to events: pieces slide and tumble, points float up, and waves are announced."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from ecs import Event, Reader, Square
from game.toolkit import Area, Effects, Scene
from plugins.siege.appearance import sprite
from plugins.siege.commanders import called
from plugins.siege.components import OPPONENT
from plugins.siege.rules.captures import Capture, Destroyed, EnemyDefeated
from plugins.siege.rules.ending import CommanderFell
from plugins.siege.rules.moving import Moved
from plugins.siege.rules.promotion import Promoted
from plugins.siege.rules.rally import Rallied
from plugins.siege.rules.rounds import MilestoneReached, TurnEnded
from plugins.siege.rules.shop import Bought
from plugins.siege.rules.waves import WaveArrived
from plugins.siege.values import Values
from plugins.siege.view.style import PIECE_SIZE, PIECES

#: How long a sliding piece takes to reach its victim.
_IMPACT = 0.09


class Tokens:
    """A key for each piece's sprites that follows it about, even through an undo."""

    def __init__(self) -> None:
        self._tokens: defaultdict[Square, object] = defaultdict(object)
        #: White's moves in this turn, each with the length of the match once it was made.
        self._moves: list[tuple[int, Square, Square]] = []

    def of(self, at: Square) -> object:
        return self._tokens[at]

    def follow(self, events: Sequence[Event], length: int) -> None:
        for event in events:
            if isinstance(event, TurnEnded):
                self._moves.clear()
            elif isinstance(event, Moved) and event.start and event.to:
                self._carry(event.start, event.to)
                if event.side == "white":
                    self._moves.append((length, event.start, event.to))

    def rewind(self, length: int) -> None:
        while self._moves and self._moves[-1][0] > length:
            _, start, to = self._moves.pop()
            self._carry(to, start)

    def _carry(self, start: Square, to: Square) -> None:
        self._tokens[to] = self._tokens.pop(start, object())


def animate(world: Reader, events: Sequence[Event], effects: Effects, visible: Area) -> None:
    in_sight = visible.grown(2).holds
    for event in events:
        match event:
            case Capture() if in_sight(event.to):
                _capture(world, event, effects)
            case Moved(start=(x, y), to=None) if in_sight((x, y)):
                _fade_out(effects, sprite(world, event.side, event.kind), (x, y))
            case Destroyed() if in_sight(event.at):
                picture = sprite(world, event.side, event.kind)
                effects.knock_away(picture, event.at, (0, 1), PIECE_SIZE)
                effects.ripple(event.at, "hint")
            case Bought() | Rallied():
                effects.ripple(event.at)
                _float_points(effects, f"−{event.points}", event.at, "text")
            case Promoted():
                effects.ripple(event.at, "hint", 2.4)
                effects.ripple(event.at, "hint", 1.6, delay=0.12)
            case WaveArrived():
                for arrival in event.arrivals:
                    if in_sight(arrival.at):
                        effects.ripple(arrival.at, "bad", 1.8, delay=0.1)


def announce(world: Reader, events: Sequence[Event], show: Callable[[str, str, str], None]) -> None:
    """A milestone may fall in the round of a wave, and then they share a banner."""
    wave = next((event for event in events if isinstance(event, WaveArrived)), None)
    milestone = next((event for event in events if isinstance(event, MilestoneReached)), None)
    news = wave.describe(world) if wave else "The line still holds."
    newcomers = _newcomers(world, wave.wave) if wave else ""
    if fell := next((event for event in events if isinstance(event, CommanderFell)), None):
        name = called(world, fell.commander)
        show(f"{name} has fallen", "An ally can buy them a new King.", "siege/skull")
    elif milestone:
        detail = f"{news} {newcomers}".strip()
        show(f"Milestone: round {milestone.round}", detail, "siege/white-king")
    elif wave:
        show(news.removesuffix("."), newcomers, "siege/wave")


def _newcomers(world: Reader, wave: int) -> str:
    new = [name for name, kind in world.values(Values).pieces.items() if kind.wave == wave > 1]
    return f"New to the siege: the {' and the '.join(new)}." if new else ""


def _capture(world: Reader, event: Capture, effects: Effects) -> None:
    (x, y), start = event.to, event.start
    blow = (x - start[0], y - start[1]) if start else (0, -1)
    victim = sprite(world, OPPONENT[event.side], event.victim)
    effects.knock_away(victim, event.to, blow, PIECE_SIZE, _IMPACT)
    if isinstance(event, EnemyDefeated):
        effects.ripple(event.to, "hint", delay=_IMPACT)
        _float_points(effects, f"+{event.points}", event.to, "hint")
    else:
        effects.ripple(event.to, "bad", 2.4, delay=_IMPACT)


def _float_points(effects: Effects, text: str, at: Square, colour: str) -> None:
    effects.float_up(
        text, at, colour, icon="siege/points", size=0.5, offset=(0, 0.4), delay=_IMPACT
    )


def _fade_out(effects: Effects, picture: str, at: Square) -> None:
    """It left for somewhere under the fog, so it must not be seen to go any way."""

    def draw(scene: Scene, fraction: float) -> None:
        scene.sprite(picture, at, PIECE_SIZE, z=PIECES, opacity=1 - fraction)

    effects.add(0.25, draw)
