"""Writes to a deployment's database, from a process that stays up so that a request can follow at once."""

import os
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path


class Clerk(ProcessPoolExecutor):
    def __init__(self, environment):
        super().__init__(1, get_context("spawn"), _set_up, [environment])

    def token(self, user, is_service=False):
        return self.submit(_then_disconnect, _token, user, is_service).result()

    def load(self, **tables):
        self.submit(_then_disconnect, _load, tables).result()

    def lift_closures(self, reason):
        self.submit(_then_disconnect, _lift_closures, reason).result()


def _set_up(environment):
    import django
    from django.core.management import call_command

    os.environ.update(environment)
    os.chdir(environment["ZHILU_HOME"])
    django.setup()
    call_command("migrate", verbosity=0)
    _load({file.stem: file.read_text() for file in Path(__file__).parents[1].glob("examples/campus/*.csv")})


def _then_disconnect(work, *arguments):
    from django.db import connection

    try:
        return work(*arguments)
    finally:
        connection.close()


def _token(user, is_service):
    from spaces.access.tokens import issue_token
    from spaces.models import Role

    return issue_token(Role.objects.get(code="teacher"), user, is_service=is_service)


def _load(tables):
    from spaces.tables.files.sources import SourceFile
    from spaces.tables.importing import import_files

    report = import_files([SourceFile(f"{name}.csv", text.encode()) for name, text in tables.items()])
    assert report.applied, list(map(str, report.faults))


def _lift_closures(reason):
    from navigation.models import Closure

    for closure in Closure.objects.filter(reason=reason):
        closure.delete()
