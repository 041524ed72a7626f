from types import SimpleNamespace

import pytest

from tests.conftest import ROOT
from tests.second_pass import _DIALOGUES, _ONLY_GEOMETRY_OR_SCORES, repeated

TALK = "tests/assistant/skills/travel/test_talk.py"


def case(file, *fixtures, text="你好", is_marked=False):
    return SimpleNamespace(
        nodeid=f"{file}::test[{text}]",
        function=file,
        fixturenames=fixtures,
        callspec=SimpleNamespace(params={"text": text}),
        get_closest_marker=lambda name: is_marked,
    )


@pytest.mark.parametrize(
    ("second", "is_repeated"),
    [
        (case(TALK, "chat"), False),
        (case(TALK, "chat", text="a\x00"), True),
        (case(TALK, "chat", text="\ud800"), True),
        (case(TALK, "chat", text="长" * 500), True),
        (case(TALK, "api"), True),
        (case("tests/faults/test_fuzzing.py", "chat"), True),
        (case("tests/browser/test_map.py", "page"), False),
        (case("tests/browser/test_map.py", "page", is_marked=True), True),
        (case("tests/navigation/importers/graph/test_doors.py"), False),
    ],
)
def test_which_later_cases_are_repeated(second, is_repeated):
    first = case(second.function, *second.fixturenames, text="去 302")
    assert (second in repeated([first, second])) == is_repeated


def test_a_lists_first_dialogue_is_repeated():
    first = case(TALK, "chat")
    assert list(repeated([first, case(TALK, "chat", text="去 302")])) == [first]


def test_the_paths_in_the_rule_exist():
    assert [path for path in (_DIALOGUES, *_ONLY_GEOMETRY_OR_SCORES) if not (ROOT / path).exists()] == []
