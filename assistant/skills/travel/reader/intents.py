"""From a message to what it asks for."""

from assistant.language.cities import find_cities
from assistant.skills.travel.reader import consent, cues, hints
from assistant.skills.travel.reader import vocabulary as words
from assistant.skills.travel.reader.changes import read_change
from assistant.skills.travel.reader.fields import fields_in
from assistant.skills.travel.reader.reading import Reading, Situation, reading
from assistant.skills.travel.reader.records import read_bookings, read_cancel, read_query
from assistant.skills.travel.reader.references import POSITION, STATUSES, reference_in
from assistant.skills.travel.reader.remarks import is_remark
from assistant.skills.travel.reader.sentence import Sentence, pattern


def read(text: str, situation: Situation) -> Reading | None:
    """None: the message is about something else."""
    is_open = situation.is_active or situation.draft or situation.awaits
    if not (is_open or cues.WORTH_READING.search(text) or find_cities(text)):
        return None
    if found := _answer(text, situation):
        return found
    sentence = Sentence.of(text, situation.today)
    is_a_trip = sentence.has(rf"(?:{words.TRIP})[^,]*C|C[^,]*(?:{words.TRIP})")
    is_a_trip = is_a_trip or (bool(situation.destinations) and sentence.has("住在哪|[订定]在哪"))
    if sentence.has(words.WAY) and not is_a_trip and not sentence.has(cues.RECALLS):
        return None
    for attempt in (
        _choice,
        _boundary,
        _procedure,
        _standing_data,
        read_bookings,
        read_cancel,
        read_change,
        read_query,
        hints.about_orders,
        _application,
        hints.about_an_order,
        _doubt,
        hints.a_likely_trip,
    ):
        if found := attempt(sentence, situation):
            return found
    return None


def _answer(text: str, situation: Situation) -> Reading | None:
    if not (act := situation.act):
        return None
    if consent.is_yes(text, act, situation.kinds):
        return reading("confirm_travel")
    if act == "submit" and situation.draft and consent.wants_no_change(text):
        return reading("apply_for_trip")
    is_short = len(text) <= consent.LONGEST_ANSWER
    if is_short and consent.is_no(text):
        return reading("hold_travel", discard=consent.drops(text) and "先" not in text)
    if (
        situation.draft
        and pattern(r"(?:继续|接着|回到)[^,]{0,6}(?:申请|出差|差旅|填)").search(text)
        and len(text) < 12
    ):
        return reading("change_trip")
    return None


def _choice(sentence: Sentence, situation: Situation) -> Reading | None:
    if not situation.is_active or (situation.draft and not situation.is_choosing):
        return None
    if situation.is_choosing and (consent.is_no(sentence.original) or sentence.has("^(?:都不是|算了)")):
        return reading("hold_travel")
    naming = (
        rf"[CDI的那这去是选要就吧个趟条张号,]|第.|最后一|{words.POINTER}|{words.RECORD}|出发"
        rf"|{'|'.join(STATUSES.values())}|已"
    )
    is_bare = not pattern(naming).sub("", sentence.text) or POSITION.fullmatch(sentence.original)
    names_one = reference_in(sentence.original, situation.today).singles_out
    if is_bare and names_one and (situation.is_choosing or not sentence.has("去C(?![的那])")):
        return reading("choose_trip", which=sentence.original)
    return None


def _boundary(sentence: Sentence, situation: Situation) -> Reading | None:
    topic = next((topic for topic, said in cues.DECLINED.items() if sentence.has(said)), None)
    is_about_a_trip = sentence.has(cues.OWN_WORDS) or (
        topic != "planning" and sentence.has("酒店|票|报销|批|I")
    )
    if not topic or not (is_about_a_trip or (situation.is_active and sentence.has("规划"))):
        return None
    if topic == "buying" and sentence.has(rf"{words.CANCEL}|{cues.POLICY}"):
        return None
    clauses = [
        each
        for each in pattern("[^,]+").finditer(sentence.text)
        if not pattern(cues.DECLINED[topic]).search(each[0])
    ]
    rest = Sentence.of("，".join(sentence.words(*each.span()) for each in clauses), situation.today)
    if topic in ("buying", "planning") and rest.has("C") and (found := _application(rest, situation)):
        return Reading(found.intent, {**found.arguments, "also_asked": topic}, found.is_sure)
    return reading("decline_travel", is_sure=sentence.has(cues.OWN_WORDS) or situation.is_active, topic=topic)


def _procedure(sentence: Sentence, situation: Situation) -> Reading | None:
    matter = next((matter for matter, said in cues.EXPLAINED.items() if sentence.has(said)), None)
    if not matter or sentence.has("[CDISL]") or not sentence.has(rf"{words.QUESTION}|多久|多长|流程"):
        return None
    if not (
        sentence.has(cues.OWN_WORDS) or (situation.is_active and (situation.draft or matter != "applying"))
    ):
        return None
    is_other_field = matter == "purpose" and "purpose" not in situation.asked and not sentence.has("事由")
    return reading("explain_travel", matter="applying" if is_other_field else matter)


def _standing_data(sentence: Sentence, situation: Situation) -> Reading | None:
    if not cues.is_ours(sentence, situation) and not sentence.has("C[^,]*(?:酒店|住)"):
        return None
    if sentence.has(cues.PROFILE) and not sentence.has("C"):
        return reading("travel_profile")
    is_asked = sentence.has(
        rf"{words.QUESTION}|几[百十]|标准|政策|规定|限额|上限|超标|额度"
    ) and sentence.has(cues.POLICY)
    is_asked = is_asked or sentence.has(r"(?:酒店|住宿)[^,]*(?:以内|封顶|超[了不没吗过])")
    is_asked = is_asked and not sentence.has("(?:参加|事由|调研|学习)[^,]*(?:标准|政策|规定)")
    is_asked = is_asked or (not situation.draft and sentence.has("^[^D]*L(?:可以|行|超)[^,]*[吗不么]"))
    goes_on = situation.is_active and situation.last_tool == "travel_policy" and sentence.has("^那?去?C的?呢")
    return reading("travel_policy", question=sentence.original) if is_asked or goes_on else None


def _application(sentence: Sentence, situation: Situation) -> Reading | None:
    is_named = sentence.has(words.TRIP) and not sentence.has(
        rf"(?:{words.TRIP})(?:回来|报销|处|办|科)|{cues.OF_ANOTHER}|{cues.NOT}去?(?:{words.TRIP})"
    )
    if sentence.has(cues.OF_KIN) or (sentence.has(cues.LEISURE) and not sentence.has(words.PURPOSE)):
        return None
    is_another = sentence.has(cues.ANOTHER) or (
        situation.is_changing and is_named and sentence.has(cues.APPLIES)
    )
    seen = Situation(situation.today) if is_another else situation
    fields = fields_in(sentence, seen)
    said = fields.arguments
    if seen.draft:
        if sentence.has(cues.FOR_LATER):
            return None
        if not said and not is_named:
            return None
        is_aside = sentence.has(words.QUESTION) and not sentence.has(
            rf"{words.CHANGE}|S|可以|行[吗不]|{words.TRIP}"
        )
        if is_aside or (
            not fields.is_sure and not is_named and said.keys() == {"dates"} and not situation.is_active
        ):
            return None
        return reading("change_trip" if situation.is_changing else "apply_for_trip", fields.is_sure, **said)
    goes = sentence.has(cues.SETS_OUT) or (sentence.has("[去到飞]C") and "dates" in said)
    goes = goes or (
        {"destination", "dates", "purpose"} <= said.keys() and bool(find_cities(said["destination"]))
    )
    if not (is_named or (goes and not sentence.has(words.QUESTION)) or (is_another and situation.is_active)):
        return None
    is_sure = fields.is_sure
    # A province or an unknown city is asked back by the rules as well as by a model.
    is_sure = is_sure or (
        is_named and "destination" in said and sentence.has(rf"[去到][^,]+(?:{words.TRIP})L?$")
    )
    return reading("apply_for_trip", is_sure, is_another=is_another, **said)


def _doubt(sentence: Sentence, situation: Situation) -> Reading | None:
    """An answer that is neither a yes nor a no settles nothing, and the user is told so."""
    if not situation.is_active or len(sentence.text) > consent.LONGEST_ANSWER:
        return None
    if situation.is_choosing and consent.is_yes(sentence.original, "cancel"):
        return reading("choose_trip", is_sure=False, which=sentence.original)
    if situation.asked and sentence.has("不知道|不清楚|不确定|没[想定]|待定|事由|随便|都行"):
        return reading("change_trip", is_sure=False)
    if situation.asked and situation.draft and is_remark(sentence.text) and not sentence.has(words.QUESTION):
        return reading("change_trip", is_sure=False)
    if situation.draft and sentence.has("冲突") and sentence.has(words.QUESTION):
        return reading("confirm_travel", is_sure=False)
    if situation.act and not sentence.has("D") and consent.leans_to_yes(sentence.original, situation.act):
        return reading("confirm_travel", is_sure=False)
    if situation.act and sentence.has("D") and is_remark(sentence.text):
        return reading("hold_travel", is_sure=False)
    is_about_it = situation.act and sentence.has(
        "确[认定]|提交|取消|改|冲突|^(?:可以|好|行|对|是|先|嗯|不,|让我|我[先得再还])|别[撤退交急忙]|不急|不过|但是"
        "|应该|大概|也许|差不多|随便|如果|要是|的话|想一?想|考虑|再说|等一?[等下会]|稍等|商量|问[问一下]|请示"
    )
    return reading("hold_travel", is_sure=False) if is_about_it else None
