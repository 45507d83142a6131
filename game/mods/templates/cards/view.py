from ecs import CardPile, Square
from game.toolkit import GenericView, Scene

from .plugin import SUITS, Play, loot, rank


def place(card: str) -> Square:
    return rank(card) - 1, SUITS.index(card[-1])


class Magpies(GenericView):  # which already shows your hand, and plays a card when you press it
    def board(self, scene: Scene) -> None:
        super().board(scene)
        for card in CardPile.of(self.world, "table").cards:
            scene.card(card, place(card), 0.64, z=1, key=card)

    def highlights(self, scene: Scene) -> None:
        for at, play in self.plays().items():
            stolen, corner = loot(self.world, play.card), (at[0] + 0.24, at[1] + 0.34)
            scene.card(play.card, at, 0.64, opacity=0.45)
            scene.label(f"+{sum(map(rank, stolen))}", corner, 0.2, "good", z=2, fill="panel")
            for card in stolen if at == self.cursor else ():
                scene.sprite("ui/frame", place(card), tint="accent")

    def plays(self) -> dict[Square, Play]:
        return {place(p.card): p for p in Play.candidates(self.world)} if self.can_act else {}

    def targets(self) -> list[Square]:
        return sorted(self.plays())

    def click(self, square: Square) -> bool:
        return square in self.plays() and self.play(self.plays()[square])
