"""What could not be checked, said wherever the user might take it for checked."""

import re
from collections.abc import Iterable, Sequence

from assistant.skills.outing.conversation.state.request import Request
from assistant.skills.outing.conversation.wording.stops import name_of
from assistant.skills.outing.conversation.wording.terms import listed
from assistant.skills.outing.planning.rules import serves_food
from assistant.skills.outing.planning.values import DELIVERY, DIETS, Venue

LARGE_PARTY = 20
_EDIBLE = re.compile("蛋糕|甜[品点]|冰淇淋|冰激凌|奶茶|咖啡|饮[品料]|小吃|点心|零食|烘焙|面包|水果|巧克力")


def unchecked(request: Request) -> str:
    if not request.unchecked:
        return ""
    return f"> “{listed(request.unchecked)}”我没法核实，场所资料里没有这类信息。请务必先向店家确认。"


def diet_names(diets: Iterable[str]) -> list[str]:
    return [DIETS[diet] for diet in diets]


def carried_over(needs: Iterable[str], is_kept: bool) -> str:
    names = listed([DIETS.get(need, need) for need in needs])
    fate = "这次也沿用，不需要的话请告诉我" if is_kept else "这次没有沿用，仍然需要的话请告诉我"
    return f"> 上一份行程的“{names}”{fate}。" if names else ""


def declared(diets: Sequence[str], venues: Iterable[Venue]) -> str:
    """What the booked venues say of diets that were told after booking."""
    names = listed(diet_names(diets))
    fitting = "、".join(name_of(venue) for venue in venues if venue.diets.issuperset(diets))
    return (
        f"已记下“{names}”。" + f"{fitting}登记了可以满足，到店时请再说一声。" * bool(fitting) if diets else ""
    )


def unmet(request: Request, venues: Iterable[Venue]) -> str:
    return "\n\n".join(
        f"> {name_of(venue)}没有登记“{listed(diet_names(missing))}”，我没法核实。请先向店家确认，或者换一家。"
        for venue in venues
        if serves_food(venue) and (missing := [diet for diet in request.diets if diet not in venue.diets])
    )


def large_party(party: int, venues: Iterable[Venue]) -> str:
    """Free seats do not show that a venue takes so many as one group."""
    silent = [venue for venue in venues if venue.max_party is None and venue.kind != DELIVERY]
    if party <= LARGE_PARTY or not silent:
        return ""
    return f"> {'、'.join(map(name_of, silent))}没有登记一次最多接待几人，{party} 人能否同去请先向店家确认。"


def undeclared(request: Request, venues: Iterable[Venue]) -> str:
    """A treat whose staff named no diet is not ruled out, so the user must be told."""
    silent = [v for v in venues if not serves_food(v) and _EDIBLE.search(" ".join((v.name, *v.tags)))]
    if not (silent and request.diets):
        return ""
    diets = listed(diet_names(request.diets))
    return f"> {'、'.join(map(name_of, silent))}没有登记饮食信息，“{diets}”我没法核实，请先向店家确认。"
