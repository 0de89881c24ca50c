"""What each reference picture shows. Nothing here is rolled, so no picture depends on dice."""

import io
from typing import NamedTuple

from PIL import Image

from tests.layout.drawn import pictures
from tests.layout.drawn.games import Job, blank_sheet, book, prose, sheet

# Points to leave off the left, bottom, right and top. Only `FOOT` reaches a page's foot line.
UPPER_HALF = (24, 300, 24, 24)
UPPER_HALF_OF_A4 = (24, 405, 24, 24)
BELOW_THE_TITLES = (24, 200, 24, 120)
BELOW_THE_TITLES_OF_A4 = (24, 405, 24, 130)
FOOT = (24, 24, 24, 540)


class Specimen(NamedTuple):
    job: Job
    cut: tuple = UPPER_HALF
    page: int = 0

    def draw(self, folder):
        return pictures.trimmed(pictures.render(self.job.pdf(folder), self.page, self.cut))


def flag():
    """A PNG that shows if it is flipped, turned or stretched."""
    picture = Image.new("L", (120, 60), 204)
    picture.paste(0, (0, 0, 40, 20))
    picture.save(file := io.BytesIO(), "PNG")
    return {"flag.png": file.getvalue()}


def book_part(chapter, **game):
    return Specimen(book(f"title: Crossing\n{chapter}", **game), BELOW_THE_TITLES)


CREDITS = "subtitle: A game of low water\ncredit: By the ferry's crew\nbook: {contents: compact}"
FIRST_CHAPTER = """
title: Crossing
sections:
  - title: The fare
    text: |
      Pay **one coin** at the steps and *never* look back, for the ferry does not wait and ***nobody*** swims.

      - Sit low.
      - Mind the [tide](#tide).
  - title: The far bank
    text: |
      ### Landing

      1. Throw the rope.
      2. Step off.
"""
SECOND_CHAPTER = {"book/2-tide.yaml": "{title: Tide, text: It turns at dusk.}"}

HEADING = """
panels:
  - heading:
      over: Salt Ferry
      name: "{{ name }}"
      under: Pilot of the night boat
      text: Owes the river a favour.
      blanks: [{label: Player}, {label: Berth, value: Aft}]
      captions: [Name, Calling]
"""
BOX_CARDS = """
panels:
  - cards:
      - {label: Oars, value: 12}
      - {label: Nerve, value: 9, note: in fog}
      - {label: Wits, value: 14, badge: "+1"}
      - {label: Hull, value: 7, boxes: 7, width: 3}
"""
SHAPED_CARDS = """
panels:
  - cards:
      - {label: Keel, value: 3, shape: SHAPE}
      - {label: Seaworthiness, value: 12, note: when dry, shape: SHAPE}
"""
ENTRIES = """
panels:
  - title: Knacks
    hint: once a night
    entries:
      - {name: Sounding, text: You know the *depth* here.}
      - {name: Lantern, boxes: 3}
  - title: Debts
    columns: 2
    small: yes
    entries: [{name: Miller, text: Two sacks.}, {name: Abbot, text: One secret.}]
"""
LINES = "panels: [{title: Log, lines: 2}]"
SIDE_BY_SIDE = """
panels:
  - {title: Port, width: 60, lines: 4}
  - {title: Bow, width: 40, lines: 1}
  - {title: Stern, width: 40, below: yes, lines: 1}
"""
FRAMED = """
frame: yes
panels:
  - heading: {name: "{{ name }}", portrait: yes, blanks: [{label: Player}]}
  - cards: [{id: hull, label: Hull, value: 7, current: yes, boxes: 7}]
  - title: Hold
    width: 50
    slots: 2
    table:
      for_each: item in ['Salt', 'Eels', 'Rope']
      columns: [{text: "{{ item }}"}, {head: Bulk, text: "1", align: right}]
  - title: Weather
    width: 50
    entries:
      - {name: "At 0:", text: she sinks., beside: hull}
      - {style: aside, name: At dusk, text: "roll a d2:"}
      - {style: row, name: "1", text: Fog}
      - {style: row, name: "2", text: Rain}
"""
SHEET_TABLE = """
panels:
  - title: Cargo
    table:
      for_each: item in ['Salt', 'Eels']
      die: d8
      rows: 3
      columns: [{head: Goods, text: "{{ item }}"}, {head: Sold to, blank: yes}]
"""
COLUMN_STYLES = """
panels:
  - table:
      for_each: n in [1, 20]
      columns:
        - {head: Plain, text: "Deck {{ n }}", note: below}
        - {head: Strong, text: "Deck {{ n }}", style: strong}
        - {head: Big, text: "{{ n }}", note: feet, style: big}
        - {head: Small, text: "Deck {{ n }}", style: small}
"""
COLUMN_ALIGNMENTS = """
panels:
  - table:
      for_each: item in ['Tar', 'Lamp oil']
      columns:
        - {head: Left, text: "{{ item }}", width: 1}
        - {head: Centre, text: "{{ item }}", align: centre, width: 2}
        - {head: Right, text: "{{ item }}", align: right, width: 1}
"""
PIPS_AND_BOXES = """
panels:
  - table:
      for_each: n in [0, 2, 6]
      columns:
        - {head: Of six, pips: n}
        - {head: Of eight, pips: n + 1, of: 8}
        - {head: Boxes, boxes: n * 2}
        - {head: With words, text: Flares, boxes: n}
"""

STRIPED_TABLE = """
sections:
  - table:
      for_each: n in range(1, 4)
      title: Soundings
      die: d4
      columns:
        - {head: Roll, text: "{{ n }}", style: strong}
        - {head: Depth, text: "{{ n * 6 }} feet"}
        - {head: Risk, pips: 5 - n, of: 4}
"""
HEADLESS_TABLE = """
sections:
  - table: {for_each: "n in [1, 2]", title: Tolls, die: 2d6, columns: [{text: "Gate {{ n }}"}]}
"""
DICE = """
sections:
  - table: {for_each: "n in [6]", die: d6, title: Die, columns: [{text: "{{ n }} faces"}]}
  - table: {for_each: "n in [8]", die: d8, title: Die, columns: [{text: "{{ n }} faces"}]}
  - table: {for_each: "n in [10]", die: d10, title: Die, columns: [{text: "{{ n }} faces"}]}
  - table: {for_each: "n in [12]", die: d12, title: Die, columns: [{text: "{{ n }} faces"}]}
  - table: {for_each: "n in [20]", die: d20, title: Die, columns: [{text: "{{ n }} faces"}]}
"""
WIDE_TABLE = """
title: Crossing
sections:
  - table: {for_each: "n in [1, 2]", wide: yes, columns: [{head: Wide, text: "Gate {{ n }}"}]}
  - table: {for_each: "n in [3, 4]", columns: [{head: Narrow, text: "Gate {{ n }}"}]}
  - table: {for_each: "n in [5, 6]", columns: [{head: Narrow, text: "Gate {{ n }}"}]}
"""
MARKDOWN_TABLE = """
text: |
  | Fare | Coins |
  |---|--:|
  | Walker | 1 |
  | Cart | 12 |
"""
ASIDES = """
sections:
  - {title: In fog, style: aside, text: Ring the bell and *listen*.}
  - text: "> The river keeps what it takes."
"""
STAT_BLOCK = """
sections:
  - {title: Great eel, style: statblock, stats: {Hull: 8, Bite: d6, Speed: 40}, text: Follows any light.}
"""
FALLBACK_LETTERS = "text: Ship ʒ, **ship ʒ**, *ship ʒ*, ***ship ʒ*** and ☞ shore."
OPTION = "options: [{id: storms, name: Storms, text: Every night is rough.}]"
TENT = {
    "packet.yaml": "tent: {under: Pilot, cards: [{label: Oars, value: 12}, {label: Keel, value: 3, shape: shield}]}"
}


def specimens():
    """By the name of their reference picture."""
    found = {
        "book-table-striped": book_part(STRIPED_TABLE, theme="signal"),
        "book-table-headless": book_part(HEADLESS_TABLE),
        "book-table-markdown": book_part(MARKDOWN_TABLE),
        "book-table-wide": Specimen(book(WIDE_TABLE, paper="a4"), BELOW_THE_TITLES_OF_A4),
        "book-table-dice": book_part(DICE),
        "book-picture": book_part('text: "![The ferry’s flag](flag.png)"', files=flag()),
        "book-fallback-letters": book_part(FALLBACK_LETTERS, theme_keys="fonts: {fallback: [ZillaSlab_700Bold.ttf]}"),
        "book-asides": book_part(ASIDES),
        "book-stat-block": book_part(STAT_BLOCK),
        "book-option-in-force": Specimen(
            book("{title: Crossing, sections: [{option: storms}]}", "--option", "storms", game_keys=OPTION),
            BELOW_THE_TITLES,
        ),
        "book-running-foot": Specimen(prose("Row.", theme="delve"), FOOT),
        "panel-heading": Specimen(sheet(HEADING)),
        "panel-heading-blank": Specimen(blank_sheet(HEADING)),
        "panel-entries": Specimen(sheet(ENTRIES, paper="a4"), UPPER_HALF_OF_A4),
        "panel-lines": Specimen(sheet(SIDE_BY_SIDE)),
        "panel-picture": Specimen(sheet("panels: [{title: Flag, picture: flag.png, height: 10}]", files=flag())),
        "panel-table": Specimen(sheet(SHEET_TABLE)),
        "column-styles": Specimen(sheet(COLUMN_STYLES)),
        "column-alignments": Specimen(sheet(COLUMN_ALIGNMENTS)),
        "pips-and-boxes": Specimen(sheet(PIPS_AND_BOXES)),
        "packet-pick-list": Specimen(sheet(LINES, "--packet"), page=1),
        "packet-tent": Specimen(sheet(LINES, "--packet", paper="a4", files=TENT), UPPER_HALF_OF_A4, page=-1),
    }
    for theme in ("plain", "delve", "pamphlet"):
        opening = book(FIRST_CHAPTER, paper="a4", files=SECOND_CHAPTER, theme=theme, game_keys=CREDITS)
        found[f"theme-{theme}"] = Specimen(opening, UPPER_HALF_OF_A4)
        found[f"sheet-framed-{theme}"] = Specimen(sheet(FRAMED, theme=theme))
        found[f"card-box-{theme}"] = Specimen(sheet(BOX_CARDS, theme=theme))
    for theme in ("delve", "pamphlet"):
        panels = """panels: [{heading: {name: "{{ name }}"}}, {title: Log, lines: 1}]"""
        found[f"panel-titles-{theme}"] = Specimen(sheet(panels, theme=theme))
    for shape in ("shield", "hexagon", "circle", "heart"):
        found[f"card-{shape}"] = Specimen(sheet(SHAPED_CARDS.replace("SHAPE", shape)))
    return found
