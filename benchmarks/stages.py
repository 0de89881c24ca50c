"""Where the time of `pregens` goes, in milliseconds, from a cold process.

usage: python benchmarks/stages.py COUNT
"""

import gc
import importlib
import sys
import time

gc.disable()
marks = [0.0]


def lap(stage: str) -> None:
    marks.append(time.process_time())
    print(f"{1000 * (marks[-1] - marks[-2]):5.0f}  {stage}")


lap("start Python")
for library in ("click", "yaml", "msgspec", "uharfbuzz", "icu4py", "reportlab.pdfbase.pdfdoc"):
    importlib.import_module(library)
lap("import the libraries")
publisher, sheet, sheets, paper, press, printing = (
    importlib.import_module(f"publisher{name}")
    for name in ("", ".compose.sheet", ".layout.sheets", ".layout.paper", ".printing.press", ".printing.sheets")
)
load_game, roll = publisher.load_game, publisher.roll
lap("import publish")
game = load_game("ddd")
lap("read and check the game")
party = roll(game, seed="bench", count=int(sys.argv[1]))
lap("roll")
composer = sheet.SheetComposer(game)
filled = [composer.filled(party, character, is_compact=False) for character in party.characters]
lap("fill in the sheets")
printer = press.Press(game)
setter = sheets.SheetSetter(printer.typesetter, paper.PAPERS["a4"], "")
pages = [page for one in filled for page in printing.as_part(setter.pages(one), "")]
lap("read the fonts, shape and lay out")
printer.write(pages, "", "one side")
lap("draw, tag and write")
