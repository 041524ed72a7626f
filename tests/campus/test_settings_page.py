import os
import re
import runpy
import sys

from django.core.management import BaseCommand, get_commands, load_command_class

from tests.conftest import ROOT
from tests.source_files import first_arguments

PAGE = (ROOT / "docs/settings.md").read_text()


class Recorder(dict):
    """An environment that notes what the settings ask it for."""

    def __init__(self, values):
        super().__init__(values)
        self.asked = set()

    def get(self, name, default=None):
        if sys._getframe(1).f_globals["__name__"].startswith("campus"):
            self.asked.add(name)
        return super().get(name, default)


def test_every_variable_that_the_source_reads_is_on_the_page(monkeypatch):
    environment = Recorder(os.environ)
    with monkeypatch.context() as patch:
        patch.setattr(os, "environ", environment)
        runpy.run_path(str(ROOT / "campus/settings.py"))
    # These are read elsewhere, or only under other settings.
    reads = re.compile(r"os\.environ\.\w+|os\.getenv|env(ironment)?\.\w+|text|number|flag")
    written = {name for name in first_arguments(reads.fullmatch) if re.fullmatch(r"[A-Z_]{4,}", str(name))}

    assert {"TRUSTED_PROXIES", "MAP_OPEN_TO_VISITORS"} <= environment.asked
    assert {"HSTS_DAYS", "DATABASE_POOL_SIZE", "PROMETHEUS_MULTIPROC_DIR"} <= written
    assert not (environment.asked | written) - set(re.findall(r"`(\w+)`", PAGE))


def test_every_variable_in_its_table_is_read_by_the_source():
    cells = re.findall(r"^\| (`[A-Z][^|]*)\|", PAGE, re.MULTILINE)
    listed = set(re.findall(r"`(\w+)`", "".join(cells)))
    assert listed and not listed - first_arguments(lambda function: True)


def test_every_command_is_on_the_page_with_its_flags():
    def flags(command):
        return set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", command.create_parser("", "").format_usage()))

    ours = {name: app for name, app in get_commands().items() if (ROOT / app.partition(".")[0]).is_dir()}
    assert "serve" in ours
    for name, app in ours.items():
        if app != "tests":
            [usage] = re.findall(rf"^\| (?:`[^`]*`, )?`{name}\b([^`]*)`", PAGE, re.MULTILINE)
            assert flags(load_command_class(app, name)) - flags(BaseCommand()) == set(
                re.findall(r"--?[a-z][\w-]*", usage)
            ), name
