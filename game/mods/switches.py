"""Which plugins the player has switched on."""

import msgspec

from game.mods.mod import Mod
from game.storage.documents import Document


class Switch(msgspec.Struct, frozen=True):
    #: The player agreed to run its Python. A data mod that gains some is off until asked again.
    code: bool = False


class Switches(msgspec.Struct, frozen=True):
    enabled: dict[str, Switch] = {}

    def is_on(self, mod: Mod) -> bool:
        switch = self.enabled.get(mod.id)
        return switch is not None and (switch.code or not mod.has_code)


SWITCHES = Document("mods.json", Switches)


def flip(mod: Mod, *, on: bool) -> Switches:
    def change(stored: Switches) -> Switches:
        enabled = {name: switch for name, switch in stored.enabled.items() if name != mod.id}
        return Switches(enabled | {mod.id: Switch(mod.has_code)} if on else enabled)

    return SWITCHES.update(change)
