from ecs import Position
from game.toolkit import GenericView, Scene

from .plugin import Robot, yard


class Yard(GenericView):  # which already draws the board and every Look, and plays every command
    def board(self, scene: Scene) -> None:
        super().board(scene)
        chasers = {p.at for _, robot, p in self.world.pairs(Robot, Position) if not robot.wrecked}
        for square in self.targets():
            if not chasers.isdisjoint(yard(self.world).neighbours(square)):
                scene.sprite("ui/warning", square, 0.5, z=1, tint="bad")

    def prompt(self) -> str:
        advice = "Robots step towards you. Lure them into each other; jump when cornered."
        return self.headline() if self.world.progress.over else advice
