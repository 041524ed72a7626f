"""A 楼, which is kept by the staff under test, beside B 楼, which they must neither see nor affect."""

import html
import io
import json

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from openpyxl import load_workbook

from navigation.checks.runs import run_check
from navigation.models import CheckRun, Poi
from navigation.planning import plan_route
from spaces import missed_names
from spaces.access.roles import Caller
from spaces.access.staff import COMMAND_LINE
from spaces.context import Context
from spaces.edits import editing
from spaces.history.journal import recorded_models
from spaces.models import Space
from spaces.resolving import look_up

TABLES = {
    "spaces": """building,floor,room_number,name,audience,map_poi_id,space_id,aliases
        B 楼,2F,277,机要档案室,private,b-vault,id-vault,密件库
        B 楼,2F,278,错绑琴房,,a-3F-c2,id-stray,
        B 楼,1F,179,失联画室,,b-lost,id-lost,
        A 楼,2F,230,,,b-2F-c2,id-230,
        A 楼,2F,240,,,,id-240,""",
    "pois": """poi_id,building,floor,x,y,name,inside
        b-vault,B 楼,2F,140,3,保密门口,
        a-annex,A 楼,2F,25,0,,id-vault
        b-bridge,B 楼,2F,110,0,望江平台,""",
    "paths": """from_poi,to_poi,name
        b-2F-c2,b-vault,暗廊
        a-2F-c2,a-annex,
        a-annex,b-bridge,望江连廊
        b-bridge,b-2F-c0,""",
    "closures": "from_poi,reason\nb-vault,保密检修",
    "desks": """building,name,phone,map_poi_id
        B 楼,逸兴前台,021-5550-0999,b-checkin
        A 楼,主楼前台,021-5550-0111,""",
    "venues": """venue,venue_id,space,segment,price
        逸兴茶室,v-tea,B 楼 208,eat,30
        主楼咖啡,v-cafe,A 楼 302,eat,30""",
}
HIDDEN_NAMES = ("机要档案室", "密件库", "保密门口", "暗廊", "保密检修", "配电间", "教工之家")
NAMES_IN_B = (
    *HIDDEN_NAMES[:5],
    *(
        "B 楼",
        "第三教学楼",
        "会议签到处",
        "错绑琴房",
        "失联画室",
        "望江",
        "逸兴",
        "5550-0999",
        "v-tea",
        "迁后新名",
    ),
    *("北院", "校园书店", "西郊实验站"),
)
QUERIES = (
    "B 楼", "第三教学楼", "三教", "B 楼 201", "B 楼 208", "B栋208", "三教 208",
    "B 楼 277", "B 楼 179", "B 楼 2F", "B 楼 999", "B 楼会议签到处", "北院", "北院 101",
)  # fmt: skip
WALKS = (("b-gate", "b-208"), ("b-201", "b-checkin"), ("b-gate", "n-101"), ("b-gate", "b-vault"))


def build(load_tables):
    """With the mistakes and the history that join the two on a real campus."""
    load_tables(**TABLES)
    with editing(COMMAND_LINE, "修改“A 楼 302”、“机要档案室”：设施类别") as edit:
        rooms = list(Space.objects.filter(room_number__in=["302", "277"]))
        for room in rooms:
            room.category = "archive"
        edit.update(rooms)
    moved = Space.objects.get(space_id="id-240")
    moved.aliases = ["待迁"]
    moved.save()
    moved.parent, moved.name = Space.objects.get(space_id="id-vault").parent, "迁后新名"
    moved.save()
    for text in ("B 楼 999", "第三教学楼东厅", "机要档案室隔壁", "校园书点", "A 楼 999", "游泳馆"):
        missed_names.note(text)
    missed_names.flush()
    run_check(CheckRun.Trigger.COMMAND)
    assert Poi.objects.get(poi_id="a-annex").inside


def state_outside(building):
    """What is stored of the other buildings, and what people are told about them."""
    stored = {
        label: list(model.objects.exclude(pk__in=model.kept_by([building])).order_by("pk"))
        for label, model in recorded_models().items()
    }
    state = {label: [record.recorded_values() for record in records] for label, records in stored.items()}
    for role in ("student", "teacher"):
        context = Context.of(Caller("tester", role))
        with missed_names.uncounted():
            for query in QUERIES:
                told = look_up(context, query)
                state[role, query] = told["candidates"], told["out_of_scope"]
        for ends in WALKS:
            route = plan_route(context, *ends)
            state[role, ends] = route.unreachable_reason, route.distance_m
    return state


def text_of(response):
    kind = response.get("Content-Type", "")
    if "json" in kind:
        return json.dumps(response.json(), ensure_ascii=False)
    if "spreadsheet" in kind:
        return repr([list(sheet.values) for sheet in load_workbook(io.BytesIO(response.content))])
    return html.unescape(response.text)


def leaked(text, typed="", names=NAMES_IN_B):
    """Each name with the words around it. What was typed may come back."""
    found = ((name, text.find(name)) for name in names if name not in typed)
    return [text[max(at - 60, 0) : at + 60] for _, at in found if at >= 0]


def import_tables(client, prune=False, **tables):
    """The pages of the preview, and of the import if it can be confirmed."""
    files = [SimpleUploadedFile(f"{name}.csv", text.encode()) for name, text in tables.items()]
    sent = {"sources": files, **({"prune": "on"} if prune else {})}
    pages = [client.post(reverse("admin:spaces_import"), sent, follow=True)]
    assert pages[0].context["step"] in ("previewed", "refused")
    if pages[0].context["step"] == "previewed":
        confirmed = {"job": pages[0].context["job"].number, "confirm": "1"}
        pages.append(client.post(pages[0].request["PATH_INFO"], confirmed, follow=True))
    return pages
