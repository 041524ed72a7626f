"""Stops a save that would overwrite a change which its author has not seen.

Each page carries `_seen`, a mark of the data that it was drawn from. A request without one is not checked.
After Back a browser restores typed text but takes hidden fields afresh, so spaces/page_visit.js puts the
old mark back and says so in `page_visit`. If the script did not run, the journal is searched for
what Back looks like: the author's own earlier value going back over someone else's.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.db.models import Max, Model
from django.http import HttpRequest
from django.utils import timezone

from spaces.access.own_buildings import ELSEWHERE
from spaces.access.staff import actor_of
from spaces.admin.guards.questions import question
from spaces.history.describing import BLANK, describe
from spaces.history.journal import Key, changes_of, differing
from spaces.models import Change, Recorded

SEEN = "_seen"
VISIT = "page_visit"
FRESH, BACK = "fresh", "back"
# How long after a save its page is taken to be within reach of Back.
BACK_WITHIN = timedelta(hours=24)
# A form or one page of a list. Larger edits come from actions, where nothing was typed over a stored value.
MOST_TYPED_RECORDS = 100
MOST_TOLD, LONGEST_VALUE = 10, 60
ADVICE = "为了不覆盖这些修改，这次没有保存。你填的内容还在本页，请重新打开这条记录，核对后再改。"
OVERWRITE = "我已核对，仍按本页的内容保存，覆盖上面列出的修改"


def newest_change(request: HttpRequest) -> int:
    """The mark for a page. One that is shown again keeps the mark that it was first opened with."""
    posted = _posted_mark(request)
    return posted if posted is not None else Change.objects.aggregate(newest=Max("pk"))["newest"] or 0


def _posted_mark(request: HttpRequest) -> int | None:
    posted = request.POST.get(SEEN, "")
    return int(posted) if posted.isdecimal() and len(posted) < 19 else None


def question_overwrites(request: HttpRequest, changes: list[Change]) -> None:
    """Takes the changes of an edit that is still open, so that no write can land before its commit."""
    if told := overwritten(request, changes):
        question(request, OVERWRITE, *told, ADVICE)


def overwritten(request: HttpRequest, changes: list[Change]) -> list[str]:
    """A sentence for each unseen change that `changes` would undo."""
    if (seen := _posted_mark(request)) is None:
        return []
    visit = request.POST.get(VISIT)
    mine = {(it.model, it.record): it for it in changes if it.before is not None}
    lost = [
        theirs
        for theirs in _later_changes(mine, seen)
        if _undoes(mine[theirs.model, theirs.record], theirs)
        and not (visit == BACK and theirs.change_set.user_id == request.user.pk)
    ]
    if lost:
        return _told(request, "你打开本页后", lost)
    if visit in (FRESH, BACK) or len(mine) > MOST_TYPED_RECORDS:
        return []
    return _told(request, "你上次保存后", list(_undone_by_restored_text(request, mine)))


def refuse_if_changed(request: HttpRequest, records: Iterable[Recorded]) -> None:
    """For a step whose page showed these records whole. Call it inside an edit."""
    keys = [(record._meta.label_lower, str(record.pk)) for record in records]
    if later := list(_later_changes(keys, newest_change(request))):
        raise ValidationError([*_told(request, "你打开本页后", later), ADVICE])


def _later_changes(keys: Iterable[Key], seen: int) -> Iterator[Change]:
    records = defaultdict(list)
    for model, record in keys:
        records[model].append(record)
    for model, each in records.items():
        yield from (change for change in changes_of(model, each, seen) if change.before and change.after)


def _undoes(mine: Change, theirs: Change) -> bool:
    return mine.after is None or bool(_undone_fields(mine, theirs))


def _undone_fields(mine: Change, theirs: Change) -> list[str]:
    """Adding to a list that someone else added to undoes nothing."""
    stored, saved, old, new = mine.before or {}, mine.after or {}, theirs.before or {}, theirs.after or {}

    def is_undone(name: str) -> bool:
        if not all(isinstance(values[name], list) for values in (stored, saved, old, new)):
            return True
        return bool((set(stored[name]) ^ set(saved[name])) & (set(old[name]) ^ set(new[name])))

    return [name for name in differing(stored, saved) if name in differing(old, new) and is_undone(name)]


def _undone_by_restored_text(request: HttpRequest, mine: dict[Key, Change]) -> Iterator[Change]:
    for (model, record), change in mine.items():
        if not change.after:
            continue
        recent = Change.objects.filter(
            model=model, record=record, change_set__made_at__gte=timezone.now() - BACK_WITHIN
        )
        own = recent.filter(change_set__user=request.user.pk).order_by("pk").last()
        if not (own and own.after):
            continue
        for theirs in _later_changes([(model, record)], own.pk):
            saved = {name: change.after[name] for name in _undone_fields(change, theirs)}
            if any(isinstance(value, list) or value == own.after.get(name) for name, value in saved.items()):
                yield theirs


def _told(request: HttpRequest, since: str, changes: list[Change]) -> list[str]:
    actor, told = actor_of(request), []
    for change, described in zip(changes, describe(changes[:MOST_TOLD], reader=actor), strict=False):
        if actor.buildings is not None and change.part not in actor.buildings:
            told.append(f"{since}，有一处涉及{ELSEWHERE}的修改。")
            continue
        differences = "；".join(
            f"{line.field}由“{_short(line.old)}”改为“{_short(line.new)}”" for line in described.lines
        )
        author, when = change.change_set.author, timezone.localtime(change.change_set.made_at)
        told.append(f"{since}，{author} 在 {when:%m-%d %H:%M} 修改了“{described.label}”：{differences}。")
    return [*told, f"……共 {len(changes)} 处。"] if len(changes) > MOST_TOLD else told


def _short(text: str | None) -> str:
    text = text if text and text != BLANK else "空"
    return text if len(text) <= LONGEST_VALUE else f"{text[:LONGEST_VALUE]}…"


def mark_of(request: HttpRequest, values: dict[str, Any]) -> str:
    """The mark for the page of a record that has no journal, such as an account."""
    return request.POST.get(SEEN) or _digest(values)


def question_if_differs(request: HttpRequest, record: Model, values: dict[str, Any]) -> None:
    """`values` are those given to `mark_of`, by their labels, read again under the record's lock."""
    if not (seen := request.POST.get(SEEN)):
        return
    may_be_back = request.POST.get(VISIT) not in (FRESH, BACK) and _was_saved_over(request, record)
    if may_be_back or seen != _digest(values):
        now = "；".join(f"{label}：{value or '空'}" for label, value in values.items())
        since = "你上次保存后" if may_be_back else "你打开本页后"
        question(request, OVERWRITE, f"{since}，“{record}”又被修改过，现在是：{now}。", ADVICE)


def _digest(values: dict[str, Any]) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:20]


def _was_saved_over(request: HttpRequest, record: Model) -> bool:
    """Whether Django's own log has a save by this user, and then someone else's."""
    authors = list(
        LogEntry.objects.filter(
            content_type=ContentType.objects.get_for_model(record),
            object_id=str(record.pk),
            action_time__gte=timezone.now() - BACK_WITHIN,
        )
        .order_by("pk")
        .values_list("user", flat=True)
    )
    return request.user.pk in authors and authors[-1] != request.user.pk
