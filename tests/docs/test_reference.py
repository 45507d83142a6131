"""The reference is current and whole, and its examples run."""

import doctest
import re
import textwrap

import pytest

import ecs
import game.testing
import game.toolkit
from environment import ROOT
from game.mods.catalog import Catalog
from reference.entries import INTERNAL
from reference.pages import pages
from tests.samples.public_names import exported, is_our_class, members

PAGES = {
    page: page.read_text("utf-8")
    for page in (ROOT / "docs/reference.md", *(ROOT / "docs/reference").iterdir())
}
TEXT = PAGES[ROOT / "docs/reference.md"]
NAMES = {
    name: getattr(module, name)
    for module in (game.toolkit, game.testing, ecs)
    for name in module.__all__
}
EXAMPLE = re.compile(r"^( *)```(python|pycon)\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
#: Each name's part of the page, and each member's that has an example. Those on the games' pages
#: are all docstrings, and run as such.
PARTS = [part for part in re.split(r"^(?=### |- `)", TEXT, flags=re.MULTILINE) if "```" in part]


def test_it_is_current():
    current = pages() == PAGES
    assert current, "The reference is out of date. Run: python build/make_reference.py"


def test_it_has_every_public_name_and_member():
    missing = []
    words = set(
        re.findall(r"(?:^|- |, | with )`(?:@\w+ |class )*(\w+)", "".join(PAGES.values()), re.M)
    )
    words |= set(" ".join(INTERNAL.values()).split())
    for path, thing in exported(Catalog(safe=True)):
        names = [path.rpartition(".")[2], *(members(thing) if is_our_class(thing) else ())]
        missing += [f"{path}: {name}" for name in names if name not in words]
    # These two are set on another object, which only looks like a member to `members`.
    assert set(missing) <= {"game.toolkit.GenericView: kinds", "game.toolkit.GenericView: eager"}


@pytest.mark.parametrize("part", PARTS, ids=lambda part: re.search(r"\w+", part)[0])
def test_its_examples_run(part, write_mod):
    blocks = [(kind, textwrap.dedent(text)) for _, kind, text in EXAMPLE.findall(part)]
    mods = [write_mod("example", {"plugin.py": t}, api=2) for k, t in blocks if k == "python"]
    names = NAMES | {"match": game.testing.start("borderlines", mods=mods)}
    typed = "\n".join(text for kind, text in blocks if kind == "pycon")
    test = doctest.DocTestParser().get_doctest(typed, names, "reference.md", None, None)
    assert blocks
    assert not doctest.DocTestRunner().run(test).failed


def test_it_stays_short():
    assert TEXT.count("\n") < 1500
