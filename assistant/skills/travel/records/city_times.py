"""A city's tier and the time between two cities: staff's tables first, then the built-in estimates."""

from assistant.language.cities import standard_name
from assistant.skills.travel.models import CityTier, CityTime
from assistant.skills.travel.records.city_names import stored_name
from assistant.skills.travel.records.city_tiers import Tier, tier_of

TIER_MINUTES = {Tier.FIRST: 270, Tier.NEW_FIRST: 270, Tier.SECOND: 300, Tier.OTHER: 360}
UNKNOWN_MINUTES = 240


def known_tier(city: str) -> Tier | None:
    """None for a place that neither staff nor the list of cities knows."""
    if stored := CityTier.objects.filter(city=stored_name(city)).first():
        return Tier(stored.tier)
    return tier_of(city) if standard_name(city) else None


def minutes_between(one: str, other: str) -> int:
    pair = {stored_name(one), stored_name(other)}
    if len(pair) == 1:
        return 0
    if stored := CityTime.objects.filter(from_city__in=pair, to_city__in=pair).first():
        return stored.minutes
    first, second = map(known_tier, pair)
    return max(TIER_MINUTES[first], TIER_MINUTES[second]) if first and second else UNKNOWN_MINUTES
