"""What the history calls a record whose stored label is made of ids, such as a path's."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from django.db import models

from spaces.access.own_buildings import outside
from spaces.access.staff import COMMAND_LINE, Actor
from spaces.history.journal import changes_of, recorded_models, related_to
from spaces.history.planning import blank, filled
from spaces.models import Change, Recorded


def titles_of(changes: Sequence[Change], reader: Actor = COMMAND_LINE) -> list[str]:
    """Each record as the change left it, or as it was before its deletion."""
    titles = [change.label for change in changes]
    records: dict[type[Recorded], dict[int, Recorded]] = defaultdict(dict)
    for index, change in enumerate(changes):
        if (model := recorded_models()[change.model]).has_titles:
            records[model][index] = _record_of(change)
    for model, each in records.items():
        whole = _with_relations(model, _still_kept(model, each, reader))
        for index, title in zip(whole, model.titles([*whole.values()]), strict=True):
            titles[index] = title
    return titles


def _record_of(change: Change) -> Recorded:
    return filled(blank(recorded_models()[change.model], change.record), change.after or change.before or {})


def _still_kept(model: type[Recorded], records: dict[int, Recorded], reader: Actor) -> dict[int, Recorded]:
    """A title tells where a record's floor or POIs are now, which may no longer be the reader's to know."""
    for field in model.recorded_fields():
        if isinstance(field, models.ForeignKey):
            keys = {index: getattr(record, field.attname) for index, record in records.items()}
            unseen = outside(reader, related_to(field), set(keys.values()) - {None})
            records = {index: record for index, record in records.items() if keys[index] not in unseen}
    return records


def _with_relations(model: type[Recorded], records: dict[int, Recorded]) -> dict[int, Recorded]:
    """Those whose related records are stored, or can be read back from the journal."""
    for field in model.recorded_fields():
        if isinstance(field, models.ForeignKey) and field.name in model.located_through:
            keys = {index: getattr(record, field.attname) for index, record in records.items()}
            known = {None: None} | _stored_or_deleted(related_to(field), set(keys.values()) - {None})
            records = {index: record for index, record in records.items() if keys[index] in known}
            for index, record in records.items():
                field.set_cached_value(record, known[keys[index]])
    return records


def _stored_or_deleted(model: type[Recorded], keys: Collection[Any]) -> dict[Any, Any]:
    stored = model.stored(keys)
    gone = changes_of(model._meta.label_lower, [str(key) for key in keys if key not in stored])
    return {record.pk: record for record in map(_record_of, gone)} | stored
