"""Whether a text could be dialled."""

import re
import unicodedata

_LATIN_WORDS = {"ext", "extension", "x", "tel", "fax", "or", "and"}
FEWEST_DIGITS = 3  # as in 110


def is_like_a_phone(text: str) -> bool:
    """`021-5550-0110 转 8` and an extension alone are; `abc`, `无`, `7` and `555O-O11O` are not."""
    plain = unicodedata.normalize("NFKC", text).lower()
    touching_digits = re.findall(r"(?<=\d)[a-z]+|[a-z]+(?=\d)", plain)
    return sum(map(str.isdecimal, plain)) >= FEWEST_DIGITS and _LATIN_WORDS.issuperset(touching_digits)
