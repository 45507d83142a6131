"""The prompt, and commands in words."""

from typing import Final

from ecs import Command, Reader, Square
from game.toolkit import Column, Picture, Row, Text, Widget
from plugins.babel import api
from plugins.babel.grid import SIDE_NAMES
from plugins.babel.rules.tiles import river_text
from plugins.babel.view.aims import Aim, Option
from plugins.babel.view.land_aims import TileAim
from plugins.babel.view.land_art import terrain_art
from plugins.babel.view.results import headline
from plugins.babel.view.style import Livery, art

_ADVICE = {
    "confusion": "Play a Scheme against this Confusion, or continue.",
    "action": "Take one action from the panel, or pass.",
    "bonus": "Play a Scheme for another action, or continue.",
    "heaven": "Play a Scheme before the Hosts move, or let Heaven move.",
}
DOING = {
    "confusion": "Confusion falls on the builders…",
    "place": "Placing a tile…",
    "action": "Choosing an action…",
    "wall": "Building Walls…",
    "hits": "Giving out the dice…",
    "bonus": "Ending the turn…",
    "beacon": "Siting a Beacon…",
    "heaven": "The Hosts move…",
    "over": "The results are in the menu.",
}
_PHRASES: dict[type[Command], str] = {
    api.RaiseBabel: "Add a piece to Babel",
    api.Attack: "Attack the Hosts",
    api.Muster: "Muster another Army die",
    api.DrawScheme: "Draw a Scheme",
    api.Pass: "Pass",
    api.Done: "Leave the other dice unspent",
    api.Continue: "Continue",
    api.Heaven: "Let Heaven move",
    api.CommonTongue: "Play Common Tongue",
    api.FrenziedWorks: "Play Frenzied Works",
    api.BuildWall: "Build a Wall between the ringed tiles",
    api.SecondWall: "Put the second Wall between the ringed tiles",
    api.SiteBeacon: "Site the Beacon on the ringed tile",
}


def prompt(aim: Aim, livery: Livery, doing: str, *, deciding: bool, on_phone: bool) -> Widget:
    now, progress = aim.now, aim.world.progress
    if progress.over:
        picture, whose = Picture(art("babel"), 30), headline(now.world)
    elif progress.shared:
        picture = Picture(art("card-back" if now.step == "confusion" else "ophanim"), 30)
        waiting = "A new round" if now.step == "confusion" else "Heaven's turn"
        whose = "The table decides" if deciding else waiting
    else:
        picture, whose = Picture(livery.emblem, 30, livery.colour), f"{livery.name}'s turn"
    advice = aim.advice or _ADVICE[now.step] if deciding else doing
    if deciding and isinstance(aim, TileAim):
        picture = Picture(terrain_art(aim.drawn.terrain), 30)
    style: Final = "strong" if on_phone else "heading"
    words = Column([Text(whose, style), Text(advice, "small", "hint")], gap=0)
    return Row([picture, words, Widget()])


def phrase(world: Reader, command: Command) -> str | None:
    def name(number: int) -> str:
        invader = api.host_numbered(world, number)
        return invader.name if invader else f"Host {number}"

    match command:
        case api.Place(edges=edges):
            return f"Place the tile on the ringed square{river_text(edges)}"
        case api.Build(kind=kind):
            return f"Build a {api.title(kind)} on the ringed tile"
        case api.Barter(give=give, get=get):
            return f"Barter {api.goods_text(api.barter_offers(world).get(give, {}))} for 1 {get}"
        case api.RaiseBabel() if api.glory_if_finished(world):
            return "Finish Babel"
        case api.Hit(face=face, host=host):
            return f"Give the {face} to {name(host)}"
        case api.Steer(host=host):
            return f"Steer {name(host)} by the ringed tile"
        case api.FalseProphet(host=host):
            return f"Play False Prophet, and lead {name(host)} to the ringed tile"
    return _PHRASES.get(type(command))


def land(world: Reader, at: Square, option: Option | None) -> str:
    """What lies on a square, and what choosing it would do, for a screen reader."""
    tile = world.index(api.Board).tiles.get(at)
    ground = "Babel" if at == api.BABEL else tile.terrain if tile else "empty"
    lying = ground + river_text(tile.river) if tile else ground
    if option is None:
        return lying
    choice = phrase(world, option.command) if option.command else "Choose this Host"
    edge = getattr(option.command, "edge", "")
    sides = f", on its {SIDE_NAMES[edge]} side" if edge else ""
    return f"{lying}. {choice or option.command}{sides}"
