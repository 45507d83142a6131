"""Turning buttons, cards and clicks on the board into legal commands, knowing no game."""

from collections.abc import Sequence
from functools import partial

import msgspec

from ecs import CardPile, Command, Move, Reader, Square
from ecs.core.faces import faces_of
from ecs.kit.cards import card_name, has_suit
from game.board import cells
from game.board.scene import Scene
from game.play.tabletop.things import Offer, Thing, cards_in_reach
from game.play.tabletop.wording import move_in_words
from game.play.view import Layer, squares_in
from game.ui.containers import Grid
from game.ui.dialog import Answer, Dialog
from game.ui.layout import Widget
from game.ui.widgets import Button, section

_MARK_Z = 4
_MOST_BUTTONS = 120
_MOST_BOLD_MARKS = 12


def verb_of(world: Reader, command: Command) -> str:
    """The command without its squares, and with the names of its cards."""
    if isinstance(command, Move):
        return move_in_words(world, command)
    words = [
        str(field) for field in msgspec.structs.astuple(command) if not isinstance(field, tuple)
    ]
    plain = " ".join([command.keyword(), *words]) if squares_in(command) else str(command)
    if piles := world.all(CardPile):
        known = {*faces_of(world), *(card for pile in piles for card in pile.cards)}
        cards = [word for word in words if word in known or has_suit(word)]
        plain = " ".join(card_name(world, w) if w in cards else w for w in plain.split())
    return plain[:1].upper() + plain[1:]


def mark_squares(
    scene: Scene, layer: Layer, squares: Sequence[Square], picked: Sequence[Square], *, eager: bool
) -> None:
    """Those that can be picked next, and those that have been."""
    board = layer.world.ruleset.board(layer.world)
    # Where nearly anything goes, bold marks would drown the pieces.
    faint = eager and len(squares) > _MOST_BOLD_MARKS
    for square in filter(partial(cells.in_sight, scene, board), squares):
        opacity = 1 if square == layer.cursor else 0.18 if faint else 0.7
        cells.mark(scene, board, square, "ui/frame", 0.92, _MARK_Z, "good", opacity)
    for square in picked:
        cells.mark(scene, board, square, "ui/square", 0.92, _MARK_Z, "accent", 0.5)


def _names(command: Command, card: Thing) -> bool:
    return card.value in msgspec.structs.astuple(command)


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
        self._candidates: list[Command] | None = None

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
        mark_squares(scene, self, self.squares(), self._picked, eager=self.eager)

    def panel(self) -> Widget | None:
        return section("From mods", Grid(buttons, gap=6)) if (buttons := self.buttons()) else None

    def buttons(self) -> list[Button]:
        """For the commands that no card begins."""
        cards = self._cards()
        loose = (one for one in self._commands() if not any(_names(one, card) for card in cards))
        verbs = {self.name(one): one for one in loose}
        if self.eager and len(verbs) == 1 and all(map(squares_in, verbs.values())):
            return []  # A click on the board says it all.
        return [
            Button(verb, partial(self._choose, verb, command), selected=verb == self._verb)
            for verb, command in list(verbs.items())[:_MOST_BUTTONS]
        ]

    def offers(self, card: Thing) -> list[Offer]:
        """The commands that name a card, or else those that the rules refuse."""
        if card not in self._cards():
            return []
        verbs = {self.name(one): one for one in self._commands() if _names(one, card)}
        offers = [
            Offer(verb, partial(self._choose, verb, one), None, not squares_in(one))
            for verb, one in verbs.items()
        ]
        refused = {} if offers else {self.name(c): c for c in self._tried() if _names(c, card)}
        return offers or [
            Offer(verb, self.cancel, reason)
            for verb, one in refused.items()
            if (reason := self.refusal(one))
        ]

    def holds(self, card: Thing) -> bool:
        """Whether a command that names it has been begun."""
        return bool(self._verb) and any(_names(one, card) for one in self._matching())

    def control_for(self, command: Command) -> str | None:
        if card := next((card for card in self._cards() if _names(command, card)), None):
            return card.key
        return None if squares_in(command) else self.name(command)

    def name(self, command: Command) -> str:
        return verb_of(self.world, command)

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
            answers = [Answer(self.name(command), partial(self.play, command)) for command in done]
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

    def _cards(self) -> list[Thing]:
        return cards_in_reach(self.world) if self.eager and self.kinds else []

    def _tried(self) -> list[Command]:
        if self._candidates is None:
            kinds = filter(_lists_candidates, self.kinds if self.can_act else ())
            self._candidates = [one for kind in kinds for one in kind.candidates(self.world)]
        return self._candidates

    def _commands(self) -> list[Command]:
        if self._legal is None:
            self._legal = self.world.legal(*self.kinds) if self.kinds and self.can_act else []
        return self._legal

    def _matching(self) -> list[Command]:
        return [
            command
            for command in self._commands()
            if (self.name(command) == self._verb if self._verb else self.eager)
            and squares_in(command)[: len(self._picked)] == self._picked
        ]

    def _unfinished(self) -> list[Command]:
        return [c for c in self._matching() if len(squares_in(c)) > len(self._picked)]
