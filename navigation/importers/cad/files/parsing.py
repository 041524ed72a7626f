"""From a file to its floors, in this process. Untrusted files go through `reading`."""

import logging
from collections.abc import Callable, Iterator
from pathlib import Path

from navigation.importers.basics import UnreadableMapError
from navigation.importers.cad.drawing import FloorDrawing, Sheet
from navigation.importers.cad.files import refusals
from navigation.importers.cad.files.signatures import HEAD_BYTES, format_of
from navigation.importers.cad.sheet.floors import floors_on
from navigation.importers.cad.sheet.titles import counted_together, floor_in_file_name

logger = logging.getLogger(__name__)


def floors_in(
    path: Path, file_name: str, progress: Callable[[str, int, int], None] = lambda *_: None
) -> list[FloorDrawing]:
    floors: list[FloorDrawing] = []
    skipped: dict[int, str] = {}
    points = 0
    progress("读取图纸", 0, 0)
    for page, sheet in enumerate(sheets_in(path), start=1):
        progress(f"查找第 {page} 页的平面图" if sheet.is_printed else "查找平面图", 0, 0)
        points += sum(len(stroke.points) for stroke in sheet.drawing.strokes)
        if points > refusals.MAX_POINTS:
            raise UnreadableMapError(refusals.TOO_MANY_ENTITIES)
        try:
            floors += floors_on(sheet)
        except UnreadableMapError as error:
            skipped[page] = str(error)
    if not floors:
        causes = [cause for cause in skipped.values() if cause != refusals.NO_PLAN]
        raise UnreadableMapError(causes[0] if causes else refusals.NO_PLAN)
    # A typical floor counts once for each floor that it stands for.
    if sum(len(floor.drawing.strokes) for floor in floors) > refusals.MAX_ENTITIES:
        raise UnreadableMapError(refusals.TOO_MANY_ENTITIES)
    if skipped:
        floors[0].warnings.append(refusals.pages_left_out(list(skipped)))
    if len(floors) == 1 and floors[0].level is None and (named := floor_in_file_name(file_name)):
        floors[0].title, floors[0].level = named
    return counted_together(floors)


def sheets_in(path: Path) -> Iterator[Sheet]:
    with path.open("rb") as stream:
        kind = format_of(stream.read(HEAD_BYTES))
    try:
        yield from _read(path, kind)
    except (UnreadableMapError, MemoryError, ImportError, GeneratorExit, KeyboardInterrupt):
        raise
    except BaseException as error:
        # A parser fails in every way on a damaged file, and a panic in ezdwg is not even an Exception.
        logger.info("A drawing could not be parsed: %.200r", error)
        if kind == "dwg" and "encrypted" in str(error):
            raise UnreadableMapError(refusals.PROTECTED) from error
        raise UnreadableMapError(refusals.DAMAGED_PDF if kind == "pdf" else refusals.DAMAGED) from error


def _read(path: Path, kind: str | None) -> Iterator[Sheet]:
    from navigation.importers.cad.files.expansion import expand

    if kind == "pdf":
        from navigation.importers.cad.files.pdf.pages import read_pdf

        yield from read_pdf(path)
    elif kind == "dwg":
        from navigation.importers.cad.files.dwg import read_dwg

        yield expand(read_dwg(path))
    elif kind == "dxf":
        from navigation.importers.cad.files.dxf import read_dxf

        yield expand(read_dxf(path))
    else:
        raise UnreadableMapError(refusals.NOT_A_DRAWING)
