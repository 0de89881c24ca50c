"""Turns a theme into CSS. Text in a role has the class `as-ROLE`, and only the roles that are used are written."""

from collections.abc import Callable
from typing import NewType, TypeAlias

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

from publisher import shipped
from publisher.document.prose import Aside
from publisher.export.html.colours import BrowserColours, EReaderColours, hex_of
from publisher.export.html.fonts import FontSubsets, WebFont
from publisher.game.model import PageStyle, Role, Style, Theme
from publisher.layout.styles import Styles
from publisher.locale.conventions import Conventions
from publisher.text.font_library import FontLibrary

OwnBoxRole = NewType("OwnBoxRole", str)  # `own-` and the name of one of the theme's own boxes
TextRole: TypeAlias = Role | OwnBoxRole


class Stylesheet:
    """A stylesheet records the roles, letters and sizes that markup uses. Ask for its CSS after writing the markup."""

    def __init__(self, theme: Theme, library: FontLibrary, conventions: Conventions) -> None:
        self.theme, self.conventions, self.fonts = theme, conventions, FontSubsets(library)
        self._templates = Environment(
            loader=FileSystemLoader(shipped.TEMPLATES),  # a game may not bring templates of its own
            autoescape=select_autoescape(disabled_extensions=("css", "js"), default=True),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        self.direction = "rtl" if conventions.is_right_to_left else "ltr"
        self.start, self.end = ("right", "left") if conventions.is_right_to_left else ("left", "right")
        self._styles: dict[str, Style] = {f"own-{name}": box for name, box in theme.boxes.items()}
        self._styles.update(theme.styles.items())
        self._used_roles: dict[TextRole, Style] = {}
        self.page_styles: dict[PageStyle, str] = {}  # the class of each that is used
        self._classes: dict[str, str] = {}
        self.record_text("body", "•–")

    def __getitem__(self, role: TextRole) -> Style:
        return self._styles.get(role) or Style(place=self.theme.place)

    def role_of(self, box: Aside) -> TextRole:
        """Returns the role whose style a box and its title have."""
        return OwnBoxRole(f"own-{box.name}") if box.name in self.theme.boxes else box.role

    def record_text(self, role: TextRole, text: str, is_strong: bool = False, is_emphasised: bool = False) -> None:
        """Records that a text is set in a role, so that the CSS has the role and the fonts have its letters."""
        if role not in self._used_roles:
            self._used_roles[role] = self[role]
        self.fonts.record_text(text, self._used_roles[role], is_strong, is_emphasised)

    def class_for(self, declarations: str) -> str:
        """Returns a class with these CSS declarations, since a page's security policy forbids `style` attributes."""
        return self._classes.setdefault(declarations, f"s{len(self._classes) + 1}")

    def page_class(self, name: str) -> str:
        """Returns the classes that give a section the colours of this page style, if it has any."""
        if not ((style := self.theme.pages.get(name)) and style.has_colours):
            return ""
        return self.page_styles.setdefault(style, f"coloured page-{len(self.page_styles) + 1}")

    def fill(self, template: str, /, **values: object) -> str:
        """Fills a Jinja template, which also gets this stylesheet and the language's `words`."""
        return self._templates.get_template(template).render(values, stylesheet=self, words=self.conventions.words)

    def css(
        self, template: str, colours: BrowserColours | EReaderColours, font_address: Callable[[WebFont], str]
    ) -> str:
        styles = Styles(self.theme)
        return self.fill(
            template,
            theme=self.theme,
            ink_on=styles.ink_name_on,
            as_printed=lambda ink: hex_of(styles.colour(ink)),
            roles=self._used_roles,
            classes=self._classes,
            fonts=self.fonts,
            font_address=font_address,
            colours=colours,
            start=self.start,
            end=self.end,
        )
