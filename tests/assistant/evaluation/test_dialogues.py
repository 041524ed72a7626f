from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from assistant.evaluation import runner
from assistant.models import Conversation
from spaces import links

ROUTE = {"say": "从大堂去 302", "outcome": "route"}


def test_the_example_dialogues_are_all_right_by_the_rules(example_campus, evaluate):
    lines = (Path(__file__).parents[2] / "examples/dialogues.jsonl").read_text("utf-8").splitlines()
    result = evaluate(*lines, runs=2)
    assert result["dialogues"] == {"right": 2 * len(lines), "total": 2 * len(lines), "share": 1}
    assert (result["mode"], result["model"], result["failures"]) == ("rules", None, [])


@pytest.mark.parametrize(
    ("expected", "difference"),
    [
        ({"outcome": "choose"}, "outcome: expected choose, got route"),
        ({"outcome": ["choose", "info"]}, "outcome: expected choose or info, got route"),
        ({"skill": "travel"}, "skill: expected travel, got navigation"),
        ({"state": {"to": {"floor": "2F"}}}, 'state.to.floor: expected "2F", got "3F"'),
        ({"state": {"to": {"flor": None}}}, "state.to has no flor"),
        (
            {"state": {"approach": {"reachable": True}}},
            'state.approach: expected {"reachable": true}, got null',
        ),
        ({"from": "a-park"}, "from: expected a-park, got a-lobby"),
        ({"to": None}, "to: expected none, got a-302"),
        ({"options": ["a-201", "b-201"]}, "options: expected a-201, b-201, got none"),
        ({"has": ["分钟", "扶梯"]}, "expected 「扶梯」 in the reply"),
        ({"lacks": ["分钟", "扶梯"]}, "expected no 「分钟」 in the reply"),
        ({"say": "放一首歌", "outcome": "off_topic", "to": "a-302"}, "to: expected a-302, got none"),
    ],
)
def test_each_kind_of_expectation_is_checked(example_campus, evaluate, expected, difference):
    [failure] = evaluate([ROUTE | expected])["failures"]
    assert failure["differences"] == [difference]


def test_a_links_signature_is_no_part_of_the_reply(example_campus, evaluate, monkeypatch):
    monkeypatch.setattr(links, "_sign", lambda *_: "teacher.123456." + "5F" * 21 + "x")
    assert evaluate([ROUTE | {"lacks": ["5F"]}])["failures"] == []


def test_one_wrong_turn_spoils_its_dialogue_and_is_listed_once(example_campus, evaluate):
    text = evaluate([ROUTE], "", [ROUTE, ROUTE | {"to": "a-501"}], runs=2, as_json=False)
    rows = [" ".join(row.split()) for row in text.splitlines()]
    assert {"Turns right 4 of 6 (66.7%)", "Dialogues right 2 of 4 (50.0%)"} <= set(rows)
    where, difference, reply = rows[rows.index("Failures") + 1 :]
    assert (where, difference) == ("Line 3, turn 2: 从大堂去 302", "to: expected a-501, got a-302")
    assert reply.startswith("2 of 2 runs, by the rules: ")
    assert "sig=" not in reply


def test_a_dialogue_is_played_at_its_own_time(example_campus, evaluate):
    result = evaluate(
        {"now": "2025-12-31T23:59", "turns": [{"say": "从大堂到校园书店", "outcome": "route"}]},
        {"now": "2026-01-01T00:00", "turns": [{"say": "从大堂到校园书店", "outcome": "unreachable"}]},
    )
    assert result["turns"]["right"] == 2


def test_latency_is_taken_over_the_measured_turns_only(example_campus, evaluate, monkeypatch):
    warm_up, measured = [99], range(1, 21)
    clock = iter([moment for seconds in (*warm_up, *measured) for moment in (0, seconds)])
    monkeypatch.setattr(runner, "perf_counter", lambda: next(clock))
    assert evaluate([ROUTE], runs=20)["latency_ms"] == {"median": 10_500, "p95": 19_000}


@pytest.mark.django_db(transaction=True)
def test_nothing_is_stored(example_campus, evaluate):
    assert evaluate([ROUTE])["turns"]["right"] == 1
    assert not Conversation.objects.exists()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{", "not valid JSON"),
        ("7", 'a list of "turns"'),
        ([], '"turns" is empty'),
        (["从大堂去 302"], 'turn 1: expected an object with "say"'),
        ([ROUTE, {"say": "说详细点"}], 'turn 2: "outcome" must be text'),
        ([ROUTE | {"say": "去" * 2001}], "at most 2000"),
        ([ROUTE | {"lack": ["米"]}], 'unknown field "lack"'),
        ([ROUTE | {"has": "分钟"}], '"has" must be a list'),
        ([ROUTE | {"to": 302}], '"to" must be a POI id'),
        ({"rol": "student", "turns": [ROUTE]}, 'unknown field "rol"'),
        ({"role": "dean", "turns": [ROUTE]}, "no role 'dean'"),
        ({"now": "noon", "turns": [ROUTE]}, "ISO time"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(db, evaluate, line, cause):
    with pytest.raises(CommandError, match=f"line 2: .*{cause}"):
        evaluate([ROUTE], line)


def test_a_run_that_would_measure_nothing_is_refused(db, evaluate, tmp_path):
    with pytest.raises(CommandError, match="holds no dialogue"):
        evaluate("")
    with pytest.raises(CommandError, match="at least 1"):
        evaluate([ROUTE], runs=0)
    with pytest.raises(CommandError, match="No such file"):
        call_command("evaluate", str(tmp_path / "absent.jsonl"))


def test_the_built_in_dialogues_are_mostly_within_the_rules_reach(demo_campus, evaluate):
    dialogues = evaluate()["dialogues"]
    assert dialogues["total"] >= 40
    assert dialogues["share"] > 0.6


def test_the_built_in_dialogues_are_refused_on_another_campus(example_campus, evaluate):
    with pytest.raises(CommandError, match="for the demo campus"):
        evaluate()


def test_any_listed_outcome_is_right_and_the_state_may_hold_more(example_campus, evaluate):
    turn = ROUTE | {"outcome": ["choose", "route"], "skill": "navigation", "state": {"to": {"floor": "3F"}}}
    assert evaluate([turn])["failures"] == []


def test_a_dialogue_is_confidently_wrong_when_its_first_wrong_answer_is_no_question(example_campus, evaluate):
    asked_back, misled = ROUTE | {"say": "去 302"}, ROUTE | {"to": "a-501"}
    result = evaluate([ROUTE], [asked_back, misled], [ROUTE, misled])
    assert (result["dialogues"]["right"], result["confidently_wrong_dialogues"]) == (1, 1)
