"""Writes a party's character sheets as one web page to play from on a phone. It loads nothing from elsewhere."""

from collections.abc import Iterable
from typing import NamedTuple

from markupsafe import Markup

from publisher.document import prose
from publisher.document.handout import Handout
from publisher.document.sheet import Lines, Masthead, Panel, RulesReference, StatBox
from publisher.export.html.anchors import Anchors
from publisher.export.html.blocks import BlockWriter
from publisher.export.html.custom_sheets import custom_pages_as_panels
from publisher.export.html.fields import LiveFields
from publisher.export.html.inline import InlineWriter
from publisher.export.html.markup import NOTHING, element
from publisher.export.html.page_template import fill_page_template
from publisher.export.html.pictures import PictureStore
from publisher.export.html.sheets import SheetWriter
from publisher.export.html.stylesheet import Stylesheet
from publisher.richtext.inline import words_of

_TEMPLATE_WORDS = ("characters", "sheet", "rules", "not_kept", "left_over", "picture")


class _SheetMarkup(NamedTuple):
    """These are the parts of one sheet that `sheets.html` puts in place."""

    id: str
    keys: str  # under which the browser stores the player's marks
    title: str
    number: Markup
    name: Markup
    under: Markup
    glance: Markup
    body: Markup
    drawings: Markup
    foot: Markup
    rules: str  # the id of the character's rules, or empty


class _RulesMarkup(NamedTuple):
    """These are the parts of one rules reference that `sheets.html` puts in place."""

    id: str
    title: Markup
    links: list[Markup]
    body: list[Markup]


def write_sheets_page(handouts: Iterable[Handout], title: str, stylesheet: Stylesheet, pictures: PictureStore) -> bytes:
    writer, words = _HandoutWriter(InlineWriter(stylesheet, Anchors(), pictures)), stylesheet.conventions.words
    sheets = [writer.sheet(handout, position) for position, handout in enumerate(handouts, 1)]
    for role in ("label", "hint"):
        stylesheet.record_text(role, "".join(words[key] for key in _TEMPLATE_WORDS))
    return fill_page_template(
        "html/sheets",
        stylesheet,
        pictures,
        name=f"{sheets[0].title} – {title}" if len(sheets) == 1 else title,
        title=title,
        over=writer.text.styled("p", "over_name", title),
        heading=writer.blocks.heading("chapter", words["pick_list"], 1),
        sheets=sheets,
        rules=writer.rules.values(),
    )


class _HandoutWriter:
    """This writer makes each sheet's markup, and writes rules that several sheets share only once."""

    def __init__(self, text: InlineWriter) -> None:
        self.text, self.blocks, self.words = text, BlockWriter(text), text.stylesheet.conventions.words
        self.sheets = SheetWriter(self.blocks, LiveFields(text))
        self.rules: dict[RulesReference, _RulesMarkup] = {}

    def sheet(self, handout: Handout, position: int) -> _SheetMarkup:
        sheet, reference, styled = handout.sheet, handout.reference, self.text.styled
        if reference and reference not in self.rules:
            self.rules[reference] = self._rules(reference, f"rules_{len(self.rules) + 1}")
        return _SheetMarkup(
            id=f"sheet_{handout.keys[0][:8]}_{position}",
            keys=" ".join(handout.keys),
            title=sheet.name,
            number=styled("span", "number", handout.number, "seal"),
            name=styled("span", "section", sheet.name, dir="auto"),
            under=styled("span", "hint", words_of(handout.under)),
            glance=Markup(" ").join(map(self._at_a_glance, handout.glance)),
            body=element("div", "panels", *(self.sheets.panel(panel, 2) for panel in self._panels(handout))),
            drawings=self.sheets.drawings(sheet),
            foot=self.sheets.foot(sheet),
            rules=self.rules[reference].id if reference else "",
        )

    def _panels(self, handout: Handout) -> list[Panel]:
        """Returns a sheet's panels, adding a masthead and lines for notes if it has none."""
        sheet, place = handout.sheet, handout.sheet.place
        panels = [*custom_pages_as_panels(sheet.custom_pages, sheet.name, self.words["notes"]), *sheet.panels]
        if not any(isinstance(panel.body, Masthead) for panel in panels):
            panels.insert(0, Panel(place, Masthead(place, "", sheet.name, handout.under, "", (), "", (), frozenset())))
        if not any(isinstance(panel.body, Lines) and (panel.body.count or panel.body.fills) for panel in panels):
            panels.append(Panel(place, Lines(place, 0, fills=True), self.words["notes"]))
        return panels

    def _at_a_glance(self, stat_box: StatBox) -> Markup:
        label, value = words_of(stat_box.label), words_of(stat_box.value)
        parts = self.text.styled("span", "label", label), " ", self.text.styled("span", "number", value, dir="auto")
        return element("span", "", *parts, data_label=label) if value else NOTHING

    def _rules(self, reference: RulesReference, id: str) -> _RulesMarkup:
        links, body = [], []
        for number, excerpt in enumerate(reference.excerpts, 1):
            body.append(element("div", "excerpt", self.blocks.write(excerpt.blocks), id=f"{id}_{number}"))
            titles = (block.title for block in excerpt.blocks if isinstance(block, prose.Section | prose.Aside))
            links.append(
                self.text.styled("a", "label", words_of(next(filter(None, titles), "")), href=f"#{id}_{number}")
            )
        title = self.blocks.heading("chapter", words_of(reference.title) or self.words["rules"], 1)
        return _RulesMarkup(id, title, list(filter(None, links)), body)
