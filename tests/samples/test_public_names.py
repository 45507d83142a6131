"""A program written for an earlier release finds every name, and its calls still fit.

The exceptions are those that CHANGELOG.md announces.
"""

import inspect
import re
from inspect import Parameter

import pytest

from game.mods.catalog import Catalog
from tests.samples.public_names import SAMPLES, public_names

POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def parameters_in(line):
    signature = inspect.signature(eval(f"lambda {line.partition('(')[2][:-1]}: None"))
    return list(signature.parameters.values())


def accepts_old_calls(old_line, new_line):
    old, new = parameters_in(old_line), parameters_in(new_line)
    added = list(new)
    for place, was in enumerate(old):
        if was.kind in VARIADIC:
            twins = [now for now in new if now.kind == was.kind]
        else:
            twins = [now for now in new if now.name == was.name]
        if not twins:
            return False
        (now,) = twins
        moved = was.kind in (*POSITIONAL, Parameter.VAR_POSITIONAL) and new.index(now) != place
        narrowed = now.kind not in (was.kind, Parameter.POSITIONAL_OR_KEYWORD)
        if moved or narrowed or was.default not in (Parameter.empty, now.default):
            return False
        added.remove(now)
    return all(now.kind in VARIADIC or now.default is not Parameter.empty for now in added)


def announced(changelog):
    """`World.a`, `.b` names two members of one class, and `World()` only its constructor."""
    names = []
    for rows in re.findall(r"^\| Removed or changed \|.*\n((?:\|.*\n)+)", changelog, re.MULTILINE):
        for row in rows.splitlines():
            for name in re.findall(r"`(.+?)`", row.split("|")[1]):
                is_short = name.startswith(".") and names
                names.append(names[-1].rpartition(".")[0] + name if is_short else name)
    return names


def is_announced(fact, names):
    """`fact` begins with a name and its owners, as in `ecs.World.become(self, other)`."""
    plain = f".{fact} ".replace("<", "").replace(">", "")
    return any(
        f".{name.removesuffix('()')}{ending}" in plain
        for name in names
        for ending in ("(" if name.endswith("()") else "(. ")
    )


def broken(released, today):
    by_name = {line.partition("(")[0]: line for line in today}
    for line in released:
        name, is_call, _ = line.partition("(")
        now = by_name.get(name)
        if now is None:
            yield f"gone: {line}"
        elif now != line and not (is_call and "(" in now and accepts_old_calls(line, now)):
            yield f"changed: {line} is now {now}"


@pytest.mark.parametrize("folder", sorted(SAMPLES.glob("api-*")), ids=lambda folder: folder.name)
def test_every_released_name_and_signature_is_kept(folder):
    released = (folder / "names.txt").read_text(encoding="utf-8").splitlines()
    plugins = {line.split()[0] for line in released if " has the " in line}
    if absent := plugins - Catalog(safe=True).mods.keys():
        pytest.skip(f"{', '.join(sorted(absent))} is not installed")
    changes = announced((SAMPLES.parents[1] / "CHANGELOG.md").read_text("utf-8"))
    promised = [line for line in released if not is_announced(line, changes)]
    problems = list(broken(promised, public_names(inherited=True)))
    assert not problems, "\n".join([*problems, "Keep each, or announce it in CHANGELOG.md."])


CHANGELOG = """
- `World.spawn` is quicker.

| Removed or changed | What to do |
| --- | --- |
| `World.become`, `.clear`, `Match()` | Use `Match.fork`. |
| `Match.ruleset.book`, `Lesson`, `siege has the bot idle` | Do without. |

| Another | Listing |
| --- | --- |
| `World.add` | Stays. |
"""


@pytest.mark.parametrize(
    ("line", "allowed"),
    [
        ("ecs.World.become(self, other)", True),
        ("ecs.World.clear(self)", True),
        ("ecs.Match(world, setup)", True),
        ("<Match.ruleset>.book", True),
        ("ecs.Lesson.text", True),
        ("siege has the bot idle", True),
        ("ecs.World.spawn(self, *components)", False),
        ("ecs.World.add(self, entity, component)", False),
        ("ecs.World.become_other(self)", False),
        ("ecs.OtherWorld.become(self)", False),
        ("ecs.Match.fork(self)", False),
        ("<Layer.effects>.clear(self)", False),
    ],
)
def test_only_the_first_column_of_the_changelog_announces_a_removal(line, allowed):
    assert is_announced(line, announced(CHANGELOG)) == allowed


@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [
        ("f(a, b=1)", "f(a, b=1, c=None, *, d=2, **more)", True),
        ("f(a, *, b)", "f(a=0, b=1)", True),
        ("f(*kinds)", "f(*sorts, seat=None)", True),
        ("f(a)", "f(a, b)", False),
        ("f(a)", "f(a, *, b)", False),
        ("f(a)", "f(b)", False),
        ("f(a, b=1)", "f(a, c=0, b=1)", False),
        ("f(a, b=1)", "f(a, *, b=1)", False),
        ("f(a, b=1)", "f(a, b=2)", False),
        ("f(a, b=1)", "f(a, b)", False),
        ("f(*kinds)", "f(seat=None, *kinds)", False),
        ("f(self)", "f", False),
        ("f", "f(self)", False),
        ("P unpacks as x, y", "P unpacks as x, y, z", False),
    ],
)
def test_only_changes_that_keep_old_calls_working_are_allowed(old, new, kept):
    assert (not list(broken([old], [new]))) == kept
