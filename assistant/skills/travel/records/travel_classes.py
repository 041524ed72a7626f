"""The classes that a policy speaks of: of cities, and of seats from the cheapest up."""

from django.db.models import TextChoices

from assistant.skills.travel.records.city_tiers import Tier

TIER_TITLES: dict[str, str] = {
    Tier.FIRST.value: "一线",
    Tier.NEW_FIRST.value: "新一线",
    Tier.SECOND.value: "二线",
    Tier.OTHER.value: "其他",
}


class TrainSeat(TextChoices):
    SECOND = "second", "二等座"
    FIRST = "first", "一等座"
    BUSINESS = "business", "商务座"


class FlightCabin(TextChoices):
    ECONOMY = "economy", "经济舱"
    BUSINESS = "business", "公务舱"
    FIRST = "first", "头等舱"
