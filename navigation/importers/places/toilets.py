"""Whom a toilet is for. The readers say it in aliases, and its name follows from those."""

import re
from dataclasses import replace

from navigation.importers.features import Label

TOILET = "toilet"
MEN, WOMEN, ADAPTED, NOT_ADAPTED = "男厕所", "女厕所", "无障碍厕所", "普通厕所"

_SAID_BY_NAME = {
    MEN: re.compile(r"男(?:士|生|女)?(?:卫|洗手|厕)|\b(?:men|male|gents)\b", re.I),
    WOMEN: re.compile(r"女(?:士|生)?(?:卫|洗手|厕)|\b(?:women|female|ladies)\b", re.I),
    ADAPTED: re.compile(r"无障碍|残疾人|第三卫生间|\b(?:accessible|disabled)\b", re.I),
    NOT_ADAPTED: re.compile(NOT_ADAPTED),
}
_NO_NAME_OF_ITS_OWN = re.compile(r"(?:公共|公用)?(?:卫生间|洗手间|厕所)|公厕|wc|toilets?|restrooms?", re.I)


def toilet_aliases(*, men: bool, women: bool, adapted: bool, not_adapted: bool = False) -> list[str]:
    said = {MEN: men, WOMEN: women, ADAPTED: adapted, NOT_ADAPTED: not_adapted and not adapted}
    return [alias for alias, holds in said.items() if holds]


def toilet_kinds(label: Label) -> list[str]:
    return [
        kind for kind, said in _SAID_BY_NAME.items() if any(map(said.search, (label.name, *label.aliases)))
    ]


def toilet_label(label: Label) -> Label:
    """One for both sexes has the aliases of both, and neither as its name."""
    names, kinds = filter(None, (label.name, *label.aliases)), toilet_kinds(label)
    sexes, name = [kind for kind in kinds if kind in (MEN, WOMEN)], label.name
    if len(sexes) < 2 and (not name or _NO_NAME_OF_ITS_OWN.fullmatch(name)):
        name = next((kind for kind in kinds if kind != NOT_ADAPTED), name)
    return replace(label, name=name, aliases=tuple(a for a in dict.fromkeys((*names, *kinds)) if a != name))
