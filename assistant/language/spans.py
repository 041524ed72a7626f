"""The facts in a message that exact code finds, and the message as the learned reader sees it."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from assistant.language.text import simplified
from spaces.translation import Language


class Kind(StrEnum):
    """Of two spans with the same extent, the one listed first is kept. Each comment is the span's value."""

    RECORD_ID = "record_id"  # CL000123, or only its digits
    MONEY = "money"  # a number. The span leaves out 元, as the next two leave out 岁 and 个
    AGE = "age"
    COUNT = "count"
    ORDINAL = "ordinal"  # 2 for 第二
    SHIFT = "shift"  # a ShiftMention
    DATE = "date"  # a DateMention
    CLOCK = "clock"  # a ClockMention
    DURATION = "duration"  # a DurationMention
    LENGTH = "length"  # a LengthMention
    VENUE = "venue"  # its name
    PLACE = "place"  # whether the campus has it, and it does not only look like a place
    CITY = "city"  # a CityMention
    NUMBER = "number"  # any other number


@dataclass(frozen=True, slots=True)
class Span:
    kind: Kind
    start: int
    end: int
    value: Any = None


class Token(NamedTuple):
    """A character, a Latin word, or the blank that stands for a span, such as `<city>`."""

    text: str
    start: int
    end: int
    span: Span | None = None


CLAUSE_END = ","
# A Latin word, a run of punctuation, a space between two Chinese words (a hurried comma), or one character.
_TOKEN = re.compile(r"[a-z]+|(?P<end>[,。;!、…]+|\.(?![a-z])|(?<=[一-鿿]) +(?=[一-鿿]))|\S")
_ENGLISH_TOKEN = re.compile(r"[a-z]+(?:['’][a-z]+)?|(?P<end>[,.。;!?、…]+)|(?P<name>[一-鿿]+)|[^\s'’\"“”]")
_DIGITS = re.compile(r"[0-9零一幺二两三四五六七八九十百千. ]+")


def tokens_of(text: str, spans: list[Span], language: Language = "zh") -> list[Token]:
    """The spans are in order and do not overlap."""
    plain, tokens, done = simplified(text), [], 0
    words = _english_words if language == "en" else _words
    for span in spans:
        tokens += words(plain, done, span.start)
        tokens.append(Token(f"<{_blank(span, plain[span.start : span.end])}>", span.start, span.end, span))
        done = span.end
    tokens += words(plain, done, len(plain))
    return tokens[:-1] if tokens and tokens[-1].text == CLAUSE_END else tokens


def _words(plain: str, start: int, end: int) -> list[Token]:
    found = _TOKEN.finditer(plain, start, end)
    return [Token(CLAUSE_END if each["end"] else each[0], *each.span()) for each in found]


def _english_words(plain: str, start: int, end: int) -> list[Token]:
    """Without their apostrophes, which many leave out. A Chinese name is one token, whatever it is."""
    return [
        Token(
            CLAUSE_END if each["end"] else "<chinese>" if each["name"] else re.sub("['’]", "", each[0]),
            *each.span(),
        )
        for each in _ENGLISH_TOKEN.finditer(plain, start, end)
    ]


def _blank(span: Span, words: str) -> str:
    """It shows what of the span is grammar, and no fact. So 200 is a number, with or without a room 200."""
    if span.kind in (Kind.PLACE, Kind.NUMBER) and _DIGITS.fullmatch(words):
        return "digit" if len(words) == 1 else "number"
    if span.kind == Kind.NUMBER and words.isascii() and words.isalpha():
        return "digit"
    if span.kind == Kind.SHIFT:
        return f"{span.value.moves} {'later' if span.value.days > 0 else 'earlier'}"
    if span.kind == Kind.DATE and span.value.is_range:
        return "dates"
    if span.kind == Kind.CLOCK and span.value.last:
        return "part of day" if span.value.is_part_of_day else "clocks" if span.value.first else "by clock"
    return span.kind
