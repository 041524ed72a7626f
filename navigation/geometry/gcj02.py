"""GCJ-02, the shifted degrees that maps and mini-programs in mainland China report."""

from math import cos, pi, radians, sin, sqrt

from navigation.importers.geometry.projection import Position

# The Krasovsky ellipsoid.
_RADIUS_M = 6_378_245.0
_ECCENTRICITY_SQUARED = 0.00669342162296594323
# Each round is some hundred times closer than the last.
_ROUNDS = 4


def to_gcj02(position: Position) -> Position:
    """Abroad, nothing is shifted."""
    if not (72.004 <= position.longitude <= 137.8347 and 0.8293 <= position.latitude <= 55.8271):
        return position
    x, y = position.longitude - 105, position.latitude - 35
    ripple = 20 * sin(6 * x * pi) + 20 * sin(2 * x * pi)
    north = -100 + 2 * x + 3 * y + 0.2 * y * y + 0.1 * x * y + 0.2 * sqrt(abs(x))
    north += (ripple + _waves(y, 160, 320)) * 2 / 3
    east = 300 + x + 2 * y + 0.1 * x * x + 0.1 * x * y + 0.1 * sqrt(abs(x))
    east += (ripple + _waves(x, 150, 300)) * 2 / 3
    latitude = radians(position.latitude)
    flattening = 1 - _ECCENTRICITY_SQUARED * sin(latitude) ** 2
    degree = radians(_RADIUS_M)
    return Position(
        position.latitude + north * flattening**1.5 / (degree * (1 - _ECCENTRICITY_SQUARED)),
        position.longitude + east * flattening**0.5 / (degree * cos(latitude)),
    )


def to_wgs84(shifted: Position) -> Position:
    """The shift has no inverse in closed form, so the guess is corrected until it fits."""
    guess = shifted
    for _ in range(_ROUNDS):
        image = to_gcj02(guess)
        guess = Position(
            guess.latitude + shifted.latitude - image.latitude,
            guess.longitude + shifted.longitude - image.longitude,
        )
    return guess


def _waves(degrees: float, long: int, longest: int) -> float:
    angle = degrees * pi
    return 20 * sin(angle) + 40 * sin(angle / 3) + long * sin(angle / 12) + longest * sin(angle / 30)
