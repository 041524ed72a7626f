"""A trained reader, and its file: plain arrays, with no pickle."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from pathlib import Path
from typing import Any, Self

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from assistant.language.reader.network import FIRST_WORD, PAIR, PRESENT, TOKEN
from spaces.translation import Language

PRETRAINED: dict[Language, Path] = {
    "zh": Path(__file__).with_name("pretrained.npz"),
    "en": Path(__file__).with_name("english_pretrained.npz"),
}
TABLES = ("tokens", "pairs", "characters", "words")
LABELS = ("states", "intents", "roles", "flags")
LONGEST_WORD = 4
WORDS_A_TOKEN = 2
SHORTEST_SLIP = 3
EDGE = "<edge>"
WEIGHT_STEP = 1 / 256
"""Weights are stored as multiples of this, which compress to two thirds of the size."""


def with_edges(tokens: Sequence[str]) -> list[str]:
    return [EDGE, *tokens, EDGE]


def pairs_of(tokens: Sequence[str]) -> list[str]:
    """Each token with the next."""
    return [first + second for first, second in zip(tokens, [*tokens[1:], ""], strict=True)]


class Vocabulary:
    """The rows of the embedding tables. Tokens and pairs are the corpus's, the other two are pretrained."""

    def __init__(self, names: dict[str, list[str]]) -> None:
        self.names = names
        self._rows = {table: {name: row for row, name in enumerate(names[table], 1)} for table in TABLES}

    def encode(self, sentence: Sequence[str]) -> np.ndarray:
        tokens, rows = with_edges(sentence), self._rows
        ids = [  # the columns from PRESENT to CHARACTER
            [1, rows["tokens"].get(token, 0), rows["pairs"].get(pair, 0), rows["characters"].get(token, 0)]
            for token, pair in zip(tokens, pairs_of(tokens), strict=True)
        ]
        for length in range(LONGEST_WORD, 1, -1):
            for start in range(1, len(tokens) - length):
                if word := rows["words"].get("".join(tokens[start : start + length])):
                    for row in ids[start : start + length]:
                        row.append(word)
        return np.array([(row + [0] * WORDS_A_TOKEN)[: FIRST_WORD + WORDS_A_TOKEN] for row in ids], np.int32)


class EnglishVocabulary(Vocabulary):
    """Its tokens are whole words, so it has no characters. A slip is taken for the corpus's word."""

    def encode(self, sentence: Sequence[str]) -> np.ndarray:
        tokens, rows = with_edges([self._meant(token) for token in sentence]), self._rows
        ids = np.zeros((len(tokens), FIRST_WORD + 1), np.int32)
        ids[:, PRESENT] = 1
        ids[:, TOKEN] = [rows["tokens"].get(token, 0) for token in tokens]
        ids[:, PAIR] = [rows["pairs"].get(pair, 0) for pair in pairs_of(tokens)]
        ids[:, FIRST_WORD] = [rows["words"].get(it) or rows["words"].get(it[:-1], 0) for it in tokens]
        return ids

    def _meant(self, token: str) -> str:
        if len(token) < SHORTEST_SLIP or token in self._rows["tokens"] or token in self._rows["words"]:
            return token
        near = process.extract(token, self.names["tokens"], scorer=OSA.distance, score_cutoff=1)
        # The pretrained words are in order of frequency.
        return min((it for it, *_ in near), key=lambda it: self._rows["words"].get(it, inf), default=token)


VOCABULARIES: dict[Language, type[Vocabulary]] = {"zh": Vocabulary, "en": EnglishVocabulary}


def english_words() -> list[str]:
    with np.load(PRETRAINED["en"], allow_pickle=False) as file:
        return file["names.words"].tolist()


@dataclass(frozen=True, eq=False)
class Model:
    vocabulary: Vocabulary
    networks: list[dict[str, np.ndarray]]
    """The weights of each. They are trained apart, and their logits are averaged."""
    states: list[str]
    intents: list[str]
    """Each with its skill: `travel.list_trips`."""
    roles: list[str]
    """The first is empty, for a token that plays none."""
    flags: list[str]
    language: Language = "zh"

    @classmethod
    def load(cls, path: Path, language: Language = "zh") -> Self:
        (names, fixed), (own_names, stacked) = load_arrays(PRETRAINED[language]), load_arrays(path)
        names |= own_names
        networks = [
            fixed | dict(zip(stacked, own, strict=True)) for own in zip(*stacked.values(), strict=True)
        ]
        states, intents, roles, flags = (names[f"all_{kind}"] for kind in LABELS)
        return cls(VOCABULARIES[language](names), networks, states, intents, roles, flags, language)

    def save(self, path: Path) -> None:
        pretrained, _ = load_arrays(PRETRAINED[self.language])
        names = self.vocabulary.names | {f"all_{kind}": getattr(self, kind) for kind in LABELS}
        learned = [key for key in self.networks[0] if key not in pretrained]
        stacked = {key: np.stack([network[key] for network in self.networks]) for key in learned}
        save_arrays(
            path,
            {key: each for key, each in names.items() if key not in pretrained},
            {key: np.round(each / WEIGHT_STEP) * WEIGHT_STEP for key, each in stacked.items()},
        )


def save_arrays(path: Path, names: dict[str, list[str]], weights: dict[str, np.ndarray]) -> None:
    arrays: dict[str, Any] = {f"names.{key}": np.array(each) for key, each in names.items()}
    arrays |= {f"weights.{key}": np.asarray(each, np.float16) for key, each in weights.items()}
    np.savez_compressed(path, **arrays)


def load_arrays(path: Path) -> tuple[dict[str, list[str]], dict[str, np.ndarray]]:
    names, weights = {}, {}
    with np.load(path, allow_pickle=False) as file:
        for full_key, array in file.items():
            kind, _, key = full_key.partition(".")
            if kind == "names":
                names[key] = array.tolist()
            else:
                weights[key] = array.astype(np.float32)
    return names, weights
