"""The `tilewright` command. Each part is imported when needed, so that the menu opens fast."""

# ruff: noqa: PLC0415

import gc
import signal
import sys
from collections.abc import Sequence
from types import FrameType

_REQUESTS_TO_STOP = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]


def main() -> None:
    # Imports, screens and play make many objects and little garbage that needs collecting.
    gc.set_threshold(50_000, 20, 100)
    if hasattr(sys, "frozen"):
        import multiprocessing

        # A worker of the simulator starts here too, and never returns from this.
        multiprocessing.freeze_support()
    for number in _REQUESTS_TO_STOP:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, _stop_as_for_ctrl_c)
    sys.exit(run_command(sys.argv[1:]))


def run_command(arguments: Sequence[str]) -> int:
    """Do what the arguments say, and return the exit status."""
    from ecs import InputError, PluginFault
    from game.cli import console

    console.prepare()
    try:
        status = _dispatch(list(arguments))
        sys.stdout.flush()
    except (InputError, PluginFault) as error:
        return console.fail(str(error))
    except KeyboardInterrupt:
        return console.fail("interrupted", console.INTERRUPTED)
    except OSError as error:
        return console.fail_on_system_error(error)
    return status


def _stop_as_for_ctrl_c(_number: int, frame: FrameType | None) -> None:
    # These often come twice, and the second must not cut short what is being saved.
    for number in _REQUESTS_TO_STOP:
        signal.signal(number, signal.SIG_IGN)
    on_ctrl_c = signal.getsignal(signal.SIGINT)
    (on_ctrl_c if callable(on_ctrl_c) else signal.default_int_handler)(signal.SIGINT, frame)


def _dispatch(arguments: list[str]) -> int:
    if arguments not in ([], ["--safe"]):
        from game.cli.app import invoke

        return invoke(arguments)

    from game.mods.catalog import Catalog
    from game.window import run_window

    run_window(Catalog(safe=bool(arguments)))
    return 0
