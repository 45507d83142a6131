import json

import msgspec
import pytest

from ecs import InputError
from ecs.formats import saves
from ecs.formats.saves import (
    SAVE_FORMAT,
    NewerFormatError,
    decode_save,
    encode_save,
    load_save,
    log_of,
    save_of,
    setup_of,
)  # fmt: skip
from ecs.matches.replay import Replay
from game.testing import play
from tests.ecs.quarry.game import Values, mod, start
from tests.ecs.quarry.helpers import gold, play_at_random, reloaded, snapshot


def edited(edit):
    """A match loaded from a save whose JSON went through `edit`."""
    match = start()
    play(match, "take 1", "lay 0,0")
    table = json.loads(encode_save(save_of(match)))
    edit(table)
    return load_save(match.ruleset, decode_save(json.dumps(table), "my.json"))


def entities(table):
    return table["snapshot"]["entities"]


def test_a_save_holds_the_set_up_the_log_and_components_by_registered_name():
    match = start(mod("quiet", version="2.1"), preset="short-game", seed=9, bots=["miser"])
    play(match, "lay 0,1")
    table = json.loads(encode_save(save_of(match, {"plain": True})))
    assert (table["format"], table["ruleset"], table["preset"]) == (1, "quarry", "short-game")
    assert table["mods"] == [{"id": "quiet", "version": "2.1"}]
    assert (table["values"]["goal"], table["seats"][0]["player"]) == (10, "miser")
    assert (table["log"], table["notes"]) == (["lay 0,1"], {"plain": True})
    assert entities(table)[-1] == {"stone": {"rock": "granite"}, "position": {"at": [0, 1]}}
    assert table["start"]["entities"][1]["purse"] == {"seat": 0, "gold": 3}


def test_loading_at_every_step_continues_identically():
    model, match = play_at_random(start(seed=2), 120), start(seed=2)
    for line in model.log.lines:
        match = reloaded(match)
        play(match, line)
    assert encode_save(save_of(match)) == encode_save(save_of(model))


@pytest.mark.parametrize("take", [save_of, saves.save_to_write])
def test_later_play_never_changes_a_save_already_taken(take):
    match, notes = start(), {"steps": [1]}
    play(match, "take 1")
    save, before = take(match, notes), encode_save(save_of(match, notes))
    notes["steps"].append(2)
    match.undo()
    play_at_random(match, 60)
    assert encode_save(save) == before


def test_the_log_replays_to_the_snapshot():
    match = play_at_random(reloaded(play_at_random(start(), 70)), 70)
    save = save_of(match)
    replay = Replay(match.ruleset, setup_of(match.ruleset, save), log_of(save))
    replay.seek(140)
    assert (replay.problem, snapshot(replay.match)) == (None, save.snapshot)


def test_loading_uses_the_snapshot_so_a_log_that_no_longer_plays_strands_nothing():
    assert gold(edited(lambda table: table.update(log=["take 99", "fly"]))) == [2, 3]


def test_a_value_newer_than_the_save_takes_its_default_and_the_saved_ones_stay():
    match = edited(lambda table: table.update(values={"goal": 77}, added_later=1))
    assert match.world.values(Values) == Values(77, 3, 3, {"stone": 2, "gate": 5})


def test_a_preset_or_colour_that_has_gone_gives_way_to_the_usual_one():
    def edit(table):
        table["preset"] = "withdrawn"
        table["seats"][1] |= {"colour": "puce", "name": "A\x1b[2J"}

    match = edited(edit)
    assert match.setup.preset == "usual"
    assert (match.seats[1].colour, match.seats[1].name) == ("slate", "A [2J")


def test_another_version_of_a_mod_starts_a_new_log():
    match = start(mod("quiet", version="1"))
    play(match, "take 1")
    loaded = reloaded(match, start(mod("quiet", version="2")).ruleset)
    assert (loaded.log.lines, loaded.log.start) == ([], snapshot(match))


def test_a_game_that_outgrows_the_file_limit_gives_up_its_log_and_still_opens(monkeypatch):
    match = play_at_random(start(), 400)
    monkeypatch.setattr(saves, "MAX_FILE_BYTES", 3000)
    loaded = reloaded(match)
    assert (snapshot(loaded), loaded.log.lines) == (snapshot(match), [])
    monkeypatch.setattr(saves, "MAX_FILE_BYTES", 300)
    with pytest.raises(InputError, match="too large to save"):
        encode_save(save_of(match))


def test_a_newer_save_is_refused_by_name_whatever_else_it_holds():
    with pytest.raises(NewerFormatError, match=r"my\.json is from a newer Tilewright"):
        decode_save(json.dumps({"format": SAVE_FORMAT + 1, "snapshot": "new"}), "my.json")


@pytest.mark.parametrize("text", ["", "[]", "turn = 3", "{}", '{"format": true}', '{"format": 0}'])
def test_another_kind_of_file_is_not_a_save(text):
    with pytest.raises(InputError, match="is not a Tilewright save"):
        decode_save(text)


@pytest.mark.parametrize(
    ("edit", "complaint"),
    [
        (lambda t: t.pop("snapshot"), "my.json is damaged: .*snapshot"),
        (lambda t: t["marks"].pop(), "its log does not add up"),
        (lambda t: t.update(undoable=3), "its log does not add up"),
        (lambda t: t.update(players=3), "no such table"),
        (lambda t: t["seats"][0].update(player="ghost"), "unknown bot 'ghost'"),
        (lambda t: t["values"].update(goal=-1), "goal: expected int >= 0"),
        (lambda t: entities(t).append({"stoen": {}}), "did you mean 'stone'"),
        (lambda t: entities(t)[1]["purse"].update(gold="x"), "purse: gold: expected int"),
        (lambda t: entities(t)[1]["purse"].update(debt=1), "purse: .*unknown field debt"),
        (lambda t: entities(t)[0]["progress"].update(active=2), "nobody's turn"),
        (lambda t: entities(t).pop(0), "nobody's turn"),
        (lambda t: entities(t).append(entities(t)[-1]), "two share a square"),
    ],
)
def test_a_damaged_save_is_refused_with_the_cause(edit, complaint):
    with pytest.raises(InputError, match=complaint):
        edited(edit)


def test_a_save_cut_at_any_length_is_refused():
    text = msgspec.json.encode(save_of(start())).decode()
    for length in range(len(text)):
        with pytest.raises(InputError):
            decode_save(text[:length])
