"""What every form of campus data checks, and the fields that several of them share."""

from datetime import datetime, time, timedelta
from typing import Any

from django import forms
from django.contrib.admin.widgets import AdminSplitDateTime
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from spaces.access.own_buildings import ELSEWHERE, outside
from spaces.access.staff import actor_of
from spaces.admin.components.posting import raise_refusal
from spaces.admin.guards.questions import question_phone
from spaces.models import Audience, Recorded
from spaces.models.tree import COLUMNS
from spaces.tables.sheets import cells

HOURS_HELP = "例如“08:00-20:00”或“周一至周五 08:00-17:00”。留空表示全天。"
LONGEST_LINE = 200


def _mask_labels(field: Any, unseen: set[Any]) -> None:
    label = field.label_from_instance
    field.label_from_instance = lambda record: f"（{ELSEWHERE}）" if record.pk in unseen else label(record)


class RecordedForm(forms.ModelForm):
    request: HttpRequest

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        buildings = actor_of(self.request).buildings
        for name, field in self.fields.items():
            if isinstance(field, forms.ModelChoiceField) and field.queryset is not None:
                model = field.queryset.model
                if buildings is not None and issubclass(model, Recorded) and model is not Audience:
                    # The stored value stays a valid choice, such as the campus of the editor's building,
                    # which they cannot edit.
                    stored = model._base_manager.filter(pk=self.instance.serializable_value(name))
                    field.queryset &= model.kept_by(buildings) | stored
                    keys = list(stored.values_list("pk", flat=True))
                    if unseen := outside(actor_of(self.request), model, keys):
                        _mask_labels(field, unseen)

    def clean(self) -> dict[str, Any] | None:
        self.check_not_refused()
        return super().clean()

    def check_not_refused(self) -> None:
        raise_refusal(self.request)

    def clean_phone(self) -> str:
        if "phone" in self.changed_data:
            question_phone(self.request, self.cleaned_data["phone"])
        return self.cleaned_data["phone"]

    def _post_clean(self) -> None:
        # The model's rules would only repeat, less clearly, that a field is missing or wrong.
        if self.errors:
            return
        try:
            super()._post_clean()  # type: ignore[misc]
            if not self.errors:
                # Django skips every constraint that involves a field which the form leaves out.
                self.instance.validate_constraints(exclude=set(COLUMNS))
        except ValidationError as error:
            self.add_error(None, error.messages)

    def add_error(self, field: str | None, error: Any) -> None:
        if not getattr(error, "error_dict", {}).keys() <= {*self.fields, "__all__"}:
            error = error.messages
        super().add_error(field, error)


class RowForm(RecordedForm):
    """A row of a list. One that the clerk left alone is not saved, whoever changed it meanwhile."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.show_hidden_initial = True

    def check_not_refused(self) -> None:
        if self.instance._state.adding:
            raise ValidationError("这一行已被删除，或者不归你维护。请重新打开列表。")
        if self.has_changed():
            super().check_not_refused()


class LinesField(forms.CharField):
    """A list of texts, one a line. A table's separators split too, so that an export reads back alike."""

    widget = forms.Textarea(attrs={"rows": 4, "cols": 40})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(cells.joined([line]) for line in value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        lines = cells.items("|".join(super().clean(value).splitlines()))
        if any(len(line) > LONGEST_LINE for line in lines):
            raise ValidationError(f"每行最多 {LONGEST_LINE} 个字。")
        return lines

    def has_changed(self, initial: Any, data: Any) -> bool:
        return list(initial or []) != cells.items("|".join((data or "").splitlines()))


class MomentField(forms.SplitDateTimeField):
    """As in a table, the time may be left out, and an end then includes its day."""

    widget = AdminSplitDateTime

    def __init__(self, *, is_end: bool, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)
        self.is_end = is_end

    def compress(self, data_list: Any) -> datetime | None:
        if data_list and data_list[0] and data_list[1] is None:
            day = data_list[0]
            data_list = [day + timedelta(days=self.is_end and day < day.max), time.min]
        return super().compress(data_list)


def checkboxes(label: str, help_text: str = "") -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label, help_text=help_text, required=False, widget=forms.CheckboxSelectMultiple
    )
