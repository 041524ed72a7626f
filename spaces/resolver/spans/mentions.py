"""Finds the spans of a sentence that name a place, each with every qualifier that belongs to it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from spaces.resolver.section_index import SectionIndex
from spaces.resolver.spans.phrases import Phrases
from spaces.resolver.spans.sentence import Sentence
from spaces.resolver.spans.unknown_qualifiers import widened

# Days, and words that end in what could pass for the start of a name.
_NO_PLACE = re.compile(
    r"(?:周|星期|礼拜)[1-7](?!\d)|\d{1,2}月\d{1,2}[号日](?!楼)|[买拿取送些点个么]东西|重新|[其集途]中"
)
_BRANCH = re.compile(r"\s?[(（][^()（）]{1,20}[店区馆楼栋座层][)）]")
_OPENING, _CLOSING = "(（[【", ")）]】"


@dataclass(frozen=True, slots=True)
class Mention:
    """`text[start:end]` names a place; if not `known`, it only looks like one."""

    start: int
    end: int
    known: bool


def find_mentions(section_index: SectionIndex, text: str, is_known: Callable[[str], bool]) -> list[Mention]:
    mentions: list[Mention] = []
    for start, end in _spans(section_index, Sentence(text), is_known):
        last = mentions[-1] if mentions else None
        if last and start < last.end:
            if end <= last.end:
                continue
            start = mentions.pop().start
        elif last and last.known and _is_trailing_qualifier(text, last, start, end, is_known):
            start = mentions.pop().start
        end = _with_brackets(text, start, end)
        mentions.append(Mention(start, end, is_known(text[start:end])))
    return mentions


def _spans(
    section_index: SectionIndex, sentence: Sentence, is_known: Callable[[str], bool]
) -> Iterator[tuple[int, int]]:
    phrases = Phrases(section_index, sentence)
    position = taken = 0
    while position < len(sentence.key):
        may_start = phrases.may_begin(position) and sentence.is_edge(position)
        for end in phrases.ends(position) if may_start else ():
            if end.is_clear or is_known(sentence.said(position, end.position)):
                yield sentence.span(
                    widened(section_index, sentence, position, end.position, taken), end.position
                )
                position = taken = end.position
                break
        else:
            if other := _NO_PLACE.match(sentence.key, position):
                taken = other.end()
            position = max(taken, position + 1)


def _is_trailing_qualifier(
    text: str, last: Mention, start: int, end: int, is_known: Callable[[str], bool]
) -> bool:
    """The B2 of 停车场 B2."""
    between = text[last.end : start].strip(" ")
    return between in ("", *_OPENING) and is_known(text[last.start : end])


def _with_brackets(text: str, start: int, end: int) -> int:
    if end < len(text) and text[end] in _CLOSING:
        span = text[start:end]
        if sum(map(span.count, _OPENING)) > sum(map(span.count, _CLOSING)):
            return end + 1
    branch = _BRANCH.match(text, end)
    return branch.end() if branch else end
