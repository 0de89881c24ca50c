"""Decides when Markdown's stars and underscores mean emphasis, and when they are signs, as in `2*3`."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis

from publisher.locale.punctuation import has_cjk
from publisher.markdown.dialect import Dialect, Events, Match, Rule, Source
from publisher.markdown.events import Words


def _emphasis(state: StateInline, silent: bool) -> bool:
    start = state.pos
    if not emphasis.tokenize(state, silent):
        return False
    run = state.delimiters[start - state.pos :]
    before, after = state.src[start - 1 : start], state.src[state.pos : min(state.pos + 1, state.posMax)]
    if state.src[start] != "*":
        return True
    for star in run:
        if has_cjk(before + after):
            # CommonMark wants a space outside stars that have punctuation inside, and `は**「重要」**です` has none.
            star.open = star.open or has_cjk(after)
            star.close = star.close or has_cjk(before)
        elif before.isdigit() and after.isdigit():
            star.open = star.close = False
        elif len(run) == 1 and re.fullmatch(r"(?:[^\W_]|[)%])(?:[^\W_]|\()", before + after):
            star.open, star.close = False, star.close and _ends_emphasis_within_a_word(state, before, after)
    return True


def _ends_emphasis_within_a_word(state: StateInline, before: str, after: str) -> bool:
    """Tells the star of `*Fireball*s` from those of `STR*DEX` and `*damage is str*dex a turn*`."""
    opener = state.delimiters[-2] if len(state.delimiters) > 1 else None
    if not (opener and opener.open and opener.length % 2) or before.isdigit() or after.isdigit() or after.isupper():
        return False
    following = state.src.find("*", state.pos, state.posMax)
    return following < 0 or not state.src[following - 1].isalnum() or state.src.startswith("**", following)


def _as_typed(match: Match, _: Source) -> Events:
    return [Words(match[0])]


def _plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.at("emphasis", _emphasis)


DIALECT = Dialect(
    plugin=_plugin,
    inline_rules=[
        Rule("_", r"(?<!\w)(?:__++(?:[/,.:–-]__++)++|_{4,}+)(?!\w)", _as_typed),  # blanks to fill in: `__/__`
        Rule("*", r"(?<=\()\*{1,5}(?=\))", _as_typed),  # `Troll (**)`
    ],
)
