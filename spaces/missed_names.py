"""Counts the names and needs that people asked for and that were not found."""

from collections import Counter, defaultdict
from collections.abc import Collection
from contextlib import AbstractContextManager
from functools import partial

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from spaces.access.staff import Actor
from spaces.directory import Directory
from spaces.edits import editing
from spaces.models import MissedName, Space
from spaces.models.recorded import BATCH
from spaces.resolver import is_common_noun, normalise
from spaces.runtime import tallies

MAX_LENGTH = 60  # longer words are a sentence, not a name
MAX_STORED = 10_000
_ADD = (
    "INSERT INTO spaces_missedname AS kept (key, text, count, is_need, last_asked_at, is_ignored)"
    " VALUES {rows} ON CONFLICT (key) DO UPDATE SET count = kept.count + excluded.count,"
    " is_need = kept.is_need OR excluded.is_need, last_asked_at = excluded.last_asked_at"
)


def note(text: str) -> None:
    _count(_tally, text)


def note_need(text: str) -> None:
    _count(_needs, text)


def _count(tally: tallies.Tally, text: str) -> None:
    text = " ".join(text.split())
    if len(text) <= MAX_LENGTH and text.isprintable():
        tally.add(text)


def uncounted() -> AbstractContextManager[None]:
    return tallies.uncounted()


def flush() -> None:
    """Stores the pending counts. Spellings of one name are counted together."""
    _tally.flush()
    _needs.flush()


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
    directory: Directory, limit: int, buildings: Collection[int] | None = None, *, needs: bool = False
) -> list[MissedName]:
    """The most asked first. One that is found by now is forgotten."""
    flush()
    missed: list[MissedName] = []
    mended: list[MissedName] = []
    for name in MissedName.objects.filter(is_ignored=False, is_need=needs).order_by(
        "-count", "-last_asked_at"
    ):
        if buildings is not None and not _may_be_in(directory, name.text, buildings):
            continue
        (mended if _is_found(directory, name) else missed).append(name)
        if len(missed) == limit:
            break
    for name in mended:
        name.delete()
    return missed


def _is_found(directory: Directory, name: MissedName) -> bool:
    match = directory.names.match(name.text, None)
    if match.places and match.match_type != "fuzzy":
        return True
    need = directory.needs.match(name.text, None)
    return bool(need.places) and (name.is_need or need.is_all_said)


def make_service(actor: Actor, need: MissedName, space_pk: int, service: str) -> Space:
    """`service` is the need as staff word it."""
    with editing(actor) as edit:
        space = Space.objects.get(pk=space_pk)
        edit.summary = f"给“{space}”添加可办事项“{service}”"
        space.services = list(dict.fromkeys([*space.services, service]))
        space.save()
        need.delete()
    return space


def make_alias(actor: Actor, name: MissedName, space_pk: int) -> Space:
    with editing(actor) as edit:
        space = Space.objects.get(pk=space_pk)
        edit.summary = f"给“{space}”添加别名“{name.text}”"
        space.aliases = list(dict.fromkeys([*space.aliases, name.text]))
        space.save()
        name.delete()
    return space


def _store(counts: Counter[str], *, is_need: bool = False) -> None:
    """In one statement: with one for each name, a busy worker would hold SQLite for seconds."""
    from spaces.resolver.needs import is_like_a_need  # whose patterns take a while to compile

    now = connection.ops.adapt_datetimefield_value(timezone.now())
    # A statement may change a row only once, so the spellings of a name are added up first.
    spellings = defaultdict[str, list[str]](list)
    for text in sorted(counts):
        if key := normalise(text):
            spellings[key[:MAX_LENGTH]].append(text)
    if not spellings:
        return
    values: list[str | int | None] = []
    # In order, so that two workers lock their rows alike.
    for key, texts in sorted(spellings.items()):
        # Told apart here, so that a lookup does not wait for it.
        is_a_need = is_need or any(map(is_like_a_need, texts))
        values += key, texts[0], sum(counts[text] for text in texts), is_a_need, now, False
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(_ADD.format(rows=", ".join(["(%s, %s, %s, %s, %s, %s)"] * len(spellings))), values)
        rarest = MissedName.objects.order_by("-count", "-last_asked_at")[MAX_STORED:]
        MissedName.objects.filter(pk__in=rarest.values("pk")).delete()


_tally = tallies.Tally("Names that were not found", _store)
_needs = tallies.Tally("Needs that were not found", partial(_store, is_need=True))
