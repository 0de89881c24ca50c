"""Turns a theme into CSS. Text in a role has the class `as-ROLE`, and only the roles that are used are written."""

from collections.abc import Callable

from publisher.export.html.colours import BrowserColours, EReaderColours
from publisher.export.html.fonts import FontSubsets, WebFont
from publisher.export.html.markup import Templates
from publisher.game.model import Role, Style, Theme
from publisher.locale.conventions import Conventions
from publisher.text.font_library import FontLibrary


class Stylesheet:
    """A stylesheet records the roles, letters and sizes that markup uses. Ask for its CSS after writing the markup."""

    def __init__(self, theme: Theme, library: FontLibrary, conventions: Conventions) -> None:
        self.theme, self.conventions, self.fonts, self.templates = theme, conventions, FontSubsets(library), Templates()
        self.direction = "rtl" if conventions.is_right_to_left else "ltr"
        self.start, self.end = ("right", "left") if conventions.is_right_to_left else ("left", "right")
        self._used_roles: dict[Role, Style] = {}
        self._classes: dict[str, str] = {}
        self.record_text("body", "•–")

    def __getitem__(self, role: Role) -> Style:
        return self.theme.styles.get(role) or Style(place=self.theme.place)

    def record_text(self, role: Role, text: str, is_strong: bool = False, is_emphasised: bool = False) -> None:
        """Records that a text is set in a role, so that the CSS has the role and the fonts have its letters."""
        if role not in self._used_roles:
            self._used_roles[role] = self[role]
        self.fonts.record_text(text, self._used_roles[role], is_strong, is_emphasised)

    def class_for(self, declarations: str) -> str:
        """Returns a class with these CSS declarations, since a page's security policy forbids `style` attributes."""
        return self._classes.setdefault(declarations, f"s{len(self._classes) + 1}")

    def browser_css(self, template: str, font_address: Callable[[WebFont], str]) -> str:
        """Returns the CSS for a web page, with colours for light and dark modes."""
        return self._css(template, BrowserColours(self.theme.accent), font_address)

    def e_reader_css(self, template: str, font_address: Callable[[WebFont], str]) -> str:
        """Returns the CSS for an e-book, with colours that suit any e-reader's background."""
        return self._css(template, EReaderColours(self.theme.accent), font_address)

    def _css(
        self, template: str, colours: BrowserColours | EReaderColours, font_address: Callable[[WebFont], str]
    ) -> str:
        return self.templates.fill(
            template,
            stylesheet=self,
            theme=self.theme,
            roles=self._used_roles,
            classes=self._classes,
            fonts=self.fonts,
            font_address=font_address,
            colours=colours,
            start=self.start,
            end=self.end,
        )
