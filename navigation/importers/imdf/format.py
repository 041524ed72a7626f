"""IMDF archives, for `import_campus`."""

from spaces.tables.files.sources import FileFormat, ImportOptions, Sheet, SourceFile
from spaces.tables.report import Report


def _recognises(content: bytes) -> bool:
    is_workbook = b"[Content_Types].xml" in content
    names_a_layer = b"manifest.json" in content or b"unit.geojson" in content
    return content.startswith(b"PK") and names_a_layer and not is_workbook


def _read(file: SourceFile, options: ImportOptions, report: Report) -> list[Sheet]:
    # SciPy would slow the start of every command.
    from navigation.importers.features import UnreadableMapError
    from navigation.importers.geometry.cutting import cut_to
    from navigation.importers.imdf.archive import open_archive
    from navigation.importers.imdf.reader import read_features
    from navigation.importers.sheets import plan_around, sheets_of

    try:
        archive = open_archive(file.content)
        projection = plan_around(archive.middle())
        if archive.unread:
            report.note(
                f"{file.name}：未读取的图层（导航用不到，或不属于 IMDF）：{'、'.join(archive.unread)}"
            )
        features = read_features(archive, projection, hide_restricted=options.hide_restricted)
        features = cut_to(features, projection, options.bbox)
        return sheets_of(features, projection.origin, file.name, report, options.campus)
    except UnreadableMapError as error:
        report.fault(file.name, str(error))
        return []


IMDF_FORMAT = FileFormat("IMDF", _recognises, _read, is_map=True)
