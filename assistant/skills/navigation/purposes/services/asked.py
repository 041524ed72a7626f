"""The need that a message speaks of. Needs are facts of each campus, so code looks them up."""

import re
from dataclasses import dataclass, replace

from assistant.language.marking import mark
from assistant.language.reading import Part, Reading
from assistant.language.spans import Kind
from assistant.skills.navigation.reading import marking
from spaces.context import Context
from spaces.resolver import normalise
from spaces.resolver.needs import NeedMatch, is_like_a_need

_ASKS_WHERE = re.compile(r"哪|什么地方|怎么|咋|如何|找谁|[想要]|\b(?:where|how|need|want)\b", re.IGNORECASE)
_WHERE_CAN = re.compile(r"(?:哪[里儿]?|地方)(?:可以|能)|[去上]哪|\bwhere (?:can|do)\b", re.IGNORECASE)
_QUESTION = re.compile(
    r"[开关锁]门|[开闭]馆|[上下]班|值班(?![台室])|开[放饭]|打烊|营业|午休|休息(?![室区])"
    r"|(?:办公|工作|服务|咨询)(?=时间|电话)|联[系络][到上]?|电话|号码|座机"
    r"|(?:介绍)+一?下?|简介|了解一?下?|[隶归]属|属于|负责|主管|提供"
)
_FRAME = re.compile(
    r"^我?[想要]|[0-9]{6,}|[,，]?[该要得能]?[去在到上]?(?:哪[里儿]?|什么地方|怎么|咋)(?:可以|能)?办理?$"
)


@dataclass(frozen=True, slots=True)
class Need:
    words: str
    match: NeedMatch


def need_in(context: Context, reading: Reading, said: str = "") -> Need:
    """The reader, or a model by `said`, tells where it stands. 寄快递 is never cut down to 快递."""
    text, needs, audiences = (
        reading.without("no", "from"),
        context.snapshot.directory.needs,
        context.role.audiences,
    )
    pointed = {at for part in reading.of("deed") for at in range(part.start, part.end)}
    pointed -= {at for it in reading.spans if it.kind == Kind.DATE for at in range(it.start, it.end)}
    if said and (start := text.find(said)) >= 0:
        pointed = set(range(start, start + len(said)))
    found, whole = needs.spans(text), needs.match(text, audiences)
    spans = [it for it in found if pointed & set(range(it.start, it.end))]
    if not spans and (len(pointed) < 2 or whole.is_all_said):
        spans, pointed = found, set() if found else pointed
    covered = pointed.union(*(range(it.start, it.end) for it in spans))
    words = _words(text, covered)
    # The sentence has more to go by, unless it also speaks of another need.
    is_about_it = len(spans) == len(found) and any(it.known for it in spans)
    # What lies between the thing and the verb is talk: 书快到期了去哪还.
    bare = "".join(char if at in covered else " " * text.isascii() for at, char in enumerate(text))
    return Need(words, whole if is_about_it or not words else needs.match(bare.strip(), audiences))


def is_plainly_asked(text: str, match: NeedMatch) -> bool:
    """校园卡丢了 asks for a service. 我的快递到哪了 and 今天去报销了好累 only touch on one."""
    is_a_deed = is_like_a_need(text) or normalise(match.service) in normalise(text)
    return bool(match.places and is_a_deed and (match.is_all_said or _ASKS_WHERE.search(text)))


def asks_where(text: str) -> bool:
    return bool(_WHERE_CAN.search(text))


def without_question(context: Context, reading: Reading) -> Reading:
    """With commas for the words that ask, which would pass for a part of the name: 超市关门."""
    known = {
        at for it in reading.spans if it.kind == Kind.PLACE and it.value for at in range(it.start, it.end)
    }
    text = _QUESTION.sub(
        lambda found: found[0] if known & set(range(*found.span())) else "," * len(found[0]), reading.text
    )
    if text == reading.text:
        return reading
    spans = mark(text, context.now.date(), marking.mark(context, text))
    parts = []
    for part in reading.parts:
        if kept := re.search("[^,]+", text[part.start : part.end]):
            start, end = part.start + kept.start(), part.start + kept.end()
            inside = tuple(it for it in spans if start <= it.start and it.end <= end)
            parts.append(Part(part.role, kept[0], start, end, inside))
    return replace(reading, text=text, spans=tuple(spans), parts=tuple(parts))


def _words(text: str, covered: set[int]) -> str:
    """The user's own, from the first to the last, so that they read well in a reply and on the dashboard."""
    return _FRAME.sub("", text[min(covered) : max(covered) + 1]).strip() if covered else ""
