import itertools
import math
import re
from collections import Counter

import pytest
from PIL import Image
from pypdf import PdfReader

from game.export import parcel
from game.export.paper.box import open_box
from game.export.paper.cut_outs import CARD, denominations
from game.mods.catalog import Catalog
from game.mods.scaffold import new_mod
from game.ui.face_layout import Back, lay_out

pytestmark = pytest.mark.usefixtures("unchecked")

MM = 72 / 25.4
SHEET = (
    "id,name,copies,text,deck\nspy,Spy,2,Gain 2{coin}.,\noak,Дуб 樫,1,,\nrain,Rain,1,Wet.,events\n"
)
PLUGIN = """
import ecs

class Card(ecs.SheetRow, frozen=True):
    text: str = ""
    deck: str = ""

    def face(self):
        return ecs.Face(self.name, self.text, deck=self.deck)

class Wait(ecs.Move, frozen=True):
    pass

def parts(world, seats):
    yield ecs.CardPile("deck", Card.pack(world))
    yield from (ecs.Purse({"coin": 4 * len(seats)}), ecs.Track("storm", 11))
    yield from (ecs.Dice([1, 1]), ecs.Dice([1], name="odd", sides=3))

def register(plugin):
    plugin.table(ecs.Table((2, 3), ("A", "B", "C"), max_rounds=2))
    plugin.sheet("cards", Card)
    plugin.cards(Card.pack)
    plugin.tokens(ecs.Token("coin"))
    plugin.parts(parts)
    plugin.phases(ecs.Phase("turn", [Wait]))
"""


@pytest.fixture
def tiny(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "tiny").mkdir()
    files = {"plugin.py": PLUGIN, "cards.csv": SHEET.replace("Дуб 樫", "Oak")}
    files |= {
        "mod.toml": 'id = "tiny"\nkind = "ruleset"\nversion = "1"\napi = 3\ncredits = "Us <3"',
        "rulebook.md": "## Goal\nHoard {coin}s.",
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def pages_of(file):
    """The text of each page, by the section that its foot names."""
    sections = {}
    for page in PdfReader(file).pages:
        text = page.extract_text()
        sections.setdefault(re.search(r" · (\w+) · ", text)[1], []).append(text)
    return sections


def starts(page, word):
    """Where each line that is `word` begins, in millimetres from the left and the bottom."""
    found = []

    def visit(text, _, matrix, *__):
        if text.strip() == word:
            found.append((matrix[4] / MM, matrix[5] / MM))

    page.extract_text(visitor_text=visit)
    return found


def test_a_game_is_printed_whole_for_its_largest_table(tiny, export):
    assert export(tiny, "--print", "out/tiny.pdf", "--save-ink")[0] == 0
    pages = pages_of("out/tiny.pdf")
    assert {name: len(some) for name, some in pages.items()} == {
        "Cards": 2,
        "Tokens": 2,
        "Tracks": 2,
        "Rules": 1,
    }
    fronts, backs = (Counter(page.split()) for page in pages["Cards"])
    assert (fronts["Spy"], fronts["Oak"], fronts["Rain"], backs["Events"]) == (2, 1, 1, 1)
    tokens = Counter(pages["Tokens"][0].split())
    assert (tokens["coin"], tokens["storm"], tokens["d3"], tokens["d6"]) == (12, 1, 3, 0)
    assert "11" in pages["Tracks"][0]
    assert "Bring 2 dice with 6 sides." in pages["Rules"][0]
    assert "Hoard" in pages["Rules"][0]
    assert "{coin}" not in pages["Rules"][0]
    assert "Version 1\nUs <3" in pages["Rules"][0]


def test_a_file_may_go_into_a_folder_that_the_same_command_fills(tiny, export, release):
    program = "--exe", "out/programs", "--from", release("linux")
    assert export(tiny, *program, "--tts", "out")[0] == 0
    assert {"README.txt", "programs"} < {file.name for file in (tiny.parent / "out").iterdir()}


def test_a_long_name_keeps_within_the_crest_on_a_cards_back():
    name = 'The <Grand> Bazaar & "Sons": 100% River Traders of Łódź'
    pieces = lay_out(Back(name, "#aa3344"), *CARD, 25, pale=True).pieces
    (_, crest), *lines = pieces
    assert len(lines) > 3
    for _, (x, y, wide, high) in lines:
        corners = itertools.product((x, x + wide), (y, y + high))
        assert max(math.dist(corner, crest.centre) for corner in corners) < 0.38 * crest.width


def test_the_markets_rulebook_says_how_to_lay_it_out(home):
    new_mod(Catalog(), "shop", "market")
    world = open_box(parcel.find("shop")).match.world
    rules = " ".join(
        e.text for part in world.ruleset.rulebook for c in part(world) for e in c.entries
    )
    assert "lay 5 face up" in rules
    assert "put 5 of each good in the bank" in rules


@pytest.mark.full
@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("Letter", (215.9, 279.4))])
def test_cards_are_true_to_size_and_each_back_lies_behind_its_face(tiny, export, paper, size):
    export(tiny, "--print", "tiny.pdf", "--paper", paper)
    front, back = PdfReader("tiny.pdf").pages[:2]
    assert [side / MM for side in front.mediabox[2:]] == pytest.approx(size, abs=0.01)
    (one, _), (other, _) = starts(front, "Spy")
    assert other - one == pytest.approx(63, abs=0.01)
    left, top = (size[0] - 3 * 63) / 2, (size[1] + 3 * 88) / 2

    def cell(page, word):
        ((x, y),) = starts(page, word)
        return (x - left) // 63, (top - y) // 88

    assert (cell(front, "Rain"), cell(back, "Events")) == ((0, 1), (2, 1))


@pytest.mark.parametrize("earlier", ["old.csv", pytest.param("old.pdf", marks=pytest.mark.full)])
def test_only_what_changed_is_printed_and_what_to_take_out_is_said(tiny, export, earlier):
    sheet = (tiny / "cards.csv").read_text("utf-8")
    (tiny.parent / "old.csv").write_text(sheet, "utf-8")
    if earlier == "old.pdf":
        export(tiny, "--print", earlier)
    status, _, said = export(tiny, "--print", "new.pdf", "--since", earlier)
    assert status
    assert f"no card is new or changed since {earlier}" in said
    changed = sheet.replace("Spy,2", "Spy,3").replace("Wet.", "Very wet.") + "elm,Elm,1,,\n"
    (tiny / "cards.csv").write_text(changed, "utf-8")
    assert export(tiny, "--print", "new.pdf", "--since", earlier, "--save-ink")[0] == 0
    pages = pages_of("new.pdf")
    fronts = Counter(pages["Cards"][0].split())
    assert [fronts[name] for name in ("Spy", "Oak", "Rain", "Elm")] == [1, 0, 1, 1]
    assert list(pages) == ["Cards", "Rules"]
    assert "1 Rain" in pages["Rules"][0]
    assert "Spy" not in pages["Rules"][0]


@pytest.mark.full
def test_any_alphabet_is_real_text_and_a_text_too_long_for_its_card_is_in_the_rules(tiny, export):
    (tiny / "cards.csv").write_text(SHEET, "utf-8")
    long = 'self.text.replace("Wet.", "It pours. " * 400 + "Finis.")'
    (tiny / "plugin.py").write_text(PLUGIN.replace("self.text", long), "utf-8")
    assert export(tiny, "--print", "tiny.pdf")[:2] == (0, "Wrote tiny.pdf\n")
    pages = pages_of("tiny.pdf")
    assert all(word in pages["Cards"][0] for word in ("Дуб", "樫"))
    assert "Finis." in "".join(pages["Rules"])


@pytest.mark.full
def test_a_board_comes_with_pieces_enough_to_fill_it(duo, export):
    export("duo", "--print", "duo.pdf")
    pages = pages_of("duo.pdf")
    assert list(pages) == ["Pieces", "Board", "Rules"]
    assert "A board, and 56 pieces" in pages["Rules"][0]


@pytest.mark.full
def test_roles_are_for_the_largest_table(home, tmp_path, export):
    new_mod(Catalog(), "lamps", "roles")
    export("lamps", "--print", tmp_path / "lamps.pdf")
    fronts = Counter(pages_of(tmp_path / "lamps.pdf")["Cards"][0].split())
    assert (fronts["Wrecker"], fronts["Keeper"]) == (3, 5)


def test_each_deck_has_a_sheet_and_a_back_for_tabletop_simulator(tiny, export):
    assert export(tiny, "--tts", "decks")[0] == 0
    notes = (tiny.parent / "decks/README.txt").read_text("utf-8")
    assert "Face 1-cards-faces-1.png, Back 1-cards-back.png, Width 2, Height 2, Number 3" in notes
    assert "Face 2-events-faces-1.png, Back 2-events-back.png, Width 2, Height 2, Number 1" in notes
    with (
        Image.open("decks/1-cards-faces-1.png") as sheet,
        Image.open("decks/1-cards-back.png") as back,
    ):
        wide, high = back.size
        corners = (0, 0), (wide, 0), (0, high), (wide, high)
        spy, twin, oak, last = (
            sheet.crop((x, y, x + wide, y + high)).tobytes() for x, y in corners
        )
        assert spy == twin != oak != last == back.tobytes()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("siege --print x.pdf", "has nothing to print"),
        ("siege --tts x", "has no cards"),
        ("babel --web x --tts x", "a folder of its own"),
        ("babel --web x/site --tts x", "a folder of its own"),
        ("--print x.pdf", "name the game"),
        ("babel --print x.pdf --paper a5", "--paper"),
        ("babel --print x.csv", "ends in .pdf"),
        ("babel --tts x --save-ink", "go with --print"),
        ("babel --print x.pdf --since tiny/cards.csv", "give its earlier PDF"),
        ("babel --print x.pdf --since gone.pdf", "gone.pdf"),
        ("babel --print x.pdf --since tiny/other.pdf", "is not a PDF as"),
    ],
)
def test_what_cannot_be_printed_is_told_in_one_line(tiny, export, arguments, words):
    (tiny / "other.pdf").write_bytes(b"%PDF-1.4")
    status, _, said = export(*arguments.split())
    assert status
    assert words in said
    assert said.count("\n") == 1
    assert not list(tiny.parent.glob("x*"))


@pytest.mark.parametrize("count", [1, 60, 61, 999, 10**9])
def test_a_large_bank_is_made_up_of_few_tokens(count):
    tokens = denominations(count)
    assert sum(worth * many for worth, many in tokens.items()) >= count
    assert sum(tokens.values()) <= 210
