"""Removes comments and other hidden text from a Markdown source before it is parsed, so that none of it prints."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from publisher.markdown.commonmark import ClosingFences
from publisher.markdown.dialect import Cut, HidingRule, Match, Source
from publisher.markdown.notices import Notice

_CODE = (
    r"^[ >]*+(?:[-+*] +|\d+[.)] +)?(?P<fence>`{3,}+|~{3,}+)(?!.*(?:```|~~~))[^`\n]*$"
    r"|(?P<ticks>`++)(?:[^\n]{1,1000}?(?<!`)(?P=ticks)(?!`))?|\\."
)


class VisibleText(NamedTuple):
    """The source without what is hidden."""

    text: str
    lines: list[int]  # for each of its lines, and one past the last: which line of the source it was
    notices: list[Notice]
    removed: str


def remove_hidden(source: Source, rules: Sequence[HidingRule]) -> VisibleText:
    """Removes what the rules hide. A line with nothing else goes whole, so that it ends no paragraph, list or table."""
    text = source.text
    kept, removed, notices, touched = list[str](), list[str](), list[Notice](), set[int]()
    position = line = 0
    for start, cut in _cuts(source, rules):
        line += text.count("\n", position, start)
        breaks = text.count("\n", start, cut.end)
        if cut.notice:
            notices.append(cut.notice._replace(line=line))
        kept += [text[position:start], cut.replacement, "\n" * breaks]
        removed.append(text[start : cut.end])
        touched.update(range(line, line + breaks + 1))
        position, line = cut.end, line + breaks
    if not kept:
        return VisibleText(text, list(range(text.count("\n") + 2)), [], "")
    lines, typed = "".join([*kept, text[position:]]).split("\n"), text.split("\n")
    for number in touched:
        if not typed[number].endswith("  "):  # which asks for a line break
            lines[number] = lines[number].rstrip(" ")
    numbers = [number for number, words in enumerate(lines) if number not in touched or words.strip(" >")]
    return VisibleText(
        "\n".join([lines[number] for number in numbers]), [*numbers, len(lines)], notices, "".join(removed)
    )


def _cuts(source: Source, rules: Sequence[HidingRule]) -> Iterator[tuple[int, Cut]]:
    """Yields what to remove, in order, each with its start. In code, everything prints."""
    text, lowered, flags = source.text, source.text.lower(), re.MULTILINE | re.IGNORECASE
    rules = [rule for rule in rules if source.is_manuscript or not rule.is_only_for_manuscripts]
    active = [(re.compile(rule.pattern, flags), rule.read) for rule in rules if rule.hint in lowered]
    if not active:
        return
    scanner = re.compile("|".join([*(pattern.pattern for pattern, _ in active), f"(?P<code>{_CODE})"]), flags)
    position = 0
    while match := scanner.search(text, position):
        position = match.end() if match["code"] else match.start() + 1
        if match["fence"]:
            position = source.scan(ClosingFences).after(match["fence"], match.end()) or position
        for pattern, read in () if match["code"] else active:
            if (opener := pattern.match(text, match.start())) and (cut := read(opener, source)):
                yield match.start(), cut
                position = cut.end
                break


def comment_rule(hint: str, opener: str, closer: str, unclosed_opener: str = "") -> HidingRule:
    """Makes the rule for a kind of comment.

    One that is never closed hides the rest of the file if it matches `unclosed_opener`, and otherwise prints.
    """

    def read(match: Match, source: Source) -> Cut | None:
        if source.scan(_last_start, closer) >= match.end():
            end = re.compile(closer, re.IGNORECASE).search(source.text, match.end())
            return end and Cut(end.end())
        if unclosed_opener and re.compile(unclosed_opener).match(source.text, match.start()):
            return never_closed(match[0], source)
        return None

    return HidingRule(hint, opener, read)


def _last_start(pattern: str, text: str) -> int:
    return max((match.start() for match in re.finditer(pattern, text, re.IGNORECASE)), default=-1)


def never_closed(opener: str, source: Source) -> Cut:
    """Leaves out the rest of the file, as the opener's own tool would."""
    message = f"This {opener} is never closed, so all that follows it is left out."
    return Cut(len(source.text), Notice(0, message, "Close it where it ends, or put \\ before it if it should print."))
