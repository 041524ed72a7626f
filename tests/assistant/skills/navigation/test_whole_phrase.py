"""Chat goes to no place that resolve would not give for all that the user said."""

import random

import pytest

from assistant.language.reading import Part
from assistant.language.spans import Kind, Span
from assistant.skills.navigation.reading.phrases.whole import whole_phrases
from spaces.places import SpaceType
from spaces.resolving import resolve_space
from tests.conftest import load_files

REQUESTS = 150
MADE_UP = (
    "1号楼 2号楼 12号楼 丹枫学生公寓1号楼 问渠园2号楼 第六教学楼A区 第六教学楼B区 理科教学楼 图书馆 "
    "钱伟长图书馆 体育馆 第一学生餐厅(老食堂) 第二食堂 东北院 北院 A楼 HA楼 时光广场 南门 松涛楼"
)
BEFORE = (
    "枫叶 丹枫 求是 博学 明理 问渠 家属 留学生 教工 致和 向阳 新 老 东 西区 北苑 紫荆的 江湾 X 第九 科研 未来"
    " 成才 先锋 理想 人工智能 MBA 枫叶· (枫叶)"
)
AFTER = "附楼 二期 分馆 东配楼 北 B座 南门 东区 新馆 路 星巴克 招待所 研究所 999 的报告厅 旧址"
DESTINATIONS = (
    "{}在哪", "{}怎么走", "去{}", "从{other}到{}", "我在{other}，想去{}开会", "{other}到{}要多久",
    "你好，请问从{other}去{}怎么走呀", "麻烦带我去一下{}，谢谢", "明天下午在{}有课，从{other}怎么过去",
    "你晓得{}在哪里吗",
)  # fmt: skip
STARTS = ("从{}到{other}", "我在{}，去{other}", "{}到{other}怎么走", "去{other}，从{}出发")


def altered(chance, name, names):
    cut = chance.randrange(1, len(name))
    return chance.choice(
        [
            chance.choice(BEFORE.split()) + name,
            chance.choice(BEFORE.split()) + name,
            name + chance.choice(AFTER.split()),
            chance.choice([other for other in names if other[0] != name[0]])[:2] + name,
            name[cut:],
            name[:cut],
            name[:2] + name[3:][-3:],
            name[0] + "".join(character for character in name[1:] if chance.random() < 0.6),
            name,
        ]
    )


def misled(chat, context):
    """The requests that ended at another place, and how many ended at the right one."""
    chance, student = random.Random(12), context("student")
    places = [
        p for p in student.snapshot.directory.by_id.values() if student.sees(p) and 1 < len(p.own_name) < 20
    ]
    names = sorted({p.own_name for p in places if p.type not in (SpaceType.CAMPUS, SpaceType.FLOOR)})
    unique = [name for name in names if len(resolve_space(student, name).places) == 1]
    wrong, reached = [], 0
    for number in range(REQUESTS):
        phrase, form = altered(chance, chance.choice(names), names), chance.choice(DESTINATIONS + STARTS)
        other = chance.choice(unique)
        text = form.format(phrase, other=other)
        state = chat("student", f"student{number}").say(text)["state"]
        match = resolve_space(student, phrase)
        allowed = [] if match.match_type == "fuzzy" else [place.space_id for place in match.places]
        if taken := state.get("from" if form in STARTS else "to"):
            reached += taken["space_id"] in allowed
            wrong += [] if taken["space_id"] in allowed else [(text, taken["name"])]
    return wrong, reached


def test_on_a_made_up_campus(load_tables, chat, context):
    rows = [f"{name},,building" for name in MADE_UP.split()] + ["理科教学楼,305,", "1号楼,101,"]
    load_tables(spaces="\n".join(["building,room_number,type", *rows]))
    wrong, reached = misled(chat, context)
    assert not wrong, "\n".join(map(str, wrong))
    assert reached > REQUESTS / 15


@pytest.mark.parametrize("name", ["bupt.osm", "shanghai-university.osm"])
def test_on_a_real_map(sample_data, chat, context, name):
    load_files(sample_data / "maps" / name)
    wrong, reached = misled(chat, context)
    assert not wrong, "\n".join(map(str, wrong))
    assert reached > REQUESTS / 15


@pytest.mark.parametrize("before", BEFORE.split())
@pytest.mark.parametrize("form", ["去{}", "{}在哪", "我在{}呢"])
def test_a_qualifier_is_kept_wherever_the_reader_puts_its_boundary(form, before):
    text = form.format(f"{before}1号楼")
    start = text.index("1号楼")
    name = Span(Kind.PLACE, start, start + 3, True)
    own = Part("to", "1号楼", name.start, name.end, (name,))
    stray = Part("from", before[0], start - len(before), start - len(before) + 1)
    for parts in ([own], [stray, own]):
        phrases = whole_phrases(text, [name], parts, lambda words: False)
        assert [phrase.words for phrase in phrases if phrase.role == "to"] != ["1号楼"]
        assert all(phrase.end <= start or phrase.start < start for phrase in phrases)


@pytest.mark.parametrize("after", ["二期", "附楼", "星巴克", "的星巴克", "旁边的瑞幸", "里的喜茶", " B座"])
def test_so_is_what_follows_a_name(after):
    name = Span(Kind.PLACE, 1, 4, True)
    [phrase] = whole_phrases(
        f"去1号楼{after}", [name], [Part("to", "1号楼", 1, 4, (name,))], lambda words: False
    )
    assert phrase.words == f"1号楼{after}"


@pytest.mark.parametrize(("after", "kept"), [("量体温", ""), ("附楼", "附楼"), ("旧址", "旧址")])
def test_what_the_reader_is_sure_is_talk_is_left_out_unless_it_ends_like_a_name(after, kept):
    text, name = f"去1号楼{after}", Span(Kind.PLACE, 1, 4, True)
    parts, talk = [Part("to", "1号楼", 1, 4, (name,))], frozenset(range(4, len(text)))
    [phrase] = whole_phrases(text, [name], parts, lambda words: False, talk)
    assert phrase.words == f"1号楼{kept}"


def test_scraps_of_one_unknown_name_are_joined():
    parts = [Part("from", "HA", 2, 4), Part("from", "厅", 8, 9)]
    [phrase] = whole_phrases("我在HA楼的报告厅", [], parts, lambda words: False)
    assert phrase.words == "HA楼的报告厅"
