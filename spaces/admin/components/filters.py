from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from spaces.access.staff import actor_of
from spaces.admin.space_pages.search import ORDER
from spaces.models import Space
from spaces.models.recorded import held_by

OUTDOORS = "none"


class BuildingFilter(admin.SimpleListFilter):
    """A drop-down, since a campus has hundreds. The admin's `placed_by` names the relations to a space."""

    title = "楼栋"
    parameter_name = "building"
    template = "admin/recorded/select_filter.html"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        self.relations = model_admin.placed_by
        self.others = [
            (key, value) for key, value in request.GET.items() if key not in ("building", "floor", "p")
        ]
        kept = actor_of(request).buildings
        buildings = Space.kept_by(kept).filter(type="building").order_by(*ORDER).values_list("pk", "name")
        outdoors = [(OUTDOORS, "不在楼栋内")] if kept is None else []
        return [*((str(key), name) for key, name in buildings), *outdoors]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        value = self.value()
        if not value:
            return queryset
        if value not in dict(self.lookup_choices):
            return queryset.none()
        wanted = Q()
        for relation in self.relations:
            if value == OUTDOORS:
                wanted |= Q(**{relation: None}) | Q(**{f"{relation}__type": "campus"})
            else:
                wanted |= held_by(relation, [int(value)])
        return queryset.filter(wanted)


class FloorFilter(admin.SimpleListFilter):
    """Appears once a building is chosen."""

    title = "楼层"
    parameter_name = "floor"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        self.relations = model_admin.placed_by
        building = request.GET.get("building", "")
        if not building.isdecimal():
            return []
        floors = Space.kept_by(actor_of(request).buildings).filter(parent__pk=building, type="floor")
        return [(str(key), name) for key, name in floors.order_by("level").values_list("pk", "name")]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        if self.value() not in dict(self.lookup_choices):
            return queryset
        return queryset.filter(Q(*((relation, self.value()) for relation in self.relations), _connector=Q.OR))
