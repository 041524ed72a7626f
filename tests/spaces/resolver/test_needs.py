"""A need leads to the place that serves it, and to no place that serves something like it."""

from itertools import chain

import pytest

from spaces.resolver.needs import NeedIndex
from tests.spaces.resolver.campuses import STUDENT, TEACHER, demo_rows, row, sections_of


def needs_of(*rows):
    return NeedIndex(chain.from_iterable(sections_of(rows).values()))


DEMO = needs_of(*demo_rows())
OWN_SERVICES = (
    "办理居住证明", "借正装", "户口迁移", "交通卡充值", "四级报名", "六级报名", "宿舍报修", "领结租借",
    "测量血压", "快递收发", "医保报销", "借书", "党组织关系转接", "场地预约（含体育馆）",
    "Visa extension", "充值",
)  # fmt: skip
OWN = needs_of(*(row("A 楼", name=service, services=service) for service in OWN_SERVICES))

SERVED = {
    "校园卡服务中心": "校园卡丢了去哪补办|饭卡补办|一卡通挂失|补卡|我的卡丢了|饭卡没钱了|校园卡|办一张校园卡|"
    "校園卡補辦|饭卡消磁了怎么办|信息中心在哪|replace my campus card|I lost my student card|"
    "Where can I top up my meal card?|I need a new campus card|I lost my card",
    "快递服务站": "取个件|"
    "拿快递|快递在哪取|取件|领个包裹|别人寄的快递去哪拿|不是寄快递，是取快递|pick up a parcel|"
    "where do I pick my package up",
    "财务处": "发票去哪报|报账|报销差旅费|交学费|学费在哪交|get reimbursed|pay my tuition",
    "教务办公室": "开在读证明|学籍证明在哪开|打印成绩单|打成绩单|学生证丢了|开证明|办理在读证明|"
    "proof that I am a student|"
    "get an enrollment certificate|print my transcript",
    "自助文印室": "打印|哪里可以打印论文|复印身份证|where can I print",
    "医务室": "看病|我发烧了|看医生|拿药|买点药|I need to see a doctor",
    "借还书处": "借书|还书|借的书去哪还|图书续借|借几本书|去图书馆还书|return a book",
    "保卫处": "钱包丢了|捡到一张校园卡|办车证|通行证在哪办|lost and found",
}


@pytest.mark.parametrize(("name", "said"), [(name, it) for name in SERVED for it in SERVED[name].split("|")])
def test_everyday_words_find_the_demos_services(name, said):
    assert [place.name for place in DEMO.match(said, STUDENT).places] == [name]


@pytest.mark.parametrize(
    "said",
    [
        "寄快递",
        "快递在哪寄的呀",
        "发个快递",
        "send a parcel",
        "快递丢了",
        "快递柜",
        "办理居住证明",
        "补办身份证",
        "银行卡丢了",
        "注销校园卡",
        "补办",
        "办理",
        "取",
        "卡",
        "书",
        "买书包",
        "领证书",
        "卖教材",
        "退学费",
        "学费减免",
        "开发票",
        "借正装",
        "图书馆还有多远",
        "书店还开着吗",
        "报名",
        "报销标准",
        "充电",
        "replace my passport",
        "discard",
        "book a table",
        "？",
        "",
    ],
)
def test_another_deed_or_another_thing_finds_nothing(said):
    assert DEMO.match(said, STUDENT).places == ()


@pytest.mark.parametrize(
    ("said", "service"),
    [
        *((service, service) for service in OWN_SERVICES),
        ("居住证明去哪开", "办理居住证明"),
        ("面试想租一套西装", "借正装"),
        ("迁移户口", "户口迁移"),
        ("户口怎么迁移", "户口迁移"),
        ("给交通卡充钱", "交通卡充值"),
        ("报名六级", "六级报名"),
        ("寝室的灯坏了", "宿舍报修"),
        ("借领结", "领结租借"),
        ("哪里能量血压", "测量血压"),
        ("寄快递", "快递收发"),
        ("取快递", "快递收发"),
        ("去哪报销", "医保报销"),
        ("转接党组织关系", "党组织关系转接"),
        ("预订场地", "场地预约（含体育馆）"),
        ("extend my visa", "Visa extension"),
        *((said, "") for said in ("还书", "还正装", "办居住证", "八级报名", "差旅报销", "水卡充值", "借钱")),
    ],
)
def test_staffs_own_services(said, service):
    assert [place.name for place in OWN.match(said, STUDENT).places] == [service] * bool(service)


FROM_ABROAD = {
    "办理居留许可": "Where can I get a residence permit?|apply for a residence permit",
    "居留许可延期": "renew my residence permit",
    "签证延期": "extend my visa",
    "办理工作许可": "apply for a work permit",
    "临时住宿登记": "register with the police|accommodation registration",
    "开具邀请函": "get an invitation letter",
    "开在职证明": "I need proof of employment",
    "申请奖学金": "apply for a scholarship",
    "购买医疗保险": "buy health insurance",
    "办理手机卡": "get a SIM card",
    "外币兑换": "exchange money",
    "银行开户": "open a bank account",
    "办理借书证": "get a library card",
    "新生报到": "register as a new student",
    "选课咨询": "register for courses",
    "缴纳住宿费": "pay my accommodation fee",
    "": "get a parking permit|get a residence certificate|cancel my work permit|I lost my passport",
}
ABROAD = needs_of(*(row("A 楼", name=service, services=service) for service in FROM_ABROAD if service))


@pytest.mark.parametrize(
    ("service", "said"), [(service, it) for service in FROM_ABROAD for it in FROM_ABROAD[service].split("|")]
)
def test_the_needs_of_someone_from_abroad_find_chinese_services(service, said):
    assert [place.name for place in ABROAD.match(said, STUDENT).places] == [service] * bool(service)


def test_a_hidden_place_is_out_of_scope_and_does_not_hide_a_visible_one():
    index = needs_of(
        row("A 楼", name="人事处", services="开收入证明|打印工资单", audience="teacher"),
        row("A 楼", name="文印室", services="打印"),
    )
    assert index.match("开收入证明", TEACHER).service == "开收入证明"
    hidden = index.match("开收入证明", STUDENT)
    assert (hidden.places, hidden.service, hidden.out_of_scope) == ((), "", True)
    assert [place.name for place in index.match("打印工资单", STUDENT).places] == ["文印室"]


def test_a_department_is_not_in_every_room_that_it_manages():
    classrooms = [row("A 楼", "1F", f"10{n}", department="教务处") for n in range(6)]
    assert needs_of(*classrooms).match("教务处", STUDENT).places == ()
    index = needs_of(*classrooms, row("A 楼", "2F", "201", department="教务处", services="选课咨询"))
    assert [place.name for place in index.match("教务处在哪", STUDENT).places] == ["A 楼 201"]
    assert index.match("研究生院教务处", STUDENT).places == ()


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("请问校园卡丢了去哪补办啊", [("校园卡丢了去哪补办", True)]),
        ("我在南门，想拿快递", [("拿快递", True)]),
        ("Where can I pick up a parcel?", [("pick up a parcel", True)]),
        ("哪里可以寄快递", [("寄快递", False)]),
        ("办理居住证明要去哪", [("办理居住证明", False)]),
        ("去哪借球拍", [("借球拍", False)]),
        ("从图书馆到 302 怎么走", []),
        ("图书馆几点开门", []),
        ("吃饭前去哪报销", [("报销", True)]),
        ("下周三去北京开会", []),
    ],
)
def test_spans(text, spans):
    assert [(text[it.start : it.end], it.known) for it in DEMO.spans(text)] == spans


@pytest.mark.parametrize(
    ("service", "said", "unsaid"),
    [
        ("就餐", "哪里能吃饭", "吃饭卡"),
        ("洗浴", "想洗澡", "洗衣服"),
        ("打水", "去哪接水", "交水费"),
        ("购物", "买东西", "购物中心"),
        ("锻炼", "哪里可以运动", "运动场"),
    ],
)
def test_a_service_is_found_by_the_words_that_the_search_box_knows(service, said, unsaid):
    index = needs_of(row("A 楼", name="甲", services=service))
    assert [index.match(it, STUDENT).service for it in (said, unsaid)] == [service, ""]
