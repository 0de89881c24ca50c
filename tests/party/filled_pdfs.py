"""Prints fillable sheets, types in them and brings them back."""

import io
import json
import re
from functools import cache
from pathlib import Path

import pymupdf
from pypdf import PdfWriter

import publisher
from tests.export.pdf import viewers
from tests.support import ROOT, run

PARTY = """\
# Our Tuesday game
seed: back
characters:
- name: Ilse Marsh  # Sam's
  class: fighter
  stats: {strength: 14, dexterity: 12, constitution: 10, intelligence: 10, wisdom: 10, charisma: 10}
  flesh_roll: 6
  look: Tall.
  motive: Broke.
  gear: [light_armour, rope, {name: Dawn, like: hand_weapon, to_hit: +1}]
  descriptions: {rope: Bell rope}
  adjusted for: {Bite: flesh -1}
- name: Secret Twin
"""
load = cache(publisher.load_game)


def printed(party=PARTY, **layout):
    """Writes party.yaml, and returns its first character's fillable sheet."""
    Path("party.yaml").write_text(party)
    return _first_sheet(party, **layout)


@cache
def _first_sheet(party, **layout):
    """`party` is the text of party.yaml, by which a sheet that was printed before is known."""
    return publisher.render_sheets(publisher.open_party("party.yaml", load(), only=1), fillable=True, **layout).data


def as_bytes(writer):
    writer.write(saved := io.BytesIO())
    return saved.getvalue()


def fill_in_pypdf(pdf, values):
    """Its first page is copied to a new file, which keeps less than any viewer does."""
    writer = PdfWriter()
    writer.append(io.BytesIO(pdf), pages=[0])
    writer.update_page_form_field_values(None, {name: "/Yes" if one is True else one for name, one in values.items()})
    return as_bytes(writer)


@cache
def _objects_by_field(pdf):
    with pymupdf.open(stream=pdf) as document:
        return {document.xref_get_key(xref, "T")[1]: xref for xref, *_ in document[0].annot_xrefs()}


def with_values(pdf, values):
    """Sets the fields' values and draws nothing, which is quicker than any viewer."""
    with pymupdf.open(stream=pdf) as document:
        for name, xref in _objects_by_field(pdf).items():
            if (value := values.get(name)) is not None:
                document.xref_set_key(xref, "V", "/Yes" if value is True else pymupdf.get_pdf_str(value))
        return document.tobytes()


def back(pdf, *arguments, status=0):
    Path("filled.pdf").write_bytes(pdf)
    result = run("sheet", "filled.pdf", *arguments, "--format", "json", status=status)
    return json.loads(result.stdout)["characters"] if not status else None, " ".join(result.stderr.split())


def merged(typed, pdf=None):
    (one,), told = back(with_values(pdf or printed(), typed), "--save", "party.yaml")
    return one, told


def empty_fields(game, entry, label):
    Path("party.yaml").write_text(f"game: {ROOT / 'examples' / game}\ncharacters:\n- {entry}\n")
    pdf = publisher.render_sheets(publisher.open_party("party.yaml"), fillable=True).data
    fields = viewers.widgets(pdf).items()
    return pdf, [name for name, one in fields if re.fullmatch(label, one["/TU"]) and not one.get("/V")]
