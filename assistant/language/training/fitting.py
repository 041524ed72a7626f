"""Fits the networks to the corpus."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from assistant.language.corpus import LABELS, SKILL_OF, Example
from assistant.language.reader import FRESH
from assistant.language.reader.network import CHARACTER, DILATIONS, PAIR, PRESENT, TOKEN, Array, scores
from assistant.language.reader.stored import (
    PRETRAINED,
    VOCABULARIES,
    Model,
    load_arrays,
    pairs_of,
    with_edges,
)
from assistant.language.training import english_samples, samples
from assistant.language.training.samples import Sample
from spaces.translation import Language

SEED = 2
EPOCHS = 40
FILLINGS = {"zh": 6, "en": 20}
"""How many times the corpus's blanks are filled. Epochs take turns among these."""
NETWORKS = {"zh": 2, "en": 1}
"""Each misreads other sentences, so two together are confidently wrong less often than either."""
WIDTHS = {"zh": 192, "en": 128}
TOKEN_WIDTH, PAIR_WIDTH = 48, 32
LEARNING_RATE, WEIGHT_DECAY = 3e-3, 0.05
DROPOUT = 0.2
HIDDEN_TOKENS = 0.15
"""The share of tokens and pairs that are hidden, so that the pretrained vectors have to do."""
SET_FLAG_WEIGHT = 2
"""A missed flag costs this much more than a false one, since few sentences have any."""
RAREST = 3
"""A token or a pair is learned if it is in this many sentences."""
BATCH_TOKENS = 1024
BATCH_LENGTHS = (10, 18, 30, 56)
TESTED_REPEATS = 3
"""How often an epoch has each sentence of tested.txt, so that no training reads one of them narrowly."""
FIRST_MESSAGES = 0.35
"""The share of a sentence's turns that have no state, if it can be a first message."""

Weights = dict[str, Array]
Encoded = tuple[np.ndarray, int, list[int], list[int], list[int]]
"""The ids, the intent, each token's role, the flags, and the states in which the sentence is meant so."""


def train(
    examples: Sequence[Example],
    epochs: int = EPOCHS,
    report: Callable[[str], object] = lambda line: None,
    language: Language = "zh",
) -> Model:
    samples_of = (english_samples if language == "en" else samples).samples_of
    examples = [
        *examples,
        *[each for each in examples if "/tested.txt" in each.source] * (TESTED_REPEATS - 1),
    ]
    random = Random(SEED)
    as_written = list(samples_of(examples, random, is_varied=False))
    model, pretrained = _untrained(as_written, language)
    # Each network gets varied fillings of its own. The last epoch has the sentences as they were written.
    plain = [_encoded(model, sample) for sample in as_written]
    fillings = [
        [plain]
        + [
            [_encoded(model, sample) for sample in samples_of(examples, random, is_varied=True)]
            for _ in range(min(FILLINGS[language], epochs) - 1)
        ]
        for _ in range(NETWORKS[language])
    ]

    def fitted(number: int) -> Weights:
        def tell(line: str) -> None:
            report(f"Network {number + 1}, {line}")

        return _fitted(
            model, pretrained, fillings[number], epochs, np.random.default_rng(SEED + number), tell
        )

    with ThreadPoolExecutor() as threads:
        return replace(model, networks=list(threads.map(fitted, range(len(fillings)))))


def _fitted(
    model: Model,
    pretrained: Weights,
    encoded: list[list[Encoded]],
    epochs: int,
    generator: np.random.Generator,
    report: Callable[[str], object],
) -> Weights:
    turns = [encoded[n % len(encoded)] for n in reversed(range(epochs))]
    steps = sum(len(_grouped(sentences)) for sentences in turns)
    schedule = optax.warmup_cosine_decay_schedule(0, LEARNING_RATE, steps // 20, steps)
    optimiser = optax.chain(optax.clip_by_global_norm(1), optax.adamw(schedule, weight_decay=WEIGHT_DECAY))

    @jax.jit
    def step(weights: Weights, state: Any, fixed: Weights, key: Array, *batch: Array) -> tuple[Any, ...]:
        loss, gradient = jax.value_and_grad(lambda own: _loss(own | fixed, key, *batch))(weights)
        change, state = optimiser.update(gradient, state, weights)
        return optax.apply_updates(weights, change), state, loss

    weights, fixed = _first_weights(model, pretrained, generator), jax.device_put(pretrained)
    state = optimiser.init(weights)
    for epoch, sentences in enumerate(turns, start=1):
        losses = []
        for batch in _batches(model, sentences, generator):
            weights, state, loss = step(weights, state, fixed, generator.integers(2**31), *batch)
            losses.append(loss)
        report(f"epoch {epoch} of {epochs}: loss {np.mean(losses):.3f}")
    return jax.device_get(weights) | pretrained


def _loss(weights: Weights, seed: Array, ids: Array, state: Array, *right: Array) -> Array:
    keys = iter(jax.random.split(jax.random.key(seed), len(DILATIONS) + 5))

    def drop(x: Array) -> Array:
        # One mask for all the tokens of a sentence, which is much quicker to draw.
        shape = (len(x), *[1] * (x.ndim - 2), x.shape[-1])
        return x * jax.random.bernoulli(next(keys), 1 - DROPOUT, shape) / (1 - DROPOUT)

    intents, roles, flags = scores(jnp, weights, ids, state, drop)
    wrong = optax.softmax_cross_entropy_with_integer_labels
    of_roles = (wrong(roles, right[1]) * ids[:, :, PRESENT]).sum()
    of_flags = (optax.sigmoid_binary_cross_entropy(flags, right[2]) * (1 + SET_FLAG_WEIGHT * right[2])).sum()
    return (wrong(intents, right[0]).sum() + of_roles / 2 + of_flags) * len(ids[0]) / BATCH_TOKENS


def _untrained(filling: list[Sample], language: Language) -> tuple[Model, Weights]:
    """With no network yet, and the pretrained vectors that all will share."""
    names, pretrained = load_arrays(PRETRAINED[language])
    sentences = [with_edges(sample.tokens) for sample in filling]
    for table, items in (("tokens", sentences), ("pairs", list(map(pairs_of, sentences)))):
        counts = Counter(item for sentence in items for item in set(sentence))
        names[table] = sorted(item for item, count in counts.items() if count >= RAREST)
    intents = [f"{skill}.{intent}" for intent, skill in SKILL_OF.items()]
    states, roles, flags = list(LABELS["states"]), ["", *LABELS["roles"]], list(LABELS["flags"])
    return Model(VOCABULARIES[language](names), [], states, intents, roles, flags, language), pretrained


def _first_weights(model: Model, pretrained: Weights, generator: np.random.Generator) -> Weights:
    width, names = WIDTHS[model.language], model.vocabulary.names
    states, intents, roles, flags = model.states, model.intents, model.roles, model.flags
    layers = {
        "input": (TOKEN_WIDTH + PAIR_WIDTH + sum(table.shape[1] for table in pretrained.values()), width),
        **{f"convolution_{step}": (3 * width, width) for step in (*DILATIONS, "last")},
        "signs": (width, width // 2),
        "around": (2 * width, width),
        "sentence": (3 * width, 2 * width),
        "intents": (2 * width, len(intents)),
        "roles": (width, len(roles)),
        "flags": (2 * width, len(flags)),
        "sentence_flags": (2 * width, len(flags)),
    }
    tables = {
        "tokens": (len(names["tokens"]) + 1, TOKEN_WIDTH),
        "pairs": (len(names["pairs"]) + 1, PAIR_WIDTH),
        "states": (len(states), width),
    }
    weights = {name: generator.normal(0, shape[0] ** -0.5, shape) for name, shape in layers.items()}
    weights |= {f"{name}_bias": np.zeros(shape[1]) for name, shape in layers.items()}
    weights |= {name: generator.normal(0, 0.3, shape) for name, shape in tables.items()}
    weights["flags_bias"] -= 6  # nearly every flag is off
    # Blanks have no pretrained vector, and must stand out as much as a character does.
    weights["tokens"][1:][[name.startswith("<") for name in names["tokens"]]] *= 6
    return {name: each.astype(np.float32) for name, each in weights.items()}


def _encoded(model: Model, sample: Sample) -> Encoded:
    example = sample.example
    return (
        model.vocabulary.encode(sample.tokens),
        model.intents.index(f"{SKILL_OF[example.intent]}.{example.intent}"),
        [model.roles.index(role) for role in sample.roles],
        [model.flags.index(flag) for flag in example.flags],
        [model.states.index(state) for state in example.states],
    )


def _grouped(sentences: list[Encoded]) -> list[tuple[int, list[Encoded]]]:
    """Batches of about the same length, with that length. Longer sentences than any are left out."""
    batches = []
    for shorter, length in zip((0, *BATCH_LENGTHS), BATCH_LENGTHS, strict=False):
        own, size = [each for each in sentences if shorter < len(each[0]) <= length], BATCH_TOKENS // length
        # The last is filled up from the start, since each new shape would be compiled.
        batches += [
            (length, [own[at % len(own)] for at in range(start, start + size)])
            for start in range(0, len(own), size)
        ]
    return batches


def _batches(
    model: Model, sentences: list[Encoded], generator: np.random.Generator
) -> Iterator[tuple[np.ndarray, ...]]:
    batches = _grouped([sentences[index] for index in generator.permutation(len(sentences))])
    fresh = model.states.index(FRESH)
    for length, batch in (batches[index] for index in generator.permutation(len(batches))):
        ids = np.zeros((len(batch), length, batch[0][0].shape[1]), np.int32)
        roles, flags = np.zeros(ids.shape[:2], np.int32), np.zeros((len(batch), len(model.flags)), np.float32)
        states = []
        for row, (own_ids, _, own_roles, own_flags, own_states) in enumerate(batch):
            ids[row, : len(own_ids)], roles[row, 1 : len(own_roles) + 1] = own_ids, own_roles
            flags[row, own_flags] = 1
            is_first = fresh in own_states and generator.random() < FIRST_MESSAGES
            states.append(fresh if is_first else own_states[generator.integers(len(own_states))])
        is_hidden = generator.random(ids.shape[:2]) < HIDDEN_TOKENS
        ids[is_hidden, PAIR] = 0
        ids[is_hidden & ids[:, :, CHARACTER:].any(axis=2), TOKEN] = 0
        yield ids, np.array(states), np.array([each[1] for each in batch]), roles, flags
