"""A fast seeded source of randomness (SplitMix64), whose state the caller owns."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from haru_ichiban.kernel.bits import count, nth_index
from haru_ichiban.kernel.compiling import inline

Dice: TypeAlias = NDArray[np.uint64]


def new_dice(seed: int) -> Dice:
    return np.array([seed % 2**64], np.uint64)


@inline
def below(dice: Dice, limit: int) -> int:
    """A number from 0 up to, but not including, `limit`."""
    dice[0] += np.uint64(0x9E3779B97F4A7C15)
    mixed = dice[0]
    mixed = (mixed ^ mixed >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(mixed >> np.uint64(32))) * limit >> 32


@inline
def pick(dice: Dice, bits: int) -> int:
    """The place of one of the set bits, each as likely as another."""
    return nth_index(bits, below(dice, count(bits)))
