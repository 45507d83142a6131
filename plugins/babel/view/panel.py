"""The panel: the Leaders, the Confusion, this step's controls, the Hosts and what has happened."""

from functools import partial

from game.toolkit import Card, Column, Pin, Row, Scroll, Text, Widget
from plugins.babel import api
from plugins.babel.view import actions, controls, monument, status
from plugins.babel.view.account import Account
from plugins.babel.view.choosing import Choosing
from plugins.babel.view.host_aims import HitAim
from plugins.babel.view.host_list import host_list
from plugins.babel.view.land_aims import TileAim
from plugins.babel.view.situation import PAUSES

#: How many Hosts are listed: beside all the actions in a panel that must not scroll, and elsewhere.
_FEW_HOSTS, _MOST_HOSTS = 4, 8


def panel(view: Choosing, account: Account, *, has_monument: bool) -> Widget:
    now, card, step = view.now, status.confusion(view.world), _step(view)
    leaders = status.leaders(
        now, view.liveries, view.show_hand, narrow=view.narrow, on_phone=view.on_phone
    )
    hosts, news = _hosts(view), _news(view, account)
    if view.on_phone:
        # First comes what the prompt speaks of.
        if not view.deciding:
            return Column([leaders, news, hosts, card], gap=7)
        if now.step == "confusion":
            return Column([card, step, leaders, hosts, news], gap=7)
        middle = [news, hosts] if now.step == "place" else [hosts, news]
        return Column([step, *middle, leaders, card], gap=7)
    if view.narrow:
        # The Leaders stay in sight while the rest scrolls.
        parts = [card, step] if now.step == "confusion" else [step, card]
        rest = Scroll(Column([*parts, hosts, news], gap=7), "step", height=120, grow=1)
        return Column([leaders, rest], gap=7, grow=1)
    main = Column([leaders, card, step, hosts, news], gap=6, grow=1)
    if not has_monument:
        return main
    tower = monument.monument(view.world, view.liveries, view.window_size[1])
    return Row([tower, main], gap=monument.GAP, align=None, grow=1)


def _hosts(view: Choosing) -> Widget | None:
    """While dice are given out, the Hosts are among the controls."""
    if isinstance(view.aim, HitAim) or view.world.progress.over:
        return None
    acting = view.deciding and view.now.step == "action"
    most = _FEW_HOSTS if acting and not view.narrow else _MOST_HOSTS
    return host_list(view.now, view.point_at, most, with_odds=acting)


def _news(view: Choosing, account: Account) -> Widget:
    """The short account, which one press turns into the whole log."""
    grow, whole = int(not view.narrow), account.showing_log
    lines = None if whole else account.lines(view.world, view.liveries)
    toggle = partial(setattr, account, "showing_log", not whole)
    label = Text("Since your turn" if whole else "Whole log", "small", "hint", "centre")
    button = Card(Pin(label), fill="control", padding=3, radius=6, press=toggle, key="Log")
    title = "The whole log" if whole else "Since your turn" if view.seats else "Lately"
    heading = Row([Text(title, "section", "muted", grow=1), button])
    if whole:
        body = view.log(160 if view.narrow else 24, grow=grow)
    elif account.is_empty and view.world.progress.round > 1:
        # A screen that has only just come to the table has heard nothing to sum up.
        body = view.log(70 if view.narrow else 24, grow=grow)
    else:
        lines = lines or Text("Nothing yet.", "small", "muted")
        body = lines if view.narrow else Scroll(lines, "account", height=24, grow=1)
    return Column([heading, body], gap=3, grow=grow)


def _step(view: Choosing) -> Widget | None:
    now, aim = view.now, view.aim
    if not view.deciding:
        if view.world.one(api.Turn).drawn and not view.world.progress.over:
            return controls.placing(TileAim(now, view.liveries), view.cursor, None)
        return controls.watching(now, view.doing)
    if view.prophet is not None:
        return controls.keep_scheme(view.cancel)
    if isinstance(aim, TileAim):
        rotate = None if view.on_phone else view.special
        return controls.placing(aim, view.cursor, rotate, small=view.on_phone)
    if isinstance(aim, HitAim):
        accept, finish = view.end_turn, view.finish_attack
        return controls.hits(aim, view.button, pick_up=view.pick_up, accept=accept, finish=finish)
    schemes = controls.schemes(now, view.play_scheme, view.show_hand)
    if now.step in PAUSES:
        return Column([controls.go_on(now, view.end_turn, view.refusal), *schemes], gap=5)
    if now.step != "action":
        return controls.choosing(beacon=now.step == "beacon")
    if view.building and view.on_phone:
        return controls.siting(view.building, view.cancel)
    buttons = actions.buttons(now, view.take, view.building, view.taught, on_phone=view.on_phone)
    return Column([*schemes, buttons], gap=5)
