"""Write samples of today's formats, which every later release must open.

    python -m tests.samples.write_samples [--replace]

Each kind of file has a folder for each version of its format. Once a release has shipped, its
folders are never written again, so only those that are missing are made. `--replace` is for
formats that are not yet released.
"""

import argparse
import itertools
import os
import tempfile
from datetime import date
from pathlib import Path

import msgspec

from ecs import Dice, Phase, Role, Stream, Track
from ecs.formats.codes import CODE_FORMAT, code_of
from ecs.formats.saves import SAVE_FORMAT, encode_save, save_of
from ecs.kit.plugin import assemble
from ecs.opening import new_match
from game.editor.sharing import SCENARIO_CODE_FORMAT, scenario_code
from game.storage.contest import CONTEST, Contest, Entry
from game.storage.dailies import DAILIES, Attempt, note_attempt
from game.storage.drafts import DRAFTS, StoredDraft, keep_draft
from game.storage.library import save_slot
from game.storage.medals import MEDALS, award
from game.storage.records import RECORDS, record_game, unlock
from game.storage.settings import SETTINGS, change_settings
from game.storage.tables import encode_table
from game.table.notes import TABLE_FORMAT, Invitations, Notes, Place, Said
from tests.ecs.kit import tabletops
from tests.robustness.games import RULESETS, moves, ruleset_named

SAMPLES = Path(__file__).parent
COMMANDS = 150
DOCUMENTS = SETTINGS, RECORDS, MEDALS, DAILIES, CONTEST, DRAFTS


def game_in_progress(name):
    """The largest table, played at random for as long as it lasts, up to `COMMANDS`."""
    ruleset = ruleset_named(name)

    def played(commands):
        match = new_match(ruleset, seed=7, players=max(ruleset.table.players))
        list(itertools.islice(moves(match, Stream(7, "sample")), commands))
        return match

    match = played(COMMANDS)
    return played(len(match) - 1) if match.world.progress.over else match


def game_of_parts():
    """It has each of the components that `Plugin.parts`, `roles` and `phases` store."""

    def roles(plugin):
        plugin.roles(lambda world, seats: [Role(f"role-{n}", "team") for n in seats])

    phases = Phase("grab", [tabletops.Grab]), Phase("bid", [tabletops.Bid], who="all")
    return assemble(tabletops.game(*phases, more=roles, extra=[Dice([2, 5]), Track("storm", 3)]))


def table_reading(notes, invitations):
    return {**msgspec.to_builtins(invitations), "plain": notes.plain, "passed": [*notes.passed]}


def samples():
    """Each sample's path, its bytes as the game itself writes them, and what it must read as."""
    for name in RULESETS:
        match = game_in_progress(name)
        save = save_slot("Sample", match, "sample").read_bytes()
        yield f"save-{SAVE_FORMAT}/{name}.json", save, match.state()
        yield f"code-{CODE_FORMAT}/{name}.txt", f"{code_of(match)}\n".encode(), match.state()
        record_game(name, match, plain=not match.ruleset.mods)
        for achievement in match.ruleset.achievements[:1]:
            unlock(match.ruleset.id, achievement.id)
    match = new_match(game_of_parts(), seed=7)
    match.play(match.legal()[0])
    match.play("bid 2 as 1")
    yield f"parts-{SAVE_FORMAT}/fair.json", encode_save(save_of(match)), match.state()
    match = game_in_progress("babel")
    places = [Place(here=True), *(Place(on_screen=True, named=True) for _ in match.seats[1:])]
    chat = [Said(1, 1, "Leader", "Back tomorrow")]
    kept = Notes(plain=True), Invitations(places=places, chat=chat, bind="127.0.0.1", port=7411)
    reading = {"state": match.state(), "table": table_reading(*kept)}
    yield f"table-{TABLE_FORMAT}/table.json", encode_table("sample", match, *kept), reading
    change_settings(
        full_screen=True,
        interface_scale=1.25,
        animation_speed=2.0,
        reduced_motion=True,
        colour_blind=True,
        volume=0.4,
        muted=True,
        keys={"undo": ["BACKSPACE"]},
        buttons={"undo": ["x"]},
        tutorials_seen=RULESETS[:1],
    )
    award("siege/sample", "silver")
    note_attempt(Attempt(date(2026, 12, 25), "siege", "sample", "A line for a chat", "A code"))
    friend = Entry(date(2026, 12, 25), "siege", "Friend 1", "A line for a chat", "A code")
    CONTEST.update(lambda _: Contest("Sample", [friend], {"2026-12-25 siege 1.0.0 1.2.0": 250}))
    text = 'title = "Sample"  # by hand\n\n[challenge]\nwhen = ["defeated >= 1"]\n'
    shared = ["siege", "siege-hazards"], text
    yield (
        f"challenge-{SCENARIO_CODE_FORMAT}/siege.txt",
        f"{scenario_code(*shared)}\n".encode(),
        shared,
    )
    keep_draft("sample", StoredDraft("Sample", *shared, "sample.toml", 'title = "Sample"\n'))
    for document in DOCUMENTS:
        path = f"{document.path.stem}-{document.format}/{document.name}"
        yield path, document.path.read_bytes(), document.load()[0]


def write_samples(root, *, replace=False):
    for name, content, reading in samples():
        path = root / name
        if replace or not path.exists():
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(content)
            path.with_suffix(".expected").write_bytes(msgspec.json.encode(reading) + b"\n")
            print(f"wrote {name}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--replace", action="store_true", help="write over existing samples too")
    with tempfile.TemporaryDirectory() as home:
        os.environ["TILEWRIGHT_HOME"] = home
        write_samples(SAMPLES, replace=parser.parse_args().replace)
