"""What one draft leaves for the next. All of it is keyed on what it was made from, so none of it can go stale."""

from collections import UserDict
from collections.abc import Hashable, Iterator, Sequence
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
from publisher.preview.tracing import ruled, traced
from publisher.richtext.tree import Inline
from publisher.text.font_library import FontLibrary

_TEXTS = _MOST_IN_A_TURN = 30_000


class Recent(UserDict[Hashable, Any]):
    """It forgets what has not been asked for since the turn before last."""

    def __init__(self) -> None:
        super().__init__()
        self._earlier: dict[Hashable, Any] = {}

    def get(self, key: Hashable, default: Any = None) -> Any:
        if key not in self.data and key in self._earlier:
            self.data[key] = self._earlier[key]
        return self.data.get(key, default)

    def __setitem__(self, key: Hashable, value: Any) -> None:
        if len(self.data) >= _MOST_IN_A_TURN:
            self.turn()
        self.data[key] = value

    def turn(self) -> None:
        self._earlier, self.data = self.data, {}


class DraftTypesetter(Typesetter):
    """Its lines are only ever looked at, so they need no tags of their own and can serve any draft."""

    traced, ruled = staticmethod(traced), staticmethod(ruled)

    def __init__(self, styles: Styles, library: FontLibrary, conventions: Conventions) -> None:
        super().__init__(styles, library, conventions, _TEXTS)
        self.library, self.paragraphs = library, Recent()
        self._kept_lines = lru_cache(_TEXTS)(super().lines)

    def lines(self, *arguments: Any, **more: Any) -> list[Frame]:
        return list(self._kept_lines(*arguments, **more))

    def prose(self, text: Inline, style: TextStyle, shape: ParagraphShape, align: str, tag: Tag) -> list[Frame]:
        key = (text, style, shape, align)
        if (lines := self.paragraphs.get(key)) is None:
            lines = self.paragraphs[key] = super().prose(text, style, shape, align, PARAGRAPH)
        return list(lines)


class Memory:
    """For one thread at a time."""

    def __init__(self, fonts: Sequence[FontFile] = ()) -> None:
        self.fonts, self.parsed, self.pages = fonts, Recent(), Recent()
        self.outlines: dict[Hashable, int] = {}
        self._typesetter: DraftTypesetter | None = None
        self._made_from: object = None

    def parse(self, source: str, conventions: Conventions, is_manuscript: bool) -> Parsed:
        key = (str(source), conventions, is_manuscript)
        if (parsed := self.parsed.get(key)) is None:
            parsed = self.parsed[key] = parse_markdown(source, conventions, is_manuscript)
        return parsed  # type: ignore[no-any-return]

    def typesetter(self, game: Game) -> DraftTypesetter:
        """The same words stay shaped for as long as the fonts and the language are the same."""
        fonts, styles = game.theme.fonts, Styles(game.theme)
        families = [one for one in structs.astuple(fonts) if isinstance(one, FontFamily)]
        files = [*self.fonts, *fonts.fallback, *(file for family in families for file in structs.astuple(family))]
        folders = sorted({file.path.parent for file in files if isinstance(file, FontFile)})
        made_from = (repr(fonts), [*_font_stamps(folders)], game.conventions, game.is_manuscript)
        if self._typesetter is None or made_from != self._made_from:
            library = FontLibrary(fonts, self.fonts, allows_missing_glyphs=game.is_manuscript)
            self._typesetter, self._made_from = DraftTypesetter(styles, library, game.conventions), made_from
        return self._typesetter.with_styles(styles)

    def turn(self) -> None:
        """After each whole book."""
        for recent in (self.parsed, self.pages, *([self._typesetter.paragraphs] if self._typesetter else [])):
            recent.turn()


def _font_stamps(folders: list[Path]) -> Iterator[object]:
    """Of every font in them, since a bold is looked for beside its regular."""
    for folder in folders:
        with suppress(OSError):
            for file in sorted(file for file in folder.iterdir() if file.suffix.lower() in FONT_SUFFIXES):
                with suppress(OSError):
                    status = file.stat()
                    yield file, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
