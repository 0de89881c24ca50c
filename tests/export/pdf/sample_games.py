"""Games that have what the shipped ones lack."""

import io
import json
import textwrap

from PIL import Image

from tests.media.vectors import DRAWINGS
from tests.support import run, write_files

TALL = " ".join(f"drip{number}" for number in range(260))
PROSE = """\
### Straight under

Mud is **deep** and *cold*.\\
Wade slowly.

- Reeds
  - Green reeds
    1. Cut
    2. Dried
- Eels

Between lists.

- - Inner first
  - Inner second
- | Bait | Catch |
  |---|---|
  | Worm | Perch |

> Beware the tide.
>
> - Ebb
> - Flood
>
> | Hour | Depth |
> |---|--:|
> | Dawn | Knee |

---

```
verse one
verse two
```

![A map of the fen](map.png)

Ask at [the house of the ferryman who lives beyond the last of the willows and who will not row after dark for any
money at all](https://example.org/ferry) or read [all that is known about the things which are found in the mud when
the water goes down at the end of a long dry summer](#finds) first.
"""
FINDS = "\n".join(
    ["| Place | Thing |", "|---|---|", *(f"| pool{row} | relic{row} |" for row in range(130)), f"| cave | {TALL} |"]
)


def fen(folder):
    """A book with every construct."""
    picture = io.BytesIO()
    Image.new("RGB", (120, 80), "teal").save(picture, "PNG")
    files = {
        "game.yaml": "title: Fen\nauthor: Ann & Bo\nkeywords: [mud, eels]\nbook: {cover: map.png, contents: page}\n",
        "map.png": picture.getvalue(),
        "book/1.yaml": json.dumps({"title": "Wading", "text": PROSE}),
        "book/2.yaml": json.dumps({"title": "Finds", "sections": [{"title": "In the mud", "text": FINDS}]}),
    }
    return write_files(folder, files)


def atlas(folder):
    """A book with an SVG of every construct, and a page of a PDF that has tags, links and fonts of its own."""
    drawings = "".join(body for body, _, _ in DRAWINGS)
    files = {
        "game.yaml": "title: Atlas\nbook: {cover: 'inner.pdf#page=1'}\n",
        "map.svg": f'<svg viewBox="0 0 100 100">{drawings}</svg>',
        "book/1.yaml": json.dumps({"title": "Maps", "text": "![A map](map.svg)\n\n![A page](inner.pdf)"}),
    }
    source = write_files(folder.with_name("inner"), {"inner.md": "# Inner\n\nSome *words* and [a link](#inner).\n"})
    run("book", source / "inner.md", "-o", write_files(folder, files) / "inner.pdf")
    return folder


def with_sheet(folder, sheet):
    steps = """steps: [{pick: name, from: "['Mog']"}, {pick: hat, from: "['Cap']"}]"""
    files = {"game.yaml": "title: Fen", "character.yaml": steps, "sheet.yaml": textwrap.dedent(sheet)}
    return write_files(folder, files)


def long_sheet(folder):
    """It runs to two pages."""
    return with_sheet(
        folder,
        """
        panels:
          - heading: {name: "{{ name }}"}
          - title: Hoard
            table:
              for_each: n in range(1, 90)
              columns: [{head: Shelf, text: "shelf{{ n }}"}, {head: Item, text: "{{ hat }}"}]
        """,
    )
