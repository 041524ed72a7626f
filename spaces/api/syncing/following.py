"""`GET /api/v1/spaces?updated_since=`."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import islice
from typing import Any

from django.utils import timezone
from rest_framework.utils.urls import remove_query_param, replace_query_param

from spaces.context import Context
from spaces.geometry.coordinates import Coordinates
from spaces.history.following import updated_ids
from spaces.listing import space_payload
from spaces.places import Place


def page_of_updates(
    context: Context,
    given: dict[str, Any],
    wanted: Iterable[Place],
    coordinates: Coordinates | None,
    url: str,
) -> dict[str, Any]:
    """Pages go by `space_id`, since an offset would skip a space when one before it goes meanwhile."""
    ids, listed = updated_ids(context, given["updated_since"]), {place.space_id: place for place in wanted}
    stored = context.snapshot.directory.by_id
    rest = (
        key
        for key in islice(ids, bisect_right(ids, given.get("after") or ""), None)
        if key in listed or not (key in stored and context.sees(stored[key]))
    )
    page = list(islice(rest, given["offset"], given["offset"] + given["limit"]))
    # The first page's time holds for all: a space on that page may change while the others are read.
    latest = context.snapshot.written_at
    until = timezone.localtime(min(given.get("until") or latest, latest)).isoformat()
    following = None
    if page and any(rest):
        following = replace_query_param(remove_query_param(url, "offset"), "after", page[-1])
        following = replace_query_param(following, "until", until)
    return {
        "results": [space_payload(context, listed[key], coordinates) for key in page if key in listed],
        "removed": [_removal(context, key) for key in page if key not in listed],
        "next": following,
        "next_updated_since": until,
    }


def _removal(context: Context, space_id: str) -> dict[str, str | None]:
    survivor = context.place(space_id)
    return {"space_id": space_id, "merged_into": survivor.space_id if survivor else None}
