"""A plan that is being confirmed card by card. It shows whatever comes next, and writes nothing."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.skill_protocol import Answer
from assistant.skills.outing.conversation.state.exchange import Exchange
from assistant.skills.outing.conversation.state.memory import Option, SavedStop
from assistant.skills.outing.conversation.steps.cards import Cards
from assistant.skills.outing.conversation.wording import (
    adjustments,
    buttons,
    cautions,
    questions,
    stops,
    terms,
)
from assistant.skills.outing.planning.results import Candidate, Moved, Offer, RankedDown, SegmentSkipped
from assistant.skills.outing.planning.rules import position, words_matching
from assistant.skills.outing.planning.values import DELIVERY, SEGMENTS, Constraints, Stop
from assistant.skills.outing.records.campus_planner import Planner

CARD_ACTIONS = (buttons.ACCEPT, buttons.SWAP, buttons.DETAILS)


class Draft:
    def __init__(self, exchange: Exchange, constraints: Constraints) -> None:
        self.exchange, self.memory, self.constraints = exchange, exchange.memory, constraints
        self.context = exchange.context
        self.cards = Cards(Planner(self.context, constraints, self.memory.key), self.memory)
        self.accepted = [stop for saved in self.memory.accepted if (stop := saved.restored(self.context))]
        self.card = self.memory.card.restored(self.context) if self.memory.card else None

    @classmethod
    def of(cls, exchange: Exchange) -> "Draft | None":
        """None while the start or the time is missing."""
        request = exchange.memory.request
        if request.window and request.window[1] <= exchange.context.now:
            request.window = None
        constraints = request.constraints(exchange.context)
        return cls(exchange, constraints) if constraints else None

    @property
    def ways_out(self) -> list[str]:
        """The buttons for when nothing fits."""
        return [*[buttons.ANY_PRICE] * (self.constraints.budget is not None), *buttons.TIMES, buttons.GIVE_UP]

    def announce(self) -> None:
        """Says the constraints when they have changed, and each default once."""
        exchange, constraints = self.exchange, self.constraints
        facts = terms.facts(constraints, self.context.now, self.memory.request.unchecked)
        summary, before = terms.summary(facts), self.memory.facts
        self.memory.facts = facts
        if summary != self.memory.summary:
            self.memory.summary, self.memory.unfilled = summary, []
            assumed = list(filter(exchange.is_news, terms.defaults(self.memory.request, constraints)))
            exchange.turn.emit("stage", questions.UNDERSTOOD, stage="intent")
            exchange.say(terms.summary(facts, before) + (terms.defaults_taken(assumed) if assumed else ""))
        offered = {
            word for venue in self.cards.around.venues for word in words_matching(venue, constraints.wanted)
        }
        if missing := list(filter(exchange.is_news, sorted(constraints.wanted - offered))):
            exchange.say(terms.unmatched(missing))

    def settle_on(self, chosen: Sequence[Stop]) -> None:
        """Keeps those that still fit, and says why the others do not."""
        checked = self.cards.planner.recheck(chosen)
        self.accepted = list(checked.stops)
        for gone in checked.dropped:
            if "no_room" in gone.faults:
                self.exchange.heal(*adjustments.filled_up(gone.stop.venue))
            elif "unwanted_segment" not in gone.faults:
                self.exchange.say(adjustments.dropped(gone))

    def remove(self, segment: str) -> None:
        self.settle_on([stop for stop in self.accepted if stop.venue.segment != segment])

    def resume(self) -> Answer:
        self.announce()
        self.settle_on(self.accepted)
        return self.go_on(keeps_card=True)

    def go_on(self, keeps_card: bool = False) -> Answer:
        """The next card, or the whole plan when no segment is open."""
        offer = self.cards.offer(self.accepted)
        if keeps_card and (kept := self.held(offer)):
            return self.show_card(offer, kept)
        if offer.candidates:
            return self.show_card(offer, self._recommended(offer) or self.cards.by_score(offer))
        self.report(offer, None)
        return self.show_plan()

    def held(self, offer: Offer) -> Candidate | None:
        """The present card, if it is still allowed and leaves as much room as the best."""
        if not self.card or self.card.venue.segment != offer.segment:
            return None
        own = self.cards.of_venue(self.accepted, self.card.venue.segment, self.card.venue.id)
        is_good = own and len(own.candidates[0].leaves_out) <= len(offer.candidates[0].leaves_out)
        return own.candidates[0] if own and is_good else None

    def fill(self) -> Answer:
        """Takes the present card and the best for every open segment."""
        while (offer := self.cards.offer(self.accepted)).candidates:
            chosen = self.held(offer) or self.cards.by_score(offer)
            self.report(offer, chosen)
            self.accepted = list(chosen.plan)
        self.report(offer, None)
        return self.show_plan()

    def report(self, offer: Offer, chosen: Candidate | None) -> None:
        self.memory.unfilled += offer.skipped
        for word, faults in self.cards.unmet(offer, self.accepted).items():
            self.exchange.say(self._once(adjustments.unmet(word, faults)))
        for change in offer.adjustments:
            if isinstance(change, RankedDown) and chosen:
                if chosen.stop.venue == change.venue:
                    continue
                change = replace(change, instead=chosen.stop.venue)
            if isinstance(change, Moved) and chosen and change.stop.venue != chosen.stop.venue:
                continue
            reason, trouble, remedy = adjustments.told(change)
            if self.exchange.is_news(trouble) or isinstance(change, SegmentSkipped):
                self.exchange.heal(reason, trouble, remedy)

    def show_card(self, offer: Offer, chosen: Candidate, *more: str, outcome: str = "card") -> Answer:
        stop, memory = chosen.stop, self.memory
        segment = stop.venue.segment
        self.exchange.turn.emit(
            "tool", questions.searched(SEGMENTS[segment], len(offer.candidates)), tool="search_venues"
        )
        self.report(offer, chosen)
        others = [each.stop for each in offer.candidates if each.stop.venue != stop.venue]
        self._remember(stop, others)
        memory.stage = "card"
        before = [each for each in self.accepted if position(each.venue.segment) < position(segment)]
        visited = [each.venue.name for each in before if each.venue.kind != DELIVERY]
        origin = visited[-1] if visited else self.constraints.start_name
        card = stops.card(self.context, stop, self.constraints, chosen.reasons, origin)
        caution = cautions.undeclared(memory.request, [stop.venue])
        memory.lists_options = outcome == "details"
        if memory.lists_options:
            listed = stops.alternatives(others, self.constraints.party)
            names = [each.venue.name for each in others]
            return self.exchange.answer(
                outcome, card, caution, *more, listed, actions=CARD_ACTIONS[:2], choices=names
            )
        return self.exchange.answer(
            outcome,
            *more,
            cautions.large_party(self.constraints.party, [stop.venue]),
            card,
            caution,
            stops.leaves_out(chosen.leaves_out) if chosen.leaves_out else "",
            stops.timeline(self.context, "已选好的：", self.accepted, self.constraints),
            self._once(stops.CARD_PROMPT) + self._once(stops.INVENTED * stop.venue.is_invented),
            actions=CARD_ACTIONS,
        )

    def show_plan(self) -> Answer:
        self._remember(None, ())
        self.memory.stage = "ready" if self.accepted else "stuck"
        if not self.accepted:
            self.memory.unfilled = []
            return self.exchange.answer(
                "nothing_fits", questions.NOTHING_FITS + adjustments.LOOSEN, actions=self.ways_out
            )
        return self.exchange.answer(
            "plan_ready",
            stops.timeline(self.context, "行程排好了：", self.accepted, self.constraints),
            terms.left_out(self.cards.left_out(self.accepted)),
            stops.total(self.accepted, self.constraints.party) + stops.NO_MONEY,
            cautions.undeclared(self.memory.request, [stop.venue for stop in self.accepted]),
            cautions.large_party(self.constraints.party, [stop.venue for stop in self.accepted]),
            stops.READY_PROMPT,
            actions=[buttons.BOOK],
        )

    def _recommended(self, offer: Offer) -> Candidate | None:
        if not (asked := self.exchange.recommended):
            return None
        found = next(
            (each for each in offer.candidates if asked in (each.stop.venue.id, each.stop.venue.name)), None
        )
        if not found:
            self.exchange.heal("ungrounded", *adjustments.MODEL_STRAYED)
        return found

    def _remember(self, card: Stop | None, others: Sequence[Stop]) -> None:
        memory = self.memory
        memory.accepted = [SavedStop.of(stop) for stop in self.accepted]
        memory.card, memory.awaits = SavedStop.of(card) if card else None, ""
        memory.options = [Option(id=stop.venue.id, name=stop.venue.name) for stop in others]

    def _once(self, text: str) -> str:
        return text if text and self.exchange.is_news(text) else ""
