from typing import Any

from django import template
from django.contrib.auth.models import User

from assistant.skills.travel.admin.base import name_of
from assistant.skills.travel.models import Booking
from assistant.skills.travel.records.approvals import approvals_for
from assistant.skills.travel.records.bookings import UNSETTLED
from assistant.skills.travel.records.officials import CANCEL_BOOKINGS, DECIDE, Official
from assistant.skills.travel.records.statuses import ApprovalStatus

APPROVALS_SHOWN = 8

register = template.Library()


@register.inclusion_tag("admin/travel/waiting.html")
def travel_waiting(account: User) -> dict[str, Any]:
    """The front page's panel of what waits for this member of staff."""
    official = Official.of_account(account)
    panel: dict[str, Any] = {}
    if official.may(DECIDE):
        pending = (
            approvals_for(official).filter(status=ApprovalStatus.PENDING).order_by("departure_date", "pk")
        )
        panel["approvals"] = pending.annotate(applicant_name=name_of("order__user"))[:APPROVALS_SHOWN]
        panel["pending"] = pending.count()
    if official.may(CANCEL_BOOKINGS):
        panel["unsettled"] = Booking.objects.filter(UNSETTLED).count()
    # Whoever keeps the campus has a front page without it, and may have no use for travel at all.
    has_work = panel.get("pending") or panel.get("unsettled")
    return {**panel, "is_shown": has_work or (bool(panel) and not official.may("spaces.view_space"))}
