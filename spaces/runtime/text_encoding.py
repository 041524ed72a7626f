"""The one place where an encoding is detected. It needs no Django, so a drawing's parser uses it too."""

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
CHINESE = "gb18030"


def encoding_of(content: bytes, *legacy: str) -> str:
    """A Unicode encoding, or one of `legacy`."""
    import chardet  # it would slow the start of every command

    found = chardet.detect(content, include_encodings=(*_UNICODE, *legacy), no_match_encoding="utf-8")
    return found["encoding"] or "utf-8"
