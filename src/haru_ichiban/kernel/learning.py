"""Gradient descent on the network: backpropagation, and Adam."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from haru_ichiban.kernel.bits import index, lowest
from haru_ichiban.kernel.compiling import entry, inline
from haru_ichiban.kernel.features import Rows
from haru_ichiban.kernel.lanes import Floats, positive, store, total
from haru_ichiban.kernel.network import (
    BLOCK,
    CHANCES_AT,
    ENDINGS,
    FIRST,
    FIRST_HEAD,
    GAINS_AT,
    HEAD_SIZE,
    SECOND,
    SECOND_AT,
    SECOND_SIZE,
    block,
    endings,
    forward,
    second_layer,
)
from haru_ichiban.kernel.selfplay import Examples

BATCH = 1024
_FADE, _SLOW_FADE = np.float32(0.9), np.float32(0.998)
_TINY = np.float32(1e-12)  # keeps an unused weight's averages out of the slow subnormal range
_EPSILON = np.float32(1e-3)


class Learner(NamedTuple):
    weights: Floats
    slopes: Floats
    mean_slopes: Floats
    mean_squares: Floats
    work: Floats
    errors: Floats
    """Laid out as `work` is: how the loss changes with each layer's outputs."""


@inline
def _backward(learner: Learner, rows: Rows, used: int, gain: float, error: float) -> None:
    weights, slopes, _, _, work, errors = learner
    head = FIRST_HEAD + rows[0] * HEAD_SIZE
    third = head + SECOND_SIZE
    at_logits = endings(work, CHANCES_AT) * (endings(work, GAINS_AT) + -gain) * error
    store(slopes, third + SECOND * ENDINGS, endings(slopes, third + SECOND * ENDINGS) + at_logits)
    for unit in range(CHANCES_AT):
        errors[unit] = 0.0
    live = positive(second_layer(work, SECOND_AT))
    while live:
        unit = index(lowest(live))
        at, live = third + unit * ENDINGS, live & live - 1
        store(slopes, at, endings(slopes, at) + at_logits * work[SECOND_AT + unit])
        errors[SECOND_AT + unit] = total(endings(weights, at) * at_logits)
    at_second = second_layer(errors, SECOND_AT)
    store(slopes, head + FIRST * SECOND, second_layer(slopes, head + FIRST * SECOND) + at_second)
    for start in range(0, FIRST, BLOCK):
        live = positive(block(work, start))
        while live:
            unit = start + index(lowest(live))
            at, live = head + unit * SECOND, live & live - 1
            store(slopes, at, second_layer(slopes, at) + at_second * work[unit])
            errors[unit] = total(second_layer(weights, at) * at_second)
        at_first = block(errors, start)
        for row in range(used):
            at = rows[row] * FIRST + start
            store(slopes, at, block(slopes, at) + at_first)


@inline
def _step(learner: Learner, rate: float) -> None:
    weights, slopes, means, squares, _, _ = learner
    one, pace = np.float32(1), np.float32(rate)
    for at in range(len(weights)):
        slope, slopes[at] = slopes[at] + _TINY, 0.0
        means[at] = _FADE * means[at] + (one - _FADE) * slope
        squares[at] = _SLOW_FADE * squares[at] + (one - _SLOW_FADE) * slope * slope
        weights[at] -= pace * means[at] / (math.sqrt(squares[at]) + _EPSILON)


@entry
def fit(learner: Learner, examples: Examples, order: NDArray[np.int64], rate: float) -> float:
    """Learns from the examples in this order, and returns the mean squared error as it went."""
    squares = 0.0
    for number in range(len(order)):
        example = examples[order[number]]
        for ending in range(ENDINGS):
            learner.work[GAINS_AT + ending] = example.gains[ending]
        gain = forward(learner.weights, example.rows, example.used, learner.work)
        chance, miss = example.scoreless + gain, gain - example.gain
        squares += miss * miss
        # The slope of the cross-entropy, softened where the game is all but decided.
        _backward(learner, example.rows, example.used, gain, miss / (chance * (1 - chance) + 0.05))
        if number % BATCH == BATCH - 1:
            _step(learner, rate)
    return squares / len(order)
