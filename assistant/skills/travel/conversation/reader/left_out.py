"""What a message says of a trip that does not go into the order, so that the reply can say so."""

import re

from assistant.language.reading import Reading
from assistant.language.spans import Kind
from assistant.language.text import NUMBER, simplified
from assistant.skills.travel.conversation.wording.scope import Unrecorded

_CODE = "(?:[a-z][a-z0-9]|[0-9][a-z]|[gdcztk]) ?[0-9]{1,4}(?![0-9a-z])"
# 坐 CA1234, G7 次, MU5101 航班; not the name of a meeting, such as AI2038.
_TICKET_NUMBER = re.compile(
    rf"(?:[坐乘搭]的?|航班号?|车次|高铁|动车|火车|飞机)[是为: ]*{_CODE}"
    rf"|(?<![0-9a-z]){_CODE} ?(?:次|航班|那?班)"
)
_TRANSPORT = re.compile("飞机|航班|机票|高铁|动车|火车|车票|大巴|自驾|开车|[经商公][济务]舱|[一二]等座")
_BUDGET = re.compile(rf"(?:预算|经费|费用|花费)\D{{0,4}}?{NUMBER}")


def unrecorded_in(reading: Reading, purpose: str) -> list[Unrecorded]:
    """What stands in the purpose is recorded: 高铁项目验收."""
    text, kept = simplified(reading.text), simplified(purpose)
    sums = [text[span.start : span.end] for span in reading.spans if span.kind == Kind.MONEY]
    said: dict[Unrecorded, list[str]] = {
        "transport": [*_TICKET_NUMBER.findall(text), *_TRANSPORT.findall(text)],
        "budget": [*sums, *_BUDGET.findall(text)],
    }
    if "also:buying" in reading.flags:
        # The reply declines to buy tickets, which says enough.
        del said["transport"]
    return [matter for matter, found in said.items() if any(words not in kept for words in found)]


def unused_day_in(reading: Reading) -> str:
    """A day that seems to be mentioned in passing, in a message that gives nothing else."""
    days = [span for span in reading.spans if span.kind == Kind.DATE and not span.value.problem]
    return reading.text[days[-1].start : days[-1].end] if days and not reading.parts else ""
