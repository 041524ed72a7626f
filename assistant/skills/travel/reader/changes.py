"""A request to change an order that is already stored."""

from assistant.language.cities import standard_name
from assistant.skills.travel.reader import cues
from assistant.skills.travel.reader import vocabulary as words
from assistant.skills.travel.reader.fields import fields_in
from assistant.skills.travel.reader.reading import Reading, Situation, reading
from assistant.skills.travel.reader.references import reference_in
from assistant.skills.travel.reader.sentence import Sentence, pattern


def read_change(sentence: Sentence, situation: Situation) -> Reading | None:
    if situation.draft and sentence.has(cues.FOR_LATER):
        return None
    return _by_its_city(sentence, situation) or _by_its_name(sentence, situation)


def _by_its_name(sentence: Sentence, situation: Situation) -> Reading | None:
    news = pattern(
        rf"{words.BECOMES}|S|改(?=[CD])|不是|不去|应该是(?=[CD])|(?:事由|目的|原因)(?=.?错了|不对)"
    ).search(sentence.text)
    is_just_sent = situation.is_active and situation.has_order and situation.awaits == "submit"
    if not (
        sentence.has(rf"{words.CHANGE}|S") or (news and (is_just_sent or sentence.has(cues.NAMES_AN_ORDER)))
    ):
        return None
    head = sentence.text[: news.start()] if news else sentence.text
    nouns = list(pattern(rf"(?:{cues.NAMES_AN_ORDER}|{words.RECORD})(?:去?C)?").finditer(head))
    is_named = bool(pattern(cues.NAMES_AN_ORDER).search(head))
    if not situation.draft and sentence.has(
        rf"^去?C(?:的|那边)?[我想要得,]*(?:(?:{words.BECOMES}|改)[CD]|S)"
    ):
        nouns, is_named = list(pattern("^去?C").finditer(head)), True
    if situation.draft and not is_named:
        return None
    is_implied = situation.is_active and situation.has_order
    if not (
        (is_named and (cues.is_ours(sentence, situation) or "C" in head))
        or is_implied
        or sentence.has(words.TRIP)
        or (nouns and sentence.has(cues.OWN_WORDS))
    ):
        return None
    if not is_named and sentence.has(cues.APPLIES) and not pattern(words.CHANGE).search(head):
        return None
    cut = nouns[-1].end() if nouns else 0
    if field := pattern(rf"^C的(?={words.FIELD}|事由)").match(sentence.text):
        cut = field.end()
    fields = fields_in(sentence.after(cut), Situation(situation.today, draft=situation.draft))
    if not (fields.arguments or nouns or len(sentence.text) <= 6):
        return None
    which = sentence.words(0, cut)
    if not reference_in(which, situation.today).singles_out:
        which += "".join(fields.denied)
    arguments = {name: value for name, value in fields.arguments.items() if name != "withdrawn"}
    return reading("change_trip", fields.is_sure, which=which, **arguments)


def _by_its_city(sentence: Sentence, situation: Situation) -> Reading | None:
    """西安宣讲改期了 names an order by nothing but the city that it goes to."""
    city = sentence.text.find("C")
    is_retold = sentence.has(rf"^C的?(?:{words.POINTER})[^CD]*D[^,]{{0,3}}[回到走去]") and not sentence.has(
        rf"{words.QUESTION}|{words.LOOK}|{cues.MOVES_IT}"
    )
    is_otherwise_named = sentence.has(rf"I|{words.POINTER}") and not is_retold
    if situation.draft or city < 0 or is_otherwise_named or sentence.has(rf"{cues.APPLIES}|{cues.ANOTHER}"):
        return None
    name = sentence.words(city, city + 1)
    is_news = pattern(rf"[DLS]|(?:从|不[是去]|{words.BECOMES}|[改换]去?)$").search(sentence.text[:city])
    if is_news or standard_name(name) not in situation.destinations:
        return None
    is_told = sentence.has(cues.MOVES_IT) or (sentence.has("^C的?(?:L|从C|我从C)") and not sentence.has("D"))
    if not (is_told or is_retold):
        return None
    news = pattern(rf"{words.FIELD}|事由|原因|{cues.MOVES_IT}|[DL]|从C|不[是去]").search(sentence.text, city)
    fields = fields_in(
        sentence.after(news.start() if news else len(sentence.text)), Situation(situation.today)
    )
    arguments = {name: value for name, value in fields.arguments.items() if name != "withdrawn"}
    return reading("change_trip", fields.is_sure, which=name, **arguments)
