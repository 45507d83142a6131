import pytest
from PIL import ImageChops, ImageStat
from pyglet.window import mouse

from ecs.formats.saves import save_of
from game.controls.actions import Action
from game.testing import start
from tests.plugins.siege.positions import layout_of, pieces

FAR = 10**12
SKIRMISH = {(0, 0): "K", (1, 0): "R", (-1, 1): ("P", 3), (5, 0): "n", (1, 4): "p", (-6, 3): "r"}


def siege(ui, layout, *, fog=False, mods=(), bots=(), **keys):
    scenario = {"pieces": pieces(layout), **keys}
    return ui.play("siege", scenario=scenario, values={"fog": fog}, mods=mods, bots=bots)


def differ(first, second):
    return ImageChops.difference(first, second).getbbox() is not None


def square_picture(ui, square, picture=None):
    (left, top), (right, bottom) = (
        ui.mouse.pixel_of(square, corner) for corner in ((-0.4, 0.4), (0.4, -0.4))
    )
    return (picture or ui.picture()).crop((round(left), round(top), round(right), round(bottom)))


def brightness(picture):
    return ImageStat.Stat(picture.convert("L")).mean[0]


def test_a_siege_from_first_capture_to_game_over(ui, hands):
    match = siege(ui, SKIRMISH, points=2)
    hands.choose((1, 0))
    hands.choose((1, 4))
    hands.press("Undo")
    assert layout_of(match)[1, 4] == "p"
    hands.choose((1, 0))
    hands.choose((5, 0))
    hands.press("Buy pawn")
    hands.choose((2, -2))
    hands.choose((-1, 1))
    if hands is ui.mouse:
        hands.press("Promote")
    else:
        hands.choose((-1, 1))
    hands.press("Bishop")
    assert match.log.lines == ["move 1,0 5,0", "buy pawn 2,-2", "promote -1,1 bishop"]
    for _ in range(40):
        if match.state()["over"]:
            break
        hands.press("End turn")
        if ui.dialog == "Your King is in danger":
            hands.press("End turn anyway")
    state = match.state()
    assert ui.dialog == f"Your last King fell in round {state['round']}"
    survived = state["round"] - 1
    for line in (
        f"Score {state['score']}",
        f"Rounds survived {survived} +{survived * 10}",
        "Enemies defeated 1 +5",
        "Best streak 1 +5",
        "Pieces purchased 1",
        "Largest army 4",
    ):
        assert line in ui.text()
    hands.press("See the board")
    assert "The siege is over" in ui.text()


def test_space_asks_first_only_when_the_last_king_is_under_visible_attack(ui):
    match = siege(ui, {(0, 0): "K", (0, 7): "r"})
    assert "your last King is in danger" in ui.text()
    ui.keyboard.act(Action.END_TURN)
    assert ui.dialog == "Your King is in danger"
    ui.keyboard.act(Action.END_TURN)
    assert (ui.dialog, len(match)) == (None, 0)

    for layout, fog in (({(0, 7): "r"}, True), ({(0, 7): "r", (3, -3): "K"}, False)):
        match = siege(ui, {(0, 0): "K", **layout}, fog=fog)
        ui.keyboard.act(Action.END_TURN)
        assert (ui.dialog, match.state()["round"]) == (None, 2)


def test_the_tutorial(ui, hands):
    ui.go.tutorial("siege")
    ui.settle()
    hands.press("Next lesson")
    for square in ((1, 0), (5, 0), (-1, 1), (-2, 2)):
        hands.choose(square)
    assert "Tutorial 4 of 7" in ui.text()
    assert ui.screen.surface.memory.pointed_out == "Buy pawn"
    hands.press("Buy pawn")
    assert ui.screen.surface.memory.pointed_out is None
    hands.choose((-1, 1))
    assert ui.screen.surface.memory.pointed_out == "End turn"
    hands.press("End turn")
    assert "Tutorial 6 of 7" in ui.text()
    hands.press("Next lesson")
    hands.press("Next lesson")
    hands.press("Keep practising")
    assert "You are ready" not in ui.text()
    assert "Your turn" in ui.text()


def test_a_bumper_visits_a_piece_then_its_captures_richest_first_then_the_next_piece(ui):
    match, view, visits = siege(ui, SKIRMISH), ui.screen.view, []
    for action in [Action.NEXT] * 6 + [Action.PREVIOUS]:
        ui.gamepad.act(action)
        visits.append((view.selected, view.cursor))
    rook, pawn, king = (1, 0), (-1, 1), (0, 0)
    assert visits[:3] == [(rook, rook), (rook, (5, 0)), (rook, (1, 4))]
    assert visits[3:] == [(at, at) for at in (pawn, king, rook, king)]
    for action in (Action.NEXT, Action.NEXT, Action.CONFIRM, Action.NEXT):
        ui.gamepad.act(action)
    assert match.log.lines == ["move 1,0 5,0"]
    assert view.selected == pawn


def test_a_piece_that_was_passed_over_waits_for_the_others(ui):
    siege(ui, {(0, 0): "K", (2, 0): "P", (4, 0): "P"})
    for action in (Action.NEXT, Action.NEXT, Action.UP, Action.CONFIRM, Action.NEXT):
        ui.keyboard.act(action)
    assert ui.screen.view.selected == (4, 0)


def test_x_opens_the_shop_and_b_backs_out(ui):
    match = siege(ui, SKIRMISH, points=10)
    for action in (Action.SPECIAL, Action.RIGHT, Action.CONFIRM):
        ui.gamepad.act(action)
    assert "place the knight" in ui.text()
    ui.gamepad.act(Action.CANCEL)
    assert "place the" not in ui.text()
    for action in (Action.SPECIAL, Action.CONFIRM, Action.NEXT, Action.CONFIRM):
        ui.gamepad.act(action)
    assert match.log.lines[0].startswith("buy knight")


def test_what_is_refused_says_why(ui):
    match = siege(ui, {**SKIRMISH, (2, 2): "R"}, points=11)
    assert "2/2 At limit" in ui.text()
    assert "0/1 7 short" in ui.text()
    ui.mouse.press("Buy rook")
    assert "limit is 2" in ui.log[-1]
    ui.mouse.press("Buy pawn")
    ui.mouse.choose((3, -3))
    assert "within 2 of a King" in ui.log[-1]
    ui.mouse.choose((0, 0))
    ui.mouse.choose((5, 0))
    assert "cannot reach 5,0" in ui.log[-1]
    ui.mouse.choose((0, -1))
    ui.mouse.choose((0, -1))
    assert "already moved" in ui.log[-1]
    assert match.log.lines == ["move 0,0 0,-1"]


def test_a_right_click_or_bare_ground_deselects(ui):
    match, view = siege(ui, SKIRMISH), ui.screen.view
    for square, button in (((3, 0), mouse.RIGHT), ((4, -4), mouse.LEFT)):
        ui.mouse.choose((1, 0))
        assert view.selected == (1, 0)
        ui.mouse.click(ui.mouse.pixel_of(square), button)
        assert (view.selected, len(match)) == (None, 0)


def test_tooltips_say_what_a_capture_pays_and_who_would_strike_back(ui):
    siege(ui, {**SKIRMISH, (6, 1): "p"}, streak=2)
    ui.mouse.choose((1, 0))
    ui.mouse.move(ui.mouse.pixel_of((5, 0)))
    assert "Take the knight +4 Attacked by: pawn" in ui.text()
    ui.mouse.move(ui.mouse.pixel_of((-6, 3)))
    assert "Enemy rook +6" in ui.text()


def test_hints_are_in_plain_words(ui):
    match = siege(ui, {**SKIRMISH, (3, 3): "N"})
    for line, words in {
        "move 1,0 5,0": "Take the knight with your rook (+3)",
        "move 1,0 1,-3": "Move your rook 3 squares south",
        "move 0,0 -1,-1": "Move your king 1 square south-west",
        "move 3,3 4,5": "Move your knight 2 north and 1 east",
        "promote -1,1 rook": "Promote your pawn to rook",
    }.items():
        assert ui.screen.view.phrase(match.parse(line)) == words


def test_safe_moves_unsafe_moves_and_moved_pieces_differ_without_colour(ui):
    siege(ui, SKIRMISH)
    bare = ui.picture()
    ui.mouse.choose((1, 0))
    marked = ui.picture()
    safe, unsafe, none = (square_picture(ui, at, marked) for at in ((1, -3), (1, 3), (3, -3)))
    assert brightness(safe) > brightness(none) + 20
    assert ImageStat.Stat(ImageChops.difference(safe, unsafe).convert("L")).mean[0] > 15
    ui.mouse.choose((1, -2))
    ui.mouse.move((1270, 5))
    assert brightness(square_picture(ui, (1, -2))) < 0.85 * brightness(
        square_picture(ui, (1, 0), bare)
    )


def test_the_toggle_hatches_attacked_squares_and_no_others(ui):
    siege(ui, SKIRMISH)
    before = ui.picture()
    ui.mouse.press("Attacked squares")
    after = ui.picture()
    for square, attacked in (((-6, -4), True), ((4, -2), True), ((-5, -4), False)):
        assert differ(*(square_picture(ui, square, p) for p in (before, after))) == attacked


def test_a_piece_slides_to_its_square_and_back_on_undo(ui):
    siege(ui, {(0, 0): "K", (-8, 3): "R"})

    def on_the_way():
        ui.wait(0.05)
        picture = ui.picture()
        ui.settle()
        return max(brightness(square_picture(ui, (x, 3), picture)) for x in range(-6, 3)) > 70

    assert not on_the_way()
    ui.screen.play("move -8,3 4,3")
    assert on_the_way()
    ui.screen.undo()
    assert on_the_way()


def test_a_wave_and_a_milestone_are_announced(ui):
    for last_round, words in (
        (3, "strong New to the siege: the knight."),
        (9, "Milestone: round 10 Wave 4 arrives"),
    ):
        match = siege(ui, {(0, 0): "K"}, round=last_round)
        ui.keyboard.act(Action.END_TURN, settle=False)
        ui.wait(0.2)
        assert match.state()["round"] == last_round + 1
        assert words in ui.text()


def test_arrows_count_every_visible_enemy_off_the_screen(ui):
    ui.app.change_settings(explanations=False)
    east = {(40, y): "p" for y in range(3)}
    siege(ui, {(0, 0): "K", (3, 12): "p", (0, -FAR): "q", **east})
    view, picture = ui.screen.view, ui.picture()
    (eastern, east_pixel), (southern, south_pixel) = view.arrows.placed(view.camera)
    assert (eastern.strength, southern.strength) == (3, 1)
    assert east_pixel[0] > 800
    assert south_pixel[1] > 550
    red, _, blue = picture.getpixel((round(east_pixel[0]) - 11, round(east_pixel[1])))
    assert red > blue + 80


def test_centre_on_king_goes_from_king_to_king_and_whole_field_shows_everyone(ui):
    layout = {(0, 0): "K", (30, 9): "K", (-14, -20): "p"}
    siege(ui, layout)
    camera = ui.screen.camera
    ui.mouse.drag((300, 300), (500, 200))
    for king in ((0, 0), (30, 9), (0, 0)):
        ui.mouse.press("Centre on King")
        assert camera.under(camera.viewport.centre)[0] == king
    ui.mouse.press("Whole field")
    assert all(camera.clear.holds(*camera.to_pixel(at)) for at in layout)


def test_positions_that_differ_only_under_the_fog_give_one_picture(ui):
    seen = {(0, 0): "K", (1, 0): "R", (3, 2): "b"}

    def pictures(layout):
        siege(ui, layout, fog=True)
        ui.mouse.press("Attacked squares")
        ui.mouse.choose((1, 0))
        selected = ui.picture()
        ui.mouse.press("Whole field")
        return selected, ui.picture()

    alone = pictures(seen)
    stalked = pictures({**seen, (5, 0): "r", (0, 5): "q", (-5, 1): "n", (60, 0): "p"})
    assert not any(map(differ, alone, stalked))
    assert all(map(differ, alone, pictures({**seen, (-4, 1): "n"})))


def test_fog_darkens_exactly_what_white_does_not_see(ui):
    siege(ui, {(0, 0): "K"}, fog=True)
    picture = ui.picture()
    for inside, outside in (
        ((4, 0), (5, 1)),
        ((-4, 1), (-5, 0)),
        ((0, 4), (1, 5)),
        ((0, -4), (1, -5)),
    ):
        lit, dim = (brightness(square_picture(ui, at, picture)) for at in (inside, outside))
        assert lit > 1.2 * dim


@pytest.mark.parametrize("fog", [False, True])
def test_a_position_far_away_looks_and_clicks_the_same(ui, fog):
    ui.app.change_settings(explanations=False)

    def pictures(shift):
        layout = {(x + shift, y - shift): piece for (x, y), piece in SKIRMISH.items()}
        match = siege(ui, {**layout, (shift + 30, -shift): "q"}, fog=fog)
        ui.mouse.click(ui.mouse.pixel_of((1 + shift, -shift)))
        first = ui.picture()
        ui.mouse.drag((300, 200), (337, 251))
        ui.mouse.wheel((337, 251), 2)
        ui.mouse.move((1270, 5))
        second = ui.picture()
        ui.mouse.click(ui.mouse.pixel_of((1 + shift, 2 - shift), (0.45, -0.45)))
        assert layout_of(match)[1 + shift, 2 - shift] == "R"
        return first, second

    assert not any(map(differ, pictures(0), pictures(FAR)))


def test_selecting_and_pointing_never_walk_the_armies(ui):
    class Unwalkable(dict):
        def __iter__(self):
            raise AssertionError("every piece was looked at")

        items = keys = values = __iter__

    siege(ui, SKIRMISH)
    ui.picture()
    board = ui.screen.view.survey.board
    board.pieces = Unwalkable(board.pieces)
    board.armies = {side: Unwalkable(army) for side, army in board.armies.items()}
    ui.mouse.choose((1, 0))
    ui.mouse.move(ui.mouse.pixel_of((5, 0)))
    assert "Take the knight" in ui.text()
    ui.mouse.drag((100, 100), (800, 500))
    ui.picture()


@pytest.mark.parametrize("size", [(480, 800), (700, 900), (760, 600), (1280, 720), (3840, 2160)])
def test_the_layout_holds_at_every_size(ui, size):
    siege(ui, SKIRMISH, mods=["siege-fairy"], points=123456, round=128, defeated=4321, streak=250)
    ui.resize(*size)
    ui.assert_tidy()
    camera = ui.screen.camera
    assert min(camera.viewport[2:]) / camera.zoom == pytest.approx(25)
    assert (camera.viewport.width == size[0]) == (size[0] < 760)
    assert size[0] < 1280 or not ui.spot("panel").overflow
    for action in (Action.SPECIAL, Action.CONFIRM):
        ui.gamepad.act(action)
    ui.assert_tidy()
    for _ in range(2):
        ui.gamepad.choose((-1, 1))
        ui.assert_tidy()
    assert ui.dialog == "Promote the pawn"


def test_the_mods_pieces_and_hazards_are_played_like_any_other(ui):
    hazards = [{"kind": "rock", "at": [3, 0]}, {"kind": "fire", "at": [1, -2]}]
    mods = ["siege-fairy", "siege-hazards"]
    match = siege(ui, SKIRMISH, mods=mods, hazards=hazards, points=4)
    ui.mouse.choose((1, 0))
    ui.mouse.choose((3, 0))
    assert "blocked" in ui.log[-1]
    ui.mouse.move(ui.mouse.pixel_of((1, -2)))
    assert "A piece left here is lost" in ui.text()
    ui.mouse.choose((1, -2))
    ui.mouse.press("Buy camel")
    ui.mouse.choose((0, 1))
    ui.mouse.press("End turn")
    assert match.log.lines[:2] == ["move 1,0 1,-2", "buy camel 0,1"]
    assert "Your rook is lost to fire." in ui.log


def test_a_bot_commands_white_and_clicks_do_nothing(ui):
    ui.go.play(start("siege", seed=1, bots=["tactician"]))
    ui.wait(0.1)
    assert "A bot is in command" in ui.text()
    ui.mouse.click(ui.mouse.pixel_of((0, 0)), settle=False)
    assert ui.screen.view.selected is None
    ui.wait(1.5)
    assert len(ui.match) > 1


def test_a_replay_shows_each_position_as_it_was_played(ui):
    match = siege(ui, SKIRMISH, fog=True)
    ui.screen.play("move 1,0 3,0")
    ui.mouse.press("End turn")
    ui.go.replay(save_of(match))
    ui.settle()
    first = ui.picture().crop((0, 60, 800, 640))
    ui.mouse.choose((1, 0))
    assert ui.screen.view.selected is None
    for _ in range(len(match)):
        ui.mouse.press("Step forward")
        assert differ(first, ui.picture().crop((0, 60, 800, 640)))
    assert "Round 2" in ui.text()
    for _ in range(len(match)):
        ui.mouse.press("Step back")
    assert not differ(first, ui.picture().crop((0, 60, 800, 640)))


def test_in_a_replay_the_camera_follows_a_king_that_wanders(ui):
    match = ui.play(
        "siege", scenario={"pieces": pieces({(0, 0): "K"})}, settings=["waves.every=99"]
    )
    for x in range(6):
        ui.screen.play(f"move {x},0 {x + 1},0")
        ui.screen.play("end")
        ui.settle()
    camera = ui.screen.camera
    assert camera.under(camera.viewport.centre)[0] == (0, 0)
    ui.go.replay(save_of(match))
    ui.settle()
    ui.mouse.press("Play or pause")
    camera = ui.screen.camera
    assert camera.under(camera.viewport.centre)[0] == (6, 0)


def test_a_jump_to_a_far_piece_shows_the_squares_around_it(ui):
    siege(ui, {(0, 0): "K", (40, -30): "P"})
    for _ in range(2):
        ui.gamepad.act(Action.NEXT)
    camera = ui.screen.camera
    assert all(camera.clear.holds(*camera.to_pixel(at)) for at in ((43, -33), (37, -27)))
