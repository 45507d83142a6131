"""Short ways to write a BABEL position and ask about it."""

import functools

from ecs import Stream
from ecs.opening import new_match
from game.mods.catalog import Catalog

PRESETS = ("v0.6", "v0.5", "v0.4", "v0.1")
RICH = {"food": 20, "wood": 20, "brick": 20, "metal": 20}
POOR = {"food": 0, "wood": 0, "brick": 0, "metal": 0}


@functools.cache
def ruleset():
    return Catalog().build("babel")


def new(**options):
    return new_match(ruleset(), **options)


def roster(game, seats):
    bots = ruleset().table.bots
    return [bots[(game + seat) % len(bots)] for seat in range(seats)]


def square(text):
    return [int(part) for part in text.split(",")]


def tiles(*written):
    """`tiles("1,0 forest", "0,1 farmland ns")`."""
    rows = [[*line.split(), ""] for line in written]
    return [{"at": square(row[0]), "terrain": row[1], "river": row[2]} for row in rows]


START = tiles(
    "0,1 farmland ns", "0,-1 desert ns", "0,-2 desert ns", "0,-3 desert ns", "0,-4 mountain n"
)


def row(length, terrain="hills"):
    """A dry road running east from Babel."""
    return [f"{x},0 {terrain}" for x in range(1, length + 1)]


def host(at, kind="ophanim", bank="nw", **more):
    return {"at": square(at), "kind": kind, "bank": bank, **more}


def building(at, kind, owner=0):
    return {"at": square(at), "kind": kind, "owner": owner}


def position(step, *more_tiles, seats=2, seed=1, me=None, **keys):
    """Seat 0 to play with no Confusion and no Beacon, on the v0.6 tiles and any more given."""
    scenario = {
        "step": step,
        "first": 0,
        "confusion": None,
        "beacons": [],
        "leaders": [RICH | (me or {}), *[RICH] * (seats - 1)],
        "tiles": START + tiles(*more_tiles),
    }
    return new(seed=seed, scenario=scenario | keys)


def legal(match, prefix=""):
    return sorted(text for text in map(str, match.legal()) if text.startswith(prefix))


def refusal(match, line):
    before = match.state()
    outcome = match.play(line)
    assert not outcome.ok, f"{line} was accepted"
    assert match.state() == before
    return outcome.error


def held(match, key):
    return [leader[key] for leader in match.state()["leaders"]]


def spots(match):
    return [(f"{h['at'][0]},{h['at'][1]}", h["bank"]) for h in match.state()["hosts"]]


def squares(match):
    return [at for at, _ in spots(match)]


def told(match, events):
    return [text for event in events if (text := event.describe(match.world))]


def place_far_off(match):
    """Place the drawn tile where it touches nothing that the test cares about."""
    assert match.play(max(match.legal(), key=lambda place: place.at[1])).ok


def load_dice(monkeypatch, *faces):
    """The next dice show these faces. Returns those not yet rolled."""
    left = list(faces)
    monkeypatch.setattr(Stream, "roll", lambda _stream: left.pop(0))
    return left
