"""Where the time of `pregens` goes, in milliseconds of one core, from a cold process.

usage: python benchmarks/stages.py COUNT
"""

import gc
import sys
import time
from importlib import import_module

gc.disable()
marks = [0.0]


def lap(stage: str) -> None:
    marks.append(time.process_time())
    print(f"{1000 * (marks[-1] - marks[-2]):5.0f}  {stage}")


lap("start Python")
for library in ("click", "yaml", "msgspec", "uharfbuzz", "icu4py.breakers", "reportlab.pdfbase.pdfdoc"):
    import_module(library)
lap("import the libraries")
for name in ("cli", "cli.party_output", "api.games", "api.parties", "api.sheets", "build.sheets"):
    import_module(f"publisher.{name}")

import publisher  # noqa: E402 (the imports are among the things that are timed)
from publisher.build.context import BuildContext, as_part  # noqa: E402
from publisher.compose.sheet.composer import SheetComposer  # noqa: E402
from publisher.layout.paper import Paper  # noqa: E402
from publisher.layout.sheet.setter import SheetSetter  # noqa: E402

lap("import publish")
game = publisher.load_game("ddd")
lap("read and check the game")
party = publisher.roll(game, seed="bench", count=int(sys.argv[1]))
lap("roll")
composer = SheetComposer(game)
filled = [composer.filled(party, character, is_compact=False) for character in party.characters]
lap("fill in the sheets")
context = BuildContext(game)
setter = SheetSetter(context.typesetter, Paper.named("a4"), game.word("continued"))
pages = [page for sheet in filled for page in as_part(setter.pages(sheet))]
lap("read the fonts, shape and lay out")
context.write(pages, game.word("sheets"), "one side")
lap("draw, tag and write")
