import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.checks import Tags
from django.core.management.base import BaseCommand, CommandError, CommandParser

from spaces.tables.bounds import parse_bounds
from spaces.tables.files.sources import ImportOptions
from spaces.tables.importing import import_paths
from spaces.tables.report import Report
from spaces.tables.sheets.cells import tidy
from spaces.tables.syncing.guards import SyncRunning, check_source_name

MAX_WARNINGS_SHOWN = 100


class Command(BaseCommand):
    help = "Imports tables, maps or CAD drawings. All or nothing: any fault leaves the data as it was."
    requires_system_checks = [Tags.models]  # the others import every view

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "paths", nargs="+", type=Path, metavar="PATH", help="a table, map, drawing, folder or zip"
        )
        parser.add_argument(
            "--dry-run", action="store_true", help="report what would change, and keep nothing"
        )
        parser.add_argument("--json", action="store_true", help="print the report as JSON")
        parser.add_argument(
            "--prune",
            action="store_true",
            help="remove what the files lack, within their tables and buildings",
        )
        parser.add_argument(
            "--source",
            metavar="NAME",
            help="mark the rows as this system's; --prune then removes only its rows",
        )
        parser.add_argument(
            "--force", action="store_true", help="let a source prune over a fifth of its rows"
        )
        parser.add_argument("--hide-restricted", action="store_true", help="make a map's offices private")
        parser.add_argument("--bbox", metavar="W,S,E,N", help="import only this part of a map, in degrees")
        parser.add_argument(
            "--campus", default="", metavar="NAME", help="put the files' new buildings in this campus"
        )
        parser.add_argument("--building", default="", metavar="NAME", help="the building that drawings show")
        parser.add_argument(
            "--floor", default="", metavar="3F", help="a drawing's floor, if its title and file name lack it"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            bbox = parse_bounds(options["bbox"]) if options["bbox"] else None
        except ValueError as error:
            raise CommandError(f"--bbox：{error}") from None
        try:
            source = "" if options["source"] is None else check_source_name(options["source"])
        except ValueError as error:
            raise CommandError(f"--source：{error}") from None
        choices = ImportOptions(
            options["dry_run"], options["prune"], options["hide_restricted"], bbox, tidy(options["campus"])
        )
        choices = replace(choices, building=tidy(options["building"]), floor=tidy(options["floor"]))
        choices = replace(choices, source=source, force=options["force"])
        try:
            report = import_paths(
                options["paths"], choices, progress=self._show if sys.stderr.isatty() else None
            )
        except SyncRunning as error:
            report = Report()
            report.fault("", str(error))
        if sys.stderr.isatty():
            self._show("", 0, 0)
        if options["json"]:
            self.stdout.write(
                json.dumps({"dry_run": choices.dry_run, **report.payload()}, ensure_ascii=False)
            )
        else:
            self._print(report)
        if report.faults:
            raise CommandError(f"有 {len(report.faults)} 处错误，未做任何修改。")

    def _show(self, stage: str, done: int, total: int) -> None:
        """Leaves the cursor at the start of the line, for the next one to overwrite."""
        self.stderr.write(f"\x1b[K{stage}" + (f" {done}/{total}" if total else ""), str, ending="\r")

    def _print(self, report: Report) -> None:
        for warning in report.warnings[:MAX_WARNINGS_SHOWN]:
            self.stdout.write(f"提醒 {warning}")
        if (more := len(report.warnings) - MAX_WARNINGS_SHOWN) > 0:
            self.stdout.write(f"另有 {more} 条提醒，加 --json 可全部列出")
        for fault in report.faults:
            self.stderr.write(f"错误 {fault}")
        if not report.faults:
            self.stdout.write("\n".join(report.summary()))
            self.stdout.write("导入完成。" if report.applied else "试运行，未做任何修改。")
