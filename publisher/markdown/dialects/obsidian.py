"""Reads Obsidian's Markdown: comments, wiki links, callouts, block ids, and the Admonition and Dice Roller plug-ins."""

import re

from publisher.errors import misspelling_of, quote
from publisher.markdown.attributes import STAT_BLOCKS, Attribute, parse_attributes
from publisher.markdown.commonmark import ClosingFences
from publisher.markdown.dialect import Cut, Dialect, Events, HidingRule, Leftover, Match, Rule, Source
from publisher.markdown.events import Attach, Callout, End, Inner, Picture, StartLink, Words
from publisher.markdown.hidden_text import comment_rule
from publisher.markdown.notices import Notice, printed_as_typed

_UNTITLED = STAT_BLOCKS | {
    "rule", "panel", "steps", "aside", "sidebar", "descriptive", "quote", "infobox", "read-aloud", "readaloud",
    "secret", "handout",
}  # fmt: skip
_ADMONITION = (
    r"(?m)^(?P<indent>[ >]*+)(?P<fence>`{3,}+|~{3,}+)ad-(?P<kind>[\w-]+) *\n"
    r"(?P<head>(?:(?P=indent)(?:title: *(?P<title>.*)|(?:collapse|icon|color):.*)\n)*+)"
)
_PLACING = r"\d+(x\d+)?|left|right|wide|center|icon"
_COMMENT = comment_rule("%%", "%%", "%%", unclosed_opener=r"(?<!\w)%%")


def _rewrite(source: Source) -> str:
    """Drops the word from a head such as `dice: 1d6`, and rewrites admonitions."""
    text = source.text
    text = re.sub(r"(?m)(?:(?<=\|)|^) *dice: *(\d*d\d+ *)(?=\|)", r" \1", text) if "dice:" in text else text
    return _admonitions_as_containers(text, source) if "ad-" in text else text


def _admonitions_as_containers(text: str, source: Source) -> str:
    """Rewrites each ```ad-tip fence as `::: tip`, so that what it holds is not taken for code."""
    closers, edits = ClosingFences(text), {}
    for box in re.finditer(_ADMONITION, text):
        if end := closers.after(box["fence"], box.end()):
            title = box["kind"].capitalize() if box["title"] is None else box["title"]
            kind = box["kind"].lower() if source.names_a_box(box["kind"].lower()) else "note"
            blank_lines = f"\n{box['indent']}" * box["head"].count("\n")
            edits[box.start("fence")] = box.end(), f"::: {kind} {title}{blank_lines}\n"
            edits[text.rindex("\n", 0, end) + 1] = end, f"{box['indent']}:::"
    pieces, position = [], 0
    for start, (end, replacement) in sorted(edits.items()):
        pieces += [text[position:start], replacement]
        position = end
    return "".join([*pieces, text[position:]])


def _comment(opener: Match, source: Source) -> Cut | None:
    """Hides all between two `%%`, and says so where the first may be a slip for the sign in `50%`."""
    cut = _COMMENT.read(opener, source)
    if (
        cut
        and source.text[opener.start() - 1 : opener.start()].isdigit()
        and "\n" in source.text[opener.end() : cut.end]
    ):
        message = "This %% opens a comment, so all from here to the next %% is left out."
        return Cut(cut.end, Notice(0, message, "For per cent, write one %. For a comment, put a space before it."))
    return cut


def _templater(match: Match, _: Source) -> Cut:
    message = f"The template's code {quote(match[0])} is not run, and is left out."
    return Cut(match.end(), Notice(0, message, "Write out its result.", "template"))


def _wiki_link(match: Match, _: Source) -> Events:
    is_embedded, target, words = match[1], match[2].rstrip("\\").strip(), (match[3] or "").strip()
    if not target:  # `[[ ]]` is a box to tick
        return None
    target = re.sub(r"(?<!#)\^", "#^", target)  # Dice Roller writes `[[note^block]]`
    if is_embedded and re.search(r"\.(?!md$)\w{2,4}(#page=\d+)?$", target):
        return [Picture(target, f"|{words}" if words else "")]
    is_bare = not words
    if not words and "#^" not in target:  # a link to a block takes the title above that
        words = target.strip("#").rpartition("/")[2].replace("#", ": ") or target
    return [StartLink(target, is_wiki=True, is_bare=is_bare, is_embed=bool(is_embedded)), Words(words), End("link")]


def _callout(match: Match, source: Source) -> Events:
    kind, title = match["kind"].lower(), match["title"]
    attributes = parse_attributes(match["attributes"] or "")
    # Any other word has its use, as the title.
    if title or source.names_a_box(kind) or misspelling_of(kind, source.own_boxes):
        attributes.append(Attribute(kind))
    return [Callout(attributes, title or ("" if kind in _UNTITLED else match["kind"].capitalize()), match[0])]


def _split_caption(caption: str) -> tuple[str, list[Attribute]]:
    """Parts the words of `Map|left|200` from its size and its place."""
    if "|" not in caption:
        return caption, []
    first, *parts = re.split(r"\\?\|", caption)
    placing = [part for part in parts if re.fullmatch(_PLACING, part)]
    attributes = [
        Attribute("width", part.partition("x")[0]) if part[0].isdigit() else Attribute(part) for part in placing
    ]
    return " ".join([first, *(part for part in parts if part not in placing)]).strip(), attributes


def _name_of_block(match: Match, _: Source) -> Events:
    return [Attach([Attribute("id", match[0])], "last block")]


def _button(match: Match, _: Source) -> Events:
    return [
        Words(match[1], is_code=True),
        printed_as_typed(match[1], "a command for a plug-in", "Write out its result."),
    ]


DIALECT = Dialect(
    rewrite=_rewrite,
    hiding_rules=[
        HidingRule("%%", "%%", _comment),
        HidingRule("%>", r"<%[*_=+-]?\s(?:(?!<%|%>)[\s\S])*+%>", _templater),
    ],
    line_rules=[Rule("^", r"\^[A-Za-z0-9-]+", _name_of_block)],
    inline_rules=[
        Rule("[!", r"(!?)\[\[([^\[\]\n|]{1,300})(?:\\?\|([^\[\]\n]{0,300}))?\]\](?!\()", _wiki_link),
        Rule("[", r"\A\[!(?P<kind>[\w -]+)(?:\|(?P<attributes>[^\]]*))?\][+-]? *(?P<title>.*)", _callout),
        # Of a button that rolls, a page needs only the dice or the link to the table.
        Rule(
            "`",
            r"`dice: *(\d*d[\d%][^`|\n\[]{0,40}?)(?:\\?\|(?:no)?(?:render|dice|form))* *`",
            lambda match, _: [Words(match[1])],
        ),
        Rule(
            "`", r"`dice: *(\[\[[^`\n]{1,300}?\]\](?:\\?\|[\w ]{1,40})?) *`", lambda match, _: [Inner(*match.span(1))]
        ),
        Rule(
            "`",
            r"`((?:dice[\w+-]*:(?!`)|encounter: |pf2:|\$?= ?[a-z\[]|(?:INPUT|VIEW|BUTTON)\[)[^`\n]{0,999})`",
            _button,
        ),
    ],
    fallback_rules=[
        Rule("%", r"(?s)%%.{0,9999}?%%", lambda *_: []),  # one that a stray ` made look like code
        Rule(
            "^",
            r"(?<= )\^(?:[A-Za-z][A-Za-z0-9-]+|[0-9a-f]{6})\Z",
            lambda match, _: [Attach([Attribute("id", match[0])])],
        ),
    ],
    split_caption=_split_caption,
    leftovers=[
        Leftover("%%", r"\S{0,20}%%.{0,20}", "a comment that is never closed", "Close it with %%, or write one %."),
        Leftover(
            "[[", r"!?\[\[\|?[^\W\d][^\n]{0,60}", "a link", "Write it as [[Note]] or [[Note|words]], on one line."
        ),
        Leftover("[!", r"(?m)^\[![\w-]+\].{0,40}", "a callout", "Make it the first line of a quotation, after “> ”."),
        Leftover("::", r"\w{1,30} ?::(?!:) ?[^\s:]\S{0,20}", "a field for Dataview or Homebrewery"),
        Leftover("<%", r"<%.{0,80}?%>", "a command for a template"),
    ],
)
