"""Friends' results in the daily game, the name that signs one's own, and the pars found so far."""

from datetime import date

import msgspec

from game.storage.documents import Document


class Entry(msgspec.Struct, frozen=True):
    day: date
    #: The game's id, or the mode's.
    game: str
    #: Empty for one's own, which is among the attempts and not stored here.
    name: str
    #: As its code proved it, whatever was pasted.
    line: str
    code: str


class Contest(msgspec.Struct):
    name: str = ""
    friends: list[Entry] = []
    #: By day, game and the versions of all that played it. None where there is no score.
    pars: dict[str, int | None] = {}


CONTEST = Document("contest.json", Contest)
