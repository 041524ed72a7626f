"""Which floor a title or a file name gives, and which captions belong to something that is no floor."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from navigation.importers.basics import Levels
from navigation.importers.cad.drawing import FloorDrawing
from spaces.floors import parse_floor

LONGEST_TITLE = 60
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()  # noqa: SIM905
_CARDINALS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NUMBER = r"(?:(?<!\d)\d{1,2}(?!\d)|[一二两三四五六七八九十]{1,3})"
# A hyphen after a word only separates, as in 教学楼-2F. A minus stands first, or after a space or a hyphen.
_BELOW = r"(?P<below>地下第?|[负負]|(?<![a-z])b|(?:^|(?<=[(\-])|(?<=[^\- ] ))-)?"
_START, _END = r"(?<![a-z0-9])", r"(?![a-z0-9])"
_ENGLISH_NUMBERED = re.compile(
    rf"{_START}(?:(?:level|floor|storey|lvl)[ \-]?(?P<below>b|(?<= )-)?(?P<n>\d{{1,2}})(?!st|nd|rd|th)"
    rf"|(?P<nth>\d{{1,2}})(?:st|nd|rd|th)(?: ?(?:floor|level|storey))?){_END}"
)
_ENGLISH_GROUND = re.compile(
    rf"{_START}(?:(?<!lower )ground ?(?:floor)?|g/?f|(?:level|floor) (?:g|00?)){_END}"
)
# The surest wording comes first: in B1-3F and 教2楼3层, the first number is the building's.
_WORDINGS = (
    re.compile(rf"{_BELOW}(?P<n>{_NUMBER}) ?f?[层層]"),
    re.compile(
        rf"{_START}(?P<below>basement|lower ground|cellar)(?: ?(?:level|floor))?[ \-]?(?P<n>[1-9])?{_END}"
    ),
    _ENGLISH_NUMBERED,
    re.compile(rf"{_BELOW}(?P<n>(?<!\d)\d{{1,2}})/?f{_END}"),
    re.compile(rf"{_START}f(?P<n>\d{{1,2}}){_END}"),
    re.compile(rf"{_START}l(?P<n>\d{{1,2}}){_END}"),
    re.compile(r"(?P<below>地下室)"),
    re.compile(rf"(?<![教学第\d]){_BELOW}(?P<n>{_NUMBER})[楼樓](?=平面|$)"),
    re.compile(rf"{_START}(?P<below>b)(?P<n>[1-5])(?= ?(?:平面|plan|floor|$))"),
)
_GROUND = re.compile(r"[首底][层層]|地面层")
_RANGE = re.compile(rf"(?<![a-z0-9\-])(?!0)(地下)?({_NUMBER})[层f]? ?[~至到\-—] ?({_NUMBER})[层f]")
_LIST = re.compile(rf"(地下)?((?:{_NUMBER}层?[、,])+{_NUMBER})层")
_PLAN = re.compile(r"平面(?:布置|示意|施工)?[图圖]|[层層]平面|(?<!open[ \-])\bplan\b")
_ZONE = re.compile(r"[a-z\d一二三四东南西北中][区段座栋翼]|\b(?:block|wing|zone|part) \w\b|\w+ wing")
_NO_FLOOR = re.compile(r"总平面|总图|(?:屋[顶面]|基础)\S{0,8}平面|\b(?:site|roof) ?plan\b")
_INSET = re.compile(r"索引图|图例|位置图|分区示意|门窗表|\b(?:legend|schedule|(?:key|location) ?plan)\b")
_OTHER = re.compile(
    rf"{_INSET.pattern}|{_NO_FLOOR.pattern}|详图|大样|放大|剖面|立面"
    r"|(?:顶棚|天花|吊顶|标高|[楼电]梯|卫生间)\S{0,8}平面|\b(?:details?|enlarged|section|elevation|ceiling)\b"
)
_NOTE = re.compile(r"[见。;]|说明|\bsee\b|\brefer")
_BARE_FLOOR = re.compile(
    r"(?:地下|负)?[一二三四五六七八九十\d首]{1,3}层|b?\d{1,2}f"
    r"|(?:level|floor) \d{1,2}|\w+ floor|ground|basement"
)


def _plain(text: str) -> str:
    words = " ".join(unicodedata.normalize("NFKC", text).lower().replace("_", " ").split())
    # Titles are often spaced out: 一 层 平 面 图.
    words = re.sub(r"(?<=[一-鿿]) (?=[一-鿿])", "", words).replace(" - ", " ")
    for number, (ordinal, cardinal) in enumerate(zip(_ORDINALS, _CARDINALS, strict=True), start=1):
        if ordinal in words or cardinal in words:
            words = re.sub(rf"\b{ordinal}(?= ?(?:floor|level|storey|$))", f"{number}th", words)
            words = re.sub(rf"(?<=level |floor ){cardinal}\b", str(number), words)
    return words


def is_plan_title(text: str) -> bool:
    """三层平面图, 标准层平面图, Level 2 Plan. Not a detail's title, nor a note that mentions a plan."""
    words = _plain(text) if len(text) <= LONGEST_TITLE else ""
    return bool(_PLAN.search(words)) and not (_OTHER.search(words) or _NOTE.search(words))


def is_bare_floor(text: str) -> bool:
    """三层, 3F or Level 2, which is a title only if it stands outside the plan."""
    return len(text) <= LONGEST_TITLE and bool(_BARE_FLOOR.fullmatch(_plain(text)) and levels_in(text))


def is_other_title(text: str) -> bool:
    """The title of a detail, a section, a legend, a key plan or a roof."""
    words = _plain(text) if len(text) <= LONGEST_TITLE else ""
    return bool(_OTHER.search(words)) and not _NOTE.search(words)


def is_inset_title(text: str) -> bool:
    """The title of something that is always much smaller than the plan beside it."""
    return bool(_INSET.search(_plain(text)))


def is_roof_or_site_title(text: str) -> bool:
    return bool(_NO_FLOOR.search(_plain(text)))


def zone_in(title: str) -> list[str]:
    """The part of a building that a title names, as in A区一层平面图."""
    return _ZONE.findall(_plain(title))


def levels_in(title: str) -> Levels:
    """Several for a typical floor, as in 三~五层平面图, and none where the title is unclear."""
    words = _plain(title)
    if several := _typical_levels(words):
        return several
    found: set[float | None] = {0.0} if _GROUND.search(words) or _ENGLISH_GROUND.search(words) else set()
    for wording in _WORDINGS:
        found = found or {_level(match.groupdict()) for match in wording.finditer(words)} - {None}
    if len(found) != 1 or (level := found.pop()) is None:
        return ()
    return (level + 0.5 if re.search("夹层|mezzanine", words) else level,)


def _typical_levels(words: str) -> Levels:
    if listed := _LIST.search(words):
        levels = {parse_floor((listed[1] or "") + number) for number in re.findall(_NUMBER, listed[2])}
        return tuple(sorted(level for level in levels if level is not None))
    if span := _RANGE.search(words):
        first, last = (parse_floor((span[1] or "") + number) for number in (span[2], span[3]))
        if first is not None and last is not None and (first < last or span[1]):
            return tuple(map(float, range(int(min(first, last)), int(max(first, last)) + 1)))
    return ()


def _level(parts: dict[str, str | None]) -> float | None:
    number = parts.get("n") or parts.get("nth") or "1"
    return parse_floor(("负" if parts.get("below") else "") + number)


def floor_in_file_name(file_name: str) -> tuple[str, float] | None:
    """The name without its folder and suffix, and its level. A sheet's number, as in A-10-02, is no floor."""
    stem = re.sub(r"(?i)\.(?:dwg|dxf|pdf)$", "", re.split(r"[/\\]", file_name)[-1])
    levels = levels_in(stem)
    return (stem, levels[0]) if len(levels) == 1 else None


def counted_together(floors: Sequence[FloorDrawing]) -> list[FloorDrawing]:
    """Settles what English titles mean for the floors of one building. Doing it again changes nothing.

    With Ground and First (or Level 1), the count is British. With Ground and Level 2, it is American.
    """
    written = [
        levels_in(floor.title) if _ENGLISH_NUMBERED.search(_plain(floor.title)) else () for floor in floors
    ]
    if not ((0.0,) in written and any(_ENGLISH_GROUND.search(_plain(floor.title)) for floor in floors)):
        return list(floors)
    return [
        replace(floor, level=levels[0] + 1)
        if levels == (floor.level,) and levels[0] >= 0 and not _ENGLISH_GROUND.search(_plain(floor.title))
        else floor
        for floor, levels in zip(floors, written, strict=True)
    ]
