import secrets
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import groupby, pairwise
from typing import Any, Self

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q

from spaces.floors import floor_label, parse_floor
from spaces.geometry.outlines import parse_outline
from spaces.models import tree
from spaces.models.access import Audience
from spaces.models.fields import HoursField
from spaces.models.recorded import BATCH, Recorded, held_by
from spaces.places import CONTAINERS, DEFAULT_CAMPUS, SpaceType, is_plain_use, standard_name

TYPE_NAMES = {
    SpaceType.CAMPUS.value: "校区",
    SpaceType.BUILDING.value: "楼栋",
    SpaceType.FLOOR.value: "楼层",
    SpaceType.ROOM.value: "房间",
    SpaceType.ENTRANCE.value: "出入口",
    SpaceType.PARKING.value: "停车场",
    SpaceType.MEETING_POINT.value: "集合点",
    SpaceType.FACILITY.value: "设施",
    SpaceType.SERVICE_DESK.value: "服务台",
}
_DEPTH: dict[str, int] = {SpaceType.CAMPUS: 0, SpaceType.BUILDING: 1, SpaceType.FLOOR: 2}
_CONTAINER_TYPES = [str(space_type) for space_type in _DEPTH]
_PARENT_TYPES = {lower: [upper] for upper, lower in pairwise(_CONTAINER_TYPES)}


def new_space_id() -> str:
    return f"sp-{secrets.token_hex(6)}"


class Space(Recorded, tree.TreeNode):  # type: ignore[django-manager-missing]
    """A campus holds buildings, a building holds floors, and any of the three holds the other types."""

    space_id = models.CharField("空间ID", max_length=100, unique=True, default=new_space_id)
    parent = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="children", verbose_name="上级空间"
    )
    type = models.CharField("类型", max_length=20, choices=TYPE_NAMES, default=SpaceType.ROOM.value)
    name = models.CharField("名称", max_length=200, blank=True)
    room_number = models.CharField("房间号", max_length=50, blank=True)
    code = models.CharField("教务编号", max_length=200, blank=True)
    enabled = models.BooleanField("是否启用", default=True)
    category = models.CharField("设施类别", max_length=50, blank=True)
    aliases = models.JSONField("别名", default=list, blank=True)
    audience = models.ForeignKey(Audience, models.PROTECT, null=True, blank=True, verbose_name="开放范围")
    map_poi_id = models.CharField("地图POI", max_length=100, blank=True, db_index=True)
    usual_start_for = models.JSONField("作为常用起点的角色", default=list, blank=True)
    level = models.FloatField("楼层序号", null=True, blank=True)
    outline = models.TextField("轮廓", blank=True)
    former_ids = models.JSONField("合并进来的空间ID", default=list, blank=True)
    source = models.CharField("来源地图", max_length=100, blank=True)
    name_en = models.CharField("英文名称", max_length=200, blank=True)
    hours = HoursField("开放时间", max_length=300, blank=True)
    phone = models.CharField("电话", max_length=100, blank=True)
    description = models.TextField("简介", max_length=1000, blank=True)
    department = models.CharField("管理部门", max_length=200, blank=True)
    services = models.JSONField("可办事项", default=list, blank=True)

    objects = models.Manager()  # without django-mptt's ordering, which every query would pay for
    located_through = ("parent__parent",)

    class Meta:
        verbose_name = verbose_name_plural = "空间"
        indexes = [models.Index(fields=["type"])]
        constraints = [
            models.CheckConstraint(name="space_type_is_known", condition=Q(type__in=list(TYPE_NAMES))),
            models.CheckConstraint(name="space_has_an_id", condition=~Q(space_id="")),
            models.CheckConstraint(
                name="space_depth_fits_type",
                condition=Q(type="campus", depth=0, parent__isnull=True)
                | Q(type="building", depth=1, parent__isnull=False)
                | Q(type="floor", depth=2, parent__isnull=False)
                | Q(~Q(type__in=_CONTAINER_TYPES), depth__range=(1, 3), parent__isnull=False),
            ),
            models.CheckConstraint(
                name="space_has_name_or_number",
                condition=~Q(name="") | (~Q(room_number="") & ~Q(type__in=_CONTAINER_TYPES)),
                violation_error_message="请填写名称或房间号。",
            ),
            models.CheckConstraint(
                name="only_floors_have_a_level",
                condition=Q(type="floor", level__isnull=False) | Q(~Q(type="floor"), level__isnull=True),
                violation_error_message="只有楼层才有楼层序号。",
            ),
            models.UniqueConstraint(
                name="campus_name_is_unique",
                fields=["name"],
                condition=Q(type="campus"),
                violation_error_message="已有同名的校区。",
            ),
            models.UniqueConstraint(
                name="building_and_floor_names_are_unique",
                fields=["parent", "name"],
                condition=Q(type__in=["building", "floor"]),
                violation_error_message="已有同名的楼栋或楼层。",
            ),
            # Real map files do repeat a number on one floor.
            models.UniqueConstraint(
                name="room_number_is_unique_on_its_floor",
                fields=["parent", "room_number"],
                condition=Q(source="") & ~Q(room_number=""),
                violation_error_message="这一层已有这个房间号。",
            ),
        ]

    def __str__(self) -> str:
        building = self.above(SpaceType.BUILDING)
        return standard_name(self.type, self.name, self.room_number, building.name if building else "")

    def staff_label(self) -> str:
        """A drawing calls most of a floor's rooms 教室, so those come after their address."""
        if self.room_number and is_plain_use(self.name):
            building = self.above(SpaceType.BUILDING)
            return f"{building.name if building else ''} {self.room_number} {self.name}".strip()
        return str(self)

    def save(self, *args: Any, **kwargs: Any) -> None:
        self._check_place_in_tree()
        super().save(*args, **kwargs)

    def clean(self) -> None:
        self._check_place_in_tree()
        if self.type == SpaceType.FLOOR and self.name:
            level = parse_floor(self.name)
            if level is not None and self.level in (None, level):
                self.name, self.level = floor_label(level), level
            elif self.level is None:
                raise ValidationError({"level": f"无法从“{self.name}”看出是第几层，请填写楼层序号。"})
        if self.outline:
            try:
                self.outline = parse_outline(self.outline)
            except ValueError as error:
                raise ValidationError({"outline": str(error)}) from None

    def check_change_from(self, stored: Self) -> None:
        if self.space_id != stored.space_id:
            raise ValidationError({"space_id": "空间ID一经生成不能修改。"})
        if self.type != stored.type and (self.is_container or stored.is_container):
            raise ValidationError({"type": "校区、楼栋和楼层不能与其他类型互换。"})

    def _check_place_in_tree(self) -> None:
        if self.type == SpaceType.CAMPUS:
            if self.parent:
                raise ValidationError({"parent": "校区没有上级空间。"})
            return
        parent, allowed = self.parent, _PARENT_TYPES.get(self.type, _CONTAINER_TYPES)
        if not parent or parent.type not in allowed or parent == self:
            names = "或".join(TYPE_NAMES[kind] for kind in allowed)
            raise ValidationError({"parent": f"{TYPE_NAMES.get(self.type, '空间')}的上级必须是{names}。"})

    @property
    def is_container(self) -> bool:
        return self.type in CONTAINERS

    def above(self, space_type: SpaceType) -> "Space | None":
        """The campus, building or floor that this space is, or is in."""
        space: Space | None = self
        while space and space.type != space_type:
            space = space.parent if _DEPTH.get(space.type, 3) > _DEPTH[space_type] else None
        return space

    def lies_in(self) -> tuple[int | None, ...]:
        return (self.pk if self.type in (SpaceType.CAMPUS, SpaceType.BUILDING) else self.parent_id,)

    @classmethod
    def in_buildings(cls, buildings: Collection[int]) -> Q:
        return Q(pk__in=buildings) | held_by("parent", buildings)

    def _depth(self) -> int:
        return _DEPTH[self.parent.type] + 1 if self.parent else 0

    @classmethod
    def insert_many(cls, records: Sequence[Self]) -> None:
        """Parents may be among the records."""
        layers: dict[int, list[Self]] = defaultdict(list)
        for space in records:
            space._check_place_in_tree()
            layers[space._depth()].append(space)
        tree.make_room(cls, records)
        for depth in sorted(layers):
            super().insert_many(layers[depth])

    @classmethod
    def update_many(cls, records: Sequence[Self], also: Sequence[str] = ()) -> None:
        for space in records:
            space._check_place_in_tree()
            tree.leave_unplaced(space, space._depth())
        # Uniqueness is checked row by row, which would refuse two rooms that swap numbers. A temporary
        # `source` lifts that rule, until each row's own values replace it.
        for start in range(0, len(records), BATCH):
            cls._base_manager.filter(pk__in=[space.pk for space in records[start : start + BATCH]]).update(
                source="-"
            )
        super().update_many(records, also=["depth", *also])
        tree.renumber(cls)

    @classmethod
    def delete_many(cls, records: Sequence[Self]) -> None:
        """Refuses a space that still holds one which is not among the records."""
        for _, spaces in groupby(sorted(records, key=cls._depth, reverse=True), key=cls._depth):
            super().delete_many(list(spaces))
        tree.renumber(cls)


def only_campus() -> Space:
    """An empty installation gets the campus that an import would give it."""
    campuses = list(Space.objects.filter(type=SpaceType.CAMPUS)[:2])
    if not campuses:
        return Space.objects.create(type=SpaceType.CAMPUS, name=DEFAULT_CAMPUS)
    if len(campuses) > 1:
        raise ValidationError("无法确定它属于哪个校区。请先在“空间”里添加它，再回来选择。")
    return campuses[0]
