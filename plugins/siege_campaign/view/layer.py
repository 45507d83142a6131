"""The short run over Siege's view: aiming a relic, tooltips, and answers to events."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from ecs import Event, Square
from game.toolkit import Column, Layer, Scene, Text, Widget
from plugins.siege import api as siege
from plugins.siege_campaign.journey.values import on_the_map
from plugins.siege_campaign.rules.bosses import BossWounded, ShellsFell
from plugins.siege_campaign.rules.landings import EnemyFled
from plugins.siege_campaign.rules.powers import POWERS, Use, targets
from plugins.siege_campaign.rules.reach import Encounter, ambushes, held
from plugins.siege_campaign.rules.strikes import RelicStirred
from plugins.siege_campaign.run import Kit, Run, is_boss, reigning
from plugins.siege_campaign.values import Values
from plugins.siege_campaign.view import field, panel
from plugins.siege_campaign.view.choice import relic_choice
from plugins.siege_campaign.view.style import LIFE, TARGETS, relic_sprite


class CampaignLayer(Layer):
    def __new__(cls, screen: Any) -> Any:
        """The journey has a whole view of its own, and needs nothing over it."""
        return bare if on_the_map((bare := Layer(screen)).world) else super().__new__(cls)

    def start(self) -> None:
        #: The relic that is waiting for its target.
        self.aiming: str | None = None
        self._offered = False

    def changed(self) -> None:
        self.aiming = None
        offered, self._offered = self._offered, bool(self.world.one(Run).offer)
        if self._offered and not offered and self.can_act:
            self.offer()

    def danger(self) -> float:
        return 1 if reigning(self.world) else 0

    def offer(self) -> None:
        self.ask(relic_choice(self))

    def aim(self, name: str) -> None:
        squares = targets(self.world, name)
        advice = POWERS[self.world.index(Kit).held[name].effect]
        if self.aiming == name:
            self.cancel()
        elif squares:
            self.aiming = name
            self.point_at(min(squares, key=partial(siege.distance, self.cursor or squares[0])))
            self.tell(advice)
        else:
            self.tell(f"{advice} There is none now.")

    def click(self, square: Square) -> bool:
        if self.aiming is None:
            return False
        self.play(Use(self.aiming, square))
        return True

    def cancel(self) -> bool:
        was, self.aiming = self.aiming, None
        return was is not None

    def panel(self) -> Widget:
        return panel.heading(self, self.offer, self.aim, self.aiming)

    def board(self, scene: Scene) -> None:
        field.draw_landings(scene, self.world)
        field.draw_boss(scene, self.world)
        field.draw_hindrances(scene, self.world)

    def highlights(self, scene: Scene) -> None:
        for at in targets(self.world, self.aiming) if self.aiming else ():
            scene.sprite("ui/ring", at, 1.4 if at == self.cursor else 1.24, z=TARGETS, tint="hint")

    def tooltip(self, square: Square) -> Widget | None:
        lines = [Text(line, "small", "hint") for line in dict.fromkeys(self._notes(square))]
        return Column(lines, gap=2) if lines and not self.effects.moving else None

    def _notes(self, at: Square) -> Iterator[str]:
        world = self.world
        run, piece, boss = world.one(Run), world.index(siege.Board).pieces.get(at), reigning(world)
        for one in run.landings:
            if one.at == at:
                yield f"An enemy {one.kind} lands here next round."
        if at in run.shelled:
            yield "A shell lands here when you end the turn."
        if piece is None:
            return
        if boss and is_boss(world, piece.kind):
            yield f"{boss.name}. {boss.about}"
        if reason := held(world, at):
            yield reason
        if piece.side == "white" and piece.kind == run.banned:
            yield Encounter(world, at, None).forbids(at) or ""
        if piece.kind == siege.KING and ambushes(world, at):
            yield "Ambush: if one enemy steps aside, the one behind it takes your King."

    def animate(self, events: Sequence[Event]) -> None:
        world, effects = self.world, self.effects
        for event in events:
            match event:
                case RelicStirred():
                    picture = relic_sprite(world, event.relic)
                    name = world.values(Values).relics[event.relic].name
                    effects.float_up(name, event.at, "accent", icon=picture, offset=(0, -1.4))
                    effects.ripple(event.at, "accent", 2)
                case BossWounded(at=(x, y)):
                    effects.knock_away(LIFE, (x, y), (0, 1), 0.8)
                    effects.ripple((x, y), "hint", 3.4, delay=0.1)
                case EnemyFled():
                    for one in event.fled:
                        effects.knock_away(siege.sprite(world, "red", one.kind), one.at, (0, 1))
                case ShellsFell():
                    for at in event.craters:
                        effects.ripple(at, "#ffb347", 2.6)
