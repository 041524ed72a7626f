"""What a venue has several of."""

from collections.abc import Collection

from django.db import models
from django.db.models import Q

from assistant.skills.outing.models.venue import (
    MAX_CAPACITY,
    MAX_MINUTES,
    MAX_RATING,
    MAX_YUAN,
    PricedRecord,
    Venue,
    between,
)
from spaces.details.hours import parse_hours
from spaces.models.fields import HoursField

ALL_DAY = str(parse_hours("全天"))
NOTHING_SET = "容量和通常排队至少填一项。"


class VenuePart(PricedRecord):
    venue = models.ForeignKey(Venue, models.PROTECT, related_name="%(class)ss", verbose_name="场所")

    located_through = ("venue__space",)

    class Meta:
        abstract = True

    def lies_in(self) -> tuple[int | None, ...]:
        return self.venue.lies_in()

    @classmethod
    def in_buildings(cls, buildings: Collection[int]) -> Q:
        return Q(venue__in=Venue.kept_by(buildings))


class Package(VenuePart):
    name = models.CharField("套餐名称", max_length=100)
    price = models.DecimalField(
        "套餐价（元）", max_digits=8, decimal_places=2, validators=between(0, MAX_YUAN)
    )
    description = models.CharField("包含内容", max_length=300, blank=True)

    class Meta:
        verbose_name = verbose_name_plural = "场所套餐"
        constraints = [
            models.UniqueConstraint(
                name="package_name_is_unique_in_its_venue",
                fields=["venue", "name"],
                violation_error_message="这个场所已有同名的套餐。",
            )
        ]

    def __str__(self) -> str:
        return f"{self.venue} · {self.name}"


class Review(VenuePart):
    text = models.CharField("评价内容", max_length=500)
    rating = models.FloatField("评分", null=True, blank=True, validators=between(0, MAX_RATING))

    class Meta:
        verbose_name = verbose_name_plural = "场所评价"
        constraints = [
            models.UniqueConstraint(
                name="review_is_unique_in_its_venue",
                fields=["venue", "text"],
                violation_error_message="这个场所已有这条评价。",
            )
        ]

    def __str__(self) -> str:
        return f"{self.venue} · {self.text[:20]}"


class CapacityRule(VenuePart):
    """An exception to the venue's capacity. `availability` says which of several holds."""

    day = models.DateField("日期", null=True, blank=True, help_text="只管这一天；留空则每周重复")
    hours = HoursField("时段", max_length=300, blank=True)
    capacity = models.PositiveIntegerField(
        "容量",
        null=True,
        blank=True,
        validators=between(0, MAX_CAPACITY),
        help_text="门票按人，订座按桌，配送按单。填 0 表示不接受预订，留空则不改变",
    )
    wait_minutes = models.PositiveIntegerField(
        "通常排队（分钟）",
        null=True,
        blank=True,
        validators=between(0, MAX_MINUTES),
        help_text="没有填当前排队，或者它已过期时，按这个估计",
    )

    class Meta:
        verbose_name = verbose_name_plural = "时段容量"
        constraints = [
            models.CheckConstraint(
                name="capacity_rule_sets_something",
                condition=Q(capacity__isnull=False) | Q(wait_minutes__isnull=False),
                violation_error_message=NOTHING_SET,
            ),
            models.UniqueConstraint(
                name="day_and_hours_have_one_rule",
                fields=["venue", "day", "hours"],
                violation_error_message="这一天的这个时段已有设置，请修改那一条。",
            ),
            models.UniqueConstraint(
                name="weekly_hours_have_one_rule",
                fields=["venue", "hours"],
                condition=Q(day__isnull=True),
                violation_error_message="这个时段已有设置，请修改那一条。",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.venue} · {f'{self.day} ' if self.day else ''}{self.hours or '全天'}"

    def clean(self) -> None:
        self.hours = "" if self.hours == ALL_DAY else self.hours
