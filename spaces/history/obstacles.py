"""Why a revert cannot be done, found from the models' own relations and constraints without writing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import CheckConstraint, Q, UniqueConstraint

from spaces.access.own_buildings import ELSEWHERE, outside, titled
from spaces.access.staff import Actor
from spaces.history.describing import name_of
from spaces.history.journal import (
    Key,
    batches,
    changes_of,
    differing,
    related_to,
    title_of,
    visible_changes,
    withheld_from,
)
from spaces.history.planning import Plan, Target
from spaces.history.titles import titles_of
from spaces.models import Change, ChangeSet, Recorded
from spaces.models.recorded import BATCH

MAX_OBSTACLES = 100
OUT_OF_BOUNDS = "这次修改涉及你负责的楼栋以外的数据。你可以逐条撤销自己楼栋里的部分，或请管理员撤销。"
WITHHELD = "这次修改涉及你无权查看的数据。你可以逐条撤销看得到的部分，或请管理员撤销。"
MOVED_AWAY = f"其中有数据后来移到了{ELSEWHERE}，你没有权限撤销，请联系管理员。"


class _Obstacle(NamedTuple):
    reason: str
    record: Key | None = None
    """The one that stands in the way: by being gone, or by what its `columns` hold."""
    columns: Sequence[str] = ()


def find_obstacles(plan: Plan, actor: Actor) -> list[str]:
    return [obstacle.reason for obstacle in islice(_obstacles(plan, actor), MAX_OBSTACLES)]


def blocking_edits(plan: Plan, actor: Actor) -> list[ChangeSet]:
    """The later edits that made the obstacles, as far as the actor may see them. Newest first."""
    causes = set()
    for _, record, columns in islice(_obstacles(plan, actor), MAX_OBSTACLES):
        later = changes_of(record[0], [record[1]], plan.changes[-1].pk) if record else ()
        causes.update([change.pk for change in later if _decides(change, columns)][-1:])
    visible = visible_changes(actor).filter(pk__in=causes).values("change_set")
    own = {change.change_set_id for change in plan.changes}
    return list(ChangeSet.objects.filter(pk__in=visible).exclude(pk__in=own).order_by("-pk"))


def _decides(change: Change, columns: Sequence[str]) -> bool:
    return not (change.before and change.after) or bool(
        {*differing(change.before, change.after)} & {*columns}
    )


def _obstacles(plan: Plan, actor: Actor) -> Iterator[_Obstacle]:
    if refusals := _refusals(plan, actor):
        yield from map(_Obstacle, refusals)
        return
    if not plan.targets:
        for target in plan.deleted_since:
            yield _Obstacle(f"{_named(target)}后来已被删除，请先撤销那次删除。", target.key)
        if not plan.deleted_since:
            yield _Obstacle("这些数据已经是修改前的样子，没有需要撤销的内容。")
    by_model: dict[type[Recorded], list[Target]] = defaultdict(list)
    for target in plan.targets.values():
        by_model[target.model].append(target)
    for model, targets in by_model.items():
        kept = [target for target in targets if target.wanted is not None]
        yield from _still_used(plan, model, [t.stored for t in targets if t.wanted is None], actor)
        yield from _missing_relations(plan, model, kept)
        for rule in _unique_rules(model):
            yield from _taken(plan, model, rule, kept, actor)
        yield from _broken_checks(model, kept)


def _refusals(plan: Plan, actor: Actor) -> list[str]:
    if actor.buildings is None and {change.model for change in plan.changes} & {*withheld_from(actor)}:
        return [WITHHELD]
    if actor.buildings is not None and plan.changes:
        visible = visible_changes(actor).filter(change_set=plan.changes[0].change_set_id)
        if not {change.pk for change in plan.changes} <= set(visible.values_list("pk", flat=True)):
            return [OUT_OF_BOUNDS]
        stored: dict[type[Recorded], list[Any]] = defaultdict(list)
        for target in plan.targets.values():
            stored[target.model] += [target.stored.pk] if target.stored else []
        if any(outside(actor, model, keys) for model, keys in stored.items()):
            return [MOVED_AWAY]
    # Where each record would come to lie is checked by the edit itself.
    kinds = {
        (target.first.model, target.now is None, target.wanted is None): target
        for target in plan.targets.values()
    }
    return [forbidden(t.as_change()) for t in kinds.values() if not actor.may_make(t.as_change(), set())]


def forbidden(change: Change) -> str:
    return f"你没有权限撤销对{title_of(change.model)}“{change.label}”的修改。"


def _still_used(plan: Plan, model: type[Recorded], removed: list[Any], actor: Actor) -> Iterator[_Obstacle]:
    by_pk = {record.pk: record for record in removed}
    for relation in model._meta.get_fields(include_hidden=True):
        if not isinstance(relation, models.ManyToOneRel) or relation.on_delete is not models.PROTECT:
            continue
        users, column = relation.field.model, relation.field.attname
        for batch in batches(by_pk):
            for pk, used in users._base_manager.filter(**{f"{column}__in": batch}).values_list("pk", column):
                target = plan.targets.get(key := (users._meta.label_lower, str(pk)))
                if target is None or (target.wanted and target.wanted[column] == used):
                    user = titled(actor, users._base_manager.get(pk=pk))
                    reason = (
                        f"撤销会删除{titled(actor, by_pk[used])}，但它还是{user}"
                        f"的{relation.field.verbose_name}。请先移走或删除后者。"
                    )
                    yield _Obstacle(reason, key, [column])


def _missing_relations(plan: Plan, model: type[Recorded], targets: list[Target]) -> Iterator[_Obstacle]:
    for field in model.recorded_fields():
        if not isinstance(field, models.ForeignKey):
            continue
        related = related_to(field)
        needs = {value: t for t in targets if (value := (t.wanted or {}).get(field.attname)) is not None}
        for batch in batches(needs):
            present = set(related._base_manager.filter(pk__in=batch).values_list("pk", flat=True))
            for pk in batch:
                key = related._meta.label_lower, str(pk)
                if pk not in present and key not in plan.targets:
                    gone = f"{field.verbose_name}“{name_of(key)}”"
                    yield _Obstacle(f"{_named(needs[pk])}原来的{gone}已被删除，请先恢复它。", key)


def _unique_rules(model: type[Recorded]) -> list[UniqueConstraint]:
    declared = [
        rule for rule in model._meta.constraints if isinstance(rule, UniqueConstraint) and rule.fields
    ]
    return declared + [
        UniqueConstraint(fields=[field.name], name=field.name)
        for field in model.recorded_fields()
        if field.unique
    ]


def _taken(
    plan: Plan, model: type[Recorded], rule: UniqueConstraint, targets: list[Target], actor: Actor
) -> Iterator[_Obstacle]:
    fields = [field for field in model.recorded_fields() if field.name in rule.fields]
    columns = [field.attname for field in fields]
    claims: dict[tuple[Any, ...], list[Target]] = defaultdict(list)
    for target in targets:
        if None not in (values := tuple((target.wanted or {}).get(column) for column in columns)):
            claims[values].append(target)
    for batch in batches(claims, BATCH // len(columns)):
        near = {f"{column}__in": {values[i] for values in batch} for i, column in enumerate(columns)}
        wanted = set(batch)
        for pk, *held in model._base_manager.filter(rule.condition or Q(), **near).values_list(
            "pk", *columns
        ):
            holder = plan.targets.get(key := (model._meta.label_lower, str(pk)))
            gives_way = holder and [(holder.wanted or {}).get(column) for column in columns] != held
            if gives_way or tuple(held) not in wanted:
                continue
            for target in claims[tuple(held)]:
                if target is not holder and _violation(rule, target.as_record()):
                    what = "和".join(str(field.verbose_name) for field in fields)
                    other = titled(actor, model._base_manager.get(pk=pk))
                    reason = f"{_named(target)}原来的{what}已被{other}占用，请先修改或删除后者。"
                    yield _Obstacle(reason, key, columns)


def _broken_checks(model: type[Recorded], targets: list[Target]) -> Iterator[_Obstacle]:
    """Violated check constraints. Only a mix of restored and later values can newly violate one."""
    for target in targets:
        if not (target.now and target.wanted and target.first.before):
            continue
        later = {name.removesuffix("_id") for name in differing(target.wanted, target.first.before)}
        back = {name.removesuffix("_id") for name in differing(target.wanted, target.now)}
        for rule in model._meta.constraints if later else ():
            if isinstance(rule, CheckConstraint) and isinstance(rule.condition, Q):
                involved = rule.condition.referenced_base_fields
                if involved & later and involved & back and (error := _violation(rule, target.as_record())):
                    reason = error.messages[0] if rule.name not in error.messages[0] else ""
                    columns = [f.attname for f in model.recorded_fields() if f.name in involved & later]
                    yield _Obstacle(
                        f"{_named(target)}原来的内容与后来的修改互相矛盾。{reason}", target.key, columns
                    )


def _violation(rule: Any, record: Recorded) -> ValidationError | None:
    record._state.adding = False
    try:
        rule.validate(type(record), record)
    except ValidationError as error:
        return error
    return None


def _named(target: Target) -> str:
    return f"{title_of(target.first.model)}“{titles_of([target.as_change()])[0]}”"
