"""What happened since a Leader's last turn, in one line for each of the others and for Heaven."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ecs import Event, Reader, counted, listed
from game.toolkit import Column, Picture, Row, Text, Widget, amount
from plugins.babel import api
from plugins.babel.view.style import Livery, art

_HEAVEN = -1
#: Two rounds of four Leaders and Heaven, which is the longest that anybody waits.
_MOST_TURNS = 10


@dataclass
class _Turn:
    round: int
    #: A seat, or `_HEAVEN`.
    actor: int
    #: Each event, with the length of the match once it had happened.
    heard: list[tuple[int, Event]]

    @property
    def events(self) -> list[Event]:
        return [event for _, event in self.heard]


class Account:
    def __init__(self) -> None:
        self._turns: list[_Turn] = []
        #: Whether the panel has the whole log in its place.
        self.showing_log = False

    @property
    def is_empty(self) -> bool:
        return not self._turns

    def hear(self, world: Reader, events: Sequence[Event], length: int) -> None:
        turns = self._turns
        began = (event.round - 1 for event in events if isinstance(event, api.RoundBegan))
        now = next(began, world.progress.round)
        for event in events:
            last = turns[-1] if turns else None
            if isinstance(event, api.RoundBegan):
                now = event.round
            elif isinstance(event, api.TilePlaced):
                turns.append(_Turn(now, event.seat, [(length, event)]))
            elif isinstance(event, _OF_HEAVEN) and not (last and last.actor == _HEAVEN):
                turns.append(_Turn(now, _HEAVEN, [(length, event)]))
            elif last:
                last.heard.append((length, event))
        del turns[:-_MOST_TURNS]

    def rewind(self, length: int) -> None:
        """Forget what was taken back."""
        for turn in self._turns:
            turn.heard = [(when, event) for when, event in turn.heard if when <= length]
        self._turns = [turn for turn in self._turns if turn.heard]

    def lines(self, world: Reader, liveries: Sequence[Livery]) -> Widget | None:
        """None if there is nothing to tell, as after a load or a jump in a replay."""
        by_actor: defaultdict[int, list[Event]] = defaultdict(list)
        for turn in (turns := self._since_last_turn(world)):
            by_actor[turn.actor] += turn.events
        everything = [event for turn in turns for event in turn.events]
        rows = [_yours(world, everything), _heavens(by_actor.pop(_HEAVEN, []))]
        rows += [_leaders(seat, liveries[seat], by_actor[seat], everything) for seat in by_actor]
        return Column(rows, gap=3) if any(rows) else None

    def _since_last_turn(self, world: Reader) -> list[_Turn]:
        progress = world.progress
        turns = [turn for turn in self._turns if 0 <= progress.round - turn.round <= 1]
        if turns and turns[-1].actor == world.seat == progress.active and not progress.shared:
            # Their own turn is under way, unless they were last in one round and are first now.
            del turns[len(turns) - (turns[-1].round == progress.round) :]
        own = [n for n, turn in enumerate(turns) if turn.actor == world.seat]
        return turns[own[-1] + 1 :] if own else turns


_OF_HEAVEN = api.BeaconSited | api.HostMoved | api.WallBroken | api.HostArrived | api.PieceFell


def _row(picture: Widget, words: str, colour: str, gain: Widget | None = None) -> Widget:
    return Row([picture, Text(words, "small", colour, grow=1), gain], gap=6, align="start")


def _count(events: Sequence[Event], *kinds: type[Event]) -> int:
    return sum(isinstance(event, kinds) for event in events)


def _prestige(seat: int | None, events: Sequence[Event]) -> int:
    return sum(e.amount for e in events if isinstance(e, api.PrestigeEarned) and e.seat == seat)


def _yours(world: Reader, events: Sequence[Event]) -> Widget | None:
    """What their harvesters and Towers earned meanwhile."""
    goods: Counter[str] = Counter()
    for event in events:
        if isinstance(event, api.Paid) and event.seat == world.seat:
            goods[event.resource] += event.amount
    goods["Prestige"] = _prestige(world.seat, events)
    gains = [f"{count} {name}" for name, count in goods.items() if count]
    return _row(Picture(art("food"), 16), f"You got {listed(gains)}.", "good") if gains else None


def _heavens(events: Sequence[Event]) -> Widget | None:
    felled, walls = _count(events, api.BabelStruck, api.PieceFell), _count(events, api.WallBroken)
    sent = Counter(api.title(e.kind) for e in events if isinstance(e, api.HostArrived))
    deeds = [
        *[f"felled {counted(felled, 'piece')} of Babel"] * bool(felled),
        *["took the Foundation"] * _count(events, api.FoundationOccupied),
        *(f"razed a {api.title(e.building)}" for e in events if isinstance(e, api.Razed)),
        *[f"broke {counted(walls, 'Wall')}"] * bool(walls),
        *["lit a Beacon"] * bool(_count(events, api.BeaconSited)),
        *["sent " + ", ".join(f"{count} {kind}" for kind, count in sent.items())] * bool(sent),
    ]
    if not events:
        return None
    words = f"Heaven {listed(deeds)}." if deeds else "The Hosts marched on."
    return _row(Picture(art("ophanim"), 16), words, "bad" if deeds else "muted")


def _leaders(
    seat: int, livery: Livery, own: Sequence[Event], everything: Sequence[Event]
) -> Widget:
    deeds = listed(dict.fromkeys(_deeds(seat, own))) or "placed a tile"
    earned = _prestige(seat, everything)
    gain = amount(art("prestige"), f"+{earned}", "hint") if earned else None
    return _row(livery.badge(16), f"{livery.name} {deeds}.", "text", gain)


def _deeds(seat: int, events: Sequence[Event]) -> Iterator[str]:
    pieces, kills = _count(events, api.PieceAdded), _count(events, api.HostKilled)
    works = [f"a {api.title(event.kind)}" for event in events if isinstance(event, api.Built)]
    works += ["Walls"] * bool(_count(events, api.WallBuilt))
    for event in events:
        match event:
            case api.PieceAdded():
                yield f"added {counted(pieces, 'piece')} to Babel"
            case api.AttackBegan():
                wounded = "wounded a Host" if _count(events, api.HostHit) else "attacked in vain"
                yield f"killed {counted(kills, 'Host')}" if kills else wounded
            case api.Built() | api.WallBuilt():
                yield f"built {listed(works)}"
            case api.Mustered():
                yield "mustered"
            case api.SchemeDrawn():
                yield "drew a Scheme"
            case api.SchemePlayed() if event.seat == seat:
                yield f"played {api.title(event.card)}"
            case api.Passed():
                yield "passed"
