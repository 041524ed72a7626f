from collections.abc import Callable
from contextvars import copy_context
from typing import TypeVar

from spaces.runtime import lanes

Result = TypeVar("Result")


async def in_thread(work: Callable[[], Result], lane: lanes.Lane = lanes.OTHER) -> Result:
    """Runs blocking code as a view is run, with the request's id for the log."""
    variables = copy_context()
    return await lane.run(lambda: variables.run(work))
