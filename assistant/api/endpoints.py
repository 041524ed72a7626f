from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from assistant.api import serializers
from assistant.api.streaming import EVENT_STREAM, event_stream
from assistant.conversations import (
    ConversationBusy,
    UnknownConversation,
    current_conversation,
    own_conversation,
    take_turn,
)
from assistant.skill_protocol import Event
from assistant.skill_registry import examples_for, skills_of
from assistant.turns.geometry import Geometry
from navigation.geometry.position_start import start_near
from spaces.api.errors import Unavailable
from spaces.api.geometry import blaming, coordinates_asked, position_given
from spaces.api.serializers import CrsQuerySerializer
from spaces.api.views import ApiView
from spaces.context import Context
from spaces.translation import Language, gettext
from spaces.translation import gettext as _
from spaces.translation.activation import speaking


class ChatView(ApiView):
    """One turn of a conversation. As an event stream, the last event holds the response."""

    _language: Language | None = None
    """The one that the request names. It holds for errors too."""

    @extend_schema(
        request=serializers.MessageSerializer,
        responses={
            (200, "application/json"): serializers.ChatResponseSerializer,
            (200, EVENT_STREAM): OpenApiTypes.STR,
        },
    )
    def post(self, request: Request) -> HttpResponseBase:
        body = request.data if isinstance(request.data, dict) else {}
        asked = body.get("language", request.query_params.get("language"))
        self._language = asked if asked in ("zh", "en") else None
        with speaking(self._language or self.context.language):
            return self._answer(request)

    def handle_exception(self, exc: Exception) -> Response:
        with speaking(self._language) if self._language else nullcontext():
            return super().handle_exception(exc)

    def _answer(self, request: Request) -> HttpResponseBase:
        given, context = self.arguments(serializers.MessageSerializer), self.context
        conversation_id, request_id = given.get("conversation_id") or "", given.get("request_id") or ""
        geometry, language = _geometry(context, given), given.get("language") or None

        def turn(listener: Callable[[Event], None] | None = None) -> dict[str, Any]:
            with _as_api_errors():
                return take_turn(
                    context, given["message"], conversation_id, request_id, listener, geometry, language
                )

        if EVENT_STREAM not in request.META.get("HTTP_ACCEPT", ""):
            return Response(turn())
        if conversation_id:
            with _as_api_errors():  # while a 404 can still be sent as a status
                own_conversation(context, conversation_id)
        return event_stream(turn)


def _geometry(context: Context, given: dict[str, Any]) -> Geometry | None:
    """A position that no walk could start at is refused before the turn, so that nothing is stored."""
    coordinates, position = coordinates_asked(context, given), position_given(context, given)
    if position is not None:
        with blaming("position"):
            start_near(context, position)
    return Geometry(coordinates, position) if coordinates else None


@contextmanager
def _as_api_errors() -> Iterator[None]:
    try:
        yield
    except UnknownConversation:
        raise NotFound(_("没有这个会话。")) from None
    except ConversationBusy:
        raise Unavailable from None


class CurrentConversationView(ApiView):
    """The caller's latest conversation, with its last 100 turns."""

    @extend_schema(parameters=[CrsQuerySerializer], responses=serializers.ConversationSerializer)
    def get(self, request: Request) -> Response:
        geometry = _geometry(self.context, self.arguments(CrsQuerySerializer))
        return Response(current_conversation(self.context, geometry))


class MeView(ApiView):
    """Who the token stands for, and their assistant."""

    @extend_schema(responses=serializers.MeSerializer)
    def get(self, request: Request) -> Response:
        role = self.context.role
        return Response(
            {
                "user": self.context.caller.user,
                "role": role.code,
                "role_name": gettext(role.name),
                "title": gettext(role.assistant_title),
                "skills": [skill.name for skill in skills_of(role)],
                "examples": examples_for(self.context),
            }
        )
