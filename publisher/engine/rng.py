"""Random numbers that depend only on a key, so they are the same on any machine and Python version."""

import os
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from hashlib import blake2b
from itertools import accumulate
from struct import Struct

Rng = Callable[[], float]
_WORDS_PER_BLOCK = 16
_unpack_words = Struct(f"<{_WORDS_PER_BLOCK}I").unpack
_unpack_first_word = Struct("<I").unpack_from
_TO_FRACTION = 2.0**-32
_CONSONANTS, _VOWELS, _DIGITS = "bdfgkmnprstvz", "aeiou", "23456789"


def new_seed() -> str:
    """Returns a random seed that is easy to say and to type, such as `kobe472`."""
    alphabets = [_CONSONANTS, _VOWELS] * 2 + [_DIGITS] * 3
    random_bytes = os.urandom(len(alphabets))
    return "".join(letters[byte % len(letters)] for letters, byte in zip(alphabets, random_bytes, strict=True))


def draws(key: str, skip: int = 0) -> Rng:
    """Returns a function that gives a key's random numbers in [0, 1), one at each call, after the first `skip`."""
    return _fractions(key, skip).__next__


def first_draw(key: str) -> float:
    """Returns a key's first random number, more quickly than `draws` would."""
    word: int = _unpack_first_word(_block(key, 0))[0]
    return word * _TO_FRACTION


def _fractions(key: str, skip: int) -> Iterator[float]:
    block, start = divmod(skip, _WORDS_PER_BLOCK)
    while True:
        for word in _unpack_words(_block(key, block))[start:]:
            yield word * _TO_FRACTION
        block, start = block + 1, 0


def _block(key: str, number: int) -> bytes:
    return blake2b(f"{key}\0{number}".encode()).digest()


def weighted(weights: Sequence[float], fraction: float) -> int:
    """Returns the index that a random fraction falls on, by weight. If none has any weight, all are equally likely."""
    totals = list(accumulate(weights))
    return bisect_right(totals, fraction * totals[-1]) if totals[-1] > 0 else int(fraction * len(weights))
