"""The generic view's table: played by touching its things, at every size, with nothing leaked."""

import shutil
from pathlib import Path

import pytest

from ecs import Cast, CurrentPhase, Phase, Position, Purse, Track, let_bots_play
from game.controls.actions import Action
from game.headless import Headless
from game.mods.scaffold import TEMPLATES
from game.play import results
from game.play.tabletop import motion
from game.shell.front_end import PlaySound
from game.storage.folders import mods_folder
from game.testing import assert_conforms, play, start
from tests.ecs.kit import tabletops
from tests.ecs.kit.tabletops import Bid, Earn

FAIR, FAIRGROUND = Path(__file__).with_name("fair"), Path(__file__).with_name("fairground")
WIDE, PHONE, SIDEWAYS, TELEVISION = (1280, 720), (360, 640), (640, 360), (3840, 2160)
ON_OFFER = ["coppice", "maypole", "pottery", "dye-house", "lock-gates"]


@pytest.fixture
def template(tmp_path):
    def opened(kind, **options):
        folder = tmp_path / kind
        folder.mkdir(exist_ok=True)
        for file in filter(Path.is_file, (TEMPLATES / kind).iterdir()):
            text = file.read_text("utf-8").replace("$id", kind).replace("$title", kind)
            (folder / file.name).write_text(text, "utf-8")
        return start(folder, **options)

    return opened


@pytest.fixture
def market(template):
    scenario = {
        "piles": [{"name": "market", "cards": ON_OFFER}],
        "purses": [{"seat": 0, "tokens": {"clay": 2}}],
    }
    return lambda bots=("human", "builder"): template("market", bots=bots, scenario=scenario)


def fair(*lines, players=3, **options):
    match = start(FAIR, players=players, bots=["human"] + ["random"] * (players - 1), **options)
    play(match, *lines)
    return match


def shown(match, size=WIDE, **options):
    screen = Headless(match, size, **options)
    if size in (PHONE, SIDEWAYS):
        screen.app.devices.fingers, screen.app.devices.in_use = True, "touch"
        screen.app.refresh()
    return screen


def controls(screen):
    return {control.key: control for control in screen.frame().controls}


def touch(screen, *keys, apart=1.0):
    """Through the pixels, `apart` seconds after the last press."""
    router = screen.app.router
    for key in keys:
        at = controls(screen)[key].visible.centre if isinstance(key, str) else key
        screen.app.guard.comes_after(apart)
        if screen.app.devices.fingers:
            router.touch.tap(at)
        else:
            router.mouse_down(at, primary=True)
            router.mouse_up(at)


def played(match):
    return [str(outcome.command) for outcome in match.outcomes]


def test_a_card_offers_each_of_its_moves_with_its_refusal(market):
    screen = shown(match := market())
    touch(screen, "market: maypole")
    assert controls(screen)["Build"].reason == "You need 4 more wood."
    assert controls(screen)["Plan"].reason is None
    touch(screen, "Close", "market: coppice", "Build")
    assert played(match) == ["build coppice"]


def test_a_game_with_no_board_shows_none_and_escape_opens_the_menu(market):
    screen = shown(market())
    assert screen.frame().board is None
    assert not {"Zoom in", "Centre the view"} & set(controls(screen))
    screen.app.router.key_down("ESCAPE", shift=False, control=False)
    assert "Resume" in screen.text()


@pytest.mark.parametrize("size", [WIDE, PHONE])
def test_tapping_again_and_again_costs_one_turn_even_among_people(market, size):
    screen = shown(match := market(["human", "human"]), size)
    at = controls(screen)["bank: wood"].visible.centre
    touch(screen, at)
    assert played(match) == ["gather wood"] * (size == WIDE)  # A finger first only points.
    touch(screen, at, at, at, apart=0.1)
    assert played(match) == ["gather wood"]


def test_a_double_tap_on_a_card_only_enlarges_it(market):
    screen = shown(match := market(), PHONE)
    at = controls(screen)["market: dye-house"].visible.centre
    touch(screen, at)
    touch(screen, at, controls(screen)["Plan"].visible.centre[:1] + at[1:], apart=0.1)
    assert not played(match)
    assert "Close" in controls(screen)


def test_fields_are_picked_one_after_another_and_what_cannot_be_says_why():
    match = fair(scenario={"phase": {"name": "act"}})
    screen = shown(match)
    touch(screen, "dice: 2")
    assert "Run the 5: pick a track." in screen.text()
    assert controls(screen)["track: rain"].reason == "Only a 1 moves the rain."
    touch(screen, "Cancel", "dice: 1", "track: race")
    assert played(match) == ["run 1 race"]
    assert Track.of(match.world, "race", 0).at == 3


def test_a_number_is_asked_for_and_closing_the_question_takes_the_move_back():
    screen = shown(match := fair("roll"))
    touch(screen, "purse 0: coin")
    assert controls(screen)["choice: 4"].reason == "You need 1 more coin."
    screen.act(Action.CANCEL)
    assert "Do something." in screen.text()
    touch(screen, "purse 0: coin", "choice: 2")
    assert Purse.of(match.world, name="pot")["coin"] == 2


def test_the_dice_and_the_deck_play_the_moves_that_name_them():
    screen = shown(match := fair())
    touch(screen, "dice: 0")
    assert screen.screen.board.flights.moving
    touch(screen, "pile: deck")
    assert played(match) == ["roll", "draw"]


def test_keys_alone_give_a_card_to_a_seat():
    screen = shown(match := fair("roll"))
    screen.app.router.key_down("TAB", shift=False, control=False)
    for key in "pie-1", "seat: 2":
        for _ in range(len(controls(screen))):
            if screen.app.surface.memory.focus != key:
                screen.act(Action.NEXT)
        screen.act(Action.CONFIRM)
    assert played(match) == ["roll", "give pie-1 2"]
    assert screen.screen.view.phrase(match.outcomes[-1].command) == "Give Pie No. 1, Cleo"


def test_a_board_and_parts_are_shown_together():
    screen = shown(match := fair("roll", mods=[FAIRGROUND]))
    assert {"Zoom in", "dice: 0", "track: race", "seat: 1"} <= set(controls(screen))
    touch(screen, "pie-0", "Pitch", screen.pixel_of((2, 1)))
    assert [position.at for position in match.world.all(Position)] == [(2, 1)]


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, WIDE, TELEVISION])
@pytest.mark.parametrize(("kind", "players"), [("market", 4), ("roles", 8)])
def test_all_that_is_played_with_is_in_sight_and_apart(template, kind, players, size):
    screen = shown(template(kind, players=players, bots=["human"] * players), size, seats=[0])
    things = [one for one in controls(screen).values() if ": " in one.key and one.kind == "button"]
    assert len(things) >= 7
    for thing in things:
        assert thing.visible == thing.rect, thing.key
        assert min(thing.rect[2:]) >= 44
        assert not any(thing.rect.touches(other.rect) for other in things if other is not thing)


def test_cards_and_tokens_fly_with_their_sounds_and_land(market):
    screen = shown(match := market(["human", "human"]), seats=[0])
    before = motion.Sighting.of(match.view(1))
    touch(screen, "market: maypole", "Plan")
    heard = {one.file.stem for one in screen.front_end.requests if isinstance(one, PlaySound)}
    assert {"card", "coin"} <= heard
    leaving = screen.frame().marks
    screen.app.update(0.1)
    assert screen.frame().marks != leaving
    screen.settle()
    assert not screen.screen.board.animating

    flights = motion.flights_between(before, motion.Sighting.of(match.view(1)), None)
    ways = {(one.start[0][:3], one.end[0][:3]) for one in flights["card"] + flights["coin"]}
    assert ways == {
        (("card", "market", None), ("card", "plans", 0)),
        (("card", "market", None), ("card", "market", None)),
        (("card", "deck", None), ("card", "market", None)),
        (("token", "", None), ("token", "", 0)),
    }


def test_the_next_person_at_a_shared_screen_sees_nothing_of_the_last_ones_hand():
    match = start(FAIR, bots=["human", "human"])
    screen = shown(match)
    screen.screen.session.lift_curtain()
    touch(screen, "dice: 0", "pile: deck")
    screen.settle()
    assert "Pass the device to Bram" in screen.text()
    touch(screen, "I am Bram")
    for _ in range(4):
        assert "Pie No. 2" in screen.text()
        assert "Pie No. 1" not in screen.text()
        screen.app.update(0.1)


SCREENS = """
    def screened(**blank):
        return lambda _world, seat, _entity, part: (
            part if part.seat == seat else replace(part, **blank)
        )

    plugin.conceal(Purse, screened(tokens={}))
    plugin.conceal(Dice, screened(faces=[0, 0, 0]))
"""


def test_concealed_tokens_do_not_fly_to_the_next_person_and_concealed_dice_are_blank(tmp_path):
    plugin = Path(shutil.copytree(FAIR, tmp_path / "fair"), "plugin.py")
    plugin.write_text(f"from msgspec.structs import replace\n{plugin.read_text()}{SCREENS}")
    screen = shown(start(plugin.parent, bots=["human", "human"]))
    screen.screen.session.lift_curtain()
    touch(screen, "dice: 0")
    screen.settle()
    touch(screen, "Done")
    screen.settle()
    screen.screen.session.lift_curtain()
    assert screen.screen.session.view.seat == 1
    assert not screen.screen.board.flights.moving


def test_a_secret_choice_is_shown_to_its_seat_alone(template):
    match = template("roles", bots=["human"] * 5)
    voter = shown(match, seats=[0])
    touch(voter, "seat: 3")
    assert "Your secret choice: Lock up Dune. Waiting for Bay, Cove and 2 others." in voter.text()
    assert match.world.one(CurrentPhase).waiting == [1, 2, 3, 4]
    keeper = match.world.one(Cast).seats("keeper")[-1]
    for seats in [keeper], []:
        other = shown(match, seats=seats)
        assert "Ready" in other.text()
        assert "Lock up Dune" not in other.text()
        assert "Wrecker" not in " ".join(one.label for one in controls(other).values())


def test_a_token_says_what_it_means_wherever_it_lies(template):
    purses = [{"seat": 0, "tokens": {"alibi": 2}}, {"seat": 1, "tokens": {"lock": 1}}]
    match = template("roles", bots=["human"] * 5, scenario={"purses": purses})
    screen = shown(match, seats=[0])
    tips = {key: control.tip for key, control in controls(screen).items()}
    assert tips["seat: 1"] == "Bay\nLock: Nights still to spend locked up, unable to douse."
    assert tips["purse 0: alibi"].endswith("Lamps that went out while they were locked up.")
    (explain,) = match.ruleset.explainers
    assert [entry.title for entry in explain(match.view(0))] == ["Lock", "Alibi"]
    assert not explain(template("roles").view(0))


def test_a_small_card_in_ones_own_town_shows_what_it_makes(template):
    town = {"name": "town", "seat": 0, "cards": ["sawpit"]}
    screen = shown(template("market", players=4, scenario={"piles": [town]}), PHONE, seats=[0])
    place = controls(screen)["pile 0: town"].rect
    marks = [mark for mark in screen.frame().marks if place.holds(*mark.rect.centre)]
    assert "clay" in [getattr(mark.look, "name", "") for mark in marks]


def test_a_hint_points_at_the_card_and_then_at_its_move(market):
    screen = shown(market())
    screen.act(Action.HINT)
    screen.settle()
    assert "Build Coppice" in screen.text()
    assert screen.app.surface.memory.pointed_out == "market: coppice"
    touch(screen, "market: coppice")
    screen.frame()
    assert screen.app.surface.memory.pointed_out == "Build"


def test_the_end_tells_the_team_and_every_role(template):
    match = template("roles", bots=["random"] * 5)
    let_bots_play(match)
    screen = shown(match, seats=[])
    screen.settle()
    team = match.world.one(Cast).teams[match.world.progress.winners[0]]
    assert f"{team.capitalize()} win" in screen.text()
    assert screen.text().count("Wrecker ") >= 2


def test_tied_winners_are_named():
    tracks = [{"name": "race", "seat": seat, "at": 9} for seat in (0, 2)]
    match = fair("roll", "done", scenario={"round": 4, "active": 2, "tracks": tracks})
    assert results.headline(match.world, [0]) == "Ada and Cleo tie for first"


@pytest.mark.full
@pytest.mark.parametrize("plugin", ["fair", FAIRGROUND])
def test_controls_reach_every_move_of_the_fair(plugin):
    shutil.copytree(FAIR, mods_folder() / "fair")
    assert_conforms(plugin)


def test_the_seat_whose_turn_it_is_stays_marked_while_the_others_choose():
    others = Phase("bid", [Bid], who=lambda world, seat: seat != 1)
    source = tabletops.game(others, Phase("earn", [Earn]))
    screen = Headless(tabletops.start(source, scenario={"active": 1}), WIDE)
    assert "their turn" in controls(screen)["seat: 1"].label
