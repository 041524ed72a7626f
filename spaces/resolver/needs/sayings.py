"""A sentence, and a service as staff wrote it, each taken apart into deeds and what they are done to."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from spaces.resolver.needs.words import DEEDS, ERRANDS, FILLER, THINGS, Deed, pattern
from spaces.resolver.spans.sentence import Range, Sentence

_NEGATED = re.compile(r"(?:不是要?|不想|不要|不用|(?<!能)不|not |don t want to )$")
# 借的书 and 借了书 tell what happened before the need.
_DONE = re.compile("[来过好]?[的了]")
_STATES = (Deed.LOST, Deed.BROKEN, Deed.FOUND)
_ENDING = re.compile("(?:相关)?(?:业务|服务|手续)$|[和或与及、 ]+$")
_BETWEEN_HALVES = "[的了去在到哪里儿怎么要想该能可以如何]{0,6}"
_MOST_CUTS = 8
_STRETCH = re.compile(r"\S+")
_LATIN_WORD = re.compile("[a-z]+|[^a-z ]+")


class Doing(NamedTuple):
    deed: Deed
    start: int
    end: int
    is_past: bool


class Saying:
    """`text` is the key, with a space between Latin words and between clauses."""

    def __init__(self, said: str) -> None:
        sentence, pieces = Sentence(said), list[str]()
        self._sentence, self._origins = sentence, list[int]()
        for index, character in enumerate(key := sentence.key):
            if sentence.gap(index) and (key[index - 1 : index + 1].isascii() or sentence.breaks_at(index)):
                pieces.append(" ")
                self._origins.append(index)
            pieces.append(character)
            self._origins.append(index)
        self.text = "".join(pieces)

    def span(self, start: int, end: int) -> Range:
        """In what was said."""
        return self._sentence.span(self._origins[start], self._origins[end - 1] + 1)

    @cached_property
    def doings(self) -> list[Doing]:
        """Without those that are denied, or lie within a longer one, as the 办 of 补办 does."""
        text = self.text
        found = [(deed, *it.span()) for deed, words in DEEDS.items() for it in words.finditer(text)]
        return [
            Doing(deed, start, end, deed not in _STATES and bool(_DONE.match(text, end)))
            for deed, start, end in found
            if not any(_swallows(other, (deed, start, end)) for other in found)
            if not _NEGATED.search(text, 0, start)
        ]

    def rest(self, *taken: Range) -> list[Range]:
        """The stretches that are neither taken, nor a deed, nor a filler."""
        return _stretches(_blanked(self._bare, taken)) if taken else self._rest

    @cached_property
    def _bare(self) -> str:
        fillers = (found.span() for found in FILLER.finditer(self.text))
        return _blanked(self.text, (*fillers, *((it.start, it.end) for it in self.doings)))

    @cached_property
    def _rest(self) -> list[Range]:
        return _stretches(self._bare)


def _blanked(text: str, ranges: Iterable[Range]) -> str:
    for start, end in ranges:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def _stretches(text: str) -> list[Range]:
    return [found.span() for found in _STRETCH.finditer(text)]


def _swallows(outer: tuple[Deed, int, int], inner: tuple[Deed, int, int]) -> bool:
    return outer[1] <= inner[1] and inner[2] <= outer[2] and outer[1:] != inner[1:]


class Part(NamedTuple):
    written: str
    spellings: re.Pattern[str]


@dataclass(frozen=True, slots=True)
class Service:
    written: str
    deeds: frozenset[Deed]
    thing: str
    parts: tuple[Part, ...]
    """Of the thing. All must be said, in any order."""
    is_errand: bool


@lru_cache(maxsize=4096)
def service_of(written: str) -> Service:
    thing, deeds = _without_deeds(Saying(re.sub(r"[(（][^()（）]*[)）]", "", written) or written).text)
    parts = tuple(_parts(thing))
    return Service(written, deeds, thing, parts, any(part.spellings in ERRANDS for part in parts))


def _without_deeds(text: str) -> tuple[str, frozenset[Deed]]:
    """Deeds stand at the ends. Beside a longer one a single character is none: 领结租借."""
    deeds: set[Deed] = set()
    while text := _ENDING.sub("", text).strip():
        known = [it.span() for words in (*ERRANDS, *THINGS) if (it := words.search(text))]
        at_an_end = [
            (found.end() - found.start(), found.start(), deed)
            for deed, words in DEEDS.items()
            for found in words.finditer(text)
            if found.start() == 0 or (found.end() == len(text) and len(found[0]) > 1)
            if len(found[0]) > 1 or not deeds
            if not any(start < found.end() and found.start() < end for start, end in known)
        ]
        if not at_an_end:
            break
        length, start, _ = max(at_an_end)
        deeds |= {deed for *place, deed in at_an_end if place == [length, start]}
        text = text[:start] if start else text[length:].lstrip("和或与及")
    return text, frozenset(deeds)


def _parts(thing: str) -> Iterator[Part]:
    found = [(it, words) for words in (*ERRANDS, *THINGS) for it in words.finditer(thing)]
    # The 书 of 证书 is no book.
    found = [(it, words) for it, words in found if len(it[0]) > 1 or it[0] == thing]
    if not found:
        for word in _LATIN_WORD.findall(thing):
            if not (word.isascii() and FILLER.fullmatch(word)):
                yield Part(word, _as_written(word))
        return
    known, words = max(found, key=lambda pair: len(pair[0][0]))
    yield from _parts(thing[: known.start()])
    yield Part(known[0], words)
    yield from _parts(thing[known.end() :])


def _as_written(word: str) -> re.Pattern[str]:
    """With its halves apart or turned round as well: 户口迁移 is 迁移户口, and 户口怎么迁移."""
    if word.isascii():
        return pattern(f"{re.escape(word.removesuffix('s'))}s?")
    halves = [(re.escape(word[:at]), re.escape(word[at:])) for at in range(2, len(word) - 1)][:_MOST_CUTS]
    apart = (_BETWEEN_HALVES.join(order) for pair in halves for order in (pair, pair[::-1]))
    return pattern("|".join((re.escape(word), *apart)))
