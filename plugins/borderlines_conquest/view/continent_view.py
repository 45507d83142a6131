"""The view of a continent: choose a land on the map, and act on it."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from ecs import Command, Event, Square
from game.toolkit import (
    Action,
    Answer,
    Button,
    Column,
    Dialog,
    Framing,
    GameView,
    Grid,
    Point,
    Scene,
    Text,
    Widget,
    mix,
    section,
)
from plugins.borderlines.api import End, IncomeCollected, Recruit, Recruited
from plugins.borderlines_conquest.continent import words
from plugins.borderlines_conquest.continent.battles import (
    Attack,
    Battle,
    Fought,
    Repulsed,
    forecast,
)
from plugins.borderlines_conquest.continent.components import (
    Continent,
    Land,
    Map,
    Owner,
    Rival,
)
from plugins.borderlines_conquest.continent.crowns import (
    Claimed,
    ContinentWon,
    RealmFell,
    turns_to_go,
)
from plugins.borderlines_conquest.continent.diplomacy import Deal
from plugins.borderlines_conquest.continent.economy import (
    CaravanHalted,
    CaravanSent,
    Raise,
    Raised,
    Trade,
)
from plugins.borderlines_conquest.continent.orders import LandOrder, who
from plugins.borderlines_conquest.continent.words import sprite
from plugins.borderlines_conquest.view import ground, marks, panel
from plugins.borderlines_conquest.view.battle import Fight, Force, show_fight
from plugins.borderlines_conquest.view.shapes import Shapes, shapes

_SECONDS_OF_YOUR_BATTLE, _SECONDS_OF_ANOTHER = 1.5, 0.9


class ContinentView(GameView):
    """A land's square is the hex at its heart."""

    panel_width = 392.0
    zoom_spans = 1.5, 8.0
    special_label = "Recruit"

    def start(self) -> None:
        self._chosen: Square | None = None
        self._battles: list[Battle] = []
        self._marches_under_way = False
        self.changed()

    def changed(self) -> None:
        self._battles, self._turn_just_ended = forecast(self.world), False

    def danger(self) -> float:
        """Anybody's claim to the continent, or marches on the player's lands."""
        if self.world.one(Continent).claimant:
            return 1
        ours = [battle for battle in self._battles if battle.target.owner == "player"]
        return min(1, sum(0.6 if battle.falls else 0.35 for battle in ours))

    # The map

    def home(self) -> Framing:
        (x, y), (width, height) = self._shapes.middle, self._shapes.size
        return Framing((x, y - 0.03), width + 0.12, height + 0.14, clear_of_hud=True)

    def board(self, scene: Scene) -> None:
        ground.draw_ground(scene, self._map, self._shapes, colour_blind=self.colour_blind)
        marks.draw_marks(scene, self.world, self._shapes)

    def edges(self, scene: Scene) -> None:
        """The next marches wait until the last have been fought."""
        self._marches_under_way &= self.effects.moving
        for battle in () if self._marches_under_way else self._battles:
            marks.draw_march(scene, self._shapes, battle, self._colour(battle.attacker))

    def highlights(self, scene: Scene) -> None:
        for square, colour, pixels in (self.cursor, "#dfe8dc", 2), (self._chosen, "#fff3b8", 3.5):
            if land := self._land(square):
                ground.outline(scene, self._shapes, land, colour, pixels)

    def mark_cursor(self, scene: Scene, square: Square) -> None:
        if self.device != "touch":
            at, size = self.centre_of(square), marks.unit(scene) * 2.8
            scene.sprite("ui/corners", at, size, z=ground.NUMBERS + 1)

    def mark_hint(self, scene: Scene, square: Square) -> None:
        at, size = self.centre_of(square), marks.unit(scene) * 2.8
        scene.sprite("ui/ring", at, size, z=ground.NUMBERS + 1, tint="hint")

    def animate(self, events: Sequence[Event]) -> None:
        delay, home = 0.0, self._map.capital("player") or self._map.lands[0]
        for event in events:
            match event:
                case Fought():
                    delay += self._fight(event, delay)
                case Raised():
                    self.effects.ripple(self.centre_of(event.at), size=0.9, delay=delay)
                case CaravanSent():
                    self._float(f"+{event.gold}", event.at, "good", icon=panel.GOLD)
                case CaravanHalted():
                    self._float("Caravan halted", event.at, "bad", delay)
                case Recruited():
                    self._float(f"+{event.army}", self._map.square(home), "good", icon=panel.ARMY)
                case IncomeCollected():
                    self._chosen, self._turn_just_ended = None, True
                    if gold := event.gained.gold:
                        self._float(f"+{gold}", self._map.square(home), "good", delay, panel.GOLD)
                case Claimed():
                    title = "You claim" if event.owner == "player" else f"{who(event.owner)} claims"
                    self.announce(
                        f"{title} the continent", words.claim(self.world) or "", sprite("crown")
                    )
                case ContinentWon():
                    for land in self._map.lands:
                        wave = delay + 0.15 * self._map.steps(home, land)
                        self.effects.ripple(self._shapes.centres[land.number], size=1.3, delay=wave)
                    self.announce("The continent is yours", "", sprite("crown"))
                case RealmFell():
                    title = (
                        f"{who(event.loser)} {'surrenders' if event.surrendered else 'has fallen'}"
                    )
                    self.announce(title, event.describe(self.world), sprite(event.loser))

    def _fight(self, event: Fought, delay: float) -> float:
        """Returns how long it takes. Until it is decided, the land keeps its old colour."""
        sides = event.attacker, event.defender
        attacker, defender = (
            Force(self._colour(owner), sprite(owner), strength, lost)
            for owner, strength, lost in (
                (event.attacker, event.strength, event.slain),
                (event.defender, event.defence, event.losses),
            )
        )
        taken = not isinstance(event, Repulsed)
        verdict = "good" if sides[not taken] == "player" else "bad"
        way = self.centre_of(event.start), self.centre_of(event.at)
        fight = Fight(*way, attacker, defender, taken, verdict if "player" in sides else "text")
        seconds = _SECONDS_OF_YOUR_BATTLE if "player" in sides else _SECONDS_OF_ANOTHER
        decided = show_fight(self, fight, seconds, delay)
        land, drawn = self._map.named(event.land), self._shapes
        self.effects.add(
            decided, lambda scene, _: ground.cover(scene, drawn, land, defender.colour)
        )
        self._marches_under_way |= event.attacker != "player"
        return seconds

    def _float(self, text: str, at: Square, colour: str, delay: float = 0, icon: str = "") -> None:
        size = 15 / self.camera.zoom
        self.effects.float_up(
            text, self.centre_of(at), colour, icon=icon, size=size, offset=(0, size), delay=delay
        )

    # Where things are

    def pick(self, square: Square, within: Point) -> Square | None:
        land = self._shapes.land_at((square[0] + within[0], square[1] + within[1]))
        return None if land is None else self._map.atlas.hearts[land]

    def step(self, square: Square, dx: int, dy: int) -> Square:
        """The nearest land that way, where a step aside counts for more than a step ahead."""
        x, y = self.centre_of(square)

        def effort(other: Square) -> float:
            to_x, to_y = self.centre_of(other)
            ahead, aside = (to_x - x) * dx + (to_y - y) * dy, abs((to_x - x) * dy - (to_y - y) * dx)
            return math.hypot(ahead, 1.6 * aside) if ahead > 0.4 * aside else math.inf

        nearest = min(self._map.atlas.hearts, key=effort)
        return nearest if effort(nearest) < math.inf else square

    def centre_of(self, square: Square) -> Point:
        land = self._land(square)
        return self._shapes.centres[land.number] if land else self._shapes.middle

    def targets(self) -> Sequence[Square]:
        """The lands that you can take or trade with now, and then your own."""
        chart = self._map
        abroad = [
            chart.named(c.land) for c in self.world.legal(Attack, Trade) if isinstance(c, LandOrder)
        ]
        return list(dict.fromkeys(map(chart.square, [*abroad, *chart.of("player")])))

    def squares_of(self, command: Command) -> Sequence[Square]:
        if isinstance(command, LandOrder) and command.land in self._map.atlas.names:
            return [self._map.square(self._map.named(command.land))]
        return []

    def entities_at(self, square: Square) -> Sequence[int]:
        return [entity for entity, land in self.world.each(Land) if land is self._land(square)]

    def phrase(self, command: Command) -> str:
        match command:
            case Raise():
                return f"Build a {command.kind} in {command.land}"
            case Trade():
                return f"Send a caravan to {command.land}"
            case Attack():
                return f"Attack {command.land}"
            case Deal():
                return (
                    f"Pay {command.rival} {'for a truce' if command.kind == 'truce' else 'tribute'}"
                )
        return panel.label_of(command)

    def control_for(self, command: Command) -> str | None:
        ready = not isinstance(command, LandOrder) or self._chosen in self.squares_of(command)
        return panel.key_of(command) if ready else None

    # Input

    def click(self, square: Square) -> None:
        """Choosing a land twice attacks it. Keys and pads are taken on to its other orders."""
        if (land := self._land(square)) is None:
            return
        again, self._chosen = square == self._chosen, square
        attack = Attack(self._map.name(land))
        if again and land.owner != "player" and self.device != "touch":
            self.play(attack)
            return
        self.sound("select")
        self._reveal_card()
        if self.device in ("keyboard", "gamepad") and self.can_act:
            if land.owner == "player":
                self.focus("Market")
            elif land.site:
                self.focus("Caravan" if self.refusal(attack) else "Attack")

    def previews(self, square: Square) -> bool:
        return False

    def cancel(self) -> bool:
        was, self._chosen = self._chosen, None
        return was is not None

    def special(self) -> None:
        self.play(Recruit())

    def end_turn(self) -> None:
        """It cannot be undone, so a fatal press or a second one is asked about."""
        falling, end = self._falling(), partial(self.play, End())
        if self.can_act and falling and falling[0].site == "capital":
            question = "Your capital will fall", "If you end the turn now, the war is lost."
        elif self.can_act and self._turn_just_ended:
            question = "End this turn too?", "You have given no orders since the last one ended."
        else:
            end()
            return
        answers = Answer("Go back", style="primary"), Answer("End turn anyway", end, "danger")
        self.ask(Dialog(*question, answers))

    def _button(self, command: Command, **more: Any) -> Widget:
        def press() -> None:
            if isinstance(command, End):
                self.end_turn()
            elif self.play(command) and isinstance(command, LandOrder):
                self.focus(None)

        label, key = panel.label_of(command), panel.key_of(command)
        return Button(label, press, reason=self.refusal(command), key=key, **more)

    def _show(self, land: Land) -> None:
        self._chosen = self._map.square(land)
        self._reveal_card()
        self.point_at(self._chosen)

    def _reveal_card(self) -> None:
        """Under a phone's map, the panel may have been scrolled past it."""
        if self.device == "touch":
            self.focus("Land")
            self.focus(None)

    # Words

    def hud(self) -> Widget:
        return panel.chips(self.world, brief=self.narrow)

    def panel(self) -> Widget:
        world, land = self.world, self._land(self._chosen)
        threats = [battle for battle in self._battles if battle.target.owner == "player"]
        rivals = [
            panel.rival_card(
                world, rival, mix(self._colour(rival.plan), "#ffffff", 0.15), self._button
            )
            for rival in world.all(Rival)
        ]
        prizes = [
            panel.prize_card(world, each, self._colour(each.owner), self._show)
            for each in self._map.lands
            if each.crown and each.site != "capital"
        ]
        parts = [
            panel.land_card(world, land, self._button) if land and self.narrow else None,
            *(panel.march_card(world, battle, self._show) for battle in threats),
            *rivals,
            section("Crown lands, besides the capitals", Column(prizes, gap=4)) if prizes else None,
            self.log(120 if self.narrow else 70, grow=1),
        ]
        return Grid(parts, least_width=330) if self.narrow else Column(parts, grow=1)

    def footer(self) -> Widget:
        end = self._button(End(), style="primary", icon="ui/end-turn", shortcut=Action.END_TURN)
        land = None if self.narrow else self._land(self._chosen)
        always = Grid([panel.recruit_button(self.world, self._button), end], gap=6)
        return Column([panel.land_card(self.world, land, self._button) if land else None, always])

    def read_out(self, square: Square) -> str:
        """The tooltip names any other land."""
        land = self._land(square)
        return f"{self._map.name(land)}, chosen" if land and square == self._chosen else ""

    def tooltip(self, square: Square) -> Widget | None:
        if (land := self._land(square)) is None or square == self._chosen or self.device == "touch":
            return None
        marches = [
            Text(
                f"{who(b.attacker)} sends {b.strength}. {words.outlook(self.world, b)}",
                "small",
                "bad",
            )
            for b in self._battles
            if b.target is land
        ]
        return Column([*panel.facts(self.world, land), *marches], gap=1)

    def prompt(self) -> Widget | str:
        land, world = self._land(self._chosen), self.world
        if world.progress.over:
            return self.headline() + "."
        falling = self._falling()
        if falling and falling[0].site == "capital":
            return Text("Your capital will fall if you end the turn now.", "strong", "bad")
        if claim := words.claim(world):
            return Text(claim, "strong", "hint")
        if land and land.owner != "player":
            attack = Attack(self._map.name(land))
            how = (
                "Press Attack to take it."
                if self.device == "touch"
                else "Click it again to take it."
            )
            return world.refusal(attack) or how
        if falling:
            return Text(
                f"You will lose {' and '.join(map(self._map.name, falling))}.", "strong", "bad"
            )
        if world.legal(Attack):
            return "Click a pale number to attack, or your land to build."
        return "Recruit, click your land to build, or end the turn."

    def headline(self) -> str:
        if self.world.progress.result == "won":
            return "The continent is yours"
        if self._map.capital("player") is None:
            return "Your capital has fallen"
        claimant = self.world.one(Continent).claimant
        if claimant and turns_to_go(self.world) <= 0:
            return f"{who(claimant)} holds the crowns"
        return "The war is lost"

    def _falling(self) -> list[Land]:
        """Your lands that the marches will take, the capital first."""
        return [b.target for b in self._battles if b.falls and b.target.owner == "player"]

    def _colour(self, owner: Owner) -> str:
        return ground.colour_of(owner, colour_blind=self.colour_blind)

    @property
    def _map(self) -> Map:
        return self.world.index(Map)

    @property
    def _shapes(self) -> Shapes:
        return shapes(self.world.one(Continent).number)

    def _land(self, square: Square | None) -> Land | None:
        number = None if square is None else self._map.atlas.cells.get(square)
        return None if number is None else self._map.lands[number]
