"""The limits for a rank in a city, and what goes beyond them. A breach informs; the approver decides."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from assistant.skills.travel.models import Policy, Profile
from assistant.skills.travel.records.city_tiers import Tier
from assistant.skills.travel.records.city_times import known_tier
from assistant.skills.travel.records.travel_classes import TIER_TITLES, FlightCabin, TrainSeat
from spaces.context import Context


@dataclass(frozen=True)
class Limits:
    """None: staff have set no such limit."""

    tier: Tier
    rank: str
    hotel_per_night: int | None = None
    train_seat: TrainSeat | None = None
    flight_cabin: FlightCabin | None = None
    max_days: int | None = None

    @property
    def tier_title(self) -> str:
        return TIER_TITLES[self.tier]

    @property
    def phrases(self) -> list[str]:
        """Empty when there is no policy."""
        phrases = [
            (self.hotel_per_night, f"住宿每晚不超过 {self.hotel_per_night} 元"),
            (self.train_seat, self.train_seat and f"火车最高{self.train_seat.label}"),
            (self.flight_cabin, self.flight_cabin and f"飞机最高{self.flight_cabin.label}"),
            (self.max_days, f"单次不超过 {self.max_days} 天"),
        ]
        return [str(phrase) for limit, phrase in phrases if limit is not None]


@dataclass(frozen=True)
class Breach:
    limit: str
    """The name of the field of `Limits`."""
    message: str


def look_up(context: Context, city: str) -> Limits:
    return limits_of(context.caller.user, city)


def limits_of(user: str, city: str) -> Limits:
    profile = Profile.objects.filter(user=user).first()
    return limits_for(known_tier(city) or Tier.OTHER, profile.rank if profile else "")


def limits_for(tier: Tier, rank: str) -> Limits:
    """Each limit comes from the most specific row that sets it; a rank is more specific than a tier."""
    rows = Policy.objects.filter(tier__in=[tier, ""], rank__in=[rank, ""])
    values: dict[str, Any] = {}
    for row in sorted(rows, key=lambda row: (bool(row.rank), bool(row.tier))):
        limits = {
            "hotel_per_night": row.hotel_per_night,
            "train_seat": TrainSeat(row.train_seat) if row.train_seat else None,
            "flight_cabin": FlightCabin(row.flight_cabin) if row.flight_cabin else None,
            "max_days": row.max_days,
        }
        values |= {name: value for name, value in limits.items() if value is not None}
    return Limits(tier, rank, **values)


def check(
    limits: Limits,
    *,
    days: int | None = None,
    hotel_per_night: float | Decimal | None = None,
    train_seat: TrainSeat | None = None,
    flight_cabin: FlightCabin | None = None,
) -> list[Breach]:
    breaches = []
    if days and limits.max_days and days > limits.max_days:
        breaches.append(Breach("max_days", f"行程 {days} 天，超过单次 {limits.max_days} 天的标准"))
    if hotel_per_night and limits.hotel_per_night is not None and hotel_per_night > limits.hotel_per_night:
        message = f"住宿每晚 {hotel_per_night:g} 元，超过 {limits.hotel_per_night} 元的标准"
        breaches.append(Breach("hotel_per_night", message))
    for name, asked, allowed in (
        ("train_seat", train_seat, limits.train_seat),
        ("flight_cabin", flight_cabin, limits.flight_cabin),
    ):
        if (
            asked
            and allowed
            and allowed.__class__.values.index(asked) > allowed.__class__.values.index(allowed)
        ):
            breaches.append(Breach(name, f"{asked.label}超过标准，最高可乘{allowed.label}"))
    return breaches
