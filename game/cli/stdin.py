"""Lines from standard input as they arrive, however the sender encodes them."""

import codecs
import re
from collections.abc import Iterator
from io import BufferedIOBase

# Far longer than any command. The rest of such a line is dropped, so it cannot fill the memory.
_LONGEST_LINE = 65_536


def read_lines(stream: BufferedIOBase) -> Iterator[str]:
    """Yield each line as soon as it ends, for the sender may be waiting for the reply.

    CRLF counts as two endings, so a line may be followed by an empty one.
    """
    chunk = stream.read(2)
    decoder = codecs.getincrementaldecoder(_encoding_of(chunk))(errors="replace")
    unfinished = ""
    while chunk:
        *lines, unfinished = re.split("[\r\n]", unfinished + decoder.decode(chunk))
        yield from lines
        unfinished = unfinished[:_LONGEST_LINE]
        chunk = stream.read1(_LONGEST_LINE)
    yield unfinished + decoder.decode(b"", final=True)


def _encoding_of(start: bytes) -> str:
    if start == codecs.BOM_UTF16_BE or start[:1] == b"\0":
        return "utf-16-be"
    if start == codecs.BOM_UTF16_LE or start[1:] == b"\0":
        return "utf-16-le"
    return "utf-8"
