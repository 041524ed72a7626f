"""Tells DWG, DXF and PDF apart by their first bytes."""

import codecs
import re
from typing import Literal

HEAD_BYTES = 4096
BINARY_DXF = b"AutoCAD Binary DXF"
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_DWG = re.compile(rb"AC(?:10\d\d|[12]\.\d+)\x00")
# Any comments, and then the first section.
_DXF = re.compile(rb"\s*(?:999[ \t]*(?:\r\n|\r|\n)[^\r\n]*[\r\n]\s*)*0[ \t]*[\r\n]+SECTION\s")
_PDF = re.compile(rb"(?:\A|[\r\n])\s*%PDF-\d")


def format_of(head: bytes) -> Literal["dwg", "dxf", "pdf"] | None:
    head = head[:HEAD_BYTES].removeprefix(codecs.BOM_UTF8)
    if head.startswith(_UTF16_MARKS):
        head = head.decode("utf-16", "ignore").encode()
    if _DWG.match(head):
        return "dwg"
    if head.startswith(BINARY_DXF) or _DXF.match(head):
        return "dxf"
    return "pdf" if _PDF.search(head[:1024]) else None


def is_drawing(head: bytes) -> bool:
    return format_of(head) is not None
