"""What staff who are limited to some buildings may be told. They are never shown another building's names."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, TypeVar

from django.db.models import Model, QuerySet

from spaces.access.staff import Actor
from spaces.models import Recorded, Space
from spaces.models.recorded import BATCH
from spaces.places import CONTAINERS, Place, SpaceType

M = TypeVar("M", bound=Model)

ELSEWHERE = "你负责的楼栋之外"


def outside(actor: Actor, model: type[Model], keys: Collection[Any]) -> set[Any]:
    """Those of the stored records that are not the actor's. Campuses, roles and the like are everyone's."""
    if actor.buildings is None or not issubclass(model, Recorded) or model.lies_in is Recorded.lies_in:
        return set()
    others: QuerySet[Any] = model._base_manager.exclude(pk__in=model.kept_by(actor.buildings))
    others = others.exclude(type=SpaceType.CAMPUS) if model is Space else others
    listed = list(keys)
    batches = (listed[start : start + BATCH] for start in range(0, len(listed), BATCH))
    return {pk for batch in batches for pk in others.filter(pk__in=batch).values_list("pk", flat=True)}


def _is_withheld(actor: Actor, model: type[Model]) -> bool:
    return getattr(model, "is_confidential", False) and not actor.may_import(model)


def titled(actor: Actor, record: Model, *, by_id: bool = False) -> str:
    """`通道“连廊”`, or only that there is one. `by_id` names a path by its POIs' ids, as a table does."""
    kind = record._meta.verbose_name
    if _is_withheld(actor, type(record)):
        return f"你无权查看的{kind}"
    if outside(actor, type(record), [record.pk]):
        return f"{ELSEWHERE}的{kind}"
    return f"{kind}“{record.titles([record])[0] if isinstance(record, Recorded) and not by_id else record}”"


def split_off(actor: Actor, records: Sequence[M]) -> tuple[list[M], list[str]]:
    """Of records of one model: the actor's, and a line that counts the others if there are any."""
    model = type(records[0])
    if _is_withheld(actor, model):
        return [], [f"你无权查看的 {len(records)} 条{model._meta.verbose_name}"]
    unseen = outside(actor, model, [record.pk for record in records])
    rest = [f"{ELSEWHERE}的 {len(unseen)} 个{model._meta.verbose_name}"] if unseen else []
    return [record for record in records if record.pk not in unseen], rest


def may_name(actor: Actor, place: Place) -> bool:
    """Someone with no right to spaces, such as a desk keeper, knows no room that is not public."""
    is_theirs = actor.buildings is None or place.part in actor.buildings
    return is_theirs and (actor.may_view(Space) or place.type in CONTAINERS or not place.audiences)


def place_names(actor: Actor, places: Iterable[Place]) -> str:
    names = (place.spoken_name if may_name(actor, place) else "你无权查看的空间" for place in places)
    return "、".join(dict.fromkeys(names))
