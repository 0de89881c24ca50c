"""Reads the HTML tags within Markdown. `<your name>` and `STR<DEX` are only words."""

import re
from html import unescape
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from publisher import sanitize
from publisher.errors import quote
from publisher.markdown import notices
from publisher.markdown.attributes import (
    Attribute,
    asks_for_a_box,
    classes_hidden_by_css,
    looks_secret,
    parse_css,
    unused_attributes,
    value_of,
)
from publisher.markdown.blocks import Block, Kind, escape
from publisher.markdown.commonmark import ENDS_ANY_BLOCK
from publisher.markdown.dialect import (
    Cut,
    Dialect,
    Events,
    HidingRule,
    Leftover,
    Match,
    Rule,
    Source,
    line_of,
    paired_tags,
    source_of,
)
from publisher.markdown.events import (
    Add,
    Attach,
    Close,
    End,
    Event,
    LineBreak,
    Markdown,
    Open,
    Picture,
    StartLink,
    StartStyle,
    Words,
    Wrap,
    push_events,
)
from publisher.markdown.hidden_text import comment_rule, never_closed
from publisher.markdown.notices import Notice
from publisher.richtext.tree import Style

_STYLES: dict[str, Style] = {
    **dict.fromkeys(("b", "strong", "mark", "kbd"), "bold"),
    **dict.fromkeys(("i", "em", "cite", "dfn", "var"), "italic"),
    **dict.fromkeys(("s", "del", "strike"), "struck"),
    **dict.fromkeys(("u", "ins"), "underlined"),
    "sup": "raised", "sub": "lowered",
}  # fmt: skip
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), "heading"),
    **dict.fromkeys(("blockquote", "details", "aside"), "box"),
    "summary": "caption", "ul": "list", "ol": "list", "li": "item",
    "dl": "definitions", "dt": "term", "dd": "definition",
    "table": "table", "caption": "caption", "tr": "row", "td": "cell", "th": "cell",
}  # fmt: skip
_PARENTS: dict[Kind, Kind] = {
    "item": "list", "row": "table", "cell": "row", "term": "definitions", "definition": "definitions",
}  # fmt: skip
_WRAPPERS = frozenset(
    [
        *("p", "div", "center", "section", "article", "main", "header", "footer", "nav", "figure", "figcaption"),
        *("thead", "tbody", "tfoot", "colgroup", "pre", "html", "body", "address"),
    ]
)
_BLOCK_LEVEL = frozenset([*_KINDS, *_WRAPPERS, "hr"])
_ONLY_WORDS = frozenset(
    [
        "a",
        "span",
        "abbr",
        "code",
        "tt",
        "samp",
        "small",
        "big",
        "font",
        "time",
        "label",
        "nobr",
        "wbr",
        "col",
        "picture",
    ]
)
_NEVER_SHOWN = frozenset(["script", "style", "svg", "template", "head", "title", "noscript"])
_VOID = frozenset(["br", "hr", "wbr", "img", "col", "input"])
_NEED_NO_CLOSER = _VOID - {"input"} | {"p", "div", "li", "tr", "td", "th", "dt", "dd", "sub", "sup", "center"}
_FLAGS = ("open", "close", "hidden", "markdown", "checked", "disabled", "reversed", "nowrap", "controls", "center")
_VALUE = r"""(?:"[^"]{0,3000000}+"|'[^']{0,9999}+'|[“”][^“”>]{0,9999}+[“”]|[^\s"'=<>`]++)"""  # a picture may be in one
_TAG = rf"<(/?)([A-Za-z][A-Za-z0-9-]*+)((?:[\s;,]++[A-Za-z_:][\w:.-]*+(?:\s*+=\s*+{_VALUE})?){{0,30}}+)[\s;]*+(/?)>"
_START_OF_A_TAG = r"<(/?)([A-Za-z][A-Za-z0-9-]*+)(?:\s*+>|(?=\s))"
_MOST_COLUMNS_SPANNED, _MOST_ROWS_SPANNED = 50, 100
_UNOPENED = Notice(
    0,
    "A tag closes a style here that this paragraph did not open, and a style ends with its paragraph.",
    "Open and close it in each paragraph.",
    "unopened style",
)


class _Tag(NamedTuple):
    name: str
    is_closing: bool
    values: dict[str, str]  # of its HTML attributes

    def number(self, key: str, default: int = 1) -> int:
        typed = self.values.get(key, "")
        return int(typed) if re.fullmatch("[0-9]{1,9}", typed) else default

    @property
    def attributes(self) -> list[Attribute]:
        """Its id, classes and CSS, as the attributes that Markdown would give it."""
        names = [self.values.get(key) for key in (("id", "name") if self.name == "a" else ("id",))]
        return [
            *(Attribute("id", name) for name in names if name),
            *(Attribute(name.lower(), is_css=True) for name in self.values.get("class", "").split()),
            *parse_css(self.values.get("style", "")),
            *(Attribute(flag) for flag in ("hidden", "reversed") if flag in self.values),
        ]

    @property
    def align(self) -> str:
        side = value_of(self.attributes, "text-align") or self.values.get("align", "")
        return "centre" if self.name == "center" else {"center": "centre", "right": "right"}.get(side.lower(), "")


def _closed_elements(text: str) -> frozenset[str]:
    return frozenset(name.lower() for name in re.findall(r"</([A-Za-z][A-Za-z0-9-]*+)\s*+>", text))


def _tag_of(match: Match, source: Source) -> _Tag | None:
    """Returns the tag that `_TAG` matched, unless it is more likely words: no value, no closer, or no known flag."""
    name, pairs = match[2].lower(), re.findall(rf"([A-Za-z_:][\w:.-]*)(?:\s*=\s*({_VALUE}))?", match[3])
    if match[1] and pairs:
        return None
    if not any(value for _, value in pairs):
        if any(key.lower() not in _FLAGS for key, _ in pairs):
            return None
        if not (match[4] or name in _NEED_NO_CLOSER or name in source.scan(_closed_elements)):
            return None
    return _Tag(
        name,
        bool(match[1]),
        {key.lower(): sanitize.drop_control_characters(unescape(value.strip("\"'“”"))) for key, value in pairs},
    )


def _hidden_element(match: Match, source: Source) -> Cut | None:
    """Leaves out an element that a browser would not show as text, with all that it holds."""
    if not (tag := _tag_of(match, source)) or tag.is_closing:
        return None
    if tag.name in _NEVER_SHOWN:
        notice = notices.left_out(f"The <{tag.name}>", f"<{tag.name}>")
    elif any(attribute.hides or attribute.key in source.scan(classes_hidden_by_css) for attribute in tag.attributes):
        notice = notices.hidden(match[0])
    else:
        return None
    end = match.end() if match[4] or tag.name in _VOID else source.scan(paired_tags, _START_OF_A_TAG).get(match.start())
    if not end and tag.name in _NEED_NO_CLOSER - {"div"}:
        following = re.compile(rf"(?i)<{tag.name}\b|</(?:[oud]l|tr|table|div)>|\n\n|\Z").search(
            source.text, match.end()
        )
        end = following and following.start()
    return Cut(end, notice) if end else never_closed(f"<{tag.name}>", source)


def _element(match: Match, source: Source) -> Events:
    if not (tag := _tag_of(match, source)):
        return None
    if tag.name in _BLOCK_LEVEL:
        return [Close(tag.name)] if tag.is_closing else _block_events(tag, source)
    if tag.name == "br":
        return [LineBreak()]
    if tag.name == "q":
        return [Words('"')]
    if tag.is_closing:
        return [End("link" if tag.name == "a" else f"<{tag.name}>", _UNOPENED if tag.name in _STYLES else None)]
    if tag.name == "img":
        return [_picture(tag)]
    names = [attribute for attribute in tag.attributes if attribute.key == "id"]
    events: list[Event] = [Attach(names), *unused_attributes(tag.attributes, "tag")]
    if tag.name in _STYLES:
        events.append(StartStyle(f"<{tag.name}>", _STYLES[tag.name]))
    elif tag.name == "a" and tag.values.get("href", "").strip():
        events.append(StartLink(tag.values["href"]))
    elif tag.name == "input" and tag.values.get("type") == "checkbox":
        events.append(Words("☑" if "checked" in tag.values else "☐"))
    elif looks_secret(tag.name):
        events.append(notices.doubtful_secret(f"The tag {quote(match[0])} makes no secret."))
    elif tag.name not in _ONLY_WORDS:
        cure = "Remove it if it has no use. If it should print, put \\ before it."
        events.append(
            Notice(0, f"The tag {quote(match[0])} is for a web page, and is left out.", cure, f"<{tag.name}>")
        )
    return events


def _picture(tag: _Tag) -> Picture:
    sizes = [Attribute(key, tag.values[key], is_css=True) for key in ("width", "height") if tag.values.get(key)]
    side = [Attribute(side)] if (side := tag.values.get("align", "").lower()) in ("left", "right") else []
    source, caption, description = (tag.values.get(key, "") for key in ("src", "alt", "title"))
    return Picture(source, escape(caption), description, [*sizes, *side, *tag.attributes])


def _block_events(tag: _Tag, source: Source) -> list[Event]:
    events: list[Event] = []
    attributes = []
    for attribute in tag.attributes:
        if re.fullmatch(r"(?:page-)?break-(?:after|before):(?:always|page)", str(attribute)):
            events.append(Add(Block("break", break_kind="page")))
        elif attribute.key != "text-align":
            attributes.append(attribute)
    if tag.name == "hr":
        return [*events, Add(Block("rule", attributes=attributes))]
    kind = _KINDS.get(tag.name, "box" if tag.name == "div" and asks_for_a_box(attributes, source.own_boxes) else None)
    if kind is None:
        return [*events, Wrap(tag.name, attributes, tag.align, closes_previous=tag.name == "p")]
    block = Block(kind, align=tag.align, attributes=attributes)
    if kind == "heading":
        block.level = int(tag.name[1])
    elif tag.name == "ol":
        block.first_label = letter if (letter := tag.values.get("type")) in ("a", "A") else str(tag.number("start"))
    elif kind == "item" and "value" in tag.values:
        block.label = f"{tag.number('value')}."
    elif kind == "cell":
        block.is_head = tag.name == "th"
        block.column_span = min(tag.number("colspan"), _MOST_COLUMNS_SPANNED) or 1
        block.row_span = min(tag.number("rowspan"), _MOST_ROWS_SPANNED) or 1
    return [*events, Open(tag.name, block, parent=_PARENTS.get(kind))]


def _preformatted(inside: str) -> Add:
    text = unescape(re.sub(r"</?[A-Za-z][^<>]{0,999}>", "", re.sub(r"(?i)<br ?/?>", "\n", inside)))
    return Add(Block("code", text="\n".join(map(sanitize.drop_control_characters, text.strip("\n").split("\n")))))


def _preformatted_lines(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Reads a `<pre>` that starts a line, or follows other tags there, up to its `</pre>`."""
    if not state.src.startswith("<", state.bMarks[start] + state.tShift[start]):
        return False
    opener = re.match(r"(?i)((?:<[^<>]*+> *+){0,9}?)<pre\b[^<>]*>", line_of(state, start))
    if not opener or start > state.env.get("last possible pre", start):
        return False
    last = next((line for line in range(start, state.lineMax) if "</pre>" in line_of(state, line).lower()), None)
    if last is None:
        state.env["last possible pre"] = start - 1
    if last is None or last >= end or silent:
        return last is not None and last < end
    text = state.getLines(start, last + 1, state.blkIndent, False).lstrip()[opener.end() :]
    inside, *rest = re.split("(?i)</pre>", text, maxsplit=1)
    return push_events(state, start, last + 1, [Markdown(opener[1]), _preformatted(inside), *map(Markdown, rest)])


def _line_of_tags(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Ends a paragraph at a block's tag. What the block holds is read as Markdown, blank line or no."""
    position = state.bMarks[start] + state.tShift[start]
    match = re.compile(_TAG).match(state.src, position) if state.src.startswith("<", position) else None
    if not (match and match[2].lower() in _BLOCK_LEVEL and _tag_of(match, source_of(state.env))):
        return False
    if silent:
        return True
    line = line_of(state, start)
    return line[-1] == ">" and len(line) >= len(match[0]) and push_events(state, start, start + 1, [Markdown(line)])


def _plugin(parser: MarkdownIt) -> None:
    parser.disable(["html_block", "html_inline"])
    parser.block.ruler.before("table", "preformatted", _preformatted_lines, {"alt": ENDS_ANY_BLOCK})
    parser.block.ruler.before("table", "line of tags", _line_of_tags, {"alt": ENDS_ANY_BLOCK})


def _declaration(match: Match, _: Source) -> Cut:
    return Cut(match.end(), notices.left_out(quote(match[0]), "declaration"))


DIALECT = Dialect(
    hiding_rules=[
        comment_rule("<!--", r"<!(?=--)", "-->", unclosed_opener=r"(?<![^\n])<|(?<=\n )<|(?<=\n  )<"),
        HidingRule("<!", r"<![a-z]{3,}+ [^<>]{0,300}>|<!\[CDATA\[[\s\S]{0,9999}?\]\]>", _declaration),
        HidingRule("<?", r"<\?[a-z=][\s\S]{0,9999}?\?>", _declaration),
        HidingRule("<", _TAG, _hidden_element),
    ],
    plugin=_plugin,
    fallback_rules=[
        Rule("<", r"(?s)<!--.{0,9999}?-->", lambda *_: []),  # one that a stray ` made look like code
        Rule("<", r"(?is)<pre\b[^<>]{0,999}>(.{0,9999}?)</pre>", lambda match, _: [_preformatted(match[1])]),
        Rule("<", _TAG, _element),
    ],
    leftovers=[
        Leftover("<!--", r"<!--.{0,30}", "a comment that is never closed", "Close it with -->."),
        Leftover(
            "<", r"<[A-Za-z][\w-]{0,30} [\w-]{1,30}=[\"'{].{0,40}", "a tag", "Close its quotes, and end it with >."
        ),
    ],
)
