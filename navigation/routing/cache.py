import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

V = TypeVar("V")


class Memo(dict[Hashable, V]):
    """Forgets everything when it is full, so reading it needs no lock. For what is quick to make again."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity

    def keep(self, key: Hashable, value: V) -> V:
        if len(self) >= self.capacity:
            self.clear()
        self[key] = value
        return value


class BoundedCache(Generic[V]):
    """Drops what was used longest ago once the values weigh more than `capacity`. Safe across threads."""

    def __init__(self, capacity: int, weigh: Callable[[V], int] = lambda value: 1) -> None:
        self.capacity = capacity
        self.weight = 0
        self._weigh = weigh
        self._values: OrderedDict[Hashable, V] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], V]) -> V:
        if (value := self.find(key)) is not None:
            return value
        # Made outside the lock: two threads may do the same work once, but no reader waits for another.
        made = make()
        with self._lock:
            value = self._values.setdefault(key, made)
            if value is made:
                self._count(made)
        return value

    def find(self, key: Hashable) -> V | None:
        with self._lock:
            if (value := self._values.get(key)) is not None:
                self._values.move_to_end(key)
            return value

    def put(self, key: Hashable, value: V) -> V:
        with self._lock:
            if (old := self._values.pop(key, None)) is not None:
                self.weight -= self._weigh(old)
            self._values[key] = value
            self._count(value)
        return value

    def _count(self, added: V) -> None:
        self.weight += self._weigh(added)
        while self.weight > self.capacity:
            self.weight -= self._weigh(self._values.popitem(last=False)[1])
