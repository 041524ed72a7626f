from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone

from assistant.skills.outing.planning.values import DIETS, SCENES
from assistant.skills.outing.records.capacity import is_fresh
from assistant.skills.outing.tables.cells import sentences
from spaces.admin.components.forms import LONGEST_LINE, LinesField, RecordedForm, RowForm


class SentencesField(forms.CharField):
    widget = forms.Textarea(attrs={"rows": 3, "cols": 60})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        lines = sentences(super().clean(value))
        if any(len(line) > LONGEST_LINE for line in lines):
            raise ValidationError(f"每行最多 {LONGEST_LINE} 个字。")
        return lines

    def has_changed(self, initial: Any, data: Any) -> bool:
        return list(initial or []) != sentences(data or "")


def _boxes(label: str, names: dict[str, str], help_text: str) -> forms.Field:
    return forms.MultipleChoiceField(
        label=label, choices=names, required=False, help_text=help_text, widget=forms.CheckboxSelectMultiple
    )


class VenueForm(RecordedForm):
    scenes = _boxes("适合场景", SCENES, "都不勾表示都适合。")
    diets = _boxes("可满足的饮食要求", DIETS, "用户提出的要求都勾上了，才会推荐来这里吃饭。")
    tags = LinesField(label="标签", required=False, help_text="用户会说的词，如 手作、火锅。每行一个。")
    tips = SentencesField(label="小贴士", required=False, help_text="每行一条。")


class QueueRowForm(RowForm):
    """A queue that went stale shows as empty, so that typing the same number again counts."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not is_fresh(self.instance.queue_set_at, timezone.now()):
            self.initial["queue_minutes"] = None
