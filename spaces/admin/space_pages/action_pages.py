"""The pages that move spaces, merge two, and create a floor's rooms."""

from typing import TYPE_CHECKING, Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from spaces.access.staff import actor_of
from spaces.admin.components.pickers import PickerSelect
from spaces.admin.components.posting import summarise
from spaces.admin.components.steps import StepForm, listed, named, step_page
from spaces.admin.guards.lost_updates import refuse_if_changed
from spaces.admin.space_pages.forms import describe_audience
from spaces.admin.space_pages.search import address
from spaces.models import Audience, Space
from spaces.restructuring.merging import Merge, merge_spaces, plan_merge
from spaces.restructuring.moving import move_spaces
from spaces.restructuring.room_ranges import create_rooms, parse_ranges, split_existing

if TYPE_CHECKING:
    from spaces.admin.space_pages.model_admin import SpaceAdmin


def _space_field(model_admin: "SpaceAdmin", request: HttpRequest, picker: str, label: str) -> forms.Field:
    field: Any = forms.ModelChoiceField(
        Space.kept_by(actor_of(request).buildings),
        label=label,
        widget=PickerSelect(Space._meta.get_field("parent"), model_admin.url("choices", picker)),
        error_messages={"invalid_choice": "所选的空间不存在，或者不在你负责的楼栋里。"},
    )
    field.label_from_instance = address
    return field


def move_page(model_admin: "SpaceAdmin", request: HttpRequest, spaces: list[Space]) -> HttpResponse:
    form = StepForm(request)
    form.fields["parent"] = _space_field(model_admin, request, "parent", "移到")
    if not form.is_valid():
        note = "下级空间会一起移动，并跟随新上级的开放范围。绑定的地图点位不会移动。"
        lists = {"所选的空间": listed(spaces)}
        return step_page(model_admin, request, form, "移动空间", note=note, lists=lists, button="确认移动")
    parent = form.cleaned_data["parent"]
    summarise(f"把{named(spaces)}移到“{parent}”" if spaces else "")
    moved = move_spaces(spaces, parent)
    model_admin.message_user(request, f"已把 {len(moved)} 个空间移到“{parent}”。", "success")
    return HttpResponseRedirect(model_admin.level_url(parent.pk))


def partner_page(model_admin: "SpaceAdmin", request: HttpRequest, space: Space) -> HttpResponse:
    form = StepForm(request)
    form.fields["other"] = _space_field(model_admin, request, "any", "另一个空间")
    if form.is_valid():
        plan_merge(space, form.cleaned_data["other"])
        return HttpResponseRedirect(model_admin.url("merge", space.pk, form.cleaned_data["other"].pk))
    return step_page(
        model_admin,
        request,
        form,
        f"合并“{space}”",
        note="同一个地方录入了两次时，可以合并成一个。下一步会显示合并的结果。",
        button="下一步",
        back=model_admin.url("change", space.pk),
    )


def merge_page(model_admin: "SpaceAdmin", request: HttpRequest, one: Space, other: Space) -> HttpResponse:
    form = StepForm(request)
    form.fields["stays"] = forms.TypedChoiceField(
        choices=[(one.pk, one), (other.pk, other)],
        coerce=int,
        error_messages={"required": "请选择保留哪一个。"},
    )
    if form.is_valid():
        refuse_if_changed(request, [one, other])
        stays, goes = (one, other) if form.cleaned_data["stays"] == one.pk else (other, one)
        summary = f"把“{goes}”合并到“{stays}”"
        summarise(summary)
        merge_spaces(stays, goes)
        model_admin.message_user(request, f"已{summary}。", "success")
        return HttpResponseRedirect(model_admin.url("change", stays.pk))
    may_change_campus = actor_of(request).buildings is None
    plans = [plan_merge(*pair, may_change_campus=may_change_campus) for pair in ((one, other), (other, one))]
    names = dict(Audience.objects.values_list("code", "name"))
    outcomes = [_outcome(plan, names) for plan in plans]
    return step_page(
        model_admin,
        request,
        form,
        "合并空间",
        "admin/spaces/space/merge.html",
        note="请选择保留哪一个。合并后，两个空间的名称、房间号和空间ID都能找到保留的那个，开放范围取较严格的。",
        options=[(space, address(space)) for space in (one, other)],
        rows=[(label, [each[label] for each in outcomes]) for label in outcomes[0]],
        button="确认合并",
        back=model_admin.list_url(one),
    )


def _outcome(merge: Merge, audience_names: dict[str, str]) -> dict[str, str]:
    space = merge.result
    following = [f"{len(merge.moved)} 个下级空间"] if merge.moved else []
    following += [
        f"{len(records)} 个{model._meta.verbose_name}" for model, records in merge.followers.items()
    ]
    return {
        "名称": str(space),
        "房间号": space.room_number,
        "别名": "、".join(space.aliases),
        "开放时间": space.hours,
        "电话": space.phone,
        "管理部门": space.department,
        "可办事项": "、".join(space.services),
        "实际开放范围": describe_audience(space, audience_names),
        "地图点位": space.map_poi_id,
        "空间ID": space.space_id,
        "仍然有效的旧ID": "、".join(space.former_ids),
        "转到它名下": "、".join(following),
        "两边都有、一并合并": "、".join(listed([kept for kept, _ in merge.pairs[1:]])),
    }


class RangeForm(StepForm):
    numbers = forms.CharField(
        label="房间号",
        max_length=2000,
        widget=forms.TextInput(attrs={"size": 50, "autofocus": True}),
        help_text="例如 301-320、A101-A110、0301-0312，几段之间用逗号隔开。"
        "带短横线的房间号写成“3-201 到 3-210”。",
    )
    parity = forms.ChoiceField(
        label="单双号", choices=[("all", "全部"), ("odd", "只要单号"), ("even", "只要双号")], initial="all"
    )
    audience = forms.ModelChoiceField(
        Audience.objects.all(), label="开放范围", required=False, empty_label="（不单独设置）"
    )

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        if not self.errors:
            try:
                cleaned["numbers"] = parse_ranges(cleaned["numbers"], cleaned["parity"])
            except ValueError as error:
                raise ValidationError({"numbers": str(error)}) from None
        return cleaned


def range_page(model_admin: "SpaceAdmin", request: HttpRequest, floor: Space) -> HttpResponse:
    form = RangeForm(request)
    back = model_admin.level_url(floor.pk)
    if not form.is_valid():
        note = "已有的房间号会跳过，不会重复创建。"
        return step_page(
            model_admin, request, form, f"在“{floor}”批量创建房间", note=note, button="创建房间", back=back
        )
    new, existing = split_existing(floor, form.cleaned_data["numbers"])
    if new:
        summary = f"在“{floor}”创建 {len(new)} 个房间：{'、'.join(listed(new))}"
        summarise(summary)
        create_rooms(floor, new, form.cleaned_data["audience"])
        model_admin.message_user(request, f"已{summary}。", "success")
    if existing:
        skipped = f"跳过了 {len(existing)} 个已有的房间：{'、'.join(listed(existing))}。"
        model_admin.message_user(request, skipped, "warning")
    return HttpResponseRedirect(back)
