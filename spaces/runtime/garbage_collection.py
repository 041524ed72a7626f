"""Keeps the garbage collector from pausing a worker to scan a snapshot's or an import's million objects.

A frozen object is still freed when its last reference goes, unless it is part of a cycle. So nothing in a
snapshot may refer back to what holds it.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# Freezing also catches the requests in flight and leaks their cycles, so it is not done for each edit.
MOST_UNFROZEN_OBJECTS = 100_000
# An import does not switch the collector off: other threads of a web worker go on making garbage.
OBJECTS_PER_COLLECTION = 100_000

_unfrozen: int | None = None
"""How many objects were loaded since the last freeze. None in a process that never froze."""


def freeze() -> None:
    global _unfrozen
    gc.collect()
    gc.freeze()
    _unfrozen = 0


@contextmanager
def loading() -> Iterator[None]:
    """For one thread at a time. A load makes no garbage that only the collector could free."""
    global _unfrozen
    was_enabled = gc.isenabled()
    gc.disable()
    before = gc.get_count()[0]
    try:
        yield
        if _unfrozen is not None:
            _unfrozen += max(gc.get_count()[0] - before, 0)
            if _unfrozen > MOST_UNFROZEN_OBJECTS:
                freeze()
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def collecting_rarely() -> Iterator[None]:
    usual = gc.get_threshold()
    if not 0 < usual[0] < OBJECTS_PER_COLLECTION:  # as when another thread is importing, and will restore it
        yield
        return
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
