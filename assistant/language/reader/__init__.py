"""The learned reader: from a marked message and the conversation's state to a `Reading`."""

from collections.abc import Sequence
from functools import cache, lru_cache, reduce
from itertools import compress, groupby
from math import exp
from pathlib import Path
from typing import NamedTuple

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
WORDINGS_KEPT, LONGEST_WORDING_KEPT = 1024, 16


class _Labels(NamedTuple):
    """What the networks make of a wording. The lists have an item for each token."""

    intent: str
    roles: list[str]
    flags: frozenset[str]
    confidence: float
    detail_confidence: float
    is_talk: list[bool]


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
    labelled = _labels_kept if len(tokens) <= LONGEST_WORDING_KEPT else _labels
    words, blanks = tuple([token.text for token in tokens]), tuple([bool(token.span) for token in tokens])
    labels = labelled(model, state, words, blanks)
    skill, _, label = labels.intent.partition(".")
    intent, _, topic = label.partition(":")
    return Reading(
        text,
        tuple(spans),
        consent_in(text),
        state,
        intent,
        topic,
        skill,
        parts=_parts(text, tokens, labels.roles),
        flags=labels.flags,
        confidence=labels.confidence,
        detail_confidence=labels.detail_confidence,
        talk=frozenset(at for it in compress(tokens, labels.is_talk) for at in range(it.start, it.end)),
        language=model.language,
    )


def _labels(model: Model, state: str, words: tuple[str, ...], blanks: tuple[bool, ...]) -> _Labels:
    """`words` are the tokens' texts, and `blanks` says which of them stand for spans."""
    ids, state_id = model.vocabulary.encode(words)[None], np.array([model.states.index(state)])
    by_network = [scores(np, weights, ids, state_id) for weights in model.networks]
    found = [reduce(np.add, logits) / len(logits) for logits in zip(*by_network, strict=True)]
    intents, roles = _chances(found[0][0]).tolist(), _chances(found[1][0, 1:-1])
    flags, confidence = found[2][0].tolist(), max(intents)
    least_sure_flag = 1 / (1 + exp(-min(map(abs, flags))))
    return _Labels(
        model.intents[intents.index(confidence)],
        [model.roles[best] for best in _best_roles(blanks, roles)],
        frozenset([name for name, logit in zip(model.flags, flags, strict=True) if logit > 0]),
        confidence,
        # Which side of a boundary a particle falls on matters little, so only blanks count here.
        min([*compress(roles.max(axis=-1).tolist(), blanks), least_sure_flag]),
        (roles[:, 0] >= SURE).tolist(),
    )


# Whatever the places, 从<place>到<place>怎么走 is read alike, as are a tapped button and 好的.
_labels_kept = lru_cache(WORDINGS_KEPT)(_labels)


def _chances(logits: np.ndarray) -> np.ndarray:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


def _best_roles(blanks: Sequence[bool], chances: np.ndarray) -> list[int]:
    """Words that touch take one role, unless two are far likelier: 松园 is not the start of 松园广场."""
    best, start = chances.argmax(axis=-1).tolist(), 0
    for at in range(1, len(blanks)):
        if not best[at - 1]:
            start = at
        elif best[at] and best[at] != best[at - 1]:
            end = next((later for later in range(at, len(best)) if best[later] != best[at]), len(best))
            likelihoods = np.log(chances[start:end] + 1e-9)
            together = likelihoods[:, 1:].sum(axis=0)
            apart = likelihoods[np.arange(end - start), best[start:end]].sum()
            if not (blanks[at - 1] and blanks[at]) and apart - together.max() < ROLE_CHANGE_COST:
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
