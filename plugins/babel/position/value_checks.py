"""Refusing a card or a cost that no plugin gives a meaning, which is most often a misspelling."""

from collections.abc import Collection, Iterable

from ecs import InputError, Reader, from_values, unknown
from plugins.babel.rules.cards import card_text
from plugins.babel.rules.outlook import actions_of
from plugins.babel.rules.schemes import schemes_of
from plugins.babel.values import Values


@from_values
def check_card_values(world: Reader) -> None:
    values, actions = world.values(Values), actions_of(world).keys() - {"pass"}
    # Barter has terms of its own, and so has each piece of Babel.
    _among(values.costs, actions - {"babel", "barter"}, "costs", "action")
    _among(values.schemes, [kind.card for kind in schemes_of(world)], "schemes", "Scheme")
    for name, card in values.confusion.items():
        _among(card.forbids, actions, f"confusion.{name}.forbids", "action")
        _among(card.surcharge, actions - {"barter"}, f"confusion.{name}.surcharge", "action")
        if not card_text(world, name):
            raise InputError(f"confusion.{name}: a new card needs a text, which says what it does")


def _among(names: Iterable[str], known: Collection[str], key: str, what: str) -> None:
    for name in names:
        if name not in known:
            raise InputError(f"{key}: {unknown(what, name, sorted(known))}")
