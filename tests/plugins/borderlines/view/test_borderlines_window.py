import shutil
import subprocess
import time

import pytest
from pyglet.window import key, mouse

from ecs.formats.codes import code_of
from ecs.turns.bots import think
from game.controls.actions import Action
from game.testing import play, start
from plugins.borderlines.api import NAMES, square_of
from plugins.borderlines.view.coasts import coast
from tests.display import lacking

BUTTONS = {"end": "End turn", "expand": "Expand border", "recruit": "Recruit army"}


def square(name):
    return square_of(NAMES.index(name))


def perform(hands, command):
    line = str(command)
    if line.startswith("select"):
        hands.choose(square(command.name))
    elif line.startswith("link"):
        hands.press("Trade routes")
        hands.choose(square(command.first))
        hands.choose(square(command.second))
    else:
        hands.press(BUTTONS.get(line, line.capitalize()))


def test_from_the_menu_to_twelve_territories(ui, hands):
    hands.press("Borderlines")
    hands.press("Classic")
    hands.press("Start")
    match = ui.match
    while not match.state()["result"]:
        command = next(think(match, match.view(0), "steward"))
        if str(command).startswith("link") and len(match.state()["routes"]) >= 6:
            match.play(command)  # The first six prove the mode; sixty more only take time.
            continue
        perform(hands, command)
        assert match.outcomes[-1].command == command
    assert ui.dialog == "Realm united"
    assert f"on turn {match.state()['turn']}" in ui.text()
    hands.press("Keep playing")
    hands.press("End turn")
    assert ui.dialog is None


def test_the_rest_of_the_command_table(ui, hands):
    match = ui.play("borderlines", scenario={"gold": 500})
    for label in ("Build barracks", "Build fort", "Create route", "Map studio"):
        hands.press(label)
    hands.choose(square("Larkspur"))
    hands.press("Map studio")
    hands.choose(square("Ironwood"))
    hands.press("Take back")
    assert match.log.lines == ["build barracks", "build fort", "create-route", "terrain Larkspur"]


def test_an_unavailable_action_says_why_in_the_log(ui):
    match = ui.play("borderlines")
    ui.mouse.choose(square("Larkspur"))
    ui.mouse.press("Build farm")
    assert "Larkspur is not yours" in ui.log[-1]
    ui.mouse.press("Trade routes")
    ui.mouse.choose(square("Ironwood"))
    assert "Ironwood is not yours" in ui.log[-1]
    assert len(match) == 1


def test_a_long_press_or_a_right_click_leaves_a_mode_and_clicks_nothing(ui):
    match = ui.play("borderlines")
    point = ui.mouse.pixel_of(square("Frostmere"))
    ui.mouse.press("Map studio")
    ui.mouse.send("press", point, mouse.LEFT, 0)
    ui.wait(0.7)
    ui.mouse.send("release", point, mouse.LEFT, 0)
    assert (ui.screen.view.mode, len(match)) == ("select", 0)
    ui.mouse.press("Map studio")
    ui.mouse.click(point, mouse.RIGHT)
    assert (ui.screen.view.mode, len(match)) == ("select", 0)


def test_a_drag_pans_without_clicking_and_a_double_tap_centres(ui):
    match = ui.play("borderlines")
    x, y = home = ui.mouse.pixel_of(square("Alder Reach"))
    start_point = ui.mouse.pixel_of(square("Frostmere"))
    ui.mouse.drag(start_point, (start_point[0] + 120, start_point[1] + 40))
    assert ui.mouse.pixel_of(square("Alder Reach")) == pytest.approx((x + 120, y + 40), abs=1)
    ui.mouse.click((x + 120, y + 40), settle=False)
    ui.mouse.click((x + 120, y + 40))
    assert ui.mouse.pixel_of(square("Alder Reach")) == pytest.approx(home, abs=1)
    assert len(match) == 0


def test_quick_taps_in_map_studio_all_count(ui):
    match = ui.play("borderlines")
    ui.mouse.press("Map studio")
    for _ in range(3):
        ui.mouse.click(ui.mouse.pixel_of(square("Frostmere")), settle=False)
    assert len(match) == 3


def test_the_wheel_zooms_toward_the_pointer_and_with_ctrl_even_over_the_panel(ui):
    ui.play("borderlines")
    camera, point = ui.screen.camera, ui.mouse.pixel_of(square("Cinder Vale"))
    before = camera.zoom
    ui.mouse.wheel(point, 2)
    assert camera.zoom > before
    assert ui.mouse.pixel_of(square("Cinder Vale")) == pytest.approx(point, abs=1)
    before = camera.zoom
    ui.mouse.wheel((1100, 300), -1)
    assert camera.zoom == before
    ui.window.dispatch_event("on_key_press", key.LCTRL, 0)
    ui.mouse.wheel((1100, 300), -1)
    ui.window.dispatch_event("on_key_release", key.LCTRL, 0)
    assert camera.zoom < before


def test_a_code_goes_out_and_back_through_the_clipboard(ui, hands):
    match = ui.play("borderlines")
    hands.press("Expand border")
    saved = match.state()
    hands.press("Generate code")
    hands.press("Copy code")
    assert ui.window.get_clipboard_text() == code_of(match)
    ui.play("borderlines", seed=2)
    hands.press("Paste")
    hands.press("Load code")
    assert ui.match.state() == saved


def test_a_code_that_another_program_copied_pastes_with_ctrl_v(ui):
    if not shutil.which("xclip"):
        lacking("xclip")
    other = start("borderlines")
    play(other, "end", "end")
    ui.play("borderlines")
    ui.keyboard.press("Save code")
    text = f"`{code_of(other)}`\n"
    command = ["xclip", "-quiet", "-selection", "clipboard"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as owner:
        owner.stdin.write(text.encode())
        owner.stdin.close()
        for _ in range(200):
            ui.pump()
            if ui.window.get_clipboard_text() == text:
                break
            time.sleep(0.05)
        ui.keyboard.tap(key.V, key.MOD_CTRL)
        owner.terminate()
    ui.keyboard.act(Action.CONFIRM)
    assert ui.match.state()["turn"] == 3


@pytest.mark.parametrize(
    ("spoil", "hint"),
    [
        (lambda code: code[:-30], "cut short"),
        (lambda code: code[:60] + code[60:70].swapcase() + code[70:], "altered"),
        (lambda _: code_of(start("siege")), "another game"),
        (lambda _: "hello", "not a Tilewright code"),
    ],
)
def test_a_bad_code_gives_a_hint_and_changes_nothing(ui, spoil, hint):
    match = ui.play("borderlines")
    ui.window.set_clipboard_text(spoil(code_of(match)))
    ui.mouse.press("Paste")
    ui.mouse.press("Load code")
    assert hint in ui.log[-1]
    assert ui.match is match


def test_a_dead_end_offers_undo_or_a_new_campaign(ui):
    match = ui.play("borderlines", scenario={"iron": 5})
    ui.mouse.press("Recruit army")
    assert "can no longer be united" in ui.text()
    assert ui.spot("New campaign")
    ui.mouse.press("Undo")
    assert match.state()["iron"] == 5
    assert "New campaign" not in ui.text()


@pytest.mark.parametrize("size", [(480, 800), (700, 900), (760, 600), (1280, 720), (3840, 2160)])
def test_the_layout_holds_at_every_size(ui, size):
    ui.play("borderlines", scenario={"gold": 123456, "food": -1234.55})
    ui.resize(*size)
    ui.assert_tidy()
    board = ui.screen.camera.viewport
    assert (board.width == size[0]) == (size[0] < 760)
    assert all(board.holds(*ui.mouse.pixel_of(square(name))) for name in NAMES)


def test_the_lands_wear_the_briefs_colours(ui):
    ui.play("borderlines")
    picture = ui.picture()

    def colour(name):
        return picture.getpixel(tuple(map(int, ui.mouse.pixel_of(square(name), (0.25, 0.33)))))

    (r, g, b), neutral, enemy = colour("Brine Coast"), colour("Frostmere"), colour("Larkspur")
    assert r > g > b + 40
    assert neutral[1] > neutral[0]
    assert enemy[0] > enemy[1] + 40


def test_neighbouring_coasts_never_touch():
    for seed in range(200):
        for number in range(12):
            here = coast(seed, number)
            if number % 4 < 3:
                assert max(x for x, _ in here) < min(x for x, _ in coast(seed, number + 1))
            if number < 8:
                assert min(y for _, y in here) > max(y for _, y in coast(seed, number + 4))


def test_each_lesson_points_out_its_button_in_sight_and_gives_it_the_focus(ui):
    ui.resize(480, 800)
    ui.go.tutorial("borderlines")
    ui.gamepad.press("Next lesson")
    memory = ui.screen.surface.memory
    for name in ("Build farm", "Trade routes", "End turn", "Expand border", "Recruit army"):
        assert memory.pointed_out == memory.focus == name
        assert ui.spot(name).visible == ui.spot(name).rect
        ui.gamepad.act(Action.CONFIRM)
        if name == "Trade routes":
            assert memory.pointed_out is None
            ui.gamepad.choose(square("Alder Reach"))
            ui.gamepad.choose(square("Brine Coast"))
    assert memory.pointed_out is None
    assert "Tutorial 7 of 7" in ui.text()


def test_a_hint_is_in_plain_words_and_points_out_its_button(ui):
    ui.play("borderlines")
    ui.mouse.press("Hint")
    assert "Open a trade route from Alder Reach to Brine Coast" in ui.text()
    assert ui.screen.surface.memory.pointed_out == "Trade routes"


def test_map_studio_is_not_offered_where_a_mod_fixes_the_terrain(ui):
    ui.play("borderlines", mods=["borderlines-conquest"])
    assert "cannot be changed in a war" in ui.spot("Map studio").reason
    assert "Map Studio" not in ui.text()


def test_a_replay_offers_no_mode(ui):
    ui.play("borderlines")
    ui.mouse.press("Menu")
    ui.mouse.press("Saves and replay")
    ui.mouse.press("Replay")
    assert ui.spot("Map studio").reason == ui.spot("Trade routes").reason == "This is a replay."
