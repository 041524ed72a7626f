import pytest

from assistant.language.corpus import LABELS
from spaces.resolver import KIND_WORDS, normalise
from spaces.resolver.words.everyday_needs import NEEDS

HEAD = "building,name,type,category\n文渊楼,,building,\n"
WITHOUT = HEAD + ",校医院,facility,hospital\n,城南银行,facility,bank\n"
WITH = WITHOUT + "文渊楼,卫生室,room,clinic\n文渊楼,自助柜员机,facility,atm\n"


def test_every_need_that_the_reader_flags_is_looked_up_as_a_kind_that_serves_it():
    flagged = [flag.removeprefix("need:") for flag in LABELS["flags"] if flag.startswith("need:")]
    assert sorted(flagged) == sorted(name for name, need in NEEDS.items() if need.asked_as)
    for need in map(NEEDS.get, flagged):
        words = need.asked_as.split()[0], need.asked_in_english[0]
        assert {KIND_WORDS[normalise(word)] for word in words} <= set(need.kinds.split())


@pytest.mark.parametrize(
    ("spaces", "text", "named"),
    [
        (WITHOUT, "我不舒服，想看医生", "校医院"),
        (WITHOUT, "哪里能取钱", "城南银行"),
        (WITHOUT, "I need to see a doctor", "校医院"),
        (WITH, "我不舒服，想看医生", "卫生室"),
        (WITH, "哪里能取钱", "自助柜员机"),
    ],
    ids=range(5),
)
def test_a_need_goes_to_the_next_kind_where_the_campus_lacks_the_first(
    load_tables, chat, spaces, text, named
):
    load_tables(spaces=spaces)
    assert named in chat().say(text)["reply"]
