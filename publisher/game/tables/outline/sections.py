"""Arranges a book's Markdown as a tree of folders, files, headings and labels, each with the blocks under it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from msgspec import structs

from publisher.errors import Place
from publisher.game.manuscript.markdown_files import MarkdownFile, title_from
from publisher.game.prose_template import place_in
from publisher.game.tables.outline.labels import label_over_a_list, labelled_values
from publisher.game.yaml.nodes import Node
from publisher.markdown.blocks import Block, Parsed, walk
from publisher.markdown.secrets import is_secret
from publisher.markdown.titles import title_heading
from publisher.richtext.inline import plain, words_of
from publisher.richtext.tree import Inline

_LOOP_OR_CONDITION = re.compile(r"\{%[-+]? *(?P<end>end)?(?:for|if)\b")


@dataclass(eq=False)
class Section:
    """A titled part of a book. A `label` is the smallest, such as the line `**Names:** Ash, Dace`."""

    kind: Literal["book", "folder", "file", "heading", "label"]
    title: Inline
    file: MarkdownFile  # for a folder, its index or else its first
    place: Place
    line: int = 0  # within the file's text, from 0
    ids: tuple[str, ...] = ()  # its other names, such as those that links may call it by
    front_matter: dict[str, Node] = field(default_factory=dict)
    blocks: list[Block] = field(default_factory=list)  # its own paragraphs, lists and tables
    children: list["Section"] = field(default_factory=list)
    is_secret: bool = False  # if so, it is no row or column of what holds it, which players may see

    @property
    def words(self) -> str:
        """Its title as plain text."""
        return words_of(self.title)

    @property
    def lists_and_tables(self) -> list[Block]:
        return [block for block in self.blocks if block.kind != "paragraph"]

    @property
    def paragraphs(self) -> list[Block]:
        return [block for block in self.blocks if block.kind == "paragraph"]

    def add(self, kind: Literal["heading", "label"], title: Inline, block: Block) -> "Section":
        """Adds and returns a child that starts at a block."""
        child = Section(kind, title, self.file, place_in(self.file, block.line), block.line, tuple(block.ids))
        child.is_secret = is_secret(block)
        self.children.append(child)
        return child


def outline_of(files: list[MarkdownFile], parsed: Callable[[MarkdownFile], Parsed], has_tags: bool) -> Section:
    """Returns the tree of one or more files, which are in reading order. `has_tags` is false for a manuscript."""
    book = Section("book", title_from(files[0].place.folder.name), files[0], files[0].place.on_line(1))
    folders: dict[tuple[str, ...], Section] = {(): book}
    for file in files:
        for outer, path in pairwise(file.folders[:depth] for depth in range(len(file.folders) + 1)):
            if path not in folders:
                folders[path] = Section("folder", title_from(path[-1]), file, file.place.on_line(1))
                folders[outer].children.append(folders[path])
        blocks = parsed(file).blocks
        section = _file_section(file, list(_without_tags(blocks)) if has_tags and "{%" in file else blocks)
        folder = folders[file.folders]
        folder.children.append(section)
        if file.is_index:
            folder.ids += (section.words,)
    return book


def _file_section(file: MarkdownFile, blocks: list[Block]) -> Section:
    section = Section("file", str(file.name), file, file.place.on_line(1), front_matter=file.front_matter)
    heading = title_heading(blocks)
    section.is_secret = file.is_set("secret") or bool(heading and is_secret(heading))
    if heading and (heading.level == 1 or not file.value_of("title")):
        section.title, section.line, section.ids = heading.text, heading.line, tuple(heading.ids)
        blocks = [block for block in blocks if block is not heading]
    _fill(section, blocks)
    return section


def _without_tags(blocks: list[Block]) -> Iterator[Block]:
    """Leaves out the blocks that have a `{% tag %}` or stand between two, since their words are not yet known."""
    depth = 0
    for block in blocks:
        words = " ".join(plain(inner.text) for inner in walk([block]))
        if depth <= 0 and "{%" not in words:
            yield block
        depth += sum(-1 if tag["end"] else 1 for tag in _LOOP_OR_CONDITION.finditer(words))


def _fill(top: Section, blocks: list[Block]) -> None:
    """Shares blocks out among a section and the headings and labels that they give it."""
    open_sections = [(0, top)]
    labelled_list: Section | None = None
    last_holder = top  # of the latest list or table
    for block, following in pairwise([*blocks, Block("rule")]):
        if block.kind == "heading":
            while open_sections[-1][0] >= max(block.level, 1):
                open_sections.pop()
            open_sections.append((max(block.level, 1), open_sections[-1][1].add("heading", block.text, block)))
            last_holder = open_sections[-1][1]
            continue
        section = open_sections[-1][1]
        if is_secret(block):
            _add_secret(section, block)
            labelled_list = None
        elif not labelled_list and (earlier := _list_continued_by(block, last_holder)):
            joined = structs.replace(earlier, children=earlier.children + block.children, ids=earlier.ids + block.ids)
            last_holder.blocks = [joined if other is earlier else other for other in last_holder.blocks]
        elif block.kind in ("list", "table"):
            last_holder = labelled_list or section
            last_holder.blocks.append(block)
            if block.kind == "list" and not labelled_list:
                _add_labels_of_list(section, block)
            labelled_list = None
        elif block.kind == "box":
            _add_box(section, block)
        elif block.kind != "paragraph":
            continue
        elif following.kind == "list" and (label := label_over_a_list(block.text)):
            labelled_list = section.add("label", label, block)
        elif not _add_labels(section, block):
            section.blocks.append(block)


def _list_continued_by(block: Block, section: Section) -> Block | None:
    """Returns a section's last list if a block is a list that goes on with its numbers, as one may after a picture."""
    earlier = next((other for other in reversed(section.blocks) if other.kind == "list"), None)
    if not (block.kind == "list" and block.children and earlier and earlier.children):
        return None
    last, first = earlier.children[-1].label.strip(".)"), block.children[0].label.strip(".)")
    return earlier if last.isdecimal() and first == str(int(last) + 1) else None


def _add_secret(section: Section, block: Block) -> None:
    """Keeps the lists and tables of a secret block apart from the section's own."""
    if block.kind == "box":
        _fill(section.add("label", block.text or "secret", block), block.children)
    elif block.kind in ("list", "table"):
        section.add("label", "secret", block).blocks.append(block)


def _add_box(section: Section, box: Block) -> None:
    """Reads a plain quotation or a stat block as part of its section. Any other box gives only its lists and tables."""
    if box.box_style in ("aside", "statblock") and not box.text:
        _fill(section, box.children)
    elif any(block.kind in ("list", "table") for block in box.children):
        _fill(section.add("label", box.text or box.box_style, box), box.children)


def _add_labels(section: Section, paragraph: Block) -> bool:
    """Adds a child for each label in a paragraph, and tells whether it starts with one."""
    values = labelled_values(paragraph.text)
    for label, value in values:
        section.add("label", label, paragraph).blocks.append(Block("paragraph", paragraph.line, value))
    return bool(values)


def _add_labels_of_list(section: Section, block: Block) -> None:
    """Adds the labels of a list such as `- **Armour:** 2`, if it has bullets and each of its items has a label."""
    paragraphs = [item.children[0] for item in block.children if len(item.children) == 1 and not item.label]
    if len(paragraphs) == len(block.children) and all(labelled_values(paragraph.text) for paragraph in paragraphs):
        for paragraph in paragraphs:
            _add_labels(section, paragraph)
