"""The keys of a game's files, as typed classes. They check the YAML, and make the schemas and the reference page.

The string under each field is for a game's author: `yaml/field_docs.py` reads it for the schemas and docs/reference.md.
"""

from publisher.game.model.base import Colour, Ink, Length, Model, Name, PaperName, Part
from publisher.game.model.book import BookSettings, Chapter, Example, Section
from publisher.game.model.character import ClassSwitch, PartyFile, Recipe, TargetNumber
from publisher.game.model.decks import CardSide, Deck
from publisher.game.model.designed_pages import DesignedPage, PageValue
from publisher.game.model.generators import Generator, GeneratorBlock
from publisher.game.model.manifest import Levels, Manifest, Option, TableSpec
from publisher.game.model.map_keys import MapKey
from publisher.game.model.packet import CharacterList, Excerpt, Packet, RulesPage, Tent
from publisher.game.model.page_styles import PageStyle
from publisher.game.model.printed_tables import Column, PrintedTable
from publisher.game.model.sheet import (
    Card,
    CardsPanel,
    Entry,
    Heading,
    HeadingPanel,
    Layout,
    LinesPanel,
    Panel,
    PanelBase,
    PicturePanel,
    Sheet,
    TablePanel,
    TextPanel,
    Track,
    TracksPanel,
)
from publisher.game.model.shop import Binding, Shop
from publisher.game.model.theme import BOX_ROLES, Box, FontFamily, Fonts, Margins, Role, Sizes, Style, Theme

__all__ = [
    "BOX_ROLES",
    "Binding",
    "BookSettings",
    "Box",
    "Card",
    "CardSide",
    "CardsPanel",
    "Chapter",
    "CharacterList",
    "ClassSwitch",
    "Colour",
    "Column",
    "Deck",
    "DesignedPage",
    "Entry",
    "Example",
    "Excerpt",
    "FontFamily",
    "Fonts",
    "Generator",
    "GeneratorBlock",
    "Heading",
    "HeadingPanel",
    "Ink",
    "Layout",
    "Length",
    "Levels",
    "LinesPanel",
    "Manifest",
    "MapKey",
    "Margins",
    "Model",
    "Name",
    "Option",
    "Packet",
    "PageStyle",
    "PageValue",
    "Panel",
    "PanelBase",
    "PaperName",
    "Part",
    "PartyFile",
    "PicturePanel",
    "PrintedTable",
    "Recipe",
    "Role",
    "RulesPage",
    "Section",
    "Sheet",
    "Shop",
    "Sizes",
    "Style",
    "TablePanel",
    "TableSpec",
    "TargetNumber",
    "Tent",
    "TextPanel",
    "Theme",
    "Track",
    "TracksPanel",
]  # fmt: skip
