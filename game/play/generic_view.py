"""Playing a game, or a mod's additions to one, that brings no view of its own."""

from collections.abc import Sequence
from functools import partial

import msgspec

from ecs import Command, Look, Position, Square
from game.board.backdrop import draw_backdrop, shader_colour, shader_source
from game.board.camera import Framing
from game.board.scene import Scene
from game.play.view import GameView, Layer, squares_in
from game.play.view_screen import ViewScreen
from game.ui.containers import Column, Flow, Grid
from game.ui.dialog import Answer, Dialog
from game.ui.layout import Widget
from game.ui.theme import mix
from game.ui.widgets import Button, Text, chip, section

#: Entities with a `Look` are drawn at this `z`: above ground and tiles, below pieces.
LOOK_Z = 5
_MOST_BUTTONS = 120


class Looks(Layer):
    """Draws every entity that has a `Position` and a `Look`."""

    def board(self, scene: Scene) -> None:
        for entity, look, position in self.world.pairs(Look, Position):
            if scene.area.holds(position.at):
                key = "look", entity
                scene.sprite(
                    look.sprite,
                    position.at,
                    0.9,
                    z=LOOK_Z,
                    tint=look.tint,
                    key=key,
                    entrance="grow",
                )

    def tooltip(self, square: Square) -> str:
        here = [look for _, look, place in self.world.pairs(Look, Position) if place.at == square]
        return "\n".join(look.label for look in here if look.label)


def _verb(command: Command) -> str:
    """The command without its squares."""
    words = [
        str(field) for field in msgspec.structs.astuple(command) if not isinstance(field, tuple)
    ]
    plain = " ".join([command.keyword(), *words]) if squares_in(command) else str(command)
    return plain[:1].upper() + plain[1:]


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

    def highlights(self, scene: Scene) -> None:
        for square in filter(scene.area.holds, self.squares()):
            scene.sprite("ui/frame", square, 0.92, z=LOOK_Z - 1, tint="good", opacity=0.7)
        for square in self._picked:
            scene.sprite("ui/square", square, 0.92, z=LOOK_Z - 1, tint="accent", opacity=0.5)

    def panel(self) -> Widget | None:
        verbs = {_verb(command): command for command in self._commands()}
        buttons = [
            Button(verb, partial(self._choose, verb, command), selected=verb == self._verb)
            for verb, command in list(verbs.items())[:_MOST_BUTTONS]
        ]
        title = "Commands" if self.eager else "From mods"
        return section(title, Grid(buttons, gap=6)) if buttons else None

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
            answers = [Answer(_verb(command), partial(self.play, command)) for command in done]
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

    def _commands(self) -> list[Command]:
        if self._legal is None:
            self._legal = self.world.legal(*self.kinds) if self.kinds and self.can_act else []
        return self._legal

    def _matching(self) -> list[Command]:
        return [
            command
            for command in self._commands()
            if (_verb(command) == self._verb if self._verb else self.eager)
            and squares_in(command)[: len(self._picked)] == self._picked
        ]

    def _unfinished(self) -> list[Command]:
        return [c for c in self._matching() if len(squares_in(c)) > len(self._picked)]


class GenericView(GameView):
    """A chequered board with each `Look` on it, the state as chips, and every command on offer.

    Subclass it to dress a game up bit by bit.
    """

    def __init__(self, screen: ViewScreen) -> None:
        self._picker = CommandPicker(screen)
        self._picker.kinds, self._picker.eager = screen.session.match.ruleset.commands, True
        super().__init__(screen)

    def changed(self) -> None:
        self._picker.changed()

    def home(self) -> Framing:
        squares = [position.at for position in self.world.all(Position)] + self._picker.squares()
        columns, rows = zip(*squares or [(0, 0)], strict=True)
        centre = (min(columns) + max(columns)) / 2, (min(rows) + max(rows)) / 2
        width, height = (max(5, max(axis) - min(axis) + 2) for axis in (columns, rows))
        return Framing(centre, width, height, clear_of_hud=True)

    def backdrop(self) -> None:
        theme = self.theme
        dark, light = (shader_colour(mix(theme.background, theme.glow, n)) for n in (0.3, 0.5))
        parity = float(sum(self.camera.origin) % 2)
        draw_backdrop(
            shader_source("chequer.frag"), self.camera, dark=dark, light=light, parity=parity
        )

    def highlights(self, scene: Scene) -> None:
        self._picker.highlights(scene)

    def hud(self) -> Widget:
        state = self.match.ruleset.state(self.world)
        chips = [
            chip(key.replace("_", " ").capitalize(), value)
            for key, value in state.items()
            if type(value) in (int, float, str) and len(str(value)) <= 20
        ]
        return Flow([chip(self.match.ruleset.title), *chips[:10]], gap=6)

    def panel(self) -> Widget:
        ruleset = self.match.ruleset
        drawn = self.world.each(Position)
        return Column(
            [
                Text(ruleset.title, "title"),
                None if drawn else Text(ruleset.text(self.world)[:4000], "small", "muted"),
                self._picker.panel(),
                section("Log", self.log()),
            ],
            gap=12,
        )

    def prompt(self) -> str:
        if self.world.progress.over:
            return self.headline()
        progress = self.world.progress
        if not self.can_act:
            name = self.world.names[progress.active]
            return self.refusal() or "" if progress.shared else f"{name} is playing."
        name = self.world.names[self.world.seat or 0]
        return f"{name}: pick {'a marked square or ' if self.targets() else ''}a command."

    def targets(self) -> Sequence[Square]:
        return self._picker.squares()

    def previews(self, square: Square) -> bool:
        return self._picker.previews(square)

    def click(self, square: Square) -> bool | None:
        return self._picker.click(square)

    def cancel(self) -> bool:
        return self._picker.cancel()
