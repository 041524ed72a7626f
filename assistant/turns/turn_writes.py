"""Ties what a tool writes, such as an order, to its turn: both are stored, or neither."""

from contextlib import ExitStack
from contextvars import ContextVar

from django.db import transaction

from spaces.runtime.short_writes import short_write

IS_REHEARSAL = ContextVar("is_rehearsal", default=False)
"""True under `replay` and `evaluate`. Their writes are rolled back, but a call to a service cannot be."""


class TurnWrites:
    """A turn that loses a race is answered again, so the first attempt must leave nothing behind."""

    def __init__(self) -> None:
        self._transaction = ExitStack()
        self.have_begun = False

    def begin(self) -> None:
        """For a tool, before it reads what it will change. It may wait for no outside service after this."""
        if not self.have_begun:
            self._transaction.enter_context(short_write())
            self._transaction.enter_context(transaction.atomic())
            self.have_begun = True

    def keep(self) -> None:
        self.have_begun = False
        self._transaction.close()

    def discard(self) -> None:
        if self.have_begun:
            transaction.set_rollback(True)
        self.keep()
