"""Options and fixtures that every test shares."""

import contextlib

import pytest

from tests.display import NeedsDisplay, lacking, start_display

pytest.register_assert_rewrite("tests.driver")


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="run full soaks and executable tests")


def pytest_configure(config):
    config.display_lacks = start_display(config)


def pytest_pycollect_makemodule(module_path, parent):
    if "window" in module_path.stem and parent.config.display_lacks:
        return NeedsDisplay.from_parent(parent, path=module_path)
    return None


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--full"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("full")])
        items[:] = [item for item in items if not item.get_closest_marker("full")]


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


@pytest.fixture(scope="session")
def display(pytestconfig):
    if pytestconfig.display_lacks:
        lacking(pytestconfig.display_lacks)


@pytest.fixture(scope="session")
def window(display):
    """One real window for the whole run; `ui` starts the application in it afresh."""
    from game.mods.catalog import Catalog
    from game.window import open_window

    window = open_window(Catalog(safe=True))
    yield window
    window.close()


@pytest.fixture
def ui(window, home):
    from tests.driver import Driver

    driver = Driver(window)
    yield driver
    window.app.quit()


@pytest.fixture(params=["mouse", "keyboard", "gamepad"])
def hands(ui, request):
    """Each device in turn, used alone."""
    return getattr(ui, request.param)


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    from game.bench.chromium import chromium_program, launch

    if not chromium_program():
        lacking("Chromium", "chromium")
    with sync_playwright() as playwright, contextlib.closing(launch(playwright)) as browser:
        yield browser


@pytest.fixture
def party(chromium, home):
    from tests.browsers import Party

    with contextlib.closing(Party(chromium)) as party:
        yield party
