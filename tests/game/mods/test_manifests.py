import contextlib
import json

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ecs import InputError
from game.mods.catalog import Catalog
from game.mods.manifest import checked_id, version_order

GOOD = {
    "id": "sample",
    "name": "Sample",
    "version": "1.2.0",
    "api": 1,
    "kind": "data",
    "needs": ["borderlines>=1.0"],
    "order": 3,
}
WORDS = st.sampled_from(["borderlines", "sample", "ruleset", "code", "a>=", ">=1", "..", "-", ""])
VALUES = st.recursive(
    WORDS | st.text(max_size=80) | st.integers() | st.booleans() | st.floats(),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=4,
)
SETTINGS = settings(
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def written(keys):
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in keys.items())
    return "".join(lines).encode()


def assert_listed_and_harmless(home, manifest):
    folder = home / "mods" / "sample"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "mod.toml").write_bytes(manifest)
    catalog = Catalog()
    (mod,) = (mod for mod in catalog.mods.values() if mod.origin == "user")
    assert catalog.mods[mod.id] is mod
    assert catalog.build("borderlines").id == "borderlines"
    if catalog.probe(mod.id) is None:
        assert checked_id(mod.id) == mod.id
        assert catalog.build(catalog.game_of(mod.id), [mod.id]).mods[-1].id == mod.id
    else:
        assert mod.error.strip() and "\n" not in mod.error
        with contextlib.suppress(InputError):
            catalog.build("borderlines", [mod.id])
            raise AssertionError("a mod with an error was loaded")


@SETTINGS
@given(
    changes=st.dictionaries(st.sampled_from([*GOOD, "about", "API", "extra"]), VALUES, max_size=2),
    dropped=st.sets(st.sampled_from(list(GOOD)), max_size=1),
)
def test_any_keys_load_or_give_one_line(home, changes, dropped):
    keys = {key: value for key, value in (GOOD | changes).items() if key not in dropped}
    assert_listed_and_harmless(home, written(keys))


@SETTINGS
@given(at=st.integers(0, 120), cut=st.integers(0, 8), noise=st.binary(max_size=4))
def test_any_damage_loads_or_gives_one_line(home, at, cut, noise):
    good = written(GOOD)
    assert_listed_and_harmless(home, good[:at] + noise + good[at + cut :])


def test_versions_compare_by_number():
    assert version_order("1.9") < version_order("1.10-beta") < version_order("2")
    assert version_order("1.2") == version_order("1.2.0")


def test_a_manifest_that_notepad_renamed_is_pointed_out(write_mod):
    folder = write_mod("notes")
    (folder / "mod.toml").rename(folder / "mod.toml.txt")
    assert Catalog().mods["notes"].error == "notes has no mod.toml; rename mod.toml.txt"
