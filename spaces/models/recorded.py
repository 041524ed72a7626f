from collections.abc import Collection, Iterable, Sequence
from datetime import UTC, date, datetime, time
from functools import cache
from typing import Any, ClassVar, Self

from django.db import models
from django.db.models import Q

from spaces.models.inserting import insert

# Keeps a statement under SQLite's limit on bound values.
BATCH = 900
_JOURNALLED_AS_IT_IS = frozenset({str, int, float, bool, type(None)})


def held_by(container: str, buildings: Collection[int]) -> Q:
    """Whether the relation `container` is one of the buildings, or a floor of one."""
    return Q(**{f"{container}__in": buildings}) | Q(**{f"{container}__parent__in": buildings})


def for_journal(value: Any) -> Any:
    if isinstance(value, datetime):  # Django's JSON encoder would drop its microseconds
        return value.astimezone(UTC).isoformat()
    if isinstance(value, date | time):
        return value.isoformat()
    return value.copy() if isinstance(value, list | dict) else value


class Recorded(models.Model):
    """Campus data: every write goes through `spaces.edits`, which locks, versions and journals it.

    `save()` and `delete()` do that by themselves. A queryset's `update()`, `delete()` and `bulk_create()`
    do not, so use the bulk methods of an `Edit`.
    """

    located_through: ClassVar[tuple[str, ...]] = ()
    """The relations that `lies_in()` and `__str__()` follow."""
    has_titles: ClassVar[bool] = False
    """Whether `titles()` says more than `staff_label()`."""
    versioned_as: ClassVar[tuple[int, ...] | None] = None
    """The parts of the snapshot that hold these records, if not the buildings that they lie in."""
    is_confidential: ClassVar[bool] = False
    """Whether it tells where people are. Reading it then takes its permission and no limit to buildings."""

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        from spaces.edits import editing  # which imports the models

        with editing() as edit, edit.recording(type(self), [self]):
            super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        from spaces.edits import editing

        with editing() as edit, edit.recording(type(self), [self], deleting=True):
            return super().delete(*args, **kwargs)

    def lies_in(self) -> tuple[int | None, ...]:
        """The campuses, buildings or floors that hold this record; None stands for outdoors."""
        return (None,)

    @classmethod
    def in_buildings(cls, buildings: Collection[int]) -> Q:
        """The records that lie wholly within these buildings."""
        return Q(pk__in=[])

    @classmethod
    def kept_by(cls, buildings: Collection[int] | None) -> models.QuerySet[Self]:
        """What someone who is limited to these buildings may see and change; None is no limit."""
        records = cls._default_manager.all()
        return records if buildings is None else records.filter(cls.in_buildings(buildings))

    def staff_label(self) -> str:
        """What the history stores for it."""
        return str(self)

    @classmethod
    def titles(cls, records: Sequence[Self]) -> list[str]:
        """What staff are shown. Unlike `staff_label()`, which an import calls for each row, it may query."""
        return [record.staff_label() for record in records]

    def check_change_from(self, stored: Self) -> None:
        """Raises ValidationError if the stored record may not become this one."""

    @classmethod
    @cache
    def recorded_fields(cls) -> tuple[models.Field, ...]:
        return tuple(field for field in cls._meta.fields if field.editable and not field.primary_key)

    def recorded_values(self) -> dict[str, Any]:
        return {field.attname: getattr(self, field.attname) for field in self.recorded_fields()}

    def journal_values(self) -> dict[str, Any]:
        """`recorded_values()` as they read back from the journal."""
        values = self.recorded_values()
        for name, value in values.items():
            if type(value) not in _JOURNALLED_AS_IT_IS:
                values[name] = for_journal(value)
        return values

    @classmethod
    def stored(cls, keys: Iterable[Any]) -> dict[Any, Self]:
        return cls._base_manager.select_related(*cls.located_through or [None]).in_bulk(list(keys))

    @classmethod
    def insert_many(cls, records: Sequence[Self]) -> None:
        insert(cls, records)

    @classmethod
    def update_many(cls, records: Sequence[Self], also: Sequence[str] = ()) -> None:
        # An upsert takes linear time; bulk_update() builds a CASE of every row for every column.
        fields = [*(field.name for field in cls.recorded_fields()), *also]
        cls._base_manager.bulk_create(
            records, batch_size=BATCH, update_conflicts=True, unique_fields=["pk"], update_fields=fields
        )

    @classmethod
    def delete_many(cls, records: Sequence[Self]) -> None:
        for start in range(0, len(records), BATCH):
            cls._base_manager.filter(pk__in=[record.pk for record in records[start : start + BATCH]]).delete()
