import dataclasses

import pytest
from msgspec import Struct

from ecs import Chapter, Entry, InputError, Lesson, Phase
from tests.ecs.kit.tabletops import Earn, game, start


class Values(Struct):
    goal: int
    prices: dict[str, int]


@pytest.fixture
def taught(tmp_path):
    def with_files(more=lambda plugin: None, **files):
        (tmp_path / "rules.toml").write_text("goal = 7\nprices.hat = 2")
        for name, text in files.items():
            (tmp_path / name.replace("_", ".")).write_bytes(text.encode("utf-8-sig"))
        source = game(Phase("earn", [Earn]), more=lambda p: (p.values(Values), more(p)))
        return start(dataclasses.replace(source, folder=tmp_path))

    return with_files


def test_a_rulebook_is_read_from_markdown_with_the_values_in_force(taught):
    text = "Earn {goal}\r\n{coin}.\r\n\r\nA hat is {Prices.hat}.\r\n"
    match = taught(RULEBOOK_md=text + "#More\r\n## Hats ![](ui/star)\r\nNice.")
    (chapters,) = match.ruleset.rulebook
    assert chapters(match.world) == [
        Chapter("How to play", [Entry("How to play", "Earn 7 {coin}.\nA hat is 2.")]),
        Chapter("More", [Entry("Hats", "Nice.", "ui/star")]),
    ]


def test_a_rulebook_keeps_its_lists_and_shows_no_marks_of_emphasis(taught):
    text = "Roll **two\ndice**, _once_:\n- a *low* one\n  dives;\n* 2 * 3 * 4\n1. One\n2. a_b_c"
    match = taught(rulebook_md=text)
    ((chapter,),) = [chapters(match.world) for chapters in match.ruleset.rulebook]
    lines = ["Roll two dice, once:", "• a low one dives;", "• 2 * 3 * 4", "1. One", "2. a_b_c"]
    assert chapter.entries[0].text.splitlines() == lines


def test_a_tutorial_is_read_from_toml(taught):
    text = '[[lessons]]\ntext = "Earn."\nmove = " EARN 2"\n[[lessons]]\ntext = "Done."'
    lessons = taught(tutorial_toml=text).ruleset.tutorial.lessons
    assert list(lessons) == [Lesson("Earn.", Earn, "earn 2"), Lesson("Done.")]
    with pytest.raises(InputError, match=r"tutorial\.toml: lesson 1: move: unknown command 'ern'"):
        taught(tutorial_toml=text.replace("EARN", "ern"))


def test_a_plugin_with_its_own_rulebook_keeps_it(taught):
    match = taught(lambda plugin: plugin.rulebook(lambda world: []), rulebook_md="Notes.")
    assert [chapters(match.world) for chapters in match.ruleset.rulebook] == [[]]
