"""Tells staff when a name that they have just given a space will not find it."""

from collections.abc import Iterable

from spaces import snapshot
from spaces.models import Role, Space
from spaces.places import PUBLIC
from spaces.restructuring.merging import restrictions


def disabled_by(space: Space | None) -> Space | None:
    """The space itself or its nearest ancestor that is disabled."""
    while space and space.enabled:
        space = space.parent
    return space


def who_misses(space: Space) -> str:
    """Empty when every role can find the space."""
    if disabled := disabled_by(space):
        return f"“{disabled}”已停用，师生仍然问不到它。"
    limits = set(restrictions(space)) - {PUBLIC}
    if not limits:
        return ""
    roles = [role.name for role in Role.objects.order_by("code") if limits <= set(role.audiences)]
    if roles:
        return f"“{space}”只有{'、'.join(roles)}问得到，其他人只会得到“不在可导航范围”的答复。"
    return f"“{space}”不开放，问到它的人只会得到“不在可导航范围”的答复。要让大家找到，请修改开放范围。"


def outranked(space: Space, aliases: Iterable[str]) -> str:
    """Empty unless an alias finds only other places. Call it once the edit has been accepted."""
    names, lost = snapshot.current().directory.names, []
    for alias in aliases:
        found = [place.pk for place in names.match(alias, frozenset({PUBLIC})).places]
        if found and space.pk not in found:
            lost.append(f"“{alias}”")
    return f"{'、'.join(lost)}已经是别的地点的名称或地址，只这样问找不到“{space}”。" if lost else ""
