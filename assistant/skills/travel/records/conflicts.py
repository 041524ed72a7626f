"""How a trip clashes with the user's other live orders. Only `find_conflicts` reads the database."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from itertools import pairwise, starmap

from assistant.skills.travel.records import orders, queries
from assistant.skills.travel.records.city_times import minutes_between
from assistant.skills.travel.records.statuses import LIVE
from assistant.skills.travel.records.trip import Trip
from spaces.context import Context

EASY_MINUTES = 240
"""Up to this much travel fits into a day beside its work."""
BEARABLE_MINUTES = 600

Minutes = Callable[[str, str], int]


class ConflictType(StrEnum):
    SAME_CITY_OVERLAP = "same_city_overlap"
    CROSS_CITY_OVERLAP = "cross_city_overlap"
    TIGHT_CONNECTION = "tight_connection"
    BROKEN_ROUTE = "broken_route"


class Severity(StrEnum):
    LOW = "LOW"
    MEDIUM = "MEDIUM"
    HIGH = "HIGH"


_SEVERITY_TITLES = {Severity.LOW: "提示", Severity.MEDIUM: "请注意", Severity.HIGH: "严重冲突"}
_TYPE_TITLES = {
    ConflictType.SAME_CITY_OVERLAP: "同城且时间重叠",
    ConflictType.CROSS_CITY_OVERLAP: "时间重叠，且不在同一城市",
    ConflictType.TIGHT_CONNECTION: "衔接太紧",
    ConflictType.BROKEN_ROUTE: "前后相接，但城市接不上",
}


@dataclass(frozen=True)
class Conflict:
    type: ConflictType
    severity: Severity
    order_id: str
    other: Trip
    day: date
    """The first day that both trips have, or for a broken route the day on which the later one leaves."""
    cities: tuple[str, ...] = ()
    """For a tight connection, the day's cities in turn. For a broken route, the two that do not join."""
    minutes: int = 0
    """To travel through `cities`."""


def find_conflicts(context: Context, trip: Trip, without: str = "") -> list[Conflict]:
    """The gravest first. `without` is the id of the order that is being changed."""
    near = queries.find_orders(
        context,
        statuses=LIVE,
        since=trip.departure_date - timedelta(days=1),
        until=min(trip.return_date, date.max - timedelta(days=1)) + timedelta(days=1),
    )
    others = {order.pk: order.trip for order in near.exclude(pk=without).prefetch_related(None)}
    return conflicts_among(orders.standardised(trip), others, minutes_between)


def for_the_approver(conflicts: Sequence[Conflict]) -> str:
    """One line each, to be stored with the approval."""
    return "\n".join(
        f"{_SEVERITY_TITLES[each.severity]}：与差旅单 {each.order_id}（{each.other}）"
        f"{_TYPE_TITLES[each.type]}"
        for each in conflicts
    )


def conflicts_among(trip: Trip, others: Mapping[str, Trip], minutes: Minutes) -> list[Conflict]:
    found = filter(None, (_conflict(trip, order_id, other, minutes) for order_id, other in others.items()))
    return sorted(found, key=lambda each: (-list(Severity).index(each.severity), each.day, each.order_id))


def _conflict(trip: Trip, order_id: str, other: Trip, minutes: Minutes) -> Conflict | None:
    earlier, later = sorted((trip, other), key=lambda each: (each.departure_date, each.return_date))
    day = later.departure_date
    gap = (day - earlier.return_date).days
    if gap <= 0 and earlier.destination == later.destination:
        return Conflict(ConflictType.SAME_CITY_OVERLAP, Severity.LOW, order_id, other, day)
    if gap < 0 or (earlier.days == later.days == 1 and gap == 0):
        return Conflict(ConflictType.CROSS_CITY_OVERLAP, Severity.HIGH, order_id, other, day)
    if gap > 1 or earlier.destination == later.departure_city:
        return None
    if gap == 1:
        ends = (earlier.destination, later.departure_city)
        return Conflict(
            ConflictType.BROKEN_ROUTE, Severity.MEDIUM, order_id, other, day, ends, minutes(*ends)
        )
    cities = _cities_of_the_day(earlier, later)
    needed = sum(starmap(minutes, pairwise(cities)))
    if needed <= EASY_MINUTES:
        return None
    severity = Severity.MEDIUM if needed <= BEARABLE_MINUTES else Severity.HIGH
    return Conflict(ConflictType.TIGHT_CONNECTION, severity, order_id, other, day, cities, needed)


def _cities_of_the_day(earlier: Trip, later: Trip) -> tuple[str, ...]:
    """A trip of one day has both its ways on that day."""
    return (
        *([earlier.departure_city] if earlier.days == 1 else []),
        earlier.destination,
        later.departure_city,
        later.destination,
        *([later.departure_city] if later.days == 1 else []),
    )
