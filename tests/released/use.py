"""Goes on with a recorded installation, by released names only, and prints what it got.

`record.py` runs it under the release, and the tests run it under today's code.
"""

import io
import json
import time
from datetime import datetime

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from assistant.conversations import take_turn
from navigation.models import PlanImage
from spaces.access.roles import Caller
from spaces.context import Context
from spaces.models import Change, ChangeSet, Desk, Space

KEYS = json.loads((settings.ZHILU_HOME / "keys.json").read_text())
NEXT_MESSAGES = {
    "asked-for-a-start": "从大堂走",
    "asked-to-choose": "2",
    "given-a-route": "说详细点",
    "shown-a-card": "就这个",
    "shown-a-plan": "一键执行",
    "booked": "取消预订",
    "asked-for-dates": "下周一到周三，调研",
    "shown-a-summary": "确认",
    "demo-teacher": "我的差旅单",
}


def get(path, token):
    return Client().get(path, headers={"Authorization": f"Bearer {token}"})


def changes_by_importing(name):
    before = Change.objects.count()
    call_command("import_campus", str(settings.ZHILU_HOME / name), stdout=io.StringIO())
    return Change.objects.count() - before


def twins_by_importing(name):
    """A later release may find more places in a file, but under names that are not stored yet."""
    stored = dict(Space.objects.values_list("pk", "name"))
    changes_by_importing(name)
    return Space.objects.exclude(pk__in=stored).filter(name__in=stored.values()).count()


def go_on(user):
    now = timezone.make_aware(datetime.fromisoformat(KEYS["now"]))
    response = take_turn(
        Context.of(Caller(user, "teacher"), now), NEXT_MESSAGES[user], KEYS["conversations"][user]
    )
    state = response["state"]
    return {
        "outcome": response["outcome"],
        "ends": [state[end]["space_id"] for end in ("from", "to") if state.get(end)],
        "stops": [stop["venue_id"] for stop in state.get("stops", [])],
        "draft": state.get("draft"),
    }


def stored_turns(token):
    turns = get("/api/v1/conversations/current", token).json()["turns"]
    return [[turn["message"], turn["outcome"], turn["reply"].partition("](")[0]] for turn in turns]


def confirm_the_upload(admin):
    """A release that reads the file differently shows its own preview first."""
    for job in (1, 2):
        admin.post(KEYS["upload"], {"confirm": "1", "job": job})
        while "<h1>正在" in admin.get(KEYS["upload"]).content.decode():
            time.sleep(0.05)
    return Space.objects.filter(parent__parent__name="文科楼", room_number="301").count()


def revert_the_edit(admin):
    admin.post(f"/admin/spaces/changeset/{KEYS['edit']}/revert/")
    return Desk.objects.order_by("pk").first().phone


def use():
    admin, clerk, tokens = Client(), Client(), KEYS["tokens"]
    admin.force_login(User.objects.get(username="admin"))
    clerk.post("/admin/login/", {"username": "clerk", "password": "the clerk's password"})
    picture = admin.get(f"/admin/navigation/planimage/image/{PlanImage.objects.get().pk}/")
    return {
        "orders": get("/api/v1/travel-orders", tokens["demo-teacher"]).json(),
        "outings": get("/api/v1/outings", tokens["booked"]).json(),
        "stored turns": {user: stored_turns(token) for user, token in tokens.items()},
        "revoked token": get("/api/v1/me", KEYS["revoked_token"]).status_code,
        "map link": Client().get(KEYS["link"]).status_code,
        "clerk": clerk.get("/admin/spaces/space/").status_code,
        "plan picture": picture.getvalue().hex(),
        "history": [
            admin.get(f"/admin/spaces/changeset/{pk}/change/").status_code
            for pk in ChangeSet.objects.values_list("pk", flat=True)
        ],
        "changes by the exports": [changes_by_importing(name) for name in ("export", "export.xlsx")],
        "twins by the same files": [twins_by_importing(name) for name in ("rooms.csv", "map.osm")],
        "conversations": {user: go_on(user) for user in NEXT_MESSAGES},
        "reverted phone": revert_the_edit(admin),
        "uploaded rooms": confirm_the_upload(admin),
    }


print(json.dumps(use()))
