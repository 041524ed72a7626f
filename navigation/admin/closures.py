from collections.abc import Sequence
from copy import deepcopy
from datetime import datetime
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils import timezone

from navigation.admin.editor import on_the_plan
from navigation.admin.poi_search import LOCATION, POI_PICKER, pois_matching
from navigation.models import Closure, Poi
from spaces import snapshot
from spaces.admin.components.base import RecordedAdmin
from spaces.admin.components.bulk_edit import BulkForm
from spaces.admin.components.filters import BuildingFilter, FloorFilter
from spaces.admin.components.forms import MomentField, RecordedForm
from spaces.admin.components.posting import summarise
from spaces.admin.components.steps import StepForm, listed, named, step_page, titles
from spaces.admin.guards.questions import question
from spaces.directory import Directory
from spaces.edits import editing
from spaces.history.describing import moment

STATES = {"now": "封闭中", "later": "未开始", "over": "已结束"}


class TitledList(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        records: list[Any] = list(self.result_list)
        for record, title in zip(records, titles(records), strict=True):
            record.list_title = title


class JoinsPois(RecordedAdmin):
    """The admin of records that have a `from_poi` and a `to_poi`."""

    pickers = {"from_poi": POI_PICKER, "to_poi": POI_PICKER}
    placed_by = ["from_poi__location", "to_poi__location"]
    list_select_related = ()

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).prefetch_related(f"from_poi__{LOCATION}", f"to_poi__{LOCATION}")

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return TitledList

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        if record := super().get_object(request, object_id, from_field):
            (record.shown_as,) = titles([record])
        return record

    def save_model(self, request: HttpRequest, obj: Any, form: forms.ModelForm, change: bool) -> None:
        (obj.shown_as,) = titles([obj])
        super().save_model(request, obj, form, change)

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, search_term: str) -> Any:
        if not (text := search_term.strip()):
            return queryset, False
        pois = pois_matching(request, text)
        own = Q((f"{self.search_fields[0]}__icontains", text))
        return queryset.filter(own | Q(from_poi__in=pois) | Q(to_poi__in=pois)), False

    @admin.display(description="连着")
    def landmarks(self, record: Any) -> str:
        """The ends by the names that staff know them by."""
        directory = snapshot.current().directory
        ends = [poi for poi in (record.from_poi, record.to_poi) if poi]
        names = [poi.name or _rooms_at(poi, directory) for poi in ends]
        return "、".join(dict.fromkeys(filter(None, names)))


def _in_state(state: str) -> Q:
    now = timezone.now()
    later, over = Q(starts__gt=now), Q(ends__lte=now)
    return {"now": ~later & ~over, "later": later, "over": over}.get(state, Q())


class StateFilter(admin.SimpleListFilter):
    title = "状态"
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(STATES.items())

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        return queryset.filter(_in_state(self.value() or ""))


def _question_past(request: HttpRequest, ends: datetime | None) -> None:
    if ends and ends <= timezone.now():
        advice = "这条封闭不会影响任何路线。请核对日期，尤其是年份；确实如此，请勾选确认。"
        question(request, "结束时间确实已经过去", f"结束时间 {moment(ends)} 已经过去，{advice}")


class ClosureForm(RecordedForm):
    def clean_ends(self) -> datetime | None:
        if "ends" in self.changed_data:
            _question_past(self.request, self.cleaned_data["ends"])
        return self.cleaned_data["ends"]


class ClosureBulkForm(BulkForm):
    def clean_ends(self) -> datetime | None:
        _question_past(self.request, self.cleaned_data["ends"])
        return self.cleaned_data["ends"]

    def check_saved(self, records: Sequence[Closure]) -> None:
        for closure in records if "starts" in self.values else ():
            closure.refuse_twin()


@admin.register(Closure)
class ClosureAdmin(JoinsPois):
    form = ClosureForm
    bulk_form = ClosureBulkForm
    list_display = ["title", "state", "starts", "ends", on_the_plan]
    list_filter = [StateFilter, BuildingFilter, FloorFilter]
    search_fields = ["reason"]
    search_help_text = "可按原因、点位或楼栋查找。"
    ordering = ["-pk"]
    fields = ["from_poi", "to_poi", "reason", "starts", "ends"]
    actions = ["reopen", "bulk_edit", "delete_selected"]
    bulk_fields = ("reason", "starts", "ends")

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name in ("starts", "ends"):
            return deepcopy(ClosingForm.base_fields[db_field.name])
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    @admin.display(description="封闭")
    def title(self, closure: Any) -> str:
        return str(closure.list_title)

    @admin.display(description="状态")
    def state(self, closure: Closure) -> str:
        now = timezone.now()
        if closure.ends and closure.ends <= now:
            return STATES["over"]
        return STATES["later" if closure.starts and closure.starts > now else "now"]

    @admin.action(description="立即解除封闭", permissions=["change"])
    def reopen(self, request: HttpRequest, closures: QuerySet) -> None:
        in_force = list(closures.filter(_in_state("now")))
        if not in_force:
            raise ValidationError("所选的封闭现在都没有生效。还没开始的封闭可以直接删除。")
        for closure in in_force:
            closure.end_now()
        summarise(f"解除{named(in_force)}")
        with editing() as edit:
            edit.update(in_force)
        self.message_user(request, f"已解除 {len(in_force)} 处封闭。", "success")


class ClosingForm(StepForm):
    reason = forms.CharField(label="原因", max_length=200, required=False)
    starts = MomentField(label="开始时间", is_end=False, help_text="留空则立即开始。")
    ends = MomentField(
        label="结束时间", is_end=True, help_text="只填日期则含当天。留空则一直封闭，直到解除。"
    )

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        if (ends := cleaned.get("ends")) and "starts" in cleaned:
            if ends <= (cleaned["starts"] or timezone.now()):
                advice = "" if cleaned["starts"] else "它已经过去了，请核对日期。"
                raise ValidationError({"ends": f"结束时间须晚于开始时间。{advice}"})
            _question_past(self.request, ends)
        return cleaned


def closing_page(
    model_admin: RecordedAdmin,
    request: HttpRequest,
    records: Sequence[Any],
    ends: Sequence[tuple[Poi, Poi | None]],
) -> HttpResponse:
    """Closes the chosen POIs or paths, whose ends are given."""
    form, kind = ClosingForm(request), model_admin.opts.verbose_name
    if not (form.is_valid() and records):
        note = "封闭期间，路线会绕开这里。"
        lists = {f"所选的{kind}": listed(records)}
        return step_page(model_admin, request, form, f"封闭{kind}", note=note, lists=lists, button="确认封闭")
    starts = form.cleaned_data["starts"]
    values = {**form.cleaned_data, "starts": starts or timezone.now().replace(microsecond=0)}
    distinct = {frozenset(pair): pair for pair in ends}.values()
    asked = [Closure(from_poi=one, to_poi=other, **values) for one, other in distinct]
    same = Q(starts=starts) if starts else _in_state("now")
    new = [it for it in asked if not it.at_same_place().filter(same, reason=it.reason, ends=it.ends).exists()]
    if new:
        for closure in new:
            closure.refuse_twin()
        verb = "预定封闭" if starts and starts > timezone.now() else "封闭"
        summarise(f"{verb}{named(records)}")
        with editing() as edit:
            edit.add(new)
        model_admin.message_user(request, f"已{verb}{named(records)}。", "success")
    if len(new) < len(asked):
        skipped = f"有 {len(asked) - len(new)} 处已经有同样的封闭，没有重复添加。"
        model_admin.message_user(request, skipped, "warning")
    return HttpResponseRedirect(reverse("admin:navigation_closure_changelist"))


def _rooms_at(poi: Poi, directory: Directory) -> str:
    """Not a room that is bound to it from another building, which the reader may not keep."""
    holder = directory.by_pk.get(poi.location_id or 0)
    bound = directory.by_poi.get(poi.poi_id, ())
    return "、".join(place.name for place in bound if not holder or place.part == holder.part)
