import errno
import os
import secrets
import shutil
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.core.checks import Tags
from django.core.management.base import BaseCommand, CommandError, CommandParser

from spaces.tables.exporting import export_csv_files, export_workbook


class Command(BaseCommand):
    help = "Writes the campus tables as a folder of CSV files, or as one workbook if PATH ends in .xlsx."
    requires_system_checks = [Tags.models]  # the others import every view

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, metavar="PATH")
        parser.add_argument("--chinese", action="store_true", help="Chinese headers, as the admin exports")

    def handle(self, *args: Any, path: Path, chinese: bool, **options: Any) -> None:
        if path.suffix.lower() in (".xls", ".csv", ".zip"):
            raise CommandError("PATH must be a folder, or end in .xlsx.")
        try:
            if path.suffix.lower() == ".xlsx":
                files = {path: export_workbook(chinese=chinese)}
            else:
                files = {path / name: content for name, content in export_csv_files(chinese=chinese).items()}
            _write_all(files)
        except OSError as error:
            raise CommandError(f"{path}: {error.strerror}.") from None
        self.stdout.write(f"已导出到 {path}")


def _write_all(files: dict[Path, bytes]) -> None:
    """Replaces an earlier export only once every file is on the disk, which may fill up half way."""
    # A link is followed, and a hidden draft is passed over by an import.
    files = {file.resolve(): content for file, content in files.items()}
    drafts = {file: file.with_name(f".{secrets.token_hex(8)}") for file in files}
    with ExitStack() as cleanup:
        for file, draft in drafts.items():
            if file.is_dir():
                raise IsADirectoryError(errno.EISDIR, f"{file.name} is a folder")
            file.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("xb") as copy:
                cleanup.callback(draft.unlink, missing_ok=True)
                if file.exists():
                    shutil.copymode(file, draft)
                copy.write(files[file])
                copy.flush()
                os.fsync(copy.fileno())
        for file, draft in drafts.items():
            draft.replace(file)
