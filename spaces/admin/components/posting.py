"""Runs an admin view as one edit, and shows its page again when the edit is refused."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from spaces.access.staff import actor_of
from spaces.admin.components.refusals import REFUSALS, explain
from spaces.admin.guards.lost_updates import question_overwrites
from spaces.edits import editing


@dataclass
class _Attempt:
    refusal: list[str]
    """Why the attempt before this one failed."""
    reports: list[Callable[[], Any]] = field(default_factory=list)


def run_as_edit(request: HttpRequest, summary: str, view: Callable[[], HttpResponse]) -> HttpResponse:
    """A refused edit is rolled back and the view runs once more.

    Its form then fails through `raise_refusal`, so the page comes back with the reason and all that was
    typed. A view that has no form is refused again, and the reason becomes a message.
    """
    if request.method != "POST":
        return view()
    refusal: list[str] = []
    for _ in range(2):
        attempt = vars(request)["attempt"] = _Attempt(refusal)
        try:
            with editing(actor_of(request), summary) as edit:
                response = view()
                question_overwrites(request, edit.changes)
        except REFUSALS as error:
            if isinstance(error, PermissionDenied) and not error.args:
                raise
            refusal = explain(error)
        else:
            for report in attempt.reports:
                report()
            return response
        finally:
            del vars(request)["attempt"]
    messages.error(request, " ".join(refusal))
    return HttpResponseRedirect(request.get_full_path())


def raise_refusal(request: HttpRequest) -> None:
    attempt = vars(request).get("attempt")
    if attempt and attempt.refusal:
        raise ValidationError(attempt.refusal)


def when_saved(request: HttpRequest, report: Callable[[], Any]) -> None:
    """Holds back a message of success until the edit has been accepted."""
    if attempt := vars(request).get("attempt"):
        attempt.reports.append(report)
    else:
        report()


def summarise(summary: str) -> None:
    """Names the open edit in the history."""
    with editing() as edit:
        edit.summary = summary
