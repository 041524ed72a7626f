import pytest

NOW = "2027-01-06T10:00"
TRIP, OUTING = "下周三去北京开会三天", "周六下午带5岁孩子玩，西门出发"
BOOKED = [OUTING, "你看着安排", "一键执行"]
DINNER = ["周五晚上和同事聚餐 6个人 东门出发", "就这个", "一键执行"]


@pytest.fixture
def say(whole_demo, chat):
    conversation = chat(user="demo-teacher")
    return lambda text: conversation.say(text, NOW)


def day_of(response):
    state = response["state"]
    return state["draft"]["departure_date"] if "draft" in state else state["constraints"]["start"][:10]


@pytest.mark.parametrize(
    ("first", "second", "days"),
    [(TRIP, OUTING, ["2027-01-13", "2027-01-09"]), (OUTING, f"另外{TRIP}", ["2027-01-09", "2027-01-13"])],
)
@pytest.mark.parametrize("gap", "， ")
def test_each_request_keeps_its_own_day_and_the_second_can_be_tapped(say, first, second, days, gap):
    response = say(f"{first}{gap}{second}")
    *_, button = response["state"].get("answers") or response["state"]["actions"]
    assert "还没有办" in response["reply"] and button == second
    assert [day_of(response), day_of(say(button))] == days


def test_a_walk_before_an_outing_is_not_dropped(say):
    response = say(f"南门到医务室，然后{OUTING}")
    assert (response["outcome"], response["state"]["answers"][-1]) == ("route", f"然后{OUTING}")


@pytest.mark.parametrize(
    ("turns", "note", "outcome"),
    [([TRIP], "还没有提交", "confirm"), ([OUTING, "你看着安排"], "还没有预订", "plan_ready")],
)
def test_a_yes_with_a_question_is_said_to_have_done_nothing(say, turns, note, outcome):
    for text in turns:
        say(text)
    response = say("确认，顺便问下南门到财务处怎么走")
    assert response["outcome"] == "route" and note in response["reply"]
    assert say(response["state"]["answers"][-1])["outcome"] == outcome
    assert note not in say("南门到财务处怎么走")["reply"]


@pytest.mark.parametrize(
    ("turns", "day"),
    [
        ([OUTING, TRIP, "孩子那个改成周日吧"], "2027-01-10"),
        ([TRIP, OUTING, "开会改到下周四了"], "2027-01-14"),
        ([OUTING, TRIP, "周六那个改成周日"], "2027-01-10"),
        ([OUTING, TRIP, "确认", "把9号改成10号"], "2027-01-10"),
        ([OUTING, "从大堂到医务室", "周六改到周日，从南门出发"], "2027-01-10"),
        ([TRIP, OUTING, "周三那个改成下周四"], "2027-01-14"),
        ([TRIP, "确认", OUTING, "下周三那个改到下周二"], "2027-01-12"),
    ],
)
def test_a_change_goes_to_the_plan_that_it_names(say, turns, day):
    first, *_, changed = map(say, turns)
    assert (changed["skill"], day_of(changed)) == (first["skill"], day)


@pytest.mark.parametrize("text", ["周六的改到下午三点", "周六那个不去了"])
def test_a_sentence_about_the_outings_day_leaves_the_trip_alone(say, text):
    say(OUTING)
    draft = say(TRIP)["state"]["draft"]
    say(text)
    assert say("继续填写差旅单")["state"]["draft"] == draft


def test_a_day_of_the_plan_in_hand_stays_with_it(say):
    say(OUTING)
    say("下周三到周六去北京开会")
    assert say("周六改成周日")["state"]["draft"]["return_date"] == "2027-01-17"


@pytest.mark.parametrize(
    ("turns", "skill", "outcome", "words"),
    [
        ([*BOOKED, TRIP, "确认", "带孩子的取消吧"], "outing", "confirm", "这 3 项"),
        ([*BOOKED, "西安那趟批了吗", "手作取消"], "outing", "confirm", "这一项"),
        ([*BOOKED, "成都那趟的预订", "取消预订"], "travel", "confirm", "酒店"),
        ([TRIP, *BOOKED, "出差不去了 玩的照旧"], "travel", "info", "已放弃"),
        ([TRIP, OUTING, "出差不去了"], "travel", "info", "已放弃"),
        ([TRIP, OUTING, "周六不玩了 出差照常提交"], "outing", "cancelled", "（出差照常提交）还没有办"),
        ([OUTING, TRIP, "周六不玩了"], "outing", "cancelled", "出游先不安排了"),
        ([OUTING, TRIP, "孩子生病了，出差取消"], "travel", "info", "已放弃"),
        ([OUTING, TRIP, "接着说孩子的事"], "outing", "card", "手作"),
        ([*BOOKED, TRIP, "吃饭能报销吗"], "travel", "refused", "报销"),
        ([*BOOKED, "取消晚饭", "财务处电话多少", "确认"], "outing", "confirm", "这一项"),
        (["取消西安那趟", "确认 对了图书馆几点关门"], "navigation", "info", "还没有取消"),
        ([*BOOKED, "折纸不去了"], "outing", "confirm", "这一项"),
        ([*BOOKED, "都取消吧", "吃饭留着"], "outing", "confirm", "这 2 项"),
        ([*BOOKED, "都取消吧", "都留着"], "outing", "booked", "都保留着"),
        ([*BOOKED, "晚饭也推迟半小时"], "outing", "nothing_fits", "改不到那个时间"),
        ([OUTING, "你看着安排", "西安的酒店订了吗", "那帮我订吧"], "outing", "plan_ready", "一键执行"),
        ([OUTING, "你看着安排", TRIP, "好 订吧"], "outing", "plan_ready", "一键执行"),
        ([OUTING, "你看着安排", TRIP, "一键执行"], "outing", "booked", "订好了"),
        ([*BOOKED, *DINNER, "带娃的取消"], "outing", "confirm", "这 3 项"),
        ([*BOOKED, *DINNER, "周六的晚饭换一家"], "outing", "confirm", "要把 16:15"),
        ([*BOOKED, *DINNER, "取消晚饭"], "outing", "confirm", "（周五）"),
        ([*DINNER, *BOOKED, "聚餐取消"], "outing", "confirm", "（周五）"),
        ([*DINNER, OUTING, "周五那顿改到七点"], "outing", "confirm", "19:05"),
        ([*DINNER, OUTING, "聚餐不去了", "确认", "继续安排"], "outing", "card", "手作"),
        ([*DINNER, OUTING, "晚饭想吃火锅"], "outing", "card", "（周六）"),
        ([*DINNER, "周五再加一个人"], "outing", "confirm", "要先取消"),
        ([*DINNER, "西安出差取消 周五吃饭不变"], "travel", "confirm", "西安"),
        ([*DINNER, "图书馆几点关门", "王老师不吃辣 周五那家行吗"], "outing", "booked", "不辣"),
        ([DINNER[0], TRIP, "周五那顿改周四"], "outing", "card", "（周四）"),
        ([TRIP, "图书馆几点关门", "院长同意了 提交吧"], "travel", "confirm", "确认提交吗"),
        ([TRIP, "食堂在哪", "不是北京 是天津"], "travel", "confirm", "天津"),
        ([OUTING, TRIP, "确认", "继续"], "outing", "card", "手作"),
        ([OUTING, "周六不玩了 娃要上课"], "outing", "cancelled", "出游先不安排了"),
        (["周六下午我和老公带娃玩 5岁 西门出发", "就我和娃"], "outing", "card", "1 大 1 小"),
        ([OUTING, f"孩子花生过敏，另外{TRIP}"], "outing", "card", "无坚果"),
        ([OUTING, "孩子海鲜过敏。对了西安那趟批了吗"], "outing", "card", "西安那趟批了吗）还没有办"),
        ([TRIP, "改成下周四走，周六带孙子玩也帮我安排一下"], "travel", "confirm", "还没有办"),
        ([*BOOKED, *DINNER, "孙子那个取消"], "outing", "confirm", "这 3 项"),
        ([OUTING, f"另外{DINNER[0]}", "周六那个改到周日"], "outing", "card", "5 岁"),
        ([TRIP, "确认", DINNER[0], "周五我还在北京，改周六"], "outing", "card", "（周六）"),
        ([OUTING, "下周要去西安，改周日吧"], "outing", "card", "（周日）"),
        (["取消成都那趟", "哦不是，是西安"], "travel", "confirm", "西安"),
        ([*BOOKED, "取消晚饭", "好，第一站留着"], "outing", "confirm", "这一项"),
        ([*BOOKED, "取消晚饭", "对，别的不动"], "outing", "confirm", "这一项"),
        ([*BOOKED, "取消晚饭", "只留第一站"], "outing", "confirm", "这 2 项"),
        ([OUTING, "算了不去了", "还是去吧"], "outing", "card", "手作"),
    ],
)
def test_only_what_is_named_is_called_off_or_taken_up(say, turns, skill, outcome, words):
    *_, response = map(say, turns)
    assert (response["skill"], response["outcome"]) == (skill, outcome) and words in response["reply"]
