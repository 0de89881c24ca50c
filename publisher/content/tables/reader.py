"""How to tell a roll table from its cells, however it is laid out."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from publisher.content.tables.ranges import Span, ascend, falls, spans_in
from publisher.language.conventions import Conventions
from publisher.language.dice import Dice
from publisher.language.looking_up import BLANKS
from publisher.language.notation import AFTER_LETTER, dice_or_none

C = TypeVar("C")

_ROLL_WORDS = ("roll", "die", "die roll", "dice roll")
_NUMBER_WORDS = ("", "result", "#", "range", "dice", "rolls")  # heads over rolls, and over other numbers too
_MOST_PARTS = 20
_USUAL_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 30, 100, 1000)
_SUMMED_SIDES = (4, 6, 8, 10, 12, 20)  # of which a table may roll two to four
_DIGIT_DICE = {(11, 44): "d44", (11, 66): "d66", (11, 88): "d88", (111, 666): "d666"}


def dice_in(text: str, conventions: Conventions) -> list[tuple[str, Dice]]:
    """Each as it is typed."""
    one = (
        rf"\d*[d{conventions.die_letter}]{AFTER_LETTER}(?:,? (?:and )?(?:keep|drop) (?:the )?(?:high|low)est(?: \d)?)?"
    )
    typed = re.findall(rf"(?i)(?<!\w){one}(?: ?[-+] ?(?:{one}|\d+))*(?!\w)", text)
    return [(words, dice) for words in typed if (dice := dice_or_none(words, conventions.die_letter))]


def grid_faces(corner: str, conventions: Conventions) -> range:
    """Of each of the two dice that the corner of a grid names: `d66`, or `d6/d6`."""
    sides = "".join(re.findall(rf"(?i)[d{conventions.die_letter}](\d+)", corner))
    return range(1, int(sides[0]) + 1) if sides in ("44", "66", "88") else range(0)


class RollTable(NamedTuple, Generic[C]):
    """A row's first cell is its roll, or empty if it carries on the row above.

    Without a die, it is for looking a number up in. A die that `is_sure` may be printed where its author has not.
    """

    heads: list[C]
    rows: list[list[C]]
    die: str
    is_die_named: bool = False
    is_sure: bool = True


class RollFinder(Generic[C]):
    """`words` gives a cell's plain text, and `blank` is an empty cell."""

    def __init__(self, conventions: Conventions, words: Callable[[C], str], blank: C) -> None:
        self.conventions, self.words, self.blank = conventions, words, blank

    def find(self, heads: list[C], rows: list[list[C]], titles: Sequence[str] = ()) -> RollTable[C] | None:
        """`titles` are the texts around it that may name its die, the nearest first."""
        rows = [row for row in rows if any(map(self.words, row))]
        if len(heads) < 2 or not rows:
            return None
        first = spans_in([self.words(heads[0]), self.words(rows[0][0])])
        if first and first[0][1] + 1 == first[1][0]:  # it has no heads, and its first row stands in their place
            heads, rows = [self.blank] * len(heads), [heads, *rows]
        if self._is_a_grid(heads):
            return RollTable(heads, rows, "")
        for arrange in (self._unfolded, self._upright, self._rolls_first):
            own_heads, own_rows = arrange(heads, rows)
            rolls = [self.words(row[0]) for row in own_rows]
            if rolls[:1] != [""] and self.names_a_die(own_heads[0]):
                rolls = list(filter(None, rolls))
            if (spans := spans_in(rolls)) and (table := self._with_die(own_heads, own_rows, spans, titles)):
                return table
        return None

    def parts(self, heads: list[C], rows: list[list[C]]) -> list[tuple[C, RollTable[C]]]:
        """Tables that are typed as one, each under a die of its own; with the head that tells each from the others."""
        dice = self._die_columns(heads, rows)
        if not 1 < len(dice) <= _MOST_PARTS or dice[:2] == [0, 1] or self._unfolded(heads, rows)[1] is not rows:
            return []
        if dice[0]:  # they share their results
            shared = [at for at in range(len(heads)) if at not in dice]
            columns = [(heads[at], [at, *shared]) for at in dice]
        else:
            ends = pairwise([*dice, len(heads)])
            columns = [(heads[start + 1], list(range(start, end))) for start, end in ends if end - start > 1]
        found = []
        for name, own in columns:
            cells = [[row[at] for at in own] for row in rows if self.words(row[own[0]]) not in BLANKS]
            found += [(name, table)] if (table := self.find([heads[at] for at in own], cells)) else []
        return found

    def _die_columns(self, heads: list[C], rows: list[list[C]]) -> list[int]:
        """Those that have a die for a head, and a run of rolls under it."""
        named = (at for at, head in enumerate(heads) if self.names_a_die(head))
        return [
            at for at in named if ascend(spans_in([one for row in rows if (one := self.words(row[at])) not in BLANKS]))
        ]

    def _rolls_first(self, heads: list[C], rows: list[list[C]]) -> tuple[list[C], list[list[C]]]:
        """A table whose one die stands over a later column."""
        if len(dice := self._die_columns(heads, rows)) != 1 or not all(self.words(row[dice[0]]) for row in rows):
            return heads, []
        heads, *rows = [[row[dice[0]], *row[: dice[0]], *row[dice[0] + 1 :]] for row in (heads, *rows)]
        return heads, rows

    def _is_a_grid(self, heads: list[C]) -> bool:
        """One die of a d66 is read down its side, and the other along its top."""
        faces = grid_faces(self.words(heads[0]), self.conventions)
        return bool(faces) and [self.words(head) for head in heads[1:]] == list(map(str, faces))

    def names_a_die(self, head: C) -> bool:
        """It says `d6` or `Roll (2d6)`, and not `Damage on a d6` or `d20 + level`."""
        words = self.words(head)
        dice = dice_in(words, self.conventions)
        rest = words.replace(dice[0][0], "") if len(dice) == 1 else "+"
        return not re.search(r"[-+−×]", rest) and len(re.findall(r"\w{2,}", rest)) < 3

    def _is_for_rolls(self, head: C) -> bool:
        return self._says_roll(head) or self.words(head).lower().strip(" .:") in _NUMBER_WORDS

    def _says_roll(self, head: C) -> bool:
        return self.words(head).lower().strip(" .:") in (*_ROLL_WORDS, self.conventions.words["roll"].lower())

    def _says_to_roll(self, text: str) -> bool:
        return self.conventions.words["roll"].lower() in text.lower()

    def _unfolded(self, heads: list[C], rows: list[list[C]]) -> tuple[list[C], list[list[C]]]:
        """Runs that stand side by side under the same heads, put one below another."""
        used = [at for at in range(len(heads)) if any(self.words(row[at]) for row in (heads, *rows))]
        for width in (width for width in range(2, len(used) // 2 + 1) if len(used) % width == 0):
            runs = [used[start : start + width] for start in range(0, len(used), width)]
            if len({tuple(self.words(heads[at]) for at in run) for run in runs}) > 1:
                continue
            down = [[row[at] for at in run] for run in runs for row in rows]
            across = [[row[at] for at in run] for row in rows for run in runs]
            for order in (down, across):
                filled = [row for row in order if any(map(self.words, row))]
                spans = spans_in([self.words(row[0]) for row in filled])
                if ascend(spans) and falls(spans) < min(len(runs), len(rows)) - 1:
                    return [heads[at] for at in runs[0]], filled
        return heads, rows

    def _upright(self, heads: list[C], rows: list[list[C]]) -> tuple[list[C], list[list[C]]]:
        """A table whose rolls run along its top, turned."""
        lines = [heads, *rows] if any(map(self.words, heads)) else rows
        turned = [list(column) for column in zip(*lines, strict=True)]
        if len(lines) < 2 or all(spans_in([self.words(row[1])]) for row in turned[1:]):
            return heads, []
        if spans_in([self.words(turned[0][0])]):
            return [self.blank] * len(lines), turned
        return turned[0], turned[1:] if self.names_a_die(turned[0][0]) or self._is_for_rolls(turned[0][0]) else []

    def _with_die(
        self, heads: list[C], rows: list[list[C]], spans: list[Span], titles: Sequence[str]
    ) -> RollTable[C] | None:
        if self.names_a_die(heads[0]):
            return RollTable(heads, rows, dice_in(self.words(heads[0]), self.conventions)[0][0], is_die_named=True)
        if ascend(spans[::-1]) and (self._says_roll(heads[0]) or any(low != high for low, high in spans)):
            spans = spans[::-1]  # the best result first
        if not ascend(spans):
            return None
        if self._is_for_rolls(heads[0]):
            ends = [end for span in spans for end in span if math.isfinite(end)]
            lowest, highest = int(min(ends)), int(max(ends))
            lowest, highest = (1, highest + 1) if lowest == 0 and highest in (9, 99) else (lowest, highest)
            is_open = len(ends) < 2 * len(spans)
            if named := self._named(titles, lowest, highest, is_open):
                return RollTable(heads, rows, named, is_die_named=True)
            is_disputed = any(self._says_to_roll(text) and dice_in(text, self.conventions) for text in titles[:2])
            if not (is_open or is_disputed) and (die := _die_for(lowest, highest)):
                is_usual = lowest > 1 or highest in _USUAL_SIDES
                is_meant = self._says_roll(heads[0]) or not any(map(self.words, heads))
                return RollTable(heads, rows, die, is_sure=is_usual and is_meant)
        return RollTable(heads, rows, "") if all(a[1] < b[0] for a, b in pairwise(spans)) else None

    def _named(self, titles: Iterable[str], lowest: int, highest: int, is_open: bool) -> str:
        """Only the nearest title, or one that says to roll, is believed about a die that the rows fall short of."""
        for distance, title in enumerate(titles):
            is_believed = not distance or self._says_to_roll(title)
            for typed, dice in dice_in(title, self.conventions):
                low, high = dice.ends()
                is_within = low <= lowest and highest <= high and (is_open or 2 * (highest - lowest) >= high - low)
                if (low, high) == (lowest, highest) or (is_within and is_believed):
                    return typed
        return ""


def _die_for(lowest: int, highest: int) -> str:
    if lowest == 1 and highest > 1:
        return f"d{highest}" if highest <= _USUAL_SIDES[-1] and highest not in (44, 66, 88, 444, 666, 888) else ""
    if 1 < lowest <= 4 and highest % lowest == 0 and highest // lowest in _SUMMED_SIDES:
        return f"{lowest}d{highest // lowest}"
    return _DIGIT_DICE.get((lowest, highest), "")
