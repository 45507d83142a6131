"""Choosing an action. Each is given a worth, on which an ordinary piece of Babel is about 1."""

from collections.abc import Iterator

from ecs import Command, Reader, Square
from plugins.babel.bots import fortifying
from plugins.babel.bots.budget import Budget
from plugins.babel.bots.characters import Character
from plugins.babel.bots.danger import attack_worth, threats
from plugins.babel.components import Babel, hand, leader
from plugins.babel.indexes.board import Board
from plugins.babel.indexes.features import Feature
from plugins.babel.rules.actions import Muster, Pass
from plugins.babel.rules.ascent import RaiseBabel
from plugins.babel.rules.attack import Attack
from plugins.babel.rules.barter import Barter, barter_offers
from plugins.babel.rules.building import Build, features_with_room
from plugins.babel.rules.schemes import DrawScheme
from plugins.babel.rules.stores import cost, lacking
from plugins.babel.rules.walls import BuildWall
from plugins.babel.rules.wrath import heaven_stage
from plugins.babel.terms import HARVESTERS, LAST_STAGE, PAYS, RESOURCES
from plugins.babel.values import Values

Wish = tuple[float, Command]

_VICTORY = 100.0
# A trade needs a shortage this deep, less the character's liking for Barter.
_SHORT_ENOUGH = 3
# Waiting has no end unless caution wears off.
_CAUTION_LOST_EACH_ROUND = 0.003
# What spending one resource that Babel needs takes off an action's worth, by Stage.
_THRIFT = (0.05, 0.08, 0.15)


class Deliberation:
    """The active Leader's choices, as one character weighs them."""

    def __init__(self, view: Reader, character: Character) -> None:
        self._view = view
        self._character = character
        self._budget = Budget(view)
        self._stage = view.one(Babel).stage

    def wishes(self) -> list[Wish]:
        """Actions worth taking, best first."""
        self._coming = threats(self._view)
        found = [
            *self._babel(),
            *self._attack(),
            *self._muster(),
            *self._harvesters(),
            *self._tower(),
            *self._walls(),
            *self._scheme(),
            (0.0, Pass()),
        ]
        if not self._view.values(Values).barter.free and (trade := self.barter()):
            found.append((0.4 * self._character.liking("barter"), trade))
        return sorted(found, key=lambda wish: wish[0], reverse=True)

    def barter(self) -> Barter | None:
        """A trade that completes a piece that it wants to build, or that turns spare to short."""
        view, budget = self._view, self._budget
        offers = barter_offers(view)
        if not offers or not Barter.is_open(view, "barter"):
            return None
        give = min(offers, key=lambda spelling: budget.strain(offers[spelling]))
        price, missing = offers[give], lacking(budget.held, budget.piece)
        if missing and self._wants_piece():
            left = {name: budget.held[name] - price.get(name, 0) for name in RESOURCES}
            urgent = self._stage > 1 or sum(missing.values()) == 1
            if urgent and lacking(left, budget.piece) == missing:
                return Barter(give, next(iter(missing)))
        scarcest, keenness = min(RESOURCES, key=budget.spare), self._character.liking("barter")
        tolerable = budget.strain(price) <= keenness - 1
        wanted = budget.spare(scarcest) < keenness - _SHORT_ENOUGH and scarcest not in price
        return Barter(give, scarcest) if tolerable and wanted else None

    def _wants_piece(self) -> bool:
        """A new Stage brings worse Hosts, so the table gathers what it needs to race through."""
        budget = self._budget
        if self._stage == LAST_STAGE or budget.pieces_left_in_stage > 1:
            return True
        if heaven_stage(self._view) > self._stage:
            return True
        worn_off = _CAUTION_LOST_EACH_ROUND * self._view.progress.round
        # Waiting is far dearer in Stage II, so less will do.
        return budget.readiness() >= (self._character.caution - worn_off) / self._stage

    def _babel(self) -> Iterator[Wish]:
        view = self._view
        if RaiseBabel.is_open(view, "babel") and self._wants_piece():
            bare = len(view.one(Babel).pieces) < sum(rounds <= 2 for rounds, _ in self._coming)
            worth = (0.55 if heaven_stage(view) == 1 else 1.6) + (1.5 if bare else 0)
            last = self._budget.pieces_left == 1
            yield _VICTORY if last else worth * self._character.liking("babel"), RaiseBabel()

    def _attack(self) -> Iterator[Wish]:
        if self._coming and Attack.is_open(self._view, "attack"):
            worth = attack_worth(self._view, self._coming)
            yield worth * self._character.liking("attack"), Attack()

    def _muster(self) -> Iterator[Wish]:
        if Muster.is_open(self._view, "muster"):
            eager = leader(self._view).army < self._character.army
            yield self._net(0.85 if eager else 0.3, "muster", "muster"), Muster()

    def _harvesters(self) -> Iterator[Wish]:
        view = self._view
        for kind, terrain in HARVESTERS.items():
            if not Build.is_open(view, kind):
                continue
            features = sorted(features_with_room(view, kind), key=_appeal, reverse=True)
            if site := self._site(features):
                feature, at = site
                short = self._budget.spare(PAYS[terrain]) < 0
                worth = (0.4 + 0.1 * min(_appeal(feature), 7)) * (1 if short else 0.45)
                yield self._net(worth, kind, "harvester"), Build(kind, at)

    def _tower(self) -> Iterator[Wish]:
        if Build.is_open(self._view, "tower"):
            tiles = dict(fortifying.unguarded(self._view))
            # Off the Hosts' roads, a Tower is worth only its Prestige.
            site = self._site(list(tiles)) or self._site(features_with_room(self._view, "tower"))
            if site:
                feature, at = site
                worth = 0.35 + 0.2 * min(tiles[feature], 4) if feature in tiles else 0.08
                yield self._net(worth, "tower", "tower"), Build("tower", at)

    def _walls(self) -> Iterator[Wish]:
        view = self._view
        if BuildWall.is_open(view, "wall"):
            edge = next(fortifying.edges_to_wall(view, self._coming), None)
            if edge:
                worth = 0.15 + 0.05 * min(len(self._coming), 4) * self._stage
                yield self._net(worth, "wall", "wall"), BuildWall(*edge)

    def _scheme(self) -> Iterator[Wish]:
        view = self._view
        room = len(hand(view, view.progress.active)) < self._character.cards
        if room and DrawScheme.is_open(view, "scheme"):
            yield self._net(0.35, "scheme", "scheme"), DrawScheme()

    def _net(self, worth: float, action: str, liking: str) -> float:
        strain = self._budget.strain(cost(self._view, action))
        return worth * self._character.liking(liking) - _THRIFT[self._stage - 1] * strain

    def _site(self, features: list[Feature]) -> tuple[Feature, Square] | None:
        """The first of these features with a free tile, and that tile."""
        built = self._view.index(Board).buildings
        return next(((one, at) for one in features for at in one.squares if at not in built), None)


def _appeal(feature: Feature) -> int:
    """Others place where there are long borders, and harvesters that earn them the extra 1."""
    return len(feature.squares) + len(feature.harvesters)
