"""The name of a place that the campus lacks is not marked, and the reader may take it for something else."""

import re
from dataclasses import replace

from assistant.language.reading import Part, Reading
from assistant.skills.navigation.reading.framing import DOUBTFUL

# What follows 心理咨 in 心理咨询室, but not 补办 in 补办去哪个中心.
_REST_OF_A_NAME = re.compile(r"(?:(?![去到在哪的是找要得回])[一-鿿]){0,2}?(?:[室厅馆]|中心)")
_WHERE_IS = re.compile(r"(?:请问)?(?P<name>[一-鿿]{2,10}?[室厅馆])在哪[里儿]?[啊呀呢]?\W*")


def with_names_whole(reading: Reading) -> Reading:
    """心理咨询室 is no deed, and 阶梯教室在哪 does not ask what kind of room it is."""
    if reading.intent == "describe_place" and (asked := _WHERE_IS.fullmatch(reading.text)):
        return _walk_to(reading, *asked.span("name"))
    deeds = reading.of("deed", "purpose") if reading.skill == "navigation" else ()
    if len(deeds) == 1 and (rest := _REST_OF_A_NAME.match(reading.text, deeds[0].end)):
        start, end = deeds[0].start, rest.end()
        if not any(span.start < end and start < span.end for span in reading.spans):
            return _walk_to(reading, start, end)
    return reading


def _walk_to(reading: Reading, start: int, end: int) -> Reading:
    """A question about the place's hours or phone stays that."""
    others = [part for part in reading.parts if part.end <= start or end <= part.start]
    spans = tuple(span for span in reading.spans if start <= span.start and span.end <= end)
    parts = sorted([*others, Part("to", reading.text[start:end], start, end, spans)], key=lambda it: it.start)
    intent = "navigate" if reading.intent in ("find_service", "describe_place") else reading.intent
    # The name's ending settles what the reader was in doubt about.
    sure = max(reading.confidence, DOUBTFUL)
    return replace(reading, intent=intent, parts=tuple(parts), confidence=sure, detail_confidence=sure)
