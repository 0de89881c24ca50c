"""Random numbers that depend only on a key, so they are the same on any machine and Python version."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from hashlib import blake2b
from itertools import accumulate
from struct import Struct

Rng = Callable[[], float]
_IN_A_BLOCK = 16
_WORDS = Struct(f"<{_IN_A_BLOCK}I").unpack
_FIRST_WORD = Struct("<I").unpack_from
_TO_FRACTION = 2.0**-32


def draws(key: str, skip: int = 0) -> Rng:
    """Each call of the result gives the key's next number in [0, 1), after the first `skip`."""
    return _fractions(key, skip).__next__


def first_draw(key: str) -> float:
    """For the many steps that need only one."""
    word: int = _FIRST_WORD(_block(key, 0))[0]
    return word * _TO_FRACTION


def _fractions(key: str, skip: int) -> Iterator[float]:
    block, start = divmod(skip, _IN_A_BLOCK)
    while True:
        for word in _WORDS(_block(key, block))[start:]:
            yield word * _TO_FRACTION
        block, start = block + 1, 0


def _block(key: str, number: int) -> bytes:
    return blake2b(f"{key}\0{number}".encode()).digest()


def weighted(weights: Sequence[float], fraction: float) -> int:
    """An index, by weight. If none has any weight, all are equally likely."""
    totals = list(accumulate(weights))
    return bisect_right(totals, fraction * totals[-1]) if totals[-1] > 0 else int(fraction * len(weights))
