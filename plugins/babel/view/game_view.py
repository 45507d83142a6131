"""The BABEL view: what is being chosen, and what each click and key does about it."""

from collections.abc import Sequence
from functools import partial
from math import dist

from ecs import Command, Event, Result, Square
from game.toolkit import (
    Card,
    Cutscene,
    Framing,
    GameView,
    Point,
    Scene,
    Scroll,
    Text,
    Widget,
    draw_backdrop,
)
from plugins.babel import api
from plugins.babel.bots.council import steers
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
from plugins.babel.view.aims import Aim, Option
from plugins.babel.view.host_aims import FalseStepAim, HitAim, ProphetAim, SteeringAim
from plugins.babel.view.host_art import draw_hosts, draw_routes, draw_unseen
from plugins.babel.view.land_aims import BeaconAim, BuildingAim, ModAim, TileAim, WallAim
from plugins.babel.view.land_art import draw_land, outline
from plugins.babel.view.situation import PAUSES, Situation, has_button
from plugins.babel.view.spectacle import Theatre
from plugins.babel.view.style import CREAM, HALOS, PLANKS, THEME, Livery, liveries_of
from plugins.babel.view.tips import square_tip
from plugins.babel.view.tower_art import draw_tower

_ROUNDS_OF_DREAD = 3
_PANEL = 416.0
_LEAST_WIDTH_FOR_MONUMENT = 1100


class BabelView(GameView):
    theme = THEME
    zoom_spans = 3.0, 40.0

    def start(self) -> None:
        self.now = Situation(self.match, self.world, self.seats)
        self.account, self.showing_log = Account(), False
        self._put_everything_down()
        #: Whether the camera has left the usual view, to show what must be chosen from.
        self._detour = False

    def changed(self) -> None:
        before, self.now = self.now, Situation(self.match, self.world, self.seats)
        self._put_everything_down()
        self._keep_in_sight(grown=before.bounds != self.now.bounds)
        if self.deciding:
            self.focus(self._first_control())
            if (before.step, before.active) != (self.now.step, self.now.active):
                self.panel_to_top()

    def _keep_in_sight(self, *, grown: bool = False) -> None:
        """What must be chosen from, and the end, are worth leaving the player's own view for."""
        camera, needed = self.camera, self.aim.must_see()
        hidden = not all(framing.in_sight(camera, at) for at in needed)
        back = self._detour and not needed
        if hidden or self.world.progress.over or (camera.framed and (grown or back)):
            camera.frame(self.home())
        self._detour = hidden or (self._detour and not back)

    def danger(self) -> float:
        """Each Host counts for more the sooner it strikes, and so do lightning and the Flood."""
        if api.fury(self.world).lightning:
            return 1
        dues = [threat.due for threat in self.now.threats if threat.due is not None]
        flood = flood_round(self.world)
        if flood is not None and flood - self.world.progress.round < _ROUNDS_OF_DREAD:
            return 1
        return min(1, sum(0.6 / max(1, due) for due in dues))

    def _put_everything_down(self) -> None:
        #: The building, "wall" or mod's action that a place is being chosen for.
        self.building: str | None = None
        #: The die that has been picked up.
        self.face: int | None = None
        #: The seat whose False Prophet is being aimed.
        self.prophet: int | None = None
        self._misled: int | None = None
        self._aim: Aim | None = None

    def _first_control(self) -> str | None:
        if self.now.step == "action":
            first = next((a for a in ("babel", "attack") if not self.now.reasons[a]), "babel")
            return actions.key_of(first)
        return controls.ONWARD if self.now.step in (*PAUSES, "hits") else None

    @property
    def has_monument(self) -> bool:
        return self.window_size[0] >= _LEAST_WIDTH_FOR_MONUMENT and not self.narrow

    @property
    def panel_width(self) -> float:  # type: ignore[override]
        return _PANEL + (monument.WIDTH + monument.GAP if self.has_monument else 0)

    @property
    def deciding(self) -> bool:
        return self.can_act and self.now.automatic is None

    @property
    def liveries(self) -> list[Livery]:
        return liveries_of(self.match, colour_blind=self.colour_blind)

    @property
    def aim(self) -> Aim:
        """What a click on the board chooses now."""
        if self._aim is None:
            self._aim = self._new_aim()
            self.special_label = self._aim.turn_label
        return self._aim

    def _new_aim(self) -> Aim:
        given = self.now, self.liveries
        if not self.deciding:
            return Aim(*given)
        if self.prophet is not None:
            if self._misled is None:
                return ProphetAim(*given)
            return FalseStepAim(*given, self.prophet, self._misled)
        if self.building:
            aimed = BuildingAim if self.building in api.BUILDINGS else ModAim
            return WallAim(*given) if self.building == "wall" else aimed(*given, self.building)
        if self.now.step == "hits":
            return HitAim(*given, self.face)
        by_step = {"place": TileAim, "wall": WallAim, "beacon": BeaconAim}
        return by_step.get(self.now.step, SteeringAim if self.now.ties else Aim)(*given)

    def _take_aim(self) -> None:
        """After a choice that changes what the board offers."""
        self._aim = None
        self.redraw_board()
        self._keep_in_sight()
        if self.on_phone:
            self.panel_to_top()
        if self.device in ("keyboard", "gamepad") and (targets := self.targets()):
            self.point_at(next((at for at in targets if at == self.cursor), targets[0]))

    def option_at(self, square: Square) -> Option | None:
        return self.aim.chosen(square, self._pointer)

    @property
    def _pointer(self) -> Point | None:
        return self.within if self.device in ("mouse", "touch") else None

    def choice_at(self, square: Square) -> Option | None:
        return self.option_at(square)

    # Input

    def click(self, square: Square) -> None:
        option = self.option_at(square)
        if option and option.command is None:
            self._misled = option.host
            self._take_aim()
        elif not option and (reason := self.aim.misclick(square)):
            self.sound("refuse")
            self.tell(reason)
        elif command := option.command if option else self.aim.attempt(square):
            self.play(command)
        elif self.deciding and self.device != "mouse" and not self.aim.options:
            self.focus(self._first_control())

    def previews(self, square: Square) -> bool:
        return square in self.aim.options

    def turns(self, square: Square) -> bool:
        return self.aim.choices_at(square) > 1

    def special(self) -> None:
        self.aim.turn(self.cursor, self._pointer)

    def cancel(self) -> bool:
        if isinstance(self.aim, TileAim) and self.device == "mouse":
            self.special()
            return True
        if (self.building, self.face, self.prophet) == (None, None, None):
            return False
        self._put_everything_down()
        self.redraw_board()
        self.focus(self._first_control())
        return True

    def end_turn(self) -> None:
        onward = {
            "action": api.Pass(),
            "heaven": api.Heaven(),
            "confusion": api.Continue(),
            "bonus": api.Continue(),
        }
        step = self.now.step
        if not self.can_act:
            return
        if step == "hits":
            self._accept_suggestion()
        elif step in onward:
            # Somebody who has yet to pass may be steering, so the ties are left to the last.
            ties = () if self.others_awaited else self.now.ties
            for steer in [one for one in steers(self.world) if one.host in ties]:
                self.play(steer)
            self.play(onward[step])
        else:
            self.tell(api.PROMPTS[step])

    def _accept_suggestion(self) -> None:
        for command in (*api.suggested_hits(self.world), api.Done()):
            if self.now.step == "hits":
                self.play(command)

    def take(self, action: str) -> None:
        if action == "barter":
            self.ask(dialogs.barter(self.world, self.play))
        elif (kind := api.actions_of(self.world)[action]).__struct_fields__:
            self.building = None if self.building == action else action
            self._take_aim()
        else:
            self.play(kind())

    def pick_up(self, face: int) -> None:
        self.face, self._aim = None if self.face == face else face, None
        self.redraw_board()

    def play_scheme(self, seat: int, card: str) -> None:
        if card == api.FalseProphet.card:
            self.prophet, self._misled = seat, None
            self._take_aim()
        else:
            self.play(self.now.plays[seat, card])

    def show_hand(self, seat: int) -> None:
        playable = [card for holder, card in self.now.plays if holder == seat and self.can_act]
        play = partial(self.play_scheme, seat)
        self.ask(dialogs.schemes(self.match.view(seat), seat, playable, play))

    def finish_attack(self) -> None:
        if hits := api.suggested_hits(self.world):
            self.ask(dialogs.wasted_hits(len(hits), self.end_turn, partial(self.play, api.Done())))
        else:
            self.play(api.Done())

    def offers(self, kind: type[Command]) -> bool:
        return has_button(kind)

    def automatic(self) -> Command | None:
        return self.now.automatic

    def targets(self) -> Sequence[Square]:
        hosts = (threat.invader.at for threat in self.now.threats)
        return self.aim.targets() or list(dict.fromkeys([*hosts, api.BABEL]))

    # The board

    def home(self) -> Framing:
        return framing.home(self.now.bounds, self.camera, self.aim.must_see())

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
        self.account.hear(self.world, events)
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
        return panel.panel(self)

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
        return wording.prompt(self.aim, livery, deciding=self.deciding, on_phone=self.on_phone)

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
