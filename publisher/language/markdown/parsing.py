"""The way in: a text's blocks, or one styled text."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from publisher import limits
from publisher.errors import Fault
from publisher.language import markup
from publisher.language.conventions import Conventions
from publisher.language.markdown import block_rules, html, inline_rules
from publisher.language.markdown.blocks import Parsed, flattened
from publisher.language.markdown.building import TreeBuilder
from publisher.language.markdown.preparing import is_a_brew, prepared
from publisher.language.markdown.stack import DEEPEST

_ENDS_ANY_BLOCK = ["paragraph", "reference", "blockquote", "list"]


class _Parser(MarkdownIt):
    """Addresses stay as typed, and are judged when they are followed."""

    def normalizeLink(self, url: str) -> str:
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link

    def validateLink(self, url: str) -> bool:
        return True


def _parser() -> MarkdownIt:
    """Indented lines are no code here, since in a manuscript they are nearly always an accident."""
    parser = _Parser("commonmark", {"html": False, "maxNesting": DEEPEST + 1})
    parser.enable(["table", "strikethrough"]).disable(["code", "html_block", "html_inline"])
    parser.use(deflist_plugin).use(footnote_plugin, inline=False, move_to_end=False)
    blocks, inlines = parser.block.ruler, parser.inline.ruler
    blocks.at("table", block_rules.table, {"alt": ["paragraph", "reference"]})
    blocks.at("fence", block_rules.fence, {"alt": _ENDS_ANY_BLOCK})
    blocks.at("reference", block_rules.reference)
    blocks.at("list", block_rules.list_block, {"alt": ["paragraph", "reference", "blockquote"]})
    blocks.at("paragraph", block_rules.paragraph)
    blocks.at("lheading", block_rules.underlined_heading)
    for rule in (block_rules.marker, block_rules.admonition, block_rules.tag_line):
        blocks.before("table", rule.__name__, rule, {"alt": _ENDS_ANY_BLOCK})
    inlines.before("link", "wiki_link", inline_rules.wiki_link)
    inlines.before("link", "indexed", inline_rules.indexed)
    for inline in (inline_rules.loose_link, inline_rules.element, inline_rules.brew_span, inline_rules.attributes):
        inlines.push(inline.__name__, inline)
    inlines.push("marked", inline_rules.wrapping(r"(?<!=)==(?![\s=])(.{1,999}?)(?<![\s=])==", "mark"))
    inlines.push("inline_note", inline_rules.wrapping(r"(?s)\^\[((?:[^\[\]]|\[[^\[\]]*\]){1,3000}+)\]", "(note)"))
    inlines.push("lowered", inline_rules.wrapping(r"\^\^([^\s^]{1,30})\^\^", "sub"))
    inlines.push("raised", inline_rules.wrapping(r"\^(\w{1,30})\^", "sup"))
    return parser


_PARSER = _parser()


def _builder(source: str, lines: list[int], conventions: Conventions) -> TreeBuilder:
    facts = {
        "closed": html.closed_in(source),
        "closed shortcodes": frozenset(re.findall(r"\{\{[<%] */([\w-]+)", source)),
        "is a brew": is_a_brew(source),
    }
    return TreeBuilder(_PARSER, facts, lines, conventions)


def parse(source: str, conventions: Conventions) -> Parsed:
    text, lines, notices = prepared(source)
    builder = _builder(text, lines, conventions)
    builder.facts["is a brew"] |= is_a_brew(source)  # by its page numbers, which are gone from the text
    tokens: list[Token] = []
    _PARSER.block.parse(text, _PARSER, builder.facts, tokens)
    if any(token.level >= DEEPEST for token in tokens):  # the parser silently drops what is deeper
        raise Fault(f"Lists or quotations are nested more than {limits.NESTING} deep here.", "Flatten them.")
    builder.add(tokens)
    parsed = builder.finish()
    return parsed._replace(notices=[*notices, *parsed.notices])


def styled(source: str, conventions: Conventions) -> str:
    """One line is never a list or a heading, since `- 2` and `# of uses` are labels. A note goes in brackets."""
    if "\n" in source.strip():
        parsed = parse(source, conventions)
    else:
        builder = _builder(source, [0, 0], conventions)
        builder.words.read(prepared(source).text if "<" in source or "%%" in source else source)
        parsed = builder.finish()
    text = flattened(parsed.blocks)
    for label, note in parsed.notes.items():
        text = text.replace(markup.embedded("note", label, ""), f" ({flattened(note.children)})")
    return text
