"""A game small enough to load, roll and print in a few milliseconds."""

import re
from pathlib import Path

import pypdfium2

from tests.support import run, write_files

FILES = {
    "game.yaml": """\
title: Tiny
levels: {lowest: 1, highest: 2}
values:
  base: 10
options:
  - id: grim
    name: Grim
    text: Wounds fester.
""",
    "tables/rules.yaml": """\
names: [Ada, Bram, Černý]
callings:
  columns: {hit_die: dice, armour: number}
  required: [hit_die]
  rows:
    - {id: guard, hit_die: d8, armour: 2}
    - id: thief
      name: Sneak Thief
      hit_die: d6
kit:
  die: d6
  rows:
    - {id: rope, roll: 1-3, text: Fifty feet.}
    - {id: lamp, roll: 4-6, text: Burns an hour.}
""",
    "character.yaml": """\
class_step: calling
steps:
  - pick: name
    from: tables.names
  - pick: calling
    from: tables.callings
    deal: evenly
  - roll: health
    dice: calling.hit_die
  - let: defence
    be: base + calling.armour
  - pick: item
    from: tables.kit
export:
  calling: calling
  health: health
  defence: defence
  item: item
""",
    "sheet.yaml": """\
panels:
  - id: heading
    heading:
      name: "{{ name }}"
      under: "{{ calling }}"
  - id: numbers
    cards:
      - {id: health, label: Health, value: "{{ health }}"}
      - {id: defence, label: Defence, value: "{{ defence }}"}
  - id: notes
    title: Jottings
    lines: 3
""",
    "book/1-rules.yaml": """\
id: rules
title: The Rules
sections:
  - id: making
    title: Making someone
    text: |
      Defence starts at {{ base }}.

      Then [pack](#packing).
  - id: packing
    title: Packing
    table:
      for_each: row in tables.kit
      columns:
        - {id: roll, head: Roll, text: "{{ row.roll }}"}
        - {id: name, head: Item, text: "{{ row }}"}
""",
}


def tiny(*edits, more=None, folder="tiny"):
    """Each edit is (old, new), where `old` is found once in the whole game."""
    files = dict(FILES)
    for old, new in edits:
        (name,) = [name for name, text in files.items() for _ in range(text.count(old))]
        files[name] = files[name].replace(old, new)
    return write_files(folder, files | (more or {}))


def prose(text):
    """A second chapter, whose text starts on line 3."""
    return {"book/2-more.yaml": "title: More\ntext: |\n" + "".join(f"  {line}\n" for line in text.split("\n"))}


def problems(*arguments):
    """Each as (`file:line`, its message and cure), from a run that must fail and write nothing."""
    report = run(*arguments, status=1).stderr
    assert not Path("build").exists()
    found = re.findall(r"^(\S.*?): (.*(?:\n    .*)*)", report, re.MULTILINE)
    return [
        (place.replace("\\", "/").removeprefix("tiny/"), " ".join(text.split()))
        for place, text in found
        if "Warning: " not in text
    ]


def printed(*arguments):
    """The text of the PDF that a command makes."""
    with pypdfium2.PdfDocument(run(*arguments, "-o", "-").stdout_bytes) as pdf:
        return " ".join(word for page in pdf for word in page.get_textpage().get_text_range().split())
