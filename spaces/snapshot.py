"""The campus in memory. Every read is answered from here, after one query that compares versions."""

import threading
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any, Protocol

from django.conf import settings
from django.db import connection
from django.utils import timezone

from spaces.access.roles import RoleRules, load_roles
from spaces.directory import Directory, load_directory
from spaces.geometry.coordinates import Coordinates, Crs
from spaces.models import Binding, DataVersion, Desk, Token
from spaces.models.binding import remembered_for
from spaces.places import OUTSIDE, Place
from spaces.resolver import normalise
from spaces.runtime import garbage_collection
from spaces.timetable.rooms import Rooms
from spaces.timetable.schedule import Schedule
from spaces.timetable.stored import load_schedule

# Each pass reads only what changed during the one before, so passes get short quickly.
MAX_PASSES = 5
# When most parts have changed, and more than these, everything is read anew.
FEW_PARTS = 8
BEGINNING = datetime(1970, 1, 2, tzinfo=UTC)


class PoiLookup(Protocol):
    def poi_of(self, place: Place, audiences: frozenset[str]) -> str | None:
        """The POI that the place is routed by for these audiences, or None if the map has none."""

    def shows(self, poi_id: str, audiences: frozenset[str]) -> bool:
        """Whether the map has this POI and these audiences may see it."""

    def shows_end(self, end_id: str, audiences: frozenset[str]) -> bool:
        """Likewise for an end of a walk, which is a POI or a spot on a path."""

    def point_of(self, poi_id: str, audiences: frozenset[str]) -> complex | None:
        """Metres east and north, if these audiences may see the POI."""

    def position_of(
        self, place: Place, audiences: frozenset[str], unplaced: Collection[str]
    ) -> complex | None:
        """The point of its POI, else one within its outline. None for a place that has neither.

        Points on the `unplaced` floors do not count.
        """

    def coordinates(self, crs: Crs) -> Coordinates:
        """Raises NoOrigin."""

    def warm(self, audiences: frozenset[str]) -> None:
        """Prepares what the first routes for these audiences would wait for."""


MapLoader = Callable[[Directory, Any, Collection[int]], PoiLookup]
"""Takes the new directory, the last map (None: read everything) and the parts written since."""


@dataclass(frozen=True)
class Snapshot:
    versions: Mapping[int, str]
    directory: Directory
    map: PoiLookup
    roles: Mapping[str, RoleRules]
    desks: tuple[Desk, ...]
    revoked_tokens: frozenset[str]
    written_at: datetime = BEGINNING
    """It holds every edit up to this time, and any that it lacks has a later one."""
    schedule: Schedule = field(default_factory=Schedule)

    @property
    def version(self) -> str:
        return self.versions.get(DataVersion.LATEST, "")

    @cached_property
    def desk_keys(self) -> dict[str, str]:
        """Each desk's name, as it is matched."""
        return {desk.name: normalise(desk.name) for desk in self.desks}

    @cached_property
    def lesson_rooms(self) -> Rooms:
        return Rooms(self.directory, self.schedule.campuses)

    @cached_property
    def desks_by_space(self) -> dict[str, list[Desk]]:
        """By the `space_id` that they serve, hidden or not; those for everyone under ""."""
        served: dict[str, list[Desk]] = {}
        for desk in self.desks:
            if desk.serves_id is None:
                served.setdefault("", []).append(desk)
            elif place := self.directory.by_pk.get(desk.serves_id):
                served.setdefault(place.space_id, []).append(desk)
        return served


_load_map: MapLoader
_latest: Snapshot | None = None
_loading = threading.Lock()


def register_map(loader: MapLoader) -> None:
    global _load_map
    _load_map = loader


def current() -> Snapshot:
    """A snapshot that holds every write committed before this call."""
    if snapshot := _if_current():
        return snapshot
    if _loading.locked() and not connection.in_atomic_block:
        connection.close_if_unusable_or_obsolete()  # back to the pool, which the waiting would use up
    with _loading:
        for _ in range(MAX_PASSES):
            if _if_current():
                break
            _reload()
        assert _latest
        return _latest


def warm() -> None:
    """For a worker's start: does now what its first requests would wait for."""
    snapshot = current()
    snapshot.directory.names.warm()
    snapshot.directory.search_index.warm()
    snapshot.directory.needs.spans("")
    for audiences in {role.audiences for role in snapshot.roles.values()}:
        snapshot.map.warm(audiences)
    with _loading:
        garbage_collection.freeze()


def _if_current() -> Snapshot | None:
    snapshot = _latest
    return snapshot if snapshot and snapshot.version == _stored_version() else None


def _stored_version() -> str:
    # Raw SQL, because building this query through the ORM takes longer than the rest of a lookup.
    with connection.cursor() as cursor:
        cursor.execute("SELECT value FROM spaces_dataversion WHERE part = %s", [DataVersion.LATEST])
        row = cursor.fetchone()
    return row[0] if row else ""


def _reload() -> None:
    global _latest
    # Versions are read first. A write that lands while the data is read then leaves them behind, and
    # its parts are read again.
    stored = list(DataVersion.objects.values_list("part", "value", "written_at"))
    versions = {part: value for part, value, _ in stored}
    written_at = next((at for part, _, at in stored if part == DataVersion.LATEST), BEGINNING)
    known = _latest.versions if _latest else {}
    stale = {part for part in versions.keys() | known.keys() if versions.get(part) != known.get(part)}
    if DataVersion.INHERITED in stale or len(stale) > max(len(versions) / 2, FEW_PARTS):
        # Drop the stale snapshot first, so that the new one reuses its memory. No request may use it anyway.
        _latest = None
    with garbage_collection.loading():
        loaded = _load(versions, _latest, {part for part in stale if part >= OUTSIDE}, written_at)
    # Outside the block, which measures the load by allocations: freeing the old snapshot would hide them.
    _latest = loaded


def _load(
    versions: Mapping[int, str], previous: Snapshot | None, stale: set[int], written_at: datetime
) -> Snapshot:
    directory = load_directory(previous.directory if previous else None, stale)
    # A map link can outlive the token that it was made for.
    oldest = timezone.now() - timedelta(hours=settings.MAP_LINK_HOURS + 1)
    revoked = Token.objects.filter(revoked_at__isnull=False, expires_at__gt=oldest).values_list("pk")
    undone = Binding.objects.filter(undone_at__gt=timezone.now() - remembered_for()).values_list("pk")
    return Snapshot(
        versions=versions,
        directory=directory,
        map=_load_map(directory, previous.map if previous else None, stale),
        roles=load_roles(),
        desks=tuple(Desk.objects.order_by("pk")),
        revoked_tokens=frozenset(key.hex for (key,) in revoked.union(undone)),
        written_at=written_at,
        schedule=_schedule(versions.get(DataVersion.TIMETABLE), previous),
    )


def _schedule(version: str | None, previous: Snapshot | None) -> Schedule:
    if previous and previous.versions.get(DataVersion.TIMETABLE) == version:
        return previous.schedule
    return load_schedule() if version else Schedule()
