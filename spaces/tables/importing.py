"""`import_campus`: all or nothing, repeatable, and with every fault found in one run."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from django.db.models import ProtectedError

from spaces.access.own_buildings import titled
from spaces.access.staff import COMMAND_LINE, Actor
from spaces.edits import Edit, editing
from spaces.history.journal import IMPORT_PREFIX
from spaces.models import Recorded, Space
from spaces.models.space import TYPE_NAMES
from spaces.places import DEFAULT_CAMPUS, SpaceType
from spaces.restructuring.building_pairs import unjoined_buildings
from spaces.runtime.garbage_collection import collecting_rarely
from spaces.tables.files.delimited import read_delimited
from spaces.tables.files.floor_plans import PlanRequest, is_plan, loaded, read_plans
from spaces.tables.files.sources import (
    HEAD_BYTES,
    FileFormat,
    ImportOptions,
    OverLimit,
    Sheet,
    SourceFile,
    check_row_count,
    files_at,
    unpacked,
)
from spaces.tables.loading import ImportRun, Progress
from spaces.tables.refusals import refuse_forbidden
from spaces.tables.report import MOST_NAMED, LikelyPair, Report, Tally
from spaces.tables.schema import FORMATS, TABLES
from spaces.tables.sheets.headers import find_header
from spaces.tables.sheets.rows import Row, read_rows
from spaces.tables.syncing.guards import NOTHING_SENT, alone, finish_sync
from spaces.tables.syncing.json_tables import sheets_of

DEFAULT_OPTIONS = ImportOptions()
MAX_NAMES_SHOWN = 12


@dataclass
class _Content:
    """What the files hold of one table."""

    rows: list[Row] = field(default_factory=list)
    sheets: set[str] = field(default_factory=set)


class _RollBack(Exception):
    pass


def _unwatched(stage: str, done: int, total: int) -> None:
    pass


def import_paths(
    paths: Iterable[Path], options: ImportOptions = DEFAULT_OPTIONS, *, progress: Progress | None = None
) -> Report:
    report = Report()
    files = files_at(paths, report)
    return report if report.faults else import_files(files, options, report=report, progress=progress)


@collecting_rarely()
def import_files(
    files: Sequence[SourceFile],
    options: ImportOptions = DEFAULT_OPTIONS,
    actor: Actor = COMMAND_LINE,
    report: Report | None = None,
    *,
    progress: Progress | None = None,
    expected_changes: str | None = None,
    workspace: Path | None = None,
) -> Report:
    """A dry run does all the same work and rolls it back, so it finds exactly what the import would.

    `expected_changes` is such a run's digest: the import is applied only if it still makes those changes.
    """
    report, progress = report or Report(), progress or _unwatched
    names = "、".join(file.name for file in files)
    progress("读取文件", 0, 0)
    files = unpacked(files, report)
    others = [file for file in files if not is_plan(file)]
    plans = read_plans(files, PlanRequest(options, actor, report, progress, workspace, bool(others)))
    batches = filter(None, _batches(others, options, report, actor))
    contents = next(batches, {})
    if not (contents or plans):
        if not report.faults:
            report.fault(names, "没有找到可导入的表；表头里至少要有“楼栋”和“房间号”")
        return report
    with _importing(names, options, actor, report, progress, expected_changes) as edit:
        while contents:
            _import_batch(ImportRun(edit, options, report, progress), contents)
            # Other faults do not end the search for more. These would be listed again with each batch.
            contents = {} if edit.forbidden() else next(batches, {})
        for store in plans:
            if not report.faults:
                store(edit, partial(_import_sheets, edit, options, report, progress))
    return report


@collecting_rarely()
def import_json(tables: Mapping[str, Any], options: ImportOptions, actor: Actor) -> Report:
    """Takes each table's rows as objects. Like `import_files` with a source, it may raise SyncRunning."""
    report = Report()
    contents = _read(sheets_of(tables, report), report, actor)
    if not (contents or report.faults):
        report.fault("", NOTHING_SENT)
    if contents:
        with _importing("、".join(tables), options, actor, report, _unwatched) as edit:
            _import_batch(ImportRun(edit, options, report, _unwatched), contents)
    return report


@contextmanager
def _importing(
    names: str,
    options: ImportOptions,
    actor: Actor,
    report: Report,
    progress: Progress,
    expected_changes: str | None = None,
) -> Iterator[Edit]:
    """The edit of an import, which is rolled back unless the import is to be applied."""
    summary = IMPORT_PREFIX + (f"来源 {options.source} 的 {names}" if options.source else names)
    with alone(options.source), suppress(_RollBack):
        with editing(actor, summary) as edit:
            edit.is_from_map, edit.source = True, options.source
            yield edit
            _conclude(edit, report)
            report.changes = edit.changes
            if "spaces" in report.tables and not report.faults:
                _name_unjoined(report, actor)
            report.is_outdated = expected_changes is not None and expected_changes != report.digest
            if report.faults or options.dry_run or report.is_outdated:
                raise _RollBack
            progress("保存修改记录", 0, 0)
        report.applied, report.change_set = True, edit.change_set
    for remarks in (report.faults, report.warnings):
        remarks.sort(key=lambda remark: (remark.file, remark.row or 0))


def _import_sheets(
    edit: Edit, options: ImportOptions, report: Report, progress: Progress, sheets: list[Sheet]
) -> None:
    _import_batch(ImportRun(edit, options, report, progress), _read(sheets, report, edit.actor))


def _conclude(edit: Edit, report: Report) -> None:
    if not report.faults:
        loaded.send(Edit, edit=edit, report=report)
        for reason in dict.fromkeys(reason for _, reason in edit.refusals()):
            report.fault("", reason.removesuffix("。"))


def _name_unjoined(report: Report, actor: Actor) -> None:
    pairs, unmatched = unjoined_buildings(actor)
    uses = Counter(building.name for building in {*unmatched, *(pair.listed for pair in pairs)})

    def label(space: Space, *, with_campus: bool) -> str:
        return f"{space}（{space.parent}）" if with_campus else str(space)

    for listed, mapped in pairs:
        differ = str(mapped.parent) not in (DEFAULT_CAMPUS, str(listed.parent))
        ours = label(listed, with_campus=differ or uses[listed.name] > 1)
        report.likely_pairs.append(LikelyPair(ours, label(mapped, with_campus=differ)))
    if unmatched:
        names = "、".join(label(one, with_campus=uses[one.name] > 1) for one in unmatched[:MOST_NAMED])
        report.note(
            f"地图上找不到 {len(unmatched)} 栋楼，里面的房间能查到，但没有路线："
            f"{names}{'……' * (len(unmatched) > MOST_NAMED)}。"
            "如果地图上用的是别的名称，请在后台打开这栋楼，点“与另一个空间合并”，保留地图上的那栋；"
            "如果地图上没有画这栋楼，请把它门口的点位选作它的“地图点位”。"
        )


def _import_batch(run: ImportRun, contents: dict[str, _Content]) -> None:
    run.edit.is_from_map &= not any("" in content.sheets for content in contents.values())
    _load(run, contents)
    # A refused row's record would look unlisted, and what depends on it would look wrong.
    if not (run.report.faults or run.edit.forbidden()):
        _remove_leftovers(run)
        if not run.edit.forbidden():
            _review(run)
    refuse_forbidden(run)
    finish_sync(run)
    if not run.report.faults:
        _list_new_containers(run)
    for table, loader in zip(TABLES.values(), run.loaders, strict=True):
        if table.name in contents:
            run.report.count(table.name, loader.tally)
    # The run and its loaders refer to each other, which would keep every record in memory.
    run.loaders.clear()


def _batches(
    files: Sequence[SourceFile], options: ImportOptions, report: Report, actor: Actor
) -> Iterator[dict[str, _Content]]:
    """One map each. The tables go with the last, since they may refer to any."""
    known = [(file, _format_of(file)) for file in files]
    maps = [file for file, form in known if form and form.is_map]
    if maps and (actor.buildings is not None or not actor.may_import(Space)):
        # Before it is read, since a map is compared with all that is stored.
        report.fault(maps[0].name, "你没有权限导入地图：它涉及室外和其他楼栋，请交给管理员")
        return
    earlier = [index for index, (_, form) in enumerate(known) if form and form.is_map][:-1]
    rest = [pair for index, pair in enumerate(known) if index not in earlier]
    for batch in (*([known[index]] for index in earlier), rest):
        yield _read(_sheets(batch, options, report), report, actor)


def _format_of(file: SourceFile) -> FileFormat | None:
    head = file.content if file.content.startswith(b"PK") else file.content[:HEAD_BYTES]
    return next((known for known in FORMATS if known.recognises(head)), None)


def _sheets(
    files: Sequence[tuple[SourceFile, FileFormat | None]], options: ImportOptions, report: Report
) -> list[Sheet]:
    sheets: list[Sheet] = []
    before = sum(tally.rows for tally in report.tables.values())
    for file, form in files:
        try:
            sheets += (form.read if form else read_delimited)(file, options, report)
            check_row_count(before + sum(len(sheet.rows) - 1 for sheet in sheets))
        except OverLimit as error:
            report.fault(file.name, str(error))
            return []
    return sheets


def _read(sheets: list[Sheet], report: Report, actor: Actor) -> dict[str, _Content]:
    contents: dict[str, _Content] = {}
    for sheet in sheets:
        header = find_header(sheet, report)
        if header and not actor.may_import(header.table.model):
            report.fault(sheet.name, f"你没有权限导入{header.table.title}表")
        elif header:
            content = contents.setdefault(header.table.name, _Content())
            content.rows += read_rows(sheet, header, report)
            content.sheets.add(sheet.map_source)
    return contents


def _load(run: ImportRun, contents: dict[str, _Content]) -> None:
    for table in TABLES.values():
        content = contents.get(table.name, _Content())
        tally = Tally(table.title, len(content.rows))
        run.loaders.append(table.loader(run, table.model, content.rows, tally, content.sheets))
    for loader in run.loaders:
        loader.load()


def _review(run: ImportRun) -> None:
    for loader in run.loaders:
        loader.review()
        _list(run, f"保留了人工修改、未按地图更新的{loader.tally.title}", loader.kept)


def _list_new_containers(run: ImportRun) -> None:
    """Named, because a misspelt building would otherwise come into being unnoticed."""
    for kind in (SpaceType.CAMPUS, SpaceType.BUILDING, SpaceType.FLOOR):
        _list(
            run, f"新建{TYPE_NAMES[kind]}", [space for space in run.locations.created if space.type == kind]
        )


def _list(run: ImportRun, what: str, records: Sequence[Recorded]) -> None:
    if records:
        shown = "、".join(map(str, records[:MAX_NAMES_SHOWN])) + (
            "……" if len(records) > MAX_NAMES_SHOWN else ""
        )
        run.report.note(f"{what} {len(records)} 个：{shown}")


def _remove_leftovers(run: ImportRun) -> None:
    for loader in reversed(run.loaders):
        records = list(loader.leftovers())
        try:
            run.edit.remove(records)
        except ProtectedError as error:
            actor, users = run.edit.actor, sorted(error.protected_objects, key=str)
            for what in dict.fromkeys(titled(actor, user, by_id=True) for user in users):
                run.report.fault(
                    "", f"{what}还用着要删除的{loader.tally.title}；请把它所在的表一并导入，或先删除它"
                )
            return
        loader.tally.removed += len(records)
        if run.edit.actor.may_view(loader.model):
            _list(run, f"删除{loader.tally.title}", records)
