"""The editor's screen, used as a person would use it."""

import random
from pathlib import Path

import pytest

from ecs import Challenge, InputError, let_bots_play
from game.cli.edit import draft_for
from game.controls.actions import Action
from game.editor import sources
from game.editor.screen import EditorScreen
from game.editor.trials import GAMES
from game.launch import MatchOptions, start_match
from game.mods.scaffold import new_mod
from game.play.exits import Exits
from game.play.play_screen import PlayScreen
from game.storage.drafts import DRAFTS
from game.table.session import Session

PUZZLE = """\
title = "A leap"  # by hand
pieces = [
    { side = "white", kind = "king", at = [0, 0] },
    { side = "white", kind = "knight", at = [0, 1] },
    { side = "red", kind = "pawn", at = [1, 3] },
]

[challenge]
when = "defeated >= 1"
by_round = 1
"""
PALETTE = """
from ecs import Brush

class Heap(Struct):
    at: Square

class Start(Struct):
    scrap: list[Heap] = []

def heap_up(world, signal):
    for heap in signal.scenario(Start).scrap:
        world.spawn(Position(heap.at), Look("ui/gem", "Heap"))

def register(plugin, first=register):
    first(plugin)
    plugin.scenario(Start)
    plugin.system("heap-up", heap_up, on=SetUp)
    plugin.palette(lambda world: [Brush("Heap", "scrap", {}, "ui/gem")])
"""


def test_a_drag_paints_each_square_and_is_undone_and_redone_as_one(desk):
    draft = desk.edit("siege", PUZZLE)
    desk.press("Red: Rook")
    router, pixel = desk.app.router, desk.screen.camera.to_pixel
    router.mouse_down(pixel((3, 0)), primary=True)
    for x in (4, 5, 4):
        router.mouse_moved(pixel((x, 0)))
    router.mouse_up(pixel((4, 0)))
    painted = draft.text
    assert [p["at"] for p in draft.written["pieces"][3:]] == [[3, 0], [4, 0], [5, 0]]
    router.key_down("Z", shift=False, control=True)
    assert draft.text == PUZZLE
    router.key_down("Z", shift=True, control=True)
    assert draft.text == painted


def test_the_selected_piece_is_dragged_and_changed_in_its_form(desk):
    draft = desk.edit("siege", PUZZLE)
    desk.paint("Select", (1, 3))
    router, pixel = desk.app.router, desk.screen.camera.to_pixel
    router.mouse_down(pixel((1, 3)), primary=True)
    router.mouse_moved(pixel((2, 2)))
    router.mouse_up(pixel((2, 2)))
    desk.press("Pieces 3 kind")
    assert draft.written["pieces"][2] == {"side": "red", "kind": "knight", "at": [2, 2]}


def test_brushes_change_what_is_there_add_to_it_or_stand_beside_it(desk):
    desk.edit("borderlines", "gold = 5")
    desk.paint("Build: Farm", (0, 0), (0, 0))
    desk.paint("Terrain: Forest", (0, 0))
    land = desk.draft.start().state()["territories"][0]
    assert (land["farms"], land["terrain"]) == (3, "forest")

    desk.edit("babel")
    desk.paint("Tiles: Hills", (1, 0), (1, 1), (2, 0), (1, 2))
    desk.paint("Rivers: N", (1, 2))
    desk.paint("Walls: North", (1, 0), (1, 0))
    desk.paint("Walls: East", (1, 0))
    desk.paint("Kubaba's buildings: Brickworks", (2, 0))
    desk.paint("Heaven: Warded", (1, 2), (2, 0))
    desk.paint("Erase", (2, 0))
    state = desk.draft.start().state()
    assert {"at": [1, 2], "terrain": "hills", "river": "n"} in state["tiles"]
    assert state["walls"] == [{"at": [1, 0], "edge": "n"}, {"at": [1, 0], "edge": "e"}]
    assert state["buildings"] == [{"at": [2, 0], "kind": "brickworks", "owner": 1}]
    assert [(host["kind"], host["at"]) for host in state["hosts"]] == [("warded", [1, 2])]


def test_forms_reach_into_lists_and_rule_values(desk):
    draft = desk.edit("babel")
    desk.press("Details", "Leaders", "Leaders 2")
    desk.type("Leaders 2 brick", "12")
    desk.press("Details", "Rule values", "Rules start", "Rules start army more")
    assert draft.start().state()["leaders"][1]["brick"] == 12
    assert draft.written["rules"] == {"start": {"army": 2}}
    desk.act(Action.UNDO)
    desk.act(Action.UNDO)
    assert "leaders" not in draft.written


def test_fog_hides_nothing_from_the_author(desk):
    desk.edit("siege", f"rules.fog = true\n{PUZZLE}")
    desk.paint("Red: Queen", (9, 7))
    assert any(str(item.picture).endswith("red-queen") for item in desk.screen.board.items())


def test_unsaved_work_survives_a_kill(desk, launch):
    desk.edit("siege", PUZZLE)
    desk.paint("Red: Rook", (4, 4))
    again = launch()
    again.press("Editor", f"Go on {desk.draft.name}")
    assert again.draft.text == desk.draft.text
    again.press("Save")
    assert DRAFTS.load()[0].drafts == {}


def test_a_file_is_saved_where_it_was_but_not_over_a_later_change(desk, tmp_path):
    (file := tmp_path / "leap.toml").write_bytes(PUZZLE.replace("\n", "\r\n").encode("utf-16"))
    desk.go.edit(draft_for(desk.catalog, MatchOptions(scenario=str(file), seed=5)))
    desk.press("Save")
    assert file.read_text("utf-8") == f"{PUZZLE}seed = 5\n"
    file.write_text(PUZZLE, "utf-8")
    desk.press("Save", "Save a copy")
    assert file.read_text("utf-8") == PUZZLE
    assert desk.draft.file.name == "a-leap.toml"


def test_a_winning_run_becomes_the_solution_until_it_no_longer_wins(desk):
    draft = desk.edit("siege", PUZZLE)
    desk.press("Test play")
    desk.screen.play("move 0,1 1,3")
    desk.app.settle()
    desk.press("Keep as the solution")
    assert draft.terms.commands == ["move 0,1 1,3"]
    assert "The solution wins gold in 1 move." in desk.text()
    desk.press("Board")
    desk.paint("White: Pawn", (0, 1))
    desk.press("Check")
    assert "no longer wins" in desk.text()
    desk.press("Share", "Copy a code")
    assert not sources.draft_from_code(desk.catalog, desk.front_end.clipboard).terms.commands


def test_bots_play_it_a_slice_at_a_time(desk):
    desk.edit("siege", PUZZLE)
    desk.press("Check")
    desk.app.router.press(desk.spots()["Let bots play it"])
    desk.app.update(0.016)
    tactician, chance = desk.screen.trials.bots.tallies
    assert tactician.played <= 1
    desk.app.settle()
    assert (tactician.played, tactician.won, chance.played) == (GAMES, GAMES, GAMES)
    assert chance.won < GAMES
    assert f"won {GAMES} of {GAMES}" in desk.text()


def test_a_rivals_win_does_not_meet_the_goal_of_winning(desk):
    desk.catalog.set_enabled(new_mod(desk.catalog, "stones", "duel").id, True)
    draft = desk.edit("stones")
    desk.press("Goal", "Add a condition", "Win the game")
    endings = set()
    for seed in range(6):
        let_bots_play(match := draft.start(["random", "random"], seed))
        challenge = match.world.one(Challenge)
        endings.add((challenge.own.winners, challenge.medal))
    assert endings == {((0,), "gold"), ((1,), None)}


def test_a_modders_game_is_painted_from_one_hint(desk):
    mod = new_mod(desk.catalog, "yard", "ruleset")
    with (mod.folder / "plugin.py").open("a") as code:
        code.write(PALETTE)
    desk.catalog.set_enabled("yard", True)
    draft = desk.edit("yard", 'title = "Mine"')
    desk.paint("Scrap: Heap", (1, 1), (2, 1))
    desk.paint("Erase", (1, 1))
    assert draft.written["scrap"] == [{"at": [2, 1]}]
    assert [item.picture for item in desk.screen.board.items()].count("ui/gem") == 1


def test_a_match_leads_to_the_editor_and_back(desk):
    match = start_match(desk.catalog, MatchOptions("borderlines", seed=3))
    match.play("end")
    playing = desk.go.play(match)
    desk.act(Action.PAUSE)
    desk.press("Editor and tools", "Edit this position")
    assert desk.draft.start().state() == match.state()
    desk.press("Close the editor")
    assert desk.screen is playing


def test_a_screen_that_lacks_the_whole_match_has_no_way_to_the_editor(desk):
    session = Session(start_match(desk.catalog, MatchOptions("babel", seed=3)), seats=[0])
    desk.app.push(PlayScreen(desk.app, session, exits=Exits(edit=pytest.fail)))
    desk.act(Action.PAUSE)
    assert not [key for key in desk.spots() if "edit" in key.lower()]


def test_the_command_line_says_what_it_cannot_tell(desk, tmp_path):
    (file := tmp_path / "any.toml").write_text('title = "Any game"')
    with pytest.raises(InputError, match="fits several games"):
        draft_for(desk.catalog, MatchOptions(scenario=str(file)))
    draft = draft_for(desk.catalog, MatchOptions("siege", scenario=str(file), settings=["fog=on"]))
    assert (draft.file, draft.written["rules"]) == (Path(file).resolve(), {"fog": True})


def test_pressing_anything_at_all_breaks_nothing(desk, soak):
    modes = [mode for game in desk.catalog.games() for mode in desk.catalog.modes_of(game.id)]
    for seed in range(soak(1, 20)):
        dice, mode = random.Random(seed), modes[-1 - seed % len(modes)]
        desk.go.main_menu()
        desk.edit(desk.catalog.game_of(mode.id), mods=[mode.id] * mode.is_mode)
        for _ in range(soak(40, 150)):
            spots = [s for key, s in desk.spots().items() if key not in ("Test play", "Undo")]
            spot = dice.choice([spot for spot in spots if spot.press or spot.typing])
            if spot.typing:
                spot.typing.change(
                    dice.choice(["", "-", "0", "-3", "9" * 19, "1.5", 'a"\\', "none"])
                )
                desk.app.refresh()
            else:
                desk.app.router.press(spot)
            if not isinstance(desk.screen, EditorScreen):
                break
            if dice.random() < 0.2 and (square := (dice.randint(0, 3), dice.randint(-2, 0))):
                desk.screen.choose(square)
            if desk.screen.problem and dice.random() < 0.2:
                desk.app.router.act(Action.UNDO)
            desk.app.update(0.02)
            assert desk.app.frame().marks
            assert not [toast for toast in desk.app.toasts if "by hand" in toast.text]


def test_the_view_follows_a_rule_value_that_brings_another(desk):
    desk.edit("siege", "", mods=["siege-campaign"])
    usual = type(desk.screen.view)
    for road, is_usual in ("map", False), (None, True):
        desk.screen.put(("rules", "road"), road)
        desk.app.frame()
        assert (type(desk.screen.view) is usual) == is_usual
