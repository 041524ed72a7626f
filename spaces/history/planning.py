"""What reverting some changes would do to each record as it is now."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from spaces.history.journal import Key, Values, changes_of, differing, recorded_models
from spaces.models import Change, ChangeSet, Recorded


@dataclass(slots=True)
class Target:
    """One record, however often the edit changed it."""

    first: Change
    last: Change
    stored: Recorded | None
    now: Values | None
    wanted: Values | None
    overwritten: list[str] = field(default_factory=list)
    """The fields whose later values would be lost."""
    later: list[ChangeSet] = field(default_factory=list)
    """The edits that gave those values, or that deleted the record."""

    @property
    def model(self) -> type[Recorded]:
        return recorded_models()[self.first.model]

    @property
    def key(self) -> Key:
        return self.first.model, self.first.record

    @property
    def label(self) -> str:
        return str(self.stored) if self.stored else self.last.label

    def as_change(self) -> Change:
        """The revert of this record, in the form of the journal."""
        first = self.first
        return Change(
            model=first.model, record=first.record, label=self.label, before=self.now, after=self.wanted
        )

    def as_record(self) -> Recorded:
        """The record as the revert leaves it, unsaved."""
        return filled(blank(self.model, self.first.record), self.wanted or {})


@dataclass
class Plan:
    changes: Sequence[Change]
    targets: dict[Key, Target] = field(default_factory=dict)
    """The records that the revert writes."""
    deleted_since: list[Target] = field(default_factory=list)
    """Records that the edit updated and a later one deleted. They stay deleted."""

    @property
    def overwrites(self) -> list[Target]:
        return [target for target in self.targets.values() if target.overwritten]

    @property
    def consent(self) -> str:
        """A hash of the later values that the revert would overwrite. Empty when there are none."""
        lost = [
            (target.first.pk, [(name, (target.now or {})[name]) for name in target.overwritten])
            for target in self.overwrites
        ]
        return hashlib.sha256(repr(lost).encode()).hexdigest() if lost else ""


def plan_revert(changes: Sequence[Change]) -> Plan:
    """Takes changes of one edit, in the order in which they were made."""
    plan = Plan(changes)
    ends: dict[str, dict[str, tuple[Change, Change]]] = defaultdict(dict)
    for change in changes:
        first, _ = ends[change.model].get(change.record, (change, change))
        ends[change.model][change.record] = first, change
    for model, records in ends.items():
        stored = {str(pk): record for pk, record in recorded_models()[model].stored(records).items()}
        disturbed: dict[str, Target] = {}
        for record, (first, last) in records.items():
            target = _target(first, last, stored.get(record))
            is_deleted_since = bool(first.before and last.after and not target.stored)
            if is_deleted_since:
                plan.deleted_since.append(target)
            elif target.wanted != target.now:
                plan.targets[model, record] = target
            if is_deleted_since or target.overwritten:
                disturbed[record] = target
        _find_later_edits(model, disturbed, changes[0].pk)
    return plan


def blank(model: type[Recorded], record: str) -> Recorded:
    instance = model()
    instance.pk = model._meta.pk.to_python(record)
    return instance


def filled(record: Recorded, values: Values) -> Recorded:
    for column in record.recorded_fields():
        if column.attname in values:
            setattr(record, column.attname, column.to_python(values[column.attname]))
    return record


def _target(first: Change, last: Change, stored: Recorded | None) -> Target:
    before, after = first.before, last.after
    if stored is None:
        return Target(first, last, None, None, before)
    now = stored.journal_values()
    if before is None:
        return Target(first, last, stored, now, None, differing(now, after) if after else list(now))
    # Only what the edit itself changed goes back, so that unrelated later edits survive.
    back = [name for name in differing(now, before) if after is None or after.get(name) != before[name]]
    overwritten = [name for name in back if after is None or after.get(name) != now[name]]
    return Target(first, last, stored, now, now | {name: before[name] for name in back}, overwritten)


def _find_later_edits(model: str, targets: dict[str, Target], after: int) -> None:
    for change in changes_of(model, targets, after):
        target = targets[change.record]
        if change.pk <= target.last.pk or change.change_set in target.later:
            continue
        if target.stored is None:
            target.later = [change.change_set]
        elif change.after and (
            change.before is None or set(differing(change.before, change.after)) & set(target.overwritten)
        ):
            target.later.append(change.change_set)
