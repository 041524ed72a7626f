"""What is left at a venue and how long its queue is, from plain values."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from assistant.skills.outing.planning.values import TABLE, TICKET
from spaces.details.hours import Hours

SLOT_MINUTES = 30
SLOT = timedelta(minutes=SLOT_MINUTES)
QUEUE_HOLDS_FOR = timedelta(hours=2)


def slots_of(starts_at: datetime, ends_at: datetime) -> Iterator[datetime]:
    """The start of each slot that the visit overlaps."""
    slot = starts_at.replace(minute=starts_at.minute // SLOT_MINUTES * SLOT_MINUTES, second=0, microsecond=0)
    while slot < ends_at:
        yield slot
        slot += SLOT


def is_fresh(queue_set_at: datetime | None, when: datetime) -> bool:
    return queue_set_at is not None and when < queue_set_at + QUEUE_HOLDS_FOR


@dataclass(frozen=True)
class Rule:
    day: date | None
    hours: Hours | None
    capacity: int | None
    wait_minutes: int | None

    @property
    def precedence(self) -> tuple[bool, bool]:
        return self.day is not None, self.hours is not None

    def holds_at(self, when: datetime) -> bool:
        if self.day is None:
            return self.hours is None or self.hours.is_open(when)
        if self.hours is None:
            return when.date() == self.day
        # Counted from the day's own midnight, so that 22:00-02:00 runs into the next day.
        minute = (when.date() - self.day).days * 24 * 60 + when.hour * 60 + when.minute
        return any(opens <= minute < closes for opens, closes in self.hours.week[self.day.weekday()])


@dataclass
class Stock:
    """One venue's capacity, and what bookings hold of it."""

    kind: str
    capacity: int | None
    table_seats: int
    queue_minutes: int | None = None
    queue_set_at: datetime | None = None
    rules: list[Rule] = field(default_factory=list)
    held: Counter[datetime] = field(default_factory=Counter)
    _capacities: dict[datetime, int | None] = field(default_factory=dict, repr=False, compare=False)

    def units_for(self, party: int) -> int:
        return party if self.kind == TICKET else -(-party // self.table_seats) if self.kind == TABLE else 1

    def left(self, starts_at: datetime, ends_at: datetime) -> int | None:
        limits = ((self._capacity_of(slot), self.held[slot]) for slot in slots_of(starts_at, ends_at))
        return min((max(limit - held, 0) for limit, held in limits if limit is not None), default=None)

    def wait_minutes(self, arrival: datetime) -> int:
        if self.queue_minutes is not None and is_fresh(self.queue_set_at, arrival):
            return self.queue_minutes
        waits = [
            (rule.precedence, rule.wait_minutes)
            for rule in self.rules
            if rule.wait_minutes is not None and rule.holds_at(arrival)
        ]
        return max(waits)[1] if waits else 0

    def _capacity_of(self, slot: datetime) -> int | None:
        """The least of any minute in it, since a rule's hours need not follow the slots."""
        if not self.rules:
            return self.capacity
        if slot not in self._capacities:
            each = (self._capacity_at(slot + timedelta(minutes=minute)) for minute in range(SLOT_MINUTES))
            self._capacities[slot] = min((limit for limit in each if limit is not None), default=None)
        return self._capacities[slot]

    def _capacity_at(self, when: datetime) -> int | None:
        limits = [
            (rule.precedence, -rule.capacity)
            for rule in self.rules
            if rule.capacity is not None and rule.holds_at(when)
        ]
        return -max(limits)[1] if limits else self.capacity


@dataclass(frozen=True)
class Availability:
    """Takes the campus's local times. A venue that it does not know has no room."""

    stocks: Mapping[str, Stock]

    def left(self, venue_id: str, starts_at: datetime, ends_at: datetime) -> int | None:
        """Tickets, tables or orders, in the fullest slot of the visit. None: no limit."""
        stock = self.stocks.get(venue_id)
        return stock.left(starts_at, ends_at) if stock else 0

    def has_room(self, venue_id: str, starts_at: datetime, ends_at: datetime, party: int) -> bool:
        if not (stock := self.stocks.get(venue_id)):
            return False
        left = stock.left(starts_at, ends_at)
        return left is None or left >= stock.units_for(party)

    def wait_minutes(self, venue_id: str, arrival: datetime) -> int:
        stock = self.stocks.get(venue_id)
        return stock.wait_minutes(arrival) if stock else 0
