"""The entry point for reading Markdown: sets up the parser, and reads a text into blocks or into one inline tree."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from publisher import limits
from publisher.errors import Fault
from publisher.locale.conventions import Conventions
from publisher.markdown import commonmark, emphasis, pipe_tables, secrets
from publisher.markdown.block_builder import BlockBuilder
from publisher.markdown.blocks import Parsed, walk
from publisher.markdown.dialect import Rule, Source, line_of, source_of
from publisher.markdown.dialects import google_docs, homebrewery, html, jekyll, obsidian, pandoc, statblock
from publisher.markdown.events import Inner, push_events
from publisher.markdown.flatten import flatten
from publisher.markdown.hidden_text import remove_hidden
from publisher.markdown.leftovers import attributes_with_no_use, first_of_each_kind
from publisher.markdown.notices import Notice
from publisher.markdown.open_blocks import MAX_DEPTH
from publisher.richtext.inline import join, replace
from publisher.richtext.tree import Inline, Node, NoteMark, Secret

# Where two have a rule for the same text, the earlier one's is used.
_DIALECTS = tuple(
    module.DIALECT
    for module in (
        commonmark,
        emphasis,
        pipe_tables,
        obsidian,
        homebrewery,
        jekyll,
        google_docs,
        pandoc,
        html,
        statblock,
    )
)

_HIDING_RULES = tuple(rule for dialect in _DIALECTS for rule in dialect.hiding_rules)
_FENCE_RULES = {word: read for dialect in _DIALECTS for word, read in dialect.fence_rules.items()}


class _Parser(MarkdownIt):
    """A parser that leaves the addresses of links as typed. They are checked later, when links are resolved."""

    def normalizeLink(self, url: str) -> str:
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link

    def validateLink(self, url: str) -> bool:
        return True


def _by_first_character(rules: Iterable[Rule]) -> dict[str, list[Rule]]:
    table: dict[str, list[Rule]] = {}
    for rule in rules:
        for character in rule.starts:
            table.setdefault(character, []).append(rule)
    return table


def _line_rule(rules: dict[str, list[Rule]]) -> Callable[[StateBlock, int, int, bool], bool]:
    """Makes one rule for the parser out of all the dialects' rules for a whole line."""

    def apply(state: StateBlock, start: int, end: int, silent: bool) -> bool:
        position = state.bMarks[start] + state.tShift[start]
        for rule in rules.get(state.src[position : position + 1], ()):
            match = re.fullmatch(rule.pattern, line_of(state, start))
            if match and (events := rule.read(match, source_of(state.env))) is not None:
                return silent or push_events(state, start, start + 1, events)
        return False

    return apply


def _inline_rule(rules: dict[str, list[Rule]]) -> Callable[[StateInline, bool], bool]:
    """Makes one rule for the parser out of some of the dialects' rules for what stands within a line."""

    def apply(state: StateInline, silent: bool) -> bool:
        for rule in rules.get(state.src[state.pos], ()):
            match = re.compile(rule.pattern).match(state.src, state.pos, state.posMax)
            if match and (events := rule.read(match, source_of(state.env))) is not None:
                for event in () if silent else events:
                    if isinstance(event, Inner):
                        _tokenize_part(state, event)
                    else:
                        state.push("event", "", 0).meta = {"event": event}
                state.pos = match.end()
                return True
        return False

    return apply


def _tokenize_part(state: StateInline, part: Inner) -> None:
    limit, state.pos, state.posMax = state.posMax, part.start, part.end
    state.level += 1
    state.md.inline.tokenize(state)
    state.level -= 1
    state.posMax = limit


def _make_parser() -> MarkdownIt:
    parser = _Parser("commonmark", {"html": False, "maxNesting": MAX_DEPTH + 1})
    for plugin in filter(None, (dialect.plugin for dialect in _DIALECTS)):
        parser.use(plugin)
    line_rules = _by_first_character(rule for dialect in _DIALECTS for rule in dialect.line_rules)
    inline_rules = _by_first_character(rule for dialect in _DIALECTS for rule in dialect.inline_rules)
    fallback_rules = _by_first_character(rule for dialect in _DIALECTS for rule in dialect.fallback_rules)
    parser.block.ruler.before("table", "dialects", _line_rule(line_rules), {"alt": commonmark.ENDS_ANY_BLOCK})
    parser.inline.ruler.after("escape", "dialects", _inline_rule(inline_rules))
    parser.inline.ruler.push("fallbacks", _inline_rule(fallback_rules))
    return parser


_PARSER = _make_parser()


def parse(
    text: str,
    conventions: Conventions,
    is_manuscript: bool = False,
    is_one_line: bool = False,
    own_boxes: frozenset[str] = frozenset(),
) -> Parsed:
    """Reads a text into blocks, with a notice for each kind of thing in it that is not understood or is left out.

    Text that `is_one_line` is never a list or a heading, since `- 2` and `# of uses` are labels. `own_boxes` names
    the kinds of box that the theme adds.
    """
    for rewrite in filter(None, (dialect.rewrite for dialect in _DIALECTS)):
        text = rewrite(Source(text, is_manuscript, own_boxes))
    source = Source(text, is_manuscript, own_boxes)
    visible = remove_hidden(source, _HIDING_RULES)
    environment: dict[str, Any] = {"source": source}

    def tokenize(inline_text: str) -> list[Token]:
        return _PARSER.inline.parse(inline_text, _PARSER, environment, [])

    builder = BlockBuilder(tokenize, _DIALECTS, visible.lines, conventions, own_boxes)
    if is_one_line:
        builder.inline.read(visible.text)
    else:
        tokens: list[Token] = []
        _PARSER.block.parse(visible.text, _PARSER, environment, tokens)
        if any(token.level >= MAX_DEPTH for token in tokens):  # the parser silently drops what is deeper
            raise Fault(f"Lists or quotations are nested more than {limits.NESTING} deep here.", "Flatten them.")
        builder.add([_read_fence(token, source) if token.type == "fence" else token for token in tokens])
    blocks = builder.blocks.finish()
    for tidy in filter(None, (dialect.tidy for dialect in _DIALECTS)):
        blocks = tidy(blocks, source)
    notes, uncited = builder.inline.footnotes.finish(blocks, visible.removed)
    kinds = [kind for dialect in _DIALECTS for kind in dialect.leftovers]
    kinds = [kind for kind in kinds if is_manuscript or not kind.is_only_for_manuscripts]
    lines_of_secret_keys = {block.line for block in walk(blocks) if block.is_secret_key}
    notices = [
        *visible.notices,
        *builder.blocks.notices,
        *(notice for notice in builder.blocks.loose_secret_marks if notice.line not in lines_of_secret_keys),
        *uncited,
        *_redefined_links(environment, visible.lines),
        *builder.inline.plain_text.leftovers(kinds),
        *attributes_with_no_use(blocks, builder.blocks.with_attributes, own_boxes),
        *builder.inline.plain_text.notices(secrets.unread_marks),
        *secrets.classes_with_capitals(visible.text, visible.lines),
        *secrets.doubtful_blocks(blocks),
    ]
    if any(block.kind == "box" and secrets.is_secret(block) for block in builder.blocks.with_attributes):
        notices += builder.inline.plain_text.notices(secrets.stray_closers)
    return Parsed(blocks, notes, first_of_each_kind(notices))


def _read_fence(fence: Token, source: Source) -> Token:
    """Returns the events for a fence that a dialect knows. It is no code, so its comments never print."""
    if not (read := _FENCE_RULES.get(fence.info.strip())):
        return fence
    visible = remove_hidden(Source(fence.content, source.is_manuscript, source.own_boxes), _HIDING_RULES)
    return fence.copy(type="events", meta={"events": [*visible.notices, *read(visible.text)]})


def _redefined_links(environment: dict[str, Any], lines: list[int]) -> Iterator[Notice]:
    for link in environment.get("duplicate_refs", ()):
        if link["href"] != environment["references"][link["label"]]["href"] and link["label"] not in ("//", "COMMENT"):
            message = f"The link [{link['label'].lower()}] already has another address, which is the one that is used."
            yield Notice(lines[link["map"][0]], message, "Give this one a label of its own.", "redefined link")


def parse_text(text: str, conventions: Conventions) -> Parsed:
    """Reads a text that is not prose, such as a cell or an entry on a sheet."""
    return parse(text, conventions, is_one_line="\n" not in text.strip())


def parse_inline(text: str, conventions: Conventions) -> Inline:
    """Reads a text that is not prose into one inline tree. A footnote is put in brackets where it is cited."""
    parsed = parse_text(text, conventions)

    def in_brackets(node: Node) -> Inline | None:
        if not isinstance(node, NoteMark):
            return None
        note = flatten(parsed.notes[node.name].children)
        return join(" (", replace(note, lambda inner: "" if isinstance(inner, NoteMark) else None), ")")

    words = replace(flatten([block for block in parsed.blocks if block.note_name not in parsed.notes]), in_brackets)
    return join(words, *(Secret((), (notice.message, notice.cure)) for notice in parsed.notices if notice.may_leak))
