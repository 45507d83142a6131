"""`export --print` and `export --tts`: what each refuses at once, and the order of the pages."""

import logging
from functools import partial
from pathlib import Path

from ecs import InputError
from ecs.basics.errors import unknown
from ecs.basics.words import listed
from game.export import outputs
from game.export.paper import boards, changes, cut_outs, rulebook, simulator
from game.export.paper.box import Box, count_parts, open_box
from game.export.paper.pen import PAPERS, Pen
from game.export.parcel import Parcel
from game.export.progress import Job, Progress

_MOST_CARDS = 5000


def plan_pdf(parcel: Parcel, file: Path, paper: str, since: Path | None, *, pale: bool) -> Job:
    if (paper := paper.lower()) not in PAPERS:
        raise InputError(f"--paper: {unknown('size', paper, PAPERS)}")
    if file.suffix.lower() != ".pdf":
        raise InputError(f"--print: name a file that ends in .pdf, not {file.name or file}")
    outputs.check_file(file)
    box = _box_of(parcel)
    if box.empty:
        raise InputError(
            f"{parcel.title} has nothing to print: no cards, tokens or tracks, "
            "and no board with an edge"
        )
    decks, gone = box.decks, list[str]()
    if since:
        decks, gone = changes.changed(box, changes.earlier(since, parcel, box))
        if not decks:
            only = f"; only take out {listed(gone)}" if gone else ""
            raise InputError(f"no card is new or changed since {since.name}{only}")

    def write(progress: Progress) -> Path:
        for library in "fpdf", "fontTools":  # They remark on every font that they embed.
            logging.getLogger(library).setLevel(logging.ERROR)
        pen = Pen(parcel.title, paper, box.faces.gallery, pale=pale)
        cards = list(cut_outs.cards(box.faces, decks, pale=pale))
        cut_outs.print_cut_outs(pen, "Cards", cards, cut_outs.CARD, partial(progress, "Cards"))
        if since:
            rulebook.print_withdrawn(pen, box, gone)
        else:
            _print_the_rest(pen, parcel, box, progress)
        with outputs.whole_file(file) as draft:
            draft.write_bytes(pen.finished(changes.as_metadata(box)))
        return file

    return write


def plan_decks(parcel: Parcel, folder: Path) -> Job:
    owner = f"{parcel.id} for Tabletop Simulator"
    outputs.check_folder(folder, owner)
    if not (box := _box_of(parcel)).decks:
        raise InputError(f"{parcel.title} has no cards, so there is no deck to write")

    def write(progress: Progress) -> Path:
        with outputs.whole_folder(folder, owner) as draft:
            simulator.write_decks(box, draft, partial(progress, "Picture sheets"))
        return folder

    return write


def _box_of(parcel: Parcel) -> Box:
    if parcel.subject is None:
        raise InputError("name the game to print")
    box = open_box(parcel)
    if (count := sum(sum(cards.values()) for cards in box.decks.values())) > _MOST_CARDS:
        raise InputError(f"{parcel.title} has {count:,} cards, and the limit is {_MOST_CARDS:,}")
    return box


def _print_the_rest(pen: Pen, parcel: Parcel, box: Box, progress: Progress) -> None:
    (tell := partial(progress, "Parts"))(0)
    count_parts(box, open_box(parcel).match)
    counters, side = list(cut_outs.counters(box)), cut_outs.COUNTER
    cut_outs.print_cut_outs(pen, "Tokens", counters, (side, side), tell)
    boards.print_tracks(pen, box.tracks)
    if box.board:
        side = round(boards.square_size(pen, box.board) * 0.8)
        cut_outs.print_cut_outs(pen, "Pieces", list(cut_outs.pieces(box, side)), (side, side), tell)
        boards.print_board(pen, box.board)
    progress("Rules", 0)
    rulebook.print_rulebook(pen, box, parcel.catalog.mods[parcel.id].manifest)
