"""A message in which each city, date, length, shift and id is one mark, so that patterns stay short."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cache

from assistant.dates import find_dates, find_length, find_shifts
from assistant.language.cities import find_cities
from assistant.language.text import simplified

# Capitals, which a simplified text never holds.
CITY, DAY, LENGTH, SHIFT, ID = "CDLSI"
RECORD_ID = re.compile(
    r"(?<![a-z])(cl|sp|yd)[ -]?(\d{3,12})|(?<![\d.-])(?!20\d{6}(?!\d))()(\d{6,9})(?![\d元块])"
)
_BREAKS = str.maketrans(dict.fromkeys("。;!\n", ","))

# In 取消 成都那趟 and 晚上 回来 the space parts words, and not clauses.
_CLAUSE_GAP = re.compile(
    r"(?<=[一-鿿])(?<![从去到至往赴飞在是为成把将和与跟查看改换第选我要想地市期间由下趟个做开])"
    r"(?<!取消|撤销|撤回|查询|申请|出差|参加|出席|帮忙)"
    r" (?= *(?:[一-鿿]|[0-9]+ ?[月号日/.-]))(?! *(?:[的到至和与了吗]|那[趟次个]|出[差发]))"
)

pattern = cache(re.compile)


@dataclass(frozen=True)
class Sentence:
    original: str
    text: str
    spans: tuple[tuple[int, int], ...]
    """Where each character of `text` stands in the original."""

    @classmethod
    def of(cls, original: str, today: date) -> "Sentence":
        plain = simplified(original).translate(_BREAKS)
        # Hurried typists and dictation put spaces where commas belong.
        gaps = set() if "," in plain.rstrip(", ") else {gap.start() for gap in _CLAUSE_GAP.finditer(plain)}
        length = find_length(original)
        found = [
            *((*each.span(), ID) for each in RECORD_ID.finditer(plain)),
            *((each.start, each.end, DAY) for each in find_dates(original, today)),
            *((each.start, each.end, SHIFT) for each in find_shifts(original)),
            *([(length.start, length.end, LENGTH)] if length else []),
            *((each.start, each.end, CITY) for each in find_cities(original) if not each.is_part_of_name),
        ]
        marks = {start: (end, mark) for start, end, mark in reversed(found)}
        text: list[str] = []
        spans, at = [], 0
        while at < len(plain):
            is_gap = at in gaps and not text[-1].isupper()
            end, mark = marks.get(at, (at + 1, "," if is_gap else plain[at]))
            if mark != " ":
                text.append(mark)
                spans.append((at, end))
            at = end
        return cls(original, "".join(text), tuple(spans))

    def words(self, start: int, end: int) -> str:
        """What the user wrote for a part of `text`."""
        return self.original[self.spans[start][0] : self.spans[end - 1][1]] if start < end else ""

    def has(self, wanted: str) -> bool:
        return bool(pattern(wanted).search(self.text))

    def places_of(self, mark: str) -> list[int]:
        return [at for at, char in enumerate(self.text) if char == mark]

    def after(self, start: int) -> "Sentence":
        return Sentence(self.original, self.text[start:], self.spans[start:])

    def marking(self, part: tuple[int, int], mark: str) -> "Sentence":
        start, end = part
        span = (self.spans[start][0], self.spans[end - 1][1])
        spans = (*self.spans[:start], span, *self.spans[end:])
        return Sentence(self.original, self.text[:start] + mark + self.text[end:], spans)

    def precedes(self, cue: str, at: int) -> re.Match[str] | None:
        return pattern(f"(?:{cue})$").search(self.text, max(at - 16, 0), at)

    def follows(self, cue: str, at: int) -> re.Match[str] | None:
        return pattern(cue).match(self.text, at + 1)
