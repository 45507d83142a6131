import string
import textwrap
import zlib

import pytest

from ecs import InputError
from ecs.formats import codes
from ecs.formats.codes import code_of, decode_code
from ecs.formats.saves import NewerFormatError, load_save
from ecs.matches.seats import Seat
from tests.ecs.quarry.game import mod, start
from tests.ecs.quarry.helpers import play_at_random, snapshot


@pytest.fixture(params=[40, 41, 44], ids="after {} commands".format)
def code(request):
    return code_of(play_at_random(start(), request.param))


def refusal(text):
    with pytest.raises(InputError) as caught:
        decode_code(text, "quarry")
    return str(caught.value)


def lines(code):
    return textwrap.wrap(code, 17, break_on_hyphens=False)


def test_a_code_carries_the_position_the_table_and_only_the_changed_values():
    seats = [Seat("Zoë", "human", "moss"), Seat("Two", "miser", "ochre")]
    match = start(mod("quiet"), preset="short-game", values={"goal": 500}, seats=seats, seed=-5)
    code = code_of(play_at_random(match, 50))
    save = decode_code(code)
    loaded = load_save(match.ruleset, save)
    assert code.isascii() and code.startswith("TW1.quarry.")
    assert (save.values, [each.id for each in save.mods]) == ({"goal": 500}, ["quiet"])
    assert (loaded.setup, loaded.log.lines, code_of(loaded)) == (match.setup, [], code)
    assert snapshot(play_at_random(loaded, 50)) == snapshot(play_at_random(match, 50))


WRAPPINGS = {
    "lines": lambda code: "\n".join(lines(code)),
    "indented CRLF": lambda code: " \r\n\t".join(lines(code)),
    "padded": lambda code: f"\n\n   {code} \t\n",
    "base64 padding": lambda code: f"{code}==",
    "quotes": lambda code: f'"{code}"',
    "single quotes": lambda code: f" '{code}' ",
    "curly quotes": lambda code: f"\u201c{code}\u201d.",
    "backticks": lambda code: f"`{code}`",
    "bold": lambda code: f"**{code}**",
    "fence": lambda code: f"```\n{code}\n```",
    "fence on one line": lambda code: f"```{code}```",
    "named fence with CRLF": lambda code: f"```text\r\n{code}\r\n```\r\n",
    "mail reply": lambda code: "\n".join(f"> > {line}" for line in lines(code)),
    "labelled": lambda code: f"My code: `{code}`",
    "invisible": lambda code: "\ufeff" + "\u200b\u00ad".join(lines(code)),
    "heading in other case": lambda code: code.replace("TW1.quarry", "tw1.QUARRY"),
}


@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_a_code_loads_however_it_was_pasted(wrapping):
    code = code_of(start())
    assert decode_code(WRAPPINGS[wrapping](code), "quarry") == decode_code(code)


def test_a_code_cut_at_any_length_says_so(code):
    assert {refusal(code[:length]) for length in range(1, len(code))} == {
        "The code is cut short. Copy all of it and try again."
    }


def test_a_code_altered_at_any_position_says_so(code):
    hints = {
        refusal(code[:at] + letter + code[at + 1 :])
        for at in range(len(code))
        for letter in "Az29+/"
        if letter != code[at] and not (at < len("TW1.quarry") and letter.lower() == code[at])
    }
    assert hints == {"The code has been altered: its checksum does not match."}


def test_no_other_last_letter_passes_though_base64_leaves_it_spare_bits(code):
    for letter in set(string.ascii_letters + string.digits + "+/é!") - {code[-1]}:
        assert "altered" in refusal(code[:-1] + letter)
        assert "altered" in refusal(code + letter)


def test_another_games_code_names_both_games(code):
    with pytest.raises(InputError, match="for another game: quarry, not siege"):
        decode_code(code, "siege")


def test_a_newer_code_is_told_from_an_altered_one(monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(codes, "CODE_FORMAT", codes.CODE_FORMAT + 1)
        code = code_of(start())
    with pytest.raises(NewerFormatError, match="from a newer Tilewright"):
        decode_code(code)


@pytest.mark.parametrize("text", ["", "  \n", "hello there", "twelve", '{"format": 1}', "\udcff"])
def test_other_text_is_not_a_code(text):
    assert "not a Tilewright code" in refusal(text)


def test_the_primer_of_format_1_never_changes():
    assert zlib.crc32(codes._PRIMER) == 0x3F76DE60
