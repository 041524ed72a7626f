"""Which city of a message is the start, and which the destination."""

from dataclasses import dataclass, field

from assistant.language.cities import find_cities, is_province, standard_name
from assistant.skills.travel.reader import vocabulary as words
from assistant.skills.travel.reader.reading import Draft, Field, Situation
from assistant.skills.travel.reader.sentence import CITY, Sentence, pattern

ENDS: tuple[Field, Field] = ("departure_city", "destination")

_IS = rf"(?:应该|其实|也|要)?(?:{words.BECOMES}|改|换|是|为|在|:)*"
_DENIED_BEFORE = r"(?:不是|不|别|不要|不用|不想|而非)(?:从|去|到|在|飞)?"
_DENIED_AFTER = rf"(?:出发)?,?(?:不去了?|不对|错了|(?:{words.BECOMES}|改|换|{words.SLIP},是?)[从去]?C)"
_FROM_BEFORE = (
    rf"[从由自]|(?:出发(?:地点?|城市)|起点|始发地?|常驻地?){_IS}|出发(?:{words.BECOMES}|:)"
    rf"|[我人](?:现在|目前)?在"
)
_FROM_AFTER = (
    r"(?:这边|那边)?(?:出发(?![地城日时])|走(?!访)|启程|动身|起飞|过去|D?(?:[到去至飞往→>-]|前往|直飞)+C)"
)
_TO_BEFORE = (
    rf"[去到往赴飞至→>-]|[去跑](?:一?趟|一下)?(?:[那这]个)?|(?:目的地|目的城市|(?<!出发)地点|终点){_IS}"
    rf"|{words.TRIP}"
)
_JOINS = r"[和与及、跟]|或者?|还是|以及|还有|,?(?:然后再?|再|接着|顺便|顺路)[去到]"
_NAME = rf"(?P<name>(?!{words.PURPOSE}|{words.STRUCTURE}|[哪看做给帮一几])[^,CDLSI去到从]{{2,10}}?)"
_UNKNOWN_END = (
    rf"(?:[去到赴飞]|前往|目的地{_IS}){_NAME}(?=(?P<trip>{words.TRIP})|{words.PURPOSE}|[吧了]?(?:[,DL]|$))"
)
_UNKNOWN_START = rf"(?:从|出发(?:地|城市){_IS}){_NAME}(?=出发|[到去飞]C|,|$)"
_BARE = r"(?:^|(?<=,))(?:去|改成|换成|是)?(?P<name>[^,CDLSI]{2,10}?)吧?(?=,|$)"


@dataclass
class Places:
    said: dict[Field, str] = field(default_factory=dict)
    cued: set[Field] = field(default_factory=set)
    """The ends that a word such as 从 or 去 settles."""
    denied: list[str] = field(default_factory=list)
    withdrawn: list[Field] = field(default_factory=list)
    is_sure: bool = True


def with_unknown_places(sentence: Sentence, situation: Situation) -> Sentence:
    """Marks as a city what stands where one is due, so that a province or a typo is asked back."""
    draft = situation.draft or Draft()
    has_end = any(sentence.precedes(_TO_BEFORE, at) for at in sentence.places_of(CITY))
    if not has_end and (found := pattern(_UNKNOWN_END).search(sentence.text)):
        name = found["name"]
        is_due = found["trip"] or not draft.destination or sentence.has("目的地|[改换]") or is_province(name)
        if is_due and not find_cities(name):
            sentence = sentence.marking(found.span("name"), CITY)
    if found := pattern(_UNKNOWN_START).search(sentence.text):
        sentence = sentence.marking(found.span("name"), CITY)
    for found in reversed(list(pattern(_BARE).finditer(sentence.text))):
        if is_province(found["name"]):
            sentence = sentence.marking(found.span("name"), CITY)
    return sentence


def places_in(sentence: Sentence, situation: Situation) -> Places:
    places, loose, draft = Places(), [], situation.draft or Draft()
    denied_end: Field | None = None
    for start, end in _groups(sentence):
        name, role = sentence.words(start, end + 1), _role(sentence, start, end)
        if sentence.precedes(_DENIED_BEFORE, start) or sentence.follows(_DENIED_AFTER, end):
            places.denied.append(name)
            held = [each for each in ENDS if getattr(draft, each) == standard_name(name)]
            places.withdrawn += held
            denied_end = next(iter(held), role)
        elif role:
            places.said[role] = name
            places.cued.add(role)
        elif not sentence.precedes("回到?", start):
            loose.append(name)
    loose = [name for name in loose if name not in places.said.values()]
    free = [each for each in ENDS if each not in places.said]
    if len(loose) == 1 and len(free) == 2:
        is_start = "departure_city" in situation.asked and "destination" not in situation.asked
        free = [denied_end or ("departure_city" if is_start else "destination")]
    places.said.update(zip(free, loose, strict=False))
    places.withdrawn = [each for each in places.withdrawn if each not in places.said]
    places.is_sure = len(loose) <= len(free)
    return places


def city_of_an_institution(sentence: Sentence) -> str:
    """去南京大学 goes to 南京, unless the message says otherwise."""
    text = sentence.words(0, len(sentence.text))
    leads = ("去", "到", "赴", "往", *(("到了", "受", "应") if "邀请" in text else ()))
    named = (city for city in find_cities(text) if text.endswith(leads, 0, city.start))
    return next((text[city.start : city.end] for city in named if city.is_part_of_name), "")


def _groups(sentence: Sentence) -> list[tuple[int, int]]:
    """北京和上海 stays together: it is no single destination, and the user is asked."""
    joined = pattern(rf"C(?:(?:{_JOINS})C(?!出发))*")
    return [(found.start(), found.end() - 1) for found in joined.finditer(sentence.text)]


def _role(sentence: Sentence, start: int, end: int) -> Field | None:
    if sentence.precedes("回到?", start):
        return None
    if sentence.precedes(_FROM_BEFORE, start) or sentence.follows(_FROM_AFTER, end):
        return "departure_city"
    if sentence.precedes(rf"(?<![改换调])(?:{_TO_BEFORE})|改去|换去", start):
        return "destination"
    return "destination" if sentence.follows(rf"{words.TRIP}|{words.PURPOSE}", end) else None
