"""Matches a file's path against patterns in the style of a `.gitignore`."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase


def is_ignored(names: Sequence[str], lines: Sequence[str]) -> bool:
    """Tells whether these lines ignore a file, whose path is given as the names of its folders and then its own.

    A later line overrules an earlier one, but a `!` before a folder does not bring back a file that was named itself.
    """
    is_file_ignored = is_named_itself = False
    for line in lines:
        pattern = re.sub(r"(?:^|\s)#.*", "", line).strip()
        is_negated, pattern = pattern.startswith("!"), pattern.removeprefix("!")
        lengths = _matched_lengths(names, pattern) if pattern else set()
        names_the_file = len(names) in lengths and not pattern.endswith("/")
        names_a_folder = any(length < len(names) for length in lengths)
        if names_the_file or (names_a_folder and not (is_negated and is_named_itself)):
            is_file_ignored, is_named_itself = not is_negated, names_the_file
    return is_file_ignored


def _matched_lengths(names: Sequence[str], pattern: str) -> set[int]:
    """Returns each number of a path's first names that the pattern matches."""
    is_anchored = "/" in pattern.rstrip("/")
    parts = pattern.strip("/").split("/")
    if f"/{pattern}".endswith("/**"):  # which matches what is in a folder, and not that folder
        parts.append("*")
    lengths = {0}
    for part in parts if is_anchored else ["**", *parts]:
        if part == "**":
            lengths = set(range(min(lengths, default=len(names)), len(names)))
        else:
            lengths = {length + 1 for length in lengths if length < len(names) and fnmatchcase(names[length], part)}
    return lengths
