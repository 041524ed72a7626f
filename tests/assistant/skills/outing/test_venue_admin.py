from datetime import date, timedelta
from decimal import Decimal

import pytest
from django.urls import reverse
from django.utils import timezone

from assistant.skills.outing.models import Booking, CapacityRule, Review, Venue
from assistant.skills.outing.permissions import VENUE_KEEPER
from spaces.access.staff import COMMAND_LINE, DESK_KEEPER, EDITOR, actor_for
from spaces.edits import editing
from spaces.history.reverting import CannotRevert, revert
from spaces.models import ChangeSet, Space
from spaces.restructuring.merging import merge_spaces

pytestmark = pytest.mark.usefixtures("demo_campus")
VENUES, BOOKINGS, SIX = "/admin/outing/venue/", "/admin/outing/booking/", "2031-03-08T18:00"


@pytest.fixture
def keeper(staff):
    return staff(VENUE_KEEPER.name)


def undo():
    revert(ChangeSet.objects.latest("pk"), COMMAND_LINE)


def form_values(space, **values):
    usual = {
        "name": "小馆",
        "segment": "eat",
        "kind": "table",
        "price": "9.9",
        "minutes": 60,
        "is_active": "on",
    }
    numbers = {"table_seats": 4, "min_age": 0, "min_party": 1}
    return usual | numbers | {"space": Space.objects.get(space_id=space).pk} | values


def set_queue(client, venue, minutes):
    shown = client.get(VENUES).context["cl"].formset.forms[0]["queue_minutes"].value()
    row = {
        "form-0-id": venue.pk,
        "form-0-queue_minutes": minutes,
        "initial-form-0-queue_minutes": shown or "",
    }
    client.post(VENUES, {"form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 1, "_save": "1", **row})
    venue.refresh_from_db()
    return shown


def test_a_venue_is_added_changed_and_the_change_undone(keeper):
    keeper.post(f"{VENUES}add/", form_values("a-302", diets=["light"], tips="早点来，不用等\n带伞"))
    venue = Venue.objects.get()
    assert (venue.diets, venue.tips) == (["light"], ["早点来，不用等", "带伞"])
    page = f"{VENUES}{venue.pk}/change/"
    assert "不能小于最少人数" in keeper.post(page, form_values("a-302", min_party=4, max_party=2)).text
    keeper.post(page, form_values("a-302", price="20"))
    assert Venue.objects.get().price == 20
    undo()
    assert Venue.objects.get().price == Decimal("9.9")


def test_a_stale_queue_shows_as_empty_and_can_be_set_to_the_same_again(keeper, add_venue):
    venue = add_venue("小馆", queue_minutes=35, queue_set_at=timezone.now() - timedelta(hours=3))
    assert set_queue(keeper, venue, 35) is None
    first = venue.queue_set_at
    assert timezone.now() - first < timedelta(hours=1)
    keeper.post(VENUES, {"action": "renew_queue", "_selected_action": venue.pk})
    assert Venue.objects.get().queue_set_at > first
    assert set_queue(keeper, venue, "") == 35
    assert (venue.queue_minutes, venue.queue_set_at) == (None, None)


def test_an_editor_keeps_the_venues_of_their_buildings_alone(staff, add_venue):
    ours, theirs = add_venue("本楼", "a-302"), add_venue("别处", "b-117")
    review = Review.objects.create(venue=ours, text="好")
    Review.objects.create(venue=theirs, text="也好")
    editor = staff(EDITOR, buildings=["A 楼"])
    assert list(editor.get(VENUES).context["cl"].result_list) == [ours]
    assert list(editor.get("/admin/outing/review/").context["cl"].result_list) == [review]
    editor.post(f"{VENUES}add/", form_values("b-117"))
    editor.post("/admin/outing/review/add/", {"venue": theirs.pk, "text": "差"})
    assert (Venue.objects.count(), Review.objects.count()) == (2, 2)
    assert editor.get(BOOKINGS).status_code == 403


def test_a_space_with_a_venue_is_not_deleted_and_a_merge_takes_the_venue_along(staff, add_venue):
    stays, goes = add_venue("甲", "a-301"), add_venue("乙", "a-302")
    editor = staff(EDITOR, buildings=["A 楼"])
    assert "它还是以下场所的" in editor.post(f"/admin/spaces/space/{goes.space_id}/delete/", {"post": 1}).text
    with editing(actor_for(editor.user)):
        merge_spaces(stays.space, goes.space)
    assert stays.space.venues.count() == 2
    undo()
    assert Venue.objects.get(name="乙").space.space_id == "a-302"


def test_a_venue_is_deleted_with_its_parts_once_nobody_is_expected(keeper, add_venue, add_booking):
    venue = add_venue("小馆")
    booking = add_booking(venue, SIX)
    with pytest.raises(CannotRevert):
        undo()
    CapacityRule.objects.create(venue=venue, day=date(2031, 3, 9), capacity=0)
    page = f"{VENUES}{venue.pk}/delete/"
    assert booking.pk in keeper.post(page, {"post": 1}).text
    keeper.post(f"{BOOKINGS}{booking.pk}/cancel/", {"post": 1, "reason": "停业"})
    [(mark, _)] = keeper.get(page).context["form"].fields["along"].choices
    keeper.post(page, {"post": 1, "along": mark})
    assert not Venue.objects.exists()
    assert "小馆" in keeper.get(f"{BOOKINGS}{booking.pk}/change/").text
    undo()
    assert Venue.objects.get().capacityrules.get().day == date(2031, 3, 9)


def test_cancelling_takes_the_right_and_a_reason_and_frees_the_table(keeper, staff, add_venue, add_booking):
    venue = add_venue("小馆", capacity=1)
    booking = add_booking(venue, SIX)
    chosen = {"action": "cancel_selected", "_selected_action": booking.pk, "post": 1}
    for outsider in (staff(DESK_KEEPER), staff(VENUE_KEEPER.name, buildings=["B 楼"])):
        outsider.post(f"{BOOKINGS}{booking.pk}/cancel/", {"post": 1, "reason": "停电"})
    keeper.post(BOOKINGS, chosen)
    assert Booking.objects.get().cancelled_at is None
    keeper.post(BOOKINGS, chosen | {"reason": "停电"})
    booking.refresh_from_db()
    assert (booking.cancelled_by, booking.cancel_reason) == (keeper.user.username, "停电")
    assert add_booking(venue, SIX).units == 1


def test_a_keeper_may_open_the_import_page(keeper):
    assert keeper.get(reverse("admin:spaces_import")).status_code == 200
