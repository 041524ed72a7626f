"""One spelling for English words, in stored names and in queries alike."""

import re
import unicodedata
from collections.abc import Iterator

from spaces.resolver.text import normalise

_CARDINALS = "one two three four five six seven eight nine ten eleven twelve"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_SPELLINGS = {
    "building": "bldg bld blg",
    "block": "blk",
    "room": "rm",
    "library": "lib",
    "laboratory": "lab labs laboratories",
    "center": "centre ctr cntr",
    "department": "dept",
    "floor": "fl flr storey",
    "level": "lvl",
    "theater": "theatre",
    "dormitory": "dorm",
    "administration": "admin",
    "chemistry": "chem",
    "biology": "bio",
    "mathematics": "math maths",
    "gym": "gymnasium",
    "canteen": "cafeteria",
    "bookstore": "bookshop",
    "university": "univ",
    "international": "intl",
    "student": "students",
    "service": "services",
    "science": "sciences",
    "north": "northern",
    "south": "southern",
    "east": "eastern",
    "west": "western",
    "and": "&",
}
STANDARD = {short: word for word, others in _SPELLINGS.items() for short in others.split()} | {
    word: str(number) for words in (_CARDINALS, _ORDINALS) for number, word in enumerate(words.split(), 1)
}
ORDINAL = rf"\d{{1,2}}(?:st|nd|rd|th)|{_ORDINALS.replace(' ', '|')}"
CARDINAL = _CARDINALS.replace(" ", "|")
_DIGITS = {word: str(number) for number, word in enumerate(f"zero {_CARDINALS}".split()[:10])} | {"oh": "0"}
SPOKEN_NUMBER = rf"(?:{'|'.join(_CARDINALS.split()[:9])})(?:[ -](?:{'|'.join(_DIGITS)})\b){{2,3}}"
"""A room's, digit by digit: three oh two."""
_SPOKEN_NUMBER = re.compile(rf"\b{SPOKEN_NUMBER}")

# The, 's, the No. of No. 3, the rd of 3rd, and an `a` that is no building's letter.
_IDLE = re.compile(
    r"\bthe\b|(?<=[a-z])['’]s?(?![a-z])|(?:\b(?:no|nr|num|number)\b\.?|\bno|(?<!\d)#)\s*(?=\d)"
    rf"|\bnumber (?=(?:{CARDINAL})\b)|(?<=\d)(?:st|nd|rd|th)\b",
    re.ASCII,
)
ARTICLE = re.compile(r"an? +(?!(?:building|bldg|block|floor|level)\b|(?:room|rm)\W*\d)(?=[a-z]{2})", re.I)
_FIRST_OTHER_SCRIPT = 0x250
_WORD = re.compile(r"[a-z]+|&")
_NUMBERED = re.compile(r"(\d{1,2}) ([a-z ]+)|([a-z ]+) (\d{1,2})")
_HAS_WORD = re.compile(r"[A-Za-z]{3}|\b[Rr][Mm]")


def has_english(text: str) -> bool:
    return _HAS_WORD.search(text) is not None


def is_english_name(name: str) -> bool:
    """Words, and no code such as ZHL3-312."""
    return name.isascii() and (" " in name or name.isalpha()) and has_english(name)


def is_in_latin_letters(name: str) -> bool:
    """Café and Hall 3 are, and can be shown to a reader of English. A302 is only a number."""
    has_word = re.search(r"[A-Za-z]{3}(?![\d-]*\d)", name) is not None
    return has_word and all(ord(it) < _FIRST_OTHER_SCRIPT or not it.isalnum() for it in name)


def standard(text: str) -> str:
    """`building a room 302` for `Bldg. A Rm 302`. Numbers, letters and directions stay what they are."""
    plain = _IDLE.sub(" ", unicodedata.normalize("NFKC", text).lower())
    plain = _SPOKEN_NUMBER.sub(lambda said: "".join(_DIGITS[it] for it in _WORD.findall(said[0])), plain)
    plain = _WORD.sub(lambda word: STANDARD.get(word[0], word[0]), plain)
    return " ".join(re.sub(r"(?<=[a-z])\.(?!\d)", " ", plain).split())


def words_in(name: str) -> list[str]:
    return _WORD.findall(standard(name))


def name_keys(name: str) -> Iterator[str]:
    """As written, in the standard spelling, and with its number at the other end: Canteen 1, 1st Canteen."""
    yield normalise(name)
    yield normalise(plain := standard(name))
    if numbered := _NUMBERED.fullmatch(plain):
        yield normalise(f"{numbered[2]} {numbered[1]}" if numbered[1] else f"{numbered[4]} {numbered[3]}")
