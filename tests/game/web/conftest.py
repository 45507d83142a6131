"""Exported sites on a plain file host."""

import contextlib

import pytest

from game.bench.chromium import new_page
from game.bench.sites import file_host
from game.export import parcel, web
from tests.display import lacking
from tests.game.web.visitors import Tab


class Sites:
    def __init__(self, folder, address, asked):
        self.folder, self.address, self.asked = folder, address, asked

    def export(self, game, path):
        web.plan(parcel.find(game), self.folder / path)(lambda *_: None)
        return f"{self.address}{path}/"


@pytest.fixture(scope="session")
def sites(tmp_path_factory):
    if not web.RUNTIME.exists():
        lacking("The web runtime", "npm; python3 build/tasks.py web-runtime")
    folder, asked = tmp_path_factory.mktemp("sites"), []
    with file_host(folder, asked) as address:
        yield Sites(folder, address, asked)


@pytest.fixture(scope="session")
def everything(sites):
    return sites.export(None, "some/path")


@pytest.fixture
def browser(chromium):
    """A private window with no page yet."""
    with contextlib.closing(chromium.new_context(device_scale_factor=0.5)) as context:
        yield context


@pytest.fixture
def visit(chromium):
    """Opens a link in a new browser, or `beside` another tab. No page may stray or fail."""
    faults = []
    with contextlib.ExitStack() as opened:

        def visit(link, size=(1280, 720), *, touch=False, beside=None, offline=False):
            if beside:
                page = beside.new_page()
            else:
                # Painting in software would be most of these tests' time.
                page = new_page(chromium, size, touch=touch, density=0.5)
                opened.callback(page.context.close)
            if not offline:
                page.add_init_script("navigator.serviceWorker.register = async () => {}")
            own = link.partition("#")[0], "blob:"
            page.on("pageerror", lambda error: faults.append(error))
            page.on("request", lambda one: one.url.startswith(own) or faults.append(one.url))
            page.on("response", lambda one: one.status < 400 or faults.append(one.url))
            page.goto(link)
            (tab := Tab(page, touch=touch)).catch_up()
            return tab

        yield visit
    assert faults == []
