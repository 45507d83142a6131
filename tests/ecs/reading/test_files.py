import pytest

from ecs import InputError
from ecs.reading.files import UnreadableError, decode_text, find_file, parse_mapping, read_mapping


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff", "\ufeff\ufeff"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(encoding, mark, newline):
    assert decode_text(f"{mark}a = 'é€'{newline}b = 2".encode(encoding)) == "a = 'é€'\nb = 2"


@pytest.mark.parametrize("name", ["é€", "À l’assaut", "Costs £5", "Zoë’s “mod”", "Größe × ½"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_few_accents_in_a_short_file_are_not_garbled(name, encoding):
    text = f'id = "mine"\nname = "{name}"\nversion = "1.0.0"\napi = 1\n'
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Осада", "cp1251"),
        ("Последний бой", "cp1251"),
        ("Le siège du café", "cp1252"),
        ("Oblężenie", "cp1250"),
        ("Obléhání hradu Křivoklát", "cp1250"),
        ("Πολιορκία", "cp1253"),
        ("Kuşatma", "cp1254"),
        ("最後の戦い", "cp932"),
    ],
)
@pytest.mark.parametrize(
    "rest", ["", 'about = "Hold the pass until the red army is gone."\r\n' * 40]
)
def test_a_title_in_a_windows_code_page_reads_right_among_english_lines(title, encoding, rest):
    text = f'title = "{title}"\r\n{rest}'
    assert decode_text(text.encode(encoding)) == text.replace("\r", "")


@pytest.mark.parametrize(
    ("name", "text"), [("a.toml", "a = 1"), ("a.txt", '\n {"a": 1}'), ("A.JSON", '{"a": 1}')]
)
def test_json_and_toml_are_told_apart(name, text):
    assert parse_mapping(text, name) == {"a": 1}


def test_toml_pasted_from_a_web_page_reads_the_same():
    assert parse_mapping("\u00a0a\u00a0=\u00a01", "a.toml") == {"a": 1}


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("a.json", "[1]", "a.json must hold one object"),
        ("a.json", '{"a": }', "a.json is not valid JSON"),
        ("a.toml", "a = 1\nb = ", "a.toml is not valid TOML"),
        pytest.param("a.toml", "a = " + "9" * 5000, "a.toml is not valid TOML", id="digits"),
    ],
)
def test_a_malformed_file_is_refused_by_name(name, text, complaint):
    with pytest.raises(InputError, match=complaint):
        parse_mapping(text, name)


@pytest.mark.parametrize("name", ["missing.toml", ".", "nul\0.toml"], ids=ascii)
def test_a_path_that_cannot_be_read_is_refused(tmp_path, name):
    with pytest.raises(UnreadableError, match="cannot read"):
        read_mapping(tmp_path / name)


def test_a_file_is_found_in_any_letter_case(tmp_path):
    (tmp_path / "Rules.TOML").touch()
    assert find_file(tmp_path, "rules.toml") == tmp_path / "Rules.TOML"
    assert find_file(tmp_path, "mod.toml") is None
    assert find_file(tmp_path / "missing", "rules.toml") is None


@pytest.mark.parametrize(
    ("name", "text", "ending"),
    [
        ("a.json", '{\n"é": 1\n"b": 2\n}', "3); check that the line before ends in a comma"),
        ("a.json", '{\n"a": 1 // gold\n}', "2); remove the comment, since JSON has none"),
        ("a.json", '/* mine */\n{"a": 1}', "1); remove the comment, since JSON has none"),
        ("a.json", '{"a": "//",\n}', "the last entry has none"),
        ("a.json", "{'a': 1}", "change the single quotes to double ones"),
        ("a.json", "{gold: 1}", "put the key in double quotes"),
        ("a.json", '{"a": True}', "write true and false in lower case"),
        ("a.json", '{\n"a": NaN}', "write a number, or put the text in double quotes"),
        ("a.json", '{"a": None}', "write null in place of None"),
        ("a.json", '```json\n{"a": 1}\n```', "with ```, which are no part of the file"),
        ("a.toml", "```toml\na = 1\n```\n", "with ```, which are no part of the file"),
        ("a.toml", "a = “b”", 'change the curly quotes to straight ones, as "this"'),
        ("a.toml", "a = 1\nb: 2\n", "write = in place of the colon"),
        ("a.toml", "a = 1 // gold\n", "start a comment with #"),
        ("a.toml", "a = 1,000\n", "with no comma"),
        ("a.toml", "version = 1.0.0\n", 'put the text in quotes, as "this"'),
    ],
)
def test_a_slip_is_placed_by_its_line_with_what_to_change(name, text, ending):
    with pytest.raises(InputError, match=f"^{name} is not valid .*at line") as caught:
        parse_mapping(text, name)
    assert str(caught.value).endswith(ending)
