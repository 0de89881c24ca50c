"""Random numbers that depend only on a key, so they are the same on any machine and Python version."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from hashlib import blake2b
from itertools import accumulate, count
from struct import Struct

Luck = Callable[[], float]
_WORDS = Struct("<I").iter_unpack


def draws(key: str) -> Luck:
    """Each call of the result gives the key's next number in [0, 1)."""

    return _fractions(key).__next__


def _fractions(key: str) -> Iterator[float]:
    for block in count():
        for (word,) in _WORDS(blake2b(f"{key}\0{block}".encode()).digest()):
            yield word * 2.0**-32


def weighted(weights: Sequence[float], fraction: float) -> int:
    """An index, by weight. If none has any weight, all are equally likely."""
    totals = list(accumulate(weights))
    return bisect_right(totals, fraction * totals[-1]) if totals[-1] > 0 else int(fraction * len(weights))
