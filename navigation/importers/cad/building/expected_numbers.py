"""The number that a typical floor's plan implies for a room, which counts once a room list has it."""

EXPECTED = "按标准层推算的房间号："
"""A part's `inferred` is this and the number."""


def expected_in(inferred: str) -> str:
    return inferred.removeprefix(EXPECTED) if inferred.startswith(EXPECTED) else ""
