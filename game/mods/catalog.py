"""Every plugin that is installed, and the rulesets that can be made of them."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from ecs import InputError, PluginFault, unknown
from ecs.core.ruleset import Ruleset, Source
from ecs.kit.plugin import assemble
from ecs.reading.decoding import key_form
from game.mods import discovery, importing
from game.mods.art import own_sounds, own_sprites
from game.mods.manifest import version_order
from game.mods.mod import CODE_FILE, Mod, files_in
from game.mods.music import own_music
from game.mods.needs import load_order, needs_broken, not_installed, unmet_need
from game.mods.switches import SWITCHES, flip
from game.standalone import command_name, standalone

__all__ = ["Catalog", "Mod", "catalog_with"]


class Catalog:
    """Making one reads manifests, and imports nothing.

    `safe` leaves out every outside plugin. `extra` adds folders or zips from anywhere, in place
    of installed ones with the same ids; whoever names them trusts them.
    """

    def __init__(self, *, safe: bool = False, extra: Sequence[Path] = ()) -> None:
        self.safe = safe
        self.extra = [path.resolve() for path in extra]
        self.trusted: set[str] = set()
        self._scan()

    def reload(self) -> None:
        """Look at the disk again. Rulesets built from now on use outside code as it is now."""
        importing.forget_outside_code()
        self._scan()

    def named(self, name: str) -> Mod:
        mod = self.mods.get(name) or self.mods.get(key_form(name))
        if mod is None:
            raise self._missing(f"unknown mod {not_installed(key_form(name), self.mods)}")
        return mod

    def games(self) -> list[Mod]:
        """The rulesets that can be played, in menu order."""
        found = [mod for mod in self.mods.values() if mod.is_game and not mod.error]
        return sorted(filter(self.may_run, found), key=lambda mod: (mod.manifest.order, mod.id))

    def mods_for(self, game: str) -> list[Mod]:
        """The mods that can be laid over a game."""
        working = [mod for mod in self.mods.values() if not mod.error and not mod.is_game]
        return [mod for mod in working if self.game_of(mod.id) == key_form(game)]

    def enabled_for(self, game: str) -> list[str]:
        """Those of them that the player has switched on, less any that fail to load."""
        on = [mod for mod in self.mods_for(game) if self.is_enabled(mod.id)]
        enabled = [mod.id for mod in on if not mod.holds_only_challenges()]
        return [name for name in enabled if self.probe(name) is None]

    def modes_of(self, game: str) -> list[Mod]:
        """The ways to play a game: itself, then its bundled modes and those switched on."""
        modes = [
            mod
            for mod in self.mods_for(game)
            if mod.is_mode and (mod.needs_no_switch or self.is_enabled(mod.id))
        ]
        return [self.named(game), *sorted(modes, key=lambda mod: (mod.manifest.order, mod.id))]

    def suggested_mode(self, game: str) -> str:
        modes = self.modes_of(game)
        suggested = [mode.id for mode in modes if mode.essential and mode.is_mode][::-1]
        suggested += [mode.id for mode in modes if mode.manifest.mode == "suggested"]
        return next((name for name in suggested if self.probe(name) is None), modes[0].id)

    def extras_for(self, mode: str) -> list[Mod]:
        """The mods that can be laid over a mode, or a game, without bringing another mode in."""
        within = [mod.id for mod in self.with_needs(mode)]
        return [
            mod
            for mod in self.mods_for(within[0])
            if mod.id not in within
            and all(need.id in within for need in self.with_needs(mod.id) if need.is_mode)
        ]

    def game_of(self, name: str) -> str:
        """The game that a working plugin changes, or is."""
        return load_order(self.mods, [self.named(name).id])[0].id

    def id_of(self, plugin: str | Path) -> str:
        """The id of a plugin that is named by its id, or by a path that was given as `extra`."""
        if isinstance(plugin, str):
            return self.named(plugin).id
        return next(mod.id for mod in self.mods.values() if mod.path == plugin.resolve())

    def with_needs(self, name: str) -> list[Mod]:
        """A plugin after all that it needs, which starts with its game."""
        mod = self.named(name)
        return [mod] if mod.error else load_order(self.mods, [mod.id])

    def admitted_alone(self, name: str) -> list[Mod]:
        """`with_needs`, or the reason why they may not load."""
        game, *mods = self.with_needs(name)
        return self._admitted(game.id, [mod.id for mod in mods])

    def is_enabled(self, name: str) -> bool:
        mod = self.named(name)
        return mod.always_on or self._switches.is_on(mod)

    def set_enabled(self, name: str, on: bool) -> None:
        """Flip a switch, for this and later sittings. Warn first if the mod `has_code`."""
        mod = self.named(name)
        if mod.always_on:
            if not on:
                raise InputError(f"{mod.id} is built in, and always on")
            return
        self._switches = flip(mod, on=on)
        self.trusted.discard(mod.id)
        self._forget_probes()

    def trust(self, *names: str) -> None:
        """The player named these plugins, so their code may run."""
        self.trusted.update(map(key_form, names))
        self._forget_probes()

    def may_run(self, mod: Mod) -> bool:
        harmless = mod.origin == "built-in" or not mod.has_code
        return harmless or mod.id in self.trusted or self._switches.is_on(mod)

    def probe(self, name: str) -> str | None:
        """Try to build a plugin, and record and return its error.

        Code that may not run is only checked for its syntax.
        """
        mod = self.named(name)
        if mod.error is None and mod.id not in self._probed:
            self._probed.add(mod.id)
            try:
                self._try(mod)
            except (InputError, PluginFault) as error:
                mod.error = str(error)
        return mod.error

    def clashes(self, game: str) -> list[str]:
        """Where the enabled mods of a game get in each other's way."""
        found: list[str] = []
        agreeing: list[str] = []
        ruleset = None
        for name in self.enabled_for(game):
            try:
                ruleset = self.build(game, [*agreeing, name])
                agreeing.append(name)
            except (InputError, PluginFault) as error:
                found.append(str(error))
        return [*found, *ruleset.book.clashes, *_art_clashes(ruleset)] if ruleset else found

    def build(self, game: str, mods: Sequence[str] = ()) -> Ruleset:
        """A game under some mods and all that they need, in dependency order."""
        ordered = self._admitted(game, mods)
        importing.allow(ordered)
        return assemble(*map(self._source, ordered))

    def _missing(self, complaint: str) -> InputError:
        return InputError(complaint + (" (--safe leaves out outside mods)" if self.safe else ""))

    def _scan(self) -> None:
        self._switches, notice = SWITCHES.load()
        #: What the player should hear about, beside each mod's own error.
        self.notices: list[str] = [notice] if notice else []
        self.mods: dict[str, Mod] = {}
        self._probed: set[str] = set()
        found = list(discovery.built_in_mods())
        extra = [discovery.read_mod(path, "user") for path in self.extra]
        extra = [mod for mod in extra if all(mod.path != other.path for other in found)]
        self.trusted.update(mod.id for mod in extra)
        found += extra
        if not self.safe:
            outside = [*discovery.user_mods(), *discovery.packaged_mods()]
            outside = [mod for mod in outside if all(mod.id != other.id for other in extra)]
            found += _highest_first(outside)
        for mod in found:
            self._list(mod)
        unmet = [(mod, unmet_need(self.mods, mod)) for mod in found if not mod.error]
        for mod, error in unmet:
            mod.error = error
        #: What this program was exported from, if it is one game's own.
        self.subject = self.mods.get(own.id) if (own := standalone()) else None
        for mod in self.with_needs(self.subject.id) if self.subject else ():
            mod.essential = True

    def _list(self, mod: Mod) -> None:
        if first := self.mods.get(mod.id):
            holder = "a built-in plugin" if first.origin == "built-in" else first.path
            mod.error = f"{mod.path} has the id {mod.id!r}, but so has {holder}, which is used"
            if first.origin != "built-in" and _recency(first) > _recency(mod):
                mod.error = (
                    f"{mod.path} is not used: {holder} is the later {first.manifest.version}"
                )
            copies = sum(name.startswith(f"{mod.id}#") for name in self.mods)
            mod.manifest = msgspec.structs.replace(mod.manifest, id=f"{mod.id}#{copies + 2}")
        self.mods[mod.id] = mod

    def _forget_probes(self) -> None:
        for name in self._probed:
            self.mods[name].error = None
        self._probed.clear()

    def _try(self, mod: Mod) -> None:
        if not self.may_run(mod):
            importing.check_syntax(mod, files_in(mod.folder, "", (".py",))[Path(CODE_FILE).stem])
            return
        game, *others = self.with_needs(mod.id)
        for needed in [game, *others][:-1]:
            if self.probe(needed.id):
                raise InputError(needs_broken(mod, needed))
        self.build(game.id, [other.id for other in others])

    def _admitted(self, game: str, mods: Sequence[str]) -> list[Mod]:
        if key_form(game) not in self.mods:
            games = [mod.id for mod in self.mods.values() if mod.is_game]
            raise self._missing(unknown("game", key_form(game), games))
        base, *named = map(self.named, (game, *mods))
        for mod in (base, *named):
            if mod.error:
                raise InputError(mod.error if mod.id in mod.error else f"{mod.id}: {mod.error}")
        if not base.is_game:
            raise InputError(f"{base.id} is a mod of {self.game_of(base.id)}, not a game")
        for mod in named:
            if mod.is_game or self.game_of(mod.id) != base.id:
                what = "a game" if mod.is_game else f"a mod of {self.game_of(mod.id)}"
                raise InputError(f"{mod.id} is {what}, not a mod of {base.id}")
        ordered = load_order(self.mods, [mod.id for mod in (base, *named)])
        if barred := next((mod for mod in ordered if not self.may_run(mod)), None):
            raise InputError(
                f"{barred.id} holds Python code and is not enabled; if you trust it, switch it on "
                f"in the Mods screen or add --mod {barred.id} for one match, or run "
                f"`{command_name()} mods enable {barred.id}`"
            )
        return ordered

    def _source(self, mod: Mod) -> Source:
        try:
            register = importing.import_register(mod) if mod.has_code else None
        except InputError as error:
            mod.error = str(error)
            self._probed.add(mod.id)
            raise
        needs = [other.id for other in self.with_needs(mod.id)[:-1]]
        version = mod.manifest.version
        return Source(
            mod.id, version, mod.folder, register, needs, mod.package, mod.title, mod.is_mode
        )


def catalog_with(names: list[str]) -> tuple[Catalog, list[str]]:
    """A catalog that has the plugins that these ids, folders or zips name, and their ids."""
    installed = Catalog().mods
    plugins = [Path(n) if n not in installed and Path(n).exists() else n for n in names]
    catalog = Catalog(extra=[plugin for plugin in plugins if isinstance(plugin, Path)])
    return catalog, [catalog.id_of(plugin) for plugin in plugins]


def _highest_first(mods: list[Mod]) -> list[Mod]:
    """The same order of ids, which is the order of loading, but each one's best copy first."""
    copies: dict[str, list[Mod]] = {}
    for mod in mods:
        copies.setdefault(mod.id, []).append(mod)
    return [mod for same in copies.values() for mod in sorted(same, key=_recency, reverse=True)]


def _recency(mod: Mod) -> tuple[tuple[int, ...], bool]:
    """1.1.0 follows 1.1.0-beta."""
    version = mod.manifest.version
    return version_order(version), version.replace(".", "").isdigit()


def _art_clashes(ruleset: Ruleset) -> list[str]:
    clashes: list[str] = []
    for what, own_files in (("sprite", own_sprites), ("sound", own_sounds), ("music", own_music)):
        suppliers: dict[str, str] = {}
        for mod in ruleset.mods:
            for name in own_files(mod.id, mod.folder) if mod.folder else ():
                if (other := suppliers.get(name)) and other not in mod.needs:
                    both = f"{other} and {mod.id} both supply the {what} {name}"
                    clashes.append(f"{both}; {mod.id} wins")
                suppliers[name] = mod.id
    return clashes
