"""Gives a finished page the colours of its page style. All layout is done for white paper, so nothing moves."""

from msgspec import structs

from publisher.game.model import PageStyle
from publisher.layout.frame import WHITE, Colour, Frame, Placed, Rectangle, Shape, to_grey
from publisher.layout.paper import Paper
from publisher.layout.styles import Styles
from publisher.media.rgb import blend

_DARK_TINT = 0.17  # of the way from dark paper to its text; a fainter tint is lost in print


class PageColours:
    """It maps each colour of the theme to one for a page style: black to its text, and white to its paper.

    Any other colour keeps its hue and its place between those two, so what could be read before still can.
    """

    def __init__(self, styles: Styles, style: PageStyle) -> None:
        self.paper, self.text = styles.colour(style.paper_colour), styles.colour(style.text_colour)
        self.is_dark = style.is_dark
        accent, tint, self._rules = (
            styles.colour(colour) if colour else None for colour in (style.accent, style.tint, style.rules)
        )
        tint = tint or (blend(self.paper, self.text, _DARK_TINT) if self.is_dark else None)
        stated = {styles.accent: accent, styles.colour("tint"): tint}
        self._colours = {old: new for old, new in stated.items() if new}
        self._recoloured: dict[Frame, Frame] = {}

    def ground(self, paper: Paper) -> Frame:
        """Returns the paper's colour, out to its edges and into any bleed."""
        area = Rectangle(-paper.bleed, -paper.bleed, paper.width + 2 * paper.bleed, paper.height + 2 * paper.bleed)
        return Frame(*paper.size, shapes=[Shape([area], fill=self.paper)] if self.paper != WHITE else (), bleeds=True)

    def recolour(self, frame: Frame) -> Frame:
        if frame not in self._recoloured:
            picture = frame.picture
            self._recoloured[frame] = structs.replace(
                frame,
                children=[Placed(child.x, child.y, self.recolour(child.frame)) for child in frame.children],
                shapes=list(map(self._shape, frame.shapes)),
                runs=[structs.replace(run, colour=self.colour(run.colour)) for run in frame.runs],
                picture=picture.with_inks((self.text, self.paper)) if picture and self.is_dark else picture,
            )
        return self._recoloured[frame]

    def colour(self, colour: Colour) -> Colour:
        if colour not in self._colours:
            brightness = to_grey(colour)[0]
            between = blend(self.text, self.paper, brightness)
            red, green, blue = (
                round(min(max(new + old - brightness, 0), 1), 3) for new, old in zip(between, colour, strict=True)
            )
            self._colours[colour] = red, green, blue
        return self._colours[colour]

    def _shape(self, shape: Shape) -> Shape:
        line = self._rules if self._rules and shape.colour != WHITE else self.colour(shape.colour)
        return structs.replace(shape, colour=line, fill=shape.fill and self.colour(shape.fill))
