"""Pages for records that only the app's own writers change: a list, and one page with buttons."""

from collections.abc import Callable
from typing import Any, cast

from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import OuterRef, Subquery
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import reverse

from assistant.skills.travel.models import Order, Profile
from assistant.skills.travel.records import policy
from assistant.skills.travel.records.officials import Official
from assistant.skills.travel.records.refusals import Invalid, Refusal
from assistant.skills.travel.records.trip import Trip
from spaces.admin.components.read_only import ReadOnlyAdmin


def official_of(request: HttpRequest) -> Official:
    return Official.of_account(cast(User, request.user))


def name_of(user_field: str) -> Subquery:
    return Subquery(Profile.objects.filter(user=OuterRef(user_field)).values("name"))


def trip_facts(order: Order, trip: Trip) -> dict[str, Any]:
    limits = policy.limits_of(order.user, trip.destination)
    return {
        "order": order,
        "trip": trip,
        "profile": Profile.objects.filter(user=order.user).first(),
        "limits": limits,
        "breaches": policy.check(limits, days=trip.days),
    }


def attempt(request: HttpRequest, form: BaseForm, write: Callable[[], str]) -> bool:
    """`write` returns its message of success. A refusal goes to the form, which keeps what was typed."""
    if not form.is_valid():
        return False
    try:
        messages.success(request, write())
    except Refusal as refusal:
        field = refusal.field if isinstance(refusal, Invalid) and refusal.field in form.fields else None
        form.add_error(field, str(refusal))
    except ValidationError as error:
        form.add_error(None, error)
    return not form.errors


class PageAdmin(ReadOnlyAdmin):
    actions = None
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    class Media:
        css = {"all": ["travel/admin.css"]}

    def record_view(self, request: HttpRequest, record: Any) -> HttpResponse:
        raise NotImplementedError

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": self.opts.verbose_name})

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        record = None if "\0" in unquote(object_id) else self.get_object(request, unquote(object_id))
        if record is None:
            messages.warning(request, f"没有找到这条{self.opts.verbose_name}，或者它已不需要你处理。")
            return self.redirect("changelist")
        return self.record_view(request, record)

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        return self.redirect("change", object_id)

    def redirect(self, page: str, *args: Any) -> HttpResponse:
        return HttpResponseRedirect(reverse(f"admin:travel_{self.opts.model_name}_{page}", args=args))

    def page(self, request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
        request.current_app = self.admin_site.name
        shared = {**self.admin_site.each_context(request), "opts": self.opts, "title": title}
        return TemplateResponse(request, f"admin/travel/{template}.html", shared | context)


class TripAdmin(PageAdmin):
    """Its queryset has `applicant_id` and `applicant_name`."""

    @admin.display(description="申请人", ordering="applicant_id")
    def applicant(self, record: Any) -> str:
        return (
            f"{record.applicant_name}（{record.applicant_id}）"
            if record.applicant_name
            else record.applicant_id
        )

    @admin.display(description="行程", ordering="destination")
    def route(self, record: Any) -> str:
        return f"{record.departure_city} → {record.destination}"

    @admin.display(description="日期", ordering="departure_date")
    def dates(self, record: Any) -> str:
        return f"{record.departure_date} 至 {record.return_date}"
