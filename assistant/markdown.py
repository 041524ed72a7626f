"""Keeps names and users' words as plain text inside a Markdown reply."""

import re

# Lookalikes instead of backslashes: not every chat host honours an escape, and `ask` prints the raw text.
_LOOKALIKES = str.maketrans("<>[]|*`\\~$", "＜＞［］｜＊｀＼～＄")
# An underscore at the edge of a word, as in _this_; not the one in room_302.
_EMPHASIS = re.compile(r"(?<![0-9A-Za-z])_|_(?![0-9A-Za-z])")
_ENTITY = re.compile(r"&(?=#?\w+;)")
# Many renderers turn a bare address into a link.
_ADDRESS = re.compile(r"(?<=[0-9A-Za-z])(?::(?=//|[A-Za-z])|\.(?=[A-Za-z]{2})|@(?=\w))|//")
_ADDRESS_LOOKALIKES = str.maketrans(":.@/", "：．＠／")
# Most names are only words, with single spaces between them.
_ONLY_WORDS = re.compile(r"[^\W_]+(?: [^\W_]+)*")


def plain(text: str) -> str:
    """The text on one line, with nothing left that Markdown would read as a link, HTML or formatting."""
    if _ONLY_WORDS.fullmatch(text):
        return text
    line = " ".join("".join(char if char.isprintable() else " " for char in text).split())
    line = _ENTITY.sub("＆", _EMPHASIS.sub("＿", line.translate(_LOOKALIKES)))
    return _ADDRESS.sub(lambda found: found[0].translate(_ADDRESS_LOOKALIKES), line)


def link(label: str, url: str) -> str:
    return f"[{label}]({url.replace(' ', '%20').replace('(', '%28').replace(')', '%29')})"
