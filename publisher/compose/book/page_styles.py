"""Checks that the page styles which a book's sections ask for are in its theme, and can be read."""

from publisher.compose.book.outline import sections_in
from publisher.document import prose
from publisher.errors import Problem, Problems, quote, suggest
from publisher.game.model import Theme

_MIN_CONTRAST = 0.3


def check_page_styles(blocks: tuple[prose.Block, ...], theme: Theme, problems: Problems) -> None:
    sections = [section for section in sections_in(blocks) if isinstance(section, prose.Section) and section.page_style]
    for section in sections:
        if section.page_style not in theme.pages:
            cure = f"{suggest(section.page_style, theme.pages)} Or add it to the theme's `pages`."
            problems.warn(Problem(section.place, f"There is no page style {quote(section.page_style)}.", cure))
    for name, style in theme.pages.items():
        if style.contrast < _MIN_CONTRAST:
            message = f"In the page style {quote(name)}, the text can hardly be told from the paper."
            problems.warn(Problem(style.place, message, "Make one pale and the other dark, or give only one."))
