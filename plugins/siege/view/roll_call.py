"""The order in which Tab and the bumpers visit the army."""

from ecs import Square
from plugins.siege.view.survey import Survey


class RollCall:
    """Pieces with a capture come first, then those in danger, and last any already passed over."""

    def __init__(self, survey: Survey, passed: set[Square]) -> None:
        def urgency(at: Square) -> tuple[bool, ...]:
            return at in passed, not survey.captures(at), at not in survey.threatened

        self._survey = survey
        self._order = sorted(survey.unmoved, key=urgency)
        self._places = {at: place for place, at in enumerate(self._order)}

    def after(self, at: Square | None, steps: int = 1) -> Square | None:
        """The piece `steps` along from the one on `at`, or else the first."""
        if not self._order:
            return None
        place = self._places[at] + steps if at in self._places else 0
        return self._order[place % len(self._order)]

    def stops(self, selected: Square | None) -> list[Square]:
        """A ring: after a piece come its captures, the next piece and at last the previous."""
        captures = self._survey.captures(selected) if selected else []
        ring = *captures, self.after(selected), self.after(selected, -1), selected
        return list(dict.fromkeys(at for at in ring if at is not None))
