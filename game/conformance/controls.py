"""Finding the taps or clicks that play a command, as a player would: by trying what is shown.

The likeliest gesture is tried first, so a command that can be reached costs only a few. A way is
followed only while each gesture shows something that no other way has shown.
"""

import heapq
import itertools
import re
from collections.abc import Hashable, Iterator, Sequence

from ecs import Command, Square
from game.conformance.hands import PHONE, WINDOW, Gesture, Hands, Press, Tap
from game.conformance.moments import Moment
from game.conformance.report import Promise, Violation, upholding
from game.conformance.watchdog import still_alive
from game.play.view import squares_in

Way = tuple[Gesture, ...]

_FEW_TRIES, _MOST_TRIES = 12, 500
_HANDS = {PHONE: "by touch", WINDOW: "by mouse"}
#: The application's own buttons. A hint would play anything.
_TOOLS = "Hint", "Menu", "Take back", "Zoom in", "Zoom out", "Centre the view", "log line "
_PARTS = [(x, y) for x in (-0.3, 0, 0.3) for y in (-0.3, 0, 0.3) if x or y]


@upholding(Promise.CONTROLS)
def check_kind(moments: Sequence[Moment]) -> str | None:
    """One of these positions must offer the kind, since a view may leave out a pointless choice.

    Returns a note if it cannot tell.
    """
    for size in _HANDS:
        searches = []
        for moment in moments:
            searches.append(search := _Search(moment, size, exactly=False))
            if search.succeeds(_FEW_TRIES):
                break
        else:
            wanted = search.command.usage()
            if not (decided := [one for one in searches if one.unasked is None]):
                return f"the view always played on unasked, so no control for '{wanted}' was tried."
            if not decided[0].succeeds(_MOST_TRIES):
                raise _out_of_reach(wanted, size)
    return None


class Solver:
    """Plays the steps of one solution, each of which must be on offer exactly."""

    def __init__(self) -> None:
        self._screens: dict[tuple[int, int], Hands] = {}

    @upholding(Promise.CONTROLS)
    def check_step(self, moment: Moment) -> str | None:
        """Returns a note if it cannot tell."""
        for size in _HANDS:
            # Going on at the last step's screen is quicker, but it may be left in some mode.
            search = _Search(moment, size, exactly=True, hands=self._screens.get(size))
            if not search.succeeds(_FEW_TRIES):
                search = _Search(moment, size, exactly=True)
                if not search.succeeds(_MOST_TRIES):
                    wanted = str(search.command)
                    if not search.guessed_squares:
                        raise _out_of_reach(wanted, size)
                    return f"GameView.squares_of names no square for '{wanted}', nor was one found."
            self._screens[size] = search.hands
        return None


def _out_of_reach(wanted: str, size: tuple[int, int]) -> Violation:
    return Violation(
        f"'{wanted}' is legal, but could not be reached at {size[0]}×{size[1]}, {_HANDS[size]}. "
        "Give it a button or a square that shows at that size. If it has one, behind many steps, "
        "name each step's control in GameView.control_for."
    )


class _Search:
    def __init__(
        self, moment: Moment, size: tuple[int, int], *, exactly: bool, hands: Hands | None = None
    ) -> None:
        assert moment.command is not None
        self.command, self._size, self._exactly = moment.command, size, exactly
        self._moment = moment
        if not (hands and hands.shows(moment)):
            hands = Hands(moment, size)
        hands.played.clear()
        self.hands, view = hands, hands.view
        #: What has been done on that screen.
        self._done: Way = ()
        self._own: list[Square] = [*view.squares_of(self.command)] or squares_in(self.command)
        self._first_keys = {control.key for control in hands.controls()}
        self._seen: set[Hashable] = set()
        #: Ways to try: the cheapest first, then the longest, then the oldest.
        self._queue: list[tuple[int, int, int, Way]] = [(0, 0, 0, ())]
        self._order = itertools.count(1)
        self.unasked = view.automatic()
        #: Whether the command names no square, though some square played another of its kind.
        self.guessed_squares = False

    def succeeds(self, tries: int) -> bool:
        """Asked again, it goes on from where it stopped."""
        if self._is_wanted(self.unasked):
            return True
        for _ in range(tries):
            if not self._queue:
                break
            still_alive()
            cost, _, _, way = heapq.heappop(self._queue)
            played = self._follow(way)
            if any(map(self._is_wanted, played)):
                return True
            if not played:
                self._branch(way, cost)
            elif not self._own and isinstance(way[-1], Tap):
                self.guessed_squares |= type(self.command) in map(type, played)
        return False

    def _branch(self, way: Way, cost: int) -> None:
        news = self.hands.sights() - self._seen
        self._seen |= news
        if news:
            costs = self._costs(way)
        elif self.hands.by_touch and isinstance(way[-1], Tap) and way[-2:-1] != way[-1:]:
            costs = {way[-1]: 0}  # A first tap may only point, and look as it did on another way.
        else:
            return
        for gesture, more in costs.items():
            place = cost + more, -len(way), next(self._order)
            heapq.heappush(self._queue, (*place, (*way, gesture)))

    def _is_wanted(self, command: Command | None) -> bool:
        return command == self.command if self._exactly else type(command) is type(self.command)

    def _follow(self, way: Way) -> list[Command]:
        """No gesture can be taken back, so another way begins on another screen."""
        if self.hands.played or way[: len(self._done)] != self._done:
            self.hands, self._done = Hands(self._moment, self._size), ()
        for gesture in way[len(self._done) :]:
            self.hands.make(gesture)
        self._done = way
        return self.hands.played

    def _costs(self, way: Way) -> dict[Gesture, int]:
        """What could be done next. The less likely a gesture is, the more it costs."""
        hands, command, keys = self.hands, self.command, self._buttons(way)
        tapped = [one for one in way if isinstance(one, Tap)]
        fields = [control.key for control in hands.controls() if control.kind == "field"]
        likely: list[Gesture] = [
            *(Press(key) for key in keys if key == hands.view.control_for(command)),
            *[Tap(at) for at in self._own if Tap(at) not in tapped][:1],
            *(one for one in way[-1:] if one in tapped and hands.by_touch),
            *(Press(key) for key in keys[:1] if Press(key) not in way),
            *map(Tap, self._own),
        ]
        parts = [Tap(at, part) for at in self._own for part in _PARTS if not hands.by_touch]
        typing = [Press(key, word) for key in fields for word in str(command).split()[1:]]
        costs: dict[Gesture, int] = {}
        for cost, gesture in (
            *enumerate(likely),
            *enumerate([*map(Press, keys), *typing], 2),
            *enumerate(parts, 2),
            *enumerate(map(Tap, hands.view.targets()), 3),
            *enumerate(map(Tap, dict.fromkeys(self._squares())), 3 + len(keys) // 2),
        ):
            costs.setdefault(gesture, cost)
        return costs

    def _buttons(self, way: Way) -> list[str]:
        """Those that have just appeared come first, then those that share the command's words."""
        words = _words(str(self.command))
        fit = {
            one.key: len(words & _words(f"{one.key} {one.label} {one.tip}"))
            for one in self.hands.controls()
            if one.kind == "button" and not (one.reason or one.key.startswith(_TOOLS))
        }
        return sorted(fit, key=lambda key: (Press(key) in way, key in self._first_keys, -fit[key]))

    def _squares(self) -> Iterator[Square]:
        view = self.hands.view
        left, bottom, right, top = view.camera.visible()
        for square in itertools.product(range(left, right + 1), range(bottom, top + 1)):
            if (picked := view.pick(square, (0, 0))) is not None:
                yield picked


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[^\W_]+", text.lower())}
