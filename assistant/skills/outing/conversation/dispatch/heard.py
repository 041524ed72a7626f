"""What a message wishes and points at, in the light of the plan in hand."""

import re
from dataclasses import replace
from datetime import timedelta
from functools import cached_property

from django.utils import timezone

from assistant.language.consent import LAST, position_in
from assistant.language.reading import Reading
from assistant.language.spans import Kind
from assistant.language.text import simplified
from assistant.skill_protocol import Turn
from assistant.skills.outing.conversation.reader.frames import Reference, Wish
from assistant.skills.outing.conversation.reader.names import RUN, kept_in, name_parts, named, stops_meant
from assistant.skills.outing.conversation.reader.party import with_a_companion
from assistant.skills.outing.conversation.reader.repairs import repaired
from assistant.skills.outing.conversation.reader.times import (
    counted_from,
    moves_the_meal,
    near_the_old_start,
    within,
    without_busy_days,
)
from assistant.skills.outing.conversation.reader.wishes import (
    brings_the_meal_back,
    read_reference,
    read_wish,
    unclaimed,
)
from assistant.skills.outing.conversation.state.memory import Memory, is_planning
from assistant.skills.outing.conversation.state.request import PARENTS
from assistant.skills.outing.conversation.wording import buttons
from assistant.skills.outing.planning.values import EAT, Venue
from assistant.skills.outing.records.catalogue import venues_for

_VAGUE_STOP = re.compile("[那一]?[个家]?(?:地方|活动|项目|站|店)?")


class Heard:
    """One message, beside what is on show."""

    def __init__(self, turn: Turn, reading: Reading) -> None:
        self.turn, self.memory = turn, Memory.recalled(turn)
        self.is_prompt = turn.is_active and self.memory.answered_at == turn.number - 1
        self.venues = venues_for(turn.context)
        self.reading = repaired(reading, self.venues)
        if self.memory.stage not in ("", "asking") and "another" not in reading.flags:
            self.reading = without_busy_days(self.reading)
            if self.memory.request.party.counted()[0] > PARENTS:
                self.reading = with_a_companion(self.reading)
        if reading.intent == "no" and self.reading.of("no") and self.reading.of("leave", "begin", "from"):
            self.reading = replace(self.reading, intent="plan_outing")

    @cached_property
    def wish(self) -> Wish:
        memory, today = self.memory, self.turn.context.now.date()
        is_shown = memory.stage not in ("", "asking") and "another" not in self.reading.flags
        wish = read_wish(self.reading, today, self.venues, is_shown, memory.awaits)
        period = memory.request.when.period_in_mind(today) if wish.day and not wish.is_another else None
        if period and (day := within(period, self.reading, today)):
            wish.day, wish.last_day = day.first, day.last
        is_untimed = not (is_shown or wish.first or wish.part or wish.day not in (None, today))
        if is_untimed and (soon := counted_from(self.turn.context.now, self.reading.text)):
            wish.day, wish.first, wish.is_now, wish.shift_minutes = soon.date(), soon.time(), False, 0
        if is_shown and memory.request.window and not (wish.day or wish.last):
            old = timezone.localtime(memory.request.window[0])
            wish.first = near_the_old_start(wish.first, self.reading.text, old)
        meal = next((stop for stop in (memory.card, *memory.accepted) if stop and stop.segment == EAT), None)
        if meal and wish.shift_minutes and moves_the_meal(self.reading.text):
            moved = timezone.localtime(meal.starts_at) + timedelta(minutes=wish.shift_minutes)
            return replace(wish, shift_minutes=0, meal_at=moved.time())
        if is_shown and EAT in memory.skipped and brings_the_meal_back(self.reading, wish):
            return replace(wish, only=[], named_segments=[EAT])
        is_of_this_plan = self.reading.of("which", "joins", "leaves", "diet") and not wish.is_another
        if memory.stage == "booked" and is_of_this_plan and wish.day == memory.request.when.day:
            return replace(wish, day=None, last_day=None)  # 周六我婆婆也去
        if memory.stage == "booked" and wish.has_time and not wish.is_a_change:
            anew = read_wish(self.reading, today, self.venues)
            is_moved = wish.shift_days or wish.shift_minutes or wish.more_minutes or wish.busy_at
            # 七点才能到 names no day, so it is about the day that is booked.
            is_moved = is_moved or (is_shown and wish == Wish(first=wish.first, last=wish.last))
            return wish if is_moved else replace(anew, is_another=True)
        return wish

    @property
    def stop(self) -> str:
        """The words for the first stop that is named."""
        return next(iter(self.stops), "")

    @cached_property
    def stops(self) -> list[str]:
        text, kept = self.reading.text, range(*kept_in(self.reading.text))
        # The network may miss the start of 头一个地方, or of 收尾.
        runs = [run for run in RUN.finditer(text) if run.start() not in kept]
        said = [run[0] for run in runs] + [
            text[max(part.start - 3, 0) : part.end] if _is_cut_short(part.words) else part.words
            for part in self.reading.of("stop")
            if part.start not in kept and part.end - 1 not in kept
            if not any(run.start() <= part.start and part.end <= run.end() for run in runs)
        ]
        said += [span.value for span in self.reading.spans_of("which", Kind.VENUE)]
        said += [span.value for span in unclaimed(self.reading, Kind.VENUE) if span.start not in kept]
        return said or self._stops_by_part()

    def _stops_by_part(self) -> list[str]:
        """The network knows no venue, so it may see no stop in 折纸不去了."""
        reference, is_called_off = self.reference, self.reading.intent in ("cancel_outing", "drop")
        if not is_called_off or self.memory.stage != "booked" or reference.kept or reference.is_all:
            return []
        text = simplified(self.reading.text)
        return [venue.name for venue in self.shown if any(it in text for it in name_parts([venue.name]))]

    @cached_property
    def reference(self) -> Reference:
        said = read_reference(self.reading, self.turn.context.now.date())
        is_idle = self.reading.state in ("fresh", "outing_booked") and not is_planning(self.turn)
        return replace(said, is_the_command=is_idle and self.turn.text.strip(" 。.！!") == buttons.COMMAND)

    @cached_property
    def shown(self) -> list[Venue]:
        """The venues of the draft, in their order."""
        memory, by_id = self.memory, {venue.id: venue for venue in self.venues}
        saved = sorted([*memory.accepted, *filter(None, [memory.card])], key=lambda stop: stop.starts_at)
        return [by_id[stop.venue_id] for stop in saved if stop.venue_id in by_id]

    def name_of(self, words: str) -> str:
        """Of the stop or the alternative that the words mean, or else of any venue that they name in full."""
        memory, shown = self.memory, self.shown
        options = [option.name for option in memory.options]
        if any(venue.name == words for venue in self.venues):
            return words
        # With no list on show, 第一个换掉 is about the first stop.
        of_stops = ("skip_stop",) if memory.lists_options else ("skip_stop", "swap_stop")
        is_of_a_stop = self.reading.intent in of_stops or re.search("[站段]", words)
        if options and (number := position_in(words)) and not is_of_a_stop:
            return options[-1] if number == LAST else "".join(options[number - 1 : number])
        name = named(words, [*options, *(venue.name for venue in shown)])
        return name or next((venue.name for venue in stops_meant(words, shown)), "")


def _is_cut_short(stop: str) -> bool:
    return len(stop) == 1 or bool(_VAGUE_STOP.fullmatch(stop))
