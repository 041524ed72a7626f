"""Words that name nothing get an offer or a "not found", and never another place."""

from pathlib import Path

import pytest

from spaces.tables.importing import import_paths
from tests.conftest import imported
from tests.model_server import call

CASES = Path(__file__).parents[3] / "cases"
DORMITORY = "丹枫学生公寓1号楼"


@pytest.fixture
def student(chat):
    def on(case):
        imported(import_paths([CASES / case]))
        return chat("student")

    return on


def offered(response):
    return [option["name"] for option in response["state"]["options"]]


def end(response, which):
    return (response["state"].get(which) or {}).get("name")


@pytest.mark.parametrize(
    ("case", "words", "offers"),
    [
        ("dropped-qualifier.csv", "丹枫1号楼", [DORMITORY]),
        ("dropped-qualifier.csv", "六教", ["第六教学楼A区", "第六教学楼B区"]),
        ("short-building-name.csv", "理教305", ["理科教学楼 305"]),
        ("bracket-name.csv", "材料楼", ["先进材料协同研究中心（材料楼）"]),
    ],
)
def test_chat_and_resolve_make_the_same_offer(student, api, case, words, offers):
    response = student(case).say(f"{words}在哪")
    assert (response["outcome"], offered(response), end(response, "to")) == ("choose", offers, None)
    answer = api("student").get("/api/v1/spaces/resolve", {"query": words}).json()
    assert (answer["found"], answer["candidates"], answer["total"]) == (False, [], 0)
    assert [suggestion["name"] for suggestion in answer["suggestions"]] == offers


@pytest.mark.parametrize("words", ["老食堂", "第一学生餐厅"])
def test_either_name_of_a_canteen_finds_it(student, words):
    assert end(student("bracket-name.csv").say(f"{words}在哪"), "to") == "第一学生餐厅(老食堂)"


def test_a_number_is_found_without_its_code(student):
    response = student("code-in-number.csv").say("7号楼305在哪")
    assert (offered(response) or [end(response, "to")]) == ["K7-305室"]


@pytest.mark.parametrize(
    ("case", "text", "blamed"),
    [
        ("bracket-name.csv", "矮食堂在哪", "矮食堂"),
        ("unknown-destination.csv", "从松涛楼到时光广场", "时光广场"),
        ("unknown-destination.csv", "从松涛楼去世纪广场", "世纪广场"),
        ("unknown-destination.csv", "从游泳馆到期刊阅览室", "期刊阅览室"),
        ("dropped-qualifier.csv", "从2号楼到枫叶1号楼", "枫叶1号楼"),
        ("dropped-qualifier.csv", "去求是1号楼", "求是1号楼"),
        ("dropped-qualifier.csv", "请问枫叶的 1 号楼怎么走", "枫叶的 1 号楼"),
        ("dropped-qualifier.csv", "我想去1号楼二期开会", "1号楼二期"),
        ("dropped-qualifier.csv", "1号楼附楼在哪", "1号楼附楼"),
        ("dropped-qualifier.csv", "明天在枫叶1号楼考试，怎么过去", "枫叶1号楼"),
        ("dropped-qualifier.csv", "青年人才1号楼在哪", "青年人才1号楼"),
        ("dropped-qualifier.csv", "去先锋1号楼", "先锋1号楼"),
        ("dropped-qualifier.csv", "枫叶·1号楼在哪", "枫叶·1号楼"),
        ("dropped-qualifier.csv", "「枫叶」1号楼在哪", "「枫叶」1号楼"),
        ("dropped-qualifier.csv", "枫叶那边的1号楼在哪", "枫叶那边的1号楼"),
        ("dropped-qualifier.csv", "Lakeside 1号楼在哪", "Lakeside 1号楼"),
        ("dropped-qualifier.csv", "1号楼甲在哪", "1号楼甲"),
        ("dropped-qualifier.csv", "地下1号楼在哪", "地下1号楼"),
        ("bracket-name.csv", "明天在老食堂松涛楼有课，怎么过去", "老食堂松涛楼"),
        ("dropped-qualifier.csv", "2号楼对面的1号楼在哪", "2号楼对面的1号楼"),
    ],
)
def test_the_whole_of_an_unknown_name_is_not_found(student, case, text, blamed):
    response = student(case).say(text)
    assert response["outcome"] == "not_found" and f"没有查到“{blamed}”" in response["reply"]


def test_everyday_words_are_no_qualifiers(student, chat):
    student("dropped-qualifier.csv")
    forms = (
        "想了解{}在哪", "弱弱问一句{}在哪", "师傅{}怎么走", "那个什么{}在哪", "{}究竟在哪", "hi {}在哪",
        "where is {}", "询问{}在哪", "想先看{}在哪", "考场是{}，怎么走", "咱们学校的{}在哪", "传说中的{}在哪",
        "去看下{}", "去“{}”", "我孩子住{}，怎么过去", "去{}感谢", "去{}盖章怎么走", "去{}轮椅能过吗",
    )  # fmt: skip
    ends = {form: end(chat("student", form).say(form.format(DORMITORY)), "to") for form in forms}
    assert ends == dict.fromkeys(forms, DORMITORY)


@pytest.mark.parametrize(
    ("text", "offers"),
    [
        *((text, ["学生活动中心"]) for text in ("学活在哪", "请问学活怎么走", "去学活")),
        ("我在学活，去学十", ["学生10号公寓"]),
        ("我想去旅游", []),
        ("重点在哪", []),
    ],
)
def test_a_short_form_needs_no_word_for_a_building(load_tables, chat, text, offers):
    buildings = ("学生活动中心", "学生10号公寓", "旅游学院", "重点实验楼")
    load_tables(spaces="\n".join(["building,type", *(f"{name},building" for name in buildings)]))
    assert [option["name"] for option in chat().say(text)["state"].get("options", [])] == offers


@pytest.mark.parametrize(
    ("reply", "taken", "options"),
    [
        ("钱伟长", "钱伟长图书馆", 0),
        ("伟长", "钱伟长图书馆", 0),
        ("伟长楼", "伟长楼", 0),
        ("东区的", None, 2),
    ],
)
def test_a_part_of_an_offers_name_picks_it(load_tables, chat, reply, taken, options):
    buildings = ("钱伟长图书馆", "本部图书馆", "伟长楼", "东区实验楼")
    load_tables(spaces="\n".join(["building,type", *(f"{name},building" for name in buildings)]))
    talk = chat()
    talk.say("图书馆在哪")
    response = talk.say(reply)
    assert (end(response, "to"), len(offered(response))) == (taken, options)


@pytest.mark.parametrize("reply", ["1", "选1吧"])
def test_a_bare_digit_is_an_option_though_a_building_is_called_so(load_tables, chat, reply):
    load_tables(spaces="building,room_number,type,aliases\n1号楼,,building,1\nA楼,201,,\nB楼,201,,")
    talk = chat()
    first = offered(talk.say("201在哪"))[0]
    assert end(talk.say(reply), "to") == first


@pytest.mark.parametrize("yes", ["是", "对", "1", "是的", "第一个", DORMITORY])
@pytest.mark.parametrize(("text", "which"), [("丹枫1号楼在哪", "to"), ("我在丹枫1号楼", "from")])
def test_a_yes_takes_the_offer(student, text, which, yes):
    talk = student("dropped-qualifier.csv")
    assert offered(talk.say(text)) == [DORMITORY]
    assert end(talk.say(yes), which) == DORMITORY


@pytest.mark.parametrize(
    ("reply", "outcome", "name"),
    [("不是", "not_found", None), ("丹枫1号楼", "choose", None), ("1号楼", "not_mapped", "1号楼")],
)
def test_nothing_else_takes_it(student, reply, outcome, name):
    talk = student("dropped-qualifier.csv")
    talk.say("丹枫1号楼在哪")
    response = talk.say(reply)
    assert (response["outcome"], end(response, "to")) == (outcome, name)


@pytest.mark.parametrize(
    ("words", "outcome"), [("涛楼", "choose"), ("枫叶松涛楼", "not_found"), ("好的", "off_topic")]
)
def test_a_bare_answer_for_the_start_goes_whole_to_the_resolver(student, words, outcome):
    talk = student("twin-gates.osm")
    assert talk.say("竹韵楼怎么走")["outcome"] == "need_origin"
    assert talk.say(words)["outcome"] == outcome


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("丹枫1号楼在哪", call("navigate", destination="1号楼")),
        ("丹枫1号楼在哪", call("navigate", destination=DORMITORY)),
        ("劳烦阁下，枫叶1号楼是个什么走法", call("navigate", destination="1号楼")),
        ("劳烦阁下，1号楼二期是个什么走法", call("navigate", destination="1号楼")),
        ("从1号楼到枫叶1号楼，劳烦阁下", call("navigate", origin="1号楼", destination="1号楼")),
    ],
)
def test_a_model_can_neither_cut_a_name_down_nor_take_the_offer(student, model, text, step):
    model.script(step, {"content": "好的"})
    response = student("dropped-qualifier.csv").say(text)
    assert [event["reason"] for event in response["events"] if event["type"] == "self_heal"] == ["ungrounded"]
    assert not response["state"].get("to")


def test_a_public_office_is_offered_before_an_unknown_one_is_out_of_scope(load_tables, chat):
    load_tables(spaces="building,name,audience\n行政楼,本科招生办公室,public\n行政楼,学院院长办公室,private")
    assert offered(chat("student").say("招生办公室在哪")) == ["本科招生办公室"]
    hidden, unknown = (chat("student").say(f"{who}办公室在哪") for who in ("院长", "处长"))
    assert (hidden["outcome"], hidden["reply"]) == ("out_of_scope", unknown["reply"])


@pytest.mark.parametrize("reply", ["2", "竹韵楼附近的", "竹韵楼那个"])
def test_twin_gates_are_told_apart_by_their_neighbours(student, api, reply):
    talk = student("twin-gates.osm")
    response = talk.say("从西门到松涛楼")
    labels = {option["label"]: option["space_id"] for option in response["state"]["options"]}
    assert sorted(labels) == ["西门（松涛楼附近）", "西门（竹韵楼附近）"]
    assert all(label in response["reply"] for label in labels)
    candidates = api("student").get("/api/v1/spaces/resolve", {"query": "西门"}).json()["candidates"]
    assert {candidate["label"]: candidate["space_id"] for candidate in candidates} == labels
    meant = list(labels.values())[1] if reply == "2" else labels["西门（竹韵楼附近）"]
    assert talk.say(reply)["state"]["from"]["space_id"] == meant


def test_namesakes_are_told_apart_by_campus_or_at_least_by_number(load_tables, chat):
    load_tables(
        spaces="""space_id,campus,building,name
        a,东湖校区,一号楼,食堂
        b,西山校区,一号楼,食堂
        c,西山校区,一号楼,食堂"""
    )
    labels = [option["label"] for option in chat().say("食堂在哪")["state"]["options"]]
    assert sorted(labels) == [
        "食堂（东湖校区 一号楼）",
        "食堂（西山校区 一号楼 1）",
        "食堂（西山校区 一号楼 2）",
    ]


def test_a_comma_does_not_part_a_name_from_its_qualifier(load_tables, chat):
    load_tables(
        spaces="""campus,building,room_number,type
        东校区,1号楼,101,
        东校区,紫荆学生公寓1号楼,,building
        东校区,行政楼,203,
        东校区,教一楼,203,
        西校区,体育馆,,building"""
    )
    expected = {
        "枫叶，1号楼在哪": ("not_found", None),
        "去枫叶、1号楼": ("not_found", None),
        "东校区，体育馆在哪": ("not_found", None),
        "行政楼，101在哪": ("not_found", None),
        "紫荆，1号楼在哪": ("choose", None),
        "西校区，体育馆在哪": ("not_mapped", "体育馆"),
        "东校区，行政楼，203在哪": ("not_mapped", "行政楼 203"),
        "你好，1号楼在哪": ("not_mapped", "1号楼"),
        "我是新生，1号楼在哪": ("not_mapped", "1号楼"),
        "我住东区，体育馆在哪": ("not_mapped", "体育馆"),
        "我在行政楼，101怎么走": ("not_mapped", "1号楼 101"),
        "去行政楼，101出发": ("not_mapped", "行政楼"),
    }
    responses = {text: chat("student", text).say(text) for text in expected}
    assert {text: (it["outcome"], end(it, "to")) for text, it in responses.items()} == expected
