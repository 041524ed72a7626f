"""Asks staff to confirm a value that is probably a mistake. The form comes back with a checkbox."""

import hashlib

from django.core.exceptions import ValidationError
from django.http import HttpRequest

from spaces.details.phones import is_like_a_phone

CONFIRMED = "confirmed_questions"


def question(request: HttpRequest, label: str, *messages: str) -> None:
    """Raises ValidationError unless the box, which `label` names, was ticked for these very messages."""
    mark = hashlib.sha256(repr(messages).encode()).hexdigest()[:16]
    is_confirmed = mark in request.POST.getlist(CONFIRMED)
    # For admin/recorded/guards.html. A ticked box is shown again if something else fails.
    vars(request).setdefault("questions", {})[mark] = {"label": label, "is_confirmed": is_confirmed}
    if not is_confirmed:
        raise ValidationError(list(messages))


def question_phone(request: HttpRequest, phone: str) -> None:
    if phone and not is_like_a_phone(phone):
        advice = f"“{phone}”不像电话号码。请改正，如 021-5550-0110；确实要这样写，请勾选确认后再保存。"
        question(request, f"电话就写“{phone}”", advice)
