"""Playing a game, or a mod's additions to one, that brings no view of its own."""

from collections.abc import Sequence

from ecs import CardPile, Command, Look, Position, Square
from ecs.core.standings import player_seats, result_for
from game.board import cells
from game.board.backdrop import draw_backdrop, shader_colour, shader_source
from game.board.camera import Framing
from game.board.scene import Scene
from game.play import card_piles
from game.play.command_picker import CommandPicker, card_in, verb_of
from game.play.view import GameView, Layer
from game.play.view_screen import ViewScreen
from game.ui.containers import Column, Flow
from game.ui.layout import Widget
from game.ui.theme import mix
from game.ui.widgets import Text, chip, section

#: Entities with a `Look` are drawn at this `z`: above ground and tiles, below pieces.
LOOK_Z = 5
_MOST_CHIPS = 10
_MOST_RULES = 4


class Looks(Layer):
    """Draws every entity that has a `Position` and a `Look`."""

    def board(self, scene: Scene) -> None:
        board = self.world.ruleset.board(self.world)
        for entity, look, position in self.world.pairs(Look, Position):
            if cells.in_sight(scene, board, position.at):
                scene.sprite(
                    look.sprite,
                    cells.centre_of(board, position.at),
                    0.9,
                    z=LOOK_Z,
                    tint=look.tint,
                    key=("look", entity),
                    entrance="grow",
                )

    def tooltip(self, square: Square) -> str:
        here = [look for _, look, place in self.world.pairs(Look, Position) if place.at == square]
        return "\n".join(look.label for look in here if look.label)


class GenericView(GameView):
    """The board with each `Look` and `CardPile` on it, the state as chips, the hand of the person
    at the screen, the first chapter of the rulebook, and every command on offer.

    Subclass it to dress a game up bit by bit, and call `super()` to keep what a method shows.
    """

    def __init__(self, screen: ViewScreen) -> None:
        self._picker = CommandPicker(screen)
        self._picker.kinds, self._picker.eager = screen.session.match.ruleset.commands, True
        super().__init__(screen)
        self.__focus_hand()

    def changed(self) -> None:
        self._picker.changed()
        self.__focus_hand()

    def home(self) -> Framing:
        if self.world.ruleset.board(self.world):
            return super().home()
        if piles := card_piles.framing(self.world):
            return piles
        squares = [position.at for position in self.world.all(Position)] + self._picker.squares()
        columns, rows = zip(*squares or [(0, 0)], strict=True)
        centre = (min(columns) + max(columns)) / 2, (min(rows) + max(rows)) / 2
        width, height = (max(5, max(axis) - min(axis) + 2) for axis in (columns, rows))
        return Framing(centre, width, height, clear_of_hud=True)

    def backdrop(self) -> None:
        if self.world.ruleset.board(self.world) or self.world.each(CardPile):
            super().backdrop()
            return
        theme = self.theme
        dark, light = (shader_colour(mix(theme.background, theme.glow, n)) for n in (0.3, 0.5))
        parity = float(sum(self.camera.origin) % 2)
        draw_backdrop(
            shader_source("chequer.frag"), self.camera, dark=dark, light=light, parity=parity
        )

    def board(self, scene: Scene) -> None:
        if board := self.world.ruleset.board(self.world):
            cells.draw_ground(scene, board, self.theme)
        card_piles.draw_piles(scene, self.world)

    def highlights(self, scene: Scene) -> None:
        self._picker.highlights(scene)

    def mark_cursor(self, scene: Scene, square: Square) -> None:
        if not card_piles.framing(self.world):
            super().mark_cursor(scene, square)

    def hud(self) -> Widget:
        world, ruleset = self.world, self.world.ruleset
        state = ruleset.state(world)
        # The state's result is the table's, which is "won" for the loser too.
        del state["result"]
        if ruleset.scores or not ruleset.keeps_score:
            del state["score"]
        chips = [
            chip(key.replace("_", " ").capitalize(), value)
            for key, value in state.items()
            if type(value) in (int, float, str) and len(str(value)) <= 20
        ]
        return Flow([*self.__seat_chips(), *chips[:_MOST_CHIPS]], gap=6)

    def panel(self) -> Widget:
        world, ruleset = self.world, self.world.ruleset
        drawn = any([world.each(Position), world.each(CardPile), ruleset.board(world)])
        rules = [
            section(chapter.title, *(Text(e.text, "small") for e in chapter.entries[:_MOST_RULES]))
            for chapters in ruleset.rulebook[:1]
            for chapter in chapters(world)[:1]
        ]
        return Column(
            [
                None if self.narrow else Text(ruleset.title, "title"),
                None if drawn else Text(ruleset.text(world)[:4000], "small", "muted"),
                self._picker.panel(),
                *rules,
                card_piles.listed_piles(world),
                section("Log", self.log(180 if self.narrow else 260)),
            ],
            gap=12,
        )

    def footer(self) -> Widget | None:
        return self._picker.hand()

    def prompt(self) -> str:
        if self.world.progress.over:
            return self.headline()
        progress = self.world.progress
        if not self.can_act:
            name = self.world.names[progress.active]
            return self.refusal() or "" if progress.shared else f"{name} is playing."
        offers = {
            "a card": self._picker.first_card(),
            f"a marked place{self._picker.purpose()}": self.targets(),
            "a command": self._picker.panel(),
        }
        name = self.world.names[self.world.seat or 0]
        return f"{name}: pick {', or '.join(what for what in offers if offers[what]) or 'a move'}."

    def phrase(self, command: Command) -> str:
        """A hint marks its squares on the board, so it needs no coordinates."""
        return verb_of(command, cards=bool(self.world.each(CardPile)))

    def control_for(self, command: Command) -> str | None:
        return card_in(command, card_piles.own_cards(self.world))

    def targets(self) -> Sequence[Square]:
        return self._picker.squares()

    def previews(self, square: Square) -> bool:
        # A subclass's own targets may play at a click, too.
        own = square in self.targets() and square not in self._picker.squares()
        return own or self._picker.previews(square)

    def click(self, square: Square) -> bool | None:
        self.__focus_hand()
        return self._picker.click(square)

    def cancel(self) -> bool:
        return self._picker.cancel()

    # Mangled names, so that they are none of a subclass's own.

    def __focus_hand(self) -> None:
        """With nothing to pick on the board, keys and a gamepad belong on the cards."""
        if (card := self._picker.first_card()) and not self.targets():
            self.focus(card)

    def __seat_chips(self) -> list[Widget]:
        world, ruleset = self.world, self.world.ruleset
        seats, progress = player_seats(world), world.progress
        if len(seats) == 1:
            return [chip(ruleset.title)]
        scores = ruleset.scores(world) if ruleset.scores else None
        to_move = None if progress.over or progress.shared else progress.active
        return [
            chip(
                world.names[seat] + " (you)" * (list(self.seats) == [seat]),
                scores[seat] if scores else None,
                icon="ui/play" if seat == to_move else "",
                note=result_for(world, seat) or "",
            )
            for seat in seats
        ]
