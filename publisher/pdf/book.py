"""Sets a book, adjusting type and spacing within the theme's bounds to meet a page budget."""

from collections.abc import Sequence
from contextlib import suppress
from math import ceil

from publisher.content.model import Sizes
from publisher.errors import Fault, quote
from publisher.language import markup
from publisher.pdf import blocks, headings
from publisher.pdf.box import Box
from publisher.pdf.flow import Flow, Frame
from publisher.pdf.galley import Galley, Setting
from publisher.pdf.paper import Paper
from publisher.pdf.text import Setter, Style

_FOOT = 24.0
_FULL_ENOUGH = 0.78
# Where to look around the first setting that fits: so much tighter in all, then so much airier.
_NEIGHBOURS = (
    *((0.1, 0), (0, -0.2), (0.1, 0.2), (0, 0.2), (0.2, 0.1), (-0.07, -0.1)),
    *((0.1, -0.2), (0.05, 0), (0.15, 0.3), (0.3, 0.2), (0.2, -0.1), (0.3, 0)),
)
_NEAR_NORMAL = ((0.15, 0.05), (0.15, -0.15), (0.3, 0), (0.3, -0.25), (-0.2, 0.1), (0.5, -0.15))  # points, airiness
_SHORT_BOOK = 24
_GOOD_ENOUGH = 48.0  # cost per page


def _untidiness(flow: Flow) -> float:
    """A nearly empty last page counts against a setting too."""
    return flow.cost + 600 * max(0, len(flow.pages) - flow.used() - 0.4) * (len(flow.pages) > 1)


class BookSetter:
    def __init__(
        self,
        setter: Setter,
        paper: Paper,
        prose: Sequence[blocks.Prose],
        page_word: str,
        first_page: int = 1,
        sizes: Sizes | None = None,
        columns: int = 0,
    ) -> None:
        self.setter, self.paper, self.prose, self.page_word, self.first_page = (
            setter,
            paper,
            prose,
            page_word,
            first_page,
        )
        theme = setter.theme
        self.sizes = sizes or theme.sizes
        self.margin = paper.margin(theme.margin)
        height = paper.height - self.margin - self._bottom_margin() - _FOOT
        self.frame = Frame(
            paper.width - 2 * self.margin,
            height,
            columns or max(1, theme.columns - paper.is_small),
            12 if paper.is_small else 17,
        )
        self.numbers: dict[str, int] = {}
        self.normal = self.setting = Setting(theme.sizes.normal - paper.is_small * 0.5, 0.5)

    def _bottom_margin(self) -> float:
        return min(self.margin, self.paper.margin(11.5))

    def lay(self, setting: Setting) -> Flow:
        galley = Galley(
            self.setter, setting, (self.frame.column, self.frame.width), self.frame.height, self.numbers, self.page_word
        )
        self.setting = setting
        return Flow(galley.pieces(self.prose), self.frame, setting.leading, thrifty=setting.airiness <= 0)

    def settled(self, setting: Setting) -> Flow:
        """Lays out again until every page number that the text quotes is true."""
        for attempt in range(12):
            flow = self.lay(Setting(setting.size, setting.airiness - 0.02 * (attempt // 4)))
            quoted, self.numbers = self.numbers, flow.anchors(self.first_page)
            if quoted == self.numbers:
                return flow
        raise Fault("The book's page numbers do not settle.", "Reword a cross-reference near a page break.")

    def free(self) -> Flow:
        """With no budget, a short book still tries a few settings near the normal one and keeps the tidiest."""
        normal = self.normal
        flow = self.lay(normal)
        self.numbers = flow.anchors(self.first_page)
        scores = {normal: _untidiness(flow)}
        for smaller, airier in _NEAR_NORMAL if len(flow.pages) <= _SHORT_BOOK else ():
            if min(scores.values()) < _GOOD_ENOUGH * len(flow.pages):
                break
            size = min(
                max(normal.size - smaller, min(self.sizes.smallest, normal.size)), max(self.sizes.largest, normal.size)
            )
            setting = Setting(size, normal.airiness + airier)
            scores[setting] = _untidiness(self.lay(setting))
        return self.settled(min(scores, key=scores.__getitem__))

    def for_folding(self) -> Flow:
        """Set a little tighter, if that saves a whole sheet of four pages."""
        flow, covers = self.free(), self.first_page - 1
        fewer = (len(flow.pages) + covers) // 4 * 4 - covers
        if 0 < fewer < flow.used() < fewer * 1.1 and len(flow.pages) <= _SHORT_BOOK:
            with suppress(Fault):
                return self.fitted(fewer)
            return self.free()
        return flow

    def fitted(self, budget: int, passes: int = len(_NEIGHBOURS)) -> Flow:
        """The best-looking setting that fills the budget, or as much of it as the largest type can."""
        sizes = self.sizes
        smallest, reach = sizes.smallest, max(sizes.largest - sizes.smallest, 0)

        def along(looseness: float, airier: float = 0) -> Setting:
            return Setting(round(smallest + reach * looseness, 2), round(min(1, max(0, looseness + airier)), 3))

        tried: dict[Setting, tuple[float, float]] = {}

        def attempt(setting: Setting) -> float:
            if setting not in tried:
                flow = self.lay(setting)
                self.numbers = flow.anchors(self.first_page)
                short = max(0, budget - 1 + _FULL_ENOUGH - flow.used())
                tried[setting] = (
                    flow.cost + (2000 + 5000 * short if short else 0) + 60 * (budget - flow.used()),
                    flow.used(),
                )
            return tried[setting][1]

        def fitting() -> list[Setting]:
            return sorted((one for one in tried if tried[one][1] <= budget + 1e-6), key=tried.__getitem__)

        looseness, growth = 0.5, 2 * reach / (smallest + reach / 2) + 0.16
        for _ in range(4):
            miss = (budget - 0.07) / attempt(along(looseness)) - 1
            if abs(miss) * budget < 0.1:
                break
            looseness = min(1, max(0, looseness + miss / growth))
        for smaller, airier in _NEIGHBOURS[:passes]:
            if (best := fitting()) and (tried[best[0]][0] < _GOOD_ENOUGH * budget or tried[best[0]][1] < budget - 1):
                break
            attempt(along(min(1, max(0, looseness - smaller)), airier))
        for setting in [*fitting(), along(looseness * 0.75), along(looseness / 2), along(0)]:
            if len((flow := self.settled(setting)).pages) <= budget:
                return flow
        raise self._over(flow, budget)

    def _over(self, flow: Flow, budget: int) -> Fault:
        line, columns = flow.line, self.frame.columns
        lengths: dict[str, float] = {}
        chapter = ""
        for piece in flow.pieces:
            chapter = markup.plain(piece.chapter) or chapter
            lengths[chapter] = lengths.get(chapter, 0) + (piece.before + piece.box.height) * (
                columns if piece.wide else 1
            )
        longest = sorted(((length, name) for name, length in lengths.items() if name), reverse=True)[:3]
        named = ", ".join(f"{quote(name)} ({round(length / line)} lines)" for length, name in longest)
        over = ceil((flow.used() - budget) * self.frame.height * columns / line)
        return Fault(
            f"The book is about {over} lines over its budget of {budget} pages, even at {self.setting.size:g} pt. "
            f"The longest chapters are {named}.",
            "Cut some text, or raise or remove `pages`.",
        )

    def page(self, body: Box, foot: Box | None = None) -> Box:
        parts = [(self.margin, self.margin, body)]
        if foot:
            parts.append((self.margin, self.paper.height - self._bottom_margin() - foot.height, foot))
        return Box(*self.paper, parts)

    def pages(self, flow: Flow, title: str) -> list[Box]:
        pages, chapter = [], ""
        for number, page in enumerate(flow.pages, self.first_page):
            pieces = flow.on_page(page)
            opened = [piece.chapter for piece in pieces if piece.chapter]
            named = ([chapter] if chapter and not pieces[0].chapter else []) + opened
            chapter = named[-1] if named else ""
            foot = headings.running_foot(self.setter, title, " · ".join(named[-2:]), number, self.frame.width)
            pages.append(self.page(flow.draw(page), foot))
        return pages

    def cover(self, figure: blocks.Figure, opening: blocks.Opening) -> Box:
        body = Style("body", self.setting.size, self.setting.leading)
        return self.page(headings.cover(self.setter, figure, opening, body, self.frame.width, self.frame.height))
