"""What each seat had and was offered in one game, seen by looking after every command."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import msgspec

from ecs import CardPile, InputError, Market, Outcome, World, card_label, unknown
from ecs.core.faces import faces_of, name_for
from ecs.core.ruleset import Ruleset
from ecs.core.standings import player_seats

CARD = "card"
#: A seat wins with its last role and team, and these are compared side against side.
SIDE_KINDS = "role", "team"

#: A pile's name and seat.
_Place = tuple[str, int | None]


class Holdings(NamedTuple):
    """Of one kind. Each list has an entry for each seat."""

    had: list[set[str]]
    offered: list[set[str]]
    taken: list[set[str]]
    #: Of all that were in the game, even those that came to nobody.
    titles: dict[str, str]


def kinds_of(ruleset: Ruleset) -> list[str]:
    return list(dict.fromkeys([*[CARD] * (CardPile in ruleset.component_names), *ruleset.had]))


def kinds_named(names: Sequence[str], rulesets: Sequence[Ruleset]) -> tuple[str, ...]:
    """What `--by` asks for, as these games spell it."""
    known = [kind for ruleset in rulesets for kind in kinds_of(ruleset)]
    spelt = {f"{kind.lower()}{plural}": kind for plural in ("s", "") for kind in known}
    for name in (name for name in names if name not in spelt):
        if not known:
            raise InputError(
                f"--by: {rulesets[0].title} has no cards or roles, and names nothing in plugin.had"
            )
        raise InputError(f"--by: {unknown('kind', name, set(known))}")
    return tuple(dict.fromkeys(spelt[name] for name in names))


class Watcher:
    def __init__(self, world: World, kinds: Collection[str]) -> None:
        ruleset, self._world, self._seats = world.ruleset, world, player_seats(world)
        self._named = {kind: self._nothing() for kind in ruleset.had if kind in kinds}
        in_piles = CARD in kinds and CARD in kinds_of(ruleset) and CARD not in ruleset.had
        self._piles = _Piles(world) if in_piles else None
        self._ask_the_game()

    def look(self, outcome: Outcome) -> None:
        self._ask_the_game()
        if self._piles:
            self._piles.follow(outcome)

    def holdings(self) -> dict[str, Holdings]:
        faces, found = faces_of(self._world), dict(self._named)
        for had, offered, taken, titles in found.values():
            for seat in self._seats:
                taken[seat] |= had[seat] & offered[seat]
                titles |= {value: name_for(value) for value in had[seat] | offered[seat]}
        if self._piles:
            found[CARD] = self._piles.holdings(self._seats)
        for titles in (one.titles for kind, one in found.items() if kind != "team"):
            titles |= {
                value: faces[value].title or titles[value] for value in titles.keys() & faces
            }
        return found

    def _nothing(self) -> Holdings:
        had, offered, taken = ([set[str]() for _ in self._seats] for _ in range(3))
        return Holdings(had, offered, taken, {})

    def _ask_the_game(self) -> None:
        world = self._world
        for kind, found in self._named.items():
            held, offered = world.ruleset.had[kind], world.ruleset.offered.get(kind)
            for seat in self._seats:
                if kind in SIDE_KINDS:
                    found.had[seat].clear()
                found.had[seat] |= _values(held(world, seat))
                if offered:
                    found.offered[seat] |= _values(offered(world, seat))


def _values(given: Iterable[object]) -> set[str]:
    """A lone word is one value, and not its letters."""
    values = [given] if isinstance(given, str) else given
    return {str(value) for value in values if value not in (None, "")}


class _Piles:
    """Follows cards from pile to pile, knowing no rule of the game."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._before = self._piles_now()
        self._pack = {card for pile in self._before.values() for card in pile.cards}
        #: By seat: the copies that came to it, less those that it only handed on.
        self._kept: defaultdict[int | None, Counter[str]] = defaultdict(Counter)
        self._taken: defaultdict[int, set[str]] = defaultdict(set)
        #: By seat and the pile's name: what lay in its sight as it moved.
        self._seen: defaultdict[tuple[int, str], set[str]] = defaultdict(set)
        #: The names of the piles that seats choose from.
        self._offers = {market.name for market in world.all(Market)}
        for pile in self._before.values():
            self._kept[pile.seat].update(pile.cards)

    def follow(self, outcome: Outcome) -> None:
        before, self._before = self._before, self._piles_now()
        for pile in before.values():
            if _can_choose_from(pile, outcome.seat):
                self._seen[outcome.seat, pile.name].update(pile.cards)
        changes: defaultdict[str, Counter[_Place]] = defaultdict(Counter)
        for place in before.keys() | self._before.keys():
            was, now = (
                piles[place].cards if place in piles else [] for piles in (before, self._before)
            )
            if was != now:
                for card in {*was, *now}:
                    changes[card][place] = now.count(card) - was.count(card)
        fields = msgspec.structs.astuple(outcome.command) if outcome.command else ()
        for card, change in changes.items():
            piles = [pile for pile in before.values() if card in pile.cards]
            if any(change.values()):
                self._note_owners(card, change, piles)
                self._note_choices(card, change, piles, outcome.seat if card in fields else None)

    def holdings(self, seats: range) -> Holdings:
        taken = [self._taken[seat] for seat in seats]
        had = [set(+self._kept[seat]) | taken[seat] for seat in seats]
        offered = [taken[s].union(*(self._seen[s, name] for name in self._offers)) for s in seats]
        cards, met = self._pack.union(*self._kept.values()), set[str]().union(*had, *offered)
        for pack in (set(pack(self._world)) for pack in self._world.ruleset.packs):
            if met and not met & pack:  # As a deck of events, which is nobody's to have.
                cards -= pack
        return Holdings(had, offered, taken, {card: card_label(card) for card in cards})

    def _note_owners(self, card: str, change: Counter[_Place], sources: list[CardPile]) -> None:
        by_seat: Counter[int | None] = Counter()
        for (_, seat), copies in change.items():
            by_seat[seat] += copies
        for seat, copies in (+by_seat).items():
            self._kept[seat][card] += copies
        if any(seat is not None for seat in +by_seat):  # As when hands go round in a draft.
            for hand in (pile for pile in sources if not pile.face_up):
                handed_on = min(-by_seat[hand.seat], -change[hand.name, hand.seat])
                self._kept[hand.seat][card] -= max(0, handed_on)

    def _note_choices(
        self, card: str, change: Counter[_Place], sources: list[CardPile], named_by: int | None
    ) -> None:
        """A market may be refilled with the same card, so a command's word counts too."""
        gained = [(name, seat) for name, seat in +change if seat is not None]
        for pile in sources:
            lost = change[pile.name, pile.seat] < 0
            takers = [
                seat
                for name, seat in gained
                if name != pile.name and _can_choose_from(pile, seat)
                if lost or seat in (named_by, pile.seat)
            ]
            if lost and not gained and named_by is not None and pile.face_up and pile.seat is None:
                takers = [named_by]  # It was used at once, and never lay in the seat's piles.
            for seat in takers:
                self._taken[seat].add(card)
                if lost or pile.seat is None:
                    self._offers.add(pile.name)

    def _piles_now(self) -> dict[_Place, CardPile]:
        return {
            (pile.name, pile.seat): CardPile(pile.name, [*pile.cards], pile.seat, pile.face_up)
            for _, pile in self._world.each(CardPile)
        }


def _can_choose_from(pile: CardPile, seat: int) -> bool:
    return pile.face_up if pile.seat is None else pile.seat == seat
