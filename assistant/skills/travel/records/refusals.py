"""Why a write did not happen. The text of each is fit to show to whoever asked."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from assistant.skills.travel.models import Order


class Refusal(Exception):
    """Nothing was changed."""


class NotFound(Refusal):
    """There is no such record, or it is somebody else's."""


class NotAllowed(Refusal):
    pass


class Invalid(Refusal):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


class OrderRefusal(Refusal):
    def __init__(self, order: "Order", message: str) -> None:
        super().__init__(message)
        self.order = order


class OrderChanged(OrderRefusal):
    """The order is no longer the one that was shown. `order` is what it is now."""


class WrongState(OrderRefusal):
    """The order's status does not allow this, or its trip is over."""


class SameAsAnother(OrderRefusal):
    """A change would give the trip of another live order, which is `order`."""
