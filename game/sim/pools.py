"""Where batches are played: in this process, on this machine's cores, or on a Dask cluster."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from multiprocessing.connection import Connection, wait
from typing import Any

from ecs import InputError
from game.sim.plan import Plan
from game.sim.playing import Batch, play_batch

_LARGEST_BATCH = 8
# Windows can wait on no more pipes than this at once.
_MOST_WORKERS = 60 if sys.platform == "win32" else 1024
_PATIENCE_SECONDS = 20

Batches = Generator[Batch, None, None]


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def on_this_machine(plan: Plan, workers: int) -> Batches:
    workers = min(workers, len(plan.seeds), _MOST_WORKERS)
    if workers > 1:
        return _in_processes(plan, workers)
    return _one_by_one(plan, plan.seeds)


def on_cluster(plan: Plan, address: str) -> Batches:
    try:
        import distributed  # noqa: PLC0415 - an optional extra
    except ImportError:
        raise InputError("--scheduler needs Dask: install Tilewright's 'cluster' extra") from None
    dask: Any = distributed
    try:
        with dask.Client(address, timeout=_PATIENCE_SECONDS, set_as_default=False) as client:
            client.wait_for_workers(1, timeout=_PATIENCE_SECONDS)
            threads = sum(client.nthreads().values())
            running = dask.as_completed(loop=client.loop)
            for seeds in _batches(plan.seeds, threads):
                running.add(client.submit(play_batch, plan, seeds, pure=False))
                if running.count() >= 2 * threads:
                    yield next(running).result()
            for future in running:
                yield future.result()
    except Exception as error:
        reason = str(error) or type(error).__name__
        raise InputError(f"--scheduler {address}: {reason}") from error


@contextlib.contextmanager
def on_interrupt(handler: Callable[..., None] | signal.Handlers) -> Iterator[None]:
    """Treat Ctrl+C another way for a moment. It reaches no thread but the main one."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    usual = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


def _one_by_one(plan: Plan, seeds: range) -> Batches:
    """Each game is reported as it ends, so that Ctrl+C loses none that finished."""
    return (play_batch(plan, range(seed, seed + 1)) for seed in seeds)


def _batches(seeds: range, workers: int) -> Iterator[range]:
    """They shrink toward the end, so that the workers finish together."""
    while seeds:
        size = max(1, min(_LARGEST_BATCH, len(seeds) // (4 * workers)))
        yield seeds[:size]
        seeds = seeds[size:]


def _in_processes(plan: Plan, workers: int) -> Batches:
    """A pipe to each worker. The standard pools can hang when one is stopped in mid-game."""
    context = multiprocessing.get_context("spawn")
    processes, unplayed = [], _batches(plan.seeds, workers)
    playing: dict[Any, range] = {}

    def give_work(pipe: Any) -> None:
        if seeds := next(unplayed, None):
            playing[pipe] = seeds
            # If the worker has died, that is found out on reading from it.
            with contextlib.suppress(OSError):
                pipe.send((plan, seeds))

    try:
        pipes = [context.Pipe() for _ in range(workers)]
        # Workers inherit this, so that Ctrl+C finds none of them half started.
        with on_interrupt(signal.SIG_IGN):
            for _, theirs in pipes:
                process = context.Process(target=_serve, args=(theirs,), daemon=True)
                process.start()
                processes.append(process)
                theirs.close()
        for ours, _ in pipes:
            give_work(ours)
        while playing:
            for pipe in wait(playing):
                seeds = playing.pop(pipe)
                batch = _receive(pipe, seeds[0])
                if len(seeds) > 1:
                    playing[pipe] = seeds[1:]
                else:
                    give_work(pipe)
                yield batch
    finally:
        for process in processes:
            process.kill()  # One started after a request to stop inherits that those are ignored.
        for process in processes:
            process.join()


def _receive(pipe: Any, seed: int) -> Batch:
    try:
        answer: Batch | InputError = pipe.recv()
    except (EOFError, OSError):
        raise InputError(f"a worker died while playing seed {seed}") from None
    if isinstance(answer, InputError):
        raise answer
    return answer


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    with contextlib.suppress(EOFError, OSError):
        while True:
            try:
                for batch in _one_by_one(*pipe.recv()):
                    pipe.send(batch)
            except InputError as error:
                pipe.send(error)
