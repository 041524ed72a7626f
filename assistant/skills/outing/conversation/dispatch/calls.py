"""Turns the reading of a message into one tool call, in the light of the plan in hand."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from assistant.language.consent import LAST
from assistant.language.reading import SURE, Reading
from assistant.language.spans import Kind, Span
from assistant.language.text import simplified
from assistant.skill_protocol import Claim, ToolCall, Turn
from assistant.skills.outing.conversation.dispatch.claims import NAME, QUESTION, claimed
from assistant.skills.outing.conversation.dispatch.heard import Heard
from assistant.skills.outing.conversation.reader.diets import denies_a_need
from assistant.skills.outing.conversation.reader.frames import Wish
from assistant.skills.outing.conversation.reader.names import named, segment_in, stops_meant
from assistant.skills.outing.conversation.reader.party import is_hearsay
from assistant.skills.outing.conversation.reader.wishes import (
    unclaimed,
)
from assistant.skills.outing.conversation.state.memory import HAS_BOOKED, Memory, is_planning, state_of
from assistant.skills.outing.models import Booking
from assistant.skills.outing.planning.rules import words_matching
from assistant.skills.outing.planning.values import EAT, EXTRA
from assistant.skills.outing.records.bookings import bookings_of
from assistant.skills.outing.records.catalogue import venues_for
from assistant.turns.understanding import frame, reading_for, understand
from spaces.context import Context

WORTH_A_GUESS = 0.6
"""Below this confidence no card is taken or turned down."""
_NO_CHANGE = re.compile("[不别][用想]?[改换动]")
_ONLY_THESE = re.compile("只(?:去|保?留)(?!.*(?:[吗呢?？]|怎么|多[少久远]|的话))")
_ALL_BUT = re.compile("除了|只|其[他它余]|别的|剩下")
_THE_REST_STAYS = re.compile("(?:其[他它余]|别|剩下)的?都?(?:[不别][用要]?[动变]|留着|保留|照旧)")
_CONDITIONS = ("party", "joins", "leaves", "begin", "end", "each", "total", "budget")
_VALUES = (Kind.COUNT, Kind.AGE, Kind.MONEY)
_LAUGHTER = re.compile("^[哈嘿呵嘻]+$")


def mark(context: Context, text: str) -> Iterator[Span]:
    said = simplified(text)
    for venue in venues_for(context):
        if venue.name and (start := said.find(simplified(venue.name))) >= 0:
            yield Span(Kind.VENUE, start, start + len(venue.name), venue.name)


def read(turn: Turn) -> ToolCall | None:
    turn = replace(turn, reading=reading_of(turn))
    if reading := claimed(turn, reading_of(turn)) or reading_for(NAME, turn, state_of):
        # A place alone at a card is a question about the way.
        is_a_place = [(s.kind, s.end - s.start) for s in reading.spans] == [(Kind.PLACE, len(turn.text))]
        is_at_a_card = turn.memory.get("stage") in ("card", "ready")
        return (
            None
            if is_a_place and is_at_a_card and reading.of("from", "to")
            else _Dispatch(turn, reading).call()
        )
    if call := _asked_again(turn):
        return call
    if is_planning(turn) and (reading_of(turn).state, reading_of(turn).intent) == ("nav_route", "yes"):
        return ToolCall("show_outing")
    if turn.is_active and is_planning(turn):
        aside = (
            "question" if QUESTION.search(turn.text) else "thanks" if _LAUGHTER.match(turn.text) else "unread"
        )
        wish = Heard(turn, reading_of(turn)).wish
        if wish.has_needs:
            needs = Wish(diets=wish.diets, unchecked=wish.unchecked)
            return ToolCall("plan_outing", {"wish": needs}, Claim.NONE)
        if aside == "unread" and _holds_a_value(reading_of(turn)):
            aside = "unclear"
        return ToolCall("keep_outing", {"aside": aside}, Claim.NONE)
    return None


def _asked_again(turn: Turn) -> ToolCall | None:
    """After an aside, 确认 is for the cancellation that is still open. It gets the question again."""
    is_explicit = "确认" in simplified(turn.text) and turn.consent.allows("cancel")
    if not is_explicit or turn.memory.get("awaits") != "cancel":
        return None
    names = [each.name for each in _in_question(turn)]
    return ToolCall("cancel_outing", {"stop": "、".join(names)}) if names else None


def _in_question(turn: Turn) -> list[Booking]:
    """Those that the last question showed, and that are still held."""
    memory = Memory.recalled(turn)
    held = [each for key in memory.outings for each in bookings_of(turn.context, key)]
    return [each for each in held if each.confirmation in memory.in_question]


def _holds_a_value(reading: Reading) -> bool:
    """A number or an hour may well bear on the plan, unless the message is surely about something else."""
    is_an_hour = any(s.kind == Kind.CLOCK and not s.value.is_part_of_day for s in reading.spans)
    return reading.confidence < SURE and (is_an_hour or any(s.kind in _VALUES for s in reading.spans))


def reading_of(turn: Turn) -> Reading:
    return turn.reading or understand(turn.context, turn.text, state_of(turn) if turn.is_active else "")


class _Dispatch(Heard):
    """Chooses the tool by the intent and by how far the plan has come."""

    def call(self) -> ToolCall:
        memory, intent = self.memory, self.reading.intent
        if intent == "give_start":
            return self._to("plan_outing", wish=Wish(start=self.turn.text.strip(" 。.！!")))
        if self.is_prompt and (answer := self._to_a_question()):
            return answer
        if intent == "list_outings":
            if self.reading.confidence < WORTH_A_GUESS and memory.stage in ("card", "ready"):
                return self._to("keep_outing", aside="unclear")
            return self._to("list_outings")
        if aside := self._to_an_aside():
            return aside
        if intent == "show_stop_details" and self.stop and (walk := self._to_a_walk()):
            return walk
        if memory.stage in ("", "booked"):
            return self._without_a_draft()
        takes_the_card = intent == "accept_stop" and self.reading.confidence >= SURE
        if (self.wish.has_needs or self.wish.dropped_diets) and not (takes_the_card or intent == "swap_stop"):
            return self._to_a_need()
        return self._about_the_draft()

    def _to(self, tool: str, **arguments: Any) -> ToolCall:
        return frame(self.reading, tool, **arguments)

    def _to_cancelling(self, **arguments: Any) -> ToolCall:
        return self._to("cancel_outing", stop="、".join(self.stops), said=self.reference, **arguments)

    def _to_an_aside(self) -> ToolCall | None:
        reading, intent = self.reading, self.reading.intent
        if intent == "wait" and not reading.is_sure and is_hearsay(reading.text) and self.memory.card:
            return self._to("keep_outing", aside="unread")
        if intent in ("wait", "thanks", "drop", "show_outing") and self._changes_the_draft():
            return self._to("plan_outing", wish=self.wish)
        if intent in ("outing_terms", "thanks") or (intent == "wait" and not self.wish.has_needs):
            return self._to("keep_outing", aside=intent)
        return None

    def _changes_the_draft(self) -> bool:
        """稍等，好像是五个人 and 不用收尾了 hold a change, which counts for more than a doubtful intent."""
        if self.reading.confidence >= SURE or self.memory.stage not in ("card", "ready"):
            return False
        if self.reading.intent == "drop":
            return self.wish.skipped in ([EAT], [EXTRA])
        return any(part.spans for part in self.reading.of(*_CONDITIONS))

    def _to_a_need(self) -> ToolCall:
        """A diet that is taken back in doubt, and was never given, may well have been asked for."""
        dropped, held = self.wish.dropped_diets, set(self.memory.request.diets)
        is_all_it_says = replace(self.wish, lifts_budget=False) == Wish(dropped_diets=dropped)
        if is_all_it_says and held.isdisjoint(dropped) and not self.reading.is_sure:
            return self._to("keep_outing", aside="unclear")
        return self._to("plan_outing", wish=self.wish)

    def _to_a_question(self) -> ToolCall | None:
        """Of what to cancel, or of whether to exchange a booked stop."""
        awaits, intent, consent = self.memory.awaits, self.reading.intent, self.reading.consent
        if awaits not in ("which", "cancel", "swap"):
            return None
        is_agreed = ("book" if awaits == "swap" else "cancel") in consent.agrees_to
        is_agreed = is_agreed or (awaits == "swap" and consent.says_to_exchange)
        if awaits == "cancel" and not is_agreed and self._spares_a_stop():
            return self._to_cancelling()
        if awaits == "cancel" and not is_agreed and self._only_reassures():
            return self._to("cancel_outing")
        keeps_the_old = intent in ("no", "wait", "drop") or "previous" in self.reading.flags
        # 行，不用改了 is a yes to a whole plan, and here a no.
        wants_no_change = intent != "cancel_outing" and _NO_CHANGE.search(self.reading.text)
        if wants_no_change or (not is_agreed and (keeps_the_old or consent.refuses)):
            return self._to("keep_outing", aside="wait")
        if awaits == "swap":
            is_taken = is_agreed or intent in ("yes", "accept_stop", "book_outing")
            return self._to("book_outing") if is_taken else None
        if is_agreed or intent in ("yes", "pick", "cancel_outing"):
            call = self._to_cancelling()
            return replace(call, claim=Claim.FULL) if is_agreed else call
        return None

    def _spares_a_stop(self) -> bool:
        """Asked about the whole outing, 吃饭留着 leaves the question open for the other stops."""
        is_of_all = len(self.memory.in_question) == len(self.shown) > 1
        return is_of_all and 0 < len(stops_meant(self.reference.kept, self.shown)) < len(self.shown)

    def _only_reassures(self) -> bool:
        """Asked about the dinner, 好，第一站留着 and 对，别的不动 add no stop to the question."""
        text, kept = self.reading.text, stops_meant(self.reference.kept, self.shown)
        asked = {each.venue_code for each in _in_question(self.turn)}
        is_another_kept = kept and asked.isdisjoint(venue.id for venue in kept) and not _ALL_BUT.search(text)
        return bool(is_another_kept or _THE_REST_STAYS.search(text))

    def _to_a_walk(self) -> ToolCall | None:
        """从西门去第一站 asks the way, and moves no start."""
        starts, stage = self.reading.of("from"), self.memory.stage
        if not starts or stage not in ("card", "ready", "booked"):
            return None
        name = self.stop if stage == "booked" else self.name_of(self.stop) or self.stop
        return self._to("show_stop_details", name=name, start="".join(part.words for part in starts))

    def _without_a_draft(self) -> ToolCall:
        intent, wish = self.reading.intent, self.wish
        is_booked = self.memory.stage == "booked"
        has_bookings = is_booked or bool(self.turn.habits.get(HAS_BOOKED))
        if (
            intent == "cancel_outing"
            or (intent == "skip_stop" and has_bookings)
            or (intent == "drop" and is_booked)
            or (is_booked and self.reference.kept and _ONLY_THESE.search(self.turn.text))
        ):
            return self._to_cancelling()
        if intent == "swap_stop" and has_bookings:
            return self._to("swap_stop", name=self.stop, wish=wish)
        if intent == "show_stop_details" and not (wish.has_needs and is_booked):
            return self._to(
                "show_stop_details", name=self.stop if is_booked else self.stop and self.name_of(self.stop)
            )
        if intent == "book_outing" and not (wish.wanted or wish.has_time):
            return self._to("book_outing")
        if intent in ("plan_outing", "book_outing") or (wish.has_needs and is_booked):
            return self._to("plan_outing", wish=wish)
        if intent in ("yes", "no", "drop"):
            return self._to("keep_outing", aside="wait")
        if intent == "pick" and self.memory.outings:
            return self._to("list_outings")
        return self._to("show_outing")

    def _about_the_draft(self) -> ToolCall:
        reading, memory, intent = self.reading, self.memory, self.reading.intent
        name = self.name_of(self.stop) if self.stop else ""
        if intent in ("cancel_outing", "skip_stop") and self.reference.kept and not name:
            return self._to("keep_outing", aside="unclear")
        if intent == "cancel_outing" and name and not self.reference.days:
            intent = "skip_stop"
        if intent == "skip_stop" and not self.stop and reading.spans_of("which", Kind.DATE):
            intent = "drop"  # 周六那个不去了
        is_a_guess = reading.confidence < WORTH_A_GUESS and not re.search("[不别没算退撤]|取消", reading.text)
        if intent in ("drop", "cancel_outing") and is_a_guess:
            return self._to("keep_outing", aside="unclear")
        if intent in ("drop", "cancel_outing"):
            return self._to_cancelling(gives_up=intent == "drop")
        if intent == "pick" and (number := reading.position):
            return self._to("pick_outing_option", number=len(memory.options) if number == LAST else number)
        return self._to_what_is_missing() if memory.stage == "asking" else self._to_a_card(intent, name)

    def _to_what_is_missing(self) -> ToolCall:
        memory, wish, intent = self.memory, self.wish, self.reading.intent
        if intent == "yes" and len(memory.options) == 1:
            return self._to("pick_outing_option", number=1)
        if intent == "no":
            return self._to("keep_outing", aside="no")
        return self._to("plan_outing", wish=wish) if wish else self._to("show_outing")

    def _to_a_card(self, intent: str, name: str) -> ToolCall:
        reading, memory = self.reading, self.memory
        if "previous" in reading.flags and self.turn.is_active and (self._old_venue or not self.wish):
            return self._to("show_stop_details", name=self._old_venue or name, goes_back=True)
        if "enough" in reading.flags and memory.accepted:
            return self._to("skip_stop", and_the_rest=True)
        if intent in ("show_stop_details", "explain_stop"):
            if not name and any(span.start == 0 for span in unclaimed(reading, Kind.PLACE)):
                return self._to("keep_outing", aside="question")
            return (
                self._to(intent, name=name)
                if name or memory.card or reading.is_sure
                else self._to("show_outing")
            )
        is_a_guess = reading.confidence < WORTH_A_GUESS and not (self.wish or reading.consent.agrees_to)
        # Skipping and swapping may share the confidence, and both turn the named card down.
        is_a_no = intent in ("skip_stop", "swap_stop") and memory.card and name == memory.card.name
        if is_a_guess and not is_a_no and intent != "show_outing":
            return self._to("keep_outing", aside="unclear")
        if intent in ("yes", "accept_stop") and is_hearsay(reading.text):
            return self._to("keep_outing", aside="unread")
        is_a_choice = not name and any(option.name in self.wish.wanted for option in memory.options)
        if intent in ("skip_stop", "swap_stop", "no") and not is_a_choice:
            return self._turned_down(intent, name)
        if intent == "finish_outing" and self.wish:
            return self._to(intent, wish=self.wish)
        if intent in ("show_outing", "finish_outing"):
            return self._to(intent)
        return self._taken(intent, name)

    @property
    def _old_venue(self) -> str:
        """The one that was turned down, if the wish only names it: 还是刚才那个陶艺吧."""
        wanted, gone = self.wish.wanted, [v for v in self.venues if v.id in self.memory.rejected]
        names = [venue.name for venue in gone if words_matching(venue, wanted)]
        return names[0] if names and self.wish == Wish(wanted=wanted) else ""

    def _turned_down(self, intent: str, name: str) -> ToolCall:
        wish, meant = self.wish, stops_meant("、".join(self.stops), self.shown)
        if intent == "skip_stop" and len(meant) > 1:
            return self._to("plan_outing", wish=replace(wish, skipped=[venue.segment for venue in meant]))
        if wish.leaning and not name and not wish.skipped:
            return self._to("plan_outing", wish=wish)
        if intent == "skip_stop" and not name and (segment := segment_in(self.stop)):
            wish = replace(wish, skipped=[segment])
        if not name and (wish.skipped or (wish and (self.stop or not self.memory.card))):
            return self._to("plan_outing", wish=wish)
        if not name and (self.stop or not self.memory.card):
            return self._to("keep_outing", aside="no")
        # In doubt, a no to the card's venue is no reason to drop its part of the outing.
        is_in_doubt = self.memory.card and name == self.memory.card.name and self.reading.confidence < SURE
        if intent == "skip_stop" and not is_in_doubt:
            return self._to("skip_stop", name=name)
        return self._to("swap_stop", name=name, wish=wish)

    def _taken(self, intent: str, name: str) -> ToolCall:
        """A yes, a choice or a wish, any of which may name a venue."""
        memory, wish = self.memory, self.wish
        options = [option.name for option in memory.options]
        offered = [*options, *([memory.card.name] if memory.card else [])]
        if intent == "plan_outing" and wish:
            name = ""  # 晚饭不吃了 names the card, and does not take it
        if intent in ("accept_stop", "pick") and not name:
            name = named(self.reading.without("want", "avoid", "diet"), offered) or ""
        if len(wish.wanted) == 1 and wish == Wish(wanted=wish.wanted):
            name = wish.wanted[0] if wish.wanted[0] in offered else name
        if name in options or (name in offered and intent != "accept_stop"):
            return self._to("pick_outing_option", name=name)
        if name and name not in [*offered, *(stop.name for stop in memory.accepted)]:
            return self._to("plan_outing", wish=replace(wish, wanted=[name]))
        if intent == "book_outing" and not wish.wanted:
            return self._to("book_outing")
        if intent == "yes" and not self.is_prompt:
            return self._to("show_outing")
        if intent in ("yes", "accept_stop") and (memory.card or not wish):
            return self._to("accept_stop", wish=wish) if memory.card else self._to("book_outing")
        if wish or not self.turn.is_active:
            return self._to("plan_outing", wish=wish)
        aside = "thanks" if denies_a_need(self.reading.text) else "unclear"
        return ToolCall("keep_outing", {"aside": aside}, Claim.PARTIAL)
