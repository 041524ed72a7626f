"""Whatever a limited account submits, another building neither changes nor is named."""

import pytest
from django.apps import apps
from django.contrib import admin
from django.db import transaction
from django.urls import reverse
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from navigation.editor.actions import WRITES
from navigation.models import Finding, Path
from spaces.access.staff import DESK_KEEPER, EDITOR, STAFF_GROUPS
from spaces.history.journal import recorded_models
from spaces.models import Change, MissedName, Space
from tests.spaces.access.neighbours import import_tables, leaked, state_outside, text_of
from tests.spaces.admin.pages import Forms, url

NAMES = ["B栋", "三教", "B栋208", "三教 201", "B栋2F", "B208", "208", "新房间", "B栋999", "主楼"]
POIS = ["a-302", "a-annex", "a-3F-c2", "a-2F-c2", "b-1F-c0", "b-vault", "b-lost", "road-2", "new"]
CELLS = {
    "building": ["A 楼", "A 楼", "A 楼", "主楼", "三教", "B栋", ""],
    "floor": ["2F", "3F", ""],
    "room_number": ["302", "230", "277", *NAMES],
    "type": ["", "", "building", "floor", "entrance"],
    "audience": ["private", "teacher"],
    "space_id": ["", "id-vault", "id-230", "id-240", "id-new"],
    "inside": ["", "id-vault", "id-230"],
    "space": ["302", "201", "id-vault"],
    "segment": ["eat"],
    **dict.fromkeys(("x", "y", "price"), ("3",)),
    **dict.fromkeys(("name", "aliases", "category", "code", "venue"), NAMES),
    **dict.fromkeys(("map_poi_id", "poi_id", "from_poi", "to_poi"), POIS),
}
COLUMNS = {
    "spaces": ("building floor room_number", "name aliases category code type audience map_poi_id space_id"),
    "pois": ("poi_id building floor x y", "name inside"),
    "paths": ("from_poi to_poi", "name audience"),
    "closures": ("from_poi", "to_poi"),
    "desks": ("building name", "floor map_poi_id"),
    "venues": ("venue space segment price", "segment"),
}


class Clerk:
    """Each method sends something by one kind of page, and returns the pages that came back."""

    def __init__(self, client, group, own, draw):
        self.client, self.own, self.draw, self.typed = client, own, draw, []
        kept = set(STAFF_GROUPS[group].grants) & set(recorded_models()) - {
            "navigation.placement",
            "navigation.planimage",
        }
        self.models = [
            model for model in map(apps.get_model, sorted(kept)) if admin.site.is_registered(model)
        ]

    def pick(self, choices):
        self.typed.append(choice := self.draw(st.sampled_from(list(choices))))
        return choice

    def key(self, records):
        """Mostly one of their own, or little would get past the first check."""
        if records.model in recorded_models().values() and self.pick([True, True, False]):
            records = records.filter(pk__in=records.model.kept_by([self.own])) or records
        return self.pick(sorted(record.pk for record in records) or [0])

    def value(self, name, field):
        if getattr(field, "queryset", None) is not None:
            return self.key(field.queryset.model.objects.all())
        if choices := [key for key, _ in getattr(field, "choices", ()) if key != ""]:
            return self.pick(choices)
        if name == "outline":
            return self.pick(["", "POLYGON ((-9 -9, 150 -9, 150 9, -9 9, -9 -9))"])
        return 3 if hasattr(field, "max_value") else self.pick(CELLS.get(name, NAMES))

    def fill_in(self, page, most):
        """Changes a few fields of the page's form, ticks its boxes, and sends it."""
        context = page.context or {}
        form = context["adminform"].form if "adminform" in context else "form" in context and context["form"]
        if not form:
            return [page]
        sent = Forms(page.text).values
        names = [
            name for name, field in form.fields.items() if field.required and not any(sent.get(name, ()))
        ]
        names += [self.pick(form.fields) for _ in range(most if form.fields else 0)]
        sent |= {name: self.value(name, form.fields[name]) for name in names}
        return [page, self.client.post(page.wsgi_request.get_full_path(), sent, follow=True)]

    def imports(self):
        table = self.pick(COLUMNS)
        needed, optional = map(str.split, COLUMNS[table])
        columns = list(dict.fromkeys([*needed, self.pick(optional), self.pick(optional)]))
        text = "\n".join((",".join(columns), ",".join(self.pick(CELLS[column]) for column in columns)))
        return import_tables(self.client, self.pick([False, True]), **{table: text})

    def uses_a_form(self):
        model = self.pick(self.models)
        record = model(pk=self.key(model.objects.all()))
        address = self.pick([url(record), url(record), url(record, "delete"), url(model, "add")])
        return self.fill_in(self.client.get(address, follow=True), self.pick([1, 2]))

    def runs_an_action(self):
        model = self.pick(self.models)
        actions = [getattr(it, "__name__", it) for it in admin.site.get_model_admin(model).actions]
        chosen = [self.key(model.objects.all()) for _ in range(2)]
        sent = {"action": self.pick(actions), "index": 0, "_selected_action": chosen}
        address = url(model, "changelist") + ("?deep=1" if model is Space else "")
        return self.fill_in(self.client.post(address, sent, follow=True), 1)

    def draws(self):
        action = self.pick(sorted(WRITES.keys() - {"upload_image"}))
        sent = {name: self.value(name, field) for name, field in WRITES[action][1].items()}
        return [
            self.client.post(reverse("admin:navigation_editor_write", args=[action]), {"_seen": 0, **sent})
        ]

    def reverts(self):
        latest = Change.objects.order_by("-pk").values_list("change_set", "pk")[:20]
        address = reverse("admin:spaces_changeset_revert", args=self.pick(latest)[: self.pick([1, 2])])
        page = self.client.get(address)
        consent = page.context["consent"] if page.context and "consent" in page.context else ""
        return [page, self.client.post(address, {"consent": consent}, follow=True)]

    def settles(self):
        name, finding = (self.key(model.objects.all()) for model in (MissedName, Finding))
        alias = {"space": self.key(Space.objects.all())}
        return [
            self.client.post(reverse("admin:spaces_missedname_settle", args=[name]), alias, follow=True),
            self.client.post(reverse("admin:navigation_finding_accept", args=[finding]), follow=True),
        ]


@pytest.mark.parametrize(
    ("group", "way"),
    [
        *(
            (EDITOR, way)
            for way in ("imports", "uses_a_form", "runs_an_action", "draws", "reverts", "settles")
        ),
        *((DESK_KEEPER, way) for way in ("imports", "uses_a_form")),
    ],
)
def test_nothing_outside_changes_or_comes_back(own, staff, group, way):
    client, before = staff(group, ["A 楼"]), state_outside(own)

    # Shrinking would draw thousands of pages.
    @settings(max_examples=8, deadline=None, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(st.data())
    def submit(data):
        clerk = Clerk(client, group, own, data.draw)
        with transaction.atomic():
            for _ in range(2):
                for page in getattr(clerk, way)():
                    assert not leaked(text_of(page), repr(clerk.typed)), page.request["PATH_INFO"]
            assert state_outside(own) == before
            transaction.set_rollback(True)

    submit()


def test_a_path_is_not_named_by_another_buildings_room_that_is_bound_to_its_end(own, staff):
    path = Path.kept_by([own]).filter(from_poi__poi_id="a-3F-c2", name="").first()
    address = reverse("admin:navigation_editor_write", args=["delete_path"])
    [field] = WRITES["delete_path"][1]
    said = text_of(staff(EDITOR, ["A 楼"]).post(address, {"_seen": 0, field: path.pk}))
    assert "已删除" in said and not leaked(said, "")
