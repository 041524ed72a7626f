"""Whether a typed word is a typo of a stored one, and not the name of some other place."""

import re
import unicodedata

from rapidfuzz.distance import OSA

from spaces.resolver.slips.sounds import blurred, digit_syllable, syllables
from spaces.resolver.words.vocabulary import PLACE_ENDINGS, PLACE_WORD, SUBJECT

SAME_SOUND = 0.8
PINYIN = 0.75
TYPO = 0.7
SIMILAR_SOUND = 0.6

# These tell one place from its neighbour, so no correction may change them.
_IDENTIFYING = frozenset("东西南北上中下新老旧男女负")
# A homophone may replace these (大堂 as 达堂), but adding or dropping one names another place.
_CONTRASTING = _IDENTIFYING | frozenset("甲乙丙丁左右前后内外大小正副主附总分高低")
_ENGLISH_MARK = re.compile(
    "east|west|north|south|upper|lower|male|female|women|mens|womens|four|five|seven|eight|nine|three|"
    "first|second|third|fourth|fifth|sixth|viii"
)
_MARKED = re.compile(r"[a-z\d][楼层栋幢座区号]")
_ENGLISH_WORD = re.compile(r"[A-Z]?[a-z]+")

# A shorter name has too little left to be known by, once one character is wrong.
_SHORTEST_WITH_TYPO = 4
_SHORTEST_SWAPPED = 3
_SHORTEST_BLURRED = 3
_SHORTEST_WITH_WRONG_LETTER = 5
_FEWEST_PINYIN_LETTERS = 3


def resemblance(typed: str, stored: str, written: str) -> float:
    """The confidence that `typed` stands for `stored`, or 0. `written` is `stored` as staff wrote it."""
    if not set(SUBJECT.findall(typed)) <= set(SUBJECT.findall(stored)):
        return 0.0
    if confidence := _by_sound(typed, stored) or _by_pinyin(typed, stored):
        return confidence
    if OSA.distance(typed, stored, score_cutoff=1) == 1 and (
        _is_chinese_typo(typed, stored) or _is_english_typo(typed, stored, written)
    ):
        return TYPO
    return 0.0


def _is_fixed(character: str) -> bool:
    return character.isascii() or character in _IDENTIFYING


def _by_sound(typed: str, stored: str) -> float:
    if len(typed) != len(stored):
        return 0.0
    confidence = SAME_SOUND
    for left, right, heard, meant in zip(typed, stored, syllables(typed), syllables(stored), strict=True):
        if left == right:
            continue
        if _is_fixed(left) or _is_fixed(right):
            return 0.0
        if heard != meant:
            if len(stored) < _SHORTEST_BLURRED or blurred(heard) != blurred(meant):
                return 0.0
            confidence = SIMILAR_SOUND
    return confidence


def _by_pinyin(typed: str, stored: str) -> float:
    """Each character of the name must be there, as itself or spelled out."""
    confidence, position, letters = PINYIN, 0, 0
    for character, syllable in zip(stored, syllables(stored), strict=True):
        if typed.startswith(character, position):
            position += 1
            continue
        if character.isdigit():
            syllable = digit_syllable(character)
        spelled = _spelled(typed, position, syllable, exactly=_is_fixed(character))
        if not spelled:
            return 0.0
        if spelled not in (syllable, syllable.replace("v", "u")):
            confidence = SIMILAR_SOUND
        position += len(spelled)
        letters += len(spelled)
    return confidence if position == len(typed) and letters >= _FEWEST_PINYIN_LETTERS else 0.0


def _spelled(typed: str, position: int, syllable: str, *, exactly: bool) -> str:
    if typed.startswith(syllable, position) or exactly:
        return syllable if typed.startswith(syllable, position) else ""
    sizes = range(len(syllable) + 2, len(syllable) - 3, -1)
    pieces = (typed[position : position + size] for size in sizes if size > 1)
    return next((piece for piece in pieces if blurred(piece) == blurred(syllable)), "")


def _is_chinese_typo(typed: str, stored: str) -> bool:
    """The two are one edit apart."""
    at = next((i for i, (a, b) in enumerate(zip(typed, stored, strict=False)) if a != b), None)
    if at is None:
        at = min(len(typed), len(stored))
    if any(_MARKED.match(word, at - 1) for word in (typed, stored) if at):
        return False  # 2 楼会议室 is not 2 号会议室.
    if len(typed) > len(stored):
        return _is_stray(typed, at)
    if len(typed) < len(stored):
        return _is_dropped(typed, stored, at)
    if typed[at + 1 :] == stored[at + 1 :]:
        return _is_wrong_character(typed, stored, at)
    # 学工楼 is not 工学楼.
    shortest = _SHORTEST_SWAPPED if at else _SHORTEST_WITH_TYPO
    return len(stored) >= shortest and not any(map(_is_fixed, stored[at : at + 2]))


def _is_stray(typed: str, at: int) -> bool:
    if typed[at].isascii() or typed[at] in _CONTRASTING:
        return False
    is_doubled = at > 0 and typed[at] == typed[at - 1]
    # At either end a character makes a new name: 留学生食堂, 体育馆路.
    return is_doubled or (len(typed) > _SHORTEST_WITH_TYPO and 0 < at < len(typed) - 1)


def _is_dropped(typed: str, stored: str, at: int) -> bool:
    if len(stored) < _SHORTEST_WITH_TYPO or at == 0 or stored[at].isascii() or stored[at] in _CONTRASTING:
        return False
    if 0 < len(SUBJECT.findall(typed)) < len(SUBJECT.findall(stored)):
        return False  # 生物学楼 is not 生物化学楼.
    return at < len(typed) or typed[-1] not in PLACE_ENDINGS


def _is_wrong_character(typed: str, stored: str, at: int) -> bool:
    """One character is all that tells most names apart, so it must sound close or spoil a common word."""
    wrong, right = typed[at], stored[at]
    if at == 0 or any(c.isascii() or c in _CONTRASTING for c in (wrong, right)):
        return False
    ending = PLACE_WORD.search(stored)
    if ending and at >= ending.start():
        is_another_kind = PLACE_WORD.search(typed) or (at == len(typed) - 1 and wrong in PLACE_ENDINGS)
        is_known_by_the_rest = ending.start() > 1 or (len(ending[0]) > 2 and at < len(stored) - 1)
        return not is_another_kind and is_known_by_the_rest
    if len(stored) < _SHORTEST_WITH_TYPO or (wrong in PLACE_ENDINGS and right in PLACE_ENDINGS):
        return False
    heard, meant = syllables(typed)[at], syllables(stored)[at]
    return heard[0] == meant[0] and len(heard) != len(meant) and OSA.distance(heard, meant) == 1


def _is_english_typo(typed: str, stored: str, written: str) -> bool:
    """The typo must lie inside a word of the name, so that Hall A is neither Hall B nor Hall."""
    end = 0
    for word in _ENGLISH_WORD.findall(
        unicodedata.normalize("NFKD", written).encode("ascii", "ignore").decode()
    ):
        word = word.lower()
        start = stored.find(word, end)
        if start < 0:
            continue
        end = start + len(word)
        if typed.startswith(stored[:start]) and typed.endswith(stored[end:]):
            slip = typed[start : len(typed) - len(stored) + end]
            if _is_slip_for(slip, word):
                return True
    return False


def _is_slip_for(slip: str, word: str) -> bool:
    if len(word) < _SHORTEST_WITH_TYPO or any(map(_ENGLISH_MARK.fullmatch, (word, slip))):
        return False
    if not (slip.isascii() and slip.isalpha()) or slip[0] != word[0]:
        return False
    if slip.startswith(word):
        return slip[-1] in (word[-1], "s")
    is_wrong_letter = len(slip) == len(word) and sorted(slip) != sorted(word)
    return not is_wrong_letter or len(word) >= _SHORTEST_WITH_WRONG_LETTER
