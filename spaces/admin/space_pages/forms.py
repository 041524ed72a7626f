"""The form of one space, and of many at once."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.db.models import Field
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

from spaces.admin.components.bulk_edit import UNCHANGED, BulkForm
from spaces.admin.components.forms import LinesField, RecordedForm, checkboxes
from spaces.admin.guards.questions import question
from spaces.admin.space_pages.findability import disabled_by
from spaces.floors import parse_floor
from spaces.models import Role, Space
from spaces.models.space import TYPE_NAMES, only_campus
from spaces.places import CONTAINERS, PRIVATE, PUBLIC, SpaceType
from spaces.resolver import category_of
from spaces.restructuring.merging import restrictions
from spaces.tables.category_names import READABLE_NAMES, category_name

_HOURS_HELP = "例如“周一至周五 08:00-17:00”。到达时不开放会提醒，但不影响路线。留空显示“暂无”。"
ROOM_TYPES = [pair for pair in TYPE_NAMES.items() if pair[0] not in CONTAINERS]


def describe_audience(space: Space, names: Mapping[str, str]) -> str:
    if disabled := disabled_by(space):
        return "已停用" + ("" if disabled is space else f"（随{disabled}）")
    limits = restrictions(space)
    if PRIVATE in limits:
        limits = {PRIVATE: limits[PRIVATE]}
    told = (names[code] + ("" if setter is space else f"（随{setter}）") for code, setter in limits.items())
    return "且".join(told) or names[PUBLIC]


class CategoryInput(forms.TextInput):
    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> Any:
        box = super().render(name, category_name(value), {**(attrs or {}), "list": "categories"})
        words = format_html_join(
            "", '<option value="{}">', ([word] for word in reversed(READABLE_NAMES.values()))
        )
        return format_html('{}<datalist id="categories">{}</datalist>', box, words)


class CategoryField(forms.CharField):
    """Shows and takes the Chinese word for a category that has one."""

    widget = CategoryInput

    def __init__(self) -> None:
        help_text = "例如厕所、打印机，用来回答“最近的……在哪”。也可以填列表里没有的。"
        super().__init__(label="设施类别", required=False, max_length=50, help_text=help_text)

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        return category_of(text) or text

    def has_changed(self, initial: Any, data: Any) -> bool:
        return self.to_python(data) not in map(self.to_python, (initial, category_name(initial)))


class SpaceForm(RecordedForm):
    aliases = LinesField(label="别名", required=False, help_text="师生对它的其他叫法，每行一个。")
    services = LinesField(label="可办事项", required=False, help_text="每行一项，如“补办校园卡”“取快递”。")
    category = CategoryField()
    # Not a checkbox, which would switch the space off when a form is sent without this field.
    enabled = forms.NullBooleanField(
        label="是否启用",
        widget=forms.Select(choices=[(True, "启用"), (False, "停用")]),
        help_text="停用后资料保留，但不再提供查找和导航。",
    )
    usual_start_for = checkboxes("作为常用起点的角色", "这些角色没说起点时，优先推荐这里。")

    class Meta:
        help_texts = {
            "parent": "输入楼栋或楼层查找。改选另一个，就是把它连同下级空间一起移过去。",
            "audience": "不单独设置就跟随上级。上级更严格时，以上级为准。",
            "code": "教务系统里的编号，如 ZHL3-312。用它也能查到这个房间，再次导入时也凭它对应。",
            "name_en": "用英文提问时显示它，也能用它查找。",
            "phone": "对外公开的电话，能找到这里的人都看得到。",
            "level": "楼层名称是 3F、B1、三楼这类写法时不用填。否则 1F 填 0，2F 填 1，B1 填 -1。",
            "outline": "平面图上的形状，一般由地图导入，不用填写。",
        }
        widgets = dict.fromkeys(("outline", "description"), forms.Textarea(attrs={"rows": 3, "cols": 60}))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        fields: Any = self.fields
        fields["usual_start_for"].choices = Role.objects.order_by("code").values_list("code", "name")
        if "hours" in fields:
            fields["hours"].help_text = _HOURS_HELP
        if self.instance.pk and "type" in fields:
            fields["type"].choices = ROOM_TYPES
        if self.instance.is_container:
            del fields["category"]
            if "name" in fields:
                fields["name"].required = True

    def clean(self) -> dict[str, Any] | None:
        cleaned = self.cleaned_data
        is_renamed = "name" in self.changed_data and "level" not in self.changed_data
        if "level" in cleaned and is_renamed and parse_floor(cleaned.get("name", "")) is not None:
            cleaned["level"] = None  # The model reads it from the new name.
        if "category" in cleaned and "category" not in self.changed_data:
            cleaned["category"] = self.initial.get("category", "")
        if cleaned.get("type") in CONTAINERS and cleaned.get("name") == "":
            self.add_error("name", "请填写名称。")
        if not self.instance.pk and not self.errors:
            self._question_twin()
            lacks_campus = cleaned["type"] == SpaceType.BUILDING and not cleaned["parent"]
            if lacks_campus and Space.objects.filter(type=SpaceType.CAMPUS).count() < 2:
                cleaned["parent"] = only_campus()
        return super().clean()

    def _question_twin(self) -> None:
        """The database refuses a number twice, but a floor may well have two places called 洗手间."""
        cleaned = self.cleaned_data
        if cleaned["type"] in CONTAINERS or cleaned["room_number"] or not cleaned["parent"]:
            return
        same = {name: cleaned[name] for name in ("parent", "type", "name", "room_number")}
        # A POI of its own shows that it is another place.
        pois = {"map_poi_id": cleaned["map_poi_id"]} if cleaned.get("map_poi_id") else {}
        if twin := Space.objects.filter(**same, **pois).first():
            advice = "如果是刚才已经保存过的，就不用再保存；确实是另一处，请勾选确认。"
            question(self.request, "这是另一处同名的地点", f"“{twin.parent}”已经有“{twin.name}”了。{advice}")


class SpaceBulkForm(BulkForm):
    def __init__(self, request: HttpRequest, fields: Sequence[Field]) -> None:
        super().__init__(request, fields)
        self.fields["type"] = forms.ChoiceField(
            label="类型", required=False, choices=[UNCHANGED, *ROOM_TYPES]
        )
        self.fields["category"] = CategoryField()
        self.fields["new_aliases"] = LinesField(
            label="添加别名", required=False, help_text="每行一个，原有的别名保留。"
        )
        self.fields["new_services"] = LinesField(
            label="添加可办事项", required=False, help_text="每行一项，原有的事项保留。"
        )
        self.fields["clear"] = self.fields.pop("clear")

    def apply(self, record: Space) -> None:
        super().apply(record)
        record.aliases = list(dict.fromkeys([*record.aliases, *self.cleaned_data["new_aliases"]]))
        record.services = list(dict.fromkeys([*record.services, *self.cleaned_data["new_services"]]))
