"""The Borderlines view: modes, clicks on the map, and answers to events."""

from collections.abc import Sequence
from typing import Literal

from ecs import Command, Event, Square
from game.toolkit import (
    Button,
    Column,
    Field,
    Flow,
    Framing,
    GameView,
    Grid,
    Point,
    Row,
    Scene,
    Text,
    Widget,
    section,
)
from plugins.borderlines.atlas import COLUMNS, NAMES, ROWS, centre, number_at, square_of
from plugins.borderlines.components import Lands, Realm, Territory, selected
from plugins.borderlines.rules.borders import Expand, Expanded, Recruited, expansion_target
from plugins.borderlines.rules.building import Build, Built
from plugins.borderlines.rules.economy import IncomeCollected
from plugins.borderlines.rules.land import Reshape, Select, map_view
from plugins.borderlines.rules.offers import gives
from plugins.borderlines.rules.secrecy import coast_seed
from plugins.borderlines.rules.trade import Link, RouteOpened
from plugins.borderlines.rules.treasury import cost, number
from plugins.borderlines.view import coasts, map_art, panel

Mode = Literal["select", "studio", "routes"]

_LONGEST_CODE = 100_000
_ABOUT_CODES = (
    "A code holds your whole campaign. Generate one to keep or share, or paste one to load."
)
_HOW_TO_SELECT = "Click a territory to select it."
_HOW_TO_SHAPE = "In Map Studio, click tiles to shape terrain."
_HOW_TO_GROW = "Select a border to expand, then use economy and military actions."


class BorderlinesView(GameView):
    panel_width = 392.0
    zoom_spans = 1.5, 8.0
    special_label = "Trade routes"
    instead = staticmethod(map_view)

    def start(self) -> None:
        self.mode: Mode = "select"
        self.code = ""
        self._route_start: Territory | None = None
        self.changed()

    def changed(self) -> None:
        self._route_start = None

    def danger(self) -> float:
        """Nobody attacks, so what quickens the pulse is the race for the last few lands."""
        left = sum(not land.friendly for land in self.world.index(Lands).territories)
        return 0.6 if 0 < left <= 3 else 0

    # The map

    def home(self) -> Framing:
        width, height = coasts.MAP_SIZE
        return Framing(coasts.MAP_CENTRE, width + 0.1, height + 0.1, clear_of_hud=True)

    def board(self, scene: Scene) -> None:
        map_art.draw_map(scene, self.world, colour_blind=self.colour_blind)

    def highlights(self, scene: Scene) -> None:
        seed, land = self._seed, selected(self.world)
        pointed = None if self.cursor is None else self._land(self.cursor)
        if pointed is not None:
            map_art.outline(scene, seed, pointed.number, "#dfe8dc", 0.014)
        if (
            self.mode == "select"
            and land.friendly
            and (claim := expansion_target(self.world, land))
        ):
            map_art.draw_claim(scene, seed, land.number, claim.number)
        map_art.outline(scene, seed, land.number, "#fff3b8", 0.028)
        if (start := self._route_start) is not None:
            map_art.outline(scene, seed, start.number, "good", 0.034)
            if pointed is not None and not self.world.refusal(self._link(start, pointed)):
                map_art.draw_route(scene, *sorted((start.number, pointed.number)))

    def mark_cursor(self, scene: Scene, square: Square) -> None:
        map_art.draw_cursor(scene, number_at(square))

    def mark_hint(self, scene: Scene, square: Square) -> None:
        if self._land(square) is not self._route_start:
            map_art.draw_hint(scene, number_at(square))

    def animate(self, events: Sequence[Event]) -> None:
        for event in events:
            match event:
                case Expanded():
                    start, to = _centre_of(event.start), _centre_of(event.territory)
                    self.effects.fly("borderlines/army", start, to, 0.3)
                    self.effects.ripple(to, size=1.3, delay=0.15)
                case Built():
                    self.effects.ripple(_centre_of(event.territory), size=0.8)
                case RouteOpened():
                    self.effects.fly(
                        "borderlines/gold", _centre_of(event.first), _centre_of(event.second), 0.2
                    )
                case Recruited():
                    self._float(event.army, "army", 0)
                case IncomeCollected():
                    for n, (resource, gained) in enumerate(event.gained.items()):
                        self._float(gained, resource, n)

    def _float(self, gained: float, resource: str, line: int) -> None:
        self.effects.float_up(
            number(gained, signed=True),
            centre(selected(self.world).number),
            "good" if gained > 0 else "bad",
            icon=f"borderlines/{resource}",
            size=0.09,
            offset=(-0.05, 0.1 - line * 0.16),
            delay=line * 0.05,
        )

    # Where things are

    def pick(self, square: Square, within: Point) -> Square | None:
        land = coasts.land_at(self._seed, (square[0] + within[0], square[1] + within[1]))
        return None if land is None else square_of(land)

    def step(self, square: Square, dx: int, dy: int) -> Square:
        return min(max(square[0] + dx, 0), COLUMNS - 1), min(max(square[1] + dy, 1 - ROWS), 0)

    def centre_of(self, square: Square) -> Point:
        return centre(number_at(square))

    def targets(self) -> Sequence[Square]:
        lands = self.world.index(Lands).friendly() or [selected(self.world)]
        return [square_of(land.number) for land in lands]

    def squares_of(self, command: Command) -> Sequence[Square]:
        return [square_of(n) for n, name in enumerate(NAMES) if name in str(command)]

    def read_out(self, square: Square) -> str:
        land = self._land(square)
        whose = "yours" if land.friendly else land.owner
        chosen = ", selected" * (land is selected(self.world))
        return f"{land.name}: {land.terrain}, {whose}{chosen}"

    def entities_at(self, square: Square) -> Sequence[int]:
        return [e for e, land in self.world.each(Territory) if land is self._land(square)]

    def phrase(self, command: Command) -> str:
        land = selected(self.world)
        match command:
            case Link(first, second):
                return f"Open a trade route from {first} to {second}"
            case Build(kind):
                return f"Build {'' if kind == 'barracks' else 'a '}{kind} in {land.name}"
            case Expand() if claim := expansion_target(self.world, land):
                return f"Expand the border into {claim.name}"
            case Select(name):
                return f"Select {name}"
        return self.control_for(command) or super().phrase(command)

    def control_for(self, command: Command) -> str | None:
        if isinstance(command, Link):
            return None if self.mode == "routes" else "Trade routes"
        return panel.label_of(command) or None

    # Input

    def click(self, square: Square) -> None:
        land = self._land(square)
        if self.mode == "studio":
            self.play(Reshape(land.name))
        elif self.mode == "routes":
            self._pick_route_end(land)
        elif land is not selected(self.world):
            self.play(Select(land.name))

    def previews(self, square: Square) -> bool:
        return self._route_start is not None

    def cancel(self) -> bool:
        was, self.mode, self._route_start = self.mode, "select", None
        return was != "select"

    def special(self) -> None:
        if self.can_act:
            self.switch_mode("routes")

    def switch_mode(self, mode: Mode) -> None:
        self.mode, self._route_start = "select" if mode == self.mode else mode, None
        self.focus(None)

    def _pick_route_end(self, land: Territory) -> None:
        if self._route_start is not None:
            if self.play(self._link(self._route_start, land)):
                self.cancel()
        elif land.friendly:
            self._route_start = land
        else:
            self.play(self._link(land, land))  # The rules say what is wrong with it.

    def _link(self, start: Territory, end: Territory) -> Link:
        return Link(start.name, end.name).respelled(self.world)

    # Save codes

    def _codes(self) -> Widget:
        about = Text(_ABOUT_CODES, "small", "muted")
        field = Field(
            "Save code",
            self.code,
            self.set_code,
            placeholder="Paste a code here",
            most=_LONGEST_CODE,
            submit=self.load,
            grow=1,
        )
        paste = Button("Paste", self.paste, icon="ui/paste")
        actions = {"Generate code": self.generate, "Copy code": self.copy, "Load code": self.load}
        buttons = Flow([Button(*action) for action in actions.items()], gap=6)
        return section("Map save codes", about, Row([field, paste], gap=6), buttons)

    def set_code(self, code: str) -> None:
        self.code = code

    def generate(self) -> None:
        self.code = self.share_code()
        self.tell("Code generated. Copy it to keep or share.", "good")

    def copy(self) -> None:
        self.code = self.copy_code()
        self.tell("Code copied to the clipboard.", "good")

    def paste(self) -> None:
        self.code = self.clipboard()
        if not self.code:
            self.tell("The clipboard holds no text.")

    def load(self) -> None:
        if self.code.strip():
            self.load_code(self.code)
        else:
            self.tell("Paste a code first.")

    # Words

    def hud(self) -> Widget:
        return panel.chips(self.world, narrow=self.narrow, on_phone=self.on_phone)

    def panel(self) -> Widget:
        subtitle = "Shape your realm, connect markets, and push the frontier."
        heading = Column([Text("Command table", "title"), Text(subtitle, "small", "muted")], gap=0)
        land, realm = panel.selected_card(self.world), self._realm_controls()
        orders = panel.develop(self.world, self.button), panel.border(self.world, self.button)
        rest = section("Command log", self.log(104)), self._codes() if self.has_codes else None
        if self.on_phone:
            return Column([self._way_out(), *orders, land, realm, *rest], gap=8)
        parts = [land, realm, *orders, *rest]
        if self.narrow:
            return Column([heading, Grid(parts, least_width=300, gap=14)], gap=8)
        return Column([heading, *parts], gap=10)

    def footer(self) -> Widget | None:
        """On a phone the panel shows so little that End turn stays out of it."""
        return panel.end_turn(self.button) if self.on_phone else self._way_out()

    def _way_out(self) -> Widget | None:
        card = panel.way_out(self.world, self.undo_button(), self.new_game)
        return card if self.can_act else None

    def _realm_controls(self) -> Widget:
        world = self.world
        studio = Button(
            "Map studio",
            lambda: self.switch_mode("studio"),
            icon="borderlines/studio",
            reason=self.refusal(Reshape(selected(world).name)),
            selected=self.mode == "studio",
            tip="Click any territory to change its terrain.",
        )
        routes = Button(
            "Trade routes",
            lambda: self.switch_mode("routes"),
            icon="borderlines/route",
            reason=self.refusal(),
            selected=self.mode == "routes",
            tip=f"Join two of your territories, for {cost(world, 'link')}: {gives(world, 'link')}.",
        )
        end = None if self.on_phone else panel.end_turn(self.button)
        return section("Realm controls", end, Grid([studio, routes], gap=6))

    def prompt(self) -> Widget | str:
        if self.mode == "studio":
            advice = "Map Studio: click any territory to cycle plains, forest and mountain."
        elif self.mode == "routes" and self._route_start:
            advice = f"Trade Routes: now click the territory to join to {self._route_start.name}."
        elif self.mode == "routes":
            advice = "Trade Routes: click the first of two friendly territories."
        elif self.on_phone:
            return f"{selected(self.world).name} is selected. Tap a land to select it."
        elif self.world.refusal(Reshape(selected(self.world).name)):
            return f"{_HOW_TO_SELECT} {_HOW_TO_GROW}"
        else:
            return f"{_HOW_TO_SELECT} {_HOW_TO_SHAPE} {_HOW_TO_GROW}"
        return Text(advice, "strong", "hint")

    def headline(self) -> str:
        return "Realm united" if self.world.progress.result == "won" else "The realm has fallen"

    def summary(self) -> Widget:
        united_on = self.world.one(Realm).united_on
        story = f"All twelve territories were yours on turn {united_on}."
        return Column([super().summary(), Text(story, align="centre") if united_on else None])

    @property
    def _seed(self) -> int:
        return coast_seed(self.world)

    def _land(self, square: Square) -> Territory:
        return self.world.index(Lands).territories[number_at(square)]


def _centre_of(name: str) -> Point:
    return centre(NAMES.index(name))
