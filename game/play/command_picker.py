"""Turning buttons, cards and clicks on the board into legal commands, knowing no game."""

from collections.abc import Sequence
from functools import partial

import msgspec

from ecs import CardPile, Command, Square, card_label
from ecs.kit.cards import has_suit
from game.board import cells
from game.board.scene import Scene
from game.play.card_piles import own_cards
from game.play.view import Layer, squares_in
from game.ui.containers import Flow, Grid
from game.ui.dialog import Answer, Dialog
from game.ui.layout import Widget
from game.ui.playing_card import PlayingCard
from game.ui.widgets import Button, section

_MARK_Z = 4
_MOST_BUTTONS = 120
_MOST_BOLD_MARKS = 12
_MOST_LARGE_CARDS = 5


def verb_of(command: Command, *, cards: bool) -> str:
    """The command without its squares. With `cards`, those that it names get their suits."""
    words = [
        str(field) for field in msgspec.structs.astuple(command) if not isinstance(field, tuple)
    ]
    plain = " ".join([command.keyword(), *words]) if squares_in(command) else str(command)
    if cards:
        plain = " ".join(
            card_label(word) if word in words and has_suit(word) else word for word in plain.split()
        )
    return plain[:1].upper() + plain[1:]


def card_in(command: Command, hand: Sequence[str]) -> str | None:
    """The first card of `hand` that it names."""
    return next((field for field in msgspec.structs.astuple(command) if field in hand), None)


def _lists_candidates(kind: type[Command]) -> bool:
    return any("candidates" in vars(base) for base in kind.__mro__ if base is not Command)


class CommandPicker(Layer):
    """Offers legal commands as buttons, and takes their squares from clicks on the board."""

    #: The kinds on offer.
    kinds: Sequence[type[Command]] = ()
    #: Whether the board is its own, so that a click needs no button first.
    eager = False

    def start(self) -> None:
        self._verb = ""
        self._picked: list[Square] = []
        self._legal: list[Command] | None = None

    def changed(self) -> None:
        self.start()

    def squares(self) -> list[Square]:
        """Those that can be picked next."""
        return sorted({squares_in(command)[len(self._picked)] for command in self._unfinished()})

    def purpose(self) -> str:
        """What the next square is for, if that can be only one thing."""
        keywords = {command.keyword() for command in self._unfinished()}
        return f" to {keywords.pop()}" if len(keywords) == 1 else ""

    def highlights(self, scene: Scene) -> None:
        board, squares = self.world.ruleset.board(self.world), self.squares()
        # Where nearly anything goes, bold marks would drown the pieces.
        faint = self.eager and len(squares) > _MOST_BOLD_MARKS
        for square in filter(partial(cells.in_sight, scene, board), squares):
            opacity = 1 if square == self.cursor else 0.18 if faint else 0.7
            cells.mark(scene, board, square, "ui/frame", 0.92, _MARK_Z, "good", opacity)
        for square in self._picked:
            cells.mark(scene, board, square, "ui/square", 0.92, _MARK_Z, "accent", 0.5)

    def panel(self) -> Widget | None:
        hand = own_cards(self.world) if self.eager else ()
        verbs = {self._name(one): one for one in self._commands() if not card_in(one, hand)}
        if self.eager and len(verbs) == 1 and all(map(squares_in, verbs.values())):
            return None  # A click on the board says it all.
        buttons = [
            Button(verb, partial(self._choose, verb, command), selected=verb == self._verb)
            for verb, command in list(verbs.items())[:_MOST_BUTTONS]
        ]
        title = "Commands" if self.eager else "From mods"
        return section(title, Grid(buttons, gap=6)) if buttons else None

    def hand(self) -> Widget | None:
        """The cards of the person at the screen. Pressing one begins a command that names it."""
        hand = own_cards(self.world)
        cards = [
            PlayingCard(
                card,
                partial(self._choose_card, verbs),
                reason=None if verbs else self._why_not(card),
                selected=self._verb in verbs,
                previews=len(verbs) == 1 and not any(map(squares_in, verbs.values())),
                width=46 if hand[_MOST_LARGE_CARDS:] else 56,
            )
            for card in hand
            for verbs in [{self._name(c): c for c in self._commands() if card_in(c, [card])}]
        ]
        return Flow(cards, gap=6, align="centre") if cards else None

    def first_card(self) -> str | None:
        """The first in the hand that can be played."""
        named = (
            card for card in own_cards(self.world) for c in self._commands() if card_in(c, [card])
        )
        return next(named, None)

    def previews(self, square: Square) -> bool:
        """Only the square that finishes a command."""
        picked = [*self._picked, square]
        return any(squares_in(command) == picked for command in self._matching())

    def click(self, square: Square) -> bool:
        if square not in self.squares():
            return self.cancel()
        self._picked.append(square)
        done = [c for c in self._matching() if len(squares_in(c)) == len(self._picked)]
        if len(done) == 1:
            self.play(done[0])
        elif done:
            answers = [Answer(self._name(command), partial(self.play, command)) for command in done]
            self._picked = []
            self.ask(Dialog("Which?", "More than one command fits.", [*answers, Answer("Cancel")]))
        return True

    def cancel(self) -> bool:
        begun = bool(self._verb or self._picked)
        self._verb, self._picked = "", []
        return begun

    def _choose(self, verb: str, command: Command) -> None:
        if not squares_in(command):
            self.play(command)
            return
        self._verb, self._picked = verb, []
        self.point_at(self.squares()[0])

    def _choose_card(self, verbs: dict[str, Command]) -> None:
        answers = [Answer(verb, partial(self._choose, verb, one)) for verb, one in verbs.items()]
        if len(verbs) == 1:
            self._choose(*next(iter(verbs.items())))
        else:
            self.ask(Dialog("Which?", "More than one command fits.", [*answers, Answer("Cancel")]))

    def _why_not(self, card: str) -> str:
        if not self.can_act:
            return self.refusal() or "It is not your turn."
        tried = (
            one
            for kind in self.kinds
            if _lists_candidates(kind)
            for one in kind.candidates(self.world)
        )
        reasons = (self.refusal(command) for command in tried if card_in(command, [card]))
        return next(filter(None, reasons), "That card cannot be played now.")

    def _name(self, command: Command) -> str:
        return verb_of(command, cards=bool(self.world.each(CardPile)))

    def _commands(self) -> list[Command]:
        if self._legal is None:
            self._legal = self.world.legal(*self.kinds) if self.kinds and self.can_act else []
        return self._legal

    def _matching(self) -> list[Command]:
        return [
            command
            for command in self._commands()
            if (self._name(command) == self._verb if self._verb else self.eager)
            and squares_in(command)[: len(self._picked)] == self._picked
        ]

    def _unfinished(self) -> list[Command]:
        return [c for c in self._matching() if len(squares_in(c)) > len(self._picked)]
