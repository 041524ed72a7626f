"""Answers to what people say along the way. None of them loses the trip without saying so."""

from collections.abc import Callable
from dataclasses import replace

from assistant.skill_protocol import Answer
from assistant.skills.navigation.conversation.arguments import Remark
from assistant.skills.navigation.conversation.flow import Flow
from assistant.skills.navigation.replies import buttons
from assistant.skills.navigation.replies.clauses.typography import sentences, tidy
from spaces.translation import gettext as _
from spaces.translation import pgettext


def _arrived(flow: Flow) -> Answer:
    trip, voice = flow.trip, flow.voice
    place = trip.place(flow.context, "to")
    if not place:
        return _led_by(_("好的。"), flow.advance())
    trip.ends["to"].said_at = flow.context.now.timestamp()
    trip.awaiting, trip.choosing, trip.has_arrived = None, False, True
    text = _("好的，{you}已到{place}。接下来再问路，我就从这里算起。")
    return flow.answer("info", tidy(voice.say(text, place=voice.name(place))))


def _lost(flow: Flow) -> Answer:
    trip = flow.trip
    trip.ends.pop("from", None)
    if "to" in trip.ends and trip.ends["to"].has_failed:
        trip.ends, trip.purpose = {}, {}
    if flow.position is not None:
        flow.start_at_position()
        return _led_by(_("别着急，我按手机定位重新指路。"), flow.advance())
    return _led_by(_("别着急，看看身边的门牌或楼名，我重新指路。"), flow.advance())


def _ask_lift(flow: Flow) -> Answer:
    answer = flow.advance()
    route = answer.state["route"] or answer.state["approach"]
    if not (route and route["reachable"] and route["segments"]):
        return _led_by(_("有了完整的路线，才知道有没有电梯。"), answer)
    answer = replace(answer, outcome="info") if answer.outcome == "route" else answer
    modes = {segment["vertical_mode"] for segment in route["segments"]} | {route["vertical_mode"]}
    part = _("这条路线") if answer.state["route"] else _("地图上有的这一段")
    if steps := _steps(modes):
        answer.state["answers"] = [_(buttons.STEP_FREE), *answer.state["answers"]]
        if "elevator" in modes:
            lead = _("{part}有电梯，但也要走{steps}；不方便的话可以改走无障碍路线。")
        else:
            lead = _("{part}不经过电梯，要走{steps}；不方便的话可以改走无障碍路线。")
    elif "elevator" in modes:
        lead = _("{part}有电梯，不用爬楼。")
    else:
        lead = (
            _("{part}不经过电梯。") if route["floor_change"] else _("{part}用不到电梯。沿途也没有标出台阶。")
        )
    return _led_by(lead.format(part=part, steps=steps), answer)


def _steps(modes: set[str]) -> str:
    if "escalator" not in modes:
        return pgettext("to take", "楼梯") if "stairs" in modes else ""
    return _("楼梯和扶梯") if "stairs" in modes else pgettext("to take", "扶梯")


def _thanks(flow: Flow) -> Answer:
    return flow.answer("info", _("好的，还要找路随时问我。"))


def _wait(flow: Flow) -> Answer:
    lead = _("好的，不着急，想好了再告诉我。")
    return _led_by(lead, flow.advance()) if flow.trip.awaiting else flow.answer("info", lead)


def _no(flow: Flow) -> Answer:
    if flow.trip.awaiting or not flow.trip.ends:
        return _led_by(_("好的。"), flow.advance())
    answer = flow.answer("info", flow.voice.say(_("是起点还是终点不对？{you}也可以直接说正确的地点。")))
    return replace(answer, state={**answer.state, "answers": buttons.other_ends()})


def _drop(flow: Flow) -> Answer:
    """A start that is known and a wish for a step-free route hold for the next walk."""
    trip = flow.trip
    trip.ends = {"from": trip.ends["from"]} if trip.place(flow.context, "from") else {}
    trip.awaiting, trip.choosing, trip.has_route, trip.has_arrived = None, False, False, False
    trip.purpose = {}
    return flow.answer("info", _("好的，这一趟先不去了。还要找路随时问我。"))


def _led_by(lead: str, answer: Answer) -> Answer:
    return replace(answer, reply=sentences(lead, answer.reply))


ANSWERS: dict[Remark, Callable[[Flow], Answer]] = {
    "arrived": _arrived, "lost": _lost, "ask_lift": _ask_lift, "thanks": _thanks, "wait": _wait, "no": _no,
    "drop": _drop,
}  # fmt: skip
