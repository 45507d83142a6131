"""Whose answer the game needs."""

from ecs.declarations import TableStep
from ecs.errors import PLUGIN_FAILURES
from ecs.onlooker import OnlookerView
from ecs.seat_view import SeatView
from ecs.standings import player_seats
from ecs.world import World


class Waiting:
    """Works out who is waited for, and remembers who has passed. Passes are no part of a match."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.passed: set[int] = set()
        self._onlooker = OnlookerView(world)
        self._known: tuple[int, list[int]] | None = None
        ruleset = world.ruleset
        # Listing commands is dear, so it is done only where the turn may not tell who decides.
        self._by_legal_lists = (
            ruleset.has_private_commands
            and not ruleset.table_steps
            and len(player_seats(world)) > 1
        )

    def step(self) -> TableStep | None:
        """The step that the whole table is deciding, if passing can end it."""
        world = self._world
        if not world.progress.shared:
            return None
        return next((step for step in world.ruleset.table_steps if world.legal(step.onward)), None)

    def seats(self) -> list[int]:
        """The seats, of people or bots, that have yet to answer."""
        world = self._world
        if self._known is None or self._known[0] != world.revision:
            try:
                self._known = world.revision, self._waited_for()
            except PLUGIN_FAILURES as error:
                raise world.ruleset.fault("saying who is waited for", error) from error
        return [seat for seat in self._known[1] if seat not in self.passed]

    def only_the_active_seat(self) -> bool:
        world, progress = self._world, self._world.progress
        if progress.shared:
            return False
        return not self._by_legal_lists or bool(SeatView(world, progress.active).legal())

    def holders(self) -> tuple[list[int], bool]:
        """The seats with a legal command of their own, and whether any is open to all."""
        world = self._world
        owners = {command.private_to(world) for command in world.legal()}
        return sorted(seat for seat in owners if seat is not None), None in owners

    def _waited_for(self) -> list[int]:
        world = self._world
        if world.progress.over:
            return []
        if self.only_the_active_seat():
            return [world.progress.active]
        if step := self.step():
            return sorted(set(step.waits_for(self._onlooker)))
        holders, open_to_all = self.holders()
        return list(player_seats(world)) if open_to_all else holders
