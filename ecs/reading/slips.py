"""What to change in a file that is nearly right. Parsers say only what they expected."""

import json
import re
from typing import Any

_TEXT = re.compile(r'"(?:[^"\\]|\\.)*+"')
_FENCE = re.compile(r"^[ \t]*+(```|~~~)", re.MULTILINE)
_LONGEST_LINE = 2000

#: How a slip shows in a line whose quoted texts are emptied, and the mend.
_IN_EITHER = [
    ("[“”„‘’]", 'change the curly quotes to straight ones, as "this"'),  # noqa: RUF001
    (r"\b(True|False|TRUE|FALSE)\b", "write true and false in lower case"),
    (r"[:=] *-?\d+,\d", "write a number as 1000 or 0.5, with no comma"),
]
_IN_JSON = [
    ("//|/\\*|#", "remove the comment, since JSON has none"),
    *_IN_EITHER,
    ("'", "change the single quotes to double ones"),
    (r"\bNone\b", "write null in place of None"),
    (r",\s*[]}]|^\s*[]}]", "check the comma before the closing bracket; the last entry has none"),
    (r"(^|[{,])\s*[^\W\d][\w-]*\s*:", "put the key in double quotes"),
    (r":\s*-?(?!true|false|null)[^\W\d]", "write a number, or put the text in double quotes"),
    (r'^\s*"" *:', "check that the line before ends in a comma"),
]
_IN_TOML = [
    ("//|/\\*|^ *;", "start a comment with #"),
    *_IN_EITHER,
    (r'^\s*[\w."-]+ *:', "write = in place of the colon"),
    (r"= *(?!true|false)([^\W\d]|\d+\.\d+\.)", 'put the text in quotes, as "this"'),
]


def syntax_advice(text: str, complaint: str, *, is_json: bool) -> str | None:
    """How to mend the line that a parser's `complaint` names."""
    if fence := _FENCE.search(text):
        return f"remove the lines with {fence[1]}, which are no part of the file"
    at = re.search(r"at line (\d+)", complaint)
    lines = text.split("\n", int(at[1]))[: int(at[1])] if at else [text.rpartition("\n")[2]]
    if len(lines[-1]) > _LONGEST_LINE:
        return None
    line = _TEXT.sub('""', lines[-1])
    slips = _IN_JSON if is_json else _IN_TOML
    return next((mend for slip, mend in slips if re.search(slip, line)), None)


def type_advice(complaint: str, value: Any) -> str | None:
    """How to write a value of which msgspec says "expected one type, got another".

    >>> type_advice("expected int, got str", "40")
    'write 40 without quotes'
    """
    if "RFC3339" in complaint:
        return "write a date as 2026-01-31"
    found = re.fullmatch(r"expected ([\w |]+), got \w+", complaint)
    if found is None or not isinstance(value, str | int | float):
        return None
    wanted, shown = found[1].split(" | "), json.dumps(value, ensure_ascii=False)[:60]
    if "bool" in wanted:
        return "write true or false, without quotes"
    if "int" in wanted or "float" in wanted:
        if isinstance(value, str) and re.fullmatch(r" *-?\d{1,20}(\.\d{1,20})? *", value):
            return f"write {value.strip()} without quotes"
        return f"write a {'number' if 'float' in wanted else 'whole number'} in place of {shown}"
    if "str" in wanted:
        return f'write it in quotes, as "{shown}"'
    return f"write a list in square brackets, not just {shown}" if "array" in wanted else None
