"""The thread pools (lanes) that a web worker runs blocking code on.

Threads are kept, and with them their SQLite connections. Work that may wait for an outside service has a
lane of its own, so however many wait there, the others find a thread.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import close_old_connections

Result = TypeVar("Result")

# A thread is started only when all the others of its lane are busy.
MAX_THREADS = 256


class Lane:
    """Work goes to its first thread whenever that is free.

    A pool takes its idle threads in turn, and SQLite drops a connection's cache when another has written.
    """

    def __init__(self, name: str, threads: int = MAX_THREADS) -> None:
        self._first, self._first_is_taken = ThreadPoolExecutor(1, name), threading.Lock()
        self._others = ThreadPoolExecutor(threads - 1, name) if threads > 1 else self._first

    def run(self, work: Callable[[], Result]) -> asyncio.Future[Result]:
        """Afterwards the thread's connection goes back to the pool, or is closed if it has failed."""

        def run_and_release() -> Result:
            try:
                return work()
            finally:
                close_old_connections()

        loop = asyncio.get_running_loop()
        if not self._first_is_taken.acquire(blocking=False):
            return loop.run_in_executor(self._others, run_and_release)
        future = self._first.submit(run_and_release)
        future.add_done_callback(lambda _: self._first_is_taken.release())
        return asyncio.wrap_future(future, loop=loop)


TURNS = Lane("turns")
"""May wait for the model."""
ROUTES = Lane("routes")
"""May wait for the map service."""
SIGN_INS = Lane("sign-ins")
"""May wait for WeChat or the campus's sign-on."""
SYNCS = Lane("syncs", 2)
"""Each holds much memory and a connection. The second thread is there to refuse one that comes too soon."""
OTHER = Lane("requests")
