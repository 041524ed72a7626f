"""Lists of the spaces that a role may see."""

from collections.abc import Iterable, Iterator
from typing import Any

from spaces.context import Context
from spaces.geometry.coordinates import Coordinates
from spaces.places import Place
from spaces.resolving import candidate
from spaces.search.categories import places_of_category


def list_spaces(
    context: Context, *, space_type: str = "", parent: str = "", category: str = "", text: str = ""
) -> Iterator[Place]:
    """In the order of the tree; with `text`, the best matches first."""
    directory = context.snapshot.directory
    if holder := context.place(parent):
        parent = holder.space_id  # it may have been given by a former id
    of_category = {place.pk for place in places_of_category(context, category)} if category else None
    places: Iterable[Place] = (
        directory.names.search(text, context.role.audiences) if text else directory.by_id.values()
    )
    for place in places:
        if (
            space_type in ("", place.type)
            and parent in ("", place.parent_id)
            and (of_category is None or place.pk in of_category)
            and context.sees(place)
        ):
            yield place


def space_payload(context: Context, place: Place, coordinates: Coordinates | None = None) -> dict[str, Any]:
    return {
        **candidate(context, place, coordinates),
        "parent": place.parent_id or None,
        "aliases": list(place.aliases),
    }
