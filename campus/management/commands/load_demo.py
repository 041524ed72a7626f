from importlib import import_module
from importlib.resources import as_file, files
from importlib.util import find_spec
from typing import Any

from django.core.checks import Tags
from django.core.management import call_command
from django.core.management.base import BaseCommand

from assistant import skills
from assistant.skill_registry import installed_skills


class Command(BaseCommand):
    help = "Imports the demo campus, its timetable and each skill's demo. Running it again changes nothing."
    requires_system_checks = [Tags.models]  # the others import every view

    def handle(self, *args: Any, **options: Any) -> None:
        for name in ("demo", "timetable"):
            with as_file(files("fixtures") / name) as folder:
                self._import(str(folder))
        for skill in installed_skills():
            if find_spec(demo := f"{skills.__name__}.{skill.name}.demo"):
                import_module(demo).load(self._import)

    def _import(self, folder: str) -> None:
        call_command("import_campus", folder, stdout=self.stdout, stderr=self.stderr)
