from pathlib import Path

from game.testing import assert_conforms


def test_it_conforms() -> None:
    assert_conforms(Path(__file__).parent)
