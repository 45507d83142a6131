from collections.abc import Sequence

from ecs import Event
from game.toolkit import GenericView, Picture, Row, Scene, Text, Widget

from .plugin import LOOKS, Dropped, foresee


class Duel(GenericView):  # which already draws the hexes and the stones, and plays every command
    def highlights(self, scene: Scene) -> None:
        super().highlights(scene)
        if self.cursor is not None and self.cursor in self.targets():
            sprite, _, tint = LOOKS[self.world.progress.active]
            slides, taken = foresee(self.world, self.cursor)
            scene.sprite(sprite, self.centre_of(self.cursor), 0.9, tint=tint, opacity=0.6)
            for slide in slides.items():
                scene.line([self.centre_of(end) for end in slide], "hint", 0.07, dash=0.12)
                scene.sprite("ui/disc", self.centre_of(slide[1]), 0.24, tint="hint")
            for square in taken:
                scene.sprite("ui/cross", self.centre_of(square), 0.6, z=9, tint="bad")

    def footer(self) -> Widget:
        sides = zip(self.world.names, LOOKS, strict=True)
        return Row([w for name, look in sides for w in (Picture(look[0], 26, look[2]), Text(name))])

    def animate(self, events: Sequence[Event]) -> None:
        for event in (event for event in events if isinstance(event, Dropped)):
            self.effects.ripple(self.centre_of(event.at))
            for square in event.taken:
                self.effects.float_up("+1", self.centre_of(square))
