"""The besiegers. With `cunning` they weigh whole exchanges, fork, and lay and spring ambushes."""

import math
from collections import defaultdict
from collections.abc import Iterator

from ecs import Command, SeatView, Square, Stream
from plugins.siege import api as siege
from plugins.siege.api import Move, distance
from plugins.siege_campaign.bots.exchange import Tactics
from plugins.siege_campaign.rules.reach import ambushes
from plugins.siege_campaign.run import Run, boss_square, every_way, nearest_king, reigning
from plugins.siege_campaign.values import Values

# In points, like the worth of a piece.
_FOR_EACH_SQUARE_CLOSER = 0.25
_FOR_A_CAPTURE = 1.5
_FOR_A_CHECK = 0.75
_FOR_AN_AMBUSH = 1.0
_FOR_GUARDING = 2.0
_FOR_SUPPORT = 0.1
_FOR_CERTAIN_DEATH = 40
#: Of the lesser of two pieces attacked at once.
_SHARE_OF_A_FORK = 0.3
#: The rounds after which even a cunning boss fears nothing, so that it can always be caught.
_BOSS_PATIENCE = 4
_GUARDS = 2


def besiege(view: SeatView, dice: Stream) -> Iterator[Command | None]:
    host = _Host(view, dice)
    for screen in host.screens():
        yield host.regicide() or host.order_for(screen, evicted=True)
    for at in host.marching_order():
        yield host.regicide() or (host.order_for(at) if at else None)
    yield host.regicide() or siege.End()


class _Host(Tactics):
    def __init__(self, view: SeatView, dice: Stream) -> None:
        super().__init__(view, "red")
        self._dice, self._fear = dice, siege.wariness(view)
        self._cunning, self._boss = view.values(Values).campaign.cunning, reigning(view)
        #: Without cunning it takes only what it openly threatened, and overlooks lines that open.
        self._threats = set() if self._cunning else set(siege.threats(view))

    def _thinks_of(self, at: Square, to: Square) -> bool:
        return self._cunning or to not in self.foes or (at, to) in self._threats

    def screens(self) -> list[Square]:
        """Those who step aside first, to let a cheaper piece behind them at a dearer prey."""
        prey = sorted(self.foes, key=lambda at: (-self.worth(at), at))
        return [
            screen
            for at in prey
            if self.worth(at) > 1
            for hunter, screen in ambushes(self.view, at)
            if self.worth(at) > self.loss(hunter, *self.contenders(hunter, at))
        ]

    def marching_order(self) -> Iterator[Square | None]:
        """Those who can capture, the boss, and then the rest from the front rank back."""
        yield from self.hunters()
        yield boss_square(self.view)
        view = self.view
        yield from sorted(siege.unmoved(view), key=lambda at: math.dist(at, nearest_king(view, at)))

    def regicide(self) -> Move | None:
        """The capture of a King. Any move may open a line to one."""
        for king in sorted(self.board.kings):
            for at in sorted(siege.attackers(self.view, king), key=self.worth):
                able = self.ready(at) and self._thinks_of(at, king)
                if able and self.view.refusal(Move(at, king)) is None:
                    return Move(at, king)
        return None

    def order_for(self, at: Square, *, evicted: bool = False) -> Move | None:
        if not self.ready(at):
            return None
        appeal, deadly, fear = self._appeal(at), siege.perils(self.view), self._fear
        if evicted:
            # Only a square off the line will do, and few that it can reach are on it.
            appeal[at] -= _FOR_CERTAIN_DEATH
        if at == boss_square(self.view):
            fear *= self._cunning * max(0, 1 - self.view.one(Run).age / _BOSS_PATIENCE)

        def cost(to: Square) -> float:
            if to in self.foes and self.blows_up(at, to):
                return self.worth(at) * max(fear, 0.5) + _FOR_A_CAPTURE
            foes, friends = self.contenders(at, to)
            if self._cunning:
                # A capture is judged on the whole exchange, and a march by how wary it is.
                risk = self.loss(at, foes, friends) * (max(fear, 0.8) if to in self.foes else fear)
            else:
                risk = self.stake(at, foes, bool(friends)) * fear
            return risk + _FOR_SUPPORT * (not friends) + _FOR_CERTAIN_DEATH * (to in deadly)

        return self.permitted(at, appeal, cost)

    def _appeal(self, at: Square) -> dict[Square, float]:
        """What each square offers if nothing can strike back. Staying put is one of them."""
        king, kind = nearest_king(self.view, at), self.own[at].kind
        wide = max(1, distance(at, king) // 3)
        aim = king[0] + self._dice.between(-wide, wide), king[1] + self._dice.between(-wide, wide)
        now, extras = math.dist(at, aim), self._traps(at) if self._cunning else defaultdict(float)
        for square in siege.attacks(self.view, kind, king):
            extras[square] += _FOR_A_CHECK
        for square in self._posts(at):
            extras[square] += _FOR_GUARDING
        appeal = {}
        for to in (*siege.moves(self.view, at), at):
            if not self._thinks_of(at, to):
                continue
            if to in self.foes:
                appeal[to] = self.worth(to) + _FOR_A_CAPTURE + extras[to]
            else:
                appeal[to] = min(4, now - math.dist(to, aim)) * _FOR_EACH_SQUARE_CLOSER + extras[to]
        return appeal

    def _traps(self, at: Square) -> defaultdict[Square, float]:
        """Squares that fork two pieces, or that lie in wait for a King behind a friend."""
        kind, values = self.own[at].kind, self.view.values(siege.Values)
        prey: defaultdict[Square, list[int]] = defaultdict(list)
        for foe in self.foes:
            if self.worth(foe) > 1:
                for square in siege.attacks(self.view, kind, foe):
                    prey[square].append(self.worth(foe))
        forks = {to: sorted(hit)[-2] * _SHARE_OF_A_FORK for to, hit in prey.items() if len(hit) > 1}
        traps = defaultdict(float, forks)
        for x, y in sorted(self.board.kings):
            for dx, dy in every_way(values.pieces[kind].slides):
                screened = False
                for square in ((x + dx * n, y + dy * n) for n in range(1, values.slide + 1)):
                    if square in self.board.pieces and square != at:
                        if screened or square in self.foes:
                            break
                        screened = True
                    elif screened:
                        traps[square] += _FOR_AN_AMBUSH
        return traps

    def _posts(self, at: Square) -> list[Square]:
        """The squares beside a boss that guards protect, while it has too few."""
        boss = boss_square(self.view) if self._boss and self._boss.rule == "guards" else None
        if boss is None or boss == at:
            return []
        posts = [square for square in siege.around(boss, 1) if square != boss]
        guards = sum(square in self.own and square != at for square in posts)
        return posts if guards < _GUARDS else []
