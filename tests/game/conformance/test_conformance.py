import subprocess
import sys
from pathlib import Path

import pytest

from game.conformance import THOROUGH, check_conformance
from game.conformance.cases import Sample
from game.mods.catalog import Catalog

SMALL = Sample(games=1, commands=100, variant_commands=8, stride=30, steps_by_hand=0)


@pytest.mark.parametrize("plugin", Catalog(safe=True).mods)
def test_every_bundled_game_and_mod_conforms(plugin, soak):
    report = check_conformance(Catalog(), plugin, soak(SMALL, THOROUGH), patience=60)
    assert report.ok, str(report)


def test_the_suite_needs_no_test_framework_and_no_graphics():
    script = (
        "import sys, game.testing, game.conformance.worker\n"
        "print({'pytest', 'hypothesis', 'arcade', 'pyglet'} & sys.modules.keys())"
    )
    root = Path(__file__).parents[3]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root).strip() == b"set()"
