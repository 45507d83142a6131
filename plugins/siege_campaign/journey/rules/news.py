"""What happens on a journey, for the log, the screen and the statistics."""

from collections.abc import Iterable

from ecs import Event, Figure, Reader, Square
from plugins.siege.api import Side
from plugins.siege_campaign.journey.rules.army import capital
from plugins.siege_campaign.journey.values import StopKind, terms


class Marched(Event, frozen=True):
    sound = "move"
    who: str
    start: Square
    to: Square

    def describe(self, world: Reader) -> str:
        return f"{capital(self.who)} to {self.to[0]},{self.to[1]}."

    def describe_on_board(self, world: Reader) -> str:
        return ""


class Charged(Event, frozen=True):
    """A blow, a shot or a charge, whether or not it met anybody."""

    number: int
    start: Square
    to: Square


class Blasted(Event, frozen=True):
    sound = "strike"
    number: int
    squares: tuple[Square, ...]


class Shoved(Event, frozen=True):
    start: Square
    to: Square


class Wounded(Event, frozen=True):
    sound = "hit"
    number: int
    side: Side
    who: str
    at: Square
    #: 0 where a shield took the blow.
    hearts: int
    cause: str

    def describe(self, world: Reader) -> str:
        if not self.hearts:
            return f"A shield saves {self.who} from {self.cause}."
        hearts = "a heart" if self.hearts == 1 else f"{self.hearts} hearts"
        return f"{capital(self.who)} loses {hearts} to {self.cause}."

    def figures(self) -> Iterable[Figure]:
        return [Figure("Wounds", self.cause, self.hearts)] * (self.side == "white")


class Slain(Event, frozen=True):
    sound = "capture"
    number: int
    side: Side
    who: str
    at: Square
    kind: str
    role: str
    cause: str

    @property
    def tone(self) -> str:  # type: ignore[override]
        return "bad" if self.side == "white" else "good"

    @property
    def story_weight(self) -> int:  # type: ignore[override]
        return 5 * (self.side == "white" and not self.role)

    def describe(self, world: Reader) -> str:
        return f"{capital(self.who)} falls to {self.cause}."

    def figures(self) -> Iterable[Figure]:
        group = "Pieces lost" if self.side == "white" else "Enemies defeated"
        return (Figure(group, self.role or self.kind),)


class Transformed(Event, frozen=True):
    tone = "bad"
    sound = "wave"
    story_weight = 6
    role: str
    at: Square

    def describe(self, world: Reader) -> str:
        role = terms(world).roles[self.role]
        return f"{role.name}! {role.about}"


class Gathered(Event, frozen=True):
    sound = "coin"
    at: Square


class Landed(Event, frozen=True):
    sound = "wave"
    squares: tuple[Square, ...]


class ActBegan(Event, frozen=True):
    tone = "hint"
    story_weight = 4
    act: int
    name: str

    def describe(self, world: Reader) -> str:
        return f"Act {self.act}: {self.name}."


class Travelled(Event, frozen=True):
    sound = "place"
    kind: StopKind

    def figures(self) -> Iterable[Figure]:
        return (Figure("Stops", self.kind),)


class BattleBegan(Event, frozen=True):
    tone = "hint"
    sound = "wave"
    objective: str
    field: str
    leader: str

    def describe(self, world: Reader) -> str:
        rules = terms(world)
        return f"{rules.fields[self.field].name}. {rules.objectives[self.objective].about}"


class BattleWon(Event, frozen=True):
    tone = "good"
    sound = "fanfare"
    objective: str
    stakes: StopKind
    turns: int
    gold: int

    def describe(self, world: Reader) -> str:
        return f"The field is yours, and {self.gold} gold with it."

    def figures(self) -> Iterable[Figure]:
        return (Figure("Battles won", self.objective),)


class BattleLost(Event, frozen=True):
    tone = "bad"
    sound = "crumble"
    story_weight = 3
    objective: str

    def describe(self, world: Reader) -> str:
        return "The day is lost, and you fall back with nothing."

    def figures(self) -> Iterable[Figure]:
        return (Figure("Battles lost", self.objective),)


class Picked(Event, frozen=True):
    tone = "good"
    sound = "card"
    label: str
    outcome: str

    def describe(self, world: Reader) -> str:
        return f"{self.label}. {self.outcome}".strip()


class JourneyEnded(Event, frozen=True):
    tone = "bad"
    sound = "lose"
    story_weight = 9
    act: int
    stop: StopKind

    def describe(self, world: Reader) -> str:
        return f"Your King falls in act {self.act}, and the journey ends."

    def figures(self) -> Iterable[Figure]:
        return (Figure("Where the journey ended", f"act {self.act}, {self.stop}"),)
