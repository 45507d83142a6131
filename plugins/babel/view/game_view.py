"""The BABEL view: the board, the words and the scenes."""

from collections.abc import Sequence
from math import dist

from ecs import Command, Event, Result, Square
from game.toolkit import (
    Card,
    Cutscene,
    Framing,
    Scene,
    Scroll,
    Text,
    Widget,
    draw_backdrop,
)
from plugins.babel import api
from plugins.babel.rules.schemes import PlayScheme
from plugins.babel.rules.wrath import flood_round
from plugins.babel.view import (
    actions,
    animation,
    controls,
    cutscenes,
    dialogs,
    framing,
    monument,
    omens,
    panel,
    results,
    status,
    wording,
)
from plugins.babel.view.account import Account
from plugins.babel.view.choosing import Choosing
from plugins.babel.view.host_art import draw_hosts, draw_routes, draw_unseen
from plugins.babel.view.land_aims import BuildingAim, TileAim
from plugins.babel.view.land_art import draw_land, outline
from plugins.babel.view.spectacle import Theatre
from plugins.babel.view.style import CREAM, HALOS, PLANKS, THEME
from plugins.babel.view.tips import square_tip
from plugins.babel.view.tower_art import draw_tower

_ROUNDS_OF_DREAD = 3
_PANEL = 416.0
_LEAST_WIDTH_FOR_MONUMENT = 1100


class BabelView(Choosing):
    theme = THEME
    zoom_spans = 3.0, 40.0

    def start(self) -> None:
        super().start()
        self.account = Account()

    def changed(self) -> None:
        super().changed()
        self.account.rewind(len(self.match))

    def danger(self) -> float:
        """Each Host counts for more the sooner it strikes, and so do lightning and the Flood."""
        if api.fury(self.world).lightning:
            return 1
        dues = [threat.due for threat in self.now.threats if threat.due is not None]
        flood = flood_round(self.world)
        if flood is not None and flood - self.world.progress.round < _ROUNDS_OF_DREAD:
            return 1
        return min(1, sum(0.6 / max(1, due) for due in dues))

    @property
    def has_monument(self) -> bool:
        return self.window_size[0] >= _LEAST_WIDTH_FOR_MONUMENT and not self.narrow

    @property
    def panel_width(self) -> float:  # type: ignore[override]
        return _PANEL + (monument.WIDTH + monument.GAP if self.has_monument else 0)

    # The board

    def home(self) -> Framing:
        needed = self.aim.must_see()
        if self.on_phone and not needed:  # The land may have outgrown the view on every side.
            needed = sorted(self.aim.options, key=lambda at: dist(at, api.BABEL))[:1]
        return framing.home(self.now.bounds, self.camera, needed)

    def backdrop(self) -> None:
        draw_backdrop(PLANKS, self.camera)

    def board(self, scene: Scene) -> None:
        draw_land(scene, self.now, self.liveries)
        draw_tower(scene, self.world, self.liveries)
        self.aim.mark_all(scene)
        draw_hosts(scene, self.now)

    def highlights(self, scene: Scene) -> None:
        at = self.cursor
        if at is None:
            return
        if self.aim.shows_features and (feature := api.feature_at(self.world, at)):
            outline(scene, feature.squares, "bad" if feature in self.now.occupied else CREAM)
        draw_routes(scene, self.world, self.now.stacks.get(at, []), "accent", HALOS)
        self.aim.preview(scene, at, self.option_at(at))

    def edges(self, scene: Scene) -> None:
        draw_unseen(scene, self.camera, self.now.threats)

    def animate(self, events: Sequence[Event]) -> None:
        theatre = Theatre(self.world, self.liveries, self.camera, self.effects, self.show)
        animation.animate(theatre, events, self.announce)
        self.account.hear(self.world, events, len(self.match))
        for event in events:
            if isinstance(event, api.SchemeDrawn) and event.seat in self.seats and self.can_act:
                alone = self.now.alone or len(self.seats) == 1
                dialogs.drawn(self.world, event.seat, event.card, self.ask, alone=alone)

    def ending(self, outcome: Result) -> Cutscene:
        """Everyone lives or nobody does, whoever takes the glory."""
        builders = [self.liveries[seat] for seat in self.world.one(api.Babel).pieces]
        if self.world.progress.result == "won":
            return cutscenes.finale(self.world, builders)
        return cutscenes.defeat(self.world, builders, flooded=not results.breached(self.world))

    def squares_of(self, command: Command) -> Sequence[Square]:
        match command:
            case api.BuildWall() | api.SecondWall():
                return [command.at, api.beyond(command.at, command.edge)]
            case api.Hit() if invader := api.host_numbered(self.world, command.host):
                return [invader.at]
            case api.RaiseBabel():
                return [api.BABEL]
        return super().squares_of(command)

    def mark_hint(self, scene: Scene, square: Square) -> None:
        """A pale ring alone is lost on the desert."""
        for size in (1.04, 1.26):
            scene.sprite("ui/ring", square, size, z=HALOS, tint="background")
        super().mark_hint(scene, square)

    def control_for(self, command: Command) -> str | None:
        match command:
            case api.Action() if command.name != self.building:
                return actions.key_of(command.name)
            case PlayScheme():
                return controls.scheme_key(command.holder(self.world))
            case api.Continue() | api.Heaven():
                return controls.ONWARD
        return None

    # Words

    def hud(self) -> Widget:
        world, narrow, seats = self.world, self.narrow, self.seats
        omen = omens.chip(world, self.ask, narrow=narrow)
        stores = status.own_stores(world, seats[0]) if self.on_phone and len(seats) == 1 else None
        return status.chips(world, omen, stores, narrow=narrow, monument=self.has_monument)

    def panel(self) -> Widget:
        return panel.panel(self, self.account, has_monument=self.has_monument)

    def footer(self) -> Widget | None:
        """A finger's tooltip, while there are squares to choose from that it must not cover."""
        square = self.cursor
        if square is None or not self._tips_in_panel or not (tip := self._tip(square)):
            return None
        tip = Text(tip, "small") if isinstance(tip, str) else tip
        tip = tip if self.option_at(square) else Scroll(tip, "tip", height=84)
        return Card(tip, border="muted", padding=6, radius=7)

    def prompt(self) -> Widget:
        livery = self.liveries[self.now.active]
        return wording.prompt(
            self.aim, livery, self.doing, deciding=self.deciding, on_phone=self.on_phone
        )

    @property
    def _tips_in_panel(self) -> bool:
        return self.device == "touch" and bool(self.aim.options)

    def tooltip(self, square: Square) -> Widget | str | None:
        return None if self._tips_in_panel else self._tip(square)

    def _tip(self, square: Square) -> Widget | str | None:
        option = self.option_at(square)
        if tip := option and self.aim.tip(option):
            return tip
        # It would cover the gains that float up from a square that was just played.
        return None if self.effects.moving else square_tip(self.now, self.liveries, square)

    def read_out(self, square: Square) -> str:
        land = wording.land(self.world, square, self.option_at(square))
        return f"{super().read_out(square)}: {land}"

    def tooltip_below(self, square: Square) -> bool:
        """Away from Babel, so that it never hides a Host's route."""
        return square[1] <= 0

    def named_by_tooltip(self, square: Square) -> Sequence[Square]:
        """Both sides of a Wall, a Host that is being led, and the routes and feature spoken of."""
        option, feature = self.option_at(square), api.feature_at(self.world, square)
        if option and option.command and not isinstance(self.aim, TileAim | BuildingAim):
            led = api.host_numbered(self.world, option.host)
            return [*self.squares_of(option.command), *([led.at] if led else [])]
        ahead = [at for threat in self.now.stacks.get(square, []) for at, _ in threat.route[:3]]
        near = [at for at in (feature.squares if feature else ()) if dist(at, square) < 2]
        return [*ahead, *near]

    def phrase(self, command: Command) -> str:
        return wording.phrase(self.world, command) or super().phrase(command)

    def headline(self) -> str:
        return results.headline(self.world)

    def summary(self) -> Widget:
        return results.summary(self.world, self.liveries)
