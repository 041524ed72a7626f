from collections.abc import Sequence

from django.core.exceptions import ValidationError

from spaces.edits import editing
from spaces.models import Space


def move_spaces(spaces: Sequence[Space], parent: Space) -> list[Space]:
    """Returns those that moved. Raises ValidationError and moves none if any has no place there."""
    moving = [space for space in spaces if space.parent_id != parent.pk]
    with editing() as edit:
        taken = {_unique_by(space) for space in parent.children.all()} - {None}
        for space in moving:
            key = _unique_by(space)
            if key and key in taken:
                raise ValidationError(f"移动后“{parent}”里会有两个“{key[1]}”。如果是同一个地方，请用“合并”。")
            if key:
                taken.add(key)
            space.parent = parent
        edit.update(moving)
    return moving


def _unique_by(space: Space) -> tuple[str, str] | None:
    if space.is_container:
        return "name", space.name
    return ("number", space.room_number) if space.room_number and not space.source else None
