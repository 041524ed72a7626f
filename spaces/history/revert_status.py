"""Whether an edit has been reverted. A revert can be partial, and can itself be reverted."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Exists, OuterRef

from spaces.models import Change, ChangeSet

WHOLE_REVERT = "撤销："
"""How the summary of a whole edit's revert begins."""
REVERTED, PARTLY, RESTORED = "已撤销", "部分撤销", "撤销后又恢复"


def revert_statuses(edits: Collection[int]) -> dict[int, str]:
    """The revert status of each edit that was ever reverted."""
    rows = list(ChangeSet.objects.filter(reverts__in=edits).values_list("pk", "reverts", "summary"))
    if not rows:
        return {}
    of_reverts = revert_statuses([pk for pk, _, _ in rows])
    in_effect = defaultdict(list)
    for pk, edit, summary in rows:
        if of_reverts.get(pk) != REVERTED:
            in_effect[edit].append((pk, summary, of_reverts.get(pk) == PARTLY))

    def status_of(edit: int) -> str:
        if not in_effect[edit]:
            return RESTORED
        whole = {pk: summary for pk, summary, is_partly_undone in in_effect[edit] if not is_partly_undone}
        is_all = any(it.startswith(WHOLE_REVERT) for it in whole.values()) or _cover(whole, edit)
        return REVERTED if is_all else PARTLY

    return {edit: status_of(edit) for edit in {edit for _, edit, _ in rows if edit}}


def _cover(reverts: Collection[int], edit: int) -> bool:
    """Whether reverts of single changes have reached every record of the edit."""
    undone = Change.objects.filter(
        change_set__in=[*reverts], model=OuterRef("model"), record=OuterRef("record")
    )
    return not Change.objects.filter(~Exists(undone), change_set=edit).exists()
