"""The text of a file, whichever encoding Excel, WPS or Notepad saved it in."""

from django.conf import settings

from spaces.runtime.text_encoding import encoding_of


class Undecodable(Exception):
    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


def decode(content: bytes, errors: str = "strict") -> str:
    # One legacy encoding only: offered several, chardet takes a GBK list of A楼's rooms for Big5.
    encoding = encoding_of(content, settings.LEGACY_ENCODING)
    try:
        return content.decode(encoding, errors).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        cause = "有无法识别的字符：文件已损坏、混用了两种编码，或者编码不受支持。请另存为 UTF-8"
        raise Undecodable(cause, content.count(b"\n", 0, error.start) + 1) from None


def head_text(head: bytes) -> str:
    """The start of a file, well enough to tell its format by. It may end in the middle of a character."""
    return decode(head, "ignore")
