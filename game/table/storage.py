"""What a table is handed to keep things in. `game/hall` has the kinds that use files."""

from pathlib import Path

from ecs import InputError, Match, PluginFault
from game.table.notes import Invitations, Notes


class NotStoredError(InputError):
    """A write failed, and may not fail next time. Nothing that was already stored is harmed."""


class Storage:
    """This one keeps nothing, as for `run`, a replay or a test."""

    def save(self, match: Match, notes: Notes, invitations: Invitations) -> None:
        """Asked at each change, before anybody hears of it. Raising takes the change back."""

    def update(self, seconds: float) -> bool:
        """Returns whether a save is still to be written. Raises `NotStoredError` if one was not."""
        return False

    def flush(self) -> str | None:
        """Have the match on disk now, or return why it is not."""
        return None

    def close(self) -> None:
        """Let another table have what it holds."""

    def record(self, owed: str, match: Match, notes: Notes, seats: list[int]) -> bool:
        """Put one of `Notes.owed` in the owner's files, and return whether it is news to them."""
        return False

    def report(self, error: BaseException, match: Match, notes: Notes) -> Path | None:
        """Keep what is needed to look into an error, and return where."""
        return None


def for_guests(error: BaseException) -> str:
    """An error's own words may quote a hand or a path."""
    if isinstance(error, NotStoredError):
        return "The host cannot save this table."
    if isinstance(error, PluginFault):
        return f"The plugin {error.plugin} failed, and the host has a report."
    return "Something went wrong, and the host has a report."
