"""Site builders: Jekyll's Liquid tags and kramdown, and Hugo's shortcodes. No tag is ever run."""

import re
from bisect import bisect
from collections import defaultdict

from publisher.errors import quote
from publisher.markdown import notices
from publisher.markdown.attributes import BOX_KINDS, Attribute, box_style, parse_attributes
from publisher.markdown.blocks import Block
from publisher.markdown.events import Add, Attach, Close, Open, Wrap
from publisher.markdown.hidden import comment_rule
from publisher.markdown.notices import Notice
from publisher.markdown.syntax import Cut, Dialect, Events, HidingRule, Leftover, Match, Rule, Source

_TAG = r"\{%[-+]?\s*+(end)?(\w+|#)(?:[^%]|%(?!\})){0,2000}+%\}"
_SHORTCODE = r"\{\{[<%] *(/)?([a-z][\w-]*)[^{}]{0,300}?[>%]\}\}"
_LOGIC = frozenset(["if", "unless", "case", "for", "tablerow", "capture", "ifchanged", "macro", "comment"])
_ADDRESSES = frozenset(["link", "post_url"])  # these are read when the link is followed


def _ends_by_start(pattern: str, text: str) -> dict[int, int]:
    """Pairs each opening tag with its closing one. The pattern's groups are the sign of a closer, and the name."""
    ends, waiting = {}, defaultdict[str, list[int]](list)
    for tag in re.finditer(pattern, text):
        if not tag[1]:
            waiting[tag[2]].append(tag.start())
        elif waiting[tag[2]]:
            ends[waiting[tag[2]].pop()] = tag.end()
    return ends


def _tag_ends(text: str) -> dict[int, int]:
    return _ends_by_start(_TAG, text)


def _shortcode_ends(text: str) -> dict[int, int]:
    return _ends_by_start(_SHORTCODE, text)


def _raw_edges(text: str) -> list[int]:
    """Returns where each `{% raw %}` and its `{% endraw %}` start, in turn."""
    edges: list[int] = []
    for tag in re.finditer(r"\{%-? *(end)?raw *-?%\}", text):
        if bool(tag[1]) == bool(len(edges) % 2):
            edges.append(tag.start())
    return edges


def _raw_braces(found: Match, source: Source) -> Cut | None:
    """Escapes the braces between `{% raw %}` and `{% endraw %}`, which are meant to print."""
    is_raw = source.is_manuscript and bisect(source.fact(_raw_edges), found.start()) % 2
    return Cut(found.end(), replacement=f"\\{found[0]}") if is_raw else None


def _tag(found: Match, source: Source) -> Cut | None:
    """Leaves out a Liquid tag. One that decides what shows takes all that it wraps with it."""
    word, end = found[2].lower(), source.fact(_tag_ends).get(found.start())
    if not source.is_manuscript or word in _ADDRESSES or (word in _LOGIC and not end):
        return None
    if word in ("raw", "#") or found[1]:
        return Cut(found.end())
    if not (end and word in _LOGIC | {"set"}):
        return Cut(found.end(), notices.left_out(f"The tag {quote(found[0])}", f"tag {word}"))
    message = f"The tag {quote(found[0])} is not run, so it is left out with all that it wraps."
    cure = "Write out the words that should print, and remove the tag."
    return Cut(end, None if word == "comment" else Notice(0, message, cure, "logic"))


def _address_with_a_tag(found: Match, source: Source) -> Cut | None:
    """Puts angle brackets round the address in `[rules]: {% link rules.md %}`, since it has spaces."""
    return Cut(found.end(), replacement=f"<{found[0]}>") if source.is_manuscript else None


def _hiding_shortcode(found: Match, source: Source) -> Cut | None:
    end = source.fact(_shortcode_ends).get(found.start())
    return Cut(end, notices.hidden(found[0])) if end and Attribute(found[2]).hides else None


def _closed_shortcodes(text: str) -> frozenset[str]:
    return frozenset(tag[2] for tag in re.finditer(_SHORTCODE, text) if tag[1])


def _shortcode(found: Match, source: Source) -> Events:
    is_closer, name = found[1], found[2]
    if is_closer:
        return [Close("fence")]
    if name not in source.fact(_closed_shortcodes):
        return [notices.left_out(f"The shortcode {quote(found[0])}", "shortcode")]
    title = "".join(re.findall(rf'(?:title=|{name} +)"([^"]*)"', found[0])[:1])
    attributes = [Attribute(name)]
    if title or box_style(attributes) or name in BOX_KINDS:
        return [Open("fence", Block("box", attributes=attributes), title)]
    return [Wrap("fence", attributes)]


def _abbreviation(found: Match, _: Source) -> Events:
    message = f"{quote(found[0])} explains an abbreviation on a web page, and is left out."
    return [Notice(0, message, "Explain it in the text, if readers need it.", "abbreviation")]


_JINJA_COMMENT = comment_rule("{#", r"\{#-?\s", r"#\}")

DIALECT = Dialect(
    hiding_rules=[
        HidingRule("endraw", r"\{(?=[{#]|%(?!-? *(?:end)?raw))", _raw_braces),
        HidingRule(
            "]: {", r"(?<=\]: )(?:\{\{ *(?:site\.|['\"])|\{% *link)[^{}\n]{1,200}[}%]\}[^\s<>]*", _address_with_a_tag
        ),
        HidingRule("{%", _TAG, _tag),
        HidingRule("{{", _SHORTCODE, _hiding_shortcode),
        _JINJA_COMMENT._replace(
            read=lambda found, source: _JINJA_COMMENT.read(found, source) if source.is_manuscript else None
        ),
        HidingRule("]:", r"^ *\[(?://|#|comment)\]: *(?:#|<>)(?:\s.*)?$", lambda found, _: Cut(found.end())),
        comment_rule("{::comment", r"\{::comment\}", r"\{:/(?:comment)?\}"),
        comment_rule("/*", r"\{\{-? ?/\*", r"\*/ ?-?\}\}"),  # Hugo's
        comment_rule("{/*", r"\{/\*", r"\*/\}"),  # MDX's
    ],
    line_rules=[
        Rule("{", r"\{:toc\}", lambda *_: [Add(Block("contents"), replaces_list=True)]),
        Rule("{", r"\{\{< *toc *>\}\}", lambda *_: [Add(Block("contents"))]),
        Rule("{", r"\{:([^{}]*)\}", lambda found, _: [Attach(parse_attributes(found[1]), "adjacent block")]),
        Rule("{", _SHORTCODE, _shortcode),
        Rule("*", r"\*\[[^\[\]]{1,99}\]:.*", _abbreviation),
    ],
    fallback_rules=[Rule("{", r"\{:([^{}\n]{0,300})\}", lambda found, _: [Attach(parse_attributes(found[1]))])],
    leftovers=[
        Leftover("{{", r"\{\{[^\n]{0,60}?\}\}", "a tag for a site or for Homebrewery", is_only_for_manuscripts=True),
        Leftover("{%", r"\{%[^\n]{0,60}?(?:%\}|$)", "a tag for a site", is_only_for_manuscripts=True),
        Leftover(
            '":', r'\A\n\{\s*"\w+": ?.{0,40}', "front matter in JSON", "Write it as YAML, between two lines of ---."
        ),
        Leftover("port ", r"(?m)^(?:import .{1,200} from ['\"‘“]|export (?:const|default) ).{0,40}", "code for a site"),
    ],
)
