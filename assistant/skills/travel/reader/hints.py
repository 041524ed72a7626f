"""Messages that no other rule takes, but that name one of the user's orders or sound like a trip.

These readings only show an order or ask a question, and their weak claim leaves the turn to a surer skill.
"""

from assistant.language.cities import find_cities
from assistant.skills.travel.reader import cues
from assistant.skills.travel.reader import vocabulary as words
from assistant.skills.travel.reader.fields import fields_in
from assistant.skills.travel.reader.reading import Reading, Situation, reading
from assistant.skills.travel.reader.sentence import Sentence

_OF_AN_ORDER = (
    rf"{words.LOOK}|啥时候?|几[时点]|多久|来着|去哪|干嘛|干什么|安排|单|怎么?样|咋样|消息|结果|信儿|那事"
)
_OF_ORDERS = rf"(?:[的趟次I]|我)[^,]{{0,4}}(?:{words.RECORD})|几[个趟次]差"
_CALLED_OFF = "不(?:[用要办开]|参加)了|黄了|没戏|泡汤|不[能想打]算?去"
_OF_ITS_APPROVAL = "批|审|同意|通过|签字|驳回|过了"
_OF_ITS_BOOKINGS = rf"{words.BOOKING}|票|住哪|[订定]"


def about_an_order(sentence: Sentence, situation: Situation) -> Reading | None:
    if not cues.names_own_order(sentence, situation) or sentence.has(cues.LEISURE):
        return None
    is_asked, which = sentence.has(rf"{words.QUESTION}|{words.LOOK}|[没呢]$|还没|来着"), sentence.original
    if not is_asked and sentence.has(_CALLED_OFF):
        return reading("cancel_trip", is_sure=False, which=which)
    if is_asked and sentence.has(_OF_ITS_BOOKINGS):
        return reading("list_bookings", which=which)
    if is_asked and sentence.has(_OF_ITS_APPROVAL):
        return reading("show_approval", which=which)
    if sentence.has("I") or (is_asked and sentence.has(_OF_AN_ORDER)):
        return reading("list_trips", is_sure=sentence.has("I"), which=which)
    return None


def about_orders(sentence: Sentence, situation: Situation) -> Reading | None:
    """A question that says 出差 and tells of no new trip starts no application."""
    is_asked = sentence.has(rf"{words.QUESTION}|{words.LOOK}|I|找[一下找]|谁") and sentence.has(_OF_ORDERS)
    is_new = sentence.has(rf"(?:{cues.APPLIES}|{cues.SETS_OUT}|{cues.ANOTHER})") and not sentence.has(
        "I|过的|[那这][趟次]"
    )
    is_new = is_new or (
        sentence.has("[去到飞][^,]{0,3}C") and sentence.has("D") and not sentence.has(words.QUESTION)
    )
    if (
        situation.draft
        or is_new
        or not is_asked
        or sentence.has(rf"{cues.OF_ANOTHER}|{cues.LEISURE}|怎么|如何")
    ):
        return None
    tool = "show_approval" if sentence.has("到[谁哪]|在谁") else "list_trips"
    return reading(tool, is_sure=sentence.has("I"), which=sentence.original)


def a_likely_trip(sentence: Sentence, situation: Situation) -> Reading | None:
    """Another city with a day or with work to do there."""
    if situation.draft or sentence.has(
        rf"{cues.LEISURE}|{words.QUESTION}|{cues.OF_ANOTHER}|{cues.OF_KIN}|[不没别]去|去过|[吃喝逛]"
    ):
        return None
    said = fields_in(sentence, situation).arguments
    goes = sentence.has("(?:[去到飞赴跑]|前往)一?趟?C")
    signs = goes + ("dates" in said) + ("purpose" in said) + sentence.has("[DL][^,]{0,3}[回返]")
    if find_cities(said.get("destination", "")) and signs > 1:
        return reading("apply_for_trip", is_sure=False, **said)
    return None
