"""Gives each page of a book its page style: its colours, the art behind it, and whether it has running titles."""

from publisher.document.tables import Figure
from publisher.game.model import PageStyle
from publisher.layout.book.figures import background_frame
from publisher.layout.book.page_colours import PageColours
from publisher.layout.frame import Frame, Placed
from publisher.layout.paginate.fragments import Plate
from publisher.layout.paginate.pagination import FilledPage
from publisher.layout.paper import Paper
from publisher.layout.styles import Styles


class PageStyler:
    """It is shown a book's pages in order, since a background lasts to the end of its chapter or of its page style."""

    def __init__(self, styles: Styles, paper: Paper, book_background: Figure | None) -> None:
        self._styles, self._paper = styles, paper
        self._book_background = background_frame(book_background, paper) if book_background else None
        self._backgrounds: dict[str, Frame] = {}  # that the text asks for, by the name of the page style round them
        self._name = ""

    @property
    def style(self) -> PageStyle:
        theme = self._styles.theme
        return theme.pages.get(self._name) or PageStyle(place=theme.place)

    def turn_to(self, page: FilledPage) -> None:
        """Notes the next page's style and background. A page with only plates keeps those of the page before."""
        fragments = page.fragments
        if fragments or not page.plates:
            self._name = fragments[0].page_style if fragments else ""
        for fragment in fragments:
            if fragment.opens_chapter:
                self._backgrounds.clear()
            if fragment.plate and fragment.plate.position == "background":
                self._backgrounds[self._name] = fragment.plate.frame
        self._backgrounds = {name: art for name, art in self._backgrounds.items() if name in ("", self._name)}

    def finish(self, page: Frame, plates: tuple[Plate, ...]) -> Frame:
        """Returns the current page in its colours, over its plates, its background and its paper."""
        tops = [page.height - plate.frame.height if plate.position == "bottom" else 0 for plate in plates]
        art = [Placed(0, top, plate.frame) for top, plate in zip(tops, plates, strict=True)]
        page = Frame(page.width, page.height, [*art, *page.children])
        grounds = [background] if (background := self._background()) else []
        if self.style.has_colours:
            colours = PageColours(self._styles, self.style)
            page, grounds = colours.recolour(page), [colours.ground(self._paper), *grounds]
        return Frame(page.width, page.height, [*(Placed(0, 0, ground) for ground in grounds), *page.children])

    def _background(self) -> Frame | None:
        style = self.style
        if self._name in self._backgrounds:
            return self._backgrounds[self._name]
        if style.background:
            return background_frame(Figure(style.place, style.background, "", is_cropped=style.crop), self._paper)
        return None if style.has_colours else self._backgrounds.get("", self._book_background)
