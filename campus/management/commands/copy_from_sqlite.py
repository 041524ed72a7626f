from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.checks import Tags
from django.core.management.base import BaseCommand, CommandError, CommandParser

from campus.sqlite_copy import CannotCopy, copy_from_sqlite


class Command(BaseCommand):
    help = "Copies everything from SQLite into the new, migrated PostgreSQL database at DATABASE_URL."
    requires_system_checks = [Tags.models]  # the others import every view

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="default: zhilu.sqlite3 in ZHILU_HOME")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        try:
            counts = copy_from_sqlite(Path(file or settings.ZHILU_HOME / "zhilu.sqlite3"))
        except CannotCopy as error:
            raise CommandError(str(error)) from error
        for table, count in counts.items():
            self.stdout.write(f"{count:>9,}  {table}")
        self.stdout.write(f"Copied {sum(counts.values()):,} rows of {len(counts)} tables.")
