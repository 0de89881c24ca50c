"""Writes a book's covers as HTML. A web page gets the theme's design, and an e-book only the words."""

from markupsafe import Markup

from publisher.document.prose import Cover
from publisher.document.tables import Figure
from publisher.export.html.blocks import BlockWriter
from publisher.export.html.markup import NOTHING, element
from publisher.export.html.ornaments import ornament
from publisher.export.picture_colour import cover_art_colour
from publisher.layout.book.covers.colours import CoverStyles, cover_background
from publisher.layout.frame import Colour
from publisher.layout.styles import Styles
from publisher.media.assets import Picture


class CoverWriter:
    """The cover writer writes one book's front and back. A designed cover keeps its colours in dark mode."""

    def __init__(self, cover: Cover, blocks: BlockWriter, is_designed: bool) -> None:
        self.cover, self.blocks, self.text, self.stylesheet = cover, blocks, blocks.text, blocks.text.stylesheet
        self.design, self.style = self.stylesheet.theme.cover, self.stylesheet["cover"]
        on_paper = Styles(self.stylesheet.theme)
        self.styles = None
        if is_designed:
            self.styles = CoverStyles(on_paper, cover_background(on_paper, cover, cover_art_colour(cover)))

    def front(self) -> Markup:
        cover = self.cover
        art = self._picture(cover.figure) if self.styles else NOTHING  # an e-book opens with a picture of its cover
        if cover.figure and cover.style == "art":
            return art
        art = art or self._drawing(self.styles.art(cover) if self.styles else None, "drawing")
        subtitle, credit = self.blocks.under_the_title(cover.opening)
        title = self.text.styled("h1", "cover", cover.opening.title)
        return element("div", self._classes(), title, subtitle, art, credit)

    def back(self, title: str) -> Markup:
        cover, picture = self.cover, self._picture(self.cover.back_figure)
        if not cover.blurb:
            return picture
        art = picture or self._drawing(self.styles.inked(self.design.motif) if self.styles else None, "drawing motif")
        blurb = element("div", "blurb", self.blocks.write(cover.blurb))
        return element("div", f"{self._classes()} back", art, self.text.styled("p", "cover", title), blurb)

    def _picture(self, figure: Figure | None) -> Markup:
        if figure is None:
            return NOTHING
        return element("div", "cover-art", self.text.pictures.show(figure.picture, figure.description, ""))

    def _drawing(self, picture: Picture | None, css_class: str) -> Markup:
        """Returns one of the design's pictures, or the ornament that a theme asks for in place of them."""
        if picture is None or self.style.ornament != "none":
            return ornament(self.style.ornament)
        image = self.stylesheet.class_for(f"background-image: url({self.text.pictures.address(picture)});")
        return element("div", f"{css_class} {image}")

    def _classes(self) -> str:
        if (styles := self.styles) is None:
            return "cover"
        colours = {name: styles.colour(name) for name in ("text", "soft", "accent", "tint", "paper")}
        declarations = [f"--{name}: {_css(colour)};" for name, colour in (colours | {"title": styles.ink}).items()]
        if self.style.frame == "none" and (border := styles.inked(self.design.border)):
            address = self.text.pictures.address(border)
            declarations.append(f"border: min(1.8em, 5vw) solid; border-image: url({address}) 33.333% round;")
        return f"cover {self.stylesheet.class_for(' '.join(declarations))}"


def _css(colour: Colour) -> str:
    return "#" + "".join(f"{round(part * 255):02x}" for part in colour)
