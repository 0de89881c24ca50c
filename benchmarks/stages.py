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
for library in ("click", "yaml", "msgspec", "reportlab.pdfgen.canvas"):
    importlib.import_module(library)
lap("import the libraries")
games, batch, sheet, printing = (
    importlib.import_module(f"publisher.{name}")
    for name in ("content.game", "engine.batch", "documents.sheet", "documents.printing")
)
lap("import publish")
game = games.load_game(games.locate("ddd"))
lap("read and check the game")
rolled = batch.roll(game, batch.Request(seed="bench", count=int(sys.argv[1])))
lap("roll")
sheets = [sheet.filled_sheet(rolled, character) for character in rolled.characters]
lap("fill in the sheets")
setter = printing.Setter(game.theme, "en")
layout = printing.SheetSetter(setter, printing.PAPERS["a4"], "")
pages = [page for one in sheets for page in layout.pages(one)]
lap("read the fonts and lay out")
document = printing.Document(setter, "", "")
for page in pages:
    document.add_page(page)
document.finish()
lap("draw and write")
