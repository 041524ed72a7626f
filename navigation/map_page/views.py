from dataclasses import replace
from typing import Any, TypeGuard

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from navigation.geometry.plan_data.plans import shows
from navigation.map_page.address import Address
from navigation.map_page.pages.details import details_shown
from navigation.map_page.pages.plan_page import location_shown, plan_drawing, plan_page
from navigation.map_page.pages.route_page import leg_drawing, route_page
from navigation.map_page.picture.frame import frame_asked
from navigation.map_page.route_ends import locating
from navigation.map_page.route_ends.doors import Settled, settle
from navigation.map_page.route_ends.ends import End, NotOnMap, read_ends
from navigation.map_page.search_box.search import as_typed, of_category, search
from navigation.map_page.visitors import public_context
from navigation.nearby import kind_name
from navigation.origin import campus_origin
from navigation.search.visits import note_visit
from navigation.toilets import TOILET
from spaces.context import Context
from spaces.desks import configured_desk, desk_for
from spaces.geometry.coordinates import numbers
from spaces.links import link_context
from spaces.resolving import MAX_QUERY_LENGTH
from spaces.translation.activation import speaking


# A POST only keeps a position out of the address. It changes nothing, and no cookie gives it a right.
@csrf_exempt
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def map_page(request: HttpRequest) -> HttpResponse:
    if "sign" in request.GET:
        return _scanned(request, request.GET["sign"])
    address = Address.read(request.GET)
    if not address.sig and settings.MAP_OPEN_TO_VISITORS:
        context = public_context()
    elif signed := link_context(address.sig):
        context = signed
    elif not address.parameters.keys() - {"lang"}:
        return render(request, "navigation/map/not_open.html", {"desk": configured_desk()}, status=403)
    else:
        return render(request, "navigation/map/expired.html", {"own_link": "?sig=expired"}, status=403)
    if "suggest" in request.GET:
        found = as_typed(context, address, request.GET.get("q", "").strip())
        return render(request, "navigation/map/found.html", {"search": found})
    try:
        return _respond(request, context, address)
    except NotOnMap:
        start = address.from_poi if shows(context, address.from_poi) else ""
        kept = replace(address, from_poi=start, to_poi="", to_space="", space="")
        page = {"desk": desk_for(context), "campus_link": kept.url(), "own_link": kept.url()}
        return render(request, "navigation/map/missing.html", page, status=404)


def _scanned(request: HttpRequest, poi_id: str) -> HttpResponse:
    if not settings.MAP_OPEN_TO_VISITORS:
        page = {"desk": configured_desk(), "is_scanned": True}
        return render(request, "navigation/map/not_open.html", page, status=403)
    context = public_context()
    if not shows(context, poi_id):
        return render(request, "navigation/map/sign_gone.html", {"desk": desk_for(context)}, status=404)
    return HttpResponseRedirect(
        request.path + Address(sig="", from_poi=poi_id, lang=Address.read(request.GET).lang).url()
    )


def _respond(request: HttpRequest, context: Context, address: Address) -> HttpResponse:
    address, lost = (address, "") if "view" in request.GET else locating.without_lost_ends(context, address)
    settled = settle(context, address)
    address = settled.address
    start, end = read_ends(context, address)
    if "view" in request.GET:
        return _redraw(request, context, settled, start, end)
    if onward := _onward(request, context, address, start, end):
        return HttpResponseRedirect(request.path + onward)
    page: dict[str, Any] = {
        "address": address,
        "start": start,
        "end": end,
        "notice": lost
        or settled.notice
        or locating.barred_notice(context, address, start, end)
        or locating.notice_in(request.GET),
        "own_link": address.url(),
        "switch_link": address.switching(),
        "toilet_link": address.url(to_poi="", space="", nearest=TOILET),
        "new_end_link": address.url(to_poi="", space=""),
        "sign_names": _sign_names(context, address, start, end),
        "nearest_kind": kind_name(address.nearest),
    }
    away = None if lost else locating.metres_away(request.GET)
    if start and end:
        note_visit(context, end.beyond or end.place)
        page |= route_page(context, address, start, end, away or 0, settled.journey)
        page |= details_shown(context, address, end, page.get("route"))
        status = 503 if page.get("is_unavailable") else 200
        return render(request, "navigation/map/route.html", page, status=status)
    query, category = request.GET.get("q", "").strip(), request.GET.get("category", "")[:MAX_QUERY_LENGTH]
    found = (
        of_category(context, address, category) if category and not query else search(context, address, query)
    )
    if found.answer:
        return HttpResponseRedirect(request.path + found.answer)
    page |= plan_page(context, address, end or start, away, category)
    page |= details_shown(context, address, end, None)
    is_stuck = found.failed or not page["drawing"] or settled.notice or page["unmapped_part"]
    page |= {
        "search": found,
        "cannot_locate": "" if campus_origin() else locating.notice("no_origin"),
        "max_query_length": MAX_QUERY_LENGTH,
        "desk": desk_for(context, page["location"]) if is_stuck else None,
    }
    return render(request, "navigation/map/plan.html", page)


def _sign_names(context: Context, address: Address, *ends: End | None) -> list[str]:
    """On an English page, the ends as the signs call them, where that differs."""
    if context.language == "zh" or not any(ends):
        return []
    with speaking("zh"):
        names = [end.title for end in read_ends(context, address) if _is_signposted(end)]
    return [] if names == [end.title for end in ends if _is_signposted(end)] else names


def _is_signposted(end: End | None) -> TypeGuard[End]:
    return bool(end and (end.is_named or end.beyond))


def _onward(
    request: HttpRequest, context: Context, address: Address, start: End | None, end: End | None
) -> str:
    """Where to go on to, if the request asks for an end to be found."""
    if request.method == "POST":
        return locating.from_position(context, address, request.POST)
    if "lat" in request.GET or "lng" in request.GET:
        return locating.from_position(context, address, request.GET)
    if "tap" in request.GET:
        location = location_shown(context, address, end or start)
        return locating.from_tap(context, address, location, request.GET["tap"])
    return locating.off_barred_path(context, address, start, end)


def _redraw(
    request: HttpRequest, context: Context, settled: Settled, start: End | None, end: End | None
) -> HttpResponse:
    """One drawing alone, for the part that someone has dragged or zoomed to."""
    values = numbers(request.GET["view"], 5)
    frame = frame_asked(*values) if values else None
    if not frame:
        return HttpResponseBadRequest("view must be x,y,scale,width,height, each within its range")
    if start and end and "leg" in request.GET:
        drawing = leg_drawing(
            context, settled.address, start, end, request.GET["leg"], frame, settled.journey
        )
    else:
        drawing = plan_drawing(context, settled.address, end or start, frame)
    return render(request, "navigation/map/picture.html", {"drawing": drawing})
