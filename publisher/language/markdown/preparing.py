"""What is done to the source before it is parsed: comments go, and signs that are only words are hidden."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from publisher.errors import quote
from publisher.language.markdown.blocks import Notice
from publisher.language.typography import UNSPACED, has_unspaced

HELD_STAR, AS_A_LETTER = "\x0f", "\x10"
_TIMES = re.compile(
    r"(?P<address>\]\([^()\s]{1,2000}|<\w+:[^<>\s]{1,2000})|(?<=[^\W_]|[)%])\*(?=[\d(])|(?<=\d)\*(?=[^\W_])"
)
_BLANKS = re.compile(r"(?<!\w)__++(?:[/,.:–-]__++)++(?!\w)")  # to fill in, as in `__/__`
# Markdown wants a space outside stars that have punctuation inside them, and `は**「重要」**です` has none.
_WIDE_PUNCTUATION = rf"(?!\w)[{UNSPACED}]"
_BESIDE_STARS = rf"(?<=\*)(?={_WIDE_PUNCTUATION})|(?<={_WIDE_PUNCTUATION})(?=\*)"
_OPENER = re.compile(
    r"(?=[`~\\<%{]|^[ >])"  # which rules out most places at a glance
    r"(?:^[ >]*(?P<fence>```+|~~~+)[^`~\n]*$|`[^`\n]+`|\\."
    r"|(?P<comment><!--|(?<!\S)%%|\{%-? *comment *-?%\}|\{::comment\})"
    r"|<(?P<element>script|style|svg|template)(?=[\s>])"
    r"|(?P<number><div class=['\"]pageNumber[ \w]{0,9}['\"]>[^<\n]{0,9}</div>)"
    r"|<div class='footnote'>(?P<foot>[^<\n]{1,200})</div>"
    r"|(?P<site>\{%-? *(?:include|assign|seo|(?:end)?(?:raw|highlight|tabs?))\b[^\n%]{0,300}%\}))",
    re.MULTILINE | re.IGNORECASE,
)
_BREW = re.compile(r"^\\(?:page|column)\b|^```metadata$|^\{\{[a-z][^\s}]*$|<div class=.pageNumber", re.MULTILINE)
_PLUGIN_BOX = re.compile(  # Obsidian's admonitions
    r"^```ad-(?P<kind>\w+) *(?P<head>\n(?:title: *(?P<title>.*)\n)?(?:(?:collapse|icon|color):.*\n)*+)"
    r"(?P<body>(?:(?!```).*\n)*+)``` *$",
    re.MULTILINE,
)
_DRAWN_TABLE = re.compile(r"(?<=\n\n)\+(?:-{3,}+\+){2}|(?<=[^\n]\n) *-{4,}+ +-{4,}+[ -]*\n(?=.)")  # as Pandoc has them
_TIGHT_HEADING = re.compile(r"^([ >]*#{1,6})(?=[^\W\d_])", re.MULTILINE)


class Prepared(NamedTuple):
    text: str
    lines: list[int]  # for each of its lines, which one it was
    notices: list[Notice]


def is_a_brew(source: str) -> bool:
    """Whether it was written for Homebrewery, where `{{` opens a styled span."""
    return bool(_BREW.search(source))


def held(text: str) -> str:
    text = _BLANKS.sub(_as_letters, text) if "__" in text else text
    text = _TIMES.sub(lambda star: star["address"] or HELD_STAR, text) if "*" in text else text
    return re.sub(_BESIDE_STARS, AS_A_LETTER, text) if "*" in text and has_unspaced(text) else text


def _as_letters(blanks: re.Match[str]) -> str:
    return re.sub("_+", rf"{AS_A_LETTER}\g<0>{AS_A_LETTER}", blanks[0])


def released(text: str) -> str:
    return text.replace(HELD_STAR, "*").replace(AS_A_LETTER, "")


def prepared(source: str) -> Prepared:
    """A line that held only a comment goes altogether, so that it ends no paragraph, list or table."""
    kept, notices, position, line = [], [], 0, 0
    for start, end, what in _unprinted(source):
        line += source.count("\n", position, start)
        if what:
            notices.append(Notice(line, f"{what} is for a web page, and is left out.", "Remove it if it has no use."))
        breaks = source.count("\n", start, end)
        kept += [source[position:start], AS_A_LETTER, f"\n{AS_A_LETTER}" * breaks]
        position, line = end, line + breaks
    lines = ("".join(kept) + source[position:]).split("\n")
    numbers = [n for n, text in enumerate(lines) if AS_A_LETTER not in text or text.strip(f" >{AS_A_LETTER}")]
    text = "\n".join([lines[number] for number in numbers]).replace(AS_A_LETTER, "")
    if drawn := _DRAWN_TABLE.search(text):
        cure = "Type it with bars between its cells, and |---|---| under its heads."
        notices.append(Notice(numbers[text.count("\n", 0, drawn.start())], "This table prints as plain words.", cure))
    if re.search(r"^#{2,6}[^\W\d_]", text, re.MULTILINE):  # then `#Title` is no tag either
        text = _TIGHT_HEADING.sub(r"\1 ", text)
    return Prepared(
        _PLUGIN_BOX.sub(_as_a_container, text) if "```ad-" in text else text, [*numbers, len(lines)], notices
    )


def _as_a_container(box: re.Match[str]) -> str:
    """On as many lines."""
    title = box["kind"].capitalize() if box["title"] is None else box["title"]
    return f"::: {box['kind']} {title}" + "\n" * box["head"].count("\n") + f"{box['body']}:::"


def _unprinted(source: str) -> Iterator[tuple[int, int, str]]:
    """Where each starts and ends, and what to call it unless it is a comment. In code, everything prints."""
    position, never_closed = 0, set()
    while opener := _OPENER.search(source, position):
        position = opener.end()
        if opener["number"]:
            yield opener.start(), position, ""
        elif opener["foot"]:
            yield opener.start(), position, f"The running foot {quote(opener['foot'])}"
        elif opener["site"]:
            yield opener.start(), position, "" if "raw" in opener[0] else f"The tag {quote(opener[0])}"
        elif opener.lastgroup and (pattern := _closer(opener)) not in never_closed:
            if not (closer := re.compile(pattern, re.MULTILINE | re.IGNORECASE).search(source, position)):
                never_closed.add(pattern)
                continue
            position = closer.end()
            if not opener["fence"]:
                yield opener.start(), position, f"The <{opener['element']}>" if opener["element"] else ""


def _closer(opener: re.Match[str]) -> str:
    if opener["fence"]:
        return rf"^[ >]*{opener['fence'][:9]}+ *$"
    if opener["element"]:
        return rf"</{opener['element'].lower()}\s*>"
    return {"<!": "-->", "%%": "%%", "{%": r"\{%-? *endcomment *-?%\}", "{:": r"\{:/(?:comment)?\}"}[opener[0][:2]]
