"""The cells that only travel's tables have."""

import re
from collections.abc import Callable

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from assistant.skills.travel.records.city_names import stored_name
from assistant.skills.travel.records.travel_classes import TIER_TITLES
from spaces.tables.sheets import cells

_HOURS = re.compile(r"(\d+(?:\.\d+)?)个?(?:小时|h)(?:(\d+)(?:分钟?|min|m))?")

tier = cells.one_of(TIER_TITLES, **{f"{title}城市": code for code, title in TIER_TITLES.items()})


def city(cell: str) -> str:
    return stored_name(cells.text(cell))


def user_id(cell: str) -> str:
    user = cells.identifier(cell)
    if not user.isprintable() or not any(map(str.isalnum, user)):
        raise ValueError(f"“{user}”不是有效的工号或账号")
    return user


def email(cell: str) -> str:
    address = cells.text(cell)
    try:
        validate_email(address)
    except ValidationError:
        raise ValueError(f"“{address}”不是有效的邮箱") from None
    return address


def whole_number(most: int, units: str) -> Callable[[str], int]:
    """`units` is a pattern of what may stand beside the number."""

    def parse(cell: str) -> int:
        try:
            value = cells.number(re.sub(units, "", cells.fold(cells.text(cell))))
        except ValueError as error:
            if isinstance(cell, cells.DateText) or "逗号" in str(error):
                raise
            value = 0.0
        if not (value.is_integer() and 1 <= value <= most):
            raise ValueError(f"“{cells.tidy(cell)}”无法使用，请填 1 到 {most} 之间的整数")
        return int(value)

    return parse


def minutes(most: int) -> Callable[[str], int]:
    """Also reads 4.5 小时 and 4 小时 30 分."""
    plain = whole_number(most, r"(?:分钟?|min)$")

    def parse(cell: str) -> int:
        hours = _HOURS.fullmatch(cells.fold(cells.text(cell)))
        return plain(str(round(float(hours[1]) * 60) + int(hours[2] or 0)) if hours else cell)

    return parse
