"""What DWG and DXF have in common: blocks of curves and texts, which place one another."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from navigation.importers.basics import XY
from navigation.importers.cad.drawing import Text
from navigation.importers.cad.files.curves import Curve

Matrix = NDArray[np.float64]
"""3 by 3, applied to columns (x, y, 1)."""
INHERITED_LAYER = "0"


class Pen(NamedTuple):
    layer: str
    linetype: str = "BYLAYER"
    """In capitals."""
    from_below: bool = False
    """The entity's own plane faces down, as after mirroring, so its x runs the other way."""


class Shape(NamedTuple):
    pen: Pen
    curve: Curve
    filled: bool


@dataclass(slots=True)
class Reference:
    block: str
    """A key of `CadFile.blocks`."""
    pen: Pen
    at: Sequence[float]
    scale: XY
    degrees: float
    grid: tuple[int, int] = (1, 1)
    """Columns and rows of an array."""
    spacing: XY = (0, 0)
    attributes: list[Text] = field(default_factory=list)
    """In the coordinates of the block that holds the reference."""
    clip: Sequence[XY] = ()
    """All that shows of the block, in the block's coordinates."""

    def matrices(self, base: XY) -> Iterable[Matrix]:
        cos, sin = math.cos(math.radians(self.degrees)), math.sin(math.radians(self.degrees))
        side = -1 if self.pen.from_below else 1
        turned = np.array([[side * cos, -side * sin, side * self.at[0]], [sin, cos, self.at[1]], [0, 0, 1]])
        across, up = self.scale
        for column in range(self.grid[0]):
            for row in range(self.grid[1]):
                x, y = column * self.spacing[0] - base[0] * across, row * self.spacing[1] - base[1] * up
                yield turned @ np.array([[across, 0, x], [0, up, y], [0, 0, 1]])


@dataclass(slots=True)
class Block:
    name: str = ""
    base: XY = (0, 0)
    is_external: bool = False
    shapes: list[Shape] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
    references: list[Reference] = field(default_factory=list)
    custom_objects: list[tuple[str, str]] = field(default_factory=list)
    """The class and layer of each entity that only the program which made it can draw."""

    def draw(self, pen: Pen, curves: Iterable[Curve], filled: bool = False) -> None:
        for curve in curves:
            if len(curve.points) > 1:
                self.shapes.append(Shape(pen, _mirrored(curve) if pen.from_below else curve, filled))

    def write(self, pen: Pen, text: Text) -> None:
        if text.text:
            self.texts.append(written(pen, text))


@dataclass(slots=True)
class Layout:
    """A sheet of paper, with viewports that look at the model."""

    paper: Block = field(default_factory=Block)
    viewports: list["Viewport"] = field(default_factory=list)

    def add(self, port: "Viewport") -> None:
        """Leaves out the viewport that every layout has for showing the paper itself."""
        shows_paper = math.isclose(port.view_height, port.size[1], rel_tol=0.01) and (
            math.dist(port.centre, port.view_centre) < port.view_height / 100
        )
        if min(*port.size, port.view_height) > 0 and not shows_paper:
            self.viewports.append(port)


class Viewport(NamedTuple):
    centre: XY
    size: XY
    """With `centre`, its place on the paper."""
    target: XY
    view_centre: XY
    view_height: float
    twist_degrees: float


@dataclass(slots=True)
class CadFile:
    model: Block = field(default_factory=Block)
    blocks: dict[str, Block] = field(default_factory=dict)
    layouts: list[Layout] = field(default_factory=list)
    frozen_layers: set[str] = field(default_factory=set)
    switched_off_layers: set[str] = field(default_factory=set)
    layer_linetypes: dict[str, str] = field(default_factory=dict)
    dashed_linetypes: set[str] = field(default_factory=set)
    unit_code: int = 0
    """$INSUNITS."""
    warnings: list[str] = field(default_factory=list)


def written(pen: Pen, text: Text) -> Text:
    x, y = text.at
    return replace(text, layer=pen.layer, at=(-x if pen.from_below else x, y))


def _mirrored(curve: Curve) -> Curve:
    points = [(-x, y) for x, y in curve.points]
    if curve.axes is None:
        return Curve(points)
    centre, major, minor = ((-x, y) for x, y in curve.axes)
    return Curve(points, (centre, major, minor))
