"""The action buttons, in groups."""

from collections.abc import Callable, Sequence
from functools import partial

from ecs import Command, Reader, listed
from game.toolkit import Action, Button, Card, Column, Grid, Row, Text, Widget, mix
from plugins.babel import api
from plugins.babel.view.situation import Situation, has_button
from plugins.babel.view.style import THEME, art

ABOUT = {
    **{k: f"Pays you when another Leader adds to its {on}." for k, on in api.HARVESTERS.items()},
    "babel": "Add one piece to the tower.",
    "attack": "Towers fire, and then your Army rolls.",
    "tower": "In any Attack, it fires at a Host in its feature.",
    "wall": "Two segments. A Host spends a step to break one.",
    "muster": "One more Army die.",
    "scheme": "Draw a card that only you may see.",
    "barter": "Trade several resources for one.",
    "pass": "End your turn without an action.",
}


def key_of(action: str) -> str:
    return "Walls" if action == "wall" else api.title(action)


def buttons(
    now: Situation,
    take: Callable[[str], None],
    chosen: str | None,
    taught: Sequence[Command] | None,
    *,
    on_phone: bool,
) -> Widget:
    """A tutorial shows only the actions that it has `taught`."""

    def action(name: str, grow: float = 0) -> Widget:
        return _action(now, name, partial(take, name), grow, selected=name == chosen)

    def group(title: str, tint: str, grid: Widget, grow: float = 0) -> Widget:
        body = Column([Row([Widget(), Text(title, "section")], gap=3), grid], gap=1)
        return Card(body, fill=mix(THEME.panel, tint, 0.22), padding=3, radius=10, grow=grow)

    if known := [one.name for one in taught or () if isinstance(one, api.Action)]:
        return Grid([*map(action, dict.fromkeys(reversed(known)))], gap=4)
    world = now.world
    # Where there is room for pictures, those with longer prices need more of it.
    shares = {"attack": 0.95, "muster": 1.1, "tower": 1.1, "wall": 0.85}
    war = [name for name in shares if name != "wall" or world.values(api.Values).walls]
    fighting = [action(name, 1 if on_phone else shares[name]) for name in war]
    added = [n for n, kind in api.actions_of(world).items() if n not in api.ACTIONS]
    dealing = ["barter", "scheme", *(n for n in added if has_button(api.actions_of(world)[n]))]
    earned = _prestige(world, next(iter(api.HARVESTERS)))
    peace = [
        group(
            f"Harvest, for {earned} Prestige",
            "#6fae3c",
            Grid([*map(action, api.HARVESTERS)], gap=3, least_width=98),
            2.1,
        ),
        group("Deal", "#8a5ad8", Column([*map(action, dealing)], gap=3), 1),
    ]
    rows = [
        _last_piece(world),
        Row([action("babel", 2.1), action("pass", 1)], gap=4, align=None),
        group("Fight Heaven", "#d8402e", Row(fighting, gap=3, align=None)),
        Row(peace, gap=4, align=None),
    ]
    return Column(rows, gap=4)


def _last_piece(world: Reader) -> Widget | None:
    best = api.glory_if_finished(world)
    if not best:
        return None
    names = listed(world.names[seat] for seat in best)
    glory = f"{names} would {'share' if best[1:] else 'take'} the glory."
    words = f"The last piece ends the game. {'' if world.one(api.Babel).solo else glory}"
    return Text(words.strip(), "small", "good" if world.progress.active in best else "bad")


def _action(
    now: Situation, name: str, press: Callable[[], None], grow: float, *, selected: bool
) -> Widget:
    world, key = now.world, key_of(name)
    price, prestige = api.cost(world, name), _prestige(world, name)
    kind = api.actions_of(world)[name]
    babel = "Finish Babel" if api.glory_if_finished(world) else f"Babel: +{prestige} Prestige"
    about = [
        ABOUT.get(name, kind.about),
        f"Costs {api.goods_text(price)}." if price else "",
        f"Earns {prestige} Prestige{' a kill' if name == 'attack' else ''}." if prestige else "",
    ]
    return Button(
        babel if name == "babel" else key,
        press,
        icon=art(name) if name in api.ACTIONS and name != "pass" else kind.sprite,
        icon_size=20,
        style="primary" if name == "babel" else "danger" if name == "attack" else "plain",
        detail=_price(world, name),
        reason=now.reasons[name],
        tip=" ".join(filter(None, about)),
        selected=selected,
        shortcut=Action.END_TURN if name == "pass" else None,
        key=key,
        grow=grow,
    )


def _price(world: Reader, name: str) -> str | Sequence[tuple[str, object]]:
    terms, price = world.values(api.Values).barter, api.cost(world, name)
    if name == "barter":
        return f"{'free: ' if terms.free else ''}{terms.give} for 1"
    return [(art(resource), price[resource]) for resource in api.RESOURCES if price.get(resource)]


def _prestige(world: Reader, name: str) -> int:
    awards = world.values(api.Values).prestige
    return {
        **dict.fromkeys(api.HARVESTERS, awards.harvester),
        "tower": awards.tower,
        "wall": awards.walls,
        "attack": awards.kill,
        "babel": awards.piece[world.one(api.Babel).stage - 1],
    }.get(name, 0)
