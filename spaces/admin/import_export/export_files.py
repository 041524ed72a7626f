"""Workbooks to download: the data that the reader keeps, and an empty template."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header

from spaces.access.staff import actor_of
from spaces.history.journal import may_any
from spaces.tables.exporting import export_workbook
from spaces.tables.template import template_workbook

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def export_file(request: HttpRequest) -> HttpResponse:
    actor = actor_of(request)
    if not may_any(actor, "view", "change"):
        raise PermissionDenied
    return _download(export_workbook(actor), f"校园数据-{timezone.localtime():%Y%m%d-%H%M}.xlsx")


def template_file(request: HttpRequest) -> HttpResponse:
    return _download(template_workbook(), "导入模板.xlsx")


def _download(workbook: bytes, name: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(workbook, content_type=XLSX, headers={"Content-Disposition": disposition})
