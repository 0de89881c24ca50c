"""Rules for what stands within a line, beyond CommonMark's."""

import re
from collections.abc import Callable

from markdown_it.rules_inline import StateInline

from publisher.language.markdown import html
from publisher.language.markdown.html import Tag

Rule = Callable[[StateInline, bool], bool]

_WIKI = re.compile(r"(!?)\[\[([^\[\]\n|]{1,300})(?:\\?\|([^\[\]\n]{0,300}))?\]\](?!\()")
# An address that CommonMark refuses: one with spaces in it, or with a site's tags.
_LOOSE = re.compile(
    r'(!?)\[([^\[\]\n]{0,300})\]\(((?:\{[{%][^{}\n]{1,200}[}%]\}[^()\n"]{0,200})|[^()\n"]{1,200}\.\w{2,8}(?:#[^()\n"]{0,99})?'
    r'|#[^()\n"]{1,99})(?: +"([^"\n]{0,300})")?(?: +=[\d%x]+)?\)'
)
_ATTRIBUTES = re.compile(r"\{(?::| *[#.][^\W\d]| *(?:start|fit|fold|short|across)=)[^{}\n]{0,300}\}|(?<= )\{-\}$")
_INDEXED = re.compile(r"""\[([^\[\]]{0,200})\]\{:? *\.?index(?:=["“]?([^{}"“”]{1,200})["”]?)? *\}""")
_AFTER_A_PICTURE = re.compile(r" ?\{ *[\w-]+(?:[:=,][^{}\n]{0,300})?\}")
_BREW_STYLE = re.compile(r"(?<!\{)\{(?:[\w-]+,)*[a-z-]+:[^\s{}][^{}\n]{0,300}\}(?!\})")
BREW_SPAN = re.compile(
    r'\{\{([A-Za-z#](?:[^\s{}"]|"[^"\n]{0,99}"){0,300}+) *((?:[^{}]|\{\{[^{}]{0,300}\}\}){0,2000}+)\}\}'
)
_PAGE_FURNITURE = frozenset(["pageNumber", "footnote", "logo", "resetCounting", "skipCounting"])


def _push(state: StateInline, tag: Tag) -> None:
    state.push("tag", "", 0).meta = {"tag": tag}


def _around(state: StateInline, tag: Tag, start: int, end: int) -> None:
    _push(state, tag)
    limit, state.pos, state.posMax = state.posMax, start, end
    state.level += 1
    state.md.inline.tokenize(state)
    state.level -= 1
    state.posMax = limit
    _push(state, Tag(tag.name, is_closing=True))


def wrapping(pattern: str, element: str) -> Rule:
    """Signs round some words, that mean what an element does."""
    compiled = re.compile(pattern)

    def rule(state: StateInline, silent: bool) -> bool:
        if not (found := compiled.match(state.src, state.pos, state.posMax)):
            return False
        if not silent:
            _around(state, Tag(element), *found.span(1))
        state.pos = found.end()
        return True

    return rule


def element(state: StateInline, silent: bool) -> bool:
    tag = html.tag_at(state.src, state.pos, state.env["closed"]) if state.src[state.pos] == "<" else None
    if not tag or state.pos + tag.length > state.posMax:
        return False
    if not silent:
        _push(state, tag)
    state.pos += tag.length
    return True


def wiki_link(state: StateInline, silent: bool) -> bool:
    if not (found := _WIKI.match(state.src, state.pos, state.posMax)):
        return False
    target, words = found[2].rstrip("\\").strip(), (found[3] or "").strip()
    if not silent and found[1] and re.search(r"\.(?!md$)\w{2,4}(#page=\d+)?$", target):
        _push(state, Tag("img", attributes={"src": target, "alt": f"|{words}" if words else ""}))
    elif not silent:
        _push(state, Tag("a", attributes={"href": target, "wiki": "yes"}))
        named = re.sub(r"#\^[\w-]+$", "", target).strip("#").rpartition("/")[2].replace("#", ": ")
        state.push("text", "", 0).content = words or ("" if "#^" in target else named or target)  # or else its title
        _push(state, Tag("a", is_closing=True))
    state.pos = found.end()
    return True


def loose_link(state: StateInline, silent: bool) -> bool:
    if not (found := _LOOSE.match(state.src, state.pos, state.posMax)):
        return False
    if not silent and found[1]:
        _push(state, Tag("img", attributes={"src": found[3], "alt": found[2], "title": found[4] or ""}))
    elif not silent:
        _around(state, Tag("a", attributes={"href": found[3]}), *found.span(2))
    state.pos = found.end()
    return True


def indexed(state: StateInline, silent: bool) -> bool:
    """`[grit]{.index}`, or `[gritty]{index="grit"}`."""
    if not (found := _INDEXED.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        _around(state, Tag("span", attributes={"index": found[2] or ""}), *found.span(1))
    state.pos = found.end()
    return True


def attributes(state: StateInline, silent: bool) -> bool:
    """`{: .wide}` and `{#name}`, and after a picture `{width=50%}`."""
    found = _ATTRIBUTES.match(state.src, state.pos, state.posMax)
    last = state.tokens[-1] if state.tokens and not state.pending.strip() else None
    follows_picture = last is not None and (last.type == "image" or last.meta.get("tag", Tag("")).name == "img")
    if not found and follows_picture:
        found = _AFTER_A_PICTURE.match(state.src, state.pos, state.posMax)
    if not found and state.env["is a brew"]:
        found = _BREW_STYLE.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.push("picture attributes" if follows_picture else "attributes", "", 0).content = found[0].strip("{:} ")
    state.pos = found.end()
    return True


def brew_span(state: StateInline, silent: bool) -> bool:
    """Homebrewery's `{{classes words}}`. Its running feet and page numbers give way to the book's own."""
    found = BREW_SPAN.match(state.src, state.pos, state.posMax) if state.env["is a brew"] else None
    if not found:
        return False
    if not silent and not (classes := _PAGE_FURNITURE.intersection(found[1].split(","))):
        _around(state, Tag("span"), *found.span(2))
    elif not silent:
        state.push("furniture", "", 0).content = found[2].strip() if "footnote" in classes else ""
    state.pos = found.end()
    return True
