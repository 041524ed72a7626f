"""The text of a file, whichever encoding Excel, WPS or Notepad saved it in."""

import codecs
import re

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE_BYTES = 4096
# Nearly any bytes decode as GBK. Real text keeps mostly to the common characters of GB 2312.
_COMMON_SHARE = 0.8
_DAMAGED_SHARE = 0.2
_THREE_BYTES_OR_MORE = re.compile(r"[^\x00-\u07ff]")
_NOT_LATIN = re.compile(r"[^\x00-\x7fÀ-ž°·²]")


class Undecodable(Exception):
    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


def decode(content: bytes) -> str:
    encoding = next((name for bom, name in _BOMS if content.startswith(bom)), None)
    encoding = encoding or _wide(content) or _narrow(content)
    try:
        return content.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        line = content[: error.start].decode(encoding, "replace").count("\n") + 1
        raise Undecodable("有无法识别的字符，文件可能已损坏或混用了两种编码", line) from None


def head_text(head: bytes) -> str:
    """The start of a file, well enough to tell its format by. It may end in the middle of a character."""
    is_utf16 = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return head.decode("utf-16" if is_utf16 else "utf-8", "ignore")


def _wide(content: bytes) -> str | None:
    """UTF-16 without a mark, known by the zero byte beside each delimiter and line end."""
    sample = content[:_SAMPLE_BYTES]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) * 20 < len(sample) or max(even, odd) < 3:
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _narrow(content: bytes) -> str:
    as_utf8 = content.decode("utf-8", "replace")
    damaged = as_utf8.count("\ufffd")
    # Some short GBK texts are valid UTF-8 as well: 楼 reads as ¥.
    is_telling = _THREE_BYTES_OR_MORE.search(as_utf8) or not _NOT_LATIN.search(as_utf8)
    if is_telling and damaged <= (len(as_utf8) - _ascii_in(as_utf8)) * _DAMAGED_SHARE:
        return "utf-8"
    if _is_gbk(content, _COMMON_SHARE if damaged else 1):
        return "gb18030"
    if not damaged:
        return "utf-8"
    from charset_normalizer import from_bytes

    # Accented letters stand alone among plain ones; Chinese characters come in runs.
    is_western = not re.search(rb"[\x80-\xff]{3}", content)
    best = from_bytes(content, cp_isolation=["cp1252"] if is_western else ["cp950", "gb18030"]).best()
    if not best:
        raise Undecodable("无法识别文件的编码；请在 Excel 里另存为 xlsx 或“CSV UTF-8”")
    return best.encoding


def _is_gbk(content: bytes, common_share: float) -> bool:
    text = content.decode("gb18030", "replace")
    plain = _ascii_in(text)
    return (len(text.encode("gb2312", "ignore")) - plain) / 2 >= (len(text) - plain) * common_share


def _ascii_in(text: str) -> int:
    return len(text.encode("ascii", "ignore"))
