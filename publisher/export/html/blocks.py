"""Writes a book's blocks as HTML: sections, paragraphs, boxes, lists, figures and notes."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import assert_never

from markupsafe import Markup

from publisher.document import prose
from publisher.document.edition import walk_tree
from publisher.document.tables import Figure, Table
from publisher.export.html.anchors import citation_anchor
from publisher.export.html.contents_and_index import contents_list, index_list
from publisher.export.html.inline import InlineWriter, is_readable
from publisher.export.html.map_keys import keyed_picture
from publisher.export.html.markup import ALIGNMENTS, NOTHING, classes, element
from publisher.export.html.ornaments import ornament
from publisher.export.html.stylesheet import TextRole
from publisher.export.html.tables import TableWriter
from publisher.game.model import Role
from publisher.richtext.inline import bold, plain, stands_apart
from publisher.richtext.tree import Inline
from publisher.text.spans import spans_of

_MILLIMETRES_PER_EM = 3.6  # so that a picture keeps its size relative to the type
_MAX_HEIGHTS_BY_POSITION = {"page": 40, "background": 16, "top": 22, "bottom": 22}  # ems
_DEFAULT_MAX_HEIGHT, _MAX_FILLER_HEIGHT = 30, 10  # ems
_FULL_WIDTH = 100  # ems, which is more than any column of text
_NEWLINE = Markup("\n")


class BlockWriter:
    """The block writer writes prose. Its methods take a `level`, which is that of the next heading, from 1."""

    def __init__(self, text: InlineWriter) -> None:
        self.text, self.stylesheet, self.anchors, self.tables = text, text.stylesheet, text.anchors, TableWriter(text)

    def write(self, blocks: Iterable[prose.Block], level: int = 2, has_steps: bool = False) -> Markup:
        """Returns the markup for some blocks. With `has_steps`, their numbered lists are drawn as steps."""
        parts = []
        for wrapper_class, neighbours in groupby(blocks, _wrapper_class):
            markup = [self._block(block, level, has_steps) for block in neighbours]
            parts += [element("div", wrapper_class, *markup)] if wrapper_class else markup
        return _NEWLINE.join(filter(None, parts))

    def _block(self, block: prose.Block, level: int, has_steps: bool) -> Markup:
        """Returns the markup for one block. Every kind of block has a case here."""
        match block:
            case prose.Paragraph():
                return self._paragraph(block)
            case prose.Section():
                section, page_class = self._section(block, level), self.stylesheet.page_class(block.page_style)
                return element("div", page_class, section) if page_class else section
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
                return self._verbatim(block)
            case prose.Break():
                return element("hr") if block.kind == "rule" else NOTHING
            case prose.Contents():
                return element("div", "contents", contents_list(self.text, block.entries))
            case prose.Index():
                return index_list(self.text, block)
            case prose.TitleBlock():
                return self._title_block(block)
            case _:
                assert_never(block)

    def _paragraph(self, block: prose.Paragraph) -> Markup:
        if block.is_back_link:
            return self.text.styled("p", "hint", block.text, "end")
        css_class = ALIGNMENTS.get(block.align) or classes(apart=stands_apart(block.text))
        return element("p", css_class, self.text.write(block.text))

    def _verbatim(self, block: prose.Verbatim) -> Markup:
        self.stylesheet.record_text("verbatim", block.text)
        code = element("code", "", block.text)
        return element("pre", "as-verbatim scrolls", code, tabindex=None if self.text.is_epub else 0, dir="auto")

    def heading(self, role: TextRole, title: Inline, level: int, *after: Markup) -> Markup:
        """Returns a heading, or a paragraph that looks like one if a screen reader would find it empty."""
        name = f"h{min(level, 6)}" if is_readable(title) else "p"
        return element(name, f"heading as-{role}", element("span", "words", self.text.write(title, role)), *after)

    def _section(self, section: prose.Section, level: int) -> Markup:
        element_id = self.anchors.claim(section.anchor)
        if not section.title:
            content = self.write(section.blocks, level)
            return element("div", "", content, id=element_id) if element_id or content else NOTHING
        labels = [self.tables.die(section.unnamed_die), self.text.styled("span", "label", section.badge, "badge")]
        heading = self.heading(section.role, section.title, level, *(Markup(" ") + label for label in labels if label))
        css_class = f"{section.role} in-columns" if section.columns > 1 else section.role
        return element("section", css_class, heading, _NEWLINE, self.write(section.blocks, level + 1), id=element_id)

    def _box(self, box: prose.Aside, level: int) -> Markup:
        role = self.stylesheet.role_of(box)
        title = self.heading(role, box.title, level) if box.title else NOTHING
        self.stylesheet.record_text(role, "")
        if self.stylesheet[role].text_italic:
            self._record_in_italics(box.blocks)
        stats = [
            element("div", "", self._stat("dt", "over_name", stat.label), " ", self._stat("dd", "number", stat.value))
            for stat in box.stats
        ]
        return element(
            "div",
            classes("box", f"box-{role}", compact=box.is_compact),
            title,
            element("dl", "stats", *stats) if stats else NOTHING,
            self.write(box.blocks, level + bool(box.title), has_steps=box.role == "steps"),
            id=self.anchors.claim(box.anchor),
            role="note" if box.role in ("aside", "example", "secret") else None,
        )

    def _record_in_italics(self, blocks: Iterable[prose.Block]) -> None:
        """Records the letters of paragraphs that the CSS sets in italics, with their emphasis upright."""
        for paragraph in (node for node in walk_tree(tuple(blocks)) if isinstance(node, prose.Paragraph)):
            for span in spans_of(paragraph.text):
                self.stylesheet.record_text("body", span.text, span.is_strong, not span.is_emphasised)

    def _stat(self, name: str, role: Role, text: Inline) -> Markup:
        return self.text.styled(name, role, text) or element(name)

    def _list(self, block: prose.List, level: int, has_steps: bool) -> Markup:
        """Returns a list with its labels written out, since they need not count from one, or count at all."""
        labels = [item.label for item in block.items]
        are_steps = has_steps and all(label[:1].isdigit() for label in labels)
        items = [
            element("li", "", self._label(item.label, are_steps) if any(labels) else "", self.write(item.blocks, level))
            for item in block.items
        ]
        if not any(labels):
            return element("ul", "bullets", *items)
        indent = 0.8 + 0.5 * max(map(len, labels))  # ems
        if are_steps:
            indent = 3.5 if labels[0][-1] in "☐☑" else 2.2
        padding = self.stylesheet.class_for(f"padding-{self.stylesheet.start}: {indent:.1f}em")
        css_class = f"labelled {classes(steps=are_steps)} {padding}"
        return element("ol" if labels[0][:1].isalnum() else "ul", css_class, *items, role="list")

    def _label(self, label: str, is_step: bool) -> Markup:
        if not is_step:
            return self.text.styled("span", "bullet", label or "•", "label")
        box = self.text.styled("span", "bullet", label[-1] if label[-1] in "☐☑" else "")
        return element("span", "label", box, self.text.styled("span", "number", re.sub(r"\D", "", label), "step"))

    def _note(self, note: prose.Note, level: int) -> Markup:
        anchor = prose.note_anchor(note.number)
        back_link = self.anchors.address(f"#{citation_anchor(anchor)}")
        number = element(
            "a", "label", self.text.write(str(note.number)), href=back_link, role=back_link and "doc-backlink"
        )
        return element(
            "aside",
            "footnote",
            number,
            self.write(note.blocks, level),
            id=self.anchors.claim(anchor),
            **self.text.semantics("doc-footnote", "footnote"),
        )

    def figure(self, figure: Figure) -> Markup:
        is_beside = figure.is_beside and not figure.keys  # on a phone, its keys would cover each other
        max_share = min(figure.share or 1, 0.42 if is_beside else 1)
        size_class = self.stylesheet.class_for(f"width: {_figure_width(figure):.1f}em; max-width: {max_share:.0%}")
        caption_describes_it = figure.description == plain(figure.caption) and not self.text.is_epub
        description = "" if caption_describes_it else figure.description
        if figure.keys or figure.turn:
            image = keyed_picture(self.text, figure, description, "" if is_beside else size_class)
        else:
            image = self.text.pictures.show(figure.picture, description, "" if is_beside else size_class)
        css_class = f"beside at-{'start' if figure.position == 'left' else 'end'} {size_class}" if is_beside else ""
        return element("figure", css_class, image, self.text.styled("figcaption", "hint", figure.caption))

    def _title_block(self, opening: prose.TitleBlock) -> Markup:
        parts = [
            ornament(self.stylesheet["title"].ornament) if opening.title else NOTHING,
            self.text.styled("h1", "title", opening.title),
            *self.under_the_title(opening),
            element("div", "contents compact", contents_list(self.text, opening.contents.entries))
            if opening.contents
            else NOTHING,
        ]
        return element("div", "opening", *parts) if any(parts) else NOTHING

    def under_the_title(self, opening: prose.TitleBlock) -> Sequence[Markup]:
        """Returns the subtitle and the credit."""
        subtitle = self.text.styled("p", "subtitle", opening.subtitle)
        return subtitle, self.text.styled("p", "body", opening.credit, "credit")


def _figure_width(figure: Figure) -> float:
    """Returns a figure's width in ems. One that has a page or an edge to itself in print is as wide as the text."""
    aspect_ratio = figure.turned_size[0] / figure.turned_size[1]
    max_height = _MAX_HEIGHTS_BY_POSITION.get(figure.position, _DEFAULT_MAX_HEIGHT)
    max_width = (_MAX_FILLER_HEIGHT if figure.fills else max_height) * aspect_ratio
    if figure.position in _MAX_HEIGHTS_BY_POSITION:
        return min(_FULL_WIDTH, max_width)
    natural_width = _FULL_WIDTH if figure.position == "wide" or figure.share else figure.natural_width / 10
    asked_widths = [figure.width / _MILLIMETRES_PER_EM, figure.height / _MILLIMETRES_PER_EM * aspect_ratio]
    return min(min(filter(None, asked_widths), default=natural_width), max_width)


def _wrapper_class(block: prose.Block) -> str:
    """Returns the class of the `div` that wraps a run of such blocks. Only boxes that stand side by side have one."""
    return "across" if isinstance(block, prose.Aside) and block.across > 1 else ""
