"""What a DWG, a DXF or a vector PDF draws, as plain values: blocks expanded, hidden layers left out."""

from collections import Counter
from dataclasses import dataclass, field

from navigation.importers.basics import XY


@dataclass(frozen=True, slots=True)
class Arc:
    centre: XY
    radius: float


@dataclass(frozen=True, slots=True)
class Stroke:
    layer: str
    """As the file has it. What a block draws on layer 0 has the layer of the block's reference."""
    points: tuple[XY, ...]
    """Curves are flattened. A closed stroke ends on its first point."""
    arc: Arc | None = None
    """Set when the stroke is one arc or circle, as a door's swing is."""
    block: str = ""
    """The name of the innermost block that draws it."""
    reference: int = 0
    """The same for all strokes of one placing of that block, and 0 outside blocks."""
    filled: bool = False
    """The boundary of a hatch or a solid."""
    dashed: bool = False


@dataclass(frozen=True, slots=True)
class Text:
    layer: str
    text: str
    """Without formatting codes. Lines are separated by a newline."""
    at: XY
    """Its middle."""
    height: float
    tag: str = ""
    """The tag of a block's attribute."""


@dataclass(slots=True)
class Drawing:
    strokes: list[Stroke] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)

    def layer_sizes(self) -> Counter[str]:
        """The number of strokes and texts on each layer."""
        return Counter(it.layer for it in self.strokes) + Counter(it.layer for it in self.texts)


@dataclass(slots=True)
class FloorDrawing:
    """One floor's plan, cut out of its sheet. The coordinates are the sheet's, converted to metres."""

    drawing: Drawing
    level: float | None = None
    """From the title or the file name. 0 is the ground floor."""
    title: str = ""
    warnings: list[str] = field(default_factory=list)
    """What was left out or assumed in reading it, worded for staff."""


@dataclass(slots=True)
class View:
    """What one viewport of a paper layout shows of the model."""

    corners: list[XY]
    captions: list[Text]
    """The texts of the paper for which this is the nearest viewport, where they appear in the model."""


@dataclass(slots=True)
class Sheet:
    """All that a CAD file's model or a PDF's page draws, in its own units."""

    drawing: Drawing
    stated_unit: float | None = None
    """In metres, according to the header, which is often wrong."""
    is_printed: bool = False
    """A PDF's page: its units are millimetres of paper, at a scale that has to be worked out."""
    is_scan: bool = False
    """Much of the page is a picture."""
    views: list[View] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    missing_references: list[str] = field(default_factory=list)
    hidden_strokes: Counter[str] = field(default_factory=Counter)
    """How many were left out on each frozen or switched-off layer."""
    custom_objects: list[tuple[str, str]] = field(default_factory=list)
    """The class and layer of each entity that only the program which made it can draw."""
