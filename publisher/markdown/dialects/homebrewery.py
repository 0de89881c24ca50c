"""Reads Homebrewery's Markdown: page and column breaks, blocks and spans in braces, stat blocks and variables."""

import re
from collections import defaultdict

from publisher.errors import quote
from publisher.markdown import notices
from publisher.markdown.attributes import BOX_KINDS, Attribute, asks_for_a_box, classes_hidden_by_css, parse_attributes
from publisher.markdown.blocks import Block, BreakKind
from publisher.markdown.dialect import Cut, Dialect, Events, HidingRule, Leftover, Match, Rule, Source
from publisher.markdown.events import Add, Attach, Close, End, Inner, LineBreak, Open, StartSpan, Words, Wrap
from publisher.markdown.notices import Notice
from publisher.richtext.inline import plain

_SIGNS_OF_A_BREW = r"(?m)^\\(?:page|column)\b|^\{\{[a-z][^\s}]*$|(?:<div class=.|\{\{)pageNumber"
_COLON_BOX = r":::++ *[\w{]"
_CLASSES = r'[A-Za-z#](?:[^\s{}"]|"[^"\n]{0,99}"){0,300}+'
_PAGE_FURNITURE = frozenset(["pagenumber", "footnote", "logo", "resetcounting", "skipcounting"])
_LOOKS = frozenset(  # the theme's own look takes their place
    ["frame", "pen", "attribution", "classtable", "decoration", "spelllist", "runetable", "artist", "auto", "banner"]
)
_OTHER_CLASSES = r"wide|index|watermark|watercolor\d+|imagemask\w+|\w+cover"
_CSS_PROPERTIES = (
    r"--.+|(?:min-|max-)?(?:width|height)|color|top|bottom|left|right|position|float|clear|display|visibility|opacity"
    r"|transform|filter|z-index|line-height|mix-blend-mode|letter-spacing|vertical-align|white-space"
    r"|(?:margin|padding|border|background|font|text|column|box)(?:-.+)?"
)
_LONGEST_VARIABLE = 100  # so that a flood of them cannot swell the text


def _are_styles(attributes: list[Attribute]) -> bool:
    """Tells Homebrewery's own classes and CSS from an author's words in braces, such as `{{Name}}` or `{hp:10}`."""
    return any(
        re.fullmatch(_CSS_PROPERTIES, attribute.key)
        if attribute.value
        else attribute.key in _PAGE_FURNITURE | _LOOKS | BOX_KINDS or re.fullmatch(_OTHER_CLASSES, attribute.key)
        for attribute in attributes
    )


def _attributes(text: str) -> list[Attribute]:
    return [attribute for attribute in parse_attributes(text) if attribute.key not in _LOOKS]


def _break(match: Match, _: Source) -> Events:
    kind: BreakKind = "page" if match[1] == "page" else "column"
    return [Add(Block("break", break_kind=kind, attributes=_attributes(match[2] or "")))]


def _block(match: Match, source: Source) -> Events:
    if not source.has(r"\}\}"):
        return None
    attributes = _attributes(match[1])
    if any(attribute.key in source.scan(classes_hidden_by_css) for attribute in attributes):
        return [Wrap("fence", [Attribute("display", "none", is_css=True)])]
    if asks_for_a_box(attributes, source.own_boxes):
        return [Open("fence", Block("box", attributes=attributes))]
    return [Wrap("fence", attributes)]


def _running_foot(words: str) -> Notice:
    message = f"The running foot {quote(words)} gives way to the book's own."
    return Notice(0, message, "Remove it if it has no use.", "running foot")


def _span(match: Match, source: Source) -> Events:
    """Reads `{{classes words}}`. Running feet and page numbers give way to the book's own."""
    typed, attributes = parse_attributes(match[1]), _attributes(match[1])
    keys, words = {attribute.key for attribute in typed}, match[2].strip()
    if not (match[1][0].islower() and _are_styles(typed) and source.has(_SIGNS_OF_A_BREW)):
        return None
    if keys & _PAGE_FURNITURE:
        return [_running_foot(words)] if words and "footnote" in keys else []
    if any(attribute.hides for attribute in attributes):
        return [notices.hidden(match[1])]
    if len(typed) == 1 and (keys & BOX_KINDS or (keys & _LOOKS and not words)):  # `{{note to self}}`, `{{artist}}`
        return None
    return [
        StartSpan([attribute._replace(is_css=True) for attribute in attributes]),
        Inner(*match.span(2)),
        End("span"),
    ]


def _injected(match: Match, source: Source) -> Events:
    """Reads `{color:red}`, which styles what stands before it."""
    typed = parse_attributes(match[1])
    is_styling = _are_styles(typed) and (source.has(_SIGNS_OF_A_BREW) or any(attribute.hides for attribute in typed))
    return [Attach(_attributes(match[1]))] if is_styling else None


def _injected_line(match: Match, source: Source) -> Events:
    return _injected(match, source) and [Attach(_attributes(match[1]), "adjacent block")]


def _space(match: Match, source: Source) -> Events:
    """Passes over a line of colons, which asks for a little space unless it may close a `:::` box."""
    return [] if len(match[0]) < 3 or (source.has(_SIGNS_OF_A_BREW) and not source.has(_COLON_BOX)) else None


def _definition(match: Match, source: Source) -> Events:
    """Reads the sign in `**HP** :: 7`, which makes that a line of its own."""
    has_bold_term = match.string.endswith(("**", "** "), 0, match.start())
    return [Words(" "), LineBreak(at_end_of_line=True)] if has_bold_term or source.has(_SIGNS_OF_A_BREW) else None


def _variables(text: str) -> dict[str, list[str]]:
    """Returns the values that each variable is given, if the text uses any."""
    values = defaultdict(list)
    for name, value in re.findall(r"(?m)^\$?\[([^\[\]^\n]{1,99})\]: *(.*)", text) if "$[" in text else ():
        values[name].append(value.strip())
    return values


def _variable_definition(match: Match, source: Source) -> Events:
    is_an_address = re.match(r"<|#|\S*[/.]\w", match[2])
    return [] if match[1] in source.scan(_variables) and not is_an_address else None


def _variable(match: Match, source: Source) -> Events:
    """Fills in a variable that has one value, of a few plain words. Any other prints as typed, and is named."""
    values = source.scan(_variables).get(match[1], [])
    if len(values) == 1 and re.fullmatch(rf"[^*_`\[<{{]{{1,{_LONGEST_VARIABLE}}}", values[0]):
        return [Words(values[0])]
    return [Words(match[0]), notices.printed_as_typed(match[0], "a variable of Homebrewery's")]


def _style_sheet(match: Match, source: Source) -> Cut | None:
    """Leaves out the CSS that Homebrewery saves at the top of a file."""
    notice = notices.left_out("The style sheet", "styling") if match[1].strip() else None
    return Cut(match.end(), notice) if source.has(_SIGNS_OF_A_BREW) else None


def _tidy(blocks: list[Block], source: Source) -> list[Block]:
    """Makes a stat block of a quotation under `___`, and gives each page the name that links call it by."""
    kept: list[Block] = []
    page, is_new_page = 1, False
    for block in blocks:
        if is_new_page:
            block.ids.append(f"p{page}")
        if is_new_page := block.kind == "break" and block.break_kind == "page":
            page += 1
        if block.kind == "box" and block.text and kept and kept[-1].kind == "rule" and block.line == kept[-1].line + 1:
            block.box_style = "statblock"
            block.ids += kept.pop().ids
            if kept and kept[-1].kind == "rule":  # two rules ask for a wide one
                block.attributes.append(Attribute("wide"))
                block.ids += kept.pop().ids
        if block.kind == "code" and not plain(block.text).strip() and source.has(_SIGNS_OF_A_BREW):
            block.kind, block.break_kind = "break", "column"  # as older brews end a column
        kept.append(block)
    return kept


DIALECT = Dialect(
    hiding_rules=[
        HidingRule("```css", r"\A\s*```css\n([^`]*+)```$", _style_sheet),
        HidingRule(
            "pagenumber",
            r"<div class=['\"]pageNumber[ \w]{0,9}['\"]>[^<\n]{0,9}</div>",
            lambda match, _: Cut(match.end()),
        ),
        HidingRule(
            "footnote",
            r"<div class='footnote'>([^<\n]{1,200})</div>",
            lambda match, _: Cut(match.end(), _running_foot(match[1])),
        ),
    ],
    line_rules=[
        Rule("\\", r"\\(page|column)(?:break(?:Num)?)?(?: *\{([^{}]*)\})?", _break),
        Rule("{", rf"\{{\{{({_CLASSES})", _block),
        Rule("{", r"\{([\w-]+(?:[,:][^{}]*)?)\}", _injected_line),
        Rule("}", r"\}\}", lambda match, _: [Close("fence", match[0])]),
        Rule(":", ":+", _space),
        Rule("[$", r"\$?\[([^\[\]^]{1,99})\]: *(.*)", _variable_definition),
    ],
    inline_rules=[Rule("$", r"\$\[([^\[\]\n]{1,99})\]", _variable)],
    fallback_rules=[
        Rule("{", rf"\{{\{{({_CLASSES}) *((?:[^{{}}]|\{{\{{[^{{}}]{{0,300}}\}}\}}){{0,2000}}+)\}}\}}", _span),
        Rule("{", r"(?<!\{)\{((?:[\w-]+,){0,30}+[a-z-]+:[^\s{}][^{}\n]{0,300})\}(?!\})", _injected),
        Rule(":", r"(?<!:)::(?!:)", _definition),
        Rule("^", r"(?<=[^^])\^\Z", lambda _, source: [] if source.has(_SIGNS_OF_A_BREW) else None),  # a cell runs on
    ],
    tidy=_tidy,
    leftovers=[
        Leftover("{{", r"\{\{[^\s{][^\n]{0,60}?(?:\}\}|$)", "a tag for a site or for Homebrewery"),
        Leftover("}}", r"(?m)^\}\}$", "the end of a block that was never opened", "Remove it."),
        Leftover(":", r"(?m)^(?::-:?|-:) \S.{0,30}", "Homebrewery's way to align a line", 'Use <p align="center">.'),
    ],
)
