"""Days, lengths of stay and times of day, read from Chinese by rule. See docs/internals/dates.md."""

from assistant.dates.clock import find_clock_times
from assistant.dates.days import end_named, find_dates
from assistant.dates.formatting import spelled
from assistant.dates.lengths import find_duration, find_length, find_shifts
from assistant.dates.mentions import (
    ClockMention,
    DateMention,
    DurationMention,
    LengthMention,
    Moves,
    Problem,
    ShiftMention,
)

__all__ = [
    "ClockMention",
    "DateMention",
    "DurationMention",
    "LengthMention",
    "Moves",
    "Problem",
    "ShiftMention",
    "end_named",
    "find_clock_times",
    "find_dates",
    "find_duration",
    "find_length",
    "find_shifts",
    "spelled",
]
