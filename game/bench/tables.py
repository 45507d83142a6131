"""One host under many three-seat tables, with a browser's screen open at every seat."""

import asyncio
import contextlib
import json
import multiprocessing
import random
import time
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median

from websockets.asyncio.client import ClientConnection, connect

from game.bench.kit import Bench, Measurement, percentile
from game.hall.hall import Hall
from game.mods.catalog import Catalog
from game.online.addresses import LOOPBACK
from game.online.host import Host
from game.table.seating import rename

_TABLES, _SEATS = 50, 3
_ROUNDS_PLAYED = 6
_SECONDS_A_COMMAND = 5
_COMMANDS_A_TABLE = 12
_HELLO = json.dumps({"type": "hello", "size": [390, 844], "fingers": True})
_PATIENCE_SECONDS = 120


def measures(bench: Bench) -> Iterator[Measurement]:
    catalog, count = bench.catalog, bench.times(_TABLES)
    games = [game for game in catalog.games() if _SEATS in catalog.build(game.id).table.players]
    if not games:
        bench.skipped.append("many tables, since no game seats three")
        return
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    host = context.Process(target=_host, args=(games[-1].id, count, theirs))
    host.start()
    theirs.close()

    def processor_seconds() -> float:
        ours.send(None)
        return float(ours.recv())

    try:
        sockets, commands = ours.recv(), bench.times(_COMMANDS_A_TABLE)
        delays, worked = asyncio.run(_play(sockets, commands, processor_seconds))
        figure = f"{games[-1].title}: {count} tables"
        yield Measurement(f"{figure}, command to all pictures, median", median(delays), "ms")
        yield Measurement(f"{figure}, the same, 95th", percentile(delays, 95), "ms", most=150)
        each = 1000 * worked / len(delays)
        yield Measurement(f"{figure}, the host's processor time a command", each, "ms")
        with contextlib.suppress(OSError):
            status = Path(f"/proc/{host.pid}/status").read_text()
            peak = int(status.partition("VmHWM:")[2].split()[0]) / 1024
            yield Measurement(f"{figure}, the host's memory", peak, "MB", most=500)
    finally:
        host.kill()
        host.join()


def _host(game: str, count: int, parent: "Connection[object, None]") -> None:
    bench = Bench(Catalog(safe=True), quick=False)
    with contextlib.closing(Host(Hall(bench.catalog, serving=True), LOOPBACK, 0)) as host:
        host.server.start()
        for seed in range(count):
            table = host.start(bench.played(game, _ROUNDS_PLAYED, seed, players=_SEATS))
            for seat in range(_SEATS):  # Or a dialog would ask for it.
                rename(table, seat, f"Guest {seat + 1}")
        places = (table.invitations.places for table in host.hall.tables.values())
        address = host.address_of(None)
        parent.send([[address.socket(place.token) for place in each] for each in places])
        while True:
            host.run(until=parent.poll)
            parent.recv()
            parent.send(time.process_time())


async def _play(
    sockets: list[list[str]], commands: int, processor_seconds: Callable[[], float]
) -> tuple[list[float], float]:
    async with contextlib.AsyncExitStack() as opened:

        async def join(url: str) -> ClientConnection:
            socket = await opened.enter_async_context(connect(url, proxy=None, max_queue=None))
            if "/screen/" in url:
                await socket.send(_HELLO)
            await socket.recv()
            return socket

        tables = []
        for urls in sockets:
            screens = [await join(url.replace("/socket/", "/screen/")) for url in urls]
            tables.append((screens, [await join(url) for url in urls]))
        playing = (
            _play_table(*table, commands, random.Random(n)) for n, table in enumerate(tables)
        )
        before = processor_seconds()
        delays = [delay for each in await asyncio.gather(*playing) for delay in each]
        return delays, processor_seconds() - before


async def _play_table(
    screens: list[ClientConnection],
    programs: list[ClientConnection],
    commands: int,
    dice: random.Random,
) -> list[float]:
    """Milliseconds from each command until the last of the table's screens has its picture."""

    async def ask(socket: ClientConnection, line: str) -> dict[str, list[str]]:
        await socket.send(json.dumps({"line": line}))
        while not (told := json.loads(await socket.recv()))["reply"]:
            pass
        return dict(told)

    async def pass_over_the_old(screen: ClientConnection) -> None:
        await screen.send(json.dumps({"type": "idle", "number": len(delays) + 1}))
        while json.loads(await screen.recv()).get("seen") != len(delays) + 1:
            pass

    async def picture(screen: ClientConnection) -> None:
        """A pass may change nothing on a screen, which then only answers this."""
        await screen.send(json.dumps({"type": "idle"}))
        await screen.recv()

    delays: list[float] = []
    due = time.monotonic() + dice.uniform(0, _SECONDS_A_COMMAND)
    for _ in range(commands):
        due += _SECONDS_A_COMMAND
        await asyncio.sleep(due - 1 - time.monotonic())
        async with asyncio.timeout(_PATIENCE_SECONDS):
            if not (waiting := (await ask(programs[0], ""))["waiting"]):
                break
            sender = programs[int(waiting[0])]
            line = dice.choice((await ask(sender, ""))["legal"])
            await asyncio.gather(*map(pass_over_the_old, screens))
            await asyncio.sleep(due - time.monotonic())
            began = time.perf_counter()
            await ask(sender, line)
            await asyncio.gather(*map(picture, screens))
            delays.append((time.perf_counter() - began) * 1000)
    return delays
