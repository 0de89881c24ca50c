"""Caches the preview's parsing and layout between saves. Each entry is keyed on its inputs, so none can go stale."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from msgspec import structs

from publisher.aging_cache import AgingCache
from publisher.game.game import Game
from publisher.game.manuscript.book_files import parse_markdown
from publisher.game.model import FontFamily
from publisher.layout.book.chapter_cache import ChapterCache
from publisher.layout.paragraph import Typesetter
from publisher.layout.styles import Styles
from publisher.locale.conventions import Conventions
from publisher.markdown.blocks import Parsed
from publisher.media.assets import FontFile, file_stamp
from publisher.media.file_types import FONT_SUFFIXES
from publisher.text.font_library import FontLibrary

_MOST_TEXTS = 30_000  # whose measurements are kept


class LayoutCache:
    """The parsed Markdown, the measured text and the chapters of earlier revisions, for one thread at a time."""

    def __init__(self, fonts: tuple[FontFile, ...] = ()) -> None:
        self.fonts, self.chapters, self._parsed = fonts, ChapterCache(), AgingCache()
        self._typesetter: Typesetter | None = None
        self._typesetter_key: object = None

    def parse(self, source: str, conventions: Conventions, is_manuscript: bool, own_boxes: frozenset[str]) -> Parsed:
        """Does what `parse_markdown` does, but only once for the same text."""
        key = (str(source), conventions, is_manuscript, own_boxes)
        parsed: Parsed | None = self._parsed.get(key)
        return parsed or self._parsed.get_or_add(key, parse_markdown(source, conventions, is_manuscript, own_boxes))

    def typesetter(self, game: Game) -> Typesetter:
        """Returns a typesetter for the game. All that was laid out is forgotten if the fonts or the language differ.

        So it is if the fonts gave a warning, which only measuring the text again can show to be still true.
        """
        fonts, styles, typesetter = game.theme.fonts, Styles(game.theme), self._typesetter
        families = [family for family in structs.astuple(fonts) if isinstance(family, FontFamily)]
        files = [*self.fonts, *fonts.fallback, *(file for family in families for file in structs.astuple(family))]
        folders = sorted({file.path.parent for file in files if isinstance(file, FontFile)})
        key = (repr(fonts), [*_font_stamps(folders)], game.conventions, game.is_manuscript)
        has_warned = typesetter and (typesetter.library.warnings or typesetter.library.missing_glyphs)
        if typesetter is None or has_warned or key != self._typesetter_key:
            library = FontLibrary(fonts, self.fonts, allows_missing_glyphs=game.is_manuscript)
            typesetter = Typesetter(styles, library, game.conventions, _MOST_TEXTS, marks_sources=True)
            self._typesetter, self._typesetter_key, self.chapters = typesetter, key, ChapterCache()
        return typesetter.with_styles(styles)

    def age(self) -> None:
        """Drops what the last two layouts of the book have not used. It is called after each one."""
        self._parsed.age()
        self.chapters.age()


def _font_stamps(folders: list[Path]) -> Iterator[object]:
    """Yields the size and times of every font file in the folders, since a bold is looked for beside its regular."""
    for folder in folders:
        with suppress(OSError):
            for file in sorted(file for file in folder.iterdir() if file.suffix.lower() in FONT_SUFFIXES):
                with suppress(OSError):
                    yield file, file_stamp(file)
