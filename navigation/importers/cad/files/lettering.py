"""The words of a CAD text without their codes, and where their middle lies."""

import math
import re
from collections.abc import Sequence

from navigation.importers.cad.drawing import Text

# \U+6559 is Unicode. \M+5BDCC is two bytes of the code page that the first digit names.
_ESCAPE = re.compile(r"\\U\+([0-9A-F]{4})|\\M\+([1-5])([0-9A-F]{4})", re.IGNORECASE)
_CODE_PAGES = {"1": "cp932", "2": "cp950", "3": "cp949", "4": "johab", "5": "gbk"}
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\ud800-\udfff]")
# What every formatting code holds: \P, {\fSimSun;门}, %%c, ^J. Only then is ezdxf, a slow import, needed.
_FORMATTING = re.compile(r"[\\{}^]|%%")
LATIN_WIDTH = 0.7
LINE_PITCH = 5 / 3
# By DXF's codes: how far along a text, and how far up, its anchor lies.
_ALONG = {0: 0.0, 1: 0.5, 2: 1.0, 4: 0.5}
_UP = {0: 0.0, 1: 0.0, 2: 0.5, 3: 1.0}
_MIDDLE = 4
_BETWEEN_TWO_POINTS = (3, 5)


def unescaped(text: str) -> str:
    return _UNPRINTABLE.sub(" ", _ESCAPE.sub(_character, text))


def single_line(
    words: str,
    insert: Sequence[float],
    align_point: Sequence[float] | None,
    alignment: tuple[int, int],
    height: float,
    degrees: float,
    width_factor: float,
    tag: str = "",
) -> Text:
    """A TEXT or an attribute. Its layer is filled in by the block that takes it."""
    words = unescaped(words)
    words = (_plain_paragraphs(words) if "\\P" in words else _plain_line(words)).strip()
    across, up = alignment
    anchor = align_point if align_point is not None and any(alignment) else insert
    along = _ALONG.get(across, 0.5)
    if across in _BETWEEN_TWO_POINTS:
        anchor = ((insert[0] + anchor[0]) / 2, (insert[1] + anchor[1]) / 2)
    right = (0.5 - along) * _width(words) * height * (width_factor or 1)
    rise = 0.0 if across == _MIDDLE else (0.5 - _UP.get(up, 0.0)) * height
    return Text("", words, _moved(anchor, right, rise, degrees), height, unescaped(tag))


def paragraphs(
    words: str, insert: Sequence[float], attachment: int, height: float, degrees: float, box_width: float
) -> Text:
    """An MTEXT. Attachments 1 to 9 run from top left to bottom right."""
    words = _plain_paragraphs(unescaped(words))
    widths = [_width(line) * height for line in words.split("\n")]
    row, column = divmod(min(max(attachment, 1), 9) - 1, 3)
    width = min(max(widths), box_width) if box_width > height else max(widths)
    depth = height * (1 + LINE_PITCH * (len(widths) - 1))
    return Text("", words, _moved(insert, (1 - column) * width / 2, (row - 1) * depth / 2, degrees), height)


def _plain_line(words: str) -> str:
    if not _FORMATTING.search(words):
        return words.replace("\n", "")
    from ezdxf.tools.text import plain_text

    return plain_text(words)


def _plain_paragraphs(words: str) -> str:
    if _FORMATTING.search(words):
        from ezdxf.tools.text import plain_mtext

        words = str(plain_mtext(words))
    lines = (line.strip() for line in words.split("\n"))
    return "\n".join(line for line in lines if line)


def _character(escape: re.Match[str]) -> str:
    if escape[1]:
        return chr(int(escape[1], 16))
    return bytes.fromhex(escape[3]).decode(_CODE_PAGES[escape[2]], "replace")


def _width(line: str) -> float:
    return sum(LATIN_WIDTH if character.isascii() else 1.0 for character in line)


def _moved(point: Sequence[float], right: float, rise: float, degrees: float) -> tuple[float, float]:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return point[0] + right * cos - rise * sin, point[1] + right * sin + rise * cos
