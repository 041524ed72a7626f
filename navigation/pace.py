from functools import cache

from django.conf import settings
from django.core.signals import setting_changed
from django.dispatch import receiver

from navigation.routing.graph import Pace


@cache
def configured_pace() -> Pace:
    return Pace(
        metre=1 / settings.WALK_METRES_PER_SECOND,
        stairs_floor=settings.STAIRS_SECONDS_PER_FLOOR,
        escalator_floor=settings.ESCALATOR_SECONDS_PER_FLOOR,
        elevator_floor=settings.ELEVATOR_SECONDS_PER_FLOOR,
        elevator_wait=settings.ELEVATOR_WAIT_SECONDS,
    )


@receiver(setting_changed)
def _forget_pace(**_: object) -> None:
    configured_pace.cache_clear()
