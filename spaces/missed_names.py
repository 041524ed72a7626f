"""Counts the names that people asked for and that were not found.

A read writes nothing, so names wait in memory and a timer stores them. A killed process loses a few counts.
"""

import atexit
import logging
import threading
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from spaces.access.staff import Actor
from spaces.directory import Directory
from spaces.edits import editing
from spaces.models import MissedName, Space
from spaces.models.recorded import BATCH
from spaces.resolver import is_common_noun, normalise

logger = logging.getLogger(__name__)

MAX_LENGTH = 60  # longer words are a sentence, not a name
MAX_WAITING = 1000
MAX_STORED = 10_000

_waiting: Counter[str] = Counter()
_lock = threading.Lock()
_timer: threading.Timer | None = None
_is_counting = ContextVar("is_counting", default=True)


def note(text: str) -> None:
    global _timer
    text = " ".join(text.split())
    if not (_is_counting.get() and len(text) <= MAX_LENGTH and text.isprintable()):
        return
    with _lock:
        if text in _waiting or len(_waiting) < MAX_WAITING:
            _waiting[text] += 1
        if _timer is None and settings.MISSED_NAMES_FLUSH_SECONDS:
            _timer = threading.Timer(settings.MISSED_NAMES_FLUSH_SECONDS, _flush_and_disconnect)
            _timer.daemon = True
            _timer.start()


@contextmanager
def uncounted() -> Iterator[None]:
    token = _is_counting.set(False)
    try:
        yield
    finally:
        _is_counting.reset(token)


def flush() -> None:
    """Stores the pending counts. Spellings of one name are counted together."""
    global _timer
    with _lock:
        counts, _timer = _waiting.copy(), None
        _waiting.clear()
    if not counts:
        return
    try:
        _store(counts)
    except DatabaseError as error:
        logger.warning("Names that were not found wait for the next attempt: %s", error)
        with _lock:
            _waiting.update(counts)


def kept_by(directory: Directory, buildings: Collection[int] | None) -> QuerySet[MissedName]:
    """For an editor of some buildings: the most missed names that mention no other building."""
    names = MissedName.objects.all()
    if buildings is None:
        return names
    most_asked = names.order_by("is_ignored", "-count", "-last_asked_at").values_list("pk", "text")[:BATCH]
    return names.filter(pk__in=[pk for pk, text in most_asked if _may_be_in(directory, text, buildings)])


def _may_be_in(directory: Directory, text: str, buildings: Collection[int]) -> bool:
    if named := directory.buildings_named_in(text):
        return all(building.part in buildings for building, _ in named)
    spans = [text[span.start : span.end] for span in directory.names.mentions(text) if span.known]
    for words in (text, *spans):
        parts = {place.part for place in directory.names.match(words, None).places}
        if parts and parts.isdisjoint(buildings) and not is_common_noun(normalise(words)):
            return False
    return bool(buildings)


def most_missed(
    directory: Directory, limit: int, buildings: Collection[int] | None = None
) -> list[MissedName]:
    """The most asked first. One that is found by now is forgotten."""
    flush()
    missed: list[MissedName] = []
    mended: list[MissedName] = []
    for name in MissedName.objects.filter(is_ignored=False).order_by("-count", "-last_asked_at"):
        if buildings is not None and not _may_be_in(directory, name.text, buildings):
            continue
        match = directory.names.match(name.text, None)
        (mended if match.places and match.match_type != "fuzzy" else missed).append(name)
        if len(missed) == limit:
            break
    for name in mended:
        name.delete()
    return missed


def make_alias(actor: Actor, name: MissedName, space_pk: int) -> Space:
    with editing(actor) as edit:
        space = Space.objects.get(pk=space_pk)
        edit.summary = f"给“{space}”添加别名“{name.text}”"
        space.aliases = list(dict.fromkeys([*space.aliases, name.text]))
        space.save()
        name.delete()
    return space


def _store(counts: Counter[str]) -> None:
    now = timezone.now()
    keyed = sorted((key[:MAX_LENGTH], text, n) for text, n in counts.items() if (key := normalise(text)))
    with transaction.atomic():
        new = [MissedName(key=key, text=text, last_asked_at=now) for key, text, _ in keyed]
        MissedName.objects.bulk_create(new, ignore_conflicts=True)
        for key, _, count in keyed:
            MissedName.objects.filter(key=key).update(count=F("count") + count, last_asked_at=now)
        rarest = MissedName.objects.order_by("-count", "-last_asked_at")[MAX_STORED:]
        MissedName.objects.filter(pk__in=rarest.values("pk")).delete()


def _flush_and_disconnect() -> None:
    try:
        flush()
    finally:
        connection.close()


@atexit.register
def _flush_at_exit() -> None:
    if _timer:
        flush()
