"""OpenStreetMap files, as XML or PBF, for `import_campus`."""

import re

from spaces.tables.files.decoding import Undecodable, decode, head_text
from spaces.tables.files.sources import FileFormat, ImportOptions, Sheet, SourceFile
from spaces.tables.report import Report

# A file that starts with <osm>, after any BOM, XML declaration or comments.
# The atomic group stands for `*+`, which Python 3.11.2 gets wrong.
_XML = re.compile(r"\ufeff?\s*(?>(?:<\?.*?\?>\s*|<!--.*?-->\s*)*)<(?:!DOCTYPE\s+)?osm[\s>\[/]", re.S | re.A)
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*\?>")
# The magic numbers of gzip, bzip2 and xz.
_COMPRESSED = re.compile(rb"\x1f\x8b\x08|BZh[1-9]1AY&SY|\xfd7zXZ")


def _is_pbf(head: bytes) -> bool:
    return head[4:15] == b"\n\tOSMHeader"


def _as_utf8(content: bytes) -> bytes:
    """Notepad and PowerShell save UTF-16, and Chinese Windows GBK, whatever the XML says of itself."""
    return _DECLARATION.sub("", decode(content), count=1).encode()


def _recognises(head: bytes) -> bool:
    return _is_pbf(head) or bool(_XML.match(head_text(head)) or _COMPRESSED.match(head))


def _read(file: SourceFile, options: ImportOptions, report: Report) -> list[Sheet]:
    # osmium and SciPy would slow the start of every command.
    from navigation.importers.features import UnreadableMapError
    from navigation.importers.geometry.cutting import cut_to
    from navigation.importers.osm.objects import parse_objects
    from navigation.importers.osm.reader import middle_of, read_features
    from navigation.importers.sheets import plan_around, sheets_of

    try:
        if _COMPRESSED.match(file.content):
            raise UnreadableMapError("这是 gz、bz2 或 xz 压缩文件，请先解压再导入。")
        pbf = _is_pbf(file.content)
        objects = parse_objects(file.content if pbf else _as_utf8(file.content), pbf=pbf)
        projection = plan_around(middle_of(objects))
        features = read_features(objects, projection, hide_restricted=options.hide_restricted)
        features = cut_to(features, projection, options.bbox)
        return sheets_of(features, projection.origin, file.name, report, options.campus)
    except (UnreadableMapError, Undecodable) as error:
        report.fault(file.name, str(error))
        return []


OSM_FORMAT = FileFormat("OpenStreetMap", _recognises, _read, is_map=True)
