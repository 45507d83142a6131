import multiprocessing
import signal

from game.launch import MatchOptions
from game.mods.catalog import Catalog
from game.sim import pools
from game.sim.plan import make_plan


def test_workers_end_even_if_requests_to_stop_are_being_ignored():
    plan = make_plan(Catalog(safe=True), MatchOptions("borderlines", seed=1), 2)
    others = set(multiprocessing.active_children())
    usual = signal.signal(signal.SIGTERM, signal.SIG_IGN)
    try:
        assert len(list(pools.on_this_machine(plan, 2))) == 2
    finally:
        signal.signal(signal.SIGTERM, usual)
    assert set(multiprocessing.active_children()) <= others
