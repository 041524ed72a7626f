"""Why a stop was not booked. Nothing has been written, and the caller's transaction goes on."""

from datetime import datetime


class Refusal(Exception):
    pass


class SoldOut(Refusal):
    """Too few tickets or deliveries are left."""


class NoTable(Refusal):
    pass


class NotOffered(Refusal):
    """The venue is gone, hidden from the role or takes no bookings, or the visit would be over already."""


class Clash(Refusal):
    """With a booking in another of the user's outings."""

    def __init__(self, name: str, starts_at: datetime, ends_at: datetime) -> None:
        super().__init__(name)
        self.name, self.starts_at, self.ends_at = name, starts_at, ends_at
