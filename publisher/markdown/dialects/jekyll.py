"""Reads the Markdown of site builders: Jekyll's Liquid tags and kramdown, and Hugo's shortcodes. No tag is run."""

import re
from bisect import bisect

from publisher.errors import quote
from publisher.markdown import notices
from publisher.markdown.attributes import Attribute, box_style, parse_attributes
from publisher.markdown.blocks import Block
from publisher.markdown.dialect import Cut, Dialect, Events, HidingRule, Leftover, Match, Rule, Source, paired_tags
from publisher.markdown.events import Add, Attach, Close, Open, Wrap
from publisher.markdown.hidden_text import comment_rule
from publisher.markdown.notices import Notice

_TAG = r"\{%[-+]?\s*+(end)?(\w+|#)(?:[^%]|%(?!\})){0,2000}+%\}"
_SHORTCODE = r"\{\{[<%] *(/)?([a-z][\w-]*)[^{}]{0,300}?[>%]\}\}"
_LOGIC = frozenset(["if", "unless", "case", "for", "tablerow", "capture", "ifchanged", "macro", "comment"])
_ADDRESSES = frozenset(["link", "post_url"])  # these are read when the link is followed


def _raw_edges(text: str) -> list[int]:
    """Returns where each `{% raw %}` and its `{% endraw %}` start, in turn."""
    edges: list[int] = []
    for tag in re.finditer(r"\{%-? *(end)?raw *-?%\}", text):
        if bool(tag[1]) == bool(len(edges) % 2):
            edges.append(tag.start())
    return edges


def _raw_braces(match: Match, source: Source) -> Cut | None:
    """Escapes the braces between `{% raw %}` and `{% endraw %}`, which are meant to print."""
    is_raw = bisect(source.scan(_raw_edges), match.start()) % 2
    return Cut(match.end(), replacement=f"\\{match[0]}") if is_raw else None


def _tag(match: Match, source: Source) -> Cut | None:
    """Leaves out a Liquid tag. One that decides what shows takes all that it wraps with it."""
    word, end = match[2].lower(), source.scan(paired_tags, _TAG).get(match.start())
    if word in _ADDRESSES or (word in _LOGIC and not end):
        return None
    if word in ("raw", "#") or match[1]:
        return Cut(match.end())
    if not (end and word in _LOGIC | {"set"}):
        return Cut(match.end(), notices.left_out(f"The tag {quote(match[0])}", f"tag {word}"))
    message = f"The tag {quote(match[0])} is not run, so it is left out with all that it wraps."
    cure = "Write out the words that should print, and remove the tag."
    return Cut(end, None if word == "comment" else Notice(0, message, cure, "logic"))


def _hiding_shortcode(match: Match, source: Source) -> Cut | None:
    end = source.scan(paired_tags, _SHORTCODE).get(match.start())
    return Cut(end, notices.hidden(match[0])) if end and Attribute(match[2]).hides else None


def _closed_shortcodes(text: str) -> frozenset[str]:
    return frozenset(tag[2] for tag in re.finditer(_SHORTCODE, text) if tag[1])


def _shortcode(match: Match, source: Source) -> Events:
    is_closer, name = match[1], match[2]
    if is_closer:
        return [Close("fence")]
    if name not in source.scan(_closed_shortcodes):
        return [notices.left_out(f"The shortcode {quote(match[0])}", "shortcode")]
    title = "".join(re.findall(rf'(?:title=|{name} +)"([^"]*)"', match[0])[:1])
    attributes = [Attribute(name)]
    if title or box_style(attributes, source.own_boxes) or source.names_a_box(name):
        return [Open("fence", Block("box", attributes=attributes), title)]
    return [Wrap("fence", attributes)]


def _abbreviation(match: Match, _: Source) -> Events:
    message = f"{quote(match[0])} explains an abbreviation on a web page, and is left out."
    return [Notice(0, message, "Explain it in the text, if readers need it.", "abbreviation")]


DIALECT = Dialect(
    hiding_rules=[
        HidingRule("endraw", r"\{(?=[{#]|%(?!-? *(?:end)?raw))", _raw_braces, is_only_for_manuscripts=True),
        # The address in `[rules]: {% link rules.md %}` has spaces, and so needs angle brackets.
        HidingRule(
            "]: {",
            r"(?<=\]: )(?:\{\{ *(?:site\.|['\"])|\{% *link)[^{}\n]{1,200}[}%]\}[^\s<>]*",
            lambda match, _: Cut(match.end(), replacement=f"<{match[0]}>"),
            is_only_for_manuscripts=True,
        ),
        HidingRule("{%", _TAG, _tag, is_only_for_manuscripts=True),
        HidingRule("{{", _SHORTCODE, _hiding_shortcode),
        comment_rule("{#", r"\{#-?\s", r"#\}")._replace(is_only_for_manuscripts=True),  # Jinja's
        HidingRule("]:", r"^ *\[(?://|#|comment)\]: *(?:#|<>)(?:\s.*)?$", lambda match, _: Cut(match.end())),
        comment_rule("{::comment", r"\{::comment\}", r"\{:/(?:comment)?\}"),
        comment_rule("/*", r"\{\{-? ?/\*", r"\*/ ?-?\}\}"),  # Hugo's
        comment_rule("{/*", r"\{/\*", r"\*/\}"),  # MDX's
    ],
    line_rules=[
        Rule("{", r"\{:toc\}", lambda *_: [Add(Block("contents"), replaces_list=True)]),
        Rule("{", r"\{\{< *toc *>\}\}", lambda *_: [Add(Block("contents"))]),
        Rule("{", r"\{:([^{}]*)\}", lambda match, _: [Attach(parse_attributes(match[1]), "adjacent block")]),
        Rule("{", _SHORTCODE, _shortcode),
        Rule("*", r"\*\[[^\[\]]{1,99}\]:.*", _abbreviation),
    ],
    fallback_rules=[Rule("{", r"\{:([^{}\n]{0,300})\}", lambda match, _: [Attach(parse_attributes(match[1]))])],
    leftovers=[
        Leftover("{{", r"\{\{[^\n]{0,60}?\}\}", "a tag for a site or for Homebrewery", is_only_for_manuscripts=True),
        Leftover("{%", r"\{%[^\n]{0,60}?(?:%\}|$)", "a tag for a site", is_only_for_manuscripts=True),
        Leftover(
            '":', r'\A\n\{\s*"\w+": ?.{0,40}', "front matter in JSON", "Write it as YAML, between two lines of ---."
        ),
        Leftover("port ", r"(?m)^(?:import .{1,200} from ['\"‘“]|export (?:const|default) ).{0,40}", "code for a site"),
    ],
)
