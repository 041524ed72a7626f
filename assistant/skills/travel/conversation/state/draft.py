"""A trip as far as it is known, and why some words for it were not taken."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

Field = Literal["departure_city", "destination", "departure_date", "return_date", "purpose"]


@dataclass(frozen=True)
class Draft:
    departure_city: str | None = None
    destination: str | None = None
    departure_date: date | None = None
    return_date: date | None = None
    purpose: str | None = None
    days: int | None = None
    """A length that the user gave, which holds when the departure is said or moved later."""
    not_before: date | None = None
    """The start of a vague period (三月份), or of that around 4 月 31 号. A later 5 号 lies in it."""
    former_departure: date | None = field(default=None, compare=False)
    former_return: date | None = field(default=None, compare=False)
    """The days that the last words on the dates replaced, for 还是 15 号 to go back to."""
    last_shift: Sequence[int] = field(default=(0, 0), compare=False)
    """By how many days the last words on the dates moved the departure and the return."""


@dataclass(frozen=True)
class Doubt:
    about: str
    words: str = ""
