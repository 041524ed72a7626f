"""GeoJSON with OSM tags, for `import_campus`."""

import re

from spaces.tables.files.decoding import head_text
from spaces.tables.files.sources import FileFormat, ImportOptions, Sheet, SourceFile
from spaces.tables.report import Report

# Any JSON, so that another kind is refused as what it is and not as a broken table.
# Also behind a comment or a code fence, which the message then points at.
_JSON = re.compile(r'\ufeff?\s*(?:(?://|```).*\s+)?(?:\{\s*["}]|\[\s*[\[\]{"]|\[[-\d\s.]+[,\]])')


def _recognises(head: bytes) -> bool:
    return bool(_JSON.match(head_text(head[:256])))


def _read(file: SourceFile, options: ImportOptions, report: Report) -> list[Sheet]:
    # osmium and SciPy would slow the start of every command.
    from navigation.importers.features import UnreadableMapError
    from navigation.importers.geojson.file import features_of, mapping, parse_json
    from navigation.importers.geojson.objects import objects_of
    from navigation.importers.geometry.cutting import cut_to
    from navigation.importers.osm.reader import middle_of, read_features
    from navigation.importers.sheets import plan_around, sheets_of

    try:
        document = parse_json(file.content)
        warnings: list[str] = []
        listed = features_of(document, warnings)
        if any("feature_type" in mapping(item) for item in document.get("features", ())):
            raise UnreadableMapError("这是 IMDF 的一个图层，不能单独导入。请把全部图层打成一个 zip 再导入。")
        objects = objects_of(listed)
        projection = plan_around(middle_of(objects))
        features = read_features(objects, projection, hide_restricted=options.hide_restricted)
        features.warnings += warnings
        features = cut_to(features, projection, options.bbox)
        return sheets_of(features, projection.origin, file.name, report, options.campus)
    except UnreadableMapError as error:
        report.fault(file.name, str(error))
        return []


GEOJSON_FORMAT = FileFormat("GeoJSON", _recognises, _read, is_map=True)
