import pytest

from spaces import snapshot
from spaces.access.staff import COMMAND_LINE
from spaces.history.reverting import revert
from spaces.models import ChangeSet
from spaces.tables.exporting import export_csv_files, export_workbook
from spaces.tables.files.sources import ImportOptions, SourceFile
from spaces.tables.importing import import_files, import_json
from spaces.timetable.models import DaySwap, Enrolment, Lesson, Period, Term
from tests.spaces.timetable.conftest import own


def enrolled():
    return {each.user: each.sections.split() for each in Enrolment.objects.all()}


def stored():
    return [
        list(model.objects.order_by("pk").values()) for model in (Term, Period, DaySwap, Lesson, Enrolment)
    ]


def sync(source="registrar", prune=True, force=True, **tables):
    return import_json(tables, ImportOptions(prune=prune, source=source, force=force), COMMAND_LINE)


def pairs(text):
    return [dict(zip(("user", "section"), pair.split(":"), strict=True)) for pair in text.split()]


@pytest.mark.parametrize(
    ("table", "text", "column", "words"),
    [
        ("lessons", "教学班,课程名称,上课时间\nA,课,周一1节\nB,课,周八1节", "上课时间", "无法识别"),
        ("lessons", "section,course,when\nA,课,周一1节\nB,课,周一3-6节", "when", "没有第 5、6 节"),
        ("lessons", "section,course,when,term\nA,课,周一1节,秋\nB,课,周一1节,冬", "term", "没有“冬”"),
        ("lessons", "section,course,when\nA,课,周一1节\nB,,周一1节", "course", "不能为空"),
        ("lessons", "教学班,课程,时间,周次\nA,课,周一1节,3\nB,课,周一1节,2026/1/16", "周次", "日期"),
        ("lessons", "教学班,课程,时间,周次\nA,课,10102,3\nB,课,10102;20102,1;2;3", "时间", "分不清"),
        ("lessons", "教学班,课程,星期,节次\nA,课,1,1\nB,课,8,1", "星期", "不是星期几"),
        ("lessons", "教学班,课程,时间,起始周,结束周\nA,课,10102,1,2\nB,课,10102,1,", "结束周", "不能为空"),
        ("enrolments", "学号,教学班\ns3,M1\ns4、s5,M1", "学号", "每人一行"),
        ("periods", "period,starts,ends\n5,15:00,15:45\n6,4:00,4:45", "starts", "24 小时制"),
        ("enrolments", "学号,教学班\ns3,M1\ns3,Z9", "教学班", "没有“Z9”"),
        ("terms", "name,first_monday\n春,2027-03-01\n夏,2027-07-01", "first_monday", "不是周一"),
        ("periods", "period,starts,ends\n5,15:00,15:45\n6,16:00,15:45", "ends", "晚于"),
        ("periods", "period,starts,ends\n5,15:00,15:45\n6,25:00,26:00", "starts", "不是有效的时刻"),
        ("periods", "period,starts,ends\n5,15:00,15:45\n第五节,16:00,16:45", "period", "重复"),
        ("day_swaps", "date,follows\n2026-10-01,\n2026-10-10,周三", "follows", "不是明确的日期"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(term, try_tables, table, text, column, words):
    before = stored()
    fault = try_tables(**{table: text}).faults[0]
    assert (fault.file, fault.row, fault.column) == (f"{table}.csv", 3, column)
    assert words in fault.message
    assert stored() == before


@pytest.mark.parametrize(
    ("headers", "cells"),
    [
        ("周次,星期,节次,节数,教学楼,教室", "4-8周上,3,1,2,上院,101"),
        ("起始周,结束周,单双周,星期,开始节次,结束节次,教学楼,教室", "3,8,双,周三,1,2,上院,上院101"),
        ("上课周次,星期,上课节次,上课地点", "4-8,星期三,0102,上院101[60]"),
        ("上课时间,上课周次,上课地点", '"10102\n30102","9-16\n4-8","中院101\n上院101"'),
        ("上课时间,上课地点", '"周一1节{9周}\n周三1-2节{4周}","\n上院101"'),
        ("上课时间地点", '"9-16周 星期一 第1节-第2节 中院101,4-8周(双) 星期三 第1节-第2节 上院101"'),
    ],
)
def test_each_registrars_columns_for_one_lesson(term, load_tables, headers, cells):
    text = f"教学班,课程名称,教师工号,{headers}\nN,法学,[T7]张三,{cells}"
    assert not load_tables(export=text).warnings
    lesson = own("T7").next()
    assert (f"{lesson.starts:%m-%d %H:%M}-{lesson.ends:%H:%M}", lesson.room.name) == (
        "10-07 08:00-09:40",
        "上院 101",
    )
    assert not load_tables(export=text).changes


@pytest.mark.parametrize(
    ("tables", "column", "words"),
    [
        ({"lessons": "section,course,when\n01,法学,周一1节\n01,化学,周二1节"}, "section", "课程却不同"),
        ({"periods": "period,starts,ends\n5,15:00,15:45\n6,6:30,7:15"}, "starts", "24 小时制"),
        (
            {
                "terms": "name,first_monday,weeks\n秋,2026-09-14,18",
                "lessons": "section,course,when\nN,法学,周一1节{18周}\nO,化学,周一1节{1-19周}",
            },
            "when",
            "只有 18 周",
        ),
    ],
)
def test_what_is_likely_a_slip_is_warned_of(term, load_tables, tables, column, words):
    (warning,) = load_tables(**tables).warnings
    assert (warning.row, warning.column) == (3, column) and words in warning.message


def test_a_refused_lesson_is_not_reported_again_for_each_student(term, try_tables):
    report = try_tables(lessons="section,course,when\nN,课,某时", enrolments="user,section\ns1,N\ns2,N")
    assert [fault.file for fault in report.faults] == ["lessons.csv"]


def test_tables_are_known_by_their_headers_and_a_date_alone_is_no_day_off(term, try_tables):
    report = try_tables(
        a="节次,上课时间,下课时间\n第5节,下午3:00,15:45:00",
        b='教学班,课程名称,上课时间,教师工号\nN,法学,周二5节,"T7/张三/教授,李四(T8)"',
        c='学号,姓名,教学班\n"521,021,910",某,n',
    )
    assert not report.faults
    assert [own(user).next().starts.hour for user in ("521021910", "T7", "T8")] == [15] * 3
    assert try_tables(d="日期,事项\n2026-10-01,值班").faults


@pytest.mark.parametrize("chinese", [False, True])
def test_an_export_imports_without_a_change(term, load_tables, chinese):
    load_tables(day_swaps="date,follows\n2026-10-01,\n2026-10-10,2026-10-01")
    Lesson.objects.get(section="H1").delete()
    files = {"all.xlsx": export_workbook()} if chinese else export_csv_files()
    report = import_files([SourceFile(*file) for file in files.items()])
    assert (report.faults, report.changes, report.tables["enrolments"].unchanged) == ([], [], 2)


def test_a_section_may_have_a_row_for_each_time_and_a_time_can_move(term, load_tables):
    header = "section,course,when,where,teachers\n"
    load_tables(lessons=header + "N,法学,周一1节,上院101,a\nN,法学,周二1节,上院105,b")
    report = load_tables(lessons=header + "N,法学,周三1节,上院105,b\nN,法学,周一1节,上院101,a")
    assert (report.tables["lessons"].changed, report.tables["lessons"].unchanged) == (1, 1)
    assert [own(teacher).next().starts.day for teacher in "ab"] == [14, 16]


def test_enrolments_add_prune_within_their_term_and_are_undone(term, load_tables):
    load_tables(terms="name,first_monday\n春,2027-03-01", lessons="section,course,when\nN,法学,周一1节")
    load_tables(enrolments="user,section\ns1,H1\ns3,N")
    before = enrolled()
    assert before == {"s1": ["E1", "H1", "M1"], "s2": ["H1"], "s3": ["N"]}
    report = load_tables(prune=True, enrolments="user,section\ns1,M1\ns4,M1")
    assert enrolled() == {"s1": ["M1"], "s3": ["N"], "s4": ["M1"]}
    assert str(report.tables["enrolments"]) == "选课：2 行，新增 1，修改 0，未变 1；删除 3"
    revert(report.change_set, COMMAND_LINE)
    assert enrolled() == before


def test_a_whole_timetable_is_undone_and_brought_back(term):
    before = stored()
    undoing = revert(ChangeSet.objects.latest("pk"), COMMAND_LINE)
    assert not any(stored()) and not own("t1")
    revert(undoing, COMMAND_LINE)
    assert stored() == before and own("s1").next().course == "高等数学"


def test_a_period_in_use_is_not_pruned(term, try_tables):
    assert "还用着它" in try_tables(prune=True, periods="period,starts,ends\n1,08:00,08:45").faults[0].message


def test_enrolments_rebuild_no_snapshot_and_lessons_rebuild_no_building(term, load_tables):
    before = snapshot.current()
    load_tables(enrolments="user,section\ns3,H1")
    assert snapshot.current() is before and own("s3").courses() == ["历史"]
    load_tables(lessons="section,course,when\nH1,世界史,周五1节")
    assert snapshot.current().directory is before.directory and own("s3").courses() == ["世界史"]


def test_a_source_drops_only_its_own_enrolments_and_leaves_staffs_work(term):
    assert sync(enrolments=pairs("s1:H1 s3:M1 s3:E1 s4:M1")).applied
    assert sync("other", enrolments=pairs("s4:M1")).applied
    record = Enrolment.objects.get(user="s3")
    record.sections = "E1\nH1"
    record.save()
    report = sync(enrolments=pairs("s3:M1 s5:E1"))
    assert enrolled() == {"s1": ["E1", "M1"], "s2": ["H1"], "s3": ["H1"], "s4": ["M1"], "s5": ["E1"]}
    assert [conflict.message for conflict in report.conflicts] == ["教学班“M1”已被人工退选，没有重新添加"]
    assert not sync(enrolments=pairs("s3:M1 s5:E1")).changes


def test_a_sync_that_lost_most_enrolments_is_refused(term):
    sync(enrolments=pairs("a:M1 a:E1 a:H1 b:M1 b:E1"))
    assert "五分之一" in sync(force=False, enrolments=pairs("a:M1 b:M1")).faults[0].message
    assert enrolled()["a"] == ["E1", "H1", "M1"]


def test_a_source_keeps_a_room_that_staff_changed_and_prunes_its_own_lessons(term):
    rows = [{"section": name, "course": "法学", "when": "周一1节", "where": "上院101"} for name in "NO"]
    swaps = [{"date": "2026-10-10", "follows": "2026-10-01"}]
    periods = [{"period": 9, "starts": "20:00", "ends": "20:45"}]
    assert sync(lessons=rows, day_swaps=swaps, periods=periods).applied
    lesson = Lesson.objects.get(section="N")
    lesson.where = "上院105"
    lesson.save()
    report = sync(lessons=[rows[0] | {"when": "周二1节"}], day_swaps=swaps, periods=periods)
    assert list(Lesson.objects.filter(course="法学").values_list("when", "where")) == [("周二1节", "上院105")]
    assert (len(report.conflicts), len(report.changes), Lesson.objects.count()) == (1, 2, 4)
