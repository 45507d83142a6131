"""Every example in a docstring runs."""

import doctest
import importlib

import pytest

from environment import ROOT

EXAMPLES = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): count
    for package in ("ecs", "game", "plugins")
    for file in sorted((ROOT / package).rglob("*.py"))
    if (count := file.read_text("utf-8").count(">>> "))
}


@pytest.mark.parametrize("module", EXAMPLES)
def test_the_examples_in_docstrings_hold(module):
    assert tuple(doctest.testmod(importlib.import_module(module))) == (0, EXAMPLES[module])
