"""The learned reader: from a marked message and the conversation's state to a `Reading`."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from math import exp
from pathlib import Path

import numpy as np

from assistant.language.consent import consent_in
from assistant.language.reader.network import scores
from assistant.language.reader.stored import Model
from assistant.language.reading import SURE, Part, Reading
from assistant.language.spans import Span, Token, tokens_of
from spaces.translation import Language

WEIGHTS: dict[Language, Path] = {
    "zh": Path(__file__).with_name("weights.npz"),
    "en": Path(__file__).with_name("english_weights.npz"),
}
FRESH = "fresh"
ROLE_CHANGE_COST = 3.0


@cache
def _shipped_model(language: Language) -> Model:
    return Model.load(WEIGHTS[language], language)


def shipped_model(language: Language = "zh") -> Model:
    """Each is loaded when its first message comes."""
    return _shipped_model(language)


def state_in_english(state: str) -> str:
    """The English reader knows no state of a skill that is in Chinese only."""
    return state if state.startswith("nav_") else FRESH


def read(text: str, spans: Sequence[Span], state: str = FRESH, model: Model | None = None) -> Reading:
    model = model or shipped_model()
    tokens = tokens_of(text, list(spans), model.language)
    state = state_in_english(state) if model.language == "en" else state
    ids = model.vocabulary.encode([token.text for token in tokens])[None]
    found = scores(np, model.weights, ids, np.array([model.states.index(state)]))
    intents, roles = _chances(found[0][0]).tolist(), _chances(found[1][0, 1:-1])
    flags, confidence = found[2][0].tolist(), max(intents)
    skill, _, label = model.intents[intents.index(confidence)].partition(".")
    intent, _, topic = label.partition(":")
    # Which side of a boundary a particle falls on matters little, so only blanks count for the confidence.
    blanks = [top for token, top in zip(tokens, roles.max(axis=-1).tolist(), strict=True) if token.span]
    talk = [token for token, none in zip(tokens, roles[:, 0].tolist(), strict=True) if none >= SURE]
    least_sure_flag = 1 / (1 + exp(-min(map(abs, flags))))
    return Reading(
        text,
        tuple(spans),
        consent_in(text),
        state,
        intent,
        topic,
        skill,
        parts=_parts(text, tokens, [model.roles[best] for best in _best_roles(tokens, roles)]),
        flags=frozenset([name for name, logit in zip(model.flags, flags, strict=True) if logit > 0]),
        confidence=confidence,
        detail_confidence=min([*blanks, least_sure_flag]),
        talk=frozenset(at for token in talk for at in range(token.start, token.end)),
        language=model.language,
    )


def _chances(logits: np.ndarray) -> np.ndarray:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


def _best_roles(tokens: list[Token], chances: np.ndarray) -> list[int]:
    """Words that touch take one role, unless two are far likelier: 松园 is not the start of 松园广场."""
    best, start = chances.argmax(axis=-1).tolist(), 0
    for at in range(1, len(tokens)):
        if not best[at - 1]:
            start = at
        elif best[at] and best[at] != best[at - 1]:
            end = next((later for later in range(at, len(best)) if best[later] != best[at]), len(best))
            likelihoods = np.log(chances[start:end] + 1e-9)
            together = likelihoods[:, 1:].sum(axis=0)
            apart = likelihoods[np.arange(end - start), best[start:end]].sum()
            if not (tokens[at - 1].span and tokens[at].span) and apart - together.max() < ROLE_CHANGE_COST:
                best[start:end] = [int(together.argmax()) + 1] * (end - start)
            else:
                start = at
    return best


def _parts(text: str, tokens: list[Token], roles: list[str]) -> tuple[Part, ...]:
    parts = []
    for role, run in groupby(zip(tokens, roles, strict=True), key=lambda pair: pair[1]):
        if role:
            own = [token for token, _ in run]
            start, end = own[0].start, own[-1].end
            parts.append(Part(role, text[start:end], start, end, tuple(t.span for t in own if t.span)))
    return tuple(parts)
