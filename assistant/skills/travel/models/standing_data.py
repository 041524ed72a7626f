"""What staff maintain. Unlike orders, it has the campus's history and can be imported."""

from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q

from assistant.skills.travel.records.city_names import stored_name
from assistant.skills.travel.records.travel_classes import TIER_TITLES, FlightCabin, TrainSeat
from assistant.skills.travel.records.trip import MAX_CITY_LENGTH
from spaces.models import Recorded

# No two cities are closer, so a smaller number was probably meant as hours.
MIN_MINUTES = 15
MAX_MINUTES = 48 * 60
MAX_HOTEL_YUAN = 100_000
MAX_DAYS = 366
OWN_APPROVER = "审批人不能是本人。"


class CityField(models.CharField):
    def clean(self, value: Any, model_instance: models.Model | None) -> str:
        return super().clean(stored_name(value or ""), model_instance)


class Profile(Recorded):
    user = models.CharField("用户ID", max_length=150, unique=True, help_text="登录用的工号或账号")
    name = models.CharField("姓名", max_length=100, blank=True)
    base_city = CityField("常驻城市", max_length=MAX_CITY_LENGTH, blank=True, help_text="默认的出发城市")
    phone = models.CharField("电话", max_length=100, blank=True)
    email = models.EmailField("邮箱", blank=True, help_text="有差旅单等此人审批时，通知发到这里")
    rank = models.CharField("职级", max_length=40, blank=True, help_text="与差旅标准里的职级写法一致")
    approver = models.CharField(
        "审批人ID", max_length=150, blank=True, help_text="留空则由任何一位差旅审批人处理"
    )

    class Meta:
        verbose_name = verbose_name_plural = "差旅档案"
        constraints = [
            models.CheckConstraint(name="profile_has_a_user", condition=~Q(user="")),
            models.CheckConstraint(
                name="nobody_is_their_own_approver",
                condition=~Q(approver=F("user")),
                violation_error_message=OWN_APPROVER,
            ),
        ]

    def __str__(self) -> str:
        return f"{self.name}（{self.user}）" if self.name else self.user


class CityTime(Recorded):
    """Door to door, in either direction."""

    from_city = CityField("城市甲", max_length=MAX_CITY_LENGTH)
    to_city = CityField("城市乙", max_length=MAX_CITY_LENGTH)
    minutes = models.PositiveIntegerField(
        "用时（分钟）",
        validators=[MinValueValidator(MIN_MINUTES), MaxValueValidator(MAX_MINUTES)],
        help_text="含往返车站、机场和候车的时间，两个方向通用",
    )

    class Meta:
        verbose_name = verbose_name_plural = "城际用时"
        constraints = [
            models.UniqueConstraint(name="cities_have_one_time", fields=["from_city", "to_city"]),
            models.CheckConstraint(
                name="time_joins_two_cities",
                condition=~Q(from_city=F("to_city")),
                violation_error_message="请填写两个不同的城市。",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.from_city}—{self.to_city}"

    def clean(self) -> None:
        if CityTime.objects.filter(from_city=self.to_city, to_city=self.from_city).exclude(pk=self.pk):
            raise ValidationError("这两个城市之间已有用时，两个方向通用，请修改那一条。")


class CityTier(Recorded):
    """Replaces the built-in tier of a city."""

    city = CityField("城市", max_length=MAX_CITY_LENGTH, unique=True)
    tier = models.CharField("城市等级", max_length=10, choices=TIER_TITLES)

    class Meta:
        verbose_name = verbose_name_plural = "城市等级"
        constraints = [
            models.CheckConstraint(name="city_tier_is_known", condition=Q(tier__in=[*TIER_TITLES]))
        ]

    def __str__(self) -> str:
        return self.city


class Policy(Recorded):
    """An empty tier or rank stands for all. An empty limit is left to a more general row."""

    tier = models.CharField(
        "城市等级", max_length=10, choices=TIER_TITLES, blank=True, help_text="留空则适用于所有城市"
    )
    rank = models.CharField("职级", max_length=40, blank=True, help_text="留空则适用于所有职级")
    hotel_per_night = models.PositiveIntegerField(
        "住宿上限（元/晚）",
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_HOTEL_YUAN)],
    )
    train_seat = models.CharField("火车席别", max_length=10, choices=TrainSeat, blank=True)
    flight_cabin = models.CharField("飞机舱位", max_length=10, choices=FlightCabin, blank=True)
    max_days = models.PositiveIntegerField(
        "最长天数", null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(MAX_DAYS)]
    )

    class Meta:
        verbose_name = verbose_name_plural = "差旅标准"
        constraints = [
            models.UniqueConstraint(
                name="tier_and_rank_have_one_policy",
                fields=["tier", "rank"],
                violation_error_message="这个城市等级和职级已有标准。",
            )
        ]

    def __str__(self) -> str:
        return f"{f'{TIER_TITLES[self.tier]}城市' if self.tier else '所有城市'} · {self.rank or '所有职级'}"
