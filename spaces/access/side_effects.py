"""Changes within an editor's own buildings that would alter answers about another. An edit refuses them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from spaces.directory import Directory, load_directory
from spaces.models import Change, Space
from spaces.places import Place, SpaceType
from spaces.resolver import normalise
from spaces.resolver.english.spelling import is_english_name, standard
from spaces.resolver.words.name_variants import building_spellings
from spaces.resolver.words.vocabulary import NUMBER_SHAPE, room_number_in
from spaces.snapshot import Snapshot

SPACE = Space._meta.label_lower
_NAMING_FIELDS = ("name", "name_en", "room_number", "code", "category")


@dataclass(frozen=True)
class LimitedEdit:
    """An open edit of someone who keeps only some buildings."""

    changes: Sequence[Change]
    buildings: frozenset[int]
    before: Snapshot

    @cached_property
    def after(self) -> Directory:
        return load_directory(self.before.directory, self.buildings)

    def is_anothers(self, place: Place) -> bool:
        return place.part not in self.buildings

    def giving(self, model: str, field: str) -> list[tuple[Change, str]]:
        """The changes that give the field a new value, each with that value."""
        return [
            (change, value)
            for change in self.changes
            if change.model == model and change.after and (value := change.after[field])
            if value != (change.before or {}).get(field)
        ]


Rule = Callable[[LimitedEdit], Iterable[tuple[Change, str]]]
"""Gives each change that it refuses, with a reason that names nothing of another building."""


def _taken_names(edit: LimitedEdit) -> Iterator[tuple[Change, str]]:
    """Many buildings have a 会议室 or a 201. But B 楼 and B 楼 303 must go on meaning what they did."""
    for change in edit.changes:
        if change.model == SPACE and change.after:
            is_building = change.after["type"] == SpaceType.BUILDING
            for text in sorted(_names_in(change.after) - _names_in(change.before)):
                queries = _queries(text, is_building)
                if any(_takes_over(edit, query) for query in queries):
                    yield change, f"“{text}”会与其他楼栋的名称或地址混淆，请换一个；确实要用，请联系管理员。"
                elif any(_displaces(edit, query) for query in queries):
                    advice = "请写得更具体些，如加上楼名或楼层；确实要用，请联系管理员。"
                    yield change, f"别处也有叫“{text}”的地点，这样写会让师生问不到它们。{advice}"
                elif any(_displaces_a_service(edit, query) for query in queries):
                    advice = "这里也能办，请写在“可办事项”里；确实要用，请联系管理员。"
                    yield change, f"“{text}”是别处可办的事，用作名称会让师生问不到那里。{advice}"


def _names_in(values: dict | None) -> set[str]:
    return {*filter(None, map(values.get, _NAMING_FIELDS)), *values["aliases"]} if values else set()


def _queries(text: str, is_building: bool) -> list[str]:
    spelt = [text, standard(text)] if is_english_name(text) else [text]
    if is_building:
        return [*spelt, *building_spellings(text)]
    # B101 is a room in the basement as much as an address in building B.
    return [] if NUMBER_SHAPE.fullmatch(normalise(text)) else spelt


def _takes_over(edit: LimitedEdit, query: str) -> bool:
    before = edit.before.directory
    named = [(b, rest) for b, rest in before.buildings_named_in(query) if edit.is_anothers(b)]
    if not named:
        return False
    match = before.names.match(query, None)
    found = set() if match.match_type == "fuzzy" else {place.part for place in match.places}
    if not any(building.part in found or room_number_in(rest) for building, rest in named):
        return False  # such as B 楼连廊
    return any(
        _answer(before, query, role.audiences) != _answer(edit.after, query, role.audiences)
        for role in edit.before.roles.values()
    )


def _displaces(edit: LimitedEdit, query: str) -> bool:
    """A room called 一食堂 would be the only answer, where another building's 第一食堂 was."""
    before = edit.before.directory
    match = before.names.match(query, None)
    others = {place.pk for place in match.places if edit.is_anothers(place)}
    if match.match_type == "fuzzy" or not others:
        return False
    return any(
        others.intersection(_answer(before, query, role.audiences)[0]).difference(
            _answer(edit.after, query, role.audiences)[0]
        )
        for role in edit.before.roles.values()
    )


def _displaces_a_service(edit: LimitedEdit, query: str) -> bool:
    """A name comes before a need, so a room called 取快递 would hide the parcel station."""
    before = edit.before.directory
    need = before.needs.match(query, None)
    others = [it for it in need.places if edit.is_anothers(it) and need.service in it.services]
    return need.is_all_said and any(
        not _answer(before, query, role.audiences)[0]
        and _answer(before, query, role.audiences) != _answer(edit.after, query, role.audiences)
        for role in edit.before.roles.values()
        if any(place.visible_to(role.audiences) for place in others)
    )


def _answer(directory: Directory, query: str, audiences: frozenset[str]) -> tuple[list[int], bool]:
    match = directory.names.match(query, audiences)
    return [place.pk for place in match.places], match.out_of_scope


RULES: list[Rule] = [_taken_names]


def register_rule(rule: Rule) -> None:
    """For an app's `ready()`."""
    RULES.append(rule)
