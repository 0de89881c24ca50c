"""Flattens an inline tree into spans: pieces of text that each have one set of styles."""

from msgspec import Struct, structs

from publisher.richtext import tree
from publisher.richtext.inline import marker_of, parts_of
from publisher.richtext.tree import Inline

_WORD_JOINER = "\u2060"  # takes no room


class Span(Struct, frozen=True, gc=False):
    """A span is a piece of text with all the styles of the nodes around it."""

    text: str
    is_strong: bool = False
    is_emphasised: bool = False
    is_struck: bool = False
    is_underlined: bool = False
    shift: int = 0  # 1 for a superscript, and -1 for a subscript
    link: str = ""  # an address, or `#anchor`
    is_gap: bool = False  # a blank to write in
    icon: tree.Icon | None = None  # drawn in place of the text, which describes it
    anchor: str = ""  # marks the place that an index entry leads to
    has_even_figures: bool = False  # tabular figures, so that a page number's width depends only on its length
    room: float = 0  # a fixed width in ems, whatever the text is; 0 for the text's own width

    @property
    def is_plain(self) -> bool:
        """Says whether the span is only glyphs on the baseline, with nothing else to draw or record."""
        return structs.replace(self, text="", is_strong=False, is_emphasised=False, has_even_figures=False) == PLAIN


# Each inline style sets a field of `Span`, which `layout` reads when it draws the line.
_FIELDS_BY_STYLE: dict[tree.Style, dict[str, bool | int]] = {
    "bold": {"is_strong": True},
    "italic": {"is_emphasised": True},
    "struck": {"is_struck": True},
    "underlined": {"is_underlined": True},
    "raised": {"shift": 1},
    "lowered": {"shift": -1},
}
PLAIN = Span("")


def spans_of(text: Inline, outer: Span = PLAIN) -> list[Span]:
    """Returns the spans of a text, each of which also has the styles of `outer`."""
    spans: list[Span] = []
    for part in parts_of(text):
        match part:
            case str():
                spans.append(structs.replace(outer, text=part))
            case tree.Styled(children, style):
                spans += spans_of(children, structs.replace(outer, **_FIELDS_BY_STYLE[style]))
            case tree.Link(children, address):
                spans += spans_of(children, structs.replace(outer, link=address))
            case tree.IndexTerm(children, _, anchor):
                first, *rest = spans_of(children or _WORD_JOINER, outer)
                spans += [structs.replace(first, anchor=anchor), *rest]
            case tree.Citation(number, anchor):
                spans.append(structs.replace(outer, text=str(number), link=f"#{anchor}", shift=1))
            case tree.Icon():
                spans.append(Span(part.description, icon=part))
            case tree.Gap(underscores):
                spans.append(structs.replace(outer, text=underscores, is_gap=True))
            case tree.EvenFigures(figures, room):
                spans.append(structs.replace(outer, text=figures, has_even_figures=not room, room=room))
            case tree.ParagraphStart():
                spans.append(Span(("\n" if spans else "") + marker_of(part)))
            case _:
                raise TypeError(f"{part!r} should have been replaced while composing.")
    return spans
