"""Reads a manuscript, which is Markdown or Word files with no game.yaml, as a game that has only a book."""

import os
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from publisher.errors import Fault, Place, Problem, Problems, UserError, nearest, quote, suggest
from publisher.game.directory import entries, files_under
from publisher.game.game import Manuscript
from publisher.game.game_files import GameFiles
from publisher.game.manuscript.book_files import BookFiles
from publisher.game.manuscript.front_matter import holds_prose
from publisher.game.manuscript.hidden_pages.finder import HiddenPages
from publisher.game.manuscript.markdown_files import MarkdownFile, title_from
from publisher.game.manuscript.reading_order import INDEX_FILES
from publisher.game.manuscript.sites import with_cover_as_front_matter, with_variables
from publisher.game.manuscript.word_files import HOW_TO_SAVE_AS_WORD, WordFile, with_title_page_as_front_matter
from publisher.game.themes import shipped_themes
from publisher.game.yaml.nodes import MapNode, Node, Scalar, as_node, mapping, scalar, with_keys
from publisher.game.yaml.reader import YamlReader
from publisher.ids import slug
from publisher.locale.conventions import conventions_for
from publisher.markdown.blocks import escape, unescape
from publisher.markdown.secrets import is_secret
from publisher.markdown.titles import title_heading, title_page_heading
from publisher.media.file_types import (
    MANUSCRIPT_SUFFIXES,
    OTHER_WORD_PROCESSOR_SUFFIXES,
    SPREADSHEET_SUFFIXES,
    YAML_SUFFIXES,
    is_word,
)
from publisher.media.safe_paths import is_inside
from publisher.richtext.inline import plain
from publisher.richtext.secrets import public_text
from publisher.work_budget import WorkBudget

_GENERIC_NAMES = ("book", "chapters", "content", "docs", "manuscript", "markdown", "md", "pages", "src", "text")
_NO_TITLE = (*_GENERIC_NAMES, "index", "readme", "rules", "rulebook", "game", "srd", "draft", "main")
_ALIKE = 0.8


def is_manuscript(path: Path) -> bool:
    """Tells whether a path is a Markdown or Word file, or a folder that holds any."""
    if os.path.isfile(path):  # noqa: PTH113 (it never raises)
        return path.suffix.lower() in (*MANUSCRIPT_SUFFIXES, ".txt")
    return any(files_under(path, MANUSCRIPT_SUFFIXES))


def markdown_near(folder: Path) -> list[Path]:
    """Returns the Markdown and Word files in a folder, or else its folders named like `docs` that hold some."""

    def files_in(path: Path) -> list[Path]:
        try:
            return [entry for entry in entries(path) if entry.suffix.lower() in MANUSCRIPT_SUFFIXES]
        except UserError:
            return []

    return files_in(folder) or [path for path in map(folder.joinpath, _GENERIC_NAMES) if files_in(path)]


def find_manuscript(names: Sequence[str | Path]) -> tuple[Path, ...]:
    """Returns the absolute paths of the files and folders that a command names, and refuses any of another kind."""
    # A shell's `*.docx` also names the lock file of a document that is open.
    names = [name for name in names if not Path(name).name.startswith("~$")] or names
    paths = [Path(os.path.expanduser(name)) for name in names]  # noqa: PTH111 (it never raises)
    for name, path in zip(names, paths, strict=True):
        if not os.path.exists(path):  # noqa: PTH110 (it never raises)
            near = [entry.name for entry in entries(path.parent)]
            raise Fault(f"There is no file or folder {quote(name)}.", suggest(path.name, near)).at(None)
        if path.name.startswith("~$") and is_word(path):
            message = f"{quote(name)} is only the lock that Word keeps while a document is open."
            raise Fault(message, "Name the document itself.").at(None)
        if not is_manuscript(path):
            raise _not_a_manuscript(name, path).at(None)
    return tuple(dict.fromkeys(path.resolve() for path in paths))


def _not_a_manuscript(name: str | Path, path: Path) -> Fault:
    documents = files_under(path, OTHER_WORD_PROCESSOR_SUFFIXES) if path.is_dir() else [path]
    if other := next((file for file in documents if file.suffix.lower() in OTHER_WORD_PROCESSOR_SUFFIXES), None):
        return Fault(f"{quote(other.name)} is a kind of document that cannot be read.", HOW_TO_SAVE_AS_WORD)
    message = f"{quote(name)} {'holds no' if path.is_dir() else 'is not a'} Markdown or Word file."
    return Fault(message, "Save the text as Markdown, with a name that ends in .md, or as .docx.")


class ManuscriptSources(GameFiles):
    """The files of a manuscript: its Markdown, and any spreadsheets in `tables/`. A site's settings may hide some."""

    book_folder = "."

    def __init__(self, problems: Problems, work_budget: WorkBudget, manuscript: Manuscript) -> None:
        super().__init__(problems, work_budget)
        self.manuscript, self.folders = manuscript, [manuscript.folder]
        self._roots: dict[Path, Path] = {}  # by file
        for path in manuscript.paths:
            for file in files_under(path, MANUSCRIPT_SUFFIXES) if path.is_dir() else [path]:
                self._roots.setdefault(file, Manuscript((path,)).folder)
        first = next(iter(self._roots))
        self.manifest = mapping({}, Place(first, 1, self._roots[first]))
        config, folder = manuscript.folder / "_config.yml", manuscript.folder
        site = YamlReader(Problems()).read(config, folder) if is_inside(config, folder) else None
        self._site = site or mapping({}, self.manifest.place)
        self._hidden_pages = HiddenPages({file: root for file, root in self._roots.items() if self._is_optional(file)})
        for warning in self._hidden_pages.warnings:
            problems.warn(warning)
        self._add_to_manifest(language=manuscript.language or self._stated_language())

    def _stated_language(self) -> Scalar | None:
        """Reads the language from the front matter of the index or the first file, ahead of the rest.

        An unknown one is only a warning, as a site may use the key.
        """
        indexes = [file for file in self._roots if file.stem.lower() in INDEX_FILES]
        file = min(indexes, key=lambda path: len(path.parts), default=next(iter(self._roots)))
        if is_word(file):  # it has no front matter
            return None
        if not isinstance(chapter := self.continued(Problems()).chapter(file, self._roots[file]), MarkdownFile):
            return None
        stated = chapter.front_matter.get("language") or chapter.front_matter.get("lang")
        if not (isinstance(stated, Scalar) and stated):
            return None
        try:
            conventions_for(stated)
        except Fault as fault:
            self.problems.warn(fault.problem(stated.place))
            return None
        return stated

    def _is_optional(self, file: Path) -> bool:
        """Tells whether a file may be left out: the command did not name it, and it is not the only one."""
        return file not in self.manuscript.paths and len(self._roots) > 1

    def chapter(self, file: Path, folder: Path) -> MapNode | MarkdownFile | None:
        if not isinstance(text := super().chapter(file, folder), MarkdownFile):
            return text
        may_be_left_out = self._is_optional(file)
        if may_be_left_out and file.stem.startswith("Untitled") and not text.strip():  # as an editor leaves them
            return None
        if may_be_left_out and text in self._hidden_pages:
            message = f"{quote(file.name)} is no page of the site, and is left out."
            self.problems.warn(Problem(text.place.on_line(1), message, "To print it, name it in the command."))
            return None
        if isinstance(text, WordFile):
            return with_title_page_as_front_matter(text) if len(self._roots) == 1 else text
        return with_variables(with_cover_as_front_matter(text) if file == next(iter(self._roots)) else text, self._site)

    def _add_to_manifest(self, **keys: str | Node | None) -> None:
        self.manifest = with_keys(self.manifest, {key: value for key, value in keys.items() if value})

    def choose_theme(self, book: BookFiles) -> None:
        """Fills in the theme from the first file's front matter and the command."""
        files = book.markdown_files
        self._add_to_manifest(theme=self._theme(files[0].front_matter.get("theme") if files else None))

    def describe(self, book: BookFiles) -> None:
        """Fills in what else a game.yaml would say. A heading that stands over all the rest is the title."""
        manuscript, place, files = self.manuscript, self.manifest.place, book.markdown_files
        path = manuscript.paths[0]
        name = path.name if path.is_dir() else path.stem
        if name.lower() in (*_GENERIC_NAMES, "index", "readme") or manuscript.paths[1:]:
            name = path.parent.name or name
        opening = next((file for file in files[:1] if len(files) == 1 or (file.is_index and not file.folders)), None)
        heading = title_heading(book.parsed(opening).blocks) if opening and not opening.had_a_cover else None
        if opening and not (heading or opening.value_of("title")) and opening.place.file.stem.lower() in _NO_TITLE:
            heading = title_page_heading(book.parsed(opening).blocks)
        heading = None if heading and (is_secret(heading) or (opening and opening.is_set("secret"))) else heading
        heading_title = escape(plain(public_text(heading.text))) if heading else ""
        stated_title, subtitle = (escape(unescape(_listed(opening, key))) for key in ("title", "subtitle"))
        site_title = escape(named) if isinstance(named := self._site.get("title"), str) and files[1:] else ""
        title = escape(manuscript.title) or site_title or heading_title or stated_title or escape(title_from(name))
        if opening and heading and title == heading_title:
            self._warn_of_unprinted_title(opening, plain(heading.text))
        author = manuscript.author or _listed(files[0] if files else None, "author")
        front = files[0].front_matter if files else mapping({}, place)
        settings = front.get("book")
        settings = mapping(settings if isinstance(settings, MapNode) else {}, place)
        settings.update({key: value for key, value in front.items() if key == "contents_depth"})
        self._add_to_manifest(
            id=path.stem if path.is_file() and not manuscript.paths[1:] else path.name if path.is_dir() else name,
            title=title,
            subtitle=subtitle or (heading_title if heading_title != title and not site_title else ""),
            author=author,
            credit=escape(author),
            paper=front.get("paper"),
            book=settings,
        )

    def _warn_of_unprinted_title(self, file: MarkdownFile, heading: str) -> None:
        title = file.value_of("title")
        if title and holds_prose(title) and "title" not in file.quoted_keys and slug(title) not in slug(heading):
            message = f"The title {quote(title)} does not print, since the heading {quote(heading)} titles the book."
            self.problems.warn(Problem(title.place, message, "Make it the first heading, or remove it."))

    def _theme(self, stated: Node | None) -> MapNode:
        """Returns the theme's keys from the front matter, extending the theme that the command names, if any."""
        place, named = self.manifest.place, self.manuscript.theme
        keys: dict[str, object] = dict(stated) if isinstance(stated, MapNode) else {}
        if named in shipped_themes():
            keys["extends"] = named
        elif named:  # a file that the command names may lie anywhere
            file = Path(named).resolve()
            keys["extends"] = scalar(file.name, Place(file, 1, file.parent))
        elif _is_a_theme(stated):
            keys["extends"] = stated
        elif isinstance(stated, Scalar) and (meant := nearest(stated, shipped_themes(), _ALIKE)):
            cure = f"Did you mean {quote(meant)}?"
            self.problems.warn(Problem(stated.place, f"There is no theme {quote(stated)}.", cure))
        return mapping({scalar(key, place): as_node(value, place) for key, value in keys.items()}, place)

    def _read_by_stem(self, folder: Path, stem: str) -> MapNode | None:
        return None

    def book_files(self, folder: Path) -> list[tuple[Path, list[Path]]]:
        """Groups the files by the folder that they were found under. Files that the command names keep its order."""
        runs = groupby(self._roots, lambda file: file if file in self.manuscript.paths else self._roots[file])
        groups = [list(files) for _, files in runs]
        return [(self._roots[files[0]], files) for files in groups]

    def table_files(self, folder: Path) -> list[Path]:
        tables = folder / "tables"
        return list(files_under(tables, SPREADSHEET_SUFFIXES)) if is_inside(tables, folder) else []


def _listed(file: MarkdownFile | None, key: str) -> str:
    """Returns the texts of a key such as `author` or its plural, joined by commas."""
    return ", ".join(file.values_of(key, f"{key}s")) if file else ""


def _is_a_theme(name: Node | None) -> bool:
    """Tells whether a name is one of our themes or a theme's file, and not the theme of a website."""
    return isinstance(name, str) and (name.lower() in shipped_themes() or name.lower().endswith(YAML_SUFFIXES))
