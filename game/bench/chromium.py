"""Starting the system's Chromium under Playwright, for the benchmark and the tests."""

import shutil
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page, Playwright

PHONE = 390, 844
# It is to talk to nobody but the host. With no GPU, WebGL must be allowed to run in software.
FLAGS = """
    --disable-background-networking --disable-component-update --disable-sync --no-first-run
    --disable-quic --enable-unsafe-swiftshader --disable-gpu-compositing
    --disable-accelerated-2d-canvas
""".split()  # noqa: SIM905


def chromium_program() -> str | None:
    return shutil.which("chromium")


def launch(playwright: "Playwright") -> "Browser":
    return playwright.chromium.launch(executable_path=chromium_program(), args=FLAGS)


def new_page(
    browser: "Browser", size: tuple[int, int], *, touch: bool = True, density: float = 1
) -> "Page":
    """With a cache of its own, which is empty."""
    return browser.new_context(
        viewport={"width": size[0], "height": size[1]},
        has_touch=touch,
        is_mobile=touch,
        device_scale_factor=density,
    ).new_page()
