"""Outlines of spaces: WKT polygons in the metres of the campus plan."""

import numpy as np
import shapely


def parse_outline(text: str) -> str:
    """The outline in its standard spelling. Raises ValueError, worded for staff."""
    with np.errstate(all="ignore"):
        shape = shapely.from_wkt(text, on_invalid="ignore") if text.isascii() else None
    if shape is None or shape.geom_type not in ("Polygon", "MultiPolygon") or shape.is_empty:
        raise ValueError("轮廓须是首尾相接的 WKT 多边形，如 POLYGON ((0 0, 8 0, 8 6, 0 6, 0 0))")
    if not np.isfinite(shapely.get_coordinates(shape)).all():
        raise ValueError("轮廓的坐标须是有限的数字")
    return shapely.to_wkt(shape, rounding_precision=3, output_dimension=2)


def outline_summary(wkt: str) -> str:
    """For staff, who cannot read coordinates. It differs when a corner is added or the shape is moved."""
    if not (shape := shapely.from_wkt(wkt, on_invalid="ignore")):
        return wkt
    corners, centre = len(np.unique(shapely.get_coordinates(shape), axis=0)), shape.centroid
    return f"{corners} 个顶点，{shape.area:.1f} 平方米，中心在 ({centre.x:.1f}, {centre.y:.1f})"
