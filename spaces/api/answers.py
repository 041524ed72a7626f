"""From validated arguments to the answer that is sent. REST and MCP share this."""

from typing import Any

from rest_framework.exceptions import ValidationError

from spaces.context import Context
from spaces.resolving import UnknownScope, look_up


def resolved(context: Context, given: dict[str, Any]) -> dict[str, Any]:
    try:
        return look_up(
            context,
            given["query"],
            scope=given.get("scope") or "",
            hint=given.get("hint") or None,
            from_poi_id=given.get("from_poi_id") or "",
            accessible=bool(given.get("accessible")),
        )
    except UnknownScope as error:
        raise ValidationError({"scope": [str(error)]}) from None
