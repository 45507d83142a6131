"""Killing a host in the middle of anything loses nothing that anybody was told."""

import contextlib
import json
import multiprocessing
import os
import random
import threading
import time
from collections import Counter

from msgspec.structs import replace
from websockets.exceptions import ConnectionClosed

from game.launch import MatchOptions
from game.mods.catalog import Catalog
from game.online import serving
from game.storage.library import list_saves
from game.storage.records import load_records
from game.storage.tables import read_table
from tests.game.online.visitors import PATIENCE, open_socket

TABLE = "evening"
ROUND = "rename", "chat", "move", "run_out_of_time", "resign", "play_again"


def serve(home, seconds_a_turn, parent):
    os.environ["TILEWRIGHT_HOME"] = home
    options = MatchOptions("babel", seed=1, players=2)
    with serving.hosting(Catalog(), options, "127.0.0.1", 0, None, TABLE, len) as served:
        serving.set_turns(served, seconds_a_turn, None)
        first, *others = (sent := served.table.invitations).places
        if not sent.games:  # One seat is the owner's, so that each game earns a record.
            served.table.change_invitations(places=[replace(first, here=True), *others])
        parent.send(served.host.address_of(None))
        served.host.run()


@contextlib.contextmanager
def doomed_host(home, seconds_a_turn):
    """Forked where that is possible, since most of a start is imports."""
    can_fork = "forkserver" in multiprocessing.get_all_start_methods()
    context = multiprocessing.get_context("forkserver" if can_fork else "spawn")
    context.set_forkserver_preload([__name__, "plugins.babel.view.game_view", "filelock"])
    ours, theirs = context.Pipe()
    (process := context.Process(target=serve, args=(str(home), seconds_a_turn, theirs))).start()
    theirs.close()
    try:
        yield process, ours.recv()
    finally:
        process.kill()
        process.join()


class Friends:
    """They keep count of all that they are told. Each act calls `light_fuse` as it commits."""

    def __init__(self, dice):
        self.dice, self.number, self.links = dice, 0, None
        self.names, self.said, self.results, self.match_ids = {}, [], [], {}
        #: A name that was sent, and not yet shown.
        self.asked_name = None
        self.begin_game(0)

    def begin_game(self, game):
        self.game, self.log, self.lines, self.steps = game, [], [], 0
        self.passed, self.result, self.wished = set(), None, None

    def come_back(self, address, sockets):
        self.address, self.sockets, self.light_fuse = address, sockets, lambda: None
        save, notes, sent = read_table(TABLE)
        self.tokens = [place.token for place in sent.places]
        self.links = self.links or set(sent.tokens())
        assert set(sent.tokens()) == self.links
        for token, seat in zip(self.tokens, save.seats, strict=True):
            if token in self.names:
                assert seat.name in (self.names[token], self.asked_name)
                self.names[token] = seat.name
        assert in_order(self.said[-25:], [said.text for said in sent.chat])
        if sent.games != self.game:
            assert self.wished and sent.games == self.game + 1
            self.next_game()
        kept = {one.match_id: one.result for one in list_saves()}
        for number, result in enumerate(self.results, 1):
            assert kept[f"{TABLE}-game-{number}"] == result
        self.check_records(notes)
        assert not self.wished or sent.places[self.tokens.index(self.wished)].wish
        assert save.log[: len(self.log)] == self.log
        assert in_order(self.lines, save.log[len(self.log) :])
        self.log, self.lines = save.log, []
        self.people = [n for n, seat in enumerate(save.seats) if seat.player == "human"]
        steps, passed, result = self.steps, self.passed, self.result
        self.programs = [self.connect(address.socket(token)) for token in self.tokens]
        self.ask(0, "")
        assert self.steps > steps or (self.steps == steps and passed <= set(notes.passed))
        assert result in (None, self.result)

    def check_records(self, notes):
        """One for each game, though the last may be owed still, or decided but not yet told."""
        self.match_ids[self.game] = notes.match_id or TABLE
        *earlier, current = self.match_ids.values()
        recorded = [game.match_id for game in load_records()[0].games]
        assert len(earlier) == self.game and recorded in (earlier, [*earlier, current])
        assert not self.result or current in recorded or "result" in notes.owed

    def next_game(self):
        self.results.append(self.result)
        self.begin_game(self.game + 1)

    # By a program's socket

    def connect(self, url):
        return self.sockets.enter_context(open_socket(url, max_queue=None))

    def hear(self, seat):
        told = json.loads(self.programs[seat].recv(PATIENCE))
        if told["steps"] > self.steps:
            self.steps, self.passed = told["steps"], set()
        self.result, self.waiting = self.result or told["state"]["result"], told["waiting"]
        return told

    def ask(self, seat, line):
        self.programs[seat].send(json.dumps({"line": line}))
        while not (told := self.hear(seat))["reply"]:
            pass
        return told

    def move(self):
        seat, steps = self.dice.choice(self.waiting), self.steps
        line = self.dice.choice(self.ask(seat, "")["legal"])
        self.light_fuse()
        assert self.ask(seat, line)["ok"]
        self.lines += [line] * (self.steps > steps and line != "pass")
        self.passed |= {seat} if self.steps == steps else set()

    def run_out_of_time(self):
        steps = self.steps
        while self.steps == steps:
            self.hear(0)
        self.light_fuse()
        while not self.result:
            self.hear(0)

    def resign(self):
        for seat in self.people:
            if seat == self.people[-1]:
                self.light_fuse()
            self.ask(seat, "resign")
        assert self.result

    # On a screen

    def screen(self, token):
        screen = self.connect(self.address.socket(token).replace("/socket/", "/screen/"))
        self.do(screen, "hello", size=[1280, 720], settings={"reduced_motion": True})
        return screen

    def do(self, screen, kind, **fields):
        """Returns what the screen was sent meanwhile."""
        self.number += 1
        screen.send(json.dumps({"type": kind, "number": self.number, **fields}))
        heard = [screen.recv(PATIENCE)]
        while json.loads(heard[-1]).get("seen") != self.number:
            heard.append(screen.recv(PATIENCE))
        return " ".join(heard)

    def rename(self, token=None):
        screen = self.screen(token := token or self.dice.choice(self.tokens))
        for key in ("Chat", "Change name") if token in self.names else ():
            self.do(screen, "press", key=key)
        self.asked_name = name = f"Guest{self.number}"
        self.light_fuse()
        assert name in self.do(screen, "type", key="Name", text=name, next="submit")
        self.names[token] = name

    def chat(self):
        self.do(screen := self.screen(self.dice.choice(self.tokens)), "press", key="Chat")
        line = f"line{self.number}"
        self.light_fuse()
        assert line in self.do(screen, "type", key="Message", text=line, next="submit")
        self.said.append(line)

    def play_again(self):
        if not self.wished:
            self.press_again(self.screen(self.tokens[0]), "would like to play")
            self.wished = self.tokens[0]
        screen = self.screen(self.tokens[1])
        self.light_fuse()
        self.press_again(screen, f"Game {self.game + 2}")
        self.next_game()

    def press_again(self, screen, answer):
        """The first presses may only skip the ending's scene."""
        assert any(answer in self.do(screen, "press", key="Play again") for _ in range(20))


def in_order(some, all_of_them):
    rest = iter(all_of_them)
    return all(each in rest for each in some)


def test_nothing_acknowledged_is_lost_however_the_host_is_killed(home, soak):
    dice, kills = random.Random(1), soak(len(ROUND), 100)
    friends, took, cut_short = Friends(dice), dict.fromkeys(ROUND, 0.04), Counter()
    for life in range(kills + 1):
        act = ROUND[life % len(ROUND)]
        timed = act == "run_out_of_time" and life < kills
        with doomed_host(home, int(timed)) as (process, address), contextlib.ExitStack() as sockets:
            friends.come_back(address, sockets)
            if life == kills:
                break
            for token in set(friends.tokens) - friends.names.keys():
                friends.rename(token)
            if friends.result:
                act = "play_again"
            elif act == "play_again" or not friends.people[1:]:
                act = "resign"
            for _ in range(dice.randrange(5) * (not timed and bool(friends.people[1:]))):
                if not friends.result:
                    friends.move()
            # As long as the last such act took, so that the kill falls before, in or after it.
            fuse, lit = threading.Timer(dice.uniform(0, 1.3 * took[act]), process.kill), []
            friends.light_fuse = lambda f=fuse, lit=lit: (lit.append(time.monotonic()), f.start())
            try:
                getattr(friends, act)()
                took[act] = time.monotonic() - lit[0]
            except ConnectionClosed as closed:
                assert lit and not closed.rcvd, "the host ended it by itself"
                cut_short[act] += 1
                took[act] *= 1 if timed else 1.3
            fuse.join()
    print(f"{kills} kills, in {friends.game + 1} games. Before the answer: {dict(cut_short)}")
    assert friends.said or cut_short["chat"]
