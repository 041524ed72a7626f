"""Parking bays. A bay's number looks like a room's and is never one."""

import re

from assistant.skills.navigation.reading.phrases.edges import folded

_DIGITS = r"(?:\d{1,4}|[零〇一幺二三四五六七八九]{2,4})"
_NUMBER = rf"(?:[a-z] ?区的? ?)?(?:[a-z]-?)?{_DIGITS}"
_BAY = r"(?:固定|专用|充电)?(?:停?车位|泊位)"
# In B2 车位 the number is the floor's.
_NOT_A_FLOOR = r"(?<![a-z\d])(?!b\d(?!\d))"
_BAY_WORDS = re.compile(
    rf"{_NOT_A_FLOOR}{_NUMBER} ?号? ?的?{_BAY}"
    rf"|(?:我的)?{_BAY}(?:号?[是在]? ?{_NOT_A_FLOOR}{_NUMBER}(?![\d楼层点])号?)?"
    rf"|(?:(?<=停车场)|(?<=车库))的?{_NUMBER}(?![\d楼层点]|号[楼门口])号?(?= ?(?:[,到去]|出发|$))"
)
_BAY_CUE = re.compile("[位a-zA-Zａ-ｚＡ-Ｚ]")
ENGLISH_BAY = re.compile(
    r"\b(?:(?:parking )?(?:bay|spot|space|slot) (?:no\.? ?|number |#)?[a-z]?-?\d{1,4})\b",
    re.IGNORECASE | re.ASCII,
)
_AROUND_AN_ENGLISH_BAY = re.compile(
    r"\b(?:in|on|at|of|the|my|level|floor|car park|parking(?: lot)?|garage)\b|,"
)
_PARKED_AT = re.compile(
    r"车(?:子|刚|就|已经)*停[在到]了?[^,到去了要想上]{0,12}?(?<![a-z\d])"
    r"(?P<bay>[a-z]?\d{3,4}号?)(?![\d楼层怎咋在]| ?号?停?车位)"
)


def bays_in(text: str) -> list[tuple[int, int]]:
    """Where a folded text names one."""
    if "车" not in text and "位" not in text:
        return []
    parked = [found.span("bay") for found in _PARKED_AT.finditer(text)]
    return [found.span() for found in _BAY_WORDS.finditer(text)] + parked


def car_park_of(words: str) -> str | None:
    """What the words say of a bay's car park (`B2` for `B2 的 117 车位`), or None if they name no bay."""
    if not _BAY_CUE.search(words):
        return None
    text = folded(words)
    if ENGLISH_BAY.search(text):
        return _AROUND_AN_ENGLISH_BAY.sub("", ENGLISH_BAY.sub("", text)).strip()
    if not re.search(_BAY, text):
        return None
    return _BAY_WORDS.sub("", text).strip(" -的,")
