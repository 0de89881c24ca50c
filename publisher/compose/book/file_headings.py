"""Fits each Markdown file's headings into the book's outline: under the file's title, and that under its folders."""

from collections.abc import Sequence
from itertools import takewhile
from math import inf

from msgspec import structs

from publisher.compose.book.link_targets import LinkTarget, LinkTargets
from publisher.compose.book.outline import FlatBlocks, Heading, headings_in
from publisher.compose.book.section_settings import column_count
from publisher.document import prose
from publisher.errors import Place
from publisher.game import model
from publisher.game.manuscript.front_matter import LINK_KEYS
from publisher.game.manuscript.markdown_files import MarkdownFile, title_from
from publisher.ids import anchor_for
from publisher.locale.conventions import Conventions
from publisher.richtext.inline import plain
from publisher.richtext.tree import Inline

_LEVELS_PER_FOLDER = 10  # room for all the levels of heading in a file

Folders = tuple[str, ...]  # the names of the folders that a chapter's file lies in, from the outermost


def folders_of(chapter: model.Chapter) -> Folders:
    """Returns the folders within the book that a chapter's file lies in."""
    if isinstance(chapter.text, MarkdownFile):
        return chapter.text.folders
    place = chapter.title.place or chapter.place
    return place.file.relative_to(place.folder).parts[1:-1]


class FileOutliner:
    """Gives titles and levels to a book's files and folders. It must be given the files in the book's order.

    `book_titles` are the book's own title and subtitle, which the first file need not print again.
    """

    def __init__(
        self,
        targets: LinkTargets,
        conventions: Conventions,
        *,
        chapter_folders: Sequence[Folders],
        book_titles: set[str],
    ) -> None:
        self.targets, self.conventions = targets, conventions
        self._book_title_anchors = {anchor_for(title) for title in book_titles if title}
        self._has_one_file = len(chapter_folders) == 1
        self._shared_depth = count_shared_folders(chapter_folders)
        self._open_folders: Folders = ()
        self._is_first_file = True

    def enter_folders(self, folders: Folders, place: Place, *, titles_last: bool = False) -> tuple[FlatBlocks, int]:
        """Returns a heading for each folder that is newly entered, and the level of a file's title in the last one.

        With `titles_last`, the last folder gets no heading, since the file is going to give it one.
        """
        folders, headings = folders[self._shared_depth :], FlatBlocks()
        for depth, name in enumerate(folders):
            is_new = folders[: depth + 1] != self._open_folders[: depth + 1]
            if is_new and not (titles_last and depth == len(folders) - 1):
                title = self._add_title(title_from(name), place)
                headings.append(Heading(_LEVELS_PER_FOLDER * depth + 1, title, origin="folder"))
        self._open_folders, self._is_first_file = folders, False
        return headings, _LEVELS_PER_FOLDER * len(folders) + 1

    def add_file(
        self,
        file: MarkdownFile,
        blocks: FlatBlocks,
        *,
        has_title: bool,
        new_title: Inline,
        chapter_id: str,
        badge: str,
        is_secret: bool,
    ) -> FlatBlocks:
        """Returns a file's blocks after the headings of its folders and its title, with its own headings shifted.

        `has_title` says that its first heading stands over all the others. Otherwise its front matter or its name
        gives the title. A `new_title` replaces either, and a `badge` stands beside it.
        """
        place, is_first = file.place.on_line(1), self._is_first_file
        titles_its_folder = file.is_index and len(file.folders) > self._shared_depth
        opening, level = self.enter_folders(file.folders, place, titles_last=titles_its_folder)
        breaks = list(takewhile(_starts_somewhere_new, blocks))  # they say where the file starts, with its title
        opening, blocks = [*breaks, *opening], blocks[len(breaks) :]

        title = None
        if has_title or (is_first and self._opens_with_a_title_page(blocks)):
            title, blocks = _split_off_title(blocks, lower_its_equals=has_title)
        is_the_whole_book = is_first and (self._has_one_file or (file.is_index and not titles_its_folder))
        if is_first and anchor_for(plain(title.title) if title else file.name) in self._book_title_anchors:
            title = prose.Section(place, "minor", "", (), title.anchor if title else self.targets.new_anchor(file.name))
        elif not title and (titles_its_folder or not (is_the_whole_book or _opens_with_a_top_heading(blocks))):
            title = self._add_title(file.name, place)
        if title and title.title:
            title = _with_front_matter(title, file, new_title, badge)
            title = structs.replace(title, is_secret=is_secret or title.is_secret)
        elif columns := column_count(file.value_of("columns")):
            blocks = _in_columns(blocks, columns, place)

        headings = headings_in(blocks)
        start = title or (headings[0].section if headings else None)
        start = start or prose.Section(place, "minor", "", (), self.targets.new_anchor(chapter_id))
        self._add_link_targets(file, start, chapter_id)
        if title and title.title and titles_its_folder:
            opening.append(Heading(level - _LEVELS_PER_FOLDER, title, origin="folder"))
        elif title and title.title:
            opening.append(Heading(level, title, origin="file"))
            level += 1
        elif title or not headings:
            opening.append(start)  # it prints nothing, and links to the file lead to it

        shift = level - min((heading.level for heading in headings), default=0)
        return opening + [
            block._replace(level=block.level + shift, origin="heading" if title else "file")
            if isinstance(block, Heading)
            else block
            for block in blocks
        ]

    def _add_title(self, words: str, place: Place) -> prose.Section:
        """Returns a section that is titled by a file's or a folder's name, and lets links find it."""
        title = self.conventions.typeset(words)
        anchor = self.targets.new_anchor(title)
        self.targets.add(title, LinkTarget(anchor, title), place.file)
        return prose.Section(place, "minor", title, (), anchor)

    def _add_link_targets(self, file: MarkdownFile, start: prose.Section, chapter_id: str) -> None:
        target = LinkTarget(start.anchor, start.title or file.name)
        self.targets.add_file(file.place, file.values_of(*LINK_KEYS), target)
        if file.value_of("id"):
            self.targets.add(chapter_id, target, file.place.file, is_id=True)

    def _opens_with_a_title_page(self, blocks: FlatBlocks) -> bool:
        """Tells whether the first heading is the book's title, with no heading under it."""
        headings = headings_in(blocks)
        stands_alone = len(headings) > 1 and headings[1].level <= headings[0].level
        return stands_alone and anchor_for(plain(headings[0].section.title)) in self._book_title_anchors


def count_shared_folders(chapter_folders: Sequence[Folders]) -> int:
    """Counts the outer folders that hold every chapter. They divide nothing, so they get no headings."""
    return len(list(takewhile(lambda names: len(set(names)) == 1, zip(*chapter_folders, strict=False))))


def _starts_somewhere_new(block: prose.Block | Heading) -> bool:
    return isinstance(block, prose.Break) and block.kind != "rule"


def _split_off_title(blocks: FlatBlocks, *, lower_its_equals: bool) -> tuple[prose.Section, FlatBlocks]:
    """Returns the first heading's section and the other blocks. Later headings as high as the title may be lowered."""
    first, *others = headings_in(blocks)
    blocks = [block for block in blocks if block is not first]
    if lower_its_equals and others and others[0].level > 1:
        level = min(others[0].level, 2)
        blocks = [
            block._replace(level=level) if isinstance(block, Heading) and block.level == 1 else block
            for block in blocks
        ]
    return first.section, blocks


def _with_front_matter(title: prose.Section, file: MarkdownFile, new_title: Inline, badge: str) -> prose.Section:
    fit = file.value_of("fit") or ""
    return structs.replace(
        title,
        title=new_title or title.title,
        fit=fit if fit in ("page", "spread") else title.fit,
        columns=column_count(file.value_of("columns")) or title.columns,
        page_style=file.value_of("page") or title.page_style,
        badge=badge or title.badge,
        short_title=file.value_of("short_title") or title.short_title,
        is_numbered=title.is_numbered and (not file.value_of("numbered") or file.is_set("numbered")),
    )


def _in_columns(blocks: FlatBlocks, columns: int, place: Place) -> FlatBlocks:
    """Gives a number of columns to a file that has no title: to its opening text, and to its outermost headings."""
    end = next((index for index, block in enumerate(blocks) if isinstance(block, Heading)), len(blocks))
    opening = [block for block in blocks[:end] if not isinstance(block, Heading)]
    changed: FlatBlocks = [prose.Section(place, "minor", "", tuple(opening), columns=columns)] if opening else []
    top_level = inf
    for block in blocks[end:]:
        if isinstance(block, Heading) and block.level <= top_level:
            top_level = block.level
            block = block._replace(section=structs.replace(block.section, columns=block.section.columns or columns))
        changed.append(block)
    return changed


def _opens_with_a_top_heading(blocks: FlatBlocks) -> bool:
    first = next((block for block in blocks if isinstance(block, Heading | prose.Paragraph)), None)
    return isinstance(first, Heading) and first.level == 1
