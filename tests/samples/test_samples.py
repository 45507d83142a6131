"""Whatever an earlier release stored still opens, and means what it meant."""

import json
import shutil

import msgspec
import pytest

from ecs import Stream
from ecs.formats.saves import load_save, read_save_file
from game.editor.sharing import scenario_in
from game.launch import MatchOptions, open_save, start_match
from game.storage.library import list_saves
from game.storage.tables import read_table, stored_links, stored_tables, table_file
from tests.robustness.games import CATALOG, GAMES, assert_valid
from tests.samples.write_samples import (
    DOCUMENTS,
    SAMPLES,
    game_of_parts,
    table_reading,
    write_samples,
)


def each_sample(pattern):
    paths = sorted(SAMPLES.glob(pattern))
    return pytest.mark.parametrize(
        "path", paths, ids=lambda path: f"{path.parent.name}/{path.name}"
    )


def known_then(value, stored):
    """`value` without the keys that were added after `stored` was written."""
    if isinstance(value, dict) and isinstance(stored, dict):
        return {key: known_then(value[key], stored[key]) for key in value if key in stored}
    if isinstance(value, list) and isinstance(stored, list) and len(value) == len(stored):
        return list(map(known_then, value, stored))
    return value


def assert_reads_as_it_did(path, value):
    stored = json.loads(path.with_suffix(".expected").read_bytes())
    assert known_then(msgspec.to_builtins(value), stored) == stored


def assert_opens(path, options):
    if path.stem.partition("+")[0] not in GAMES:
        pytest.skip("that game is not installed")
    match = start_match(CATALOG, options)
    assert_reads_as_it_did(path, match.state())
    assert_valid(match, Stream(1, "sample"))


@each_sample("save-*/*.json")
def test_a_save_is_listed_opens_and_plays_on(path, home):
    (home / "saves").mkdir(parents=True)
    shutil.copy(path, home / "saves")
    (entry,) = list_saves()
    assert (entry.name, entry.problem) == ("Sample", None)
    assert_opens(path, MatchOptions(load=path))


@each_sample("parts-*/*.json")
def test_a_save_of_parts_roles_and_phases_opens_and_plays_on(path):
    match = load_save(game_of_parts(), read_save_file(path))
    assert_reads_as_it_did(path, match.state())
    assert all(match.play(line).ok for line in ("bid 0", "bid 1"))
    assert match.world.progress.active == 1


@each_sample("code-*/*.txt")
def test_a_code_opens_and_plays_on(path):
    assert_opens(path, MatchOptions(code=path.read_text(encoding="ascii")))


@each_sample("challenge-*/*.txt")
def test_a_challenges_code_opens(path):
    assert_reads_as_it_did(path, list(scenario_in(path.read_text(encoding="ascii"))))


@each_sample("table-*/*.json")
def test_a_table_is_listed_and_opens_with_its_links(path):
    table_file("sample").parent.mkdir(parents=True)
    shutil.copy(path, table_file("sample"))
    save, *kept = read_table("sample")
    assert list(stored_tables()) == ["sample"]
    assert stored_links() == dict.fromkeys(kept[1].tokens(), "sample")
    state = open_save(CATALOG, save).state()
    assert_reads_as_it_did(path, {"state": state, "table": table_reading(*kept)})


@pytest.mark.parametrize("document", DOCUMENTS, ids=lambda document: document.name)
def test_settings_and_records_open(document, home):
    home.mkdir()
    for path in SAMPLES.glob(f"*/{document.name}"):
        shutil.copy(path, document.path)
        value, notice = document.load()
        assert notice is None
        assert_reads_as_it_did(path, value)


def test_every_game_and_every_format_of_today_has_its_sample(tmp_path):
    (fresh := tmp_path / "samples").mkdir()
    write_samples(fresh)
    wanted = [path.relative_to(fresh) for path in fresh.glob("*/*")]
    missing = [str(path) for path in wanted if not (SAMPLES / path).exists()]
    assert wanted
    assert not missing, "run: python -m tests.samples.write_samples"
