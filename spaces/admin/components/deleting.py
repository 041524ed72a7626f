"""The page that confirms a deletion: what else would be deleted, or what blocks it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db import models
from django.http import HttpRequest, HttpResponse

from spaces.access.own_buildings import split_off
from spaces.access.staff import COMMAND_LINE, Actor, actor_of
from spaces.admin.components.posting import summarise
from spaces.admin.components.steps import MOST_LISTED, StepForm, listed, named, step_page
from spaces.edits import editing
from spaces.models import Recorded


@dataclass
class Removal:
    records: models.QuerySet
    along: list[Sequence[Recorded]] = field(default_factory=list)
    """The dependent records that are deleted too, grouped by model, in the order of deleting."""
    obstacles: dict[str, list[str]] = field(default_factory=dict)
    warnings: dict[str, list[str]] = field(default_factory=dict)

    def find_users(self, actor: Actor = COMMAND_LINE) -> None:
        """Adds as obstacles the records that protect these and would stay."""
        model, keys = self.records.model, self.records.values("pk")
        going = {type(group[0]) for group in self.along if group}
        for relation in model._meta.related_objects:
            user = relation.related_model
            if relation.on_delete is not models.PROTECT or user in going:
                continue
            users = user._base_manager.filter(**{f"{relation.field.name}__in": keys})
            users = users.exclude(pk__in=keys) if user is model else users
            if found := list(users.select_related(*getattr(user, "located_through", ()) or [None])):
                heading = f"它还是以下{user._meta.verbose_name}的“{relation.field.verbose_name}”"
                own, others = split_off(actor, found)
                self.obstacles[heading] = listed(own) + others


class DeleteForm(StepForm):
    def __init__(self, request: HttpRequest, along: Sequence[Sequence[Recorded]]) -> None:
        super().__init__(request)
        if any(along):
            keys = [sorted(record.pk for record in group) for group in along]
            # The checkbox's value is a hash of these records, so one added meanwhile is confirmed anew.
            mark = hashlib.sha256(repr(keys).encode()).hexdigest()[:16]
            counts = "、".join(f"{len(group)} 条{group[0]._meta.verbose_name}" for group in along if group)
            self.fields["along"] = forms.MultipleChoiceField(
                label="请确认",
                choices=[(mark, f"同时删除上面的 {counts}")],
                widget=forms.CheckboxSelectMultiple,
                error_messages={
                    "required": "请先勾选，确认它们可以一起删除。",
                    "invalid_choice": "要一起删除的内容刚刚有变化，请核对后重新勾选。",
                },
            )


def _with_ids(group: Sequence[Recorded]) -> list[str]:
    """Lists the dependent records with their ids in the tables, so that staff can look them up."""
    lines = listed(group)
    for index, record in enumerate(group[:MOST_LISTED] if group[0].has_titles else ()):
        lines[index] += f"（{record}）"
    return lines


def confirm_removal(
    model_admin: admin.ModelAdmin, request: HttpRequest, removal: Removal, **context: Any
) -> HttpResponse | None:
    """The page to show, or None once the records are deleted."""
    removal.find_users(actor_of(request))
    records = list(removal.records)
    kind = model_admin.opts.verbose_name
    form = DeleteForm(request, removal.along)
    if not records:
        raise ValidationError("所选的记录已经不存在。")
    if removal.obstacles:
        note = f"{named(records)}现在不能删除，原因如下。"
        return step_page(
            model_admin,
            request,
            StepForm(request),
            f"不能删除{kind}",
            note=note,
            lists=removal.obstacles,
            **context,
        )
    if not form.is_valid():
        lists = {f"将删除的{kind}": listed(records), **removal.warnings}
        for group in filter(None, removal.along):
            lists[f"将一起删除的{group[0]._meta.verbose_name}"] = _with_ids(group)
        note = "删除后可以在“修改记录”里撤销。"
        return step_page(
            model_admin, request, form, f"删除{kind}", note=note, lists=lists, button="确认删除", **context
        )
    summary = f"删除{named(records)}"
    summarise(summary)
    with editing() as edit:
        for group in (*removal.along, records):
            edit.remove(group)
    model_admin.message_user(request, f"已{summary}。", "success")
    return None
