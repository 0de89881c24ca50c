"""Decides which lines of a Markdown paragraph run on, and which stay apart as those of a stat block do."""

import re
from itertools import pairwise
from typing import NamedTuple

from publisher.locale.punctuation import has_cjk

_LONGEST_LABELLED_LINE = 160
_LONGEST_LABEL, _LONGEST_STAT = 41, 30
_STARTS_AN_ITEM = re.compile(r"\d+ ?[-–] ?\d+[.:)] |\(?[a-h][.)] ")  # a range of rolls, or a letter
_STARTS_IN_LOWER_CASE = re.compile("[a-zß-ÿ]")


class Line(NamedTuple):
    """A typed line's plain words."""

    label: str  # what it starts with in bold
    rest: str
    ends_in_a_break: bool  # which its author asked for

    @property
    def is_a_stat(self) -> bool:
        """Whether it starts like `**Range:**` or `**Range**:`."""
        return 0 < len(self.label) <= _LONGEST_LABEL and (self.label.endswith(":") or self.rest.startswith(":"))


def join_lines(lines: list[Line]) -> list[str]:
    """Returns what goes between each line and the next: a line break, a space or nothing."""
    run_on = [following for line, following in pairwise(lines) if not line.ends_in_a_break and "".join(following[:2])]
    are_all_labelled = all(line.label for line in (lines[0], *run_on)) and all(
        len(line.label + line.rest) < _LONGEST_LABELLED_LINE for line in lines[:-1]
    )
    return [_between(line, following, are_all_labelled) for line, following in pairwise(lines)]


def _between(line: Line, following: Line, are_all_labelled: bool) -> str:
    words, next_words = line.label + line.rest, following.label + following.rest
    if line.ends_in_a_break:
        return "\n"
    if not (words.strip() and next_words.strip()):
        return " "
    is_mid_sentence = _STARTS_IN_LOWER_CASE.match(next_words)  # a wrapped line may happen to start with a bold term
    follows_a_stat = line.is_a_stat and len(line.rest.removeprefix(":")) <= _LONGEST_STAT
    if are_all_labelled or (follows_a_stat and (following.label or not is_mid_sentence)):
        return "\n"
    if (following.is_a_stat and not is_mid_sentence) or (not following.label and _STARTS_AN_ITEM.match(next_words)):
        return "\n"
    return "" if has_cjk(words[-1]) and has_cjk(next_words[0]) else " "
