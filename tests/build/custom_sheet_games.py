"""A made-up game on a made-up PDF form."""

import io
from functools import cache

from pypdf import PdfWriter
from reportlab.pdfgen.canvas import Canvas

from tests.support import write_files

MM = 72 / 25.4
MAPPED = """
pages:
  - background: form.pdf
    values:
      - {field: Who, text: "{{ name }}"}
      - {field: Check Box 7, label: Brave, ticked: yes}
      - {field: Size/small, ticked: yes}
      - {field: [Item 1, Item 2], for_each: item in kit, text: "{{ item }}"}
"""


@cache
def form(turn=0):
    """200 by 100 mm, before it is turned. `Who` is 20 mm from the left and 10 from the top, and 80 by 10."""
    canvas = Canvas(file := io.BytesIO(), (200 * MM, 100 * MM), invariant=True)
    canvas.circle(180 * MM, 20 * MM, 10 * MM)
    fields = canvas.acroForm
    fields.textfield("stale", name="Who ", tooltip="Your name", x=20 * MM, y=80 * MM, width=80 * MM, height=10 * MM)
    for index, name in enumerate(["Item 1", "Item 2", "Motto"]):
        fields.textfield(name=name, x=20 * MM, y=(60 - 15 * index) * MM, width=60 * MM, height=10 * MM)
    fields.checkbox(name="Check Box 7", x=120 * MM, y=80 * MM, size=5 * MM)
    for index, size in enumerate(["small", "large"]):
        fields.radio(name="Size", value=size, x=(120 + 10 * index) * MM, y=60 * MM, size=5 * MM)
    canvas.save()
    writer = PdfWriter(clone_from=file)
    writer.pages[0].rotate(turn)
    del writer.pages[0]["/Resources"]["/Font"]  # which nothing uses, and is not embedded
    writer.write(turned := io.BytesIO())
    return turned.getvalue()


def on_a_form(folder, sheet=MAPPED, turn=0, language="en", **more):
    files = {
        "game.yaml": f"title: Forms\nlanguage: {language}",
        "tables/all.yaml": "names: [Ada]\nkit: [Rope, Lamp]",
        "character.yaml": "steps: [{pick: name, from: tables.names}, {let: kit, be: tables.kit}]",
        "sheet.yaml": sheet,
        "form.pdf": form(turn),
    }
    return write_files(folder, files | more)
