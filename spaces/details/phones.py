"""Whether a text could be dialled."""

import re
import unicodedata

_LATIN_WORDS = {"ext", "extension", "x", "tel", "fax", "or", "and"}
FEWEST_DIGITS = 3  # as in 110
# Ten digits are a landline without the 0 of its area code, unless they are a 400 or 800 number.
_LACKS_ITS_ZERO = re.compile(r"(?![48]00)[1-9]\d{9}|[2-9]\d{10}")


def is_like_a_phone(text: str) -> bool:
    """`021-5550-0110 转 8` and an extension alone are; `abc`, `无`, `7` and `555O-O11O` are not."""
    plain = unicodedata.normalize("NFKC", text).lower()
    touching_digits = re.findall(r"(?<=\d)[a-z]+|[a-z]+(?=\d)", plain)
    return sum(map(str.isdecimal, plain)) >= FEWEST_DIGITS and _LATIN_WORDS.issuperset(touching_digits)


def doubt_about_phone(phone: str, stored: str) -> str:
    """What an import tells staff to check, if anything."""
    if _LACKS_ITS_ZERO.fullmatch(phone):
        return f"“{phone}”区号开头的 0 可能被 Excel 去掉了，请核对"
    return "" if phone in ("", stored) or is_like_a_phone(phone) else f"“{phone}”不像电话号码，请核对"
