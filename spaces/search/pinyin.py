"""The ways to type a character, and the ways to cut what was typed into characters."""

import re
from functools import cache, lru_cache

from spaces.resolver.slips.sounds import all_syllables, readings

NUMERALS = "零一二三四五六七八九十"
LONGEST_SYLLABLE = 6
# Marks a syllable that is still being typed.
_BEGUN = "…"
_DOUBLE_INITIALS = ("zh", "ch", "sh")
_SMALL_NUMBER = re.compile(r"(?<![0-9a-z.-])[0-9]{1,2}(?![0-9a-z.-])")
_DIGIT_BY_DIGIT = str.maketrans("0123456789", NUMERALS[:10])

Steps = list[tuple[bool, list[tuple[str, int]]]]
"""For each typed character: whether a short form may skip before it, and each piece that begins there, with
where it ends."""


def spellings_of(character: str) -> set[str]:
    """图 is typed as itself, `tu` or `t`, and at the end of the input as any beginning of `tu`."""
    spellings = {character}
    for said in readings(character):
        for syllable in {said, said.replace("v", "u")}:
            initial = syllable[:2] if syllable.startswith(_DOUBLE_INITIALS) else syllable[0]
            spellings |= {syllable, syllable[0], initial}
            spellings.update(syllable[:end] + _BEGUN for end in range(2, len(syllable) + 1))
    return spellings


def steps_of(key: str) -> Steps:
    steps: Steps = []
    whole, begun = _pieces()
    for at, character in enumerate(key):
        pieces = [(character, at + 1)]
        if "a" <= character <= "z":
            for end in range(at + 2, min(at + LONGEST_SYLLABLE, len(key)) + 1):
                piece = key[at:end]
                if piece not in begun:
                    break
                if end == len(key):
                    pieces.append((piece + _BEGUN, end))
                elif piece in whole:
                    pieces.append((piece, end))
        steps.append((at > 0 and not key[at - 1 : at + 1].isdigit(), pieces))
    return steps


def by_sound(key: str, steps: Steps) -> Steps:
    """Each Chinese character also stands for those that sound the same, as if it were pinyin."""
    return [
        (may_skip, [*pieces, *((said, at + 1) for said in readings(key[at]) if len(said) > 1)])
        for at, (may_skip, pieces) in enumerate(steps)
    ]


def in_numerals(key: str) -> set[str]:
    """Keys write 四教 as 4教, which `sijiao` does not match. 54 may have been 五十四 or 五四."""
    if key.isascii() or not _SMALL_NUMBER.search(key):
        return set()
    return {
        _SMALL_NUMBER.sub(lambda number: _counted(number[0]), key),
        _SMALL_NUMBER.sub(lambda number: number[0].translate(_DIGIT_BY_DIGIT), key),
    }


@lru_cache(maxsize=128)
def _counted(digits: str) -> str:
    tens, ones = divmod(int(digits), 10)
    if not tens:
        return NUMERALS[ones]
    return f"{NUMERALS[tens] if tens > 1 else ''}十{NUMERALS[ones] if ones else ''}"


@cache
def _pieces() -> tuple[frozenset[str], frozenset[str]]:
    """What may stand for a character, and every beginning of that."""
    whole = {form for said in all_syllables() for form in (said, said.replace("v", "u"))}
    whole.update(_DOUBLE_INITIALS)
    return frozenset(whole), frozenset(piece[:end] for piece in whole for end in range(1, len(piece) + 1))
