"""Autocompletes.

Django's own need the right to view the other model, which a desk keeper lacks for spaces, and label a choice
by its name alone, which many rooms share.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.contrib import admin
from django.contrib.admin.widgets import AutocompleteSelect
from django.db import models
from django.http import HttpRequest, JsonResponse

PAGE_SIZE = 20
LAST_PAGE = 500


@dataclass(frozen=True)
class Picker:
    find: Callable[[HttpRequest, str, slice], list[Any]]
    """The records within the slice of those that the user may choose and that match the text."""
    label: Callable[[Any], str]
    key: str = "pk"

    def answer(self, request: HttpRequest) -> JsonResponse:
        try:
            page = min(max(int(request.GET.get("page", "")), 1), LAST_PAGE)
        except ValueError:
            page = 1
        text = request.GET.get("term", "").replace("\0", "").strip()
        found = self.find(request, text, slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE + 1))
        results = [
            {"id": str(getattr(each, self.key)), "text": self.label(each)} for each in found[:PAGE_SIZE]
        ]
        return JsonResponse({"results": results, "pagination": {"more": len(found) > PAGE_SIZE}})


class PickerSelect(AutocompleteSelect):
    def __init__(self, field: models.Field, url: str) -> None:
        super().__init__(field, admin.site, attrs={"data-width": "32em"})
        self.url = url

    def get_url(self) -> str:
        return self.url

    def optgroups(self, name: str, value: Any, attr: Any = None) -> Any:
        # Django would pass a posted value that is no key on to the database.
        return super().optgroups(name, [key for key in value if re.fullmatch(r"[0-9]{1,18}", key)], attr)
