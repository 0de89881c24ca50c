"""Orders and nests a book's files as its SUMMARY.md lists them, which is how mdBook and GitBook are told."""

import posixpath
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from publisher.errors import Problem, Problems, quote
from publisher.game.manuscript.markdown_files import MarkdownFile
from publisher.markdown.blocks import Block, Parsed
from publisher.media.safe_paths import path_on_disk
from publisher.richtext.inline import find_all, plain
from publisher.richtext.tree import Link

SUMMARY = "SUMMARY.md"


class _Entry(NamedTuple):
    line: int
    title: str
    address: str  # empty for words that link to nothing
    parents: tuple[str, ...]  # the titles of the part and the entries that it stands under
    has_children: bool


def in_summary_order(
    files: list[Path], summary: MarkdownFile, parsed: Parsed, texts: dict[Path, MarkdownFile], problems: Problems
) -> list[Path]:
    """Returns the files that a summary lists, then the others, and not the summary. If it lists none, it is a chapter.

    `files` are in their usual order. It sets `folders`, `is_index` and `listed_title` on each listed Markdown file.
    """
    entries, known = list(_entries(parsed.blocks)), set(files) - {summary.place.file}
    entry_files = [_file_named(entry.address, summary.place.file.parent) for entry in entries]
    if known.isdisjoint(entry_files):
        return files
    listed: dict[Path, None] = {}
    for entry, file in zip(entries, entry_files, strict=True):
        if file not in known:
            if entry.address or not entry.has_children:
                message = f"{quote(entry.title)} leads to no file of this book, and is left out."
                problems.warn(Problem(summary.place_of_line(entry.line), message, "Mend its link, or remove it."))
        elif file not in listed:
            if (text := texts.get(file)) is not None:
                opens_the_book = text.is_index and file.parent == summary.place.file.parent and not listed
                text.folders = (*entry.parents, entry.title) if entry.has_children else entry.parents
                text.is_index = entry.has_children or (opens_the_book and not entry.parents)
                text.listed_title = entry.title
            listed[file] = None
    unlisted = [file for file in files if file in known and file not in listed]
    opening = [file for file in unlisted[:1] if file == files[0] and file in texts and texts[file].is_index]
    for file in unlisted[len(opening) :]:
        if file in texts:
            message = f"{SUMMARY} does not list {quote(file.name)}, so it prints after the files that are listed."
            problems.warn(Problem(texts[file].place.on_line(1), message, "List it there, or move it away."))
    return [*opening, *listed, *unlisted[len(opening) :]]


def _file_named(address: str, folder: Path) -> Path:
    name = unquote(address.partition("#")[0]).replace("\0", "").lstrip("/")
    return Path(posixpath.normpath(path_on_disk(folder, name).as_posix()))


def _entries(blocks: list[Block]) -> Iterator[_Entry]:
    """Yields a summary's entries in order. Any heading but the one that it starts with is the title of a part."""
    part: tuple[str, ...] = ()
    for block in blocks:
        if block.kind == "heading" and not find_all(block.text, Link):
            part = () if block is blocks[0] else (plain(block.text),)
        elif block.kind == "rule":
            part = ()
        else:
            yield from _entries_in(block, part, has_children=False)


def _entries_in(block: Block, parents: tuple[str, ...], has_children: bool) -> Iterator[_Entry]:
    links = [(plain(link.children), link.address) for link in find_all(block.text, Link)]
    for title, address in links or ([(plain(block.text), "")] if block.text else []):
        yield _Entry(block.line, title, address, parents, has_children)
    if block.kind == "item" and len(block.children) > 1 and block.children[0].text:
        yield from _entries_in(block.children[0], parents, has_children=True)
        parents, children = (*parents, plain(block.children[0].text)), block.children[1:]
    else:
        children = block.children
    for child in children:
        yield from _entries_in(child, parents, has_children=False)
