"""A file reads the same with a byte-order mark, CRLF, UTF-16 or other letter case."""

import json

import pytest

from ecs import InputError
from ecs.formats.saves import encode_save, load_save
from game.launch import MatchOptions, start_match
from game.mods.catalog import Catalog
from tests.ecs.quarry.helpers import snapshot
from tests.robustness.games import CATALOG, each_game, ruleset_named, saves_of
from tests.robustness.mutations import as_toml

EDITORS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", " \r\n").encode(),
    "UTF-16 and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no BOM": lambda text: text.encode("utf-16-be"),
}


def in_case(case, value):
    """Every key and text of a table, in another letter case."""
    if isinstance(value, dict):
        return {case(key): in_case(case, item) for key, item in value.items()}
    if isinstance(value, list):
        return [in_case(case, item) for item in value]
    return case(value) if isinstance(value, str) else value


def ways_to_save(table, write):
    for editor, save in EDITORS.items():
        yield editor, save(write(table))
    for case in (str.upper, str.title, str.lower):
        yield case.__name__, write(in_case(case, table)).encode()


def later_state(game):
    return load_save(ruleset_named(game), saves_of(game)[10]).state()


def from_scenario(game, path, content):
    path.write_bytes(content)
    return start_match(CATALOG, MatchOptions(game, seed=1, scenario=path))


def with_mod(game, home, files):
    folder = home / "mods" / "mine"
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return start_match(Catalog(), MatchOptions(game, seed=1, mods=["mine"]))


def manifest_for(game):
    return {"id": "mine", "version": "1", "api": 1, "kind": "data", "needs": [game]}


@each_game
@pytest.mark.parametrize(
    ("name", "write"), [("A.JSON", lambda table: json.dumps(table, indent=1)), ("a.toml", as_toml)]
)
def test_a_scenario(game, name, write, tmp_path):
    state, path = later_state(game), tmp_path / name
    clean = from_scenario(game, path, json.dumps(state).encode()).state()
    for way, content in ways_to_save(state, write):
        assert from_scenario(game, path, content).state() == clean, way


@each_game
def test_a_manifest_and_a_rules_file(game, home):
    book = ruleset_named(game).book
    rules, plain = book.resolve(), start_match(CATALOG, MatchOptions(game, seed=1))
    both = zip(ways_to_save(manifest_for(game), as_toml), ways_to_save(rules, as_toml), strict=True)
    for (way, manifest), (_, values) in both:
        match = with_mod(game, home, {"Mod.TOML": manifest, "RULES.toml": values})
        # Free text, such as a letter to print, keeps its case.
        read, clean = match.ruleset.book.decode(match.setup.values), book.decode(rules)
        for kind, own in zip(match.ruleset.book.kinds, book.kinds, strict=True):
            assert repr(read[kind]).lower() == repr(clean[own]).lower(), way
        assert match.state() == plain.state(), way


@each_game
def test_a_save_that_went_through_an_editor(game, tmp_path):
    save, path = saves_of(game)[10], tmp_path / "game.json"
    for way, edit in EDITORS.items():
        path.write_bytes(edit(json.dumps(json.loads(encode_save(save)), indent=1)))
        assert snapshot(start_match(CATALOG, MatchOptions(load=path))) == save.snapshot, way


def misspelt(table):
    """The table with a letter of its longest key doubled, and the complaint that is owed."""
    key = max(table, key=len)
    wrong = key + key[-1]
    spoiled = {wrong if name == key else name: value for name, value in table.items()}
    return as_toml(spoiled).encode(), f"unknown key '{wrong}'; did you mean '{key}'"


@each_game
def test_a_misspelt_key_is_named_with_a_suggestion(game, home, tmp_path):
    scenario, complaint = misspelt(later_state(game))
    with pytest.raises(InputError, match=complaint):
        from_scenario(game, tmp_path / "a.toml", scenario)
    manifest, complaint = misspelt(manifest_for(game))
    with pytest.raises(InputError, match=rf"mod\.toml: {complaint}"):
        with_mod(game, home, {"mod.toml": manifest})
    rules, complaint = misspelt(ruleset_named(game).book.defaults)
    with pytest.raises(InputError, match=rf"rules\.toml: {complaint}"):
        with_mod(
            game, home, {"mod.toml": as_toml(manifest_for(game)).encode(), "rules.toml": rules}
        )
