"""Spoiled input gives a valid game or a clear refusal, and never a traceback or a hang."""

import io
import json
import re
import sys

import pytest

from ecs import Stream
from ecs.core.values import leaves
from ecs.formats.codes import code_of
from ecs.formats.saves import encode_save, load_save
from ecs.opening import new_match
from game.cli import run_command
from game.conformance.report import Report
from game.mods.catalog import Catalog
from tests.ecs.quarry.helpers import snapshot
from tests.robustness.games import (
    GAMES,
    assert_valid,
    each_game,
    each_ruleset,
    ruleset_named,
    saves_of,
    trying,
    valid_or_refused,
)  # fmt: skip
from tests.robustness.mutations import NUMBERS, as_toml, mutate_table, mutate_text
from tests.robustness.spoilers import SPOILERS


@each_ruleset
@pytest.mark.parametrize("spoil", SPOILERS)
def test_a_spoiled_save_code_scenario_or_rule_value(name, spoil, soak):
    opened = set()
    for case in range(soak(8, 200)):
        dice = Stream(case, f"{name} {spoil.__name__}")
        start, what = spoil(dice, name)
        opened.add(valid_or_refused(start, dice, f"case {case}: {what}"))
    # A soak that only ever met refusals, or never met one, would have proved little.
    assert len(opened) >= soak(1, 2)


@each_ruleset
def test_a_spoiled_command_is_a_listed_one_or_changes_nothing(name, soak):
    dice = Stream(1, name)
    for _ in range(soak(3, 60)):
        match = load_save(ruleset_named(name), dice.choice(saves_of(name)))
        before, legal = snapshot(match), match.legal()
        while legal:
            kind = dice.choice(list(dict.fromkeys(map(type, legal))))
            line = mutate_text(dice, str(dice.choice([c for c in legal if type(c) is kind])))
            with trying(ascii(line[:200])):
                outcome = match.play(line)
                if outcome.ok:
                    assert outcome.command in legal
                    before, legal = snapshot(match), match.legal()
                else:
                    assert len(outcome.error.splitlines()) == 1
                    assert snapshot(match) == before
            if dice.below(40) == 0:
                break
        with trying(f"playing on after {match.log.lines[-5:]}"):
            assert_valid(match, dice)


def spoiled_toml(dice, table):
    text = as_toml(table)
    return mutate_text(dice, text) if dice.below(3) == 0 else as_toml(mutate_table(dice, table)[0])


@each_game
def test_a_mod_with_a_spoiled_manifest_or_rules_file(game, home, soak):
    folder, dice = home / "mods" / "mine", Stream(1, game)
    folder.mkdir(parents=True)
    manifest = {"id": "mine", "name": "Mine", "version": "1.0", "api": 1, "kind": "data"}
    book = ruleset_named(game).book
    tables = {
        "mod.toml": manifest | {"needs": [f"{game}>=0"]},
        "rules.toml": book.defaults | {"presets": {"mine": {"about": "Mine."}}, "preset": "mine"},
    }

    def start():
        return new_match(Catalog().build(game, ["mine"]))

    for case in range(soak(8, 150)):
        texts = {name: as_toml(table) for name, table in tables.items()}
        spoiled = dice.choice(list(tables))
        if case:
            texts[spoiled] = spoiled_toml(dice, tables[spoiled])
        for name, text in texts.items():
            (folder / name).write_text(text, encoding="utf-8")
        assert valid_or_refused(start, dice, f"{spoiled}:\n{texts[spoiled]}") or case


def command_lines(game, folder):
    """Sound command lines, each as the words that must stay and the words that may be spoiled."""
    ruleset, save = ruleset_named(game), saves_of(game)[1]
    match = load_save(ruleset, save)
    (folder / "game.json").write_bytes(encode_save(save))
    (folder / "start.json").write_text(json.dumps(new_match(ruleset).state()), encoding="utf-8")
    key, value = next(leaves(ruleset.book.defaults))
    table = ["--players", str(save.players), "--bots", "human", "--seed", "3"]
    rules = ["--set", f"{key}={json.dumps(value)}", "--preset", save.preset]
    return [
        ("run", [game, *table, *rules, "--json", "--view", "0"]),
        ("run", [game, "--scenario", "start.json", "--save", "out.json"]),
        ("run", ["--load", "game.json", *rules]),
        ("run", [game, "--code", code_of(match), "--json"]),
        ("sim", [game, *rules, "--bots", "random", "--json"]),
        ("replay --verify", ["game.json"]),
    ]


def spoil_words(dice, words, pool):
    words = list(words)
    at = dice.below(len(words))
    odd = [mutate_text(dice, words[at]).replace("\0", ""), str(dice.choice(NUMBERS)), "", "\udcff"]
    word = dice.choice([*odd, odd[0], dice.choice(pool)])
    words[at : at + 1] = dice.choice([[], [word], [word], [word], [word, words[at]]])
    return words


@each_game
def test_a_spoiled_command_line(game, tmp_path, monkeypatch, capsys, soak):
    monkeypatch.chdir(tmp_path)
    dice, lines = Stream(1, game), command_lines(game, tmp_path)
    pool = [word for _, words in lines for word in words]
    short = {"run": ["--max-rounds=2"], "sim": ["--max-rounds=2", "--games=1", "--workers=1"]}
    spoiled = [dice.choice(lines) for _ in range(soak(12, 300))]
    for line in lines + [(verb, spoil_words(dice, words, pool)) for verb, words in spoiled]:
        arguments = [*line[0].split(), *short.get(line[0], []), *line[1]]
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"end\ncode\nundo\n")))
        complaint = complaint_of(arguments, capsys)
        assert not (complaint and line in lines), complaint


def complaint_of(arguments, capsys):
    """A command line prints its result, or else one line that says what is wrong."""
    with trying(ascii(arguments)[:600]):
        status = run_command(arguments)
        output, complaint = capsys.readouterr()
        assert " failed while " not in complaint
        if status == 0:
            assert output and not complaint
        else:
            assert status in (1, 2)
            assert complaint.startswith("tilewright: ") and complaint.count("\n") == 1
        return complaint


MODS_LINES = [
    ("list", ["--safe"]),
    ("new", ["mine", "--kind", "data", "--for", GAMES[0]]),
    ("copy", ["mine", "spare"]),
    ("install", ["spare", "--replace"]),
    ("check", ["mine", "--timeout", "20"]),
    ("remove", ["mine"]),
]


def test_a_spoiled_mods_command_line(tmp_path, monkeypatch, capsys, soak):
    # The suite itself is tested elsewhere, and takes seconds for each line that reaches it.
    monkeypatch.setattr("game.conformance.check_conformance", lambda *_: Report())
    dice, pool = Stream(1, "mods"), [word for _, words in MODS_LINES for word in words]
    for case in range(soak(5, 100)):
        folder = tmp_path / str(case) / "a" / "b"
        folder.mkdir(parents=True)
        monkeypatch.chdir(folder)
        monkeypatch.setenv("TILEWRIGHT_HOME", str(folder.parent / "home"))
        for verb, words in MODS_LINES:
            spoiled = spoil_words(dice, words, pool) if case else words
            # These commands read and write what they are told to, so none may leave the folder.
            if all(not re.search(r"[/\\:]|\.\.", word) for word in spoiled):
                assert not complaint_of(["mods", verb, *spoiled], capsys) or case
            if case:
                complaint_of(["mods", verb, *words], capsys)
