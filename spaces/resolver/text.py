"""The comparison form of a text, called its key: simplified, lower case, in digits, with no punctuation.

Two numbers never run together: whatever stood between them becomes `-`, so 3#101 is not 3101.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import cn2an
from opencc import OpenCC

_SIMPLIFIER = OpenCC("t2s")
_SIGNS = {"#": "#", ".": ".", "○": "零", "◯": "零", "〇": "零", "〸": "十"} | dict.fromkeys("-‐‑–—−", "-")
_LAST_CACHED_CHARACTER = 0xFFFF
_LONGEST_NUMERAL = 8

_DIGITS = "零一幺二两三四五六七八九"
_TO_DIGITS = str.maketrans(_DIGITS, "011223456789")
_NUMBER = re.compile(rf"[0-9]+|[{_DIGITS}十][{_DIGITS}十百千]*")
# 十二三零二 is building 12 and room 302. 三零二十分钟 and 三零二两点 are room 302 and a time.
_FIRST_OF_TWO = re.compile(
    rf"[二三四五六七八九]?十[一二三四五六七八九]?(?=[{_DIGITS}]{{3}}$)|[{_DIGITS}]{{3,4}}?(?=[二三四五]?十|两$)"
)
_NEEDS_WORK = re.compile(rf"[ .#\-{_DIGITS}十杠]")
_NEEDS_MORE_THAN_SQUEEZING = re.compile(rf"[.#\-{_DIGITS}十杠点]|[0-9] +[0-9]")
_WORD = re.compile(r"[^ .#\-]+")
_JOINT = re.compile(r"[ .#\-]*|[杠点]")
_JOINT_MEANINGS = {".": ".", "点": ".", " -": "负"}
# 一 opens many words in which it counts nothing.
_AFTER_IDLE_ONE = re.compile(r"[下起直样定般些共趟]|会(?![议客场堂])|块儿")
_AFTER_MINUS = re.compile(r" ?[层楼f](?!-)")
_BUILDING_MARK = re.compile(r" ?[号栋幢座#]")


class _Characters(dict[int, str]):
    """A table for `str.translate` that fills itself. Punctuation other than `-`, `#` and `.` is a space."""

    def __missing__(self, code: int) -> str:
        folded = "".join(map(_fold_character, unicodedata.normalize("NFKC", chr(code)).casefold()))
        if code <= _LAST_CACHED_CHARACTER:
            self[code] = folded
        return folded


def _fold_character(character: str) -> str:
    category = unicodedata.category(character)
    if character in _SIGNS:
        return _SIGNS[character]
    if category in ("Mn", "Cf"):
        return ""
    if category == "Nd":
        return str(unicodedata.digit(character))
    if not character.isalnum():
        return " "
    if category == "Lo":
        return str(_SIMPLIFIER.convert(character))
    return unicodedata.normalize("NFD", character)[0]


_CHARACTERS = _Characters()


@dataclass(frozen=True, slots=True)
class Folded:
    """A key, and for each of its characters the span of the original text that it came from."""

    key: str
    starts: list[int]
    ends: list[int]


def normalise(text: str) -> str:
    """The form in which names are compared: `Ａ樓 三〇二` and `a楼302` are the same."""
    plain = text.translate(_CHARACTERS)
    if not _NEEDS_WORK.search(plain):
        return plain
    if not _NEEDS_MORE_THAN_SQUEEZING.search(plain):
        return plain.replace(" ", "")
    return "".join([piece for piece, _, _ in _pieces(plain)])


def fold(text: str) -> Folded:
    characters = list(map(_CHARACTERS.__getitem__, map(ord, text)))
    plain = "".join(characters)
    if len(plain) == len(text) and "" not in characters:
        if not _NEEDS_MORE_THAN_SQUEEZING.search(plain):
            kept = [index for index, character in enumerate(plain) if character != " "]
            return Folded(plain.replace(" ", ""), kept, [index + 1 for index in kept])
        origin = list(range(len(text)))
    else:
        origin = [index for index, folded in enumerate(characters) for _ in folded]
    pieces: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    for piece, start, end in _pieces(plain):
        pieces.append(piece)
        if len(piece) == end - start:
            starts += origin[start:end]
            ends += [index + 1 for index in origin[start:end]]
        else:
            starts += [origin[start]] * len(piece)
            ends += [origin[end - 1] + 1] * len(piece)
    return Folded("".join(pieces), starts, ends)


def join(first: str, second: str) -> str:
    """The key of two keys said one after the other."""
    return f"{first}-{second}" if first[-1:].isdigit() and second[:1].isdigit() else first + second


_Piece = tuple[str, int, int]


def _pieces(plain: str) -> Iterator[_Piece]:
    done = 0
    for group in _groups(plain):
        _, start, first_end = group[0]
        for word in _WORD.finditer(plain, done, start):
            yield word[0], word.start(), word.end()
        if _is_negative(plain, start, first_end):
            yield "负", start - 1, start
        yield from _joined(plain, group)
        done = group[-1][2]
        if plain.startswith("#", done):
            yield "号", done, done + 1
    for word in _WORD.finditer(plain, done):
        yield word[0], word.start(), word.end()


def _groups(plain: str) -> Iterator[list[_Piece]]:
    """Runs of numbers with only a separator between them."""
    group: list[_Piece] = []
    for number in _numbers(plain):
        if group and not _JOINT.fullmatch(plain, group[-1][2], number[1]):
            yield group
            group = []
        group.append(number)
    if group:
        yield group


def _numbers(plain: str) -> Iterator[_Piece]:
    for found in _NUMBER.finditer(plain):
        run, (start, end) = found[0], found.span()
        if run.isascii():
            yield run, start, end
            continue
        if _ends_in_idle_one(plain, start, end):
            run, end = run[:-1], end - 1
        digits = _value(run) if 0 < len(run) <= _LONGEST_NUMERAL else ""
        if first := _FIRST_OF_TWO.match(run):
            yield _value(first[0]), start, start + first.end()
            yield _value(run[first.end() :]), start + first.end(), end
        elif (
            len(run) == len(digits) == 2 and "十" not in run and start and plain.startswith(("层", "楼"), end)
        ):
            # 教三二楼: the 32nd floor would be 三十二楼.
            yield digits[0], start, start + 1
            yield digits[1], start + 1, end
        elif digits:
            yield digits, start, end


def _ends_in_idle_one(plain: str, start: int, end: int) -> bool:
    """一下 and 一起, but not 第一 or the last digit of 五零一."""
    return (
        plain[end - 1] == "一"
        and end - start != 3
        and plain[end - 2 : end - 1] not in ("第", "零", "十", "负")
        and _AFTER_IDLE_ONE.match(plain, end) is not None
    )


@lru_cache(maxsize=4096)
def _value(numeral: str) -> str:
    digits = numeral.translate(_TO_DIGITS)
    if digits.isascii():
        return digits
    try:
        return str(int(cn2an.cn2an(numeral.replace("幺", "一"), "normal")))
    except (ValueError, KeyError):
        return ""


def _is_negative(plain: str, start: int, end: int) -> bool:
    """Whether a dash before the number is a minus sign (-2 层, room -101) and no separator (A-2)."""
    if not start or plain[start - 1] != "-":
        return False
    before = plain[start - 2 : start - 1]
    if before in ("", " "):
        return True
    return not before.isascii() and end - start == 1 and _AFTER_MINUS.match(plain, end) is not None


def _joined(plain: str, group: list[_Piece]) -> Iterator[_Piece]:
    yield group[0]
    if len(group) == 1:
        return
    joints = [plain[left[2] : right[1]] for left, right in pairwise(group)]
    digit_by_digit = (
        all(len(digits) == 1 for digits, _, _ in group)
        and not "".join(joints).strip()
        and (len(group) > 2 or _BUILDING_MARK.match(plain, group[-1][2]) is not None)
    )
    for joint, number in zip(joints, group[1:], strict=True):
        if not digit_by_digit:
            start = number[1] - len(joint)
            yield _JOINT_MEANINGS.get(joint, "-"), start, max(number[1], start + 1)
        yield number
