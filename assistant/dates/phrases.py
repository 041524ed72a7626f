"""The single date phrases of a sentence, each with the way to read it."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from assistant.dates import patterns, readings
from assistant.dates.arithmetic import Days, Frame
from assistant.dates.placed_weekdays import read_placed_weekday, weekday_placed_by
from assistant.dates.readings import Found
from assistant.language.text import NUMBER, WEEK, value

# Between equally long matches the earlier rule wins.
_RULES: list[tuple[re.Pattern[str], Callable[[Found, Frame], Days]]] = [
    (patterns.LUNAR, readings.read_lunar),
    (patterns.SOMETIME, readings.read_sometime),
    (patterns.STRETCH, readings.read_stretch),
    (patterns.NEAR_DAY, readings.read_near_day),
    (patterns.WEEK_DAY, readings.read_week_day),
    (patterns.WHOLE_WEEK, readings.read_whole_week),
    (patterns.MONTH_DAY, readings.read_month_day),
    (patterns.MONTH_PART, readings.read_month_part),
    (patterns.YEAR_FIRST, readings.read_month_day),
    (patterns.YEAR_LAST, readings.read_year_last),
    (patterns.MONTH_FIRST, readings.read_month_day),
    (patterns.AFTER_A_WHILE, readings.read_after_a_while),
    (patterns.BARE_DAY, readings.read_bare_day),
    (patterns.FESTIVAL, readings.read_festival),
    (patterns.WHOLE_YEAR, readings.read_whole_year),
]
_TRAVELS = re.compile(r"$|出发|[去回返走到至]|-[0-9]{1,2}[/.]")
# A time or a weekday after 3.14 makes it a day.
_TIMED = re.compile(
    rf"[ ,(]?(?:{NUMBER}(?:点|:[0-9]|[ap]m)|[上中下]午|[早晚]上|傍晚|{WEEK}{patterns.WEEKDAY})"
)


@dataclass(frozen=True, slots=True)
class Phrase:
    found: Found
    reading: Callable[[Found, Frame], Days]
    placed_weekday: Found | None

    def days(self, frame: Frame) -> Days:
        days = self.reading(self.found, frame)
        return read_placed_weekday(self.found, days, self.placed_weekday) if self.placed_weekday else days

    @property
    def start(self) -> int:
        return self.found.start()

    @property
    def end(self) -> int:
        return (self.placed_weekday or self.found).end()

    @property
    def is_weekday(self) -> bool:
        return self.reading is readings.read_week_day and not (self.found["weekend"] or self.placed_weekday)


def find_phrases(text: str) -> list[Phrase]:
    """Of phrases that overlap, the one that starts first and then the longest."""
    text = patterns.CODE.sub(lambda code: "_" * len(code[0]), text)
    candidates = [
        Phrase(f, reading, weekday_placed_by(f))
        for pattern, reading in _RULES
        for f in pattern.finditer(text)
        if _is_date(f)
    ]
    phrases: list[Phrase] = []
    for phrase in sorted(candidates, key=lambda phrase: (phrase.start, -phrase.end)):
        if not phrases or phrase.start >= phrases[-1].end:
            phrases.append(phrase)
    return phrases


def _is_date(found: Found) -> bool:
    if found.re is patterns.BARE_DAY:
        # 32 号 is a mistaken date, and 302 号 a room.
        return 0 < value(found["day"] or found["after_weekday"]) < 40
    if found.re is not patterns.MONTH_FIRST:
        return True
    is_padded = len(found["month"]) == len(found["day"]) == 2
    if found["joint"] == "-":
        # 3-5 号 is a run of days, and 3-12 a room.
        is_travel = found.string.startswith(("出发", "返"), found.end())
        return (is_padded or is_travel) and not found["mark"]
    is_led = found.string.endswith(("到", "至", "-"), 0, found.start())
    is_plain = found["mark"] or found["joint"] == "/" or is_padded
    is_timed = _TIMED.match(found.string, found.end())
    return bool(is_plain or is_led or is_timed or _TRAVELS.match(found.string, found.end()))
