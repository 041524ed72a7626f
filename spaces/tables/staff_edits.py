"""What staff did to records, read from the journal, so that a newer edition of a map leaves it alone."""

from collections import defaultdict
from typing import Any

from spaces.models import Change, Recorded

# The map always sets these: a record's source, and the floor of a room that a list gave without one.
_ALWAYS_THE_MAPS = ("source", "parent_id")


class StaffEdits:
    def __init__(self, model: type[Recorded]) -> None:
        self.deleted: list[dict[str, Any]] = []
        """The last values of each record of a map that staff deleted."""
        self._replaced: dict[str, dict[str, Any]] = defaultdict(dict)
        """By record and field: the value that staff first replaced."""
        blank = model().journal_values()
        # A revert does not count as an edit by staff: it only restores an earlier value.
        changes = Change.objects.filter(
            model=model._meta.label_lower, change_set__is_from_map=False, change_set__reverts=None
        )
        for record, before, after in (
            changes.order_by("pk").values_list("record", "before", "after").iterator()
        ):
            if after is None:
                self.deleted += [before] if before and before.get("source") else []
            elif before or not after.get("source"):
                for name, value in (before or blank).items():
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
