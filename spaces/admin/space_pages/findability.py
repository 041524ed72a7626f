"""Tells staff which roles cannot find a space by the name that they have just given it."""

from spaces.merging import restrictions
from spaces.models import Role, Space
from spaces.places import PUBLIC


def who_misses(space: Space) -> str:
    """Empty when every role can find the space."""
    holder: Space | None = space
    while holder and holder.enabled:
        holder = holder.parent
    if holder:
        return f"“{holder}”已停用，师生仍然问不到它。"
    limits = set(restrictions(space)) - {PUBLIC}
    if not limits:
        return ""
    roles = [role.name for role in Role.objects.order_by("code") if limits <= set(role.audiences)]
    if roles:
        return f"“{space}”只有{'、'.join(roles)}问得到，其他人只会得到“不在可导航范围”的答复。"
    return f"“{space}”不开放，问到它的人只会得到“不在可导航范围”的答复。要让大家找到，请修改开放范围。"
