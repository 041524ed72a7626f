"""What staff did to records, read from the journal, so that a newer edition of a map leaves it alone."""

from collections import defaultdict
from functools import cache
from typing import Any

from spaces.models import Change, Recorded

# The map always sets these: a record's source, and the floor of a room that a list gave without one.
_ALWAYS_THE_MAPS = ("source", "parent_id")
_POSITION = ("x", "y", "outline", "shape")

MOVES: set[str] = set()
"""The labels of the models that change when a whole building is moved. That is no edit of what it holds."""


class StaffEdits:
    def __init__(self, model: type[Recorded], building: int | None = None) -> None:
        """With `building`, only of the records that lie within it."""
        self.deleted: list[dict[str, Any]] = []
        """The last values of each record of a map that staff deleted."""
        self._replaced: dict[str, dict[str, Any]] = defaultdict(dict)
        """By record and field: the value that staff first replaced."""
        blank = model().journal_values()
        # A revert does not count as an edit by staff: it only restores an earlier value.
        changes = Change.objects.filter(
            model=model._meta.label_lower, change_set__is_from_map=False, change_set__reverts=None
        )
        changes = changes.filter(part=building) if building else changes
        moved = Change.objects.filter(model__in=MOVES, before__isnull=False)
        moves = cache(lambda: set(moved.values_list("change_set", flat=True)))
        for record, before, after, change_set in (
            changes.order_by("pk").values_list("record", "before", "after", "change_set").iterator()
        ):
            is_move = change_set in moves()
            if after is None:
                self.deleted += [before] if before and before.get("source") and not is_move else []
            elif before or not after.get("source"):
                for name, value in (before or blank).items():
                    if is_move and before and name in _POSITION:
                        continue
                    if after.get(name) != value and (before or name not in _ALWAYS_THE_MAPS):
                        self._replaced[record].setdefault(name, value)

    def fields_of(self, record: Recorded) -> set[str]:
        """The fields that hold a value of staff's, by name and by column."""
        replaced = self._replaced.get(str(record.pk))
        if not replaced:
            return set()
        values = record.journal_values()
        edited = {name for name, value in replaced.items() if values.get(name, value) != value}
        return edited | {name.removesuffix("_id") for name in edited}
