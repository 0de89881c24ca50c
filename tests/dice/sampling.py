"""Compares samples with exact odds. Samples are seeded, so these never fail by chance alone."""

from math import sqrt


def check_share(share, chance, size):
    assert abs(share - chance) <= 4 * sqrt(chance * (1 - chance) / size) + 1 / size


def check_sample(counts, die):
    """`counts` is a Counter of outcomes, and `die` an icepool die."""
    size = counts.total()
    assert counts.keys() <= set(die.outcomes())
    for outcome in die.outcomes():
        check_share(counts[outcome] / size, float(die.probability(outcome)), size)
    assert abs(sum(counts.elements()) / size - float(die.mean())) <= 4 * sqrt(die.variance() / size)
