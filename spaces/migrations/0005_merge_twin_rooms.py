"""A double click could store a room without a number twice. A floor may also really have two 洗手间.

So two are merged only where the history shows the double click, and only if the one that goes was never
changed or used since. Its `space_id` then finds the other, and the history gets the edit.
"""

import secrets
from datetime import timedelta
from itertools import pairwise
from typing import Any

from django.db import migrations
from django.db.models import Count, F

DOUBLE_CLICK = timedelta(seconds=10)
MODEL = "spaces.space"
SAME_PLACE = ("parent_id", "type", "name", "room_number")


def double_clicks(changes: Any, edits: Any) -> list[list[Any]]:
    """Lists of the changes by which one account, in one moment, added the same space again and again."""
    single = edits.filter(user__isnull=False, reverts=None, summary__startswith="新增空间")
    single = single.annotate(size=Count("changes")).filter(size=1).values("pk")
    added = changes.filter(model=MODEL, before__isnull=True, change_set__in=single).select_related(
        "change_set"
    )
    runs: list[list[Any]] = []
    for one, other in pairwise(added.order_by("change_set__user", "pk")):
        first, second = one.change_set, other.change_set
        is_repeat = first.user_id == second.user_id and second.made_at - first.made_at <= DOUBLE_CLICK
        if is_repeat and one.after | {"space_id": ""} == other.after | {"space_id": ""}:
            if not (runs and runs[-1][-1] is one):
                runs.append([one])
            runs[-1].append(other)
    return runs


def journal_values(space: Any) -> dict[str, Any]:
    fields = (field for field in space._meta.fields if field.editable and not field.primary_key)
    return {field.attname: getattr(space, field.attname) for field in fields}


def is_untouched(space: Any, changes: Any) -> bool:
    relations = (
        it for it in space._meta.get_fields(include_hidden=True) if it.auto_created and not it.concrete
    )
    is_used = any(
        it.related_model._base_manager.using(changes.db).filter(**{it.field.name: space.pk}).exists()
        for it in relations
    )
    return not is_used and changes.filter(model=MODEL, record=str(space.pk)).count() == 1


def remove_leaf(spaces: Any, key: int) -> None:
    """And closes its gap in django-mptt's columns."""
    leaf = spaces.get(pk=key)
    tree = spaces.filter(tree_id=leaf.tree_id)
    leaf.delete()
    tree.filter(lft__gt=leaf.rght).update(lft=F("lft") - 2)
    tree.filter(rght__gt=leaf.rght).update(rght=F("rght") - 2)


def merge_twins(apps: Any, schema_editor: Any) -> None:
    spaces, changes, edits, versions = (
        apps.get_model("spaces", name)._base_manager.using(schema_editor.connection.alias)
        for name in ("Space", "Change", "ChangeSet", "DataVersion")
    )
    notes = []
    for run in double_clicks(changes, edits):
        first = run[0]
        twins = spaces.filter(
            pk__in=[it.record for it in run], **{name: first.after[name] for name in SAME_PLACE}
        )
        twins = sorted(twins, key=lambda space: (is_untouched(space, changes), space.pk))
        if not (going := [space for space in twins[1:] if is_untouched(space, changes)]):
            continue
        kept, before = twins[0], journal_values(twins[0])
        # Whatever was typed for the twins still finds the one that stays.
        aliases = list(dict.fromkeys([*kept.aliases, *going[0].aliases]))
        merged = {"aliases": aliases, "former_ids": [*kept.former_ids, *(it.space_id for it in going)]}
        about = {"model": MODEL, "label": first.label, "part": first.part}
        for space in going:
            notes.append(about | {"record": str(space.pk), "before": journal_values(space), "after": None})
            remove_leaf(spaces, space.pk)
        spaces.filter(pk=kept.pk).update(**merged)
        notes.append(about | {"record": str(kept.pk), "before": before, "after": before | merged})
    if notes:
        edit = edits.create(author="系统升级", summary="合并重复保存的空间")
        for note in notes:
            changes.create(change_set=edit, **note)
        versions.update(value=secrets.token_hex(16))


class Migration(migrations.Migration):
    dependencies = [("spaces", "0004_submission")]

    operations = [migrations.RunPython(merge_twins, migrations.RunPython.noop)]
