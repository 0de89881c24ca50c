"""A theme as a style sheet. Text in a role has the class `as-ROLE`, and only what has been used is written."""

from collections.abc import Callable

from publisher.export.html.colours import ReaderColours, ScreenColours
from publisher.export.html.fonts import Fonts, WebFont
from publisher.export.html.markup import Templates
from publisher.game.model import Role, Style, Theme
from publisher.locale.conventions import Conventions
from publisher.text.font_library import FontLibrary


class Stylesheet:
    """Write all the markup first, and then ask for the style sheet."""

    def __init__(self, theme: Theme, library: FontLibrary, conventions: Conventions) -> None:
        self.theme, self.conventions, self.fonts, self.templates = theme, conventions, Fonts(library), Templates()
        self.direction = "rtl" if conventions.is_right_to_left else "ltr"
        self.start, self.end = ("right", "left") if conventions.is_right_to_left else ("left", "right")
        self._roles: dict[Role, Style] = {}
        self._classes: dict[str, str] = {}
        self.note("body", "•–")

    def __getitem__(self, role: Role) -> Style:
        return self.theme.styles.get(role) or Style(place=self.theme.place)

    def note(self, role: Role, text: str, is_strong: bool = False, is_emphasised: bool = False) -> None:
        if role not in self._roles:
            self._roles[role] = self[role]
        self.fonts.note(text, self._roles[role], is_strong, is_emphasised)

    def class_for(self, declarations: str) -> str:
        """In place of a `style` attribute, which a page's own policy forbids."""
        return self._classes.setdefault(declarations, f"s{len(self._classes) + 1}")

    def screen_sheet(self, template: str, source: Callable[[WebFont], str]) -> str:
        """`source` gives a font's address."""
        return self._sheet(template, ScreenColours(self.theme.accent), source)

    def reader_sheet(self, template: str, source: Callable[[WebFont], str]) -> str:
        return self._sheet(template, ReaderColours(self.theme.accent), source)

    def _sheet(self, template: str, colours: ScreenColours | ReaderColours, source: Callable[[WebFont], str]) -> str:
        return self.templates.fill(
            template,
            look=self,
            theme=self.theme,
            roles=self._roles,
            classes=self._classes,
            fonts=self.fonts,
            source=source,
            colours=colours,
            start=self.start,
            end=self.end,
        )
