"""Every operation that the OpenAPI schema lists: no 5xx, and no answer that breaks the schema."""

import json
from contextlib import closing

import pytest
import schemathesis
from django.contrib.auth.models import Permission, User
from django.core.management import call_command
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer
from hypothesis import given
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from assistant.chat_page.codes import issue_proof
from assistant.mcp.tools import TOOLS
from assistant.skills.travel import demo
from assistant.skills.travel.models import Approval, Order
from navigation.importers.geometry.projection import Position
from navigation.origin import set_campus_origin
from spaces.access.roles import Caller
from spaces.access.tokens import issue_token
from spaces.models import Role, Space
from spaces.tables.schema import TABLES
from tests.conftest import ROOT, load_files
from tests.faults.callers import Line
from tests.faults.inputs import AWKWARD_VALUES, quick
from tests.map_service import serving
from tests.reuse.stored_rows import load_once
from tests.sign_in_servers import WeChat

DOCUMENT = json.loads(OpenApiJsonRenderer().render(SchemaGenerator().get_schema(public=True)))
SCHEMA = schemathesis.openapi.from_dict(DOCUMENT)
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
# Random text names no place, and would only ever reach the answer for that.
REAL = {
    "query": ["302", "201", "418", "配电间", "致远讲唐", "A 楼", "B2"],
    "q": ["302", "a", "xsj", "A 楼 3"],
    "from_poi_id": ["a-park", "w-110"],
    "to_poi_id": ["b-201", "n-101", "a-599"],
    "category": ["toilet"],
    "message": ["从大堂去 302", "去 201", "从大堂去 418", "你好", "我的差旅单", "取消西安那趟"],
    "tables": [{"spaces": [{"building": "A 楼", "floor": 3, "room_number": 302, "name": "报告厅"}]}],
    "decision": ["approve"],
    "kind": ["HOTEL"],
    "code": ["good"],
}
POSITIONS = {"position": "121.0005,31", "from_position": "121.0005,31", "bbox": "120,30,122,32"}
ANSWERS = (200, 201, 204, 404)
OFFICIALS = {"travel-approvals": demo.APPROVER, "/bookings": demo.CLERK}

each_operation = pytest.mark.parametrize(
    "operation", [found.ok() for found in SCHEMA.get_all_operations()], ids=lambda operation: operation.label
)


@pytest.fixture(scope="module")
def wechat():
    """Takes one code again and again, and refuses the rest."""
    with serving(WeChat) as service:
        answers = {"good": {"openid": "o1", "session_key": service.SESSION_KEY}}
        service.session = lambda query: answers.get(query["js_code"], {"errcode": 40029})
        yield service


@pytest.fixture
def check(example_campus, chat, operation, wechat, settings):
    for name, value in wechat.settings.items():
        setattr(settings, name, value)
    SCHEMA.app = application = get_wsgi_application()
    load_once("travel demo", lambda: demo.load(lambda folder: call_command("import_campus", folder)))
    if "/lessons/" in operation.path or "/sync/" in operation.path:
        load_files(ROOT / "fixtures/timetable")
    clerk = User.objects.create(username=demo.CLERK.user, is_staff=True)
    clerk.user_permissions.add(Permission.objects.get(codename="add_booking"))
    user = next((who.user for part, who in OFFICIALS.items() if part in operation.path), demo.TEACHER.user)
    is_sync = "/sync/" in operation.path
    account = User.objects.create(username="feeder", is_staff=True, is_superuser=True) if is_sync else None
    token = issue_token(Role.objects.get(code="teacher"), user, account=account)
    headers = {"Authorization": f"Bearer {token}"}
    chat().say("从大堂去 302")

    def call(case):
        case.operation.app = application
        return case.call_and_validate(headers=headers, checks=CHECKS, app=application)

    for signal in (request_started, request_finished):  # as Django's test client does
        signal.disconnect(close_old_connections)
    yield call
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def fields_of(operation):
    """The names of its arguments, by where they go, and those that it requires."""
    definition = DOCUMENT["paths"][operation.path][operation.method]
    parameters = definition.get("parameters", [])
    places = {each["name"]: each["in"] for each in parameters}
    required = [each["name"] for each in parameters if each.get("required")]
    if body := definition.get("requestBody"):
        name = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
        component = DOCUMENT["components"]["schemas"][name]
        places |= dict.fromkeys(component["properties"], "body")
        required += component.get("required", [])
    return places, required


WITH_CRS = [found.ok() for found in SCHEMA.get_all_operations() if "crs" in fields_of(found.ok())[0]]


def case_with(operation, values):
    places, _ = fields_of(operation)
    parts = {
        place: {name: value for name, value in values.items() if places[name] == place}
        for place in set(places.values())
    }
    body = {"body": parts["body"], "media_type": "application/json"} if "body" in parts else {}
    return operation.Case(path_parameters=parts.get("path"), query=parts.get("query"), **body)


def real_values(operation):
    real = REAL | {
        "space_id": list(Space.objects.values_list("space_id", flat=True)),
        "order_id": list(Order.objects.filter(status="APPROVED").values_list("pk", flat=True)),
        "approval_id": list(Approval.objects.filter(status="PENDING").values_list("pk", flat=True)),
    }
    if operation.path.endswith("/binding"):
        real["proof"] = [issue_proof(Caller("T1", "teacher"), demo.TEACHER.user) for _ in range(2)]
    _, required = fields_of(operation)
    # A start is required too, in one of two forms.
    start = ["from_poi_id"] if "/routes/" in operation.path else []
    subject = ["space_id"] if "feedback" in operation.path else []  # or else a route
    return {name: real.get(name, ["1"]) for name in (*required, *start, *subject)}


@each_operation
def test_generated_requests(operation, check):
    places, _ = fields_of(operation)
    modes = list(schemathesis.GenerationMode) if places else [schemathesis.GenerationMode.POSITIVE]

    @quick(15)
    @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in modes]))
    def run(case):
        check(case)

    run()


@each_operation
def test_real_places_and_awkward_values_in_each_field(operation, check):
    places, _ = fields_of(operation)
    real = real_values(operation)
    usual = {name: values[0] for name, values in real.items()}
    if "proof" in real:  # each works once
        del real["proof"][0]
    first = check(case_with(operation, usual))
    assert "travel" not in operation.path or first.status_code in (200, 201)
    for name, place in places.items():
        for value in real.get(name, []):
            assert check(case_with(operation, usual | {name: value})).status_code in ANSWERS
        for value in AWKWARD_VALUES:
            if place != "body":  # an address holds only bytes
                value = str(value).encode(errors="ignore").decode() or "%ff"
            check(case_with(operation, usual | {name: value}))


@pytest.mark.parametrize("operation", WITH_CRS, ids=lambda operation: operation.label)
def test_geometry_and_awkward_positions(operation, check):
    set_campus_origin(Position(31, 121))
    places, _ = fields_of(operation)
    usual = {name: values[0] for name, values in real_values(operation).items()} | {"crs": "wgs84"}
    if "space_id" in usual:
        usual["space_id"] = Space.objects.get(name="3F").space_id
    assert check(case_with(operation, usual)).status_code in (200, 201)
    for name in places.keys() & POSITIONS.keys():
        others = {key: value for key, value in usual.items() if key != "from_poi_id"}
        if "feedback" in operation.path:  # whose position is the start of a route
            others |= {"space_id": None, "to_poi_id": "b-201"}
        assert check(case_with(operation, others | {name: POSITIONS[name]})).status_code in (200, 201)
        for value in ("nan,nan", "1e308,1e308", "121,", "-180,-90", "121,31,5", "\x00,1"):
            assert check(case_with(operation, others | {name: value})).status_code == 400


@pytest.mark.parametrize("operation", [SCHEMA["/api/v1/sync/{source}"]["PUT"]], ids=["sync"])
def test_awkward_values_in_each_cell_of_a_sync(operation, check):
    usual = {
        "spaces": {"building": "A 楼", "room_number": "302"},
        "pois": {"poi_id": "a-302", "x": 1, "y": 1},
        "paths": {"from_poi": "a-302", "to_poi": "a-lobby"},
        "desks": {"name": "总台"},
        "closures": {"from_poi": "a-302"},
        "terms": {"name": "新学期", "first_monday": "2026-09-14"},
        "periods": {"period": 1, "starts": "08:00", "ends": "08:45"},
        "day_swaps": {"date": "2026-10-01"},
        "lessons": {"section": "S1", "course": "数学", "when": "周一1-2节"},
        "enrolments": {"user": "s1", "section": "MA101-01"},
    }
    for name, row in usual.items():
        for value in AWKWARD_VALUES:
            rows = [row | {column.name: value} for column in TABLES[name].columns]
            check(case_with(operation, {"source": "assets", "tables": {name: rows}, "dry_run": True}))


def test_awkward_values_at_the_doors_that_the_schema_leaves_out(example_campus, server, settings):
    settings.IS_DEMO = True
    with closing(Line(server, issue_token(Role.objects.get(code="teacher"), "tester"))) as line:
        for value in AWKWARD_VALUES:
            assert line.send("/chat/sign-in", {"code": value}).status in (400, 401)
            assert line.send("/chat/demo-sign-in", {"role": value}).status == 400
            for name, tool in TOOLS.items():
                fields = tool.takes().fields
                usual = {field: REAL[field][0] for field in fields if fields[field].required}
                for field in fields:
                    answer = line.tool(name, **usual | {field: value})
                    assert answer.status in (200, 400), answer.text
                    assert "server_error" not in answer.text
