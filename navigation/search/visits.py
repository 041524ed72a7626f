"""Which places are well used: those that many people have lately asked the way to."""

import time
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta

from django.db import connection, transaction
from django.db.models import Sum
from django.utils import timezone

from navigation.campus_map import campus_map
from navigation.models import VisitCount
from spaces.context import Context
from spaces.places import Place, SpaceType
from spaces.runtime.tallies import Tally, is_counting

WEEKS_KEPT = 8
# Below this a place does not move in any list, so the order tells nothing of one person's walks.
FEWEST_VISITS = 8
MOST_PLACES = 500
READ_EVERY_SECONDS = 600
MOST_REMEMBERED = 20_000
# Counts are stored a twelfth as often as missed names: every route makes one, and nobody waits to see them.
_PATIENCE = 12
_ADD = (
    "INSERT INTO navigation_visitcount AS kept (week, space_id, count) VALUES {rows}"
    " ON CONFLICT (week, space_id) DO UPDATE SET count = kept.count + excluded.count"
)


@dataclass
class _Memory:
    counted: set[int] = field(default_factory=set)
    """Hashes of who asked for what and when, so that asking again counts for nothing. Never stored."""
    levels: Mapping[str, int] = field(default_factory=dict)
    read_at: float | None = None


_memory = _Memory()


def note_visit(context: Context, goal: Place | str | None) -> None:
    """Counts a route's destination, and its building. It makes no query."""
    place = campus_map(context).place_at(goal) if isinstance(goal, str) else goal
    if not (place and context.sees(place) and is_counting.get()):
        return
    caller = context.caller
    # A service token or a map link may stand for many people.
    is_shared = caller.is_service or bool(caller.link_signature) or not caller.user
    when = (context.now.day, context.now.hour if is_shared else None)
    if len(_memory.counted) > MOST_REMEMBERED:
        _memory.counted.clear()
    for space_id in (place.building_id, "" if place.type is SpaceType.FLOOR else place.space_id):
        visit = hash((caller.user, caller.link_signature, when, space_id))
        if space_id and visit not in _memory.counted:
            _memory.counted.add(visit)
            tally.add(space_id)


def use_levels(context: Context) -> Mapping[str, int]:
    """By `space_id`, one level more for twice the visits. A worker reads them every few minutes."""
    if _memory.read_at is None or time.monotonic() - _memory.read_at > READ_EVERY_SECONDS:
        _memory.read_at = time.monotonic()
        recent = VisitCount.objects.filter(week__gt=_this_week() - timedelta(weeks=WEEKS_KEPT))
        totals = recent.values_list("space_id").annotate(total=Sum("count")).filter(total__gte=FEWEST_VISITS)
        directory = context.snapshot.directory
        levels = {place.space_id: 1 for place in directory.usual_starts}
        for space_id, total in totals.order_by("-total", "space_id")[:MOST_PLACES]:
            if place := directory.find(space_id):
                levels[place.space_id] = max(total.bit_length(), levels.get(place.space_id, 0))
        if levels != _memory.levels:
            _memory.levels = levels
    return _memory.levels


def _this_week() -> date:
    today = timezone.localdate()
    return today - timedelta(days=today.weekday())


def _store(counts: Counter[str]) -> None:
    """In one statement: with one for each place, a busy worker would hold SQLite for seconds."""
    week = _this_week()
    day = connection.ops.adapt_datefield_value(week)
    # In order, so that two workers lock their rows alike.
    values = [value for space_id in sorted(counts) for value in (day, space_id, counts[space_id])]
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(_ADD.format(rows=", ".join(["(%s, %s, %s)"] * len(counts))), values)
        VisitCount.objects.filter(week__lte=week - timedelta(weeks=WEEKS_KEPT)).delete()


tally = Tally("Counts of visits", _store, _PATIENCE)
