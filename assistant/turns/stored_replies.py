"""A stored reply as its user may read it now: since it was given, a place or their role may have changed."""

import json
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote_plus

from assistant.models import Exchange
from assistant.skill_registry import installed_skills
from spaces.context import Context
from spaces.links import sign_afresh
from spaces.places import CONTAINERS, OUTSIDE, Place
from spaces.resolver import KIND_WORDS, category_of
from spaces.translation import gettext as _
from spaces.translation import gettext_noop

WITHHELD = gettext_noop("这条回复提到的地点现在不在你的导航范围内，已不再显示。")
_ID_IN_LINK = re.compile(r"[?&](?:from|to|space|from_space|to_space)=([^&\s)]+)")

_names: tuple[str, dict[tuple[frozenset[str], int], re.Pattern[str] | None]] = ("", {})


def as_read_now(context: Context, exchange: Exchange) -> dict[str, Any]:
    response, caller = exchange.response, context.caller
    if _shows_hidden(context, response, exchange.message):
        state: dict[str, Any] = {
            name: [] if isinstance(value, list) else None for name, value in response["state"].items()
        }
        return {**response, "outcome": "out_of_scope", "reply": _(WITHHELD), "state": state, "events": []}
    return json.loads(sign_afresh(json.dumps(response), caller.role, caller.token_id))


def _shows_hidden(context: Context, response: dict[str, Any], message: str) -> bool:
    skill = next((skill for skill in installed_skills() if skill.name == response["skill"]), None)
    if skill and skill.shows_hidden and skill.shows_hidden(context, response["state"]):
        return True
    values = list(_texts(response))
    text = "\n".join(value for _, value in values)
    ids = {value for name, value in values if name.endswith(("space_id", "poi_id", "floor_id"))}
    ids.update(map(unquote_plus, _ID_IN_LINK.findall(text)))
    directory = context.snapshot.directory
    named = [place for key in ids if (place := directory.find(key))]
    bound = [place for key in ids for place in directory.by_poi.get(key, ())]
    # A hidden floor or building may be bound to a POI that anyone sees.
    if not all(map(context.sees, [*named, *(place for place in bound if place.type not in CONTAINERS)])):
        return True
    # Directions name what a route passes, and give no id for it.
    parts = {place.part for place in (*named, *bound)} | ({OUTSIDE} if ids else set())
    parts.update(
        part
        for part, places in directory.sections.items()
        if places and any(name in text for name in _called(places[0]))
    )
    patterns = filter(None, (_hidden_names(context, part) for part in parts))
    return any(name and name not in message for pattern in patterns for name in pattern.findall(text))


def _texts(value: Any, name: str = "") -> Iterator[tuple[str, str]]:
    """Every string in a JSON value, with the key that it stands under."""
    if isinstance(value, str):
        yield name, value
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _texts(item, key)
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item, name)


def _hidden_names(context: Context, part: int) -> re.Pattern[str] | None:
    """A pattern for the names that only the part's hidden places have, except inside a visible name."""
    global _names
    version, patterns = _names
    if version != context.snapshot.version:
        _names = version, patterns = context.snapshot.version, {}
    key = context.role.audiences, part
    if key not in patterns:
        section = context.snapshot.directory.sections.get(part, ())
        seen = {name for place in section if context.sees(place) for name in _called(place)}
        unseen = {name for place in section for name in _called(place)} - seen
        # A word for a kind of place, such as 电梯, names no particular one.
        hidden = {
            name for name in unseen if len(name) > 1 and not (name.lower() in KIND_WORDS or category_of(name))
        }
        longer = {name for name in seen if any(other in name for other in hidden)}
        patterns[key] = re.compile(f"{_any_of(longer)}|({_any_of(hidden)})") if hidden else None
    return patterns[key]


def _called(place: Place) -> tuple[str, ...]:
    return (place.name, place.name_en) if place.name_en else (place.name,)


def _any_of(names: set[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
