"""A boss enters and dies in a scene, on either road."""

import pytest

from ecs import Outcome
from game.headless import Headless
from plugins.siege import api as siege
from plugins.siege_campaign.journey.rules import news
from plugins.siege_campaign.journey.values import terms
from plugins.siege_campaign.rules.bosses import BossFell
from plugins.siege_campaign.run import boss_of
from plugins.siege_campaign.values import Values
from tests.plugins.siege_campaign.journey.fields import journey
from tests.plugins.siege_campaign.runs import run


def staged(match, event):
    """The words of the scene that an event brings, if it brings one."""
    screen = Headless(match)
    screen.screen.session.show([Outcome(None, [event])])
    return screen.app.dialogs[-1].title if screen.app.dialogs else None


def test_on_the_short_run():
    match = run()
    values = match.world.values(Values)
    kind = boss_of(match.world, wave := values.campaign.boss_every)
    assert staged(match, siege.WaveArrived(wave, ())) == values.bosses[kind].name
    assert staged(match, BossFell(kind)) == f"{values.bosses[kind].name} falls"
    assert staged(match, siege.WaveArrived(1, ())) is None


@pytest.mark.parametrize(("role", "is_boss"), [("wyrm-molten", True), ("hag", False)])
def test_on_the_journey_an_elite_has_no_scene(role, is_boss):
    match = journey()
    rules = terms(match.world)
    began = news.BattleBegan(next(iter(rules.objectives)), next(iter(rules.fields)), role)
    died = news.Slain(1, "red", "it", (3, 3), "queen", role, "a blow")
    assert (staged(match, died) or "").endswith(" falls") == is_boss
    assert bool(staged(match, began)) == is_boss
