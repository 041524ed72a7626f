"""The entry point of both `zhilu` and `manage.py`."""

import atexit
import gc
import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError, ProgrammingError, connections

from spaces.runtime.garbage_collection import collecting_rarely


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campus.settings")
    try:
        import_module(os.environ["DJANGO_SETTINGS_MODULE"])  # Django would put off reporting a wrong setting
        atexit.register(_exit_quickly)  # before the apps register theirs, so that it runs after them
        with collecting_rarely():  # or garbage collection takes a quarter of the start-up time
            execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(f"Configuration error: {error}")
    except (OperationalError, ProgrammingError) as error:
        if "--traceback" in sys.argv:
            raise
        reason = str(error).strip().partition("\n")[0]
        is_behind = reason.startswith(("no such table", "no such column", "relation", "column"))
        sys.exit(f"Database error: {reason}" + ("\nRun `zhilu migrate` first." if is_behind else ""))


def _exit_quickly() -> None:
    """Spares Python collecting every module's objects, which is a fifth of a short command's time."""
    connections.close_all()  # frozen ones would stay open, and SQLite would leave its -wal file
    gc.freeze()
