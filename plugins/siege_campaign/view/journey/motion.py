"""Answers to the journey's events: blows land, pieces tumble, and big moments are announced."""

from collections.abc import Callable, Sequence

from ecs import Event, Reader
from game.toolkit import Effects
from plugins.siege import api as siege
from plugins.siege_campaign.journey.rules import news
from plugins.siege_campaign.journey.values import terms
from plugins.siege_campaign.view.bosses import is_boss
from plugins.siege_campaign.view.journey.style import role_sprite
from plugins.siege_campaign.view.style import LIFE

_IMPACT = 0.1


def animate(
    world: Reader,
    events: Sequence[Event],
    effects: Effects,
    announce: Callable[[str, str, str], None],
) -> None:
    rules = terms(world)
    for event in events:
        match event:
            case news.Charged():
                effects.fly("ui/glow", event.start, event.to, 0.9)
            case news.Blasted():
                for at in event.squares:
                    effects.ripple(at, "#ffb347", 1.6)
            case news.Wounded():
                colour = "bad" if event.side == "white" else "good"
                text = f"−{event.hearts}" if event.hearts else "Shielded"
                effects.float_up(text, event.at, colour, icon=LIFE, size=0.36, delay=_IMPACT)
            case news.Slain():
                plain = siege.sprite(world, event.side, event.kind) if not event.role else ""
                effects.knock_away(plain or role_sprite(world, event.role), event.at, (0, 1))
                effects.ripple(event.at, "bad" if event.side == "white" else "hint", delay=_IMPACT)
                if event.side == "white" and not event.role:
                    announce(event.describe(world).removesuffix("."), "", "siege/skull")
            case news.Gathered():
                effects.ripple(event.at, "hint", 3)
                effects.fly("siege-campaign/fire", event.at, (event.at[0], event.at[1] + 1), 1)
            case news.Landed():
                for at in event.squares:
                    effects.ripple(at, "bad", 1.8)
            case news.BattleBegan() if is_boss(world, event.leader):
                pass  # It enters in a scene of its own.
            case news.BattleBegan(leader=name) if name:
                role = rules.roles[name]
                announce(role.name, role.about, role_sprite(world, name))
            case news.BattleBegan():
                objective = rules.objectives[event.objective]
                announce(objective.name, objective.about, objective.sprite)
            case news.BattleLost():
                announce("The day is lost", "You fall back, and your King is hurt.", "siege/skull")
            case news.ActBegan():
                announce(event.name, f"Act {event.act}", siege.sprite(world, "white", siege.KING))
