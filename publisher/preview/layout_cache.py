"""Caches the preview's parsing and layout between saves. Each entry is keyed on its inputs, so none can go stale."""

from collections import UserDict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from msgspec import structs

from publisher.game.game import Game
from publisher.game.manuscript.book_files import parse_markdown
from publisher.game.model import FontFamily
from publisher.layout.frame import PARAGRAPH, Frame, Tag
from publisher.layout.paragraph import ParagraphShape, Typesetter
from publisher.layout.styles import Styles, TextStyle
from publisher.locale.conventions import Conventions
from publisher.markdown.blocks import Parsed
from publisher.media.assets import FontFile
from publisher.media.file_types import FONT_SUFFIXES
from publisher.preview.source_map import ruled, traced
from publisher.richtext.tree import Inline
from publisher.text.font_library import FontLibrary

_MOST_ENTRIES = 30_000  # in each cache


class AgingCache(UserDict[Hashable, Any]):
    """A cache that drops an entry once `age` has been called twice without the entry being used in between."""

    def __init__(self) -> None:
        super().__init__()
        self._older: dict[Hashable, Any] = {}

    def get(self, key: Hashable, default: Any = None) -> Any:
        if key not in self.data and key in self._older:
            self.data[key] = self._older[key]
        return self.data.get(key, default)

    def __setitem__(self, key: Hashable, value: Any) -> None:
        if len(self.data) >= _MOST_ENTRIES:
            self.age()
        self.data[key] = value

    def age(self) -> None:
        self._older, self.data = self.data, {}


class PreviewTypesetter(Typesetter):
    """A typesetter that caches its lines. They are only ever drawn as images, so they need no PDF tags of their own."""

    traced, ruled = staticmethod(traced), staticmethod(ruled)

    def __init__(self, styles: Styles, library: FontLibrary, conventions: Conventions) -> None:
        super().__init__(styles, library, conventions, _MOST_ENTRIES)
        self.library, self.paragraphs = library, AgingCache()
        self._cached_lines = lru_cache(_MOST_ENTRIES)(super().lines)

    def lines(self, *arguments: Any, **more: Any) -> list[Frame]:
        return list(self._cached_lines(*arguments, **more))

    def prose(self, text: Inline, style: TextStyle, shape: ParagraphShape, align: str, tag: Tag) -> list[Frame]:
        key = (text, style, shape, align)
        if (lines := self.paragraphs.get(key)) is None:
            lines = self.paragraphs[key] = super().prose(text, style, shape, align, PARAGRAPH)
        return list(lines)


class LayoutCache:
    """The parsed Markdown, the lines and the pages of earlier revisions. Only one thread at a time may use it."""

    def __init__(self, fonts: tuple[FontFile, ...] = ()) -> None:
        self.fonts, self.parsed, self.pages = fonts, AgingCache(), AgingCache()
        self.outlines: dict[Hashable, int] = {}
        self._typesetter: PreviewTypesetter | None = None
        self._typesetter_key: object = None

    def parse(self, source: str, conventions: Conventions, is_manuscript: bool, own_boxes: frozenset[str]) -> Parsed:
        """Does what `parse_markdown` does, but only once for the same text."""
        key = (str(source), conventions, is_manuscript, own_boxes)
        if (parsed := self.parsed.get(key)) is None:
            parsed = self.parsed[key] = parse_markdown(source, conventions, is_manuscript, own_boxes)
        return parsed  # type: ignore[no-any-return]

    def typesetter(self, game: Game) -> PreviewTypesetter:
        """Returns a typesetter for the game, which keeps its caches while the fonts and the language stay the same."""
        fonts, styles = game.theme.fonts, Styles(game.theme)
        families = [family for family in structs.astuple(fonts) if isinstance(family, FontFamily)]
        files = [*self.fonts, *fonts.fallback, *(file for family in families for file in structs.astuple(family))]
        folders = sorted({file.path.parent for file in files if isinstance(file, FontFile)})
        key = (repr(fonts), [*_font_stamps(folders)], game.conventions, game.is_manuscript)
        if self._typesetter is None or key != self._typesetter_key:
            library = FontLibrary(fonts, self.fonts, allows_missing_glyphs=game.is_manuscript)
            self._typesetter, self._typesetter_key = PreviewTypesetter(styles, library, game.conventions), key
        return self._typesetter.with_styles(styles)

    def age(self) -> None:
        """Drops what the last two layouts of the book have not used. It is called after each one."""
        for cache in (self.parsed, self.pages, *([self._typesetter.paragraphs] if self._typesetter else [])):
            cache.age()


def _font_stamps(folders: list[Path]) -> Iterator[object]:
    """Yields the size and times of every font file in the folders, since a bold is looked for beside its regular."""
    for folder in folders:
        with suppress(OSError):
            for file in sorted(file for file in folder.iterdir() if file.suffix.lower() in FONT_SUFFIXES):
                with suppress(OSError):
                    status = file.stat()
                    yield file, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
