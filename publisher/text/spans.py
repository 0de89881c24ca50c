"""Flattens an inline tree into spans, each of which is set in one font."""

from msgspec import Struct, structs

from publisher.richtext import tree
from publisher.richtext.inline import marker_of, parts_of
from publisher.richtext.tree import Inline

_WORD_JOINER = "\u2060"  # takes no room


class Span(Struct, frozen=True, gc=False):
    """Some text, with all that its containers say of it."""

    text: str
    is_strong: bool = False
    is_emphasised: bool = False
    is_struck: bool = False
    is_underlined: bool = False
    shift: int = 0  # 1 above the line, and -1 below it
    link: str = ""  # an address, or `#anchor`
    is_gap: bool = False  # room to write in
    icon: tree.Icon | None = None  # which stands in for its text
    anchor: str = ""  # by which the index finds its page
    has_even_figures: bool = False  # so that a page number's width depends only on how many it has
    room: float = 0  # in ems, if it must take the same whatever it says

    @property
    def is_only_words(self) -> bool:
        """Whether there is nothing to draw or record for it but its letters."""
        has_a_line = self.is_gap or self.is_struck or self.is_underlined
        return not (has_a_line or self.link or self.shift or self.icon or self.anchor or self.room)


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
    """Returns a text's spans. Each has the style of `outer` too."""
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
