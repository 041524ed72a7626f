"""Each page of a PDF as a sheet, in millimetres of paper."""

from collections.abc import Iterator
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import PdfMatrix, raw

from navigation.importers.basics import UnreadableMapError
from navigation.importers.cad.drawing import Drawing, Sheet
from navigation.importers.cad.files import refusals
from navigation.importers.cad.files.pdf.lines import strokes_of
from navigation.importers.cad.files.pdf.objects import PageObject, visible_objects
from navigation.importers.cad.files.pdf.texts import texts_of

MILLIMETRES_PER_POINT = 25.4 / 72
SCAN_SHARE_OF_PAGE = 0.25
PICTURE_PIXELS = 4000
"""Along a page's longer side."""


def _opened(path: Path) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(path)
    except pdfium.PdfiumError as error:
        is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise UnreadableMapError(refusals.PROTECTED if is_locked else refusals.DAMAGED_PDF) from error


def picture_of(path: Path, number: int) -> Image.Image:
    with _opened(path) as document:
        if number > len(document):
            raise UnreadableMapError(f"这份 PDF 只有 {len(document)} 页。")
        try:
            page = document[number - 1]
            return page.render(scale=PICTURE_PIXELS / max(page.get_size())).to_pil().convert("RGB")
        except pdfium.PdfiumError as error:
            raise UnreadableMapError(refusals.DAMAGED_PDF) from error


def read_pdf(path: Path) -> Iterator[Sheet]:
    with _opened(path) as document:
        if len(document) > refusals.MAX_PAGES:
            raise UnreadableMapError(refusals.TOO_MANY_PAGES)
        for page in document:
            yield _sheet(page)
            page.close()


def _sheet(page: pdfium.PdfPage) -> Sheet:
    upright = PdfMatrix().rotate(page.get_rotation()).scale(MILLIMETRES_PER_POINT, MILLIMETRES_PER_POINT)
    objects = visible_objects(page, upright)
    strokes = strokes_of(each for each in objects if each.kind == raw.FPDF_PAGEOBJ_PATH)
    pictured = sum(_area(each) for each in objects if each.kind == raw.FPDF_PAGEOBJ_IMAGE)
    paper = page.get_width() * page.get_height() * MILLIMETRES_PER_POINT**2
    is_scan = pictured > SCAN_SHARE_OF_PAGE * paper
    return Sheet(Drawing(strokes, texts_of(page, objects, upright)), is_printed=True, is_scan=is_scan)


def _area(picture: PageObject) -> float:
    a, b, c, d, _, _ = picture.matrix.get()
    return abs(a * d - b * c)
