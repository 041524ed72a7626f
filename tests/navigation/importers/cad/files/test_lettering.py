import pytest
from ezdxf.tools.text import plain_mtext, plain_text

from navigation.importers.cad.files import lettering

TEXTS = (
    *("302 会议室", " 两  行\n文字 ", "95% ~ 5; A/B #1", "%%c100", "%%u门厅", "上^J下", "末尾^"),
    *("{门厅}", r"{\fSimSun|b0;门厅}", r"m\S2^;", r"A\~B"),
)


@pytest.mark.parametrize("text", TEXTS)
def test_words_are_ezdxfs_whether_or_not_they_need_it(text):
    line = lettering.single_line(text, (0, 0), None, (0, 0), 1, 0, 1)
    paragraphs = lettering.paragraphs(text, (0, 0), 1, 1, 0, 0)

    assert line.text == plain_text(text).strip()
    assert paragraphs.text.split("\n") == [part.strip() for part in plain_mtext(text, split=True)]
