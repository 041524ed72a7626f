"""English names, in any case and word order, and never with another number, letter or direction."""

import pytest

from tests.spaces.resolver.campuses import STUDENT, building, demo_rows, index_of, names, row

DEMO = index_of(*demo_rows())
FOUND = {
    "A 楼 302": "Room 302 in Building A|Bldg A Rm 302|bldg. a, rm. 302|A302|Building A 302|rm302|"
    "room no. 302|Room 302, 3rd floor, Building A|room 302 on the third floor of building a|"
    "302 in the main building|room three oh two in Building A",
    "自行车库": "bike parking|the bicycle shed",
    "A 楼 3F": "3rd floor of Building A|Building A, level 3|the third floor in Bldg A",
    "A 楼 B2": "basement level 2 of Building A",
    "B2 停车场": "B2 car park|the car park on B2|parking lot|underground parking",
    "南门": "the south gate|SOUTH GATE|south entrance",
    "图书馆": "library|The Library|the lib",
    "学生中心": "Student Ctr|the students' centre",
    "物理实验室": "physics lab|Physics Lab in Bldg C",
    "第一食堂": "Canteen No. 1|canteen 1|No.1 Canteen|the first canteen|Cafeteria #1|dining hall one",
    "校园书店": "the bookshop",
    "财务处": "Office of Finance",
    "第二会议室": "Meeting Rm 2|second meeting room",
    "图书馆二层洗手间": "restroom on the 2nd floor of the library|the library's second floor bathroom",
    "B 楼一层洗手间": "a toilet in Building B on the ground floor",
    "C 楼后门": "back entrance of Building C|Bldg C back door",
    "B 楼 201": "Room 201 in Teaching Building 3|room 201 in B 楼|room B201|Rm B-201",
}


@pytest.mark.parametrize(("name", "said"), [(name, it) for name in FOUND for it in FOUND[name].split("|")])
def test_a_phrase_resolves_and_is_one_span_of_a_sentence(name, said):
    match = DEMO.match(said, STUDENT)
    assert [place.name for place in match.places] == [name]
    assert match.match_type != "fuzzy"
    text = f"How do I get to {said} from here?"
    (mention,) = DEMO.mentions(text)
    assert names(DEMO, text[mention.start : mention.end]) == [name]


@pytest.mark.parametrize(
    "said",
    [
        "Room 302 in Building B",
        "Room 302 in Building Z",
        "Room 302, Building Z",
        "Room 3020",
        "Room Z302",
        "Room 302 in Smith Hall",
        "north gate",
        "southeast gate",
        "Canteen 2",
        "Meeting Room 3",
        "North Library",
        "new library",
        "9th floor of Building A",
        "Building D Main Entrance",
        "Room 302 on the 2nd floor",
        "B1 car park",
        "Building AB",
        "women's toilet",
    ],
)
def test_no_number_letter_or_direction_is_changed_or_cut_off(said):
    assert names(DEMO, said) == []
    text = f"take me to {said} please"
    assert not any(mention.known for mention in DEMO.mentions(text))


def test_the_article_is_no_building():
    assert names(DEMO, "a toilet") == names(DEMO, "厕所")
    assert names(DEMO, "cafeteria") == ["清真餐厅", "第一食堂"]


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("From the library to Room 302 in Building A", ["library", "Room 302 in Building A"]),
        ("I'm at the south gate, is there a restroom nearby?", ["south gate", "restroom"]),
        ("I'm in the library, room 501 is where?", ["library", "room 501"]),
        ("Is the clinic open at 5 pm?", ["clinic"]),
        ("where's 302", ["302"]),
        ("Which building is the gym in", ["gym"]),
        ("where's the nearest ladies' room", ["ladies' room"]),
        ("I want A building 302", ["A building 302"]),
        ("What a nice day it is", []),
    ],
)
def test_the_places_of_a_sentence_stay_apart(text, spans):
    assert [text[it.start : it.end] for it in DEMO.mentions(text)] == spans


def test_a_slip_is_fuzzy_a_part_is_suggested_and_a_hidden_place_stays_hidden():
    assert DEMO.match("the phisics lab", STUDENT).match_type == "fuzzy"
    assert [place.name for place in DEMO.match("Finance", STUDENT).suggestions] == ["财务处"]
    assert DEMO.match("the faculty club", STUDENT).out_of_scope


def test_names_that_are_only_english_and_names_with_of():
    index = index_of(building("School of Law"), row("School of Law", "1F", "101", "The Moot Court Rm"))
    assert names(index, "moot court room in the school of law") == ["The Moot Court Rm"]


def test_an_english_name_changes_no_chinese_answer():
    index = index_of(
        building("主楼", name_en="Building 1"),
        row("主楼", "1F", "101", name_en="Room 101"),
        row("主楼", "1F", name="东厕所", name_en="Toilet"),
        row("图书馆", "1F", "101"),
        row("图书馆", "1F", name="西厕所"),
    )
    assert names(index, "1号楼") == []
    assert names(index, "room 101 in bldg no. 1") == ["主楼 101"]
    assert len(names(index, "room 101")) == len(names(index, "toilet")) == 2
