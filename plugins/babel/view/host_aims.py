"""Choosing a Host to hit or to mislead, and the way that one goes."""

from collections.abc import Iterable, Sequence

from ecs import Command, Square
from game.toolkit import Point, Scene, Text, Widget
from plugins.babel.api import FalseProphet, Hit, Spot, Steer, Turn, false_steps
from plugins.babel.view.aims import Aim, Option
from plugins.babel.view.host_art import bearing, draw_trail, host_size, token_of
from plugins.babel.view.places import plus, spread
from plugins.babel.view.situation import Situation, Threat
from plugins.babel.view.style import HALOS, INK, OPTIONS, PREVIEW, Livery, art, die
from plugins.babel.view.tips import host_tip


class _HostAim(Aim):
    turn_label = "Next Host"
    shows_features = False

    def __init__(self, now: Situation, liveries: Sequence[Livery]) -> None:
        super().__init__(now, liveries)
        self.threats = {threat.invader.id: threat for threat in now.threats}

    def must_see(self) -> Sequence[Square]:
        hosts = (one.host for options in self.options.values() for one in options)
        return [*self.options, *(self.threats[number].invader.at for number in hosts)]

    def mark(self, scene: Scene, option: Option) -> None:
        offset, size = token_of(scene, self.now, self.threats[option.host])
        for scale, tint in ((1.8, INK), (1.7, "accent")):
            scene.sprite("ui/disc", option.at, size * scale, z=HALOS, offset=offset, tint=tint)

    def preview(self, scene: Scene, at: Square, option: Option | None) -> None:
        if option:
            threat = self.threats[option.host]
            size = min(0.7, host_size(scene, threat.size) * 1.3)
            layers = ("ui/disc", 1.1, INK), ("ui/ring", 1.15, "accent")
            for sprite, scale, tint in (*layers, (art(threat.invader.kind), 0.95, "#ffffff")):
                scene.sprite(sprite, at, size * scale, z=PREVIEW, offset=option.offset, tint=tint)

    def tip(self, option: Option) -> Widget | str:
        return host_tip(self.threats[option.host])


class HitAim(_HostAim):
    advice = "Give each die to a Host ringed in gold, or accept the suggestion."

    def __init__(self, now: Situation, liveries: Sequence[Livery], face: int | None) -> None:
        super().__init__(now, liveries)
        self.face = face

    def hit_on(self, threat: Threat) -> Hit:
        """With the die that was picked up, or else the lowest that will do."""
        dice = self.world.one(Turn).dice
        enough = (face for face in dice if face >= threat.needed)
        return Hit(self.face or min(enough, default=max(dice)), threat.invader.id)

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
    """Each way that a Host could go is shown by an arrow."""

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
        (start, at), size = self._ends(option), host_size(scene, 0.36)
        draw_trail(scene, start, at, "accent", HALOS)
        scene.sprite("ui/disc", at, size * 1.16, z=OPTIONS, tint=INK)
        scene.sprite("ui/disc", at, size, z=OPTIONS, tint="accent")
        scene.sprite("ui/arrow", at, size * 0.66, z=OPTIONS, tint=INK, angle=bearing(start, at))

    def preview(self, scene: Scene, at: Square, option: Option | None) -> None:
        if option:
            start, to = self._ends(option)
            scene.sprite("ui/ring", start, host_size(scene, 0.85), z=PREVIEW, tint="accent")
            draw_trail(scene, start, to, "accent", PREVIEW)
        super().preview(scene, at, option)

    def tip(self, option: Option) -> Widget:
        name = self.threats[option.host].invader.name
        return Text(f"{self.verb} {name} this way.", "strong", "hint")

    def _ends(self, option: Option) -> tuple[Point, Point]:
        threat = self.threats[option.host]
        return plus(threat.invader.at, threat.offset), plus(option.at, option.offset)


class SteeringAim(_StepAim):
    advice = "Routes tie. Choose a gold arrow to steer a Host, or let Heaven move."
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
