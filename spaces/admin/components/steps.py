"""The intermediate page of an admin action: its form or confirmation."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.http import HttpRequest
from django.template.response import TemplateResponse

from spaces.admin.components.posting import raise_refusal
from spaces.admin.guards.lost_updates import newest_change
from spaces.models import Recorded

CONFIRMED = "post"
MOST_LISTED = 30


class StepForm(forms.Form):
    """Bound only once its own page is sent, not by the list that led to it."""

    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(request.POST if CONFIRMED in request.POST else None, **kwargs)
        self.request = request

    def clean(self) -> dict[str, Any]:
        raise_refusal(self.request)
        return self.cleaned_data


def titles(records: Sequence[Any]) -> list[str]:
    """Takes records of one model, or anything else that has a `str()`."""
    if records and isinstance(records[0], Recorded):
        return type(records[0]).titles(records)
    return [str(record) for record in records]


def listed(records: Sequence[Any]) -> list[str]:
    names = titles(records[:MOST_LISTED])
    return [*names, f"……共 {len(records)} 项"] if len(records) > MOST_LISTED else names


def named(records: Sequence[Any]) -> str:
    """The records as the history's summary calls them."""
    kind, (first,) = records[0]._meta.verbose_name, titles(records[:1])
    return f"{kind}“{first}”" if len(records) == 1 else f"“{first}”等 {len(records)} 项{kind}"


def step_page(
    model_admin: admin.ModelAdmin,
    request: HttpRequest,
    form: forms.Form,
    title: str,
    template: str = "admin/recorded/step.html",
    **context: Any,
) -> TemplateResponse:
    """The template takes `button`, `note` and `lists`, which maps a heading to its lines."""
    request.current_app = model_admin.admin_site.name
    carried = [
        (name, value)
        for name in ("action", "select_across", ACTION_CHECKBOX_NAME)
        for value in request.POST.getlist(name)
    ]
    return TemplateResponse(
        request,
        template,
        {
            **model_admin.admin_site.each_context(request),
            "opts": model_admin.opts,
            "title": title,
            "form": form,
            "media": model_admin.media + form.media,
            "carried": carried,
            "seen": newest_change(request),
            "back": request.get_full_path(),
            **context,
        },
    )
