"""Whether a sentence asks for a service, and which words look like a need that no service fits."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spaces.resolver.needs.sayings import Doing, Part, Saying, Service
from spaces.resolver.needs.words import (
    ANOTHER_THING,
    ERRANDS,
    FILLER,
    IN_PASSING,
    SERVED_BY,
    STANDS_ALONE,
    THINGS,
    Deed,
)
from spaces.resolver.spans.sentence import Range

# How many characters may lie between a deed and its thing.
_REACH, _LATIN_REACH = 10, 32
_LONGEST_THING = 10
_SAME_DEED, _NEAR_DEED, _NO_DEED = 2, 1, 0
_WHERE_TO = re.compile("(?:哪[里儿]?|地方|怎么)(?:可以|能)?$")
_PAPERS = re.compile("(?:证明?|卡|费|单|表)$")
_ENGLISH_ENDS = {"card": "卡", "certificate": "证明", "permit": "证"}
_TELLING = [Part("", words) for words in (*ERRANDS, *THINGS) if words not in IN_PASSING]


class Fit(NamedTuple):
    closeness: tuple[bool, int, int]
    """Whether the whole thing was said, in how many parts, and how near the deed is."""
    ranges: Sequence[Range]
    """The words that say it."""

    @property
    def span(self) -> Range:
        return min(start for start, _ in self.ranges), max(end for _, end in self.ranges)


def fit(saying: Saying, service: Service) -> Fit | None:
    if not service.parts:
        return _by_deed(saying, service)
    said = [_where(saying, part) for part in service.parts]
    ranges = [it for it in said if it]
    if not (is_whole := len(ranges) == len(said)) and not (ranges := _last_word(saying, service)):
        return None
    doings = _doings_about(saying, ranges)
    nearness = max((_nearness(it.deed, service) for it in doings), default=_NO_DEED)
    is_one_character = sum(end - start for start, end in ranges) == 1
    if doings and service.deeds and not nearness:
        return None
    if not (doings or service.is_errand) and (is_one_character or _runs_on(saying, ranges)):
        return None
    if is_one_character and not is_whole and all(it.deed is Deed.HANDLE for it in doings):
        return None
    ranges += [(it.start, it.end) for it in doings if _nearness(it.deed, service) or not service.is_errand]
    closeness = is_whole, len(said) if is_whole else 0, nearness
    return Fit(closeness, ranges)


def _by_deed(saying: Saying, service: Service) -> Fit | None:
    """打印 serves 打印论文, but 充值 does not serve 充值水卡."""
    for doing in saying.doings:
        is_done = doing.deed in service.deeds or (doing.deed is Deed.BROKEN and Deed.REPAIR in service.deeds)
        if is_done and not ANOTHER_THING.match(saying.text, doing.end):
            if not (is_bare := not saying.rest()) and service.deeds.isdisjoint(STANDS_ALONE):
                continue
            return Fit((is_bare, 0, _NO_DEED), [(doing.start, doing.end)])
    return None


def _where(saying: Saying, part: Part) -> Range | None:
    for found in part.spellings.finditer(saying.text):
        if ANOTHER_THING.match(saying.text, found.end()):
            continue
        # One character is a word only where nothing else touches it: the 书 of 证书 is none.
        if len(found[0]) > 1 or found.span() in saying.rest():
            return found.span()
    return None


def _last_word(saying: Saying, service: Service) -> list[Range]:
    """补卡 for 补办校园卡 and 通行证 for 车辆通行证, if no other kind of card or pass is named."""
    rest = saying.rest()
    if service.is_errand and (errand := _where(saying, service.parts[-1])):
        return [errand] if service.parts[-1].spellings in ERRANDS and not saying.rest(errand) else []
    if len(rest) != 1:
        return []
    word = saying.text[slice(*rest[0])]
    word = _ENGLISH_ENDS.get(word, word)
    is_head = service.thing.endswith(word) and (len(word) > 1 or _PAPERS.match(word))
    return rest if is_head and not word.isascii() and (saying.doings or len(word) > 2) else []


def _doings_about(saying: Saying, ranges: Sequence[Range]) -> list[Doing]:
    reach = _LATIN_REACH if saying.text.isascii() else _REACH
    near = [
        doing
        for doing in saying.doings
        if not any(start <= doing.start and doing.end <= end for start, end in ranges)
        if any(doing.start - reach <= end and start <= doing.end + reach for start, end in ranges)
    ]
    wanted = [doing for doing in near if not doing.is_past] or near
    # In 办理退宿 it is the 退 that says what is done.
    return [doing for doing in wanted if doing.deed is not Deed.HANDLE] or wanted


def _nearness(deed: Deed, service: Service) -> int:
    if deed in service.deeds:
        return _SAME_DEED
    return _NO_DEED if service.deeds.isdisjoint(SERVED_BY.get(deed, ())) else _NEAR_DEED


def _runs_on(saying: Saying, ranges: Sequence[Range]) -> bool:
    """学费减免 may well be another need than 缴学费."""
    end = max(end for _, end in ranges)
    return any(
        start == end or saying.text[end:start] in (" ", "的")
        for start, _ in saying.rest(*ranges)
        if start >= end
    )


def lookalikes(saying: Saying) -> Iterator[Range]:
    """An errand, or a deed with its thing: 寄快递, 办理居住证明, 去哪借球拍."""
    text = saying.text
    for part in _TELLING:
        if said := _where(saying, part):
            deeds = [] if part.spellings in ERRANDS else [it[1:3] for it in _doings_about(saying, [said])]
            if deeds or part.spellings in ERRANDS:
                yield min(it[0] for it in (said, *deeds)), max(it[1] for it in (said, *deeds))
    rest = saying.rest() if saying.doings else []
    for doing in saying.doings:
        after = next((it for it in rest if it[0] >= doing.end), None)
        if not after or after[1] - after[0] > _LONGEST_THING or doing.is_past:
            continue
        if after[0] > doing.end and not FILLER.fullmatch(text, doing.end, after[0]):
            continue
        if _WHERE_TO.search(text, 0, doing.start) or _PAPERS.search(text, *after):
            yield doing.start, after[1]
