"""The reader's network. The same code runs on NumPy to read and on JAX to train."""

from collections.abc import Callable, Mapping
from typing import Any

Array = Any
DILATIONS = (1, 2, 4)
"""Of the convolutions before each token is shown the whole sentence. One more follows."""

# The columns of an encoded sentence. Id 0 is padding, or a token that the table lacks.
PRESENT, TOKEN, PAIR, CHARACTER, FIRST_WORD = range(5)


def scores(
    xp: Any,
    weights: Mapping[str, Array],
    ids: Array,
    state: Array,
    drop: Callable[[Array], Array] = lambda x: x,
) -> tuple[Array, Array, Array]:
    """For a batch of sentences, the logits of each intent, of each token's role, and of each flag."""

    def dense(name: str, *inputs: Array) -> Array:
        x = xp.concatenate(inputs, axis=-1) if inputs[1:] else inputs[0]
        return x @ weights[name] + weights[f"{name}_bias"]

    def normalised(x: Array) -> Array:
        return x * (present / xp.sqrt(xp.vecdot(x, x)[..., None] / x.shape[-1] + 1e-5))

    def convolved(name: str, x: Array, step: int) -> Array:
        x = normalised(x)
        gap = xp.zeros((len(x), step, x.shape[-1]), x.dtype)
        padded = xp.concatenate([gap, x, gap], axis=1)
        return xp.maximum(dense(name, padded[:, : -2 * step], x, padded[:, 2 * step :]), 0)

    present = ids[:, :, PRESENT, None].astype("float32")
    embedded = xp.concatenate(
        [
            weights["tokens"][ids[:, :, TOKEN]],
            weights["pairs"][ids[:, :, PAIR]],
            weights["characters"][ids[:, :, CHARACTER]],
            weights["words"][ids[:, :, FIRST_WORD:]].sum(axis=2),
        ],
        axis=-1,
    )
    situation = weights["states"][state]
    words = dense("input", drop(embedded))
    hidden = words + situation[:, None]
    for step in DILATIONS:
        hidden = hidden + drop(convolved(f"convolution_{step}", hidden, step))

    # Running sums tell each token what stands anywhere to its left, and to its right.
    local = normalised(hidden)
    signs = xp.maximum(dense("signs", local), 0) * present
    left = signs.cumsum(axis=1)
    around = dense("around", local, xp.tanh((left - signs) / 4), xp.tanh((left[:, -1:] - left) / 4))
    hidden = hidden + drop(xp.maximum(around + situation[:, None], 0))
    hidden = normalised(hidden + drop(convolved("convolution_last", hidden, 1)))

    absent = (present - 1) * 1e4
    pooled = (hidden + absent).max(axis=1), hidden.sum(axis=1) / present.sum(axis=1)
    whole = drop(xp.maximum(dense("sentence", *pooled, situation), 0))
    # Most flags rest on one word, such as 轮椅, which is also looked at without its context.
    flags = (dense("flags", hidden, drop(words)) + absent).max(axis=1) + dense("sentence_flags", whole)
    return dense("intents", whole), dense("roles", hidden), flags
