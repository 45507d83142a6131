"""The best medal won on each challenge."""

from typing import get_args

import msgspec

from ecs.challenges.goal import Medal
from game.storage.documents import Document


class Medals(msgspec.Struct):
    #: By "PLUGIN/FILE".
    medals: dict[str, Medal] = {}


MEDALS = Document("medals.json", Medals)


def award(challenge_id: str, medal: Medal) -> None:
    """It never takes the place of a better one."""

    def add(stored: Medals) -> Medals:
        earlier = stored.medals.get(challenge_id, medal)
        stored.medals[challenge_id] = max(earlier, medal, key=get_args(Medal).index)
        return stored

    MEDALS.update(add)
