"""A book's blocks."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from markupsafe import Markup

from publisher.document import prose
from publisher.document.tables import Figure, Table
from publisher.export.html.anchors import citation_of
from publisher.export.html.inline import InlineWriter, is_readable
from publisher.export.html.lists import contents_list, index_list
from publisher.export.html.markup import ALIGNMENTS, NOTHING, classes, element
from publisher.export.html.ornaments import ornament
from publisher.export.html.tables import TableWriter
from publisher.game.model import Role
from publisher.richtext.inline import bold, plain, stands_apart
from publisher.richtext.tree import Inline

_EM = 3.6  # millimetres: a picture keeps its size against the type
_TALLEST = {"page": 40, "background": 16, "top": 22, "bottom": 22}  # ems
_USUALLY_TALLEST, _TALLEST_FILLING = 30, 10
_LINE = Markup("\n")


class BlockWriter:
    """A `level` is that of the next heading, from 1."""

    def __init__(self, text: InlineWriter) -> None:
        self.text, self.look, self.anchors, self.tables = text, text.look, text.anchors, TableWriter(text)

    def write(self, blocks: Iterable[prose.Block], level: int = 2, has_steps: bool = False) -> Markup:
        parts = []
        for run, same in groupby(blocks, _run_of):
            own = [self._block(block, level, has_steps) for block in same]
            parts += [element("div", run, *own)] if run else own
        return _LINE.join(filter(None, parts))

    def _block(self, block: prose.Block, level: int, has_steps: bool) -> Markup:
        match block:
            case prose.Paragraph():
                return self._paragraph(block)
            case prose.Section():
                return self._section(block, level)
            case prose.Aside():
                return self._box(block, level)
            case prose.List():
                return self._list(block, level, has_steps)
            case Table():
                return self.tables.write(block)
            case Figure():
                return self.figure(block)
            case prose.Term():
                return element("p", "term", element("dfn", "", self.text.write(bold(block.text))))
            case prose.Definition():
                return element("div", "definition", self.write(block.blocks, level))
            case prose.Note():
                return self._note(block, level)
            case prose.Verbatim():
                self.look.note("verbatim", block.text)
                code = element("code", "", block.text)
                return element(
                    "pre", "as-verbatim scrolls", code, tabindex=None if self.text.is_epub else 0, dir="auto"
                )
            case prose.Break():
                return element("hr") if block.kind == "rule" else NOTHING
            case prose.Contents():
                return element("div", "contents", contents_list(self.text, block.entries))
            case prose.Index():
                return index_list(self.text, block)
            case prose.TitleBlock():
                return self.opening(block)

    def _paragraph(self, block: prose.Paragraph) -> Markup:
        if block.is_back_link:
            return self.text.styled("p", "hint", block.text, "end")
        return element(
            "p", ALIGNMENTS.get(block.align) or classes(apart=stands_apart(block.text)), self.text.write(block.text)
        )

    def heading(self, role: Role, title: Inline, level: int, *after: Markup) -> Markup:
        name = f"h{min(level, 6)}" if is_readable(title) else "p"
        return element(name, f"heading as-{role}", element("span", "words", self.text.write(title, role)), *after)

    def _section(self, section: prose.Section, level: int) -> Markup:
        id = self.anchors.claim(section.anchor)
        if not section.title:
            inside = self.write(section.blocks, level)
            return element("div", "", inside, id=id) if id or inside else NOTHING
        label = self.text.styled("span", "label", section.badge, "badge") or self.tables.die(section.unnamed_die)
        heading = self.heading(section.role, section.title, level, label and Markup(" ") + label)
        return element("section", section.role, heading, _LINE, self.write(section.blocks, level + 1), id=id)

    def _box(self, box: prose.Aside, level: int) -> Markup:
        title = self.heading(box.role, box.title, level) if box.title else NOTHING
        self.look.note(box.role, "")
        stats = [
            element("div", "", self._stat("dt", "over_name", one.label), " ", self._stat("dd", "number", one.value))
            for one in box.stats
        ]
        return element(
            "div",
            classes("box", f"box-{box.role}", compact=box.is_compact),
            title,
            element("dl", "stats", *stats) if stats else NOTHING,
            self.write(box.blocks, level + bool(box.title), has_steps=box.role == "steps"),
            id=self.anchors.claim(box.anchor),
            role="note" if box.role in ("aside", "example") else None,
        )

    def _stat(self, name: str, role: Role, text: Inline) -> Markup:
        return self.text.styled(name, role, text) or element(name)

    def _list(self, block: prose.List, level: int, has_steps: bool) -> Markup:
        """Labels are written out, since they need not count from one, or count at all."""
        labels = [item.label for item in block.items]
        are_steps = has_steps and all(label[:1].isdigit() for label in labels)
        items = [
            element("li", "", self._label(item.label, are_steps) if any(labels) else "", self.write(item.blocks, level))
            for item in block.items
        ]
        if not any(labels):
            return element("ul", "bullets", *items)
        room = 0.8 + 0.5 * max(map(len, labels))  # ems
        if are_steps:
            room = 3.5 if labels[0][-1] in "☐☑" else 2.2
        padding = self.look.class_for(f"padding-{self.look.start}: {room:.1f}em")
        kind = f"labelled {classes(steps=are_steps)} {padding}"
        return element("ol" if labels[0][:1].isalnum() else "ul", kind, *items, role="list")

    def _label(self, label: str, is_a_step: bool) -> Markup:
        if not is_a_step:
            return self.text.styled("span", "bullet", label or "•", "label")
        box = self.text.styled("span", "bullet", label[-1] if label[-1] in "☐☑" else "")
        return element("span", "label", box, self.text.styled("span", "number", re.sub(r"\D", "", label), "step"))

    def _note(self, note: prose.Note, level: int) -> Markup:
        anchor = prose.note_anchor(note.number)
        back = self.anchors.address(f"#{citation_of(anchor)}")
        number = element("a", "label", self.text.write(str(note.number)), href=back, role=back and "doc-backlink")
        return element(
            "aside",
            "footnote",
            number,
            self.write(note.blocks, level),
            id=self.anchors.claim(anchor),
            **self.text.meaning("doc-footnote", "footnote"),
        )

    def figure(self, figure: Figure) -> Markup:
        """What has a page or an edge to itself in print is as wide as the text, and what fills a hole is small."""
        picture, is_beside = figure.picture, figure.is_beside
        shape = picture.width / picture.height
        is_wide = figure.position in ("wide", *_TALLEST)
        asked = [] if figure.position in _TALLEST else [figure.width / _EM, figure.height / _EM * shape]
        tallest = _TALLEST_FILLING if figure.fills else _TALLEST.get(figure.position, _USUALLY_TALLEST)
        natural = 100 if is_wide or figure.share else picture.natural_width / 10
        width = min(min(filter(None, asked), default=natural), tallest * shape)
        most = min(figure.share or 1, 0.42 if is_beside else 1)
        size = self.look.class_for(f"width: {width:.1f}em; max-width: {most:.0%}")
        is_told = figure.description == plain(figure.caption) and not self.text.is_epub
        art = self.text.pictures.show(picture, "" if is_told else figure.description, "" if is_beside else size)
        kind = f"beside at-{'start' if figure.position == 'left' else 'end'} {size}" if is_beside else ""
        return element("figure", kind, art, self.text.styled("figcaption", "hint", figure.caption))

    def opening(self, opening: prose.TitleBlock) -> Markup:
        parts = [
            ornament(self.look["title"].ornament) if opening.title else NOTHING,
            self.text.styled("h1", "title", opening.title),
            *self.under_the_title(opening),
            element("div", "contents compact", contents_list(self.text, opening.contents.entries))
            if opening.contents
            else NOTHING,
        ]
        return element("div", "opening", *parts) if any(parts) else NOTHING

    def under_the_title(self, opening: prose.TitleBlock) -> Sequence[Markup]:
        subtitle = self.text.styled("p", "subtitle", opening.subtitle)
        return subtitle, self.text.styled("p", "body", opening.credit, "credit")


def _run_of(block: prose.Block) -> str:
    """Boxes that ask to stand side by side do so where there is room."""
    return "across" if isinstance(block, prose.Aside) and block.across > 1 else ""
