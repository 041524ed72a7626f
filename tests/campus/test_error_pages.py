import errno
from unittest.mock import Mock

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.test import Client

from spaces import snapshot
from spaces.access.staff import DESK_KEEPER


def test_a_page_says_so_when_the_database_is_busy(staff, monkeypatch):
    def locked():
        raise OperationalError("database is locked")

    client = staff()
    monkeypatch.setattr(snapshot, "_stored_version", locked)
    response = client.get("/admin/")
    assert (response.status_code, response["Retry-After"]) == (503, "5")
    assert "系统正忙" in response.text


@pytest.mark.parametrize(("number", "status"), [(errno.ENOSPC, 503), (errno.EDQUOT, 503), (errno.EIO, 500)])
def test_an_upload_to_a_full_disk_names_the_disk(staff, settings, monkeypatch, number, status):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 0
    monkeypatch.setattr("django.core.files.temp.NamedTemporaryFile", Mock(side_effect=OSError(number, "")))
    client = staff()
    client.raise_request_exception = False
    response = client.post("/admin/spaces/changeset/import/", {"sources": SimpleUploadedFile("a.csv", b"a")})
    assert (response.status_code, "磁盘" in response.text) == (status, status == 503)


def test_refusals_are_in_chinese(staff):
    client = staff(DESK_KEEPER)
    assert "没有权限" in client.get("/admin/spaces/space/").text
    assert "找不到" in client.get("/nothing").text


def test_a_stale_form_says_to_reload(db):
    response = Client(enforce_csrf_checks=True).post("/admin/login/")
    assert response.status_code == 403
    assert "页面已过期" in response.text
