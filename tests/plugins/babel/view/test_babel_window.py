import pytest
from pyglet.window import mouse

from ecs.formats.saves import save_of
from ecs.matches.seats import Seat
from ecs.turns.bots import think
from game.controls.actions import Action
from game.play.coach import NEXT_LESSON
from plugins.babel import api
from plugins.babel.view.controls import ONWARD
from plugins.babel.view.wording import phrase

RICH = {"food": 9, "wood": 9, "brick": 9, "metal": 9}
LANE = [
    {"at": [0, 1], "terrain": "farmland", "river": "ns"},
    *({"at": [0, y], "terrain": "desert", "river": "ns"} for y in (-1, -2, -3)),
    {"at": [0, -4], "terrain": "mountain", "river": "n"},
]
LAND = [
    *LANE,
    {"at": [1, 0], "terrain": "forest"},
    {"at": [2, 0], "terrain": "forest"},
    {"at": [1, 1], "terrain": "hills"},
    {"at": [2, 1], "terrain": "mountain"},
]
STACK = [{"at": [2, 1]}, {"at": [2, 1]}, {"at": [2, 1], "kind": "swarm"}]
SCHEME_NAMES = "Common Tongue", "Frenzied Works", "False Prophet"


@pytest.fixture(params=["mouse", "gamepad", pytest.param("keyboard", marks=pytest.mark.full)])
def hands(ui, request):
    """The keyboard gives the same actions as a gamepad, so it waits for the full run."""
    return getattr(ui, request.param)


def sit(ui, step="action", *, mine=(), theirs=(), preset=None, bots=(), players=None, **state):
    """Two rich Leaders at a small board, with the first to move."""
    leaders = [{**RICH, "army": 4, "schemes": list(cards)} for cards in (mine, theirs)]
    scenario = {"step": step, "first": 0, "confusion": None, "tiles": LAND, "leaders": leaders}
    return ui.play("babel", scenario=scenario | state, preset=preset, bots=bots, players=players)


def step(match):
    return match.world.one(api.Turn).step


def shown(ui):
    return [item.picture for item in ui.screen.board.items()]


def aim(ui, hands, square, wanted):
    """Choose an option of a square: by pointing at it, or by turning until it is the one shown."""
    view = ui.screen.view
    if hands is ui.mouse:
        option = next(filter(wanted, view.aim.options[square]))
        hands.choose(square, (option.offset[0] * 0.9, option.offset[1] * 0.9))
        return
    hands.point(square)
    for _ in view.aim.options[square]:
        if not wanted(view.option_at(square)):
            hands.act(Action.SPECIAL)
    hands.act(Action.CONFIRM)


def place(ui, hands, command):
    if hands is not ui.mouse:
        hands.point(command.at)
    for _ in range(4):
        if ui.screen.view.aim.attempt(command.at) != command:
            hands.press("Rotate") if hands is ui.mouse else hands.act(Action.SPECIAL)
    hands.choose(command.at)


def play_scheme(ui, hands, seat):
    hands.press(f"Schemes {seat}")
    if not ui.screen.view.now.alone:
        hands.press("Play")


def perform(ui, hands, command):
    """Give any command through one device, and check that it is what the match received."""
    match, before = ui.match, len(ui.match.outcomes)
    command = match.parse(command) if isinstance(command, str) else command
    match command:
        case api.Place():
            place(ui, hands, command)
        case api.Build() | api.BuildWall():
            hands.press("Walls" if command.name == "wall" else api.title(command.kind))
        case api.Barter():
            for key in ("Barter", f"Give {command.give}", f"Get {command.get}"):
                hands.press(key)
        case api.Hit():
            hands.press(f"Die {command.face}")
        case api.CommonTongue() | api.FrenziedWorks() | api.FalseProphet():
            play_scheme(ui, hands, command.holder(match.world))
        case api.Continue() | api.Heaven():
            hands.press(ONWARD)
        case api.Done():
            hands.press("Done")
            if ui.dialog:
                hands.press("Done anyway")
        case _ if not hasattr(command, "at"):
            hands.press(str(command).capitalize())
    if isinstance(command, api.DrawScheme):
        hands.press(ui.app.dialogs[-1].answers[-1].label)
    if isinstance(command, api.FalseProphet):
        host = api.host_numbered(match.world, command.host)
        aim(ui, hands, host.at, lambda option: option.host == host.id)
    if len(match.outcomes) == before:
        square = ui.screen.view.squares_of(command)[0]
        aim(ui, hands, square, lambda option: option.command == command)
    assert match.outcomes[before].command == command


def play_out(ui, hands):
    match, bot = ui.match, ui.match.ruleset.table.bots[0]
    while not match.world.progress.over:
        perform(ui, hands, next(think(match, match.view(match.world.progress.active), bot)))


# Every command


def test_a_round_of_building(ui, hands):
    sit(ui, "place", drawn={"terrain": "forest", "river": "bend"}, mine=["frenzied-works"])
    lines = (
        "place 0,2 sw",
        "barter brick metal",
        "build sawmill 2,0",
        "play frenzied-works",
        "build wall 1,0 e",
        "wall 1,0 n",
    )
    for line in lines:
        perform(ui, hands, line)
    assert ui.match.world.progress.active == 1


def test_the_other_actions(ui, hands):
    match = sit(ui, mine=["frenzied-works"])
    for line in ("muster", "play frenzied-works", "build tower 0,-2"):
        perform(ui, hands, line)
    assert (match.state()["leaders"][0]["army"], len(match.state()["buildings"])) == (5, 1)


def test_barter_as_the_action_takes_any_three(ui, hands):
    match = sit(ui, preset="v0.1")
    perform(ui, hands, "barter food,brick,metal wood")
    assert api.leader(match.world, 0).goods == {"food": 8, "wood": 10, "brick": 8, "metal": 8}


def test_dice_go_to_the_chosen_host_of_a_stack(ui, hands):
    match = sit(ui, "hits", hosts=STACK, dice=[6, 5, 4, 1])
    for line in ("hit 6 2", "hit 4 3", "done"):
        perform(ui, hands, line)
    assert [(host["id"], host["damage"]) for host in match.state()["hosts"]] == [(1, 0), (3, 1)]


def test_an_attack_shows_its_odds_and_a_suggestion_takes_one_press(ui, hands):
    match = sit(ui, hosts=[{"at": [0, -1]}])
    assert "Odds with 4 dice Ophanim 1 now 83% a die · 99% kill" in ui.text()
    perform(ui, hands, "attack")
    suggested = api.suggested_hits(match.world)
    hands.press(ONWARD)
    assert [outcome.command for outcome in match.outcomes[1:]] == suggested
    assert not match.state()["hosts"]


def test_the_tables_decisions(ui, hands):
    state = {"round": 3, "beacons": [], "hosts": STACK}
    match = sit(ui, "beacon", theirs=["false-prophet", "common-tongue"], **state)
    lines = (
        "beacon 0,-3 ne",
        "steer 2 1,1 nw",
        "play false-prophet 1 3 2,0 nw",
        "heaven",
        "play common-tongue 1",
    )
    for line in lines:
        perform(ui, hands, line)
    assert {host["id"]: host["at"] for host in match.state()["hosts"]}[2] == [1, 1]
    assert (match.state()["confusion"], step(match)) == (None, "place")


# Whole games


def test_a_win(ui, hands):
    match = sit(ui, "place", babel=[0, 1, 1, 1, 0, 1, 0], drawn={"terrain": "desert"})
    perform(ui, hands, "place 3,0")
    perform(ui, hands, "babel")
    perform(ui, hands, match.legal()[0])
    perform(ui, hands, "babel")
    assert ui.dialog == "Babel reaches Heaven"
    assert "Nimrod and Kubaba share the glory." in ui.text()
    assert "Nimrod 4 Babel 4" in ui.text()
    ui.assert_tidy()


def test_a_loss(ui, hands):
    match = sit(ui, hosts=[{"at": [0, 0]}, {"at": [1, 0]}])
    assert "Host in Babel!" in ui.text()
    perform(ui, hands, "pass")
    perform(ui, hands, match.legal()[0])
    perform(ui, hands, "pass")
    assert ui.dialog == "Babel has fallen"
    assert "Nobody takes the glory." in ui.text()


@pytest.mark.full
@pytest.mark.parametrize(
    ("device", "preset", "players"),
    [("mouse", "v0.6", 2), ("gamepad", "v0.5", 1), ("keyboard", "v0.4", 2), ("gamepad", "v0.1", 2)],
)
def test_a_whole_game(ui, device, preset, players):
    ui.play("babel", preset=preset, players=players)
    play_out(ui, getattr(ui, device))
    assert ui.dialog in ("Babel reaches Heaven", "Babel has fallen")


def test_the_tutorial(ui, hands):
    ui.go.tutorial("babel")
    ui.settle()
    while lesson := ui.screen.table.lessons.current:
        if lesson.example and lesson.until not in (api.Place, api.SiteBeacon):
            assert ui.spot(ui.screen.view.control_for(ui.match.parse(lesson.example))).press
        if lesson.until:
            perform(ui, hands, lesson.example or ui.match.world.legal(lesson.until)[0])
        else:
            hands.press(NEXT_LESSON)
        assert ui.screen.table.lessons.current is not lesson
    assert ui.match.state()["babel"][0] == 0


def test_bots_play_to_the_end_and_it_replays(ui):
    bots = ui.catalog.build("babel").table.bots[:3]
    leaders, tower = [{}, {}, dict.fromkeys(RICH, 20)], [0] * 13
    match = ui.play("babel", scenario={"first": 0, "leaders": leaders, "babel": tower}, bots=bots)
    assert match.state()["result"]
    ui.go.replay(save_of(match))
    ui.settle()
    ui.mouse.choose((1, 4))
    for _ in range(6):
        ui.mouse.press("Step forward")
        ui.wait(0.05)
    assert ui.match.log.lines == match.log.lines[:6]
    assert ONWARD not in ui.screen.surface.spots
    ui.assert_tidy()


# Pauses and secrets


@pytest.mark.parametrize("table", [{"bots": ["human", "industrialist"]}, {"players": 1}])
@pytest.mark.parametrize(
    ("pause", "card"),
    [("confusion", "common-tongue"), ("bonus", "frenzied-works"), ("heaven", "false-prophet")],
)
def test_alone_a_pause_is_skipped_unless_there_is_a_card_for_it(ui, table, pause, card):
    other = "common-tongue" if pause == "bonus" else "frenzied-works"
    state = {"confusion": "lost-ledgers", "hosts": [{"at": [0, -3]}], **table}
    assert sit(ui, pause, mine=[other], **state).log.lines[0] in ("continue", "heaven")
    assert not sit(ui, pause, mine=[card], **state).log.lines
    assert api.title(card) in ui.text()


@pytest.mark.parametrize("pause", ["confusion", "bonus", "heaven"])
def test_in_company_a_pause_looks_the_same_whatever_is_held(ui, pause):
    pictures = set()
    for card in ("common-tongue", "frenzied-works", "false-prophet"):
        match = sit(ui, pause, mine=[card], confusion="lost-ledgers", hosts=[{"at": [0, -3]}])
        assert not match.log.lines
        pictures.add(ui.picture().tobytes())
    assert len(pictures) == 1


def test_a_hand_shows_only_while_its_owner_asks(ui, hands):
    def named():
        return [name for name in SCHEME_NAMES if name in " ".join([ui.text(), *ui.log])]

    match = sit(ui, theirs=["false-prophet"])
    perform(ui, hands, "scheme")
    assert not named()
    hands.press("Hand 0")
    assert named() == [api.title(card) for card in api.hand(match.world, 0)]
    hands.press("Hide")
    perform(ui, hands, "continue")
    assert not named()


def test_a_bots_hand_cannot_be_asked_for(ui):
    sit(ui, mine=["common-tongue"], theirs=["false-prophet"], bots=["human", "industrialist"])
    assert [key for key in ui.screen.surface.spots if key.startswith("Hand")] == ["Hand 0"]


def test_heaven_waits_only_for_a_tie_and_then_space_moves_it(ui):
    assert sit(ui, "heaven", hosts=[{"at": [0, -3]}]).log.lines == ["heaven"]
    match = sit(ui, "heaven", hosts=[{"at": [2, 1]}])
    assert not match.log.lines
    ui.keyboard.act(Action.END_TURN)
    assert match.log.lines == ["heaven"]


# Reading the table


def test_a_tile_shows_who_will_be_paid_before_the_click(ui):
    sawmill = {"at": [1, 0], "kind": "sawmill", "owner": 1}
    match = sit(ui, "place", drawn={"terrain": "forest"}, buildings=[sawmill])
    ui.mouse.move(ui.mouse.pixel_of((3, 0)))
    assert "Nimrod +3 Kubaba +2" in ui.text()
    ui.mouse.choose((3, 0))
    assert [leader["wood"] for leader in match.state()["leaders"]] == [12, 11]


def test_a_right_click_turns_the_tile_through_its_legal_fits_only(ui):
    match = sit(ui, "place", drawn={"terrain": "forest", "river": "bend"})
    point, held = ui.mouse.pixel_of((0, 2)), []
    for _ in range(3):
        ui.mouse.click(point, mouse.RIGHT)
        held.append(ui.screen.view.option_at((0, 2)).command.edges)
    ui.mouse.click(point)
    assert (held, match.log.lines) == (["sw", "es", "sw"], ["place 0,2 sw"])


def test_the_bumpers_visit_every_legal_square_and_the_richest_first(ui):
    match = sit(ui, "place", drawn={"terrain": "forest"})
    ui.gamepad.point((0, 0))
    visited = []
    for _ in match.legal():
        ui.gamepad.act(Action.NEXT)
        visited.append(ui.screen.cursor)
    assert sorted(visited) == sorted(command.at for command in match.legal())
    assert api.preview(match.world, visited[0]).payout.to(0) == 2


def test_what_cannot_be_done_says_why(ui):
    match = sit(ui, confusion="stalled-works", stage=2)
    assert "Forbidden now: Babel" in ui.text()
    ui.mouse.press("Babel")
    assert "Stalled Works" in ui.log[-1]
    ui.mouse.press("Sawmill")
    ui.mouse.choose((1, 1))
    assert ui.log[-1] == "A Sawmill stands on forest."
    ui.mouse.click(ui.mouse.pixel_of((1, 0)), mouse.RIGHT)
    ui.mouse.choose((2, 0))
    assert not match.log.lines


def test_a_host_tells_the_number_to_roll_and_when_it_strikes(ui):
    sit(ui, hosts=[{"at": [0, -3], "kind": "warded", "damage": 1}])
    ui.mouse.move(ui.mouse.pixel_of((0, -3)))
    assert "Roll 4+ · 2 hits to kill Strikes in 3 rounds" in ui.text()
    ui.picture()
    assert shown(ui).count("babel/damage") == 1
    assert [picture.text for picture in shown(ui) if not isinstance(picture, str)] == ["4"]


def test_the_omens_open_by_any_device(ui, hands):
    sit(ui, rules={"wrath": 1}, wrath_omens=["tithe"])
    hands.press("Omens")
    assert "Tithe Round 7 A piece costs another 1 food." in ui.text()
    ui.assert_tidy()


@pytest.mark.parametrize(
    ("state", "words"),
    [
        ({"round": 1}, "+1 Host in round 3"),
        ({"round": 11, "stage": 2}, "+1 Host next round"),
        ({"round": 12, "stage": 2}, "+1 Host this round"),
    ],
)
def test_the_next_arrival_is_forecast_in_words(ui, state, words):
    sit(ui, **state)
    assert words in ui.text()


def test_prices_and_prestige_are_told_apart(ui):
    sit(ui)
    assert "Babel: +2 Prestige 1 1 1 Pass" in ui.text()
    assert "Harvest, for 1 Prestige Farmstead 1 1 Sawmill 2 Brickworks" in ui.text()
    assert ui.spot("Tower").tip.endswith("Costs 2 wood and 1 metal. Earns 1 Prestige.")


def test_a_beacons_road_is_marked_for_walls_before_any_host_walks_it(ui):
    sit(ui)
    ui.mouse.press("Walls")
    ui.mouse.move(ui.mouse.pixel_of((0, -3), (0, 0.4)))
    assert "Hosts come this way." in ui.text()


def test_barter_does_not_offer_to_waste_goods(ui):
    match = sit(ui)
    for key in ("Barter", "Give wood", "Get wood"):
        ui.mouse.press(key)
    assert (ui.dialog, match.log.lines) == ("Barter", [])


def test_a_struck_storey_topples(ui):
    sit(ui, "heaven", babel=[0, 1], hosts=[{"at": [1, 0]}, {"at": [2, 1]}])
    ui.keyboard.act(Action.END_TURN, settle=False)
    ui.wait(0.5)
    falling = [i for i in ui.screen.board.items() if i.picture == "babel/storey-1" and i.angle]
    assert falling
    assert all(abs(storey.x) > 0.3 for storey in falling)
    assert "Babel is struck Kubaba's piece falls, leaving 1." in ui.text()


def test_a_beacons_sites_come_into_view_wherever_the_player_was_looking(ui):
    match = sit(ui, round=3, first=1, active=0, beacons=[])
    ui.mouse.drag((100, 300), (700, 300))
    ui.mouse.press("Pass")
    room = ui.screen.camera.clear
    assert all(room.holds(*ui.mouse.pixel_of(site.at)) for site in match.legal())


def test_hosts_out_of_sight_are_pointed_to(ui):
    road = [{"at": [x, 0], "terrain": "desert"} for x in range(1, 60)]
    sit(ui, tiles=[*LANE, *road], hosts=[{"at": [59, 0], "kind": "herald"}])
    ui.picture()
    (marker,) = (item for item in ui.screen.board.items() if item.picture == "babel/herald")
    camera = ui.screen.camera
    assert camera.to_pixel((0, 0))[0] > camera.viewport.width * 0.3
    assert camera.viewport.width * 0.9 < camera.to_pixel(marker[1:3])[0] < camera.viewport.width


def test_under_the_board_the_leaders_stay_in_sight(ui):
    ui.resize(700, 900)
    sit(ui, leaders=[RICH] * 4, hosts=STACK * 3)
    ui.gamepad.focus("Swarm 6")
    assert "Nimrod first" in ui.text()


def test_leaders_keep_their_emblems_in_colour_blind_colours(ui):
    def emblems():
        sit(ui, buildings=[{"at": [x, 0], "kind": "sawmill", "owner": x - 1} for x in (1, 2)])
        ui.picture()
        return {i.picture: i.colour for i in ui.screen.board.items() if "emblem" in i.picture}

    usual = emblems()
    ui.app.change_settings(colour_blind=True)
    safe = emblems()
    assert list(usual) == list(safe) == ["babel/emblem-0", "babel/emblem-1"]
    assert set(usual.values()).isdisjoint(safe.values())


def test_every_command_has_a_phrase_of_its_own(ui):
    tables = {
        "place": {"drawn": {"terrain": "forest", "river": "tee"}},
        "hits": {"dice": [6]},
        "beacon": {"round": 3, "beacons": []},
        **{name: {} for name in ("confusion", "action", "wall", "bonus", "heaven")},
    }
    kinds, cards = set(), ["common-tongue", "frenzied-works", "false-prophet"]
    for name, state in tables.items():
        match = sit(ui, name, mine=cards, hosts=STACK, confusion="lost-ledgers", **state)
        for command in match.legal():
            kinds.add(type(command))
            assert phrase(match.world, command)
    assert kinds == set(match.ruleset.commands)


def test_only_what_is_near_the_view_is_described(ui):
    squares = [(x, y) for x in range(1, 51) for y in range(-25, 25)]
    sit(ui, tiles=[*LANE, *({"at": at, "terrain": "forest"} for at in squares)])
    ui.mouse.move(ui.mouse.pixel_of((1, 0)))
    ui.picture()
    assert 100 < len(shown(ui)) < len(squares) / 2


@pytest.mark.parametrize(
    "size",
    [(480, 800), (760, 600), (1280, 720), pytest.param((3840, 2160), marks=pytest.mark.full)],
)
def test_the_layout_holds_with_four_long_names(ui, size):
    seats = [Seat(f"Nebuchadnezzar the {n}th W") for n in range(4, 8)]
    cards = [["common-tongue"], ["frenzied-works"], ["false-prophet"], ["false-prophet"]]
    leaders = [dict.fromkeys(RICH, 24) | {"army": 5, "prestige": 120, "schemes": c} for c in cards]
    state = {"first": 0, "stage": 3, "tiles": LAND, "leaders": leaders, "hosts": STACK * 3}
    state |= {"rules": {"wrath": 3}, "round": 12}
    ui.resize(*size)
    for name, more in {"place": {}, "action": {}, "hits": {"dice": [6] * 5}, "heaven": {}}.items():
        scenario = state | more | {"step": name, "confusion": "fractured-command"}
        ui.play("babel", scenario=scenario, seats=seats)
        ui.keyboard.act(Action.CENTRE)
        ui.assert_tidy()
        if size == (1280, 720):
            assert all(seat.name in ui.text() for seat in seats)
            assert "Confusion: Fractured Command" in ui.text()
            spots = ui.screen.surface.spots.values()
            assert all(spot.visible == spot.rect for spot in spots if spot.press)
