"""Options and fixtures that every test shares."""

import pytest


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="run full soaks and executable tests")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--full"):
        config.hook.pytest_deselected(items=[item for item in items if "full" in item.keywords])
        items[:] = [item for item in items if "full" not in item.keywords]


@pytest.fixture
def soak(request):
    """`soak(5, 200)` is 5 in the quick suite and 200 with --full."""
    return lambda quick, full: full if request.config.getoption("--full") else quick


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty user folder, so that no test touches a player's files."""
    folder = tmp_path / "home"
    monkeypatch.setenv("TILEWRIGHT_HOME", str(folder))
    return folder
