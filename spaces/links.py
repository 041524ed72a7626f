"""Links to the map page. Their signature lets the page read the map for one role until it expires,
or the token that it was made for is revoked."""

import re
import time
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import quote, quote_plus, urlencode

from django.conf import settings
from django.core import signing

from spaces.access.roles import Caller
from spaces.context import Context
from spaces.places import Place, SpaceType

_SALT = "zhilu.map-link"
_HOUR = 3600
_NEEDS_QUOTING = re.compile(r"[^\w.~-]", re.ASCII)
_TOKEN_MARK_LENGTH = 12  # of a token's id: enough to tell tokens apart, and links stay short
# role.token.hour.hmac, or without the token
_SIGNATURE_IN_LINK = re.compile(r"(?<==)[\w-]+(?:\.[0-9a-f]+)?\.\d{6}\.[\w-]{43}(?![\w-])", re.ASCII)


@dataclass(frozen=True, slots=True)
class Asked:
    """All that a user has asked of a walk so far, for every link to keep. An end is a place or a POI id."""

    start: Place | str | None = None
    goal: Place | str | None = None
    accessible: bool = False
    nearest: str = ""
    """A category's code, or other words, when the goal is the nearest place of that kind."""


NOTHING_ASKED = Asked()


def map_url(
    context: Context,
    *,
    from_poi: str = "",
    to_poi: str = "",
    accessible: bool = False,
    locate: bool = False,
    space_id: str = "",
    from_space: str = "",
    to_space: str = "",
    nearest: str = "",
) -> str:
    """`locate` asks the page to find the start; `space_id` is the space whose plan it opens on.

    `from_space` and `to_space` are the buildings, or the unmapped places, that the POIs are doors to.
    """
    values = {
        "from": from_poi,
        "to": to_poi,
        "accessible": "1" if accessible else "",
        "locate": "1" if locate else "",
        "space": space_id,
        "from_space": from_space,
        "to_space": to_space,
        "nearest": nearest,
        "lang": "en" if context.language == "en" else "",
        "sig": signature_for(context.caller),
    }
    if page := settings.MAP_PAGE_URL:
        values.update(accessible=str(int(accessible)), locate=str(int(locate)), lang=context.language)
        if nearest and not to_poi and "{nearest}" not in page:
            # The link would otherwise not say where to go at all.
            page += ("&" if "?" in page else "?") + "nearest={nearest}"
        placeholder = r"\{(" + "|".join(values) + r")\}"
        return re.sub(placeholder, lambda found: quote(values[found[1]], safe=""), page)
    # Ids seldom need quoting, and `urlencode` takes a quarter of a lookup's time to find that out.
    if _NEEDS_QUOTING.search("".join(values.values())):
        values = {name: quote_plus(value) for name, value in values.items()}
    query = "&".join([f"{name}={value}" for name, value in values.items() if value])
    return f"{settings.PUBLIC_URL}/map?{query}"


def trip_url(
    context: Context,
    asked: Asked,
    *,
    doors: tuple[str, str] = ("", ""),
    locate: bool = False,
    plan_of: Place | None = None,
) -> str:
    """`doors` are the POIs of a planned route. `plan_of` opens a place's floor, else its building."""
    from_poi, from_space = end_in_link(context, asked.start, doors[0])
    to_poi, to_space = end_in_link(context, asked.goal, doors[1])
    plan = context.place(plan_of.floor_id or plan_of.building_id) if plan_of else None
    if plan and settings.MAP_PAGE_URL and not asked.nearest:
        # A mini-program's own page knows POIs, not spaces.
        to_poi = context.poi_of(plan) or to_poi
    if plan_of and not (settings.MAP_PAGE_URL or context.poi_of(plan_of)) and plan:
        # The page opens the same plan for it, and marks it there.
        plan = plan_of
    return map_url(
        context,
        from_poi=from_poi,
        to_poi=to_poi,
        accessible=asked.accessible,
        locate=locate,
        space_id=plan.space_id if plan and (settings.MAP_PAGE_URL or not to_space) else "",
        from_space=from_space,
        to_space=to_space,
        nearest=asked.nearest,
    )


def end_in_link(context: Context, end: Place | str | None, door: str = "") -> tuple[str, str]:
    """Its POI, and its space where the POI is only a door to it. Never a POI that is hidden."""
    if not isinstance(end, Place):
        return end if end and context.snapshot.map.shows_end(end, context.role.audiences) else "", ""
    own = context.poi_of(end)
    if own and end.type != SpaceType.BUILDING:
        return door or own, ""
    return door or own or context.building_poi(end) or "", end.space_id


def locate_url(context: Context, destination: Place | None = None, *, accessible: bool = False) -> str:
    return trip_url(context, Asked(goal=destination, accessible=accessible), locate=True)


def floor_map_url(context: Context, place: Place | None = None, *, asked: Asked = NOTHING_ASKED) -> str:
    """The plan of the place's floor, else of its building, else of the campus."""
    return trip_url(context, asked, plan_of=place)


def sign_url(poi_id: str) -> str:
    """What a printed code holds. It has no signature, so it neither expires nor grants anything."""
    return f"{settings.PUBLIC_URL}/map?{urlencode({'sign': poi_id})}"


def signature_for(caller: Caller) -> str:
    """What the links in this caller's answers carry."""
    return caller.link_signature or signature(caller.role, caller.token_id)


def signature(role: str, token_id: str = "") -> str:
    """Expires on the hour, so links stay the same from one request to the next."""
    return _sign(role, token_id[:_TOKEN_MARK_LENGTH], int(time.time() / _HOUR + settings.MAP_LINK_HOURS) + 1)


def link_context(value: str) -> Context | None:
    """What a link's signature may read, or None if it is forged, has expired or its token is revoked."""
    if not (signed := _unsigned(value)):
        return None
    role, token_mark = signed
    context = Context.of(Caller(user="", role=role, link_signature=value))
    return None if token_mark in _marks(context.snapshot.revoked_tokens) else context


def signed_role(value: str) -> str | None:
    """The role that a link's signature stands for, as `link_context` judges it."""
    role, token_mark = _unsigned(value) or (None, "")
    return role if not token_mark or link_context(value) else None


def sign_afresh(text: str, role: str, token_id: str = "") -> str:
    """Renews the map links in a stored reply, for whoever reads it now."""
    return _SIGNATURE_IN_LINK.sub(signature(role, token_id), text)


def without_signatures(text: str) -> str:
    """A signature's random letters may spell anything, such as 5F."""
    return _SIGNATURE_IN_LINK.sub("", text)


@lru_cache(maxsize=8192)
def _sign(role: str, token_mark: str, hour: int) -> str:
    holder = f"{role}.{token_mark}" if token_mark else role
    return signing.Signer(salt=_SALT, sep=".").sign(f"{holder}.{hour}")


def _unsigned(value: str) -> tuple[str, str] | None:
    """The role and the token's mark. A role's code holds no dot."""
    try:
        holder, _, hour = signing.Signer(salt=_SALT, sep=".").unsign(value).rpartition(".")
    except signing.BadSignature:
        return None
    role, _, token_mark = holder.partition(".")
    return (role, token_mark) if time.time() < int(hour) * _HOUR else None


@lru_cache(maxsize=2)
def _marks(token_ids: frozenset[str]) -> frozenset[str]:
    return frozenset(token_id[:_TOKEN_MARK_LENGTH] for token_id in token_ids)
