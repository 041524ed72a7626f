"""The language in which a turn is answered."""

from assistant.language.consent import consent_in
from assistant.language.english.detection import is_a_sentence, written_in
from assistant.models import Conversation
from spaces.context import Context
from spaces.resolving import MAX_QUERY_LENGTH
from spaces.translation import Language

_KEY = "language"


def language_for(context: Context, conversation: Conversation, text: str) -> Language:
    """That of the message, else the conversation's, else the request's."""
    written = written_in(text)
    if not conversation.turn_count:
        return written or context.language
    before: Language = conversation.memory.get(_KEY, "zh")
    return written if written and written != before and _is_a_change(context, text, written) else before


def remember(conversation: Conversation, language: Language) -> None:
    if language == "zh":
        conversation.memory.pop(_KEY, None)
    else:
        conversation.memory[_KEY] = language


def _is_a_change(context: Context, text: str, written: Language) -> bool:
    """A yes, a no or a name is often given in the other language: the signs are Chinese."""
    if written == "zh":
        names = context.snapshot.directory.names
        return len(text) > MAX_QUERY_LENGTH or not names.match(text, context.role.audiences).places
    consent = consent_in(text)
    return is_a_sentence(text) and not (consent.agrees_to or consent.refuses)
