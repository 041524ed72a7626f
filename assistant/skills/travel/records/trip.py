"""What a teacher applies for, as a plain value."""

from dataclasses import dataclass, fields
from datetime import date

MAX_CITY_LENGTH = 40
MAX_PURPOSE_LENGTH = 200
MAX_DAYS = 180
MAX_YEARS_AHEAD = 2
"""A longer or later trip is taken for a slip. The policy has its own, softer limit on days."""


@dataclass(frozen=True)
class Trip:
    departure_city: str
    destination: str
    departure_date: date
    return_date: date
    purpose: str = ""

    @property
    def days(self) -> int:
        """Both the first and the last count."""
        return (self.return_date - self.departure_date).days + 1

    def differences(self, other: "Trip") -> list[str]:
        return [name for name in TRIP_FIELDS if getattr(self, name) != getattr(other, name)]

    def __str__(self) -> str:
        return f"{self.departure_city} → {self.destination}，{self.departure_date} 至 {self.return_date}"


TRIP_FIELDS = tuple(field.name for field in fields(Trip))
SAME_TRIP_FIELDS = tuple(name for name in TRIP_FIELDS if name != "purpose")
"""A purpose in other words does not make another trip."""
