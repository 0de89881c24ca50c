"""Finds the page style of a whole book, and checks that the styles asked for are in its theme and can be read."""

from publisher.compose.book.outline import sections_in
from publisher.document import prose
from publisher.errors import Place, Problem, Problems, quote, suggest
from publisher.game.manuscript.markdown_files import MarkdownFile
from publisher.game.model import Chapter, Theme

_MIN_CONTRAST = 0.3


def whole_book_page_style(chapters: tuple[Chapter, ...], theme: Theme, problems: Problems) -> str:
    """Returns the `page` in the front matter of a book that is one file, which may have no title to carry it."""
    if len(chapters) != 1 or not isinstance(file := chapters[0].text, MarkdownFile):
        return ""
    if name := file.value_of("page") or "":
        _check_name(name, file.place.on_line(1), theme, problems)
    return name


def check_page_styles(blocks: tuple[prose.Block, ...], theme: Theme, problems: Problems) -> None:
    sections = [section for section in sections_in(blocks) if isinstance(section, prose.Section) and section.page_style]
    for section in sections:
        _check_name(section.page_style, section.place, theme, problems)
    for name, style in theme.pages.items():
        if style.contrast < _MIN_CONTRAST:
            message = f"In the page style {quote(name)}, the text can hardly be told from the paper."
            problems.warn(Problem(style.place, message, "Make one pale and the other dark, or give only one."))


def _check_name(name: str, place: Place, theme: Theme, problems: Problems) -> None:
    if name not in theme.pages:
        cure = f"{suggest(name, theme.pages)} Or add it to the theme's `pages`."
        problems.warn(Problem(place, f"There is no page style {quote(name)}.", cure))
