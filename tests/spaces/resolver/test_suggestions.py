import pytest

from spaces.resolver import NameIndex, fit, normalise
from tests.spaces.resolver.campuses import STUDENT, TEACHER, building, index_of, names, row, sections_of

BUILDINGS = (
    "上海大学校医院 钱伟长图书馆 上海大学本部图书馆 1号楼 12号楼 丹枫学生公寓1号楼 丹枫学生公寓12号楼 "
    "学生10号公寓 学生1号公寓 东北院 可信网络协同创新中心（创新楼） "
    "第一学生餐厅(老食堂) 中国邮政储蓄银行（鸿通楼）"
)
INDEX = index_of(
    *map(building, BUILDINGS.split()),
    *(row("理科教学楼", "3F", number) for number in ("305", "3050", "306A", "307-1", "308(东)")),
    row("理科教学楼", "3F", "309", "原310研讨室"),
    row("理科教学楼", "2F", name="洗手间", category="toilet"),
    row("理科教学楼", "2F", name="电子阶梯教室"),
    row("理科教学楼", "2F", "201", "教师阅览室", audience="teacher"),
    row("理科教学楼", "2F", "202", "招生办公室"),
    row("理科教学楼", "2F", "203", "办公室", audience="private"),
    row("第六教学楼A区", "2F", "201"),
    row("第六教学楼B区", "2F", "201"),
    row("第十六教学楼", "2F", "201"),
    row("新上院", "1F", "S101"),
    row("东中院", "4F", "2-405"),
    row("7号楼", "", "202407505", "K7-505室"),
    row("上海大学校医院", "1F", name="上海大学校医院 入口"),
    building("保密实验楼", audience="private"),
    row("保密实验楼", "1F", "110"),
)


def suggested(query, audiences=STUDENT, index=INDEX, **options):
    match = index.match(query, audiences, **options)
    assert not match.places
    return [place.name for place in match.suggestions]


@pytest.mark.parametrize(
    ("query", "offers"),
    [
        ("校医院", "上海大学校医院"),
        ("伟长图书馆", "钱伟长图书馆"),
        ("图书馆", "上海大学本部图书馆|钱伟长图书馆"),
        ("本图", "上海大学本部图书馆"),
        ("丹枫1号楼", "丹枫学生公寓1号楼"),
        ("丹枫十二栋", "丹枫学生公寓12号楼"),
        ("学十", "学生10号公寓"),
        ("学一楼", "学生1号公寓"),
        ("创新楼", "可信网络协同创新中心（创新楼）"),
        ("鸿通楼", "中国邮政储蓄银行（鸿通楼）"),
        ("六教", "第六教学楼A区|第六教学楼B区"),
        ("教六", "第六教学楼A区|第六教学楼B区"),
        ("六教201", "第六教学楼A区 201|第六教学楼B区 201"),
        ("6A201", "第六教学楼A区 201"),
        ("理教305", "理科教学楼 305"),
        ("理教的305教室", "理科教学楼 305"),
        ("理教三楼305", "理科教学楼 305"),
        ("理教厕所", "洗手间"),
        ("理教308", "理科教学楼 308(东)"),
        ("新上院101", "新上院 S101"),
        ("东中405", "东中院 2-405"),
        ("7号楼505", "K7-505室"),
        ("505室", "K7-505室"),
    ],
)
def test_what_the_words_shorten_or_are_part_of_is_suggested(query, offers):
    assert suggested(query) == offers.split("|")


OTHERS = (
    "理教30 理教050 理教999 理教306 理教307 理教310 理教二楼305 306 307 六教305 六教C201 丹枫2号楼 2号楼 学0 "
    "北院 上院101 矮食堂 枫叶1号楼 电梯 1号楼305"
)


@pytest.mark.parametrize("query", OTHERS.split())
def test_no_other_number_letter_direction_or_name_is_suggested(query):
    assert suggested(query) == []


@pytest.mark.parametrize("query", ["阅览室", "理教201", "保密楼", "保密110"])
def test_a_hidden_place_leaves_no_trace(query):
    match = INDEX.match(query, STUDENT)
    assert (match.suggestions, match.out_of_scope, match.building) == ((), False, None)
    assert suggested(query, None)


def test_a_common_word_offers_the_public_place_beside_a_hidden_one_of_just_that_name():
    assert suggested("办公室", TEACHER) == ["招生办公室"]


def test_a_scope_holds_for_suggestions():
    wing = INDEX.match("第六教学楼B区", None).places[0]
    assert suggested("六教201", building_id=wing.space_id) == ["第六教学楼B区 201"]


@pytest.mark.parametrize("query", ["老食堂", "第一学生餐厅"])
def test_two_names_for_one_kind_of_place_are_each_its_name(query):
    assert names(INDEX, query) == ["第一学生餐厅(老食堂)"]


def test_suggestions_follow_a_change():
    before = NameIndex(sections_of([building("理科教学楼")]))
    after = NameIndex(sections_of([building("文科教学楼")]), before)
    assert (suggested("理教", index=after), suggested("文教", index=after)) == ([], ["文科教学楼"])
    assert suggested("理教", index=before) == ["理科教学楼"]


@pytest.mark.parametrize(
    ("name", "words", "is_part"),
    [
        ("钱伟长图书馆", "錢偉長", True),
        ("Boutique SNCF Grand Place", "sncf", True),
        ("Brioche Dorée", "Brio", True),
        ("Brioche Dorée", "doree", True),
        ("Brioche Dorée", "ioche", False),
        ("302 研讨室", "302", True),
        ("1302", "302", False),
        ("3021", "302", False),
        ("十二号楼", "2号楼", False),
        ("负一层车库", "一层", False),
        ("HA楼", "A楼", False),
        ("实验楼AB区", "实验楼A", False),
    ],
)
def test_a_part_cuts_no_number_or_code(name, words, is_part):
    assert (fit(name, normalise(words)) is not None) is is_part


@pytest.mark.parametrize(
    ("query", "offers"),
    [
        ("一务室", "医务室"),
        ("中楼", "钟楼"),
        ("比楼305", "B楼 305"),
        ("山教201", "第三教学楼 201"),
        ("校医院", "医务室"),
        ("湖边", "镜湖"),
        ("清真窗口", "清真餐厅"),
        ("南大门", "南门"),
        *(
            (other, "")
            for other in ["北大门", "东南门", "四教201", "山教202", "比楼306", "清真楼", "保密科", "保卫处"]
        ),
    ],
)
def test_a_lookalike_sounds_the_same_or_shares_the_telling_word(query, offers):
    index = index_of(
        *map(building, ["钟楼", "镜湖", "南门", "清真餐厅"]),
        row("B楼", "3F", "305"),
        row("B楼", "1F", name="医务室"),
        row("B楼", "1F", name="保密室", audience="private"),
        row("B楼", "1F", name="警务室", audience="private"),
        row("第三教学楼", "2F", "201"),
    )
    assert not index.match(query, STUDENT).places
    assert "|".join(place.name for place in index.lookalikes(query, STUDENT)) == offers


NEIGHBOURS = (
    "北京邮电大学出版社 北京邮电大学幼儿园 北京师范大学南门 北邮体育馆 北京饭店 "
    "游泳馆 教一楼 学生1号公寓 S1公寓"
)


@pytest.mark.parametrize(
    ("query", "offers"),
    [
        *((f"{own}游泳馆", ["游泳馆"]) for own in ("北邮", "北邮的", "北京邮电大学")),
        *((f"{other}游泳馆", []) for other in ("北大", "北京", "北京师范大学", "清华")),
        ("北邮一教", ["教一楼"]),
        ("北邮学一", ["学生1号公寓"]),
        ("北邮保密楼", []),
        ("学一", ["学生1号公寓"]),
        ("S1楼", ["S1公寓"]),
        ("邮政银行", ["中国邮政储蓄银行"]),
    ],
)
def test_names_as_students_say_them(query, offers):
    index = index_of(
        *map(building, NEIGHBOURS.split()),
        building("保密楼", audience="private"),
        row("中国邮政储蓄银行", "1F", name="中国邮政储蓄银行 入口", type="entrance"),
    )
    match = index.match(query, STUDENT)
    assert (match.places, [place.name for place in match.suggestions]) == ((), offers)
