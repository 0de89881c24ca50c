"""Reads the Markdown that Pandoc and many other tools share: notes, definitions, boxes, attributes and maths."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from publisher.markdown import notices
from publisher.markdown.attributes import LAYOUTS, Attribute, asks_for_a_box, parse_attributes
from publisher.markdown.blocks import Block, BreakKind
from publisher.markdown.commonmark import ENDS_ANY_BLOCK
from publisher.markdown.dialect import Dialect, Events, Leftover, Match, Rule, Source, line_of, source_of
from publisher.markdown.events import (
    Add,
    Attach,
    Cite,
    Close,
    End,
    Inner,
    Open,
    Picture,
    StartLink,
    StartNote,
    StartSpan,
    StartStyle,
    Words,
    Wrap,
    push_events,
)
from publisher.markdown.hidden_text import comment_rule
from publisher.richtext.tree import Style

_BREAKS: dict[str, BreakKind] = {"newpage": "page", "clearpage": "page", "spread": "spread", "cleardoublepage": "right"}
_ADMONITION = re.compile(r'(?:!!!|\?\?\?\+?) +(?P<words>[\w-][^"]*?) *(?:"(?P<title>.*)")?')
_BRACES = r"[^{}\n]{0,300}"
# An address that CommonMark refuses: one with spaces in it, or with a site's tags.
_LOOSE_LINK = (
    r"(?P<picture>!?)\[(?P<words>(?:[^\[\]\n`]|`[^\[\]\n`]*+`){0,300}+)\]\((?P<address>"
    r'\{[{%][^{}\n]{1,200}[}%]\}[^()\n"]{0,200}'
    r'|(?:[^()\n"]|\([^()\n"]{0,30}\)){1,200}\.\w{2,8}(?:#[^()\n"]{0,99})?'
    r'|#[^()\n"]{1,99})(?: +"(?P<title>[^"\n]{0,300})")?(?: +=(?P<width>[\d%]*)x?[\d%]*)?\)'
)
_MATHS = (
    r"(?<![\w$])\$(?=[^\W\d]|\\|\d[^$\n]{0,300}?[\\^_=+*/]|\d(?:-?\w)*\$)"
    r"(?:(?!\. )[^$\n]){0,300}+(?<=[\w})\]!])\$(?![\w$])"
    r"|(?<!\$)\$\$(?:\n[^$]{1,3000}|(?=[^$]{0,3000}[\\^_=])[^$]{1,3000})\$\$(?!\$)"
)


def _kind_and_title(words: str, source: Source) -> tuple[list[Attribute], str]:
    """Splits `tip Run away` into a kind and a title. A first word that names no kind, or has a capital, prints."""
    first, _, rest = words.partition(" ")
    kind = Attribute(first.lower())
    if not rest or (first.islower() and (source.names_a_box(kind.key) or kind.key in LAYOUTS)):
        return [kind], rest.strip()
    return ([kind] if source.names_a_box(kind.key) or first.islower() else []), words


def _container(match: Match, source: Source) -> Events:
    """Reads `::: note Title {.wide}`, `:::note[Title]` and `::: {.note}`."""
    words, braces = match[1], ""
    if parts := re.fullmatch(r"([\w-]+ ?\[.*\]|.*?(?<!\])) *\{([^{}]*[.#=][^{}]*|[a-z-]+)\}(.*)", words):
        words, braces = f"{parts[1]} {parts[3]}".strip(), parts[2]
    words = re.sub(r"^([\w-]+) ?\[(.*)\]$", r"\1 \2", words)
    attributes, title = _kind_and_title(words, source) if words else ([], "")
    is_a_box = title or (attributes and attributes[0].key not in LAYOUTS)
    # Quarto writes `::: {.callout-tip title="Run"}`.
    for attribute in parse_attributes(braces):
        if attribute.key == "title" and not title:
            title = attribute.value
        else:
            attributes.append(attribute._replace(key=attribute.key.removeprefix("callout-")))
    if is_a_box or title or asks_for_a_box(attributes, source.own_boxes):
        return [Open("fence", Block("box", attributes=attributes), title)]
    keys = {attribute.key for attribute in attributes}
    attributes = [attribute for attribute in attributes if attribute.key not in LAYOUTS - {"wide"}]
    return [Wrap("fence", attributes, "centre" if keys & {"center", "centre"} else "")]


def _admonition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Reads `!!! note "Title"` and the indented lines under it. With neither of those, the line is only words."""
    if not state.src.startswith(("!!!", "???"), state.bMarks[start] + state.tShift[start]):
        return False
    if not (match := _ADMONITION.fullmatch(line_of(state, start))):
        return False
    first = state.skipEmptyLines(start + 1)
    if match["title"] is None and not (first < end and state.sCount[first] >= state.sCount[start] + 2):
        return False
    if silent:
        return True
    source = source_of(state.env)
    attributes, title = _kind_and_title(match["words"], source)
    if match["title"] is not None:
        attributes, title = parse_attributes(match["words"]), match["title"]
    elif not title:
        title, attributes = match["words"].capitalize(), [kind for kind in attributes if source.names_a_box(kind.key)]
    push_events(state, start, start + 1, [Open("", Block("box", attributes=attributes), title)])
    outer, state.blkIndent = state.blkIndent, state.sCount[start] + 2
    state.level += 1
    state.md.block.tokenize(state, start + 1, end)
    state.level -= 1
    state.blkIndent = outer
    return push_events(state, state.line, state.line, [Close("")])


def _plugin(parser: MarkdownIt) -> None:
    parser.enable("strikethrough").use(deflist_plugin).use(footnote_plugin, inline=False, move_to_end=False)
    parser.disable("footnote_ref")
    rules = parser.block.ruler
    rules.before("table", "admonition", _admonition, {"alt": ENDS_ANY_BLOCK})
    definitions = rules.getRules("")[rules.get_active_rules().index("deflist")]

    def after_a_colon(state: StateBlock, start: int, end: int, silent: bool) -> bool:
        """Reads definitions only after `:`, since in `~ 30 feet` the sign is part of the words."""
        line = start if silent else state.skipEmptyLines(start + 1)
        return line < end and line_of(state, line).startswith(":") and definitions(state, start, end, silent)

    rules.at("deflist", after_a_colon, {"alt": ["paragraph", "reference", "blockquote"]})


def _style(starts: str, pattern: str, style: Style) -> Rule:
    return Rule(starts, pattern, lambda match, _: [StartStyle(style, style), Inner(*match.span(1)), End(style)])


def _span(match: Match, _: Source) -> Events:
    """Reads `[grit]{.index}`, or `[gritty]{index="grit"}`."""
    attributes = parse_attributes(match[2])
    if hiding := next((attribute for attribute in attributes if attribute.hides), None):
        return [notices.hidden(str(hiding))]
    return [StartSpan(attributes), Inner(*match.span(1)), End("span")]


def _loose_link(match: Match, _: Source) -> Events:
    if not match["picture"]:
        return [StartLink(match["address"]), Inner(*match.span("words")), End("link")]
    size = [Attribute("width", match["width"])] if match["width"] else []
    return [Picture(match["address"], match["words"], match["title"] or "", size)]


def _maths(match: Match, _: Source) -> Events:
    cure = "Write it in plain signs, such as × and x^2^. For a dollar sign, write \\$."
    return [Words(" ".join(match[0].split()), is_code=True), notices.printed_as_typed(match[0], "maths", cure)]


def _drawn_table(match: Match, _: Source) -> Events:
    cure = "Type it with bars between its cells, and |---|---| under its heads."
    return [Add(Block("rule")), notices.Notice(0, "This table prints as plain words.", cure, "a table")]


DIALECT = Dialect(
    hiding_rules=[comment_rule("{>>", r"\{>>", r"<<\}")],  # CriticMarkup's
    plugin=_plugin,
    line_rules=[
        Rule(
            "\\",
            rf"\\({'|'.join(_BREAKS)})(?: *\{{\}})?",
            lambda match, _: [Add(Block("break", break_kind=_BREAKS[match[1]]))],
        ),
        Rule("[", r"(?i)\[\[?_?toc_?\]\]?", lambda *_: [Add(Block("contents"))]),
        Rule(
            "{",
            r"\{((?:\.[a-z]|[a-z_-]+=)[^{}]*)\}",
            lambda match, _: [Attach(parse_attributes(match[1]), "adjacent block")],
        ),
        Rule(":", r":::++ *([\w{].*?)(?: +:::+)?", _container),
        Rule(":", r":::+", lambda match, _: [Close("fence", match[0])]),
        Rule("-", r"(?=.*----)-{2,}+ +-{2,}+[ -]*", _drawn_table),
    ],
    inline_rules=[
        Rule(
            "[",
            r"\[((?:[^\[\]]|\[[^\[\]]{0,99}\]){0,999}+)\]"
            rf"\{{(?::|(?= *(?:[.#][^\W\d]|index\b|[a-z-]+=)))({_BRACES})\}}",
            _span,
        ),
    ],
    fallback_rules=[
        Rule("[", r"\[\^([^\s\[\]]{1,100})\]", lambda match, _: [Cite(match[1])]),
        Rule("[!", _LOOSE_LINK, _loose_link),
        Rule(
            "{",
            rf"\{{( *(?:[#.][^\W\d]|(?:start|fit|fold|short|across|die|roll|heads)=){_BRACES})\}}",
            lambda match, _: [Attach(parse_attributes(match[1]))],
        ),
        Rule(
            "{",
            rf"(?<= )\{{(-|(?:#\d|[a-z_-]+=){_BRACES})\}}\Z",
            lambda match, _: [Attach(parse_attributes(match[1]), "heading", match[0])],
        ),
        Rule(
            "{",
            rf"(?:(?<=[)\]>])|(?<=[)\]>] ))\{{( *[\w-]+(?:[:=,]{_BRACES})?)\}}",
            lambda match, _: [Attach(parse_attributes(match[1]), "picture", match[0])],
        ),
        _style("=", r"(?<![=A-Za-z0-9])==(?![\s=])(.{1,999}?)(?<![\s=])==", "bold"),
        Rule(
            "^",
            r"(?s)\^\[((?:[^\[\]]|\[[^\[\]]{0,999}\]){1,3000}+)\]",
            lambda match, _: [StartNote(), Inner(*match.span(1)), End("note")],
        ),
        _style("^", r"(?<=\S)\^\^([^\s^]{1,30})\^\^", "lowered"),
        _style("^", r"(?<!\^)\^(\w{1,30})\^", "raised"),
        Rule("$", _MATHS, _maths),
    ],
    leftovers=[
        Leftover(
            ":::", r"(?m)^:::.{0,30}", "the edge of a box", "Open a box with “::: note”, and close it with “:::”."
        ),
        Leftover("!!!", r"(?m)^!!! [a-z]+$", "the start of a box", "Indent the lines that it holds by four spaces."),
        Leftover(
            "=",
            r"\{ ?[A-Za-z][\w-]{0,30}=[^{}\n]{1,80}\}",
            "an attribute",
            "Put it straight after a heading or a picture, or on the line after a table.",
        ),
        Leftover("\\", r"(?<![\w:\\.])\\[a-z]{2,30}(?:\{[^{}\n]{0,40}\})?", "a command for LaTeX or Homebrewery"),
        Leftover(
            ":",
            r"(?<![\w:/]):[a-z][a-z0-9_+-]{1,40}:(?![\w:/])",
            "the name of an emoji or an icon",
            "Type the sign itself.",
        ),
        Leftover("~", r"(?<=\w)~\w{1,9}~(?!~)", "a subscript", "Write it between <sub> and </sub>."),
        Leftover(
            "{", r"\{(?:\+\+|--|~~|==|>>).{1,60}?(?:\+\+|--|~~|==|<<)\}", "a tracked change", "Accept or reject it."
        ),
        Leftover(
            "@",
            r"\[-?@\w[^\]\n]{0,60}\]|\{@[a-z]+ [^{}\n]{1,60}\}|@[A-Z]\w{1,20}\[[^\]\n]{1,80}\]",
            "a reference for another program",
        ),
        Leftover("{", r"(?<!\{)\{[0-9]{0,3}d[0-9]{1,4}[^{}\n]{0,20}\}", "a roll for another program"),
        Leftover("[/", r"\[/[a-z]{1,10}\]", "a forum's markup"),
        Leftover(
            "||",
            r"(?<!\|)\|\|[^\s|][^|\n]{0,200}\|\||>!\S.{0,200}?!<",
            "a spoiler",
            "To hide it, put <!-- and --> round it.",
        ),
        Leftover(
            "==",
            r"(?m)^={2,6} .{1,80}(?: ={2,6}|[\"”])$",
            "a heading or a tab for a wiki",
            "Start a heading with # signs.",
        ),
        Leftover(
            "",
            r"(?m)^(?:/// ?\w|::[a-z]\w|#\. |\(@\w*\) |% \w).{0,40}|(?<!\{)\+\+\w[\w+]{0,40}\+\+|\^\^\w.{0,60}?\^\^",
            "another tool's markup",
        ),
        Leftover("--8<--", r"--8<--.{0,60}", "a command to include a file"),
    ],
)
