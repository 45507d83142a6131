"""Playing a game, or a mod's additions to one, that brings no view of its own."""

from collections.abc import Sequence

import msgspec

from ecs import CardPile, Command, CurrentPhase, Entry, Event, Look, Position, Reader, Square
from ecs.core.faces import faces_of, name_for
from ecs.core.standings import player_seats, result_for
from ecs.kit.cards import HIDDEN
from ecs.kit.moves import Done, phase_of, prompt_of
from game.board import cells
from game.board.backdrop import draw_backdrop, shader_colour, shader_source
from game.board.camera import Framing
from game.board.scene import Scene
from game.play.tabletop.command_picker import mark_squares, verb_of
from game.play.tabletop.tabletop import Tabletop
from game.play.tabletop.things import Thing, Touch
from game.play.tabletop.wording import who_is_choosing
from game.play.view import GameView, Layer
from game.play.view_screen import ViewScreen
from game.ui.containers import Column, Flow
from game.ui.icon_text import IconText
from game.ui.layout import Widget
from game.ui.playing_card import card_tip
from game.ui.theme import mix
from game.ui.widgets import Text, chip, section

#: Entities with a `Look` are drawn at this `z`: above ground and tiles, below pieces.
LOOK_Z = 5
_MOST_CHIPS = 10
_MOST_RULES = 4
#: Whoever overrides one of these has a use for a board.
_BOARD_METHODS = "board", "highlights", "edges", "click", "targets", "home"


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
    """The board with each `Look` on it, the table's cards, tokens, dice, tracks and seats, the
    state as chips, the first chapter of the rulebook, and every command on offer.

    Subclass it to dress a game up bit by bit, and call `super()` to keep what a method shows.
    """

    def __init__(self, screen: ViewScreen) -> None:
        self._tabletop = Tabletop(screen)
        self._picker, self._mover = self._tabletop.commands, self._tabletop.moves
        self._needs_board = _uses_board(self, GenericView) or _has_places(screen.session.view)
        super().__init__(screen)
        self.__focus_table()

    def changed(self) -> None:
        self._needs_board |= bool(self.world.each(Position))
        self._tabletop.changed()
        self.__focus_table()

    def animate(self, events: Sequence[Event]) -> None:
        self._tabletop.animate(events)

    def home(self) -> Framing:
        if self.world.ruleset.board(self.world):
            return super().home()
        squares = [position.at for position in self.world.all(Position)] + self.__squares()
        columns, rows = zip(*squares or [(0, 0)], strict=True)
        centre = (min(columns) + max(columns)) / 2, (min(rows) + max(rows)) / 2
        width, height = (max(5, max(axis) - min(axis) + 2) for axis in (columns, rows))
        return Framing(centre, width, height, clear_of_hud=True)

    def backdrop(self) -> None:
        world = self.world
        if world.ruleset.board(world) or world.each(CardPile) or not self._needs_board:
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
        everywhere = [card for pile in self.world.all(CardPile) for card in pile.cards]
        for _, pile, position in self.world.pairs(CardPile, Position):
            at, count = self.centre_of(position.at), str(len(pile.cards)) if pile.cards[1:] else ""
            for card in pile.cards[-1:]:
                # A card with no twin can be followed from pile to pile, and so slides.
                key = ("card", card) if card != HIDDEN and everywhere.count(card) == 1 else None
                scene.card(card, at, deck=pile.name, z=LOOK_Z, key=key)
            scene.label(count, at, 0.18, z=LOOK_Z + 1, offset=(0.3, 0.38), fill="panel")

    def highlights(self, scene: Scene) -> None:
        self._picker.highlights(scene)
        picked = [thing.value for thing in self._mover.touched if thing.kind == "square"]
        mark_squares(scene, self, self._mover.squares(), picked, eager=True)

    def tooltip(self, square: Square) -> Widget | str | None:
        here = (
            pile for _, pile, place in self.world.pairs(CardPile, Position) if place.at == square
        )
        tops = (card for pile in here for card in pile.cards[-1:] if card in faces_of(self.world))
        return next(map(card_tip, tops), None)

    def hud(self) -> Widget:
        world, ruleset = self.world, self.world.ruleset
        state = ruleset.state(world)
        # The state's result is the table's, which is "won" for the loser too.
        del state["result"]
        if ruleset.scores or not ruleset.keeps_score:
            del state["score"]
        if state.get("active") == world.progress.active:  # Whose turn it is shows by name.
            del state["active"]
        last = any(now.last_round for now in world.all(CurrentPhase)) and not world.progress.over
        if last:
            state.pop("round", None)
        names = {"round": ruleset.table.round_name}
        chips = [
            chip(name_for(names.get(key, key)), value)
            for key, value in state.items()
            if type(value) in (int, float, str) and len(str(value)) <= 20
        ]
        return Flow(
            [
                *(self.__seat_chips() if self._needs_board else ()),
                chip(f"Last {ruleset.table.round_name}", icon="ui/flag") if last else None,
                *chips[:_MOST_CHIPS],
            ],
            gap=6,
        )

    def panel(self) -> Widget:
        world, ruleset = self.world, self.world.ruleset
        drawn = any([world.each(Position), world.each(CardPile), ruleset.board(world)])
        rules = [
            section(one.title, *map(_rule, one.entries[:_MOST_RULES]))
            for chapters in ruleset.rulebook[:1]
            for one in chapters(world)[:1]
        ]
        title = None if self.narrow else Text(ruleset.title, "title")
        log = section("Log", self.log(180 if self.narrow else 260))
        if not self._needs_board:
            return Column([title, log, *rules], gap=12)
        told = None if drawn else Text(ruleset.text(world)[:4000], "small", "muted")
        return Column([title, told, self._tabletop.panel(), *rules, log], gap=12)

    def footer(self) -> Widget | None:
        return self._tabletop.hand() if self._needs_board else None

    def prompt(self) -> str:
        world, progress, phase = self.world, self.world.progress, phase_of(self.world)
        if progress.over:
            return self.headline()
        if not self.can_act:
            if phase and phase.at_once:
                return who_is_choosing(world)
            name = world.names[progress.active]
            return self.refusal() or "" if progress.shared else f"{name} is playing."
        name = world.names[world.seat or 0]
        if begun := self._mover.prompt():
            return begun
        if phase:
            whose = f"{name}: " if self.seats[1:] else "" if phase.at_once else "Your turn. "
            return whose + prompt_of(world, phase)
        offers = {
            **{f"a {kind}": True for kind in self._tabletop.kinds_on_offer()},
            f"a marked place{self._picker.purpose()}": self.targets(),
            "a command": self._tabletop.buttons(),
        }
        return f"{name}: pick {', or '.join(what for what in offers if offers[what]) or 'a move'}."

    def phrase(self, command: Command) -> str:
        """A hint marks its squares on the board, so it needs no coordinates."""
        return verb_of(self.world, command)

    def control_for(self, command: Command) -> str | None:
        return self._tabletop.control_for(command)

    def targets(self) -> Sequence[Square]:
        return self.__squares()

    def previews(self, square: Square) -> bool:
        # A subclass's own targets may play at a click, too.
        own = square in self.targets() and square not in self.__squares()
        return own or self._picker.previews(square) or self.__touch(square).previews

    def click(self, square: Square) -> bool | None:
        if square in self._mover.squares() and (press := self.__touch(square).press):
            press()
            return True
        self.__focus_table()
        return self._picker.click(square) | self._mover.cancel()

    def end_turn(self) -> None:
        """Space plays `done` where a phase allows that, or else `end` if the game has one."""
        can_stop = self.can_act and Done in self.world.ruleset.commands
        if can_stop and (done := self.world.legal(Done)):
            self.play(done[0])
        else:
            super().end_turn()

    def cancel(self) -> bool:
        return self._tabletop.cancel()

    # Mangled names, so that they are none of a subclass's own.

    def __squares(self) -> list[Square]:
        return sorted({*self._picker.squares(), *self._mover.squares()})

    def __touch(self, square: Square) -> Touch:
        return self._tabletop.touch(Thing("square", square))

    def __focus_table(self) -> None:
        """With nothing to pick on the board, keys and a gamepad belong on the table."""
        if self.targets():
            if self.world.ruleset.phases:
                self.focus(None)
        elif control := self._tabletop.first_control():
            self.focus(control)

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


def tabletop_alone(view: GameView) -> Tabletop | None:
    """What stands in the board's place, in a game that has no use for one."""
    return view._tabletop if isinstance(view, GenericView) and not view._needs_board else None


def make_room_for(view: GameView, layers: Sequence[Layer]) -> None:
    """A mod's layer that draws needs a board, even if its game does not."""
    if isinstance(view, GenericView):
        view._needs_board |= any(_uses_board(layer, Layer) for layer in layers)


def _rule(entry: Entry) -> Widget:
    return Column([Text(entry.title, "strong"), IconText(entry.text, "small", "muted")], gap=0)


def _uses_board(layer: Layer, base: type[Layer]) -> bool:
    own = (name for name in _BOARD_METHODS if hasattr(base, name))
    return any(getattr(type(layer), name) is not getattr(base, name) for name in own)


def _has_places(world: Reader) -> bool:
    if world.ruleset.board(world) or world.each(Position):
        return True
    kinds = msgspec.inspect.multi_type_info(world.ruleset.commands)
    fields = (field for kind in kinds for field in getattr(kind, "fields", ()))
    return any(isinstance(field.type, msgspec.inspect.TupleType) for field in fields)
