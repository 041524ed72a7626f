"""Opens a DXF in the encoding that it really has."""

import io
import re
from pathlib import Path

import ezdxf
from ezdxf.document import Drawing as Document
from ezdxf.tools.codepage import toencoding

from navigation.importers.basics import UnreadableMapError
from navigation.importers.cad.files import refusals
from navigation.importers.cad.files.signatures import BINARY_DXF, HEAD_BYTES
from spaces.runtime.text_encoding import CHINESE, encoding_of

_CODE_PAGE = re.compile(rb"\$DWGCODEPAGE\s+3\s+(\w+)")
_PADDED = re.compile(rb"SECTION[ \t]")


def load(path: Path) -> Document:
    content = path.read_bytes()
    if content.startswith(BINARY_DXF):
        return ezdxf.readfile(path)
    # Group code 0 begins every entity. Counting them takes a thousandth of the time that parsing does.
    if content.count(b"\n  0\n") + content.count(b"\n  0\r") > refusals.MAX_ENTITIES:
        raise UnreadableMapError(refusals.TOO_MANY_ENTITIES)
    encoding = _encoding(content)
    is_padded = _PADDED.search(content[:HEAD_BYTES])
    del content
    with path.open(encoding=encoding, errors="replace") as stream:
        start = 0
        while (line := stream.readline()) and not line.strip():
            start = stream.tell()
        stream.seek(start)
        return ezdxf.read(
            io.StringIO("".join(f"{line.rstrip()}\n" for line in stream)) if is_padded else stream
        )


def _encoding(content: bytes) -> str:
    """Judged by the words among all the numbers. Converters state a Western code page, or none, over GBK."""
    words = b"\n".join(dict.fromkeys(line for line in content.splitlines() if not line.isascii()))
    stated = [toencoding(page[1].decode())] if (page := _CODE_PAGE.search(content)) else []
    return encoding_of(words, *stated, CHINESE)
