"""Decides which figures are plans, and which of them make up one floor."""

import math
import re
from collections import Counter
from dataclasses import dataclass, field
from statistics import median

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from navigation.importers.basics import Levels
from navigation.importers.cad.drawing import Text, View
from navigation.importers.cad.sheet.captions import captions_of, names_a_plan, only_title
from navigation.importers.cad.sheet.figures import Figure
from navigation.importers.cad.sheet.frames import is_title_block
from navigation.importers.cad.sheet.linework import is_about_doors
from navigation.importers.cad.sheet.titles import is_roof_or_site_title, levels_in, zone_in

# In metres: how far apart two blocks of one floor may stand, and how far from them a porch or a stair.
BLOCK_GAP, FRAGMENT_GAP = 100.0, 8.0
# A figure with less than this share of the largest one's lines is a plan only if it has a door and a label.
SMALL_SHARE = 0.08
MOST_FIGURES = 300
# A detail's doors are this many times the plan's and wider than any leaf, or it has this share of the lines.
ENLARGED, WIDEST_LEAF, DETAIL_SHARE = 1.4, 1.5, 0.35
# A table's cell is smaller than this many squares as high as its text, and a room is larger.
TABLE_CELL = 30
# 302, A302, 1-302, B102: the floor, and two digits.
_ROOM_NUMBER = re.compile(r"(?:\w{1,4}-|(?P<below>B)|[A-Z])?(?P<floor>[1-9]\d?)(?!00|50)\d\d[A-Za-z]?")


@dataclass
class Plan:
    figures: list[Figure]
    title: Text | None = None
    fragments: list[Figure] = field(default_factory=list)

    @property
    def levels(self) -> Levels:
        return levels_in(self.title.text) if self.title else ()

    @property
    def hull(self) -> BaseGeometry:
        return shapely.GeometryCollection([each.hull for each in self.figures + self.fragments]).convex_hull

    def gap_to(self, figure: Figure) -> float:
        return min(each.hull.distance(figure.hull) for each in self.figures)


def level_of_number(text: str) -> int | None:
    if number := _ROOM_NUMBER.fullmatch(text):
        return -int(number["floor"]) if number["below"] else int(number["floor"]) - 1
    return None


def find_plans(
    figures: list[Figure], texts: list[Text], views: list[View], frames: list[Polygon]
) -> tuple[list[Plan], dict[Figure, str]]:
    """The plans, and the other figures of some size, each with its title if it has one."""
    roomy = sorted((each for each in figures if each.could_hold_rooms), key=lambda each: -each.length)
    left_out = {each: "" for each in roomy if _is_paperwork(each)}
    roomy = [each for each in roomy if each not in left_out][:MOST_FIGURES]
    if not roomy:
        return [], {}
    captions = captions_of(roomy, texts, views, frames)
    for figure, caption in captions.items():
        # A callout beside the only plan must not turn it into a detail.
        is_main = figure is roomy[0] and figure.swings and not any(map(names_a_plan, captions.values()))
        if is_roof_or_site_title(caption.text) or not (names_a_plan(caption) or is_main):
            left_out[figure] = caption.text
    roomy = [each for each in roomy if each not in left_out]
    blocks = [each for each in roomy if _is_block(each, roomy)]
    plans: list[Plan] = []
    for figure in blocks:
        if figure in captions and names_a_plan(captions[figure]):
            _add_titled(plans, figure, captions[figure], left_out)
    for figure in blocks:
        if figure not in captions or not names_a_plan(captions[figure]):
            _add_untitled(plans, figure, frames, left_out)
    if len(plans) == 1 and not plans[0].levels:
        plans[0].title = only_title(texts, views) or plans[0].title
    _add_fragments(plans, [each for each in figures if each not in left_out and each not in set(blocks)])
    return plans, left_out


def _is_paperwork(figure: Figure) -> bool:
    """A title block, or a table, whose cells are hardly larger than their texts."""
    if figure.swings or figure.has_walls:
        return False
    written = sum(text.height**2 for text in figure.texts)
    return is_title_block(figure.texts) or figure.hull.area < TABLE_CELL * written


def _is_block(figure: Figure, roomy: list[Figure]) -> bool:
    """Not a key plan or a table, which have no doors of full size, and not a bare rectangle."""
    if figure.swings and figure.texts:
        return True
    doored = next((each for each in roomy if each.swings), None)
    if doored and not figure.swings:
        return figure.length >= 3 * SMALL_SHARE * doored.length and _is_divided(figure)
    return figure.length >= SMALL_SHARE * roomy[0].length and _is_divided(figure)


def _is_divided(figure: Figure) -> bool:
    return figure.length > 1.1 * figure.hull.length and figure.segments > 4


def _add_titled(plans: list[Plan], figure: Figure, title: Text, left_out: dict[Figure, str]) -> None:
    levels = levels_in(title.text)
    same = next((plan for plan in plans if levels and plan.levels == levels), None)
    if same is None:
        plans.append(Plan([figure], title))
    elif same.title and zone_in(same.title.text) == zone_in(title.text) and _repeats(figure, same):
        left_out[figure] = title.text
    else:
        same.figures.append(figure)


def _add_untitled(
    plans: list[Plan], figure: Figure, frames: list[Polygon], left_out: dict[Figure, str]
) -> None:
    storey = _storey([figure])

    def remoteness(plan: Plan) -> tuple[bool, float]:
        middles = (figure.hull.centroid, plan.figures[0].hull.centroid)
        is_framed_apart = any(frame.contains(middles[0]) != frame.contains(middles[1]) for frame in frames)
        to_title = figure.hull.distance(shapely.Point(plan.title.at)) if plan.title else 0
        return is_framed_apart, plan.gap_to(figure) + min(to_title, BLOCK_GAP)

    def takes(plan: Plan) -> bool:
        if _is_detail(figure, plan):
            return False
        if plan.title and not _numbers([figure, *plan.figures]):
            return True
        return (storey is None or _storey(plan.figures) in (None, storey)) and not _repeats(figure, plan)

    if fitting := [plan for plan in plans if plan.gap_to(figure) <= BLOCK_GAP and takes(plan)]:
        min(fitting, key=remoteness).figures.append(figure)
    elif not plans or (not any(plan.title for plan in plans) and _is_another_floor(figure, plans)):
        plans.append(Plan([figure]))
    else:
        left_out[figure] = "没有图名的图形"


def _is_detail(figure: Figure, plan: Plan) -> bool:
    """Drawn to a larger scale than the plan, or a small part of it once more."""
    leaves = [leaf for each in plan.figures for leaf in each.leaves]
    if leaves and figure.leaves and median(figure.leaves) > max(WIDEST_LEAF, ENLARGED * median(leaves)):
        return True
    own = _numbers([figure])
    is_small = figure.length < DETAIL_SHARE * plan.figures[0].length
    return is_small and bool(own) and own <= _numbers(plan.figures)


def _is_another_floor(figure: Figure, plans: list[Plan]) -> bool:
    """Not a spare copy of a floor, nor a scrap that was moved aside."""
    storey = _storey([figure])
    if storey is None:
        return figure.length > plans[0].figures[0].length / 2
    return all(_storey(plan.figures) != storey for plan in plans)


def _numbers(figures: list[Figure]) -> set[str]:
    # A door's code, such as 1022, looks like a room's number.
    texts = (text for figure in figures for text in figure.texts if not is_about_doors(text.layer + text.tag))
    lines = (line for text in texts for line in text.text.split())
    return {line for line in lines if level_of_number(line) is not None}


def _storey(figures: list[Figure]) -> int | None:
    """The floor that most room numbers begin with."""
    votes = Counter(map(level_of_number, _numbers(figures)))
    storey, count = votes.most_common(1)[0] if votes else (None, 0)
    return storey if count >= max(2, 0.6 * votes.total()) else None


def _repeats(figure: Figure, plan: Plan) -> bool:
    """Whether the plan has this block already: one of about its size and numbers, or of just its size."""
    own = _numbers([figure])
    if own and len(own & _numbers(plan.figures)) <= len(own) / 2:
        return False
    tolerance = 0.3 if own else 0.02
    return any(
        math.isclose(each.hull.area, figure.hull.area, rel_tol=tolerance)
        and math.isclose(each.hull.length, figure.hull.length, rel_tol=tolerance)
        for each in plan.figures
    )


def _add_fragments(plans: list[Plan], fragments: list[Figure]) -> None:
    if not (plans and fragments):
        return
    owners = [plan for plan in plans for _ in plan.figures]
    blocks = [figure for plan in plans for figure in plan.figures]
    tree = shapely.STRtree([block.hull for block in blocks])
    for fragment, block in tree.query_nearest(
        [each.hull for each in fragments], FRAGMENT_GAP, all_matches=False
    ).T:
        # A site's boundary or a road is near the plan too, but reaches far beyond it.
        if fragments[fragment].hull.length < blocks[block].hull.length:
            owners[block].fragments.append(fragments[fragment])
