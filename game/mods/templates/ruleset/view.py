from ecs import Position
from game.toolkit import Framing, GenericView, Scene

from .plugin import Robot, Values, distance


class Yard(GenericView):  # which already draws every Look, and plays every command
    def home(self) -> Framing:
        size = self.world.values(Values).size
        return Framing((size / 2 - 0.5, size / 2 - 0.5), size + 1, size + 1, clear_of_hud=True)

    def board(self, scene: Scene) -> None:
        size = self.world.values(Values).size
        scene.sprite("ui/square", self.home().centre, size, tint="good", opacity=0.12)
        chasers = [p.at for _, robot, p in self.world.pairs(Robot, Position) if not robot.wrecked]
        for square in self.targets():
            if any(distance(square, chaser) == 1 for chaser in chasers):
                scene.sprite("ui/warning", square, 0.5, z=1, tint="bad")

    def prompt(self) -> str:
        return "Robots step towards you. Lure them into each other; jump when cornered."
