"""Rules for the Markdown blocks that we read differently from CommonMark. `docs/markdown.md` lists each difference."""

import re
from bisect import bisect_left
from collections import defaultdict
from copy import copy

from markdown_it import MarkdownIt, rules_block
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_block import StateBlock

from publisher.markdown.blocks import Block
from publisher.markdown.dialect import Dialect, Events, Leftover, Match, Rule, Source, line_of, source_of
from publisher.markdown.events import Close, Markdown, Open, push_events
from publisher.markdown.notices import printed_as_typed

ENDS_ANY_BLOCK = ["paragraph", "reference", "blockquote", "list"]
_LONGEST_UNDERLINED = 80
_LONGEST_LEAD_IN = 8  # lines
_LONGEST_FENCE = 12  # signs that are told apart
_ADDRESS = (
    r"$|[#/]|\{% *link|\{\{ *(?:site\.|['\"])|\.\.?/|[A-Za-z]+:\S|[\w/%. -]+\.[a-z]{2,5}\b|[a-z_-]+(?:/[a-z0-9_-]+)*/$"
)


class ClosingFences:
    """An index of the lines of only ``` or ~~~ in a text, for finding the one that closes a block of code."""

    def __init__(self, text: str) -> None:
        self._ends: dict[str, list[int]] = defaultdict(list)
        for match in re.finditer(r"(?m)^[ >]*+(`{3,}+|~{3,}+) *$", text):
            for length in range(3, min(len(match[1]), _LONGEST_FENCE) + 1):
                self._ends[match[1][:length]].append(match.end())

    def after(self, opener: str, position: int) -> int | None:
        """Returns the end of the first line after `position` that closes the opener."""
        ends = self._ends[opener[:_LONGEST_FENCE]]
        index = bisect_left(ends, position + 1)
        return ends[index] if index < len(ends) else None


def _fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Reads fenced code only if a fence, a list or a quotation ends it, or it would swallow the rest of the text."""
    if not (opener := re.match(r"(`{3,}+|~{3,}+)(?!.*(?:```|~~~))", line_of(state, start))):
        return False
    if "closing fences" not in state.env:
        state.env["closing fences"] = ClosingFences(state.src)
    is_closed = state.env["closing fences"].after(opener[1], state.eMarks[start])
    return bool(is_closed or state.level) and rules_block.fence(state, start, end, silent)


def _underlined_heading(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Reads an underlined heading, unless it is `---` under a sentence, which is a paragraph and a rule."""
    if "underlines" not in state.env:
        state.env["underlines"] = re.search(r"(?m)^[ >]*+(?:-++|=++) *$", state.src)
    first_token = len(state.tokens)
    if not (state.env["underlines"] and rules_block.lheading(state, start, end, silent)):
        return False
    words = state.tokens[-2].content
    is_a_sentence = len(words) > _LONGEST_UNDERLINED or re.search(r"[.,;>][*_\"”’)]*$", words)
    is_a_callout = words.startswith("[!")  # over an empty item of a list
    if is_a_callout or (is_a_sentence and line_of(state, state.line - 1) == "---"):
        del state.tokens[first_token:]
        state.line = start
        return False
    if start and line_of(state, start - 1) == "---" and re.match(r"[a-z_]+: ", words):
        notice = printed_as_typed(words, "front matter", "Move it to the top of a file, or remove it.")
        return push_events(state, start, state.line, [notice])
    return True


def _paragraph(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Reads a paragraph, which a list ends however far that is indented, as by one tab."""
    limit = state.lineMax
    for line in range(start + 1, min(start + _LONGEST_LEAD_IN, limit)):
        if state.isEmpty(line):
            break
        is_far_indented = state.sCount[line] - state.blkIndent > 3
        if (is_far_indented and re.match(r"(?:1[.)]|[-*]) ", line_of(state, line))) or _counts_on(state, line):
            state.lineMax = line
            break
    try:
        return rules_block.paragraph(state, start, end, silent)
    finally:
        state.lineMax = limit


def _counts_on(state: StateBlock, line: int) -> bool:
    """Tells whether a line and the next start like `4.` and `5.`, and so are a list though it does not start at 1."""
    if line + 1 >= state.lineMax or state.sCount[line] != state.sCount[line + 1]:
        return False
    first = re.match(r"([0-9]{1,3})[.)] ", line_of(state, line))
    return first is not None and line_of(state, line + 1).startswith(
        (f"{int(first[1]) + 1}. ", f"{int(first[1]) + 1}) ")
    )


def _list(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Reads a list, whose items stay items however far they are all indented."""
    outer = state.listIndent
    state.listIndent = -1 if silent else outer
    try:
        return rules_block.list_block(state, start, end, silent)
    finally:
        state.listIndent = outer


def _quotation(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Reads a quotation, unless its sign is that of `>10` or `>= 10`."""
    position = state.bMarks[start] + state.tShift[start]
    if not state.src.startswith(">", position) or re.match(r">(?:=|\d++(?![.)] ))", line_of(state, start)):
        return False
    return rules_block.blockquote(state, start, end, silent)


def _bracketed_labels(text: str) -> set[str]:
    return set(map(normalizeReference, re.findall(r"\[([^\[\]]{1,999})\](?!:)", text)))


def _link_definition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Reads a link's definition. `[Warning]: bees` is none, if no link uses it: it gives a word and not an address."""
    if not state.src.startswith("[", state.bMarks[start] + state.tShift[start]):
        return False
    trial = copy(state)  # so that the definition can be looked at before it counts
    trial.env = {**state.env, "references": {}}
    if not rules_block.reference(trial, start, end, False):
        return False
    ((label, link),) = trial.env["references"].items()
    if re.match(_ADDRESS, link["href"]) or label in source_of(state.env).scan(_bracketed_labels):
        return rules_block.reference(state, start, end, silent)
    cure = "Put \\ before it if it should print. If not, remove it."
    push_events(state, start, start, [printed_as_typed(line_of(state, start), "the address of a link", cure)])
    return False


def _plugin(parser: MarkdownIt) -> None:
    parser.disable("code")  # in a manuscript, indented lines are nearly always an accident
    rules = parser.block.ruler
    rules.at("fence", _fence, {"alt": ENDS_ANY_BLOCK})
    rules.at("blockquote", _quotation, {"alt": ENDS_ANY_BLOCK})
    rules.at("reference", _link_definition)
    rules.at("list", _list, {"alt": ["paragraph", "reference", "blockquote"]})
    rules.at("paragraph", _paragraph)
    rules.at("lheading", _underlined_heading)


def _tight_heading(match: Match, source: Source) -> Events:
    """Reads `##Title` as a heading. `#Title` is one too in such a file, and elsewhere it is a tag."""
    if not source.has(r"(?m)^#{2,6}[^\W\d_]"):
        return None
    return [Open("", Block("heading", level=len(match[1]))), Markdown(re.sub(" #+$", "", match[2])), Close("")]


DIALECT = Dialect(
    plugin=_plugin,
    line_rules=[Rule("#", r"(#{1,6})([^\W\d_].*)", _tight_heading)],
    leftovers=[
        Leftover(
            "#\xa0", r"(?m)^#{1,6}\xa0.{1,40}", "a heading", "The space after # is a no-break one. Type it again."
        ),
        Leftover("```", r"(?m)^`{3,}.*", "code that is never closed", "Put as many ``` on a line after it."),
        Leftover(
            "](",
            r"!?\[[^\[\]\n]{0,300}\]\([^\n)]{0,80}\)?",
            "a link or a picture whose address cannot be read",
            "Put the address between < and >, and close its bracket. If it is only words, put \\ before the [.",
        ),
        Leftover(
            "][",
            r"!?\[(?=[^\[\]\n]{0,300}?[^\W\d]{2})[^\[\]\n]{1,300}\]\[[^\[\]\n]{0,99}\]",
            "a link whose address is never given",
            "Add a line such as “[label]: address”. If it is only words, put \\ before the first [.",
        ),
        Leftover(
            "**",
            r"(?<![^\s(])\*\* ?\w[^*\n]{0,200}\*\*",
            "bold type",
            "Leave no space just inside the stars, and a space after them if punctuation comes before.",
        ),
    ],
)
