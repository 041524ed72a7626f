"""Undoes one change or one whole edit, of any recorded model, as a new edit."""

import logging
from collections.abc import Iterator
from itertools import groupby

from django.core.exceptions import ValidationError
from django.db import IntegrityError, models

from spaces.access.staff import Actor
from spaces.edits import Edit, editing
from spaces.history.journal import Values, differing, recorded_models, related_to, title_of
from spaces.history.obstacles import MAX_OBSTACLES, find_obstacles
from spaces.history.planning import Plan, blank, filled, plan_revert
from spaces.history.revert_status import WHOLE_REVERT
from spaces.history.titles import titles_of
from spaces.models import Change, ChangeSet, Recorded

logger = logging.getLogger(__name__)


class CannotRevert(Exception):
    def __init__(self, reasons: list[str]) -> None:
        super().__init__(*reasons)
        self.reasons = reasons


class NeedsConsent(Exception):
    """The revert would overwrite later edits other than those that the actor agreed to lose."""

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan.consent)
        self.plan = plan


def plan_for(subject: ChangeSet | Change) -> Plan:
    return plan_revert([subject] if isinstance(subject, Change) else list(subject.changes.order_by("pk")))


def revert(subject: ChangeSet | Change, actor: Actor, consent: str = "") -> ChangeSet:
    """All or nothing. `consent` is that of the plan whose overwrites the actor has seen and accepted."""
    if isinstance(subject, Change):
        (title,) = titles_of([subject])
        original, summary = subject.change_set, f"撤销对{title_of(subject.model)}“{title}”的修改"
    else:
        original, summary = subject, WHOLE_REVERT + subject.summary
    try:
        with editing(actor, summary) as edit:
            edit.reverts = original
            plan = plan_for(subject)
            if obstacles := find_obstacles(plan, actor):
                raise CannotRevert(obstacles)
            if plan.consent not in ("", consent):
                raise NeedsConsent(plan)
            _replay(plan, edit)
            if refusals := edit.refusals():
                raise CannotRevert(list(dict.fromkeys(reason for _, reason in refusals))[:MAX_OBSTACLES])
    except ValidationError as error:
        raise CannotRevert(error.messages) from error
    except IntegrityError as error:
        logger.warning("Reverting edit %s broke a constraint: %s", original.pk, error)
        raise CannotRevert(["原来的内容与后来的修改冲突。请先撤销后来的修改，或逐条撤销。"]) from error
    assert edit.change_set, "a revert cannot join another edit"
    return edit.change_set


def _replay(plan: Plan, edit: Edit) -> None:
    """Walks the edit backwards. Each state on the way once existed, so relations and unique values hold."""
    for (label, action), steps in groupby(_steps(plan), key=lambda step: step[:2]):
        model = recorded_models()[label]
        values: dict[str, Values] = {}
        for _, _, record, back in steps:
            values[record] = values.get(record, {}) | back
        if action == "add":
            records = [blank(model, record) for record in values]
        else:
            stored = {str(pk): record for pk, record in model.stored(values).items()}
            records = [stored[record] for record in values]
        if action == "delete":
            edit.remove(records)
            continue
        for instance, back in zip(records, values.values(), strict=True):
            filled(instance, back)
        _attach_relations(model, records)
        (edit.add if action == "add" else edit.update)(records)


def _steps(plan: Plan) -> Iterator[tuple[str, str, str, Values]]:
    """Yields the model, what to do, the record and the values to give it."""
    for change in reversed(plan.changes):
        if not (target := plan.targets.get((change.model, change.record))):
            continue
        before = change.before or {}
        if target.now is None and change is target.last:
            yield change.model, "add", change.record, before
        elif target.wanted is None and change is target.first:
            yield change.model, "delete", change.record, {}
        elif before:
            if target.now and target.wanted:
                names = differing(target.now, target.wanted)
            else:
                names = differing(before, change.after) if change.after else list(before)
            yield change.model, "change", change.record, {name: before[name] for name in names}


def _attach_relations(model: type[Recorded], records: list[Recorded]) -> None:
    """Saves a query for each record, and lets one find a parent that comes back together with it."""
    for field in model.recorded_fields():
        if isinstance(field, models.ForeignKey):
            related = related_to(field)
            known = {record.pk: record for record in records} if related is model else {}
            known |= related.stored({getattr(record, field.attname) for record in records} - {None, *known})
            for record in records:
                if (pk := getattr(record, field.attname)) in known:
                    field.set_cached_value(record, known[pk])
