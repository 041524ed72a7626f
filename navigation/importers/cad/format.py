"""DWG and DXF drawings and vector PDFs, for `import_campus`."""

from collections.abc import Sequence
from functools import partial

from navigation.importers.cad.files.signatures import is_drawing
from spaces.edits import Edit
from spaces.tables.files.floor_plans import Load, PlanFormat, PlanRequest, Store
from spaces.tables.files.sources import HEAD_BYTES, SourceFile
from spaces.tables.report import Review
from spaces.tables.schema import FORMATS


def _recognises(file: SourceFile) -> bool:
    """An encrypted or overwritten drawing has only its name left, and should get a drawing's message."""
    head = file.content[:HEAD_BYTES]
    is_named_so = file.name.lower().endswith((".dwg", ".dxf", ".pdf"))
    return is_drawing(head) or (is_named_so and not any(known.recognises(head) for known in FORMATS))


def _read(files: Sequence[SourceFile], request: PlanRequest) -> Store | None:
    # These would slow the start of every command.
    from navigation.importers.cad.building.floors import read_building
    from navigation.importers.cad.building.storing import store_building
    from navigation.importers.cad.review.choices import remember
    from navigation.importers.cad.review.recording import record_review

    if not (reading := read_building(files, request)):
        return None
    if request.workspace:
        request.report.review = Review("drawings", partial(record_review, reading, request))

    def store(edit: Edit, load: Load) -> None:
        store_building(reading.taken, request, edit, load)
        # A preview's transaction is rolled back, and this with it.
        remember(reading.choices.layers, request.options.layer_roles, request.actor)

    return store if reading.taken else None


CAD_FORMAT = PlanFormat(_recognises, _read)
