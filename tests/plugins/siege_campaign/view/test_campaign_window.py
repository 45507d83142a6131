from game.controls.actions import Action
from game.headless import Headless
from game.testing import play
from tests.plugins.siege.positions import layout_of, pieces
from tests.plugins.siege_campaign.runs import campaign, fight


def test_a_power_a_capture_and_a_relic_on_each_device(ui, hands):
    scenario = {
        "pieces": pieces({(0, 0): "K", (1, 0): "R", (0, 3): "p"}),
        "campaign": {"age": 1, "relics": ["passage"]},
    }
    match = ui.play("siege", mods=["siege-campaign"], scenario=scenario)
    hands.press("Secret Passage")
    hands.choose((1, 0))
    assert layout_of(match)[1, 0] == "K"
    hands.choose((0, 0))
    hands.choose((0, 3))
    assert ui.dialog == "Choose a relic"
    ui.assert_tidy()
    last = campaign(match)["offer"][-1]
    hands.press("Look at the board first")
    hands.press("Choose a relic")
    hands.press(f"Take {last}")
    assert campaign(match)["relics"] == ["passage", last]
    hands.press("End turn")
    assert campaign(match)["age"] == 1


def test_the_choice_opens_when_a_wave_ends_in_the_enemys_turn_and_again_after_undo():
    screen = Headless(fight({(0, 0): "K"}, campaign={"breaks_at": 2}), (480, 800))
    screen.press("End turn")
    screen.settle()
    assert "Look at the board first" in screen.text()
    screen.act(Action.CONFIRM)
    screen.act(Action.CONFIRM)
    assert "Look at the board first" not in screen.text()
    screen.act(Action.UNDO)
    assert "Look at the board first" in screen.text()


def test_a_boss_is_announced_before_it_lands_and_its_rule_stays_on_screen():
    match = fight({(0, 0): "K"}, boss="gorgon", campaign={"age": 0}, reserve={})
    assert "are stone" in Headless(match).text()
    play(match, "end", "end")
    assert "are stone" in Headless(match).text()


def test_on_a_phone_the_rank_the_score_and_the_bosses_are_a_press_away():
    screen = Headless(fight({(0, 0): "K"}, campaign={"bosses": ["lich"]}), (360, 640))
    screen.press("Progress")
    assert all(words in screen.text() for words in ("Rank 1", "Score 0", "Wave 3: The Lich"))
