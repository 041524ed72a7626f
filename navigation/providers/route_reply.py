"""Reads the map service's answer to a request for a route. What it leaves out is never made up."""

import re
from dataclasses import dataclass
from math import ceil
from typing import get_args
from urllib.parse import quote

from navigation.providers.fields import Fields
from navigation.routing.results import Route, Segment, UnreachableReason, VerticalMode

MAX_SEGMENTS = 200
MAX_INSTRUCTION_LENGTH = 500
MAX_CLOSURE_REASONS = 5
MAX_URL_LENGTH = 2000

_PLAIN_URL = re.compile(r"https?://[a-z0-9.-]+(?::\d+)?(?:[/?#]\S*)?", re.IGNORECASE | re.ASCII)


@dataclass(slots=True, unsafe_hash=True)
class ServiceRoute(Route):
    map_url: str = ""
    """The service's own page for this route."""
    passed: tuple[str, ...] = ()
    """The POIs that the service says the route passes."""


def read_route(answer: object, start: str, goal: str, accessible: bool) -> ServiceRoute:
    """Raises ProviderError."""
    fields = Fields(answer)
    fields.require("reachable")
    if not fields.flag("reachable"):
        stated = fields.choice("unreachable_reason", get_args(UnreachableReason))
        reason: UnreachableReason = stated or "no_path"
        closures = fields.texts("closure_reasons") if reason == "restricted" else ()
        return ServiceRoute(start, goal, accessible, reason, closure_reasons=closures[:MAX_CLOSURE_REASONS])
    fields.require("distance_m", "floor_change")
    steps = fields.objects("segments")
    if len(steps) > MAX_SEGMENTS:
        raise fields.fault("segments", f"不超过 {MAX_SEGMENTS} 段的数组")
    if all(step.number("seq") is not None for step in steps):
        steps.sort(key=lambda step: step.number("seq") or 0)
    return ServiceRoute(
        start,
        goal,
        accessible,
        distance_m=_metres(fields),
        walk_minutes=_minutes(fields),
        floor_change=bool(fields.flag("floor_change")),
        vertical_mode=_vertical_mode(fields),
        segments=tuple(_segment(seq, step) for seq, step in enumerate(steps, 1)),
        map_url=_link(fields),
        passed=tuple(poi_id for step in steps for poi_id in step.texts("poi_ids")),
    )


def gaps(route: Route) -> list[str]:
    """What a route lacks, in words for the log."""
    lacking = {
        "walk_minutes is null": route.walk_minutes is None,
        "segments is empty": not route.segments,
        "the floor changes without a vertical_mode": route.floor_change and route.vertical_mode == "none",
    }
    return [gap for gap, holds in lacking.items() if holds and route.reachable]


def _segment(seq: int, step: Fields) -> Segment:
    step.require("instruction")
    return Segment(
        seq=seq,
        segment_type=step.choice("segment_type", ("indoor", "outdoor")) or "indoor",
        from_name=step.text("from_name") or "",
        to_name=step.text("to_name") or "",
        floor=step.text("floor") or "",
        instruction=step.text("instruction", MAX_INSTRUCTION_LENGTH) or "",
        distance_m=_metres(step),
        walk_minutes=_minutes(step),
        vertical_mode=_vertical_mode(step),
    )


def _metres(fields: Fields) -> int | None:
    metres = fields.amount("distance_m")
    return None if metres is None else round(metres)


def _minutes(fields: Fields) -> int | None:
    minutes = fields.amount("walk_minutes")
    return None if minutes is None else ceil(minutes)


def _vertical_mode(fields: Fields) -> VerticalMode:
    return fields.choice("vertical_mode", get_args(VerticalMode)) or "none"


def _link(fields: Fields) -> str:
    url = fields.verbatim("map_url") or ""
    if len(url) > MAX_URL_LENGTH or not (url.isprintable() and _PLAIN_URL.fullmatch(url)):
        return ""
    # Nothing is left that could end a link in Markdown or HTML.
    return quote(url, safe="%/:?#@&=+,;")
