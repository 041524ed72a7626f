from collections.abc import Collection, Sequence
from typing import Self

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from navigation.models.landmarks import between, landmarks_of
from spaces.models import Audience, Recorded, Space
from spaces.models.fields import HoursField
from spaces.models.recorded import held_by

PATH_KINDS = {"walk": "步行通道", "ramp": "坡道", "stairs": "楼梯", "escalator": "扶梯", "elevator": "电梯"}


class Poi(Recorded):
    """A point of the walking graph, in metres east (x) and north (y) of the campus origin."""

    poi_id = models.CharField("点位ID", max_length=100, unique=True)
    name = models.CharField("名称", max_length=200, blank=True)
    location = models.ForeignKey(
        Space,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="pois",
        verbose_name="所在楼层",
        help_text="室外的点位留空。",
        limit_choices_to={"type__in": ["building", "floor"]},
    )
    x = models.FloatField("X（向东，米）")
    y = models.FloatField("Y（向北，米）")
    inside = models.ForeignKey(
        Space,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="pois_inside",
        verbose_name="所在房间",
        help_text="房间里不与房间绑定的点位才需要填写，它随房间的开放范围。",
    )
    passable = models.BooleanField("可穿行", default=True, help_text="不勾选则只能作为起点或终点。")
    source = models.CharField("来源地图", max_length=100, blank=True)

    has_titles = True

    class Meta:
        verbose_name = verbose_name_plural = "点位"
        constraints = [models.CheckConstraint(name="poi_has_an_id", condition=~Q(poi_id=""))]

    def __str__(self) -> str:
        return f"{self.poi_id}（{self.name}）" if self.name else self.poi_id

    @classmethod
    def titles(cls, records: Sequence[Self]) -> list[str]:
        landmarks = landmarks_of(records)
        return [str(landmarks[poi.pk]) for poi in records]

    def lies_in(self) -> tuple[int | None, ...]:
        return (self.location_id,)

    @classmethod
    def in_buildings(cls, buildings: Collection[int]) -> Q:
        return held_by("location", buildings)


class Path(Recorded):
    """A straight way between two POIs. A lift or staircase is one path for each pair of floors."""

    from_poi = models.ForeignKey(Poi, models.PROTECT, related_name="paths_out", verbose_name="起点")
    to_poi = models.ForeignKey(Poi, models.PROTECT, related_name="paths_in", verbose_name="终点")
    kind = models.CharField("类型", max_length=20, choices=PATH_KINDS, default="walk")
    name = models.CharField("名称", max_length=200, blank=True)
    length_m = models.FloatField("长度（米）", null=True, blank=True, help_text="留空则按坐标计算。")
    one_way = models.BooleanField("单向", default=False)
    wheelchair = models.BooleanField("轮椅可通行", default=True, help_text="楼梯和扶梯始终视为不可通行。")
    audience = models.ForeignKey(Audience, models.PROTECT, null=True, blank=True, verbose_name="开放范围")
    hours = HoursField("开放时间", max_length=300, blank=True)
    inferred = models.CharField(
        "待确认的推断", max_length=200, blank=True, help_text="地图里没有画出这条通道；确认属实后清空。"
    )
    source = models.CharField("来源地图", max_length=100, blank=True)

    located_through = ("from_poi", "to_poi")
    has_titles = True
    shown_as = ""
    """Its title, on the admin's pages of one record, where Django calls `str()`."""

    class Meta:
        verbose_name = verbose_name_plural = "通道"
        constraints = [
            models.UniqueConstraint(name="path_is_unique", fields=["from_poi", "to_poi", "kind"]),
            models.CheckConstraint(name="path_kind_is_known", condition=Q(kind__in=list(PATH_KINDS))),
            models.CheckConstraint(
                name="path_joins_two_pois",
                condition=~Q(from_poi=F("to_poi")),
                violation_error_message="起点和终点不能是同一个点位。",
            ),
            models.CheckConstraint(
                name="path_length_is_not_negative",
                condition=Q(length_m__isnull=True) | Q(length_m__gte=0),
                violation_error_message="长度不能是负数。",
            ),
        ]

    def __str__(self) -> str:
        ends = f"{self.from_poi.poi_id} {self._arrow} {self.to_poi.poi_id}"
        return self.shown_as or f"{self.name or PATH_KINDS[self.kind]} {ends}"

    @classmethod
    def titles(cls, records: Sequence[Self]) -> list[str]:
        at = landmarks_of(poi for path in records for poi in (path.from_poi, path.to_poi))
        return [
            f"{it.name or PATH_KINDS[it.kind]}：{between(at[it.from_poi_id], at[it.to_poi_id], it._arrow)}"
            for it in records
        ]

    @property
    def _arrow(self) -> str:
        return "→" if self.one_way else "↔"

    def lies_in(self) -> tuple[int | None, ...]:
        return self.from_poi.location_id, self.to_poi.location_id

    @classmethod
    def in_buildings(cls, buildings: Collection[int]) -> Q:
        return held_by("from_poi__location", buildings) & held_by("to_poi__location", buildings)


class Closure(Recorded):
    """Closes the ways between two POIs in both directions, or one POI, from `starts` until `ends`."""

    from_poi = models.ForeignKey(Poi, models.PROTECT, related_name="closures_out", verbose_name="点位")
    to_poi = models.ForeignKey(
        Poi,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="closures_in",
        verbose_name="另一端",
        help_text="留空则封闭点位本身。",
    )
    starts = models.DateTimeField("开始时间", null=True, blank=True)
    ends = models.DateTimeField("结束时间", null=True, blank=True)
    reason = models.CharField("原因", max_length=200, blank=True)

    located_through = ("from_poi", "to_poi")
    has_titles = True
    shown_as = ""
    """As a path's."""

    class Meta:
        verbose_name = verbose_name_plural = "封闭"
        constraints = [
            models.CheckConstraint(
                name="closure_ends_after_it_starts",
                condition=Q(starts__isnull=True) | Q(ends__isnull=True) | Q(ends__gt=F("starts")),
                violation_error_message="结束时间须晚于开始时间。",
            )
        ]

    def __str__(self) -> str:
        ends = " ↔ ".join(poi.poi_id for poi in (self.from_poi, self.to_poi) if poi)
        return self.shown_as or f"{self.reason or '封闭'} {ends}"

    @classmethod
    def titles(cls, records: Sequence[Self]) -> list[str]:
        at = landmarks_of(poi for it in records for poi in (it.from_poi, it.to_poi) if poi)
        return [
            f"{it.reason or '封闭'}：{between(at[it.from_poi_id], at.get(it.to_poi_id or 0))}"
            for it in records
        ]

    def at_same_place(self) -> models.QuerySet["Closure"]:
        """The other closures of the same ends, in either order."""
        same_ends = Q(from_poi=self.from_poi_id, to_poi=self.to_poi_id)
        same_ends |= Q(from_poi=self.to_poi_id, to_poi=self.from_poi_id)
        return Closure.objects.filter(same_ends).exclude(pk=self.pk)

    def refuse_twin(self) -> None:
        """A table knows a closure by its ends and its start, so two must not share both."""
        if self.at_same_place().filter(starts=self.starts).exists():
            raise ValidationError({"starts": "这里已有一条同时开始的封闭，请直接修改那一条。"})

    def end_now(self) -> None:
        now = timezone.now()
        whole = now.replace(microsecond=0)  # as forms and tables write it
        self.ends = now if self.starts and self.starts >= whole else whole

    def clean(self) -> None:
        # A twin that is already stored, as a revert can leave one, must not stand in the way of an edit.
        as_stored = {"from_poi": self.from_poi_id, "to_poi": self.to_poi_id, "starts": self.starts}
        if not Closure.objects.filter(pk=self.pk, **as_stored).exists():
            self.refuse_twin()
        if self.from_poi_id and self.to_poi_id:
            ends = [self.from_poi_id, self.to_poi_id]
            if not Path.objects.filter(from_poi__in=ends, to_poi__in=ends).exists():
                raise ValidationError({"to_poi": "这两个点位之间没有直接相连的通道。"})

    def lies_in(self) -> tuple[int | None, ...]:
        return tuple(poi.location_id for poi in (self.from_poi, self.to_poi) if poi)

    @classmethod
    def in_buildings(cls, buildings: Collection[int]) -> Q:
        other_end = Q(to_poi__isnull=True) | held_by("to_poi__location", buildings)
        return held_by("from_poi__location", buildings) & other_end


class MapSource(Recorded):
    """An imported map file: whom to credit, and the WGS-84 position that its plan's (0, 0) stands for."""

    key = models.CharField("标识", max_length=100, unique=True)
    credit = models.CharField("数据署名", max_length=300, blank=True)
    latitude = models.FloatField("原点纬度")
    longitude = models.FloatField("原点经度")

    class Meta:
        verbose_name = verbose_name_plural = "来源地图"

    def __str__(self) -> str:
        return self.key
