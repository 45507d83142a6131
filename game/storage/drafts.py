"""Work that the editor has not saved yet."""

from typing import Annotated

import msgspec

from ecs.basics.limits import MAX_TOML_BYTES
from game.storage.documents import Document

_Toml = Annotated[str, msgspec.Meta(max_length=MAX_TOML_BYTES)]


class StoredDraft(msgspec.Struct, frozen=True):
    title: Annotated[str, msgspec.Meta(max_length=60)]
    #: The game, and then its mods.
    plugins: Annotated[list[str], msgspec.Meta(min_length=1)]
    text: _Toml
    #: Where it is to be saved, if that is known, and what that file held.
    file: str = ""
    saved: _Toml = ""


class Drafts(msgspec.Struct, frozen=True):
    #: The one that was changed last comes last.
    drafts: dict[str, StoredDraft] = {}


DRAFTS = Document("drafts.json", Drafts)


def keep_draft(name: str, draft: StoredDraft | None) -> None:
    """None forgets it."""

    def change(stored: Drafts) -> Drafts:
        others = {key: other for key, other in stored.drafts.items() if key != name}
        return Drafts(others | {name: draft} if draft else others)

    DRAFTS.update(change)
