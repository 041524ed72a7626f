"""The parts of a trip that a message gives, each in the user's own words."""

from dataclasses import dataclass
from typing import Any

from assistant.dates import find_dates
from assistant.language.cities import is_province, standard_name
from assistant.skills.travel.reader import vocabulary as words
from assistant.skills.travel.reader.places import ENDS, city_of_an_institution, places_in, with_unknown_places
from assistant.skills.travel.reader.purposes import Phrase, phrases_in
from assistant.skills.travel.reader.reading import Field, Situation
from assistant.skills.travel.reader.remarks import is_remark, remarks_in
from assistant.skills.travel.reader.schedule import BACK_BY_NIGHT, FOLLOWS_SUIT
from assistant.skills.travel.reader.sentence import LENGTH, Sentence, pattern

_WRONG = rf"(?:{words.WRONG}|要改|改一下|改改)(?=,?$)"
_NAMES: dict[Field, str] = {
    "departure_city": "出发(?:地|城市)",
    "destination": "目的地",
    "departure_date": "(?:出发|去|走)的?(?:日期|时间)|(?<![回程来的])(?:日期|时间)",
    "return_date": "(?:返回|返程|回程|回来)的?(?:日期|时间)?|(?<!出发)(?<!的)(?:日期|时间)",
    "purpose": "事由|原因|理由|目的(?!地)",
}
LONGEST_CITY = 8
LONGEST_NAME = 4
"""While the destination is asked for, so few characters are taken for a city and not for a purpose."""
_ROUGH_LENGTH = r"[一两二三四五六七八十好][两三四五六七八九几]天|^几天|(?<=D)[两三]天|\d[到至-]\d+天"


@dataclass(frozen=True)
class Fields:
    arguments: dict[str, Any]
    denied: list[str]
    is_sure: bool


def fields_in(whole: Sentence, situation: Situation) -> Fields:
    whole = with_unknown_places(whole, situation)
    if rough := pattern(_ROUGH_LENGTH).search(whole.text):
        whole = whole.marking(rough.span(), LENGTH)
    if evening := pattern(BACK_BY_NIGHT).search(whole.text):
        whole = whole.marking(evening.span(), LENGTH)
    phrases = phrases_in(whole)
    purposes = [phrase for phrase in phrases if phrase.is_purpose]
    is_answer = situation.is_active and not whole.has(words.QUESTION)
    remarks = remarks_in(whole, situation.has_dates)
    spare = [
        each
        for each in phrases
        if not any(start <= each.start < end for start, end in remarks)
        and not is_remark(whole.text[each.start : each.end])
    ]
    free = spare if is_answer else []
    is_a_name = "destination" in situation.asked and len(whole.text) <= LONGEST_NAME
    taken = purposes or (free if "purpose" in situation.asked and not is_a_name else [])
    taken = taken or [each for each in spare if _closes_a_request(whole, each, situation)]
    dated_remarks = [span for span in remarks if "D" in whole.text[slice(*span)]]
    sentence = _without(whole, [*((each.start, each.end) for each in taken), *dated_remarks])
    places = places_in(sentence, situation)
    said: dict[str, Any] = {str(name): value for name, value in places.said.items()}
    is_known = all(standard_name(name) or is_province(name) for name in said.values())
    if "destination" not in said and not (situation.draft and situation.draft.destination):
        said["destination"] = city_of_an_institution(whole)
    awaited = [end for end in ENDS if end in situation.asked]
    if awaited and not taken and not places.said and len(free) == 1 and len(whole.text) <= LONGEST_CITY:
        said[awaited[-1]] = whole.words(free[0].start, free[0].end)
    said["purpose"] = "，".join(whole.words(each.start, each.end) for each in taken)
    said["dates"] = _date_words(sentence)
    said["withdrawn"] = [*places.withdrawn, *_called_wrong(whole)]
    # 从大堂去 302 开会 has a purpose too, but is a walk.
    is_a_walk = any(pattern(r"[去到]|\d{3}(?!\d)").search(whole.text, each.start, each.end) for each in taken)
    is_a_walk = is_a_walk and not whole.has(rf"C|{words.TRIP}") and not said.get("destination")
    is_all_read = len(purposes) == len(phrases) or (
        taken == phrases and (_is_a_list(whole, taken[0], situation) or _ends_a_list(whole, taken[0]))
    )
    is_sure = places.is_sure and is_known and is_all_read and not is_a_walk
    return Fields({name: value for name, value in said.items() if value}, places.denied, is_sure)


def _closes_a_request(sentence: Sentence, phrase: Phrase, situation: Situation) -> bool:
    """No list holds every purpose. After where and when, a last clause of its own is the why."""
    before, after = sentence.text[: phrase.start], sentence.text[phrase.end :]
    is_apart = (
        before.endswith(",") or _is_a_list(sentence, phrase, situation) or _ends_a_list(sentence, phrase)
    )
    is_last_clause = is_apart and not after.strip(",.")
    is_wanted = not (situation.draft and situation.draft.purpose) and not sentence.has(words.QUESTION)
    return is_wanted and is_last_clause and "C" in before and "D" in before


def _is_a_list(sentence: Sentence, last: Phrase, situation: Situation) -> bool:
    """1/18-1/20 乌鲁木齐 援疆 has spaces for commas. A single day so written may well be an outing."""
    return (
        sentence.text[: last.start] in ("DC", "CD")
        and sentence.original[sentence.spans[last.start][0] - 1].isspace()
        and any(each.is_range for each in find_dates(sentence.original, situation.today))
    )


def _ends_a_list(sentence: Sentence, last: Phrase) -> bool:
    """Once 出差 has been said, any words after a space will do."""
    is_named = pattern(words.TRIP).search(sentence.text, 0, last.start)
    return bool(is_named) and sentence.original[sentence.spans[last.start][0] - 1].isspace()


def _without(sentence: Sentence, parts: list[tuple[int, int]]) -> Sentence:
    """A city or a date inside the purpose is not the trip's. A length is: 开三天会."""
    text = list(sentence.text)
    for part in parts:
        for at in range(*part):
            text[at] = "L" if text[at] == "L" else "_"
    return Sentence(sentence.original, "".join(text), sentence.spans)


def _date_words(sentence: Sentence) -> str:
    stretches = pattern("[^,_]+").finditer(sentence.text)
    kept = [
        each
        for each in stretches
        if pattern(f"[DLS]|{FOLLOWS_SUIT}").search(each[0])
        or (
            pattern(f"(?:{words.FIELD}){words.WRONG}$").search(each[0]) and "D" in sentence.text[each.end() :]
        )
        or (pattern(words.SLIP).fullmatch(each[0]) and sentence.precedes("D[^,]{0,2},", each.start()))
    ]
    return "，".join(sentence.words(*each.span()) for each in kept)


def _called_wrong(sentence: Sentence) -> list[Field]:
    """日期不对 gives no new date, so it is asked for."""
    if sentence.has("[CDLS]"):
        return []
    return [
        name
        for name, said in _NAMES.items()
        if sentence.has(rf"(?:{said}){_WRONG}|[改换](?:一?[下个])?(?:{said})吧?,?$")
    ]
