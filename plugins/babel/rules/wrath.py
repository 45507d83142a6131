"""The Wrath of Heaven: Omens that fall on set rounds and last, however high the tower stands."""

from collections.abc import Sequence

from ecs import Event, Reader, World, counted
from plugins.babel.components import Babel, Climax, WrathOmens
from plugins.babel.indexes.calendar import Calendar, Fury
from plugins.babel.terms import LAST_STAGE, STAGE_NUMERALS, goods_text, title
from plugins.babel.values import Wrath, wrath_scale

CLIMAX_TEXT = "In Stage III God runs out of patience: the other Omens and the Flood come early."
_CALM = Fury()


class OmenFell(Event, frozen=True):
    tone = "bad"
    sound = "heaven"
    story_weight = 5
    omen: str

    def describe(self, world: Reader) -> str:
        return f"Omen: {title(self.omen)}. {omen_text(world, self.omen)}"


class ClimaxBegan(Event, frozen=True):
    tone = "bad"

    def describe(self, world: Reader) -> str:
        return CLIMAX_TEXT


def fury(world: Reader) -> Fury:
    """What the Omens do this round. Without wrath, nothing."""
    calendar = world.index(Calendar)
    return calendar.fury(world.progress.round) if calendar.omens else _CALM


def heaven_stage(world: Reader) -> int:
    """The Stage that Hosts and Beacons follow: the tower's, unless an Omen has run ahead of it."""
    return max(world.one(Babel).stage, fury(world).stage)


def flood_round(world: Reader) -> int | None:
    """The last round that there will be, or None without wrath."""
    return world.index(Calendar).flood_round if world.values(Wrath).level else None


def omen_text(world: Reader, name: str) -> str:
    wrath = world.values(Wrath)
    omen, rubble = wrath.omens[name], goods_text(wrath_scale(world).rubble)
    bolts = [other.rank for other in wrath.omens.values() if other.lightning]
    brings_rubble = wrath.climax and omen.lightning and omen.rank == min(bolts)
    effects = {
        f"Heaven fights as in Stage {STAGE_NUMERALS[omen.stage]}, or worse.": omen.stage > 1,
        f"New Hosts land within {counted(omen.within, 'step')} of Babel.": omen.within,
        f"Hosts move {counted(omen.speed, 'step')} further.": omen.speed,
        f"{counted(omen.arrivals, 'more Host')} each round.": omen.arrivals,
        f"Each strike fells {counted(omen.topples, 'more piece')}.": omen.topples,
        f"Lightning fells {counted(omen.lightning, 'piece')} each round.": omen.lightning,
        f"In Stage III no more Hosts come, and rubble takes {rubble} off a piece.": brings_rubble,
        f"A piece costs another {goods_text(omen.tithe)}.": omen.tithe,
        **{f"{n}% of new Hosts are a {title(kind)}.": n for kind, n in omen.sends.items()},
    }
    return " ".join(text for text, applies in effects.items() if applies)


def forestalled(world: Reader, name: str) -> bool:
    """Whether the tower's Stage and the Omens before it leave this one nothing to add."""
    calendar = world.index(Calendar)
    due = next(round_number for round_number, omen in calendar.omens if omen == name)
    before = calendar.fury(due - 1)
    before = before._replace(stage=max(before.stage, world.one(Babel).stage))
    return before.plus(world.values(Wrath).omens[name]) == before


def deal_omens(world: World, chosen: Sequence[str] | None) -> None:
    """One Omen of each rank, face up, so that the table can plan for them."""
    wrath = world.values(Wrath)
    if chosen is None:
        if not wrath.level:
            return
        ranks: dict[int, list[str]] = {}
        for name, omen in sorted(wrath.omens.items()):
            ranks.setdefault(omen.rank, []).append(name)
        chosen = [world.stream("wrath").choice(ranks[rank]) for rank in sorted(ranks)]
    world.spawn(WrathOmens(tuple(chosen)))


def begin_climax(world: World, _signal: object) -> None:
    """The last Stage brings on the Omens that are left, so that no game ends before they do."""
    wrath, is_last = world.values(Wrath), world.one(Babel).stage == LAST_STAGE
    if wrath.climax and wrath.level and is_last and not world.each(Climax):
        world.spawn(Climax(world.progress.round))
        world.index(Calendar).draw_up(world)
        world.emit(ClimaxBegan())


def announce_omens(world: World, _signal: object) -> None:
    for round_number, name in world.index(Calendar).omens:
        if round_number == world.progress.round:
            world.emit(OmenFell(name))
