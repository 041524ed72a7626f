"""Sets the same values on many records."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db import models
from django.http import HttpRequest, HttpResponse

from spaces.admin.components.forms import MomentField, checkboxes
from spaces.admin.components.posting import summarise
from spaces.admin.components.steps import StepForm, listed, named, step_page
from spaces.admin.guards.questions import question_phone
from spaces.edits import editing
from spaces.models import Recorded

UNCHANGED = ("", "（不修改）")


class BulkForm(StepForm):
    """A field that is left empty stays as it is; emptying one is asked for separately."""

    def __init__(self, request: HttpRequest, fields: Sequence[models.Field]) -> None:
        super().__init__(request)
        self.model_fields = {field.name: field for field in fields}
        self.fields.update((field.name, _optional(field)) for field in fields)
        if clearable := [(field.name, field.verbose_name) for field in fields if field.blank]:
            self.fields["clear"] = clear = checkboxes("清空")
            clear.choices = clearable
        self.values: dict[str, Any] = {}

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        for name, field in self.model_fields.items():
            value = cleaned.get(name)
            if name in cleaned.get("clear", ()):
                if value not in (None, ""):
                    self.add_error(name, "不能既填写又清空。")
                self.values[name] = None if field.null else ""
            elif value not in (None, ""):
                try:
                    self.values[name] = value if field.is_relation else field.clean(value, None)
                except ValidationError as error:
                    self.add_error(name, error)
        if not self.errors and not self.has_changed():
            raise ValidationError("请至少填写一项。")
        return cleaned

    def clean_phone(self) -> str:
        question_phone(self.request, self.cleaned_data["phone"])
        return self.cleaned_data["phone"]

    def check_saved(self, records: Sequence[Any]) -> None:
        """Raises ValidationError if the changed records, once all are written, may not stay so."""

    def apply(self, record: Any) -> None:
        for name, value in self.values.items():
            setattr(record, name, value)

    def changed_labels(self) -> str:
        names = [name for name in self.fields if name in {*self.values, *self.changed_data} - {"clear"}]
        return "、".join(str(self.fields[name].label) for name in names)


def _optional(field: models.Field) -> forms.Field:
    label = str(field.verbose_name)
    if isinstance(field, models.BooleanField):
        choices = [UNCHANGED, ("yes", "是"), ("no", "否")]
        return forms.TypedChoiceField(label=label, required=False, choices=choices, coerce="yes".__eq__)
    if isinstance(field, models.DateTimeField):
        return MomentField(label=label, is_end=field.name == "ends")
    if isinstance(field, models.ForeignKey):
        records = field.remote_field.model._default_manager.all()
        return forms.ModelChoiceField(records, label=label, required=False, empty_label=UNCHANGED[1])
    if field.choices:
        return forms.ChoiceField(label=label, required=False, choices=[UNCHANGED, *field.flatchoices])
    return forms.CharField(label=label, required=False, max_length=field.max_length)


def edit_in_bulk(
    model_admin: admin.ModelAdmin, request: HttpRequest, records: Sequence[Recorded], form: BulkForm
) -> HttpResponse | None:
    kind = model_admin.opts.verbose_name
    if not form.is_valid():
        return step_page(
            model_admin,
            request,
            form,
            f"批量修改 {len(records)} 项{kind}",
            note="只填要修改的项，没填的保持原样。",
            lists={f"所选的{kind}": listed(records)},
            button="保存修改",
        )
    changed = []
    for record in records:
        before = record.recorded_values()
        form.apply(record)
        if record.recorded_values() != before:
            changed.append(record)
    if changed:
        summarise(f"批量修改{named(changed)}：{form.changed_labels()}")
        with editing() as edit:
            edit.update(changed)
        form.check_saved(changed)
    rest = f"，另外 {len(records) - len(changed)} 项原本就是这样" if len(changed) < len(records) else ""
    model_admin.message_user(request, f"已修改 {len(changed)} 项{kind}{rest}。", "success")
    return None
