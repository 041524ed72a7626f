"""Warm-up: a worker loads the campus and imports its views before it takes a request."""

import logging
import threading

from django.db import DatabaseError
from django.urls import get_resolver
from starlette.types import ASGIApp, Receive, Scope, Send

from assistant.language.reader import shipped_model
from assistant.skill_registry import installed_skills
from assistant.turns.answering import has_model
from spaces import snapshot
from spaces.runtime import lanes
from spaces.runtime.garbage_collection import collecting_rarely

logger = logging.getLogger(__name__)

_is_warm = threading.Event()
_warming = threading.Lock()


def warm() -> None:
    """Does nothing once it has succeeded."""
    with _warming, collecting_rarely():
        if _is_warm.is_set():
            return
        get_resolver().reverse_dict  # noqa: B018  It imports every view.
        import scipy.sparse.csgraph  # noqa: F401

        installed_skills()
        shipped_model()
        if has_model():
            import assistant.agent.loop  # noqa: F401
        snapshot.warm()
        _is_warm.set()


def warmed(application: ASGIApp) -> ASGIApp:
    async def run(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            try:
                await lanes.OTHER.run(warm)
            except DatabaseError as error:
                logger.warning("Starting cold, since the database does not answer: %s", error)
        await application(scope, receive, send)

    return run
