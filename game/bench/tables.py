"""One host under many three-seat tables, with a browser's screen open at every seat."""

import asyncio
import contextlib
import json
import multiprocessing
import random
import time
from bisect import bisect_left
from collections.abc import Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median

from websockets.asyncio.client import ClientConnection, connect

from game.bench.kit import Bench, Measurement, percentile
from game.hall.hall import MAX_TABLES, Hall
from game.mods.catalog import Catalog
from game.online import limits
from game.online.addresses import LOOPBACK
from game.online.host import Host
from game.online.listener import allow_open_files
from game.table.seating import rename

_TABLES, _SEATS = 50, 3
_ROUNDS_PLAYED = 6
_SECONDS_A_COMMAND = 5
_COMMANDS_A_TABLE = 8
_MOST_DELAY = 150
#: How many tables it holds is found by halving, in at most three trials.
_STEP, _COMMANDS_IN_A_TRIAL = 10, 3
_HELLO = json.dumps({"type": "hello", "size": [390, 844], "fingers": True})
_PATIENCE_SECONDS = 120


def measures(bench: Bench) -> Iterator[Measurement]:
    catalog, count = bench.catalog, bench.times(_TABLES)
    games = [game for game in catalog.games() if _SEATS in catalog.build(game.id).table.players]
    if not games:
        bench.skipped.append("many tables, since no game seats three")
        return
    title = games[-1].title
    with asyncio.Runner() as runner, _Crowd(games[-1].id, runner) as crowd:
        delays, worked = crowd.play(count, bench.times(_COMMANDS_A_TABLE))
        figure, slowest = f"{title}: {count} tables", percentile(delays, 95)
        yield Measurement(f"{figure}, command to all pictures, median", median(delays), "ms")
        yield Measurement(f"{figure}, the same, 95th", slowest, "ms", most=_MOST_DELAY)
        each = 1000 * worked / len(delays)
        yield Measurement(f"{figure}, the host's processor time a command", each, "ms", most=25)
        with contextlib.suppress(OSError):
            status = Path(f"/proc/{crowd.host.pid}/status").read_text()
            peak = int(status.partition("VmHWM:")[2].split()[0]) / 1024
            yield Measurement(f"{figure}, the host's memory", peak, "MB", most=500)
        if bench.quick:
            return

        def too_many(tables: int) -> bool:
            return percentile(crowd.play(tables, _COMMANDS_IN_A_TRIAL)[0], 95) > _MOST_DELAY

        held, most = (count, MAX_TABLES) if slowest <= _MOST_DELAY else (0, count - _STEP)
        held += _STEP * bisect_left(range(held + _STEP, most + 1, _STEP), True, key=too_many)
        yield Measurement(f"{title}: tables that one process holds", held, "tables", least=count)


class _Crowd(contextlib.ExitStack):
    """A host in a process of its own, and the sockets of all who have joined it so far."""

    def __init__(self, game: str, runner: asyncio.Runner) -> None:
        super().__init__()
        allow_open_files()
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self.host = context.Process(target=_host, args=(game, theirs))
        self.host.start()
        theirs.close()
        self._runner, self._sockets = runner, contextlib.AsyncExitStack()
        self._tables: list[tuple[list[ClientConnection], list[ClientConnection]]] = []
        self.callback(self.host.join)
        self.callback(self.host.kill)
        self.callback(lambda: runner.run(self._sockets.aclose()))

    def play(self, count: int, commands: int) -> tuple[list[float], float]:
        """Each command's delay at that many tables, and the host's processor time for them all."""
        return self._runner.run(self._play(count, commands))

    async def _play(self, count: int, commands: int) -> tuple[list[float], float]:
        for urls in self._ask(count)[0]:
            screens = [await self._join(url.replace("/socket/", "/screen/")) for url in urls]
            self._tables.append((screens, [await self._join(url) for url in urls]))
        before = self._ask(0)[1]
        tables = enumerate(self._tables[:count])
        playing = (_play_table(*table, commands, random.Random(n)) for n, table in tables)
        delays = [delay for each in await asyncio.gather(*playing) for delay in each]
        return delays, self._ask(0)[1] - before

    async def _join(self, url: str) -> ClientConnection:
        socket = await self._sockets.enter_async_context(connect(url, proxy=None, max_queue=None))
        if "/screen/" in url:
            await socket.send(_HELLO)
        await socket.recv()
        return socket

    def _ask(self, count: int) -> tuple[list[list[str]], float]:
        """For the sockets of the new tables that make up `count`, and the processor time so far."""
        self._pipe.send(count)
        new, worked = self._pipe.recv()
        return new, worked


def _host(game: str, parent: "Connection[object, int]") -> None:
    limits.MAX_CONNECTIONS *= 2  # Half of them stand in for fingers.
    bench = Bench(Catalog(safe=True), quick=False)
    with contextlib.closing(Host(Hall(bench.catalog, serving=True), LOOPBACK, 0)) as host:
        host.server.start()
        while True:
            host.run(until=parent.poll)
            new, address = [], host.address_of(None)
            for seed in range(len(host.hall.tables), parent.recv()):
                table = host.start(bench.played(game, _ROUNDS_PLAYED, seed, players=_SEATS))
                for seat in range(_SEATS):  # Or a dialog would ask for it.
                    rename(table, seat, f"Guest {seat + 1}")
                new.append([address.socket(place.token) for place in table.invitations.places])
            parent.send((new, time.process_time()))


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
    due = time.monotonic() + 1 - dice.uniform(0, _SECONDS_A_COMMAND)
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
