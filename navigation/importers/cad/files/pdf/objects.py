"""The paths, texts and pictures that a PDF's page shows, each with its place and its layer."""

import ctypes
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import PdfMatrix, raw

from navigation.importers.basics import UnreadableMapError
from navigation.importers.cad.files import refusals
from spaces.runtime.text_encoding import CHINESE, encoding_of

SAMPLES_PER_LAYER = 20
PROOF_PIXELS = 600
_NAME_BYTES = 1024


class PageObject(NamedTuple):
    handle: Any
    kind: int
    matrix: PdfMatrix
    layer: str
    """Its optional content group, if it has one."""


def visible_objects(page: pdfium.PdfPage, matrix: PdfMatrix) -> list[PageObject]:
    handles = (raw.FPDFPage_GetObject(page, i) for i in range(raw.FPDFPage_CountObjects(page)))
    objects = list(islice(_walk(handles, matrix, "", 0), refusals.MAX_ENTITIES + 1))
    if len(objects) > refusals.MAX_ENTITIES:
        raise UnreadableMapError(refusals.TOO_MANY_ENTITIES)
    hidden = _hidden_layers(page, objects)
    return [each for each in objects if each.layer not in hidden]


def _walk(handles: Iterable[Any], outer: PdfMatrix, outer_layer: str, depth: int) -> Iterator[PageObject]:
    if depth > refusals.MAX_BLOCK_DEPTH:
        raise UnreadableMapError(refusals.TOO_DEEP)
    own = raw.FS_MATRIX()
    for handle in handles:
        kind, layer = raw.FPDFPageObj_GetType(handle), _layer(handle) or outer_layer
        matrix = PdfMatrix.from_raw(own).multiply(outer) if raw.FPDFPageObj_GetMatrix(handle, own) else outer
        if kind == raw.FPDF_PAGEOBJ_FORM:
            inner = [
                raw.FPDFFormObj_GetObject(handle, i) for i in range(raw.FPDFFormObj_CountObjects(handle))
            ]
            yield from _walk(inner, matrix, layer, depth + 1)
        else:
            yield PageObject(handle, kind, matrix, layer)


def _layer(handle: Any) -> str:
    for index in reversed(range(raw.FPDFPageObj_CountMarks(handle))):
        mark = raw.FPDFPageObj_GetMark(handle, index)
        if _string(raw.FPDFPageObjMark_GetName, mark) == "OC":
            return _group_name(mark)
    return ""


def _string(getter: Any, *arguments: Any) -> str:
    buffer, length = (ctypes.c_ushort * (_NAME_BYTES // 2))(), ctypes.c_ulong()
    getter(*arguments, buffer, _NAME_BYTES, length)
    return bytes(buffer)[: length.value].decode("utf-16-le", "replace").rstrip("\0")


def _group_name(mark: Any) -> str:
    # PDFium's getter for strings takes every one for UTF-8, so the bytes are decoded here.
    buffer, length = (ctypes.c_ubyte * _NAME_BYTES)(), ctypes.c_ulong()
    raw.FPDFPageObjMark_GetParamBlobValue(mark, b"Name", buffer, _NAME_BYTES, length)
    return _decoded(bytes(buffer)[: length.value])


@lru_cache(maxsize=1024)  # every object names its layer
def _decoded(name: bytes) -> str:
    return name.decode(encoding_of(name, CHINESE), "replace").replace("\0", "")


def _hidden_layers(page: pdfium.PdfPage, objects: list[PageObject]) -> set[str]:
    """PDFium does not say which layers are off, but it does not paint them."""
    layers = defaultdict(list)
    for each in objects:
        if each.layer:
            layers[each.layer].append(each)
    if not layers:
        return set()
    hidden, scale = set(), PROOF_PIXELS / max(page.get_size())
    _activate(objects, False)
    for layer, members in layers.items():
        samples = members[:: max(1, len(members) // SAMPLES_PER_LAYER)]
        _activate(samples, True)
        if page.render(scale=scale, draw_annots=False, grayscale=True).to_numpy().min() == 255:
            hidden.add(layer)
        _activate(samples, False)
    _activate(objects, True)
    return hidden


def _activate(objects: list[PageObject], is_active: bool) -> None:
    for each in objects:
        raw.FPDFPageObj_SetIsActive(each.handle, is_active)
