"""Times `publish` against its peers and against itself, and prints Markdown tables.

usage: python benchmarks/run.py [peers] [growth] [editions] [modes] [commands] [preview] [word]

All are run unless some are named.
"""

import compileall
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pypdfium2
from big_games import long_book, long_table
from long_book import long_book as varied_book
from peer_books import FONTS, write_peer_books
from refresh import refresh_and_build, refresh_seconds
from timing import Timing, print_table, publish, side_by_side
from word_book import word_book

import publisher
from publisher import shipped

HERE = Path(__file__).resolve().parent
GAMES = {"ddd": (shipped.GAMES / "ddd", 10), "minidnd": (shipped.GAMES / "minidnd", 3)}
GAMES["deep-salvage"] = (HERE.parent / "examples" / "deep-salvage", 10)
SHEET_FONTS = ("SourceSerif4-Regular", "SourceSerif4-Bold", "SourceSerif4-It", "SourceSerif4-Black", "SourceSans3-Bold")


def _font_folder(name: str, fonts: tuple[str, ...]) -> Path:
    """Only what the peer uses, so that it scans no more than it must."""
    (folder := Path(name).resolve()).mkdir()
    for font in fonts:
        shutil.copy(shipped.FONTS / f"{font}.ttf", folder)
    return folder


def _pages(timing: Timing) -> int:
    with pypdfium2.PdfDocument(timing.output) as document:
        return len(document)


def _ratios(work: str, ours: Timing, peer: str, theirs: Timing) -> list[str]:
    size = f"{ours.kilobytes / theirs.kilobytes:.2f}" if theirs.kilobytes else ""
    ratios = [f"**{ours.seconds / theirs.seconds:.2f}**", f"{ours.megabytes / theirs.megabytes:.2f}", size]
    return [work, str(ours), f"{peer}: {theirs}", *ratios]


def peers():
    yield ["Work", "publish", "Peer", "Time ratio", "Memory ratio", "Size ratio"]
    fonts = _font_folder("sheet-fonts", SHEET_FONTS)
    for count, runs in ((1, 11), (20, 11), (100, 7), (1000, 5)):
        roll = f"pregens --count {count} --seed bench"
        subprocess.run(publish(f"{roll} --format json -q -o batch.json"), check=True)
        typst = [sys.executable, HERE / "peers" / "typst_sheets.py", "batch.json", fonts, "OUT"]
        ours, theirs = side_by_side([publish(f"{roll} -o OUT"), typst], runs)
        yield _ratios(f"`pregens --count {count}`", ours, "Typst", theirs)
    write_peer_books(publisher.load_game("ddd"), "a4", Path(), fonts := _font_folder("book-fonts", FONTS))
    typst = [sys.executable, HERE / "peers" / "typst_book.py", "book.typ", fonts, "OUT"]
    weasyprint = [sys.executable, "-m", "weasyprint", "-q", "--pdf-tags", "book.html", "OUT"]
    ours, *others = side_by_side([publish("book -o OUT"), weasyprint, typst], 7)
    for name, theirs in zip(("WeasyPrint", "Typst"), others, strict=True):
        yield _ratios("`book`", ours, f"{name}, {_pages(theirs)} pages", theirs)
    write_peer_books(publisher.load_manuscript(varied := varied_book(Path("varied"), 27)), "a5", Path(), fonts)
    ours, theirs = side_by_side([publish(f"book {varied} --paper a5 -o OUT"), typst], 5)
    yield _ratios(f"{_pages(ours)} A5 pages from Markdown", ours, f"Typst, {_pages(theirs)} pages", theirs)
    bare, *ours = side_by_side([[sys.executable, "-c", "import click"], publish("--help"), publish("--version")], 21)
    for flag, timing in zip(("--help", "--version"), ours, strict=True):
        yield _ratios(f"`{flag}`", timing, "`import click`", bare)


def growth():
    yield ["Work", "Small", "Large", "Time ratio"]
    tables = [long_table(1000), long_table(10_000)]
    for work, commands in {
        "10,000 sheets against 1,000": [f"pregens --count {count} --seed bench" for count in (1000, 10_000)],
        "A book of 600 pages against 60": [f"book --game {long_book(pages)}" for pages in (60, 600)],
        "A table of 10,000 rows against 1,000, printed": [f"book --game {game}" for game in tables],
        "The same, rolled on by 1,000 characters": [
            f"pregens --count 1000 --seed bench --game {game}" for game in tables
        ],
    }.items():
        small, large = side_by_side([publish(f"{command} -o OUT") for command in commands], 3)
        yield [
            work,
            *(f"{one}, {_pages(one):,} pages" for one in (small, large)),
            f"**{large.seconds / small.seconds:.1f}**",
        ]


def editions():
    yield ["Work", "Small", "Ten times as large", "Time ratio"]
    books = [varied_book(Path(f"varied-{chapters}"), chapters) for chapters in (3, 30)]
    for work, commands in {
        "A Markdown book of 27 A5 pages": [f"book {book} --paper a5 -o OUT" for book in books],
        "The same, `--press lulu`": [f"book {book} --paper a5 --press lulu" for book in books],
        "The same, `--format html`": [f"book {book} --format html" for book in books],
        "The same, `--format epub`": [f"book {book} --format epub" for book in books],
        "The same, `check`": [f"check {book} --paper a5" for book in books],
        **{
            f"`pregens --count 20 {mode}`": [f"pregens --seed bench --count {count} {mode}" for count in (20, 200)]
            for mode in ("--format html", "--cards", "--party 5 --packet")
        },
        "`roll foe --count 100`, as a PDF": [
            f"roll foe --game ddd --seed bench --count {count} -o OUT" for count in (100, 1000)
        ],
        "`odds --count 500`": [f"odds --count {count}" for count in (500, 5000)],
    }.items():
        small, large = side_by_side([publish(f"{command} -q") for command in commands], 3)
        yield [work, f"{small.seconds:.2f} s", f"{large.seconds:.2f} s", f"**{large.seconds / small.seconds:.1f}**"]


def modes():
    """Each mode's time for a page (for JSON, a character) as a multiple of a plain sheet's."""
    yield ["Game", "Level", "Count", "Plain", "Packet", "Fillable", "Two-up", "Saved party", "JSON"]
    for name, (game, top) in GAMES.items():
        for level, count in ((1, 20), (top, 240)):
            roll = f"pregens --game {game} --level {level} --count {count} --seed bench"
            subprocess.run(publish(f"{roll} --format json -q -o batch.json --save party.yaml --force"), check=True)
            commands = [f"{roll} {mode}" for mode in ("", "--packet", "--fillable", "--up 2")]
            commands += ["sheet party.yaml", f"{roll} --format json -q"]
            plain, *others, data = side_by_side([publish(f"{command} -o OUT") for command in commands], 3)
            each = [one.seconds / _pages(one) for one in others] + [data.seconds / count]
            yield [
                name,
                str(level),
                str(count),
                f"{plain.seconds:.2f} s",
                *(f"{one * _pages(plain) / plain.seconds:.1f}" for one in each),
            ]


def commands():
    yield ["Game", "`book`", "`book --booklet`", "Preview refresh", "`sheet`", "`check`", "`odds`", "`odds`, top level"]
    for name, (game, top) in GAMES.items():
        asked = ["book -o OUT", "book --booklet -o OUT", "sheet -o OUT", "check", "odds", f"odds --level {top}"]
        seconds = [one.seconds for one in side_by_side([publish(f"{command} --game {game}") for command in asked], 3)]
        seconds.insert(2, refresh_seconds(game, 5))
        yield [name, *(f"{one:.2f} s" for one in seconds)]


def preview():
    yield ["250 A5 pages", "`book`", "Refresh", "Ratio"]
    chapters, whole = varied_book(Path("chapters"), 27), Path("whole")
    whole.mkdir()
    (whole / "book.md").write_text("\n".join(one.read_text("utf-8") for one in sorted(chapters.iterdir())), "utf-8")
    for name, manuscript in {"A file for each chapter": chapters, "One file": whole}.items():
        refresh, build = refresh_and_build(manuscript, 7)
        yield [name, f"{build:.2f} s", f"{refresh:.2f} s", f"{refresh / build:.2f}"]


def word():
    yield ["Book", "From Markdown", "From Word", "Ratio of CPU time"]
    text = "\n".join(one.read_text("utf-8") for one in sorted(varied_book(Path("unjoined"), 28).iterdir()))
    Path("long.md").write_text(text, "utf-8")
    sources = ["long.md", word_book(text, Path("long.docx"))]
    markdown, docx = side_by_side([publish(f"book {source} --paper a5 -o OUT") for source in sources], 7)
    assert _pages(markdown) == _pages(docx)
    seconds = [f"{one.cpu_seconds:.2f} s" for one in (markdown, docx)]
    yield [f"{_pages(docx)} A5 pages", *seconds, f"**{docx.cpu_seconds / markdown.cpu_seconds:.2f}**"]


if __name__ == "__main__":
    suites = {suite.__name__: suite for suite in (peers, growth, editions, modes, commands, preview, word)}
    if not set(sys.argv[1:]) <= suites.keys():
        sys.exit(__doc__)
    compileall.compile_dir(Path(publisher.__file__).parent, quiet=1)  # as installing a wheel does
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for name in sys.argv[1:] or suites:
            rows = suites[name]()
            print_table(next(rows), rows)
