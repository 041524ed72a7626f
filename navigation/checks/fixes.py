"""The one-click fixes. Each runs the check again afterwards, so its finding closes at once."""

from collections.abc import Iterable
from typing import NamedTuple

from navigation.checks import bindings
from navigation.checks.problems import Proposal
from navigation.checks.proposals import propose
from navigation.checks.runs import run_check, take_survey
from navigation.models import CheckRun
from navigation.providers.pois import current_pois
from spaces import snapshot
from spaces.access.staff import Actor
from spaces.edits import editing
from spaces.models import Space, tree


class Acceptance(NamedTuple):
    bound: int
    outdated: int


def accept(actor: Actor, seen: Iterable[Proposal]) -> Acceptance:
    """Binds those of the proposals that the check would still make. Raises ProviderError."""
    wanted = {proposal["space_id"]: proposal["map_poi_id"] for proposal in seen}
    listed = current_pois(snapshot.current())
    with editing(actor, "采纳绑定建议") as edit:
        survey = take_survey(listed)
        valid = {
            survey.directory.by_id[space_id].pk: proposal["map_poi_id"]
            for space_id, proposal in propose(survey, bindings.wrong(survey)).items()
            if wanted.get(space_id) == proposal["map_poi_id"]
        }
        spaces = list(Space.stored(valid).values())
        for space in spaces:
            space.map_poi_id = valid[space.pk]
        edit.update(spaces)
    run_check(CheckRun.Trigger.FIX, listed)
    return Acceptance(len(spaces), len(wanted) - len(spaces))


def mend_tree(actor: Actor) -> None:
    with editing(actor):
        tree.renumber(Space)
    run_check(CheckRun.Trigger.FIX)
