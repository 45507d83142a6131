"""The action buttons, and the odds of an Attack."""

from collections.abc import Callable, Sequence
from functools import partial

from ecs import Reader, Square, counted
from game.toolkit import Action, Button, Card, Column, Grid, Picture, Row, Text, Widget
from plugins.babel import api
from plugins.babel.terms import listed
from plugins.babel.view.situation import Situation, Threat, has_button
from plugins.babel.view.style import art, percent
from plugins.babel.view.tips import due_text, faces_text

_MOST_ODDS = 8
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


def buttons(now: Situation, take: Callable[[str], None], chosen: str | None) -> Widget:
    def action(name: str, grow: float = 0) -> Widget:
        return _action(now, name, partial(take, name), grow, selected=name == chosen)

    def grid(*names: str) -> Widget:
        return Grid([action(name) for name in names], columns=3, least_width=110, gap=4)

    works = [*api.BUILDINGS, *(["wall"] if now.world.values(api.Values).walls else [])]
    main = [action("babel", 2.05), action("attack", 1.2), action("pass", 0.85)]
    earned = " or ".join(map(str, sorted({_prestige(now.world, name) for name in works})))
    heading = Text(f"Build, for {earned} Prestige", "section", "muted")
    added = [
        n
        for n, kind in api.actions_of(now.world).items()
        if n not in api.ACTIONS and has_button(kind)
    ]
    others = grid("muster", "scheme", "barter", *added)
    return Column(
        [_last_piece(now.world), Row(main, gap=4, align=None), others, heading, grid(*works)], gap=3
    )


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


def odds(now: Situation, point_at: Callable[[Square], None], columns: int) -> Widget | None:
    world, threats = now.world, now.threats
    if not threats:
        return None
    dice, towers = counted(api.leader(world).army, "die", "dice"), len(api.tower_shots(world))
    heading = f"Attack odds with {dice}" + (f", after {counted(towers, 'Tower')}" if towers else "")
    if len(threats) > _MOST_ODDS:
        heading += f" (nearest {_MOST_ODDS} of {len(threats)})"
    cards = [_odds_card(world, threat, point_at) for threat in threats[:_MOST_ODDS]]
    return Column(
        [Text(heading, "section", "muted"), Grid(cards, columns=columns, gap=3)],
        gap=3,
    )


def _odds_card(world: Reader, threat: Threat, point_at: Callable[[Square], None]) -> Widget:
    invader = threat.invader
    hit, kill = (percent(chance(world, invader)) for chance in (api.hit_chance, api.kill_chance))
    too_few = api.leader(world).army < invader.hits_left
    outcome = f"takes {invader.hits_left} hits" if too_few else f"{kill} to kill"
    words = [Text(f"{hit} a die", "section"), Text(outcome, "tiny", "muted")]
    return Card(
        Row([Picture(art(invader.kind), 20), Column(words, gap=0)], gap=3),
        border="bad" if threat.due in (0, 1) else "",
        padding=3,
        radius=7,
        press=partial(point_at, invader.at),
        key=invader.name,
        tip=f"{invader.name}. {due_text(threat)}. A die hits on {faces_text(threat)}. Your "
        f"Army alone kills it {kill} of the time if it gets every hit.",
    )
