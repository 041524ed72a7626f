"""Looks up the venue or the stop that some words name."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from assistant.language.consent import LAST, position_in
from assistant.language.text import NUMERALS, simplified, value
from assistant.skills.outing.planning.values import EAT, EXTRA, PLAY, Venue

SHORTEST_PART = 2
# In a venue's name these do not tell it from the whole outing, or from other talk.
_NO_PART = frozenset({"活动", "亲子", "孩子", "儿童", "周末", "时间", "中心", "虚构"})
_SEGMENTS = {EXTRA: "收尾|续摊|配送|喝", EAT: "[吃饭餐]|订座|馆子", PLAY: "玩|门票|活动|项目"}
# 除了晚饭都取消, 只留晚饭, 晚饭别取消
_KEPT = re.compile(
    r"(?:除了|只留下?|保留|留下|只去)([^,。; ]+?)(?=[以之]?外|其[他它余]|别的|剩下|[都全,。; ]|$)"
    r"|([^,。; ]{2,}?)(?:先?(?:别|不[要用]?)(?:取消|退|动)|留着|保留|照旧)"
)
RUN = re.compile(
    rf"(?P<side>[前头后])[面边]?[的那这]?(?P<count>[两俩二三23])(?:[站项家]|个(?![人小月星钟])|(?<=俩))"
    rf"|第(?P<first>[{NUMERALS}])站?[到至]第?(?P<last>[{NUMERALS}])站"
)
"""后两站, 第一到第三站."""
# Between the numbers of 第一第三站 and 第二三站.
_AND = re.compile(f"(?<=[{NUMERALS}站]) ?(?=第|最后)|(?<=[一二三])(?=[二三]站)|还有")


def named(words: str, names: Sequence[str]) -> str | None:
    """By the whole name, or by a part that only one name has: 红炉那家."""
    said = simplified(words)
    if whole := [name for name in names if simplified(name) in said]:
        return max(whole, key=len)
    sizes = {name: SequenceMatcher(None, said, simplified(name)).find_longest_match().size for name in names}
    best = [name for name, size in sizes.items() if size == max(SHORTEST_PART, *sizes.values())]
    return best[0] if len(best) == 1 else None


def name_parts(names: Sequence[str]) -> list[str]:
    """The pairs of characters by which people shorten the names: 折纸 for 社团活动室折纸角."""
    plain = [simplified(name) for name in names]
    parts = (name[at : at + SHORTEST_PART] for name in plain for at in range(len(name) - 1))
    return [part for part in parts if part.isalpha() and not part.isascii() and part not in _NO_PART]


def kept_in(text: str) -> tuple[int, int]:
    """Where the stop that is to stand is named, or (0, 0)."""
    found = _KEPT.search(simplified(text))
    return found.span(found.lastindex or 0) if found else (0, 0)


def segment_in(words: str) -> str:
    return next((segment for segment, names in _SEGMENTS.items() if re.search(names, simplified(words))), "")


def stops_meant(words: str, stops: Sequence[Venue]) -> list[Venue]:
    """All that the words list, or none if one of them is not recognised."""
    item = "|".join([*(re.escape(simplified(venue.name)) for venue in stops), "[^和跟与及、,]"])
    items = re.findall(f"(?:{item})+", _AND.sub("、", simplified(words)))
    found = [_one_item(said, stops) for said in items]
    return [venue for venue in stops if all(found) and any(venue in each for each in found)]


def _one_item(said: str, stops: Sequence[Venue]) -> list[Venue]:
    """By name, position, tag or segment: 禾苗小厨, 第三站, 后两站, 电影, 晚饭."""
    if whole := [venue for venue in stops if simplified(venue.name) in said]:
        return whole
    if run := RUN.search(said):
        if not run["side"]:
            return list(stops[(value(run["first"]) or 1) - 1 : value(run["last"])])
        count = value(run["count"].replace("俩", "两")) or 0
        return list(stops[-count:] if run["side"] == "后" else stops[:count])
    if position := position_in(re.sub("头一?站|首站", "第一站", said).removesuffix("站")):
        return list(stops[-1:] if position == LAST else stops[position - 1 : position])
    name, segment = named(said, [venue.name for venue in stops]), segment_in(said)
    return (
        [venue for venue in stops if venue.name == name]
        or [venue for venue in stops if any(simplified(tag) in said for tag in venue.tags)]
        or [venue for venue in stops if venue.segment == segment]
    )
