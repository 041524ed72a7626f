import pytest

from assistant.language.cities import find_cities, standard_name
from assistant.skills.travel.records.city_tiers import Tier, tier_of


@pytest.mark.parametrize(
    ("text", "name"),
    {
        "北京市": "北京",
        " 北京 ": "北京",
        "北京市朝阳区": "北京",
        "浙江杭州": "杭州",
        "浙江省杭州市": "杭州",
        "延边朝鲜族自治州": "延边",
        "锡林郭勒盟": "锡林郭勒",
        "香港特別行政區": "香港",
        "臺北": "台北",
        "苏州昆山": "昆山",
        "吉林长春": "长春",
        "吉林": "吉林",
        "来宾": "来宾",
        "吉林省": None,
        "海南": None,
        "北京大学": None,
        "北京上海": None,
        "": None,
    }.items(),
)
def test_standard_names(text, name):
    assert standard_name(text) == name


@pytest.mark.parametrize(
    ("text", "names"),
    {
        "从大同到日照": "大同 日照",
        "去上海路演": "上海",
        "去北京时间是明天": "北京",
        "去阿里地区调研": "阿里",
        "从北京去朝阳": "北京 朝阳",
        "去北京，到朝阳开会": "北京",
        "去杭州出差，去阿里交流": "杭州",
        "去北京开封闭会": "北京",
        "南京路的中山楼": "",
        "接待来宾，祝您安康，方案大同小异，白银涨了": "",
        "去阿里巴巴": "",
        "去浙江": "",
        "山东营销会": "",
        "把东西安排好": "",
        "吃兰州拉面": "",
        "从南京赴京参会，12日返沪": "南京 北京 上海",
        "赴京东调研，再赴深山": "",
    }.items(),
)
def test_cities_in_a_sentence(text, names):
    assert [city.name for city in find_cities(text)] == names.split()


def test_spans_take_in_the_province_and_an_institution_is_marked():
    text = "從廣東省廣州市去北京大學"
    found = [(text[c.start : c.end], c.name, c.is_part_of_name) for c in find_cities(text)]
    assert found == [("廣東省廣州市", "广州", False), ("北京", "北京", True)]


def test_tiers():
    names = ["北京市", "杭州", "厦门", "敦煌", "火星"]
    assert [tier_of(name) for name in names] == [
        Tier.FIRST,
        Tier.NEW_FIRST,
        Tier.SECOND,
        Tier.OTHER,
        Tier.OTHER,
    ]
