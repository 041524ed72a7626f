"""Merges a room list's building into the map's with one click."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from spaces.access.staff import actor_of
from spaces.admin.components.posting import run_as_edit, summarise, when_saved
from spaces.restructuring.building_pairs import BuildingPair, likely_pairs
from spaces.restructuring.merging import join_grounds, merge_spaces

_RIGHTS = ("spaces.change_space", "spaces.delete_space")


def pairs_to_merge(request: HttpRequest) -> list[BuildingPair]:
    return likely_pairs(actor_of(request)) if request.user.has_perms(_RIGHTS) else []


def merge_buildings(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perms(_RIGHTS):
        raise PermissionDenied
    if request.method != "POST":
        return redirect("admin:spaces_import")
    return run_as_edit(request, "合并楼栋", lambda: _merge(request))


def _merge(request: HttpRequest) -> HttpResponse:
    """Only a pair that is proposed now, so that a second click or an old tab does nothing."""
    asked = request.POST.get("listed"), request.POST.get("mapped")
    pair = next(
        (one for one in pairs_to_merge(request) if (str(one.listed.pk), str(one.mapped.pk)) == asked), None
    )
    if pair:
        summary = f"把“{pair.listed}”合并到“{pair.mapped}”"
        summarise(summary)
        if pair.mapped.is_container:
            merge_spaces(pair.mapped, pair.listed)
        else:
            join_grounds(pair.listed, pair.mapped)
        when_saved(request, lambda: messages.success(request, f"已{summary}。"))
    else:
        when_saved(
            request, lambda: messages.info(request, "这两栋楼已经合并过，或者有了改动，这次没有合并。")
        )
    return redirect("admin:spaces_import")
