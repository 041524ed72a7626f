"""The list of spaces: one level of the tree, or what a search or filter finds below that level."""

from collections import Counter
from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import ORDER_VAR, ChangeList
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest

from spaces.access.staff import actor_of
from spaces.admin.space_pages.forms import describe_audience
from spaces.admin.space_pages.search import ORDER, space_trail
from spaces.models import Audience, Space
from spaces.places import CONTAINERS, PRIVATE, PUBLIC, SpaceType
from spaces.tables.category_names import category_name

UNDER, DEEP = "under", "deep"
LEVELS_UP = ("parent", "parent__parent", "parent__parent__parent")


class SpaceList(ChangeList):
    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        buildings = actor_of(request).buildings
        containers = Space.kept_by(buildings).filter(type__in=CONTAINERS)
        self.is_limited = buildings is not None
        self.node: Space | None = None
        if under := request.GET.get(UNDER):
            self.node = containers.filter(pk=under).first() if under.isdecimal() else None
            if self.node is None:
                raise IncorrectLookupParameters
        elif under is None and len(campuses := containers.filter(type=SpaceType.CAMPUS)[:2]) == 1:
            self.node = campuses[0]
        self.trail = space_trail(self.node)[self.is_limited :]
        super().__init__(request, *args, **kwargs)

    def get_filters_params(self, params: Any = None) -> Any:
        found = super().get_filters_params(params)
        return {name: value for name, value in found.items() if name not in (UNDER, DEEP)}

    def get_queryset(self, request: HttpRequest, exclude_parameters: Any = None) -> QuerySet:
        spaces = super().get_queryset(request, exclude_parameters)
        self.is_deep = bool(self.query or self.get_filters_params() or DEEP in self.params)
        if not self.is_deep:
            top = Q(type=SpaceType.BUILDING) if self.is_limited else Q(parent=None)
            return spaces.filter(Q(parent=self.node) if self.node else top)
        if not self.query and ORDER_VAR not in self.params:
            spaces = spaces.order_by("depth", "parent_id", *ORDER)
        if self.node is None:
            return spaces
        holders = Space.objects.filter(type__in=CONTAINERS).filter(
            Q(pk=self.node.pk) | Q(parent=self.node) | Q(parent__parent=self.node)
        )
        return spaces.filter(Q(parent__in=holders) | Q(pk=self.node.pk if self.query else None))

    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        spaces = list(self.result_list)
        names = dict(Audience.objects.values_list("code", "name"))
        held = _count_within([space.pk for space in spaces if space.is_container])
        for space in spaces:
            space.audience_text = describe_audience(space, names)
            space.held = held.get(space.pk, Counter())
            space.way_back = self.preserved_filters


def _count_within(containers: list[int]) -> dict[int, Counter[str]]:
    """How many spaces of each type every container holds, at any depth."""
    counts: dict[int, Counter[str]] = {key: Counter() for key in containers}
    for level in LEVELS_UP:
        rows = Space.objects.filter(**{f"{level}__in": containers}).values_list(level, "type")
        for key, kind, count in rows.annotate(count=Count("pk")).order_by():
            counts[key][kind if kind in CONTAINERS else ""] += count
    return counts


class AudienceFilter(admin.SimpleListFilter):
    """Counts what a space inherits, as the assistant does."""

    title = "实际开放范围"
    parameter_name = "open_to"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(Audience.objects.values_list("code", "name"))

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        code = self.value()
        if not code:
            return queryset
        codes = [
            each for each, _ in self.lookup_choices if (each != PUBLIC if code == PUBLIC else each == code)
        ]
        own = Q(audience__in=codes) | (Q(enabled=False) if PRIVATE in codes else Q())
        setters = Space.objects.filter(own, type__in=CONTAINERS)
        holders = Space.objects.filter(type__in=CONTAINERS).filter(
            Q(pk__in=setters) | Q(parent__in=setters) | Q(parent__parent__in=setters)
        )
        limited = own | Q(parent__in=holders)
        return queryset.exclude(limited) if code == PUBLIC else queryset.filter(limited)


class CategoryFilter(admin.SimpleListFilter):
    title = "设施类别"
    parameter_name = "category"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        spaces = Space.kept_by(actor_of(request).buildings).exclude(category="")
        codes = spaces.order_by("category").values_list("category", flat=True).distinct()
        return [(code, category_name(code)) for code in codes]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        return queryset.filter(category=self.value()) if self.value() else queryset


class BoundFilter(admin.SimpleListFilter):
    title = "地图点位"
    parameter_name = "bound"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", "已绑定"), ("no", "未绑定")]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        unbound = Q(map_poi_id="")
        return queryset.filter(
            {"yes": ~unbound, "no": unbound & ~Q(type__in=CONTAINERS)}.get(self.value() or "", Q())
        )
