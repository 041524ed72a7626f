"""Faults in the master data itself: desks and the tree."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from navigation.checks.kinds import Kind
from navigation.checks.problems import Problem
from navigation.checks.survey import Survey
from spaces.places import CONTAINERS, OUTSIDE, SpaceType


class TreeRow(NamedTuple):
    pk: int
    parent: int | None
    type: str
    space_id: str
    name: str
    room_number: str


def faulty_desks(survey: Survey) -> Iterator[Problem]:
    for desk in survey.snapshot.desks:
        serves = survey.directory.by_pk.get(desk.serves_id or 0)
        name = f"服务台“{desk.name}”" + (f"（{serves.name}）" if serves else "")
        problem = Problem(
            Kind.DESK_WITHOUT_PHONE,
            ("desk", str(desk.pk)),
            f"{name}没有电话，找不到路的人联系不上它。请填写电话。",
            part=serves.part if serves else OUTSIDE,
            building=serves.building if serves else "",
            fix_model="spaces_desk",
            fix_pk=desk.pk,
        )
        if not desk.phone.strip():
            yield problem
        if desk.map_poi_id and desk.map_poi_id not in survey.pois:
            yield replace(
                problem,
                kind=Kind.POI_GONE,
                subject=(*problem.subject, desk.map_poi_id),
                message=f"{name}绑定的点位“{desk.map_poi_id}”在地图上已不存在，无法带人过去。请重新绑定。",
                map_poi_id=desk.map_poi_id,
            )


def damaged_tree(rows: Iterable[TreeRow], misplaced: Collection[int]) -> Iterator[Problem]:
    if misplaced:
        message = (
            f"有 {len(misplaced)} 个空间的层级索引与其上级不符。点击“修复层级”即可重建，不会改动任何数据。"
        )
        yield Problem(Kind.DAMAGED_TREE, ("index",), message)
    by_pk = {row.pk: row for row in rows}
    for row in by_pk.values():
        if row.type != SpaceType.CAMPUS and _is_cut_off(row, by_pk):
            yield Problem(
                Kind.DAMAGED_TREE,
                ("parent", row.space_id),
                f"“{row.name or row.room_number}”的上级不对，已脱离正常的层级。请重新选择上级空间。",
                space_id=row.space_id,
                fix_model="spaces_space",
                fix_pk=row.pk,
            )


def _is_cut_off(row: TreeRow, by_pk: dict[int, TreeRow]) -> bool:
    """Whether the parent is missing or of a wrong type. Every cycle or orphaned branch has such a row."""
    parent = by_pk.get(row.parent or 0)
    if row.type == SpaceType.BUILDING:
        return not parent or parent.type != SpaceType.CAMPUS
    if row.type == SpaceType.FLOOR:
        return not parent or parent.type != SpaceType.BUILDING
    return not parent or parent.type not in CONTAINERS
