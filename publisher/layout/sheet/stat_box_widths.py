"""Which cards share a row, and how wide each is. A card is never narrower than its longest word."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from publisher.document.sheet import StatBox
from publisher.richtext.inline import plain

_MANY_BOXES = 12
_LONG_REMARK = 50  # letters


def row_lengths(floors: Sequence[float], width: float, gap: float, is_even: bool) -> list[int]:
    """As few rows as hold them, either filled in turn or as evenly as they can be."""

    def filled(most: int) -> list[int]:
        lengths, used = [0], -gap
        for floor in floors:
            if lengths[-1] and (lengths[-1] == most or used + gap + floor > width + 0.01):
                lengths.append(0)
                used = -gap
            lengths[-1] += 1
            used += gap + floor
        return lengths

    fewest = filled(len(floors))
    even = filled(ceil(len(floors) / len(fewest)))
    return even if is_even and len(even) == len(fewest) else fewest


class Claim(NamedTuple):
    width: float  # the share that it asks for
    has_many_boxes: bool
    says_much: bool


def claim_of(card: StatBox) -> Claim:
    says_much = any(len(plain(remark.text)) > _LONG_REMARK for remark in card.remarks)
    return Claim(card.width, (card.boxes or 0) > _MANY_BOXES, says_much)


def shares(claims: Sequence[Claim]) -> list[float]:
    """A card with many tick boxes, or with much to say, takes more than it asked for."""
    return [one.width * 1.5 if one.has_many_boxes or one.says_much else one.width for one in claims]


def widths(claims: Sequence[float], floors: Sequence[float], room: float) -> list[float]:
    """In proportion to their claims, but for those that this would leave under their floors."""
    if sum(floors) >= room:
        return [floor * room / sum(floors) for floor in floors]
    free = list(range(len(claims)))
    while True:
        unit = (room - sum(floors) + sum([floors[index] for index in free])) / sum([claims[index] for index in free])
        fitting = [index for index in free if claims[index] * unit >= floors[index]]
        if len(fitting) in (0, len(free)):
            return [max(claim * unit, floor) for claim, floor in zip(claims, floors, strict=True)]
        free = fitting
