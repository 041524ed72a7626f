"""The array arithmetic of recognition, against Shapely's own answers."""

import numpy as np
import pytest
import shapely

from navigation.importers.cad.recognition.floor.chambers import divide
from navigation.importers.cad.recognition.symbols.segments import Segments


@pytest.mark.parametrize("seed", range(4))
def test_the_stretches_clear_of_walls_are_what_thickening_the_walls_leaves(seed):
    chance = np.random.default_rng(seed)
    # Whole numbers give parallel, touching and overlapping lines too.
    points = chance.integers(0, 9, (80, 2)).astype(float) if seed % 2 else chance.uniform(0, 9, (80, 2))
    lines = Segments.joining(points, np.arange(80) // 2)
    edges, walls = lines[np.arange(25)], lines[np.arange(25, len(lines))]
    thick = shapely.union_all(shapely.buffer(walls.lines, 0.3, quad_segs=64))

    clear = edges.clear_of(walls, 0.3)

    left = shapely.length(shapely.difference(edges.lines, thick))
    assert np.bincount(clear.stroke, clear.length, 40)[edges.stroke] == pytest.approx(left, abs=0.02)
    assert not shapely.dwithin(shapely.multilinestrings(walls.lines), clear.lines, 0.299).any()


@pytest.mark.parametrize("degrees", [0, 17, 45])
def test_chambers_share_out_their_face_where_thin_walls_part_them(degrees):
    walls = [shapely.box(4.13 * n, 0.9 + n / 7, 4.13 * n + 0.04, 7) for n in (1, 2, 3)]
    slots = [shapely.box(4.13 * n - 0.09, 3.21, 4.13 * n - 0.06, 4.47) for n in (1, 2, 3)]
    face = shapely.affinity.rotate(shapely.box(0, 0, 17, 6) - shapely.union_all(walls + slots), degrees)

    chambers = [shape for shape, _ in divide(face, []).chambers]

    assert len(chambers) == 4
    assert shapely.union_all(chambers).symmetric_difference(face).area < 0.05
