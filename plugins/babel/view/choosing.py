"""What is being chosen, and what each click and key does about it."""

from collections.abc import Sequence
from functools import partial

from ecs import Command, Square
from game.toolkit import (
    GameView,
    Point,
)
from plugins.babel import api
from plugins.babel.bots.council import steers
from plugins.babel.view import (
    actions,
    controls,
    dialogs,
    framing,
)
from plugins.babel.view.aims import Aim, Option
from plugins.babel.view.host_aims import FalseStepAim, HitAim, ProphetAim, SteeringAim
from plugins.babel.view.land_aims import BeaconAim, BuildingAim, ModAim, TileAim, WallAim
from plugins.babel.view.situation import PAUSES, Situation, has_button
from plugins.babel.view.style import Livery, liveries_of
from plugins.babel.view.wording import DOING


class Choosing(GameView):
    def start(self) -> None:
        self.now = Situation(self.match, self.world, self.seats)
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
        if self.on_phone and self.aim.options and not needed:
            hidden = not any(framing.in_sight(camera, at) for at in self.aim.options)
        back = self._detour and not needed
        if hidden or self.world.progress.over or (camera.framed and (grown or back)):
            camera.frame(self.home())
        self._detour = hidden or (self._detour and not back)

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
    def deciding(self) -> bool:
        return self.can_act and self.now.automatic is None

    @property
    def doing(self) -> str:
        """What goes on while this screen has nothing to decide."""
        waits = self.world.progress.shared and self.others_awaited and self.refusal()
        return waits or DOING[self.now.step]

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
