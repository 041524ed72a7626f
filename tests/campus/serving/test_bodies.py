"""The refusal arrives although the body never ends, so it cannot have been read first."""

import errno
import json
from contextlib import closing
from http.client import HTTPConnection
from unittest.mock import Mock
from urllib.parse import urlsplit

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.utils import timezone
from prometheus_client import REGISTRY

from campus.serving import bodies


@pytest.fixture
def post(server):
    connection = HTTPConnection(urlsplit(server).netloc, timeout=30)

    def begin(path, headers, start=b""):
        connection.putrequest("POST", path)
        for header in headers.items():
            connection.putheader(*header)
        connection.endheaders(start)
        response = connection.getresponse()
        return response.status, response.read().decode()

    yield begin
    connection.close()


@pytest.mark.parametrize(
    ("headers", "start"),
    [({"Content-Length": 10**10}, b""), ({"Transfer-Encoding": "chunked"}, b"20000\r\n" + b" " * 70_000)],
    ids=["announced", "chunked"],
)
def test_a_large_json_body_is_refused_by_its_limit(post, headers, start):
    status, body = post("/api/v1/chat", headers, start)
    assert (status, json.loads(body)["error"]["code"]) == (413, "body_too_large")
    assert "64 KB" in body


@pytest.mark.parametrize(("cookie", "length"), [("sessionid=any", 10**10), ("", 10**6)])
def test_an_upload_far_too_large_or_with_no_session_is_refused(post, cookie, length):
    status, body = post("/admin/spaces/import/", {"Content-Length": length, "Cookie": cookie})
    assert status == 413
    assert "200 MB" in body


def test_a_refusal_keeps_the_request_id_and_is_counted(server):
    def counted():
        labels = {"route": "/api/v1/chat", "method": "POST", "status": "413"}
        return REGISTRY.get_sample_value("zhilu_http_requests_total", labels) or 0

    before = counted()
    with closing(HTTPConnection(urlsplit(server).netloc, timeout=30)) as connection:
        connection.request("POST", "/api/v1/chat", headers={"Content-Length": 10**6, "X-Request-ID": "r-1"})
        assert connection.getresponse().headers["X-Request-ID"] == "r-1"
    assert counted() == before + 1


UPLOADS = [
    ({"Content-Length": 70_000}, b""),
    ({"Transfer-Encoding": "chunked"}, b"11170\r\n" + b" " * 70_000),
]


@pytest.mark.parametrize(("headers", "start"), UPLOADS, ids=["announced", "chunked"])
@pytest.mark.parametrize("session", ["made up", "expired", "no longer staff", "deactivated"])
def test_only_a_live_staff_session_lifts_the_limit(post, staff, session, headers, start):
    key = "a" * 32 if session == "made up" else staff().session.session_key
    if session == "expired":
        Session.objects.update(expire_date=timezone.now())
    User.objects.update(is_staff=session != "no longer staff", is_active=session != "deactivated")
    assert post("/admin/spaces/import/", {**headers, "Cookie": f"sessionid={key}"}, start)[0] == 413


@pytest.mark.parametrize("is_chunked", [False, True])
def test_staff_may_upload_to_the_admin_and_nowhere_else(server, staff, is_chunked):
    cookie = {"Cookie": f"sessionid={staff().session.session_key}"}
    for path, status in (("/admin/", 403), ("/api/v1/chat", 413)):  # 403: it reached the check of its form
        with closing(HTTPConnection(urlsplit(server).netloc, timeout=30)) as connection:
            connection.request("POST", path, [bytes(10**5)] if is_chunked else bytes(10**5), cookie)
            assert connection.getresponse().status == status


def test_an_upload_during_an_outage_is_told_to_come_back(post, monkeypatch):
    monkeypatch.setattr(bodies, "get_user", Mock(side_effect=OperationalError))
    assert post("/admin/", {"Content-Length": 10**6, "Cookie": f"sessionid={'a' * 32}"})[0] == 503


def test_an_upload_that_the_temporary_folder_cannot_hold_names_the_disk(post, monkeypatch):
    monkeypatch.setattr("tempfile.SpooledTemporaryFile.write", Mock(side_effect=OSError(errno.ENOSPC, "")))
    status, body = post("/admin/", {"Content-Length": 1}, b"a")
    assert (status, "磁盘" in body) == (503, True)
