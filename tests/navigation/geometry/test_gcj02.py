import pytest

from navigation.geometry.gcj02 import to_gcj02, to_wgs84
from navigation.importers.geometry.projection import Position

# Shanghai, Shenzhen and Beijing, as other implementations of the shift give them.
PAIRS = [
    (Position(31.1774276, 121.5272106), Position(31.1753040, 121.5315419)),
    (Position(22.543847, 113.912316), Position(22.5407961, 113.9171765)),
    (Position(39.915, 116.404), Position(39.9164043, 116.4102445)),
]


@pytest.mark.parametrize(("true", "shifted"), PAIRS)
def test_known_pairs_convert_both_ways_within_a_decimetre(true, shifted):
    for got, wanted in ((to_gcj02(true), shifted), (to_wgs84(shifted), true)):
        assert (got.latitude, got.longitude) == pytest.approx((wanted.latitude, wanted.longitude), abs=1e-6)


def test_nothing_is_shifted_abroad():
    dresden = Position(51.0254, 13.7232)
    assert to_gcj02(dresden) == to_wgs84(dresden) == dresden
