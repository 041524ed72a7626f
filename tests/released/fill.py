"""Uses a new installation as a campus would, and prints the keys to what it stored. Run by `record.py`."""

import io
import json
import time
from datetime import datetime

from django.conf import settings
from django.contrib.auth.models import Group, User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client
from django.utils import timezone
from PIL import Image

from assistant.conversations import take_turn
from navigation.checks.runs import run_check
from navigation.editor import images
from spaces.access.roles import Caller
from spaces.access.tokens import issue_token, revoke_tokens
from spaces.context import Context
from spaces.edits import editing
from spaces.links import map_url
from spaces.models import Desk, KeptBuilding, Role, Space, Token

NOW = "2031-03-03T09:00"
OUTING = ["周六下午和老婆带 5 岁的孩子玩半天", "西门"]
TRIP = "下周三去北京出差三天，参加学术会议"
# By user. Most stop in the middle, for `use.py` to go on with.
CONVERSATIONS = {
    "asked-for-a-start": ["我去 501 怎么走"],
    "asked-to-choose": ["从大堂去 201"],
    "given-a-route": ["我坐轮椅，从南门到文学阅览室"],
    "shown-a-card": OUTING,
    "shown-a-plan": [*OUTING, "就这个", "就这个", "就这个"],
    "booked": [*OUTING, "就这个", "就这个", "就这个", "一键执行"],
    "asked-for-dates": ["我要出差", "从上海去杭州"],
    "shown-a-summary": [f"从上海出发，{TRIP}"],
    "demo-teacher": [TRIP, "确认"],
}
ROOM_LIST = "楼栋,楼层,房间号,名称\n文科楼,1,101,\n文科楼,2,WKL201,多媒体教室\n文科楼,2,202,学院办公室\n"


def quietly(*command):
    call_command(*command, stdout=io.StringIO())


def converse(user, messages):
    context, key = Context.of(Caller(user, "teacher"), timezone.make_aware(datetime.fromisoformat(NOW))), ""
    for message in messages:
        key = take_turn(context, message, key)["conversation_id"]
    return key


def last_edit(summary, record, **values):
    with editing(summary=summary) as edit:
        for name, value in values.items():
            setattr(record, name, value)
        record.save()
    return edit.change_set.pk


def preview_an_upload(client):
    rooms = SimpleUploadedFile("rooms.csv", "楼栋,楼层,房间号\n文科楼,3,301\n".encode())
    page = client.post("/admin/spaces/changeset/import/", {"sources": rooms}).url
    while "确认导入" not in client.get(page).content.decode():
        time.sleep(0.2)
    return page


def fill():
    quietly("migrate")
    quietly("load_demo")
    (settings.ZHILU_HOME / "rooms.csv").write_text(ROOM_LIST)
    quietly("import_campus", str(settings.ZHILU_HOME / "rooms.csv"))
    quietly("import_campus", str(settings.ZHILU_HOME / "map.osm"))

    building = Space.objects.get(type="building", name="A 楼")
    clerk = User.objects.create_user("clerk", password="the clerk's password", is_staff=True)
    clerk.groups.add(Group.objects.get(name="楼栋编辑"))
    KeptBuilding.objects.create(user=clerk, building=building)
    client = Client()
    client.force_login(User.objects.create_superuser("admin"))

    picture = io.BytesIO()
    Image.new("RGB", (40, 20), "white").save(picture, "png")
    floor = Space.objects.filter(type="floor", parent=building).first()
    images.upload_image(floor, images.read_picture(SimpleUploadedFile("plan.png", picture.getvalue())))

    teacher = Role.objects.get(code="teacher")
    revoked = issue_token(teacher, "left", days=36_000)
    revoke_tokens(Token.objects.filter(user="left"))
    keys = {
        "now": NOW,
        "conversations": {user: converse(user, messages) for user, messages in CONVERSATIONS.items()},
        "tokens": {user: issue_token(teacher, user, days=36_000) for user in ("booked", "demo-teacher")},
        "revoked_token": revoked,
        "link": map_url(Context.of(Caller("reader", "student")), space_id=floor.space_id),
        "edit": last_edit("改电话", Desk.objects.order_by("pk").first(), phone="010-00000000"),
        "upload": preview_an_upload(client),
    }
    run_check("command")
    quietly("export_campus", str(settings.ZHILU_HOME / "export"))
    quietly("export_campus", str(settings.ZHILU_HOME / "export.xlsx"), "--chinese")
    return keys


print(json.dumps(fill()))
