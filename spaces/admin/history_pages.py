"""One edit's changes, and the page that asks before reverting."""

from collections import Counter
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Count, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse

from spaces.access.staff import Actor, actor_of
from spaces.history.describing import describe
from spaces.history.journal import ACTIONS, mask_summaries, title_of, visible_changes
from spaces.history.obstacles import blocking_edits, find_obstacles
from spaces.history.planning import Plan, Target
from spaces.history.revert_status import REVERTED, revert_statuses
from spaces.history.reverting import CannotRevert, NeedsConsent, plan_for, revert
from spaces.models import Change, ChangeSet

PAGE_SIZE = 100
SLOW_REVERT_RECORDS = 5000
_ACTION_FILTERS = {
    "add": Q(before__isnull=True),
    "change": Q(before__isnull=False, after__isnull=False),
    "delete": Q(after__isnull=True),
}
COUNTS = {"all": Count("pk"), **{name: Count("pk", filter=q) for name, q in _ACTION_FILTERS.items()}}


def admin_page(request: HttpRequest, template: str, title: str, **context: Any) -> TemplateResponse:
    return TemplateResponse(
        request, template, {**admin.site.each_context(request), "title": title, **context}
    )


def edit_page(request: HttpRequest, object_id: int) -> HttpResponse:
    edit, changes = _readable(request, object_id)
    counts = changes.values("model").annotate(**COUNTS).order_by("-model")
    asked = {name: request.GET.get(name, "").replace("\0", "") for name in ("model", "record", "action", "q")}
    lookups = {"model": asked["model"], "record": asked["record"], "label__icontains": asked["q"].strip()}
    shown = changes.filter(
        _ACTION_FILTERS.get(asked["action"], Q()), **{name: value for name, value in lookups.items() if value}
    )
    page = Paginator(shown.order_by("pk"), PAGE_SIZE).get_page(request.GET.get("page"))
    actor = actor_of(request)
    reverted_by = list(edit.reverted_by.filter(pk__in=visible_changes(actor).values("change_set")))
    mask_summaries(actor, [edit, edit.reverts, *reverted_by])
    revert_status = revert_statuses([edit.pk]).get(edit.pk)
    return admin_page(
        request,
        "admin/history/edit.html",
        edit.summary,
        edit=edit,
        counts=[
            {"model": row["model"], "title": title_of(row["model"]), "cells": [(a, row[a]) for a in ACTIONS]}
            for row in counts
        ],
        total=sum(row["all"] for row in counts),
        is_narrowed=any(asked.values()),
        query=asked["q"],
        page=page,
        changes=describe(list(page), reader=actor),
        reverted_by=reverted_by,
        revert_status=revert_status,
        is_reverted=revert_status == REVERTED,
    )


def revert_page(request: HttpRequest, object_id: int, change_id: int | None = None) -> HttpResponse:
    edit, changes = _readable(request, object_id)
    subject = edit if change_id is None else get_object_or_404(changes, pk=change_id)
    actor = actor_of(request)
    title = "撤销整次修改" if change_id is None else "撤销一条修改"
    context: dict[str, Any] = {"edit": edit}
    own_reverts = edit.reverted_by.filter(user=actor.user_id).order_by("pk").values_list("pk", flat=True)
    context["last_revert"] = own_reverts.last() or 0
    if request.method == "POST":
        consent = request.POST.get("consent", "")
        try:
            done = revert(subject, actor, consent)
        except CannotRevert as error:
            if (last := own_reverts.last()) and request.POST.get("last_revert") not in (None, str(last)):
                return redirect("admin:spaces_changeset_change", last)  # the first of two clicks did it
            context |= _refused(error.reasons, plan_for(subject), actor)
        except NeedsConsent as error:
            context |= _described(error.plan, request) | {"lacks_consent": True, "is_outdated": bool(consent)}
        else:
            messages.success(request, "已撤销。这次撤销也记入了修改记录，可以再撤销。")
            if gone := len(plan_for(subject).deleted_since):
                messages.warning(request, f"有 {gone} 个对象后来已被删除，这次没有恢复它们。")
            return redirect("admin:spaces_changeset_change", done.pk)
    else:
        plan = plan_for(subject)
        obstacles = find_obstacles(plan, actor)
        context |= _refused(obstacles, plan, actor) if obstacles else _described(plan, request)
    mask_summaries(actor, [edit])
    return admin_page(request, "admin/history/revert.html", title, **context)


def _readable(request: HttpRequest, object_id: int) -> tuple[ChangeSet, QuerySet[Change]]:
    """Staff who may not read the history may still look at, and undo, what they did themselves."""
    edit = get_object_or_404(ChangeSet, pk=object_id)
    if edit.user_id != request.user.pk and not request.user.has_perm("spaces.view_changeset"):
        raise PermissionDenied
    changes = visible_changes(actor_of(request)).filter(change_set=edit)
    if not changes.exists():
        raise Http404
    return edit, changes


def _refused(obstacles: list[str], plan: Plan, actor: Actor) -> dict[str, Any]:
    mask_summaries(actor, blocking := blocking_edits(plan, actor))
    return {"obstacles": obstacles, "blocking_edits": blocking}


def _described(plan: Plan, request: HttpRequest) -> dict[str, Any]:
    targets = list(plan.targets.values())
    counts = Counter(
        ("恢复" if target.now is None else "删除" if target.wanted is None else "改回", target.first.model)
        for target in targets
    )
    page = Paginator(plan.overwrites, PAGE_SIZE).get_page(request.GET.get("page"))
    actor = actor_of(request)
    mask_summaries(actor, (edit for one in (*page, *plan.deleted_since[:PAGE_SIZE]) for edit in one.later))
    lost = describe([_later_change(target) for target in page], reader=actor)
    return {
        "effects": [f"{verb}{title_of(model)} {count} 个" for (verb, model), count in counts.items()],
        "changes": describe([target.as_change() for target in targets[:PAGE_SIZE]], reader=actor),
        "total": len(targets),
        "is_slow": len(targets) >= SLOW_REVERT_RECORDS,
        "page": page,
        "overwrites": list(zip(page, lost, strict=True)),
        "deleted_since": plan.deleted_since[:PAGE_SIZE],
        "deleted_count": len(plan.deleted_since),
        "consent": plan.consent,
    }


def _later_change(target: Target) -> Change:
    """What later edits made of the fields that the revert would overwrite."""
    left, now = target.last.after or target.first.before or {}, target.now or {}
    change = target.as_change()
    change.before, change.after = left, left | {name: now[name] for name in target.overwritten}
    return change
