"""Reads the labels that name a value within a line of Markdown, as in `**Speed:** slow` or `**HP** 4, **Armour** 1`."""

import re

from publisher.richtext.inline import is_all_bold, join, parts_of, plain, strip
from publisher.richtext.tree import Inline, Node, Styled

_MOST_WORDS = 3
_AMOUNT = re.compile(r" +(?:[-+−]?\d|d\d|\{\{)")
_SEPARATORS = " \n,;·|•"
_AFTER_A_NAME = re.compile(r" *[:.](?: +|$)| +[-–—] +|[–—]")


def labelled_values(text: Inline) -> list[tuple[str, Inline]]:
    """Returns each label of a paragraph with the text after it, or nothing unless the paragraph starts with one."""
    parts = parts_of(text)
    values: list[tuple[str, list[str | Node]]] = []
    for part, following in zip(parts, (*parts[1:], ""), strict=False):
        if label := _label(part, following):
            values.append((label, []))
        elif not values:
            return []
        else:
            values[-1][1].append(part)
    return [(label, _trimmed(join(*value))) for label, value in values]


def _label(part: str | Node, following: str | Node) -> str:
    """Returns the words of a part that is a few bold words, before a colon or an amount. Any other gives nothing."""
    if not (isinstance(part, Styled) and is_all_bold((part,))):
        return ""
    words, after = plain(part.children).strip(), following if isinstance(following, str) else ""
    is_marked = words.endswith(":") or after.startswith(":") or _AMOUNT.match(after)
    return words.rstrip(": ") if is_marked and len(words.split()) <= _MOST_WORDS else ""


def _trimmed(value: Inline) -> Inline:
    first, *rest = parts_of(value) or ("",)
    return strip(join(first.lstrip(":") if isinstance(first, str) else first, *rest), _SEPARATORS)


def label_over_a_list(text: Inline) -> str:
    """Returns the words of a line such as `Gear:` or `**Gear**`, which names the list under it, or else nothing."""
    words = plain(text).strip()
    is_bold = is_all_bold(text)
    if is_bold or (words.endswith(":") and len(words.split()) <= _MOST_WORDS and not re.search(r"\d", words)):
        return words.rstrip(": ")
    return ""


def name_and_text(item: Inline) -> tuple[Inline, Inline]:
    """Parts a list's item such as `**Fog.** Nobody can see.` in two. Without such a bold start, it is all a name."""
    first, *rest = parts_of(item) or ("",)
    if not (rest and isinstance(first, Styled) and first.style == "bold"):
        return item, ""
    name, after = strip(join(*first.children)), rest[0] if isinstance(rest[0], str) else ""
    if plain(name).endswith((":", ".")):
        return strip(name, " :."), strip(join(*rest))
    if separator := _AFTER_A_NAME.match(after):
        return name, join(after[separator.end() :], *rest[1:])
    return item, ""
