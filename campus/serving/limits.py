"""How large and how slow a request may be. uvicorn loads this before Django is set up."""

from enum import Enum, auto

# The longest URL that httptools can parse. It would buffer a longer one whole before failing.
MAX_ADDRESS_BYTES = 2**16 - 1
MAX_HEADER_BYTES = 2**16
MIN_BODY_BYTES_PER_SECOND = 1024
# A body past this size is a file, and may pause for longer, so that a gap in the Wi-Fi does not end it.
LARGE_BODY_BYTES = 2**16


class Fault(Enum):
    UNREADABLE = auto()
    ADDRESS_TOO_LONG = auto()
    HEADERS_TOO_LARGE = auto()
    TOO_SLOW = auto()
