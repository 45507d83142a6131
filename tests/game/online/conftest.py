import pytest

from tests.game.online.visitors import Hosted


@pytest.fixture
def hosted(home):
    """A host on loopback, whose game code runs on the test's own thread while the test waits."""
    made = Hosted()
    yield made
    made.close()
