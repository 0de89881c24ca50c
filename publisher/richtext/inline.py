"""Reads, joins, splits and changes inline trees."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import TypeGuard, TypeVar

from msgspec import structs

from publisher.richtext.tree import Citation, Container, Inline, Node, ParagraphStart, Style, Styled

N = TypeVar("N", bound=Node)
SOFT_HYPHEN = "\xad"


def parts_of(text: Inline) -> tuple[str | Node, ...]:
    """Returns a text's outermost strings and nodes."""
    if isinstance(text, tuple):
        return text
    return (text,) if text else ()


def join(*texts: Inline | Node) -> Inline:
    """Puts texts and nodes one after another. Neighbouring strings become one, and a lone string is not a tuple."""
    parts: list[str | Node] = []
    strings: list[str] = []
    for text in texts:
        for part in text if isinstance(text, tuple) else (text,):
            if isinstance(part, str):
                strings.append(part)
                continue
            if string := "".join(strings):
                parts.append(string)
            strings = []
            parts.append(part)
    string = "".join(strings)
    if not parts:
        return string
    return (*parts, string) if string else tuple(parts)


def join_with(separator: Inline | Node, texts: Iterable[Inline]) -> Inline:
    """Puts a separator between those of some texts that are not empty."""
    return join(*[part for text in texts if text for part in (separator, text)][1:])


def wrap(container: Container, text: Inline) -> Inline:
    """Puts a text in a copy of a container, or each paragraph in one if it has several. An empty style is dropped."""
    parts = parts_of(text)
    if ParagraphStart not in map(type, parts):
        return (structs.replace(container, children=parts),) if parts or type(container) is not Styled else ""
    runs = groupby(parts, lambda part: type(part) is ParagraphStart)
    return join(*(tuple(run) if are_starts else wrap(container, tuple(run)) for are_starts, run in runs))


def styled(text: Inline, style: Style) -> Inline:
    return wrap(Styled((), style), text)


def bold(text: Inline) -> Inline:
    return styled(text, "bold")


def walk(text: Inline) -> Iterator[str | Node]:
    """Yields every string and node in a text, each container before what it holds."""
    for part in parts_of(text):
        yield part
        if isinstance(part, Container):
            yield from walk(part.children)


def find_all(text: Inline, kind: type[N]) -> list[N]:
    """Returns the nodes of one kind in a text, however deep."""
    return [] if isinstance(text, str) else [part for part in walk(text) if isinstance(part, kind)]


def replace(text: Inline, change: Callable[[Node], Inline | Node | None]) -> Inline:
    """Replaces nodes, the innermost first. `change` returns None for a node that stays."""
    if isinstance(text, str):
        return text
    parts: list[Inline | Node] = []
    for part in text:
        if isinstance(part, Container) and not _is_one_string(part.children):
            wrapped = parts_of(wrap(part, replace(part.children, change)))
            parts += [inner if isinstance(inner, str) else _changed(inner, change) for inner in wrapped]
        else:
            parts.append(part if isinstance(part, str) else _changed(part, change))
    return join(*parts)


def _is_one_string(parts: Sequence[str | Node]) -> bool:
    return len(parts) == 1 and isinstance(parts[0], str)


def _changed(node: Node, change: Callable[[Node], Inline | Node | None]) -> Inline | Node:
    result = change(node)
    return node if result is None else result


def replace_strings(text: Inline, change: Callable[[str], Inline]) -> Inline:
    """Replaces each string in a text, in reading order."""
    if isinstance(text, str):
        return change(text)
    parts: list[Inline | Node] = []
    for part in text:
        if isinstance(part, Container):
            parts.append(wrap(part, replace_strings(part.children, change)))
        else:
            parts.append(change(part) if isinstance(part, str) else part)
    return join(*parts)


def split(text: Inline, kind: type[N]) -> list[Inline | N]:
    """Cuts a text at each node of one kind, however deep. Returns those nodes and the texts between, in order."""
    pieces: list[Inline | N] = []
    before: list[Inline | Node] = []
    for part in parts_of(text):
        inner: Iterable[Inline | Node] = (part,)
        if isinstance(part, Container) and not isinstance(part, kind) and find_all(part.children, kind):
            inner = [
                piece if isinstance(piece, Node) else piece and wrap(part, piece)
                for piece in split(part.children, kind)
            ]
        for piece in inner:
            if isinstance(piece, kind):
                pieces += [join(*before), piece]
                before = []
            else:
                before.append(piece)
    return [*pieces, join(*before)]


def paragraphs_of(text: Inline) -> list[tuple[ParagraphStart | None, Inline]]:
    """Returns each paragraph or item of a text with its start. The first has none unless it is an item."""
    paragraphs: list[tuple[ParagraphStart | None, list[str | Node]]] = []
    for part in parts_of(text):
        if isinstance(part, ParagraphStart):
            paragraphs.append((part, []))
        elif paragraphs:
            paragraphs[-1][1].append(part)
        else:
            paragraphs.append((None, [part]))
    return [(start, join(*parts)) for start, parts in paragraphs]


def has_paragraphs(text: Inline) -> bool:
    """Tells whether a text has several paragraphs, or any item of a list."""
    return type(text) is tuple and ParagraphStart in map(type, text)


def strip(text: Inline, characters: str = " \n") -> Inline:
    """Returns a text without those characters at its ends, outside any container."""
    if isinstance(text, str):
        return text.strip(characters)
    parts = list(text)
    if isinstance(parts[0], str):
        parts[0] = parts[0].lstrip(characters)
    if isinstance(parts[-1], str):
        parts[-1] = parts[-1].rstrip(characters)
    return join(*parts)


def without_start(text: Inline, start: str) -> Inline:
    """Returns a text without the words that it starts with, whatever their styles; or whole, if it lacks them."""
    remaining = len(start)

    def shortened(string: str) -> str:
        nonlocal remaining
        count = min(remaining, len(string))
        remaining -= count
        return string[count:]

    rest = replace_strings(text, shortened)
    return rest if start + plain(rest) == plain(text) else text


def on_one_line(text: Inline) -> Inline:
    """Returns a text with a space for each line break and each start of a paragraph."""
    text = replace(text, lambda node: " " if isinstance(node, ParagraphStart) else None)
    return strip(replace_strings(text, lambda string: string.replace("\n", " ")))


def plain(text: Inline) -> str:
    """Returns a text's words without styles or soft hyphens. Each paragraph or item is a line."""
    return (text if isinstance(text, str) else words_with_hyphens(text)).replace(SOFT_HYPHEN, "")


def words_with_hyphens(parts: Iterable[str | Node]) -> str:
    """Returns the words of some strings and nodes, with any soft hyphens."""
    words = []
    for part in parts:
        if isinstance(part, str):
            words.append(part)
        elif isinstance(part, Container):
            words.append(words_with_hyphens(part.children))
        elif isinstance(part, ParagraphStart):
            words.append(("\n" if words else "") + (part.label and f"{part.label} "))
        else:
            words.append(part.words())
    return "".join(words)


def with_meaningful_styles_marked(text: Inline) -> Inline:
    """Puts `~~` round struck words and `^` before a raised number, so that both keep their sense in plain text."""

    def marked(node: Node) -> Inline | None:
        if _has_style(node, "struck"):
            return join("~~", node.children, "~~")
        if _has_style(node, "raised") and plain(node.children).lstrip("-−")[:1].isdecimal():
            return join("^", node.children)
        return None

    return replace(text, marked)


def words_of(title: Inline) -> str:
    """Returns a title for quoting elsewhere: plain, on one line, and without the numbers of its notes."""
    if find_all(title, Citation):
        title = replace(title, lambda node: "" if isinstance(node, Citation) else None)
    return plain(title).replace("\n", " ").strip()


def is_blank(text: Inline) -> bool:
    """Tells whether a text holds nothing but white space and styles."""
    return all(isinstance(part, Styled) or (isinstance(part, str) and not part.strip()) for part in walk(text))


def starts_in_bold(text: Inline) -> bool:
    """Tells whether the first letter of a text is bold."""
    first = text[0] if isinstance(text, tuple) and text else None
    return isinstance(first, Container) and (_has_style(first, "bold") or starts_in_bold(first.children))


def is_all_bold(text: Inline) -> bool:
    """Tells whether a text has words, and all of them are bold."""
    return bool(text) and all(
        isinstance(part, Container) and (_has_style(part, "bold") or is_all_bold(part.children))
        for part in parts_of(text)
    )


def _has_style(node: Node, style: Style) -> TypeGuard[Styled]:
    return isinstance(node, Styled) and node.style == style


def marker_of(start: ParagraphStart) -> str:
    """Returns the indent and the bullet that a paragraph within a cell or an entry hangs from."""
    indent = "\xa0" * 3
    return indent * (start.depth - 1) + f"{start.label}\xa0" if start.label else indent * start.depth


def stands_apart(text: Inline) -> bool:
    """Tells whether a text is no ordinary paragraph: it is a bold line, or is typed as several lines."""
    return is_all_bold(text) or "\n" in plain(text)
