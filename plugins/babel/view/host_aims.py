"""Choosing a Host to hit or to mislead, and the way that one goes."""

from collections.abc import Iterable, Sequence

from ecs import Command, Square
from game.toolkit import Scene, Text, Widget
from plugins.babel.api import FalseProphet, Hit, Spot, Steer, Turn, false_steps
from plugins.babel.view.aims import Aim, Option
from plugins.babel.view.host_art import draw_trail, host_size
from plugins.babel.view.places import plus, spread
from plugins.babel.view.situation import Situation, Threat
from plugins.babel.view.style import CREAM, INK, OPTIONS, PREVIEW, Livery, art, die
from plugins.babel.view.tips import host_tip


class _HostAim(Aim):
    turn_label = "Next Host"

    def __init__(self, now: Situation, liveries: Sequence[Livery]) -> None:
        super().__init__(now, liveries)
        self.threats = {threat.invader.id: threat for threat in now.threats}

    def mark(self, scene: Scene, option: Option) -> None:
        size = host_size(scene, self.threats[option.host].size) * 1.25
        scene.sprite("ui/glow", option.at, size * 1.7, z=OPTIONS, offset=option.offset, tint=CREAM)
        scene.sprite("ui/ring", option.at, size, z=OPTIONS, offset=option.offset, tint="accent")

    def preview(self, scene: Scene, at: Square, option: Option | None) -> None:
        if option:
            threat = self.threats[option.host]
            size = host_size(scene, threat.size) * 1.3
            layers = ("ui/disc", 1.1, INK), ("ui/ring", 1.15, "accent")
            for sprite, scale, tint in (*layers, (art(threat.invader.kind), 0.95, "#ffffff")):
                scene.sprite(sprite, at, size * scale, z=PREVIEW, offset=option.offset, tint=tint)

    def tip(self, option: Option) -> Widget | str:
        return host_tip(self.world, self.threats[option.host])


class HitAim(_HostAim):
    advice = "Give each die to a ringed Host, or accept the suggestion."

    def __init__(self, now: Situation, liveries: Sequence[Livery], face: int | None) -> None:
        super().__init__(now, liveries)
        self._face = face

    def hit_on(self, threat: Threat) -> Hit:
        """With the die that was picked up, or else the lowest that will do."""
        dice = self.world.one(Turn).dice
        enough = (face for face in dice if face >= threat.needed)
        return Hit(self._face or min(enough, default=max(dice)), threat.invader.id)

    def list_options(self) -> Iterable[Option]:
        for number, threat in self.threats.items():
            if self.world.refusal(hit := self.hit_on(threat)) is None:
                yield Option(threat.invader.at, hit, threat.offset, number)

    def attempt(self, at: Square) -> Command | None:
        return next((self.hit_on(one) for one in self.now.threats if one.invader.at == at), None)

    def preview(self, scene: Scene, at: Square, option: Option | None) -> None:
        super().preview(scene, at, option)
        if option:
            threat = self.threats[option.host]
            size, face = host_size(scene, threat.size), self.hit_on(threat).face
            corner = plus(option.offset, (0.55, -0.5), size)
            scene.sprite(die(face), at, size * 0.65, z=PREVIEW, offset=corner, angle=12)


class ProphetAim(_HostAim):
    advice = "False Prophet: choose the Host to lead astray."

    def list_options(self) -> Iterable[Option]:
        return [
            Option(threat.invader.at, None, threat.offset, number)
            for number, threat in self.threats.items()
            if false_steps(self.world, threat.invader)
        ]


class _StepAim(_HostAim):
    """Each way that a Host could go is shown by its ghost."""

    turn_label = "Next way"
    verb = ""

    def ways(self) -> list[tuple[int, Spot, Command]]:
        """Each Host's id, where it would go, and the command that sends it."""
        raise NotImplementedError

    def list_options(self) -> Iterable[Option]:
        ways = self.ways()
        places = spread(self.world, [spot for _, spot, _ in ways])
        for (host, spot, command), (offset, _) in zip(ways, places, strict=True):
            yield Option(spot[0], command, offset, host)

    def mark(self, scene: Scene, option: Option) -> None:
        at, offset, size = option.at, option.offset, host_size(scene, 0.46)
        self._trail(scene, option, OPTIONS)
        ghost = art(self.threats[option.host].invader.kind)
        scene.sprite("ui/disc", at, size, z=OPTIONS, offset=offset, tint=INK, opacity=0.75)
        scene.sprite(ghost, at, size * 0.8, z=OPTIONS, offset=offset, opacity=0.65)
        scene.sprite("ui/ring", at, size * 1.1, z=OPTIONS, offset=offset, tint="accent")

    def preview(self, scene: Scene, at: Square, option: Option | None) -> None:
        if option:
            self._trail(scene, option, PREVIEW)
        super().preview(scene, at, option)

    def tip(self, option: Option) -> Widget:
        name = self.threats[option.host].invader.name
        return Text(f"{self.verb} {name} this way.", "strong", "hint")

    def _trail(self, scene: Scene, option: Option, z: float) -> None:
        threat = self.threats[option.host]
        start = plus(threat.invader.at, threat.offset)
        draw_trail(scene, start, plus(option.at, option.offset), "accent", z)


class SteeringAim(_StepAim):
    advice = "Routes tie. Choose a ringed way to steer a Host, or let Heaven move."
    verb = "Steer"

    def ways(self) -> list[tuple[int, Spot, Command]]:
        ties = self.now.ties.items()
        return [(host, spot, Steer(host, *spot)) for host, spots in ties for spot in spots]


class FalseStepAim(_StepAim):
    verb = "Lead"

    def __init__(self, now: Situation, liveries: Sequence[Livery], seat: int, host: int) -> None:
        super().__init__(now, liveries)
        self._seat, self._invader = seat, self.threats[host].invader
        self.advice = f"False Prophet: choose where {self._invader.name} steps."

    def ways(self) -> list[tuple[int, Spot, Command]]:
        host, spots = self._invader.id, false_steps(self.world, self._invader)
        return [(host, spot, FalseProphet(self._seat, host, *spot)) for spot in spots]
