"""A double click could store a closure twice. Each set of twins becomes one that closes as much.

The history gets the edit, so every value of the closures that go can still be read there and restored.
"""

import secrets
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import migrations

DOUBLE_CLICK = timedelta(seconds=10)
EARLIEST = datetime.min.replace(tzinfo=UTC)
LONGEST_REASON = 200


def are_twins(first: Any, other: Any) -> bool:
    """With no start typed, each click took its own time as the start."""
    if first.starts == other.starts:
        return True
    is_alike = (first.ends, first.reason) == (other.ends, other.reason)
    return bool(is_alike and first.starts and other.starts - first.starts <= DOUBLE_CLICK)


def twin_sets(closures: Any) -> list[list[Any]]:
    places: dict[frozenset[int], list[list[Any]]] = defaultdict(list)
    for closure in sorted(closures, key=lambda it: (it.starts or EARLIEST, it.pk)):
        sets = places[frozenset((closure.from_poi_id, closure.to_poi_id))]
        if sets and any(are_twins(earlier, closure) for earlier in sets[-1]):
            sets[-1].append(closure)
        else:
            sets.append([closure])
    return [twins for sets in places.values() for twins in sets if len(twins) > 1]


def journal_values(closure: Any) -> dict[str, Any]:
    values = {
        name: getattr(closure, name) for name in ("from_poi_id", "to_poi_id", "starts", "ends", "reason")
    }
    return {
        name: it.astimezone(UTC).isoformat() if isinstance(it, datetime) else it
        for name, it in values.items()
    }


def merge_twins(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    closures, changes, edits, versions = (
        apps.get_model(name).objects.using(database)
        for name in ("navigation.Closure", "spaces.Change", "spaces.ChangeSet", "spaces.DataVersion")
    )
    if not (sets := twin_sets(closures.select_related("from_poi", "to_poi"))):
        return
    edit = edits.create(author="系统升级", summary="合并重复保存的封闭")

    def note(closure: Any, before: Any, after: Any) -> None:
        record = {"model": "navigation.closure", "record": str(closure.pk)}
        ends = " ↔ ".join(poi.poi_id for poi in (closure.from_poi, closure.to_poi) if poi)
        part = changes.filter(**record).order_by("pk").values_list("part", flat=True).last() or 0
        label = f"{closure.reason or '封闭'} {ends}"
        changes.create(change_set=edit, label=label, part=part, before=before, after=after, **record)

    for twins in sets:
        kept, before, ends = twins[0], journal_values(twins[0]), [it.ends for it in twins]
        kept.reason = "；".join(dict.fromkeys(it.reason for it in twins if it.reason))[:LONGEST_REASON]
        kept.ends = None if None in ends else max(ends)
        if journal_values(kept) != before:
            kept.save()
            note(kept, before, journal_values(kept))
        for twin in twins[1:]:
            note(twin, journal_values(twin), None)
            twin.delete()
    versions.update(value=secrets.token_hex(16))


class Migration(migrations.Migration):
    dependencies = [("navigation", "0003_plan_image"), ("spaces", "0002_changeset_is_from_map")]

    operations = [migrations.RunPython(merge_twins, migrations.RunPython.noop)]
