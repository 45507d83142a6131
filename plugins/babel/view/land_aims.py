"""Choosing where a tile, a building, a Wall or a Beacon goes."""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from typing import cast

from msgspec.structs import astuple

from ecs import Command, Reader, Square, counted
from game.toolkit import Column, Point, Row, Scene, Text, Widget, amount
from plugins.babel import api
from plugins.babel.rules.arrivals import landing
from plugins.babel.view import land_art
from plugins.babel.view.aims import Aim, Option
from plugins.babel.view.host_art import draw_trail
from plugins.babel.view.places import SIDES, offset_of, plus, point_of
from plugins.babel.view.situation import Situation
from plugins.babel.view.style import (
    CREAM,
    HALOS,
    INK,
    MARKS,
    OPTIONS,
    PREVIEW,
    ROUTES,
    Livery,
    art,
    legible,
)


def _road(world: Reader, start: api.Spot) -> list[api.Spot]:
    """A shortest route to Babel, with the bank that it starts from."""
    road = [start]
    while ways := world.index(api.Routes).onward(road[-1]):
        road.append(ways[0])
    return road


class TileAim(Aim):
    advice = "Place your tile on a glowing square."

    def __init__(self, now: Situation, liveries: Sequence[Livery]) -> None:
        super().__init__(now, liveries)
        drawn = self.world.one(api.Turn).drawn
        assert drawn is not None
        self.drawn = drawn
        self._rivers: Sequence[str] = api.ROTATIONS[drawn.river]
        self._fits = api.placements(self.world)
        self._worths: dict[Square, tuple[int, int]] = {}
        self.turn_label = "Rotate" if len(self._rivers) > 1 else ""

    def river(self, at: Square | None) -> str:
        """The way that the tile is held, turned on until it fits."""
        first = self.turns % len(self._rivers)
        ways = [*self._rivers[first:], *self._rivers[:first]]
        fits = self._fits.get(at or api.BABEL, ())
        return next((river for river in ways if river in fits), ways[0])

    def choices_at(self, at: Square) -> int:
        return len(self._fits.get(at, ()))

    def turn(self, at: Square | None, pointer: Point | None) -> None:
        self.turns = self._rivers.index(self.river(at)) + 1

    def chosen(self, at: Square, pointer: Point | None) -> Option | None:
        return Option(at, self.attempt(at)) if at in self._fits else None

    def attempt(self, at: Square) -> Command:
        return api.Place(at, self.river(at))

    def misclick(self, at: Square) -> str | None:
        taken = at == api.BABEL or at in self.world.index(api.Board).tiles
        return "That square is not empty." if taken else None

    def list_options(self) -> Iterable[Option]:
        return [Option(at, None) for at in self._fits]

    def targets(self) -> list[Square]:
        def order(at: Square) -> tuple[int, int, float]:
            gain, prestige = self._worth(at)
            return -prestige, -gain, math.atan2(*at) % math.tau

        return sorted(self._fits, key=order)

    def _worth(self, at: Square) -> tuple[int, int]:
        """What a square pays the placer, and the most Prestige that it can earn."""
        if at not in self._worths:
            results = [api.preview(self.world, at, river) for river in self._fits[at]]
            prestige = max(result.river_prestige for result in results)
            self._worths[at] = results[0].payout.to(self.now.active), prestige
        return self._worths[at]

    def mark(self, scene: Scene, option: Option) -> None:
        at, (gain, prestige) = option.at, self._worth(option.at)
        rich = gain > 1 or prestige
        scene.sprite(art("vacancy"), at, z=MARKS, opacity=1 if rich else 0.72)
        if rich:
            scene.sprite("ui/frame", at, 0.86, z=MARKS, tint=CREAM)
        if gain > 1:
            scene.label(f"+{gain}", at, legible(scene, 0.28, 12), z=OPTIONS)
        if prestige:
            corner = (0.28, 0.28) if gain > 1 else (0, 0)
            scene.sprite(art("prestige"), at, 0.42, z=OPTIONS, offset=corner)

    def preview(self, scene: Scene, at: Square, option: Option | None) -> None:
        terrain, board = self.drawn.terrain, self.world.index(api.Board)
        if option:
            joined = dict.fromkeys(self.world.index(api.Features).beside(at, terrain))
            land_art.outline(scene, [at, *(s for one in joined for s in one.squares)], CREAM)
            land_art.draw_tile(scene, at, terrain, self.river(at), PREVIEW, size=0.94, opacity=1)
        elif at != api.BABEL and at not in board.tiles:
            land_art.draw_tile(scene, at, terrain, self.river(at), PREVIEW, size=0.7, opacity=0.6)
            if at in board.frontier:
                scene.sprite("ui/cross", at, 0.45, z=PREVIEW, tint="bad")

    def tip(self, option: Option) -> Widget:
        return self._payout(api.preview(self.world, option.at, self.river(option.at)))

    def _payout(self, result: api.Preview) -> Widget:
        payout, placer = result.payout, self.now.active
        seats = dict.fromkeys([placer, *(share.seat for share in payout.shares)])
        rows: list[Widget] = []
        for seat in seats:
            gains: dict[str, int] = {payout.resource or "": payout.to(seat)}
            gains["prestige"] = result.river_prestige if seat == placer else 0
            figures = [amount(art(k), f"+{n}", "good", "strong") for k, n in gains.items() if n]
            if figures:
                who = self.liveries[seat]
                rows.append(Row([who.badge(16), Text(who.name, "small"), *figures], gap=6))
        if self.drawn.terrain not in api.PAYS:
            rows.append(Text(f"{api.title(self.drawn.terrain)} pays nothing.", "small", "muted"))
        return Column(
            [*rows, Text(payout.withheld, "small", "bad") if payout.withheld else None], gap=3
        )


class BuildingAim(Aim):
    def __init__(self, now: Situation, liveries: Sequence[Livery], kind: str) -> None:
        super().__init__(now, liveries)
        self.kind = kind
        self.advice = f"Choose a marked tile for your {api.title(kind)}."

    def list_options(self) -> Iterable[Option]:
        features = self.world.index(api.Features).at
        sites = api.building_sites(self.world, self.kind)
        sites.sort(key=lambda at: -len(features[at].squares))
        return [Option(at, self.attempt(at)) for at in sites]

    def must_see(self) -> Sequence[Square]:
        """The best site. The rest may be all over the board."""
        return self.targets()[:1]

    def attempt(self, at: Square) -> Command:
        return api.Build(self.kind, at)

    def misclick(self, at: Square) -> str | None:
        return None if at in self.world.index(api.Board).tiles else "There is no tile there."

    def mark(self, scene: Scene, option: Option) -> None:
        scene.sprite("ui/frame", option.at, 0.92, z=HALOS, offset=(0.02, -0.03), tint=INK)
        scene.sprite("ui/frame", option.at, 0.92, z=HALOS, tint=CREAM)

    def preview(self, scene: Scene, at: Square, option: Option | None) -> None:
        if option:
            owner = self.liveries[self.now.active]
            land_art.draw_building(
                scene, self.world.index(api.Board), at, self.kind, owner, PREVIEW
            )

    def tip(self, option: Option) -> str:
        feature = self.world.index(api.Features).at[option.at]
        where = f"this feature ({counted(len(feature.squares), 'tile')})"
        if self.kind == "tower":
            return f"In any Attack, it fires at a Host in {where}."
        return f"Pays you {api.PAYS[feature.terrain]} when another Leader adds to {where}."


class ModAim(Aim):
    """A mod's action that is aimed at one square."""

    def __init__(self, now: Situation, liveries: Sequence[Livery], action: str) -> None:
        super().__init__(now, liveries)
        self._kind = api.actions_of(self.world)[action]
        self.advice = f"{api.title(action)}: choose a marked square."

    def list_options(self) -> Iterable[Option]:
        return [Option(astuple(one)[0], one) for one in self.world.legal(self._kind)]

    def attempt(self, at: Square) -> Command:
        return cast("Callable[[Square], Command]", self._kind)(at)


class WallAim(Aim):
    turn_label = "Next edge"
    shows_features = False

    def __init__(self, now: Situation, liveries: Sequence[Livery]) -> None:
        super().__init__(now, liveries)
        self._kind = api.SecondWall if now.step == "wall" else api.BuildWall
        which = "second" if now.step == "wall" else "first"
        self.advice = f"Choose an edge for the {which} Wall. Dots mark the Hosts' routes."
        ways = [[one.invader.at, *(at for at, _ in one.route)] for one in now.threats]
        for beacon in self.world.index(api.Board).beacons.items():
            ways.append([at for at, _ in _road(self.world, beacon)])
        self._crossed = {frozenset(way[n : n + 2]) for way in ways for n in range(len(way) - 1)}

    def list_options(self) -> Iterable[Option]:
        """Each edge can be chosen from the tile on either side of it."""
        options = []
        for at, side in api.wall_sites(self.world):
            command, inside = self._kind(at, side), plus((0, 0), SIDES[side])
            options.append(Option(at, command, inside))
            options.append(Option(api.beyond(at, side), command, plus((0, 0), inside, -1)))
        return sorted(options, key=lambda option: not self._in_the_way(option))

    def attempt(self, at: Square) -> Command:
        return self._kind(at, "n")

    def _in_the_way(self, option: Option) -> bool:
        x, y = plus(option.at, option.offset, 2)
        return frozenset([option.at, (round(x), round(y))]) in self._crossed

    def mark(self, scene: Scene, option: Option) -> None:
        if min(option.offset) < 0:
            return
        if self._in_the_way(option):
            super().mark(scene, option)
        else:
            for size, tint in (((0.42, 0.11), INK), ((0.36, 0.05), CREAM)):
                angle = 90 if option.offset[0] else 0
                scene.sprite(
                    "ui/square",
                    option.at,
                    size,
                    z=ROUTES,
                    offset=option.offset,
                    angle=angle,
                    tint=tint,
                )

    def preview(self, scene: Scene, at: Square, option: Option | None) -> None:
        if option:
            side = next(side for side, offset in SIDES.items() if offset == option.offset)
            scene.sprite("ui/glow", at, 1.3, z=PREVIEW, offset=option.offset, tint="accent")
            land_art.draw_wall(scene, (at, side), PREVIEW)

    def tip(self, option: Option) -> str:
        return "Hosts come this way." if self._in_the_way(option) else "No Host comes this way yet."


class BeaconAim(Aim):
    turn_label = "Next bank"
    shows_features = False

    def __init__(self, now: Situation, liveries: Sequence[Livery]) -> None:
        super().__init__(now, liveries)
        best = (
            "best, one whose road has Towers"
            if api.fury(self.world).within
            else "the farther, the better"
        )
        self.advice = f"Heaven demands a Beacon. Choose a marked bank: {best}."

    def list_options(self) -> Iterable[Option]:
        distance = self.world.index(api.Routes).distance
        sites = sorted(api.beacon_sites(self.world), key=lambda spot: -distance[spot])
        return [
            Option(spot[0], api.SiteBeacon(*spot), offset_of(self.world, spot)) for spot in sites
        ]

    def must_see(self) -> Sequence[Square]:
        return list(self.options)

    def attempt(self, at: Square) -> Command:
        return api.SiteBeacon(at, "nw")

    def mark(self, scene: Scene, option: Option) -> None:
        steps, high = str(self._distance(option)), legible(scene, 0.22, 11)
        scene.sprite("ui/glow", option.at, high * 3, z=OPTIONS, offset=option.offset, tint=INK)
        scene.label(steps, option.at, high, INK, z=OPTIONS, offset=option.offset, fill="hint")

    def preview(self, scene: Scene, at: Square, option: Option | None) -> None:
        if option and isinstance(option.command, api.SiteBeacon):
            landed = landing(self.world, (at, option.command.bank))
            road = [point_of(self.world, spot) for spot in _road(self.world, landed)]
            for start, to in itertools.pairwise(road):
                draw_trail(scene, start, to, "accent", HALOS)
            land_art.draw_beacon(scene, at, option.offset, PREVIEW)

    def tip(self, option: Option) -> str:
        return f"Its Hosts would start {counted(self._distance(option), 'step')} from Babel."

    def _distance(self, option: Option) -> int:
        assert isinstance(option.command, api.SiteBeacon)
        return self.world.index(api.Routes).distance[
            landing(self.world, (option.at, option.command.bank))
        ]
