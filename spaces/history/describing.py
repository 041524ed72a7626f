"""Changes as staff read them: field by field, with names in place of keys and codes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import models
from django.utils import timezone

from spaces.access.own_buildings import ELSEWHERE, outside
from spaces.access.staff import COMMAND_LINE, Actor
from spaces.geometry.outlines import outline_summary
from spaces.history.journal import (
    ACTIONS,
    Key,
    Values,
    action_of,
    changes_of,
    recorded_models,
    related_to,
    title_of,
)
from spaces.history.titles import titles_of
from spaces.models import Change, Space
from spaces.models.space import TYPE_NAMES
from spaces.places import CONTAINERS
from spaces.tables.category_names import category_name

BLANK = "（空）"
GONE = "（已删除）"
# Lists of another model's keys, which Django does not know to be relations.
_LISTS_OF = {"usual_start_for": "spaces.role", "audiences": "spaces.audience"}
_LISTS_OF_CHOICES = {"start_types": TYPE_NAMES}


@dataclass(frozen=True)
class Line:
    """A new record's line has no `old`, a deleted one's no `new`."""

    field: str
    old: str | None
    new: str | None


@dataclass(frozen=True)
class Description:
    pk: int | None
    model: str
    record: str
    kind: str
    label: str
    whereabouts: str
    action: str
    action_name: str
    lines: list[Line]


def describe(
    changes: Sequence[Change], labels: dict[Key, str] | None = None, reader: Actor = COMMAND_LINE
) -> list[Description]:
    """`labels` names records ahead of the database, which does not hold those of a dry run."""
    shown = [(change, _shown_fields(change)) for change in changes]
    names = _names((key for change, fields in shown for key in _mentioned(change, fields)), labels or {})
    names |= _unseen(names.keys() - (labels or {}).keys(), reader)
    # The records that a dry run deletes are still stored, unlike those that it adds.
    stored = changes if labels is None else [change for change in changes if change.after is None]
    titles = dict(zip(map(id, stored), titles_of(stored, reader), strict=True))
    return [
        Description(
            change.pk,
            change.model,
            change.record,
            title_of(change.model),
            titles.get(id(change), change.label),
            _whereabouts(change, names),
            action_of(change),
            ACTIONS[action_of(change)],
            [
                Line(
                    str(field.verbose_name),
                    _text(field, change.before, names),
                    _text(field, change.after, names),
                )
                for field in fields
            ],
        )
        for change, fields in shown
    ]


def name_of(key: Key) -> str:
    return _names([key], {}).get(key, GONE)


def moment(when: datetime) -> str:
    local = timezone.localtime(when)
    return f"{local:%Y-%m-%d %H:%M:%S}" if local.second else f"{local:%Y-%m-%d %H:%M}"


def _shown_fields(change: Change) -> list[models.Field]:
    versions = [values for values in (change.before, change.after) if values is not None]
    fields = [
        field
        for field in recorded_models()[change.model].recorded_fields()
        if all(field.attname in values for values in versions)
    ]
    if len(versions) == 2:
        return [field for field in fields if versions[0][field.attname] != versions[1][field.attname]]
    return [field for field in fields if _is_telling(field, versions[0][field.attname])]


def _is_telling(field: models.Field, value: Any) -> bool:
    """Whether a value of a new or deleted record is worth a line. A generated id is not."""
    if isinstance(field, models.BooleanField):
        return value != field.default
    return value not in (None, "", []) and not (field.unique and callable(field.default))


def _holder(change: Change) -> Key | None:
    """The floor or building of an updated space that has a name of its own, which many others may share."""
    space = change.after if change.before and change.model == Space._meta.label_lower else None
    is_named = space and space["name"] and space["type"] not in CONTAINERS
    return (change.model, str(space["parent_id"])) if space and is_named else None


def _whereabouts(change: Change, names: dict[Key, str]) -> str:
    holder = _holder(change)
    return f"{names.get(holder, '')} {change.after['room_number']}".strip() if holder and change.after else ""


def _mentioned(change: Change, fields: list[models.Field]) -> Iterator[Key]:
    if holder := _holder(change):
        yield holder
    for values in filter(None, (change.before, change.after)):
        for field in fields:
            yield from _references(field, values[field.attname])


def _references(field: models.Field, value: Any) -> list[Key]:
    if isinstance(field, models.ForeignKey) and value is not None:
        return [(related_to(field)._meta.label_lower, str(value))]
    if field.name in _LISTS_OF and isinstance(value, list):
        return [(_LISTS_OF[field.name], str(code)) for code in value]
    return []


def _names(keys: Iterable[Key], labels: dict[Key, str]) -> dict[Key, str]:
    names: dict[Key, str] = {}
    wanted: dict[str, set[str]] = defaultdict(set)
    for key in keys:
        if key in labels:
            names[key] = labels[key]
        else:
            wanted[key[0]].add(key[1])
    for model, records in wanted.items():
        found = recorded_models()[model].stored(records)
        stored = dict(zip(map(str, found), recorded_models()[model].titles([*found.values()]), strict=True))
        last = {change.record: change for change in changes_of(model, records - stored.keys())}
        deleted = dict(zip(last, titles_of([*last.values()]), strict=True))
        names.update(((model, record), name) for record, name in (stored | deleted).items())
    return names


def _unseen(keys: Iterable[Key], reader: Actor) -> dict[Key, str]:
    """A record that a change refers to may lie in another building, or have moved to one since."""
    by_model: dict[str, list[str]] = defaultdict(list)
    for model, record in keys:
        by_model[model].append(record)
    return {
        (model, str(pk)): f"（{ELSEWHERE}）"
        for model, records in by_model.items()
        for pk in outside(reader, recorded_models()[model], records)
    }


def _text(field: models.Field, values: Values | None, names: dict[Key, str]) -> str | None:
    if values is None:
        return None
    value = values[field.attname]
    if value in (None, "", []):
        return BLANK
    if keys := _references(field, value):
        return "、".join(names.get(key, GONE) for key in keys)
    if field.name == "category":
        return category_name(value)
    if field.name == "outline" and isinstance(value, str):
        return outline_summary(value)
    if isinstance(value, bool):
        return "是" if value else "否"
    if isinstance(value, list):
        return "、".join(str(_LISTS_OF_CHOICES.get(field.name, {}).get(item, item)) for item in value)
    if isinstance(field, models.DateTimeField):
        return moment(field.to_python(value))
    if isinstance(value, float):
        return f"{value:.12g}"
    return str(dict(field.flatchoices).get(value, value) if field.choices else value)
