import pytest

from navigation.importers.features import Label
from tests.navigation.importers.cad.recognition.sketches import Sketch


def label_for(*texts):
    sketch = Sketch(numbers=("", "102", "103", "104")).doors()
    for line, text in enumerate(texts):
        sketch.write(text, 3, 7 - line * 0.5)
    return sketch.found().at(3, 6).label


@pytest.mark.parametrize(
    ("texts", "label"),
    [
        (["101", "会 议 室"], Label("会议室", "101")),
        (["101\n会议室\n45.2m²"], Label("会议室", "101")),
        (["101会议室"], Label("会议室", "101")),
        (["办公室 A-101"], Label("办公室", "A-101")),
        (["１０１室"], Label(number="101")),
        (["N2-F3-10", "陶艺"], Label("陶艺", "N2-F3-10")),
        (["计算机网络\n实验室"], Label("计算机网络实验室")),
        (["101", "办公室", "101", "办公室"], Label("办公室", "101")),
        (["阶梯教室（120人）"], Label("阶梯教室（120人）", category="classroom")),
        (["女卫"], Label("女卫", category="toilet")),
        (["开水间"], Label("开水间", category="drinking_water")),
        (["101 接待室"], Label("接待室", "101")),
        (["101 陶艺"], Label("陶艺", "101")),
        (["101人事处"], Label("人事处", "101")),
        (["会议室（101）"], Label("会议室", "101")),
        (["101-会议室 20座"], Label("会议室", "101")),
        (["120座报告厅\n101"], Label("120座报告厅", "101")),
        (["开\n水\n间"], Label("开水间", category="drinking_water")),
        (["化学实验", "准备室"], Label("化学实验准备室")),
        (["男"], Label("男卫生间", category="toilet")),
        (["Seminar Room", "1.05"], Label("Seminar Room", "1.05")),
    ],
)
def test_a_label_gives_number_name_and_category(texts, label):
    assert label_for(*texts) == label


def test_measures_codes_and_notes_are_no_label():
    noise = ["3600", "240", "±0.000", "4.950", "32.5m2", "M1021", "FM甲1522", "C1815", "A", "1:100", "DN100"]
    for texts in (noise[:6], noise[6:], ["M", "1521", "消火栓", "做法详见说明", "防火卷帘"]):
        assert label_for(*texts) == Label()
    assert label_for("205厚加气块", "建施-102", "接雨水管", "入口处") == Label()


def test_a_fitting_names_no_room():
    found = Sketch(numbers=("地漏", "教室", "耳光", "教室")).doors().found()
    assert [found.at(x, 6).label.name for x in (3, 15)] == ["", "耳光"]


@pytest.mark.parametrize("first", [1208, 1198])
def test_a_round_number_in_a_run_is_a_room(first):
    numbers = [str(first + n) for n in range(4)]
    assert Sketch(numbers=numbers).doors().found().numbers == numbers


def test_grid_marks_are_no_rooms():
    sketch = Sketch().doors()
    for index, mark in enumerate(["B-9", "B-10", "B-11", "B-12"]):
        sketch.write(mark, index * 6 + 1, 1.5)
    found = sketch.found()
    assert found.numbers == ["101", "102", "103", "104"] and not found.plan.warnings


def test_a_small_rooms_label_may_stand_outside_it():
    found = Sketch().doors().room(10, -2, 12, 0).door(10.5, 0).write("清洁间", 11, -2.8).found()
    assert found.at(11, -1).label.name == "清洁间"


def test_a_number_in_no_room_is_reported():
    [warning] = Sketch().doors().write("105", 40, 6).found().plan.warnings
    assert "105" in warning


def test_long_numbers_need_no_leading_zero():
    numbers = ["B-W-2F-10", "B-W-2F-11", "B-W-2F-8", "B-W-2F-9"]
    assert Sketch(numbers=numbers).doors().found().numbers == numbers
