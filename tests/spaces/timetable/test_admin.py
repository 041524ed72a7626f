import pytest
from django.contrib.auth.models import Permission
from django.urls import reverse

from spaces.access.staff import ADMINISTRATOR, DESK_KEEPER, actor_for
from spaces.models import Change, ChangeSet, KeptBuilding, Space
from spaces.tables.exporting import export_csv_files
from spaces.tables.files.sources import SourceFile
from spaces.tables.importing import import_files
from spaces.timetable.models import DaySwap, Enrolment, Lesson, Period, Term
from tests.spaces.admin.pages import confirm, rows, send, url
from tests.spaces.timetable.conftest import own

STUDENT = "student-7731"


def test_a_keeper_moves_a_lesson_and_enrols_a_student(term, staff):
    keeper, lesson = staff("课表管理员"), Lesson.objects.get(section="M1")
    assert "无法识别上课时间" in send(keeper, url(lesson), when="周八").text
    assert "没有闵行的第 9 节" in send(keeper, url(lesson), when="周一9节").text
    send(keeper, url(lesson), when="周二3节", where="上院105", teachers="t1\r\nt5")
    assert (
        "没有这些教学班：Z9"
        in send(keeper, url(Enrolment, "add"), user="s7", term=lesson.term_id, sections="Z9").text
    )
    send(keeper, url(Enrolment, "add"), user="s7", term=lesson.term_id, sections="M1\r\nH1")
    send(keeper, url(DaySwap, "add"), date="2026-09-15")
    assert {(it.starts.day, it.room.name) for it in (own("s7").next(), own("t5").next())} == {
        (22, "物理实验室")
    }
    assert rows(keeper, Enrolment, q="H1") == ["s2", "s7"]


@pytest.mark.parametrize(
    ("model", "typed", "reason"),
    [
        (Period, {"period": 20, "starts": "2:00", "ends": "2:45"}, "请用 24 小时制"),
        (Term, {"name": "春", "first_monday": "1027-01-01"}, "请核对年份"),
        (DaySwap, {"date": "2026-10-10", "follows": "0226-10-07"}, "请核对年份"),
        (Lesson, {"section": "Z1", "course": "化学", "headcount": 2_000_000}, "须是 0 到 1000000 的整数"),
        (Enrolment, {"user": "2026001、2026002", "sections": "M1"}, "像是几个学号"),
    ],
)
def test_a_form_refuses_what_an_import_of_its_export_would(term, staff, model, typed, reason):
    stored = model.objects.count()
    assert reason in send(staff(), url(model, "add"), term=Term.objects.get().pk, **typed).text
    assert model.objects.count() == stored


def test_the_first_lesson_asks_for_a_term(staff):
    assert "请先在“学期”里增加" in send(staff(), url(Lesson, "add"), section="Z1", course="化学").text


def test_a_lesson_that_is_added_again_is_questioned(term, staff):
    keeper, add = staff("课表管理员"), url(Lesson, "add")
    typed = {"term": Term.objects.get().pk, "section": "Z1", "course": "化学"}
    for when in ("周三1-2节", "周四1-2节", "星期三第1-2节"):
        page = send(keeper, add, when=when, **typed)
    assert "在这个时间已经有课了" in page.text and Lesson.objects.filter(section="Z1").count() == 2
    confirm(keeper, page)
    assert Lesson.objects.filter(section="Z1").count() == 3


def test_a_period_in_use_stays_and_a_term_takes_its_lessons_along(term, staff):
    keeper = staff("课表管理员")
    assert "还有课排在这些节次" in keeper.get(url(Period.objects.get(period=2), "delete")).text
    assert "同时删除上面的 2 条选课、3 条课表" in keeper.get(url(Term.objects.get(), "delete")).text


@pytest.mark.parametrize("who", ["limited to a building", "without the permission", "administrator"])
def test_who_sees_enrolments(term, staff, load_tables, who):
    load_tables(
        spaces="campus,building,room_number\n闵行校区,上院,109", enrolments=f"user,section\n{STUDENT},M1"
    )
    record = Enrolment.objects.get(user=STUDENT)
    send(staff(), url(record), sections="E1")
    reader = staff(DESK_KEEPER if who == "without the permission" else ADMINISTRATOR)
    reader.user.user_permissions.add(
        *Permission.objects.filter(codename__in=["view_changeset", "view_space"])
    )
    if who == "limited to a building":
        KeptBuilding.objects.create(user=reader.user, building=Space.objects.get(name="上院"))
    history = reverse("admin:spaces_changeset_changelist")
    pages = [url(record), url(record, "delete"), url(Enrolment, "changelist"), history]
    pages += [f"{history}?model=timetable.enrolment&record={record.pk}"]
    for change in Change.objects.filter(label=STUDENT):
        pages += [
            f"{history}{change.change_set_id}/{page}"
            for page in ("change/", "revert/", f"revert/{change.pk}/")
        ]
    actor, sees = actor_for(reader.user), who == "administrator"

    assert [STUDENT in reader.get(page).text for page in pages] == [sees] * len(pages)
    assert bool(rows(reader, ChangeSet, q=STUDENT)) == sees
    assert (STUDENT.encode() in b"".join(export_csv_files(actor).values())) == sees
    probe = SourceFile("enrolments.csv", f"user,section\n{STUDENT},E1".encode())
    assert bool(import_files([probe], actor=actor).tables) == sees


def test_deleting_a_term_names_no_student_to_whom_may_not_see_them(term, staff):
    clerk = staff(DESK_KEEPER)
    clerk.user.user_permissions.add(*Permission.objects.filter(codename__in=["view_term", "delete_term"]))
    assert "你无权查看的 2 条选课" in clerk.get(url(Term.objects.get(), "delete")).text
