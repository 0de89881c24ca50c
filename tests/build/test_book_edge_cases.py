"""What the manual's pages on books, themes and print shops promise, beyond the usual cases."""

import re
import shlex
import shutil
from collections import Counter
from pathlib import Path
from typing import get_args

import pymupdf
import pytest

from publisher import UserError, load_game, render_book, render_for_press, render_sheets, roll, shipped
from publisher.game.model import Role
from tests import pages
from tests.build.sample_books import MM, SampleBook, manuscript, paragraphs, png, prose, table
from tests.game.tiny import tiny
from tests.media.vectors import png as half_clear
from tests.support import ROOT, run, write_files

BARE = "book: {contents: none, covers: no}"
FIXED_SIZE = "{smallest: 10, normal: 10, largest: 10}"
ART = {"map.png": png(600, 300), "dot.png": png(64, 64, "green")}


@pytest.mark.parametrize(("paper", "status"), [("70x600mm", 0), ("69x100mm", 2), ("100x601mm", 2)])
def test_a_side_of_the_paper_is_70_to_600_millimetres(paper, status):
    run("book", write_files("fen", {"a.md": "Mud."}), "--paper", paper, "-o", "-", status=status)


@pytest.mark.parametrize(
    ("front", "budget"),
    [
        ("book: {pages: {a4: 1, booklet: 2}}", 2),
        ("book: {pages: 1}", None),
        ("paper: a5\nbook: {pages: 1}", 1),
    ],
)
def test_a_booklet_has_only_its_own_budget_unless_its_pages_are_the_games_paper(front, budget):
    assert SampleBook("Mud.", front, paper="a4", booklet=True).document.budget == budget


@pytest.mark.parametrize(
    ("paper", "page_width", "sheet"),
    [("a5", 148, (297, 210)), ("half-letter", 139.7, (279.4, 215.9)), ("a6", 105, (210, 148))],
)
def test_a_booklet_of_small_pages_has_them_unshrunk_on_sheets_twice_as_wide(paper, page_width, sheet):
    front = f"paper: {paper}\nbook: {{contents: none, covers: no}}\ntheme: {{sizes: {FIXED_SIZE}}}"
    folder = write_files("fen", {"a.md": f"---\n{front}\n---\n\n# Fen\n\n{paragraphs(8)}"})
    run("book", folder, "-o", "book.pdf")
    run("book", folder, "--booklet", "-o", "booklet.pdf")
    page, side = pymupdf.open("book.pdf")[0], pymupdf.open("booklet.pdf")[0]
    assert (side.rect.width / MM, side.rect.height / MM) == pytest.approx(sheet, abs=0.01)
    assert page.rect.width / MM == pytest.approx(page_width, abs=0.01)
    fold = side.rect.width / 2
    right_of_fold = [(left - fold, right - fold) for left, _, right, *_ in side.get_text("words") if left > fold]
    on_page = [(left, right) for left, _, right, *_ in page.get_text("words")]
    assert right_of_fold[:50] == [pytest.approx(edges, abs=0.05) for edges in on_page[:50]]


def test_a_column_break_in_a_pages_last_column_starts_no_page():
    assert SampleBook("Aa\n\n\\column\n\nBb\n\n\\column\n\nCc", BARE).document.pages == 1


def test_a_table_leaves_three_rows_on_each_side_of_a_break():
    """The text before it brings the foot of a page past each of the table's first and last rows in turn."""
    front = f"{BARE}\ntheme: {{sizes: {{smallest: 10, normal: 10, largest: 10}}}}"
    parts = ["".join(f"Line {number}.\n\n" for number in range(before)) for before in range(1, 18)]
    tables = [table(24, f"t{index}r{{}}") for index in range(len(parts))]
    text = "".join(f"{lines}{rows}{{fold=1}}\n\n\\page\n\n" for lines, rows in zip(parts, tables, strict=True))
    sample = SampleBook(text, front, paper="100x110mm")
    rows = Counter((word.text.partition("r")[0], word.page) for word in sample.words if re.match(r"t\d+r", word.text))
    assert len(rows) >= 2 * len(parts)
    assert min(rows.values()) == 3


def test_a_table_is_folded_or_spans_the_columns_when_it_says():
    folded = SampleBook(f"{table(12)}{{fold=3}}", BARE, paper="a4")
    assert len({round(folded.first(f"thing{row}").left) for row in range(1, 13)}) == 3
    wide = SampleBook(f"{table(3)}{{.wide}}", BARE, paper="a4")
    assert max(one["rect"].width for one in wide.pdf[0].get_drawings()) > wide.width * 0.8


def test_a_picture_that_would_leave_a_hole_lets_the_text_after_it_go_first():
    text = f"{paragraphs(9)}![](map.png){{.wide}}\n\nAfterwards {prose(400)}"
    sample = SampleBook(text, BARE, {"map.png": png(900, 900)})
    assert (sample.first("Afterwards").page, sample.pictures()[0].page, sample.warnings) == (1, 2, [])


def test_steps_have_large_numbers_and_a_task_has_a_box_to_tick():
    plain, task = (SampleBook(f"::: steps Launch\n1. {mark}Bail.\n:::", BARE) for mark in ("", "[ ] "))
    assert len(task.pdf[0].get_drawings()) == len(plain.pdf[0].get_drawings()) + 1
    assert task.first("Bail").left > plain.first("Bail").left > plain.first("Launch").left + 15


@pytest.mark.parametrize(
    ("picture", "points"),
    [("![](map.png)", 600 * 72 / 150), ("![](map.png){width=50%}", 180 * MM / 2), ("![[map.png|300]]", 225)],
)
def test_a_picture_has_its_own_size_a_share_of_the_column_or_obsidians_pixels(picture, points):
    sample = SampleBook(picture, f"{BARE}\ntheme: {{columns: 1, margin: 15, facing: no}}", ART, paper="a4")
    assert sample.pictures()[0].right - sample.pictures()[0].left == pytest.approx(points, abs=0.1)


def test_bleed_is_a_band_at_the_top_and_a_picture_in_a_heading_is_an_icon():
    band, icon = SampleBook("![](map.png){.bleed}\n\n## Tide ![](map.png)\n\nMud.", BARE, ART).pictures()
    assert (round(band.left), round(band.top), icon.bottom - icon.top < 20) == (0, 0, True)


def test_a_background_lasts_from_its_place_to_the_end_of_its_chapter():
    text = "# One\n\nx\n\n\\page\n\ny\n\n![](map.png){.background}\n\n\\page\n\nz\n\n# Two\n\nw"
    assert [picture.page for picture in SampleBook(text, BARE, ART).pictures()] == [2, 3]


def test_a_hack_prints_a_picture_of_the_game_that_it_extends_with_its_transparency():
    tiny(more={"art/mist.png": half_clear()})
    hack = write_files("hack", {"game.yaml": "extends: ../tiny", "book/2.md": "# Mist\n\n![](art/mist.png){width=5mm}"})
    ((_, mask, *_),) = SampleBook.of(render_book(load_game(hack))).pdf[0].get_images()
    assert mask


def test_a_picture_is_scaled_down_to_3000_pixels():
    ((_, _, width, *_),) = SampleBook("![](long.png)", BARE, {"long.png": png(3300, 33)}).pdf[0].get_images()
    assert width == 3000


def test_a_heading_or_a_section_can_put_itself_in_the_index():
    assert "Index T Tides, 1" in SampleBook("Mud.\n\n## Tides {.index}\n\nx\n\n## Reeds\n\ny", BARE).texts[-1]
    game = load_game(tiny(("title: Packing", "title: Packing\n    index: yes")))
    assert re.search(r"Index P Packing, 1 \w+ ", pages.texts(render_book(game).data)[-1])


def test_the_index_orders_numbers_by_their_size():
    rooms = "".join(f"[Room {number}]{{.index}} " for number in (10, 2, 100, 9))
    assert re.findall(r"Room (\d+),", SampleBook(rooms, BARE).texts[-1]) == ["2", "9", "10", "100"]


def test_check_names_a_split_table_and_a_heading_that_is_parted_from_its_text():
    tall = f"## Finds\n\n![](tall.png){{height=190mm width=120mm .crop}}\n\n{table(60, 'thing{} ' + prose(22))}"
    title = " ".join(["Finds"] * 30)
    write_files("fen", {"a.md": f"# Fen\n\nx\n\n{tall.replace('Finds', title, 1)}", "tall.png": png(900, 1400)})
    said = " ".join(run("check", "fen/a.md", "--paper", "a5").output.split())
    assert re.search(r"Page \d: the heading “Finds Finds.*” is stranded", said)
    assert "the table “d60, Find” is split" in said


def test_a_right_to_left_page_is_the_mirror_of_a_left_to_right_one():
    def shapes(language):
        sample = SampleBook(f"::: example Toll\nx\n:::\n\n{table(4)}", f"{BARE}\nlanguage: {language}")
        boxes = [one["rect"] for one in sample.pdf[0].get_drawings()]
        return sample.width, [side for box in boxes for side in (box.x0, box.x1)]

    (width, from_the_left), (_, from_the_right) = shapes("en"), shapes("he")
    assert sorted(width - side for side in from_the_right) == pytest.approx(sorted(from_the_left), abs=0.1)
    assert sorted(from_the_right) != pytest.approx(sorted(from_the_left), abs=5)


def test_plain_is_the_default_theme_and_the_command_can_name_another():
    write_files(".", {"a.md": "# Fen\n\nMud.", "b.md": "---\ntheme: delve\n---\n# Fen\n\nMud."})
    default, plain, delve = (
        run("book", "a.md", *theme, "-o", "-").stdout_bytes
        for theme in ((), ("--theme", "plain"), ("--theme", "delve"))
    )
    assert default == plain != delve == run("book", "b.md", "-o", "-").stdout_bytes


EVERY_ROLE = """\
# Part I

## Tides

Mud.[^1]

[^1]: Deep.

### Reeds

#### Stems

##### Tips

- Rope

```
typed
```

![A caption](dot.png)

Table: Finds

| d2 | Find |
|-|-|
| 1 | Eel |
| 2 | Boot |

"""
EVERY_ROLE += "".join(f"::: {box} Title\nx\n:::\n\n" for box in ("aside", "example", "rule", "panel", "steps"))
EVERY_ROLE += "".join(f"::: {box} Title\nx\n:::\n\n" for box in ("read-aloud", "secret", "handout"))
EVERY_ROLE += "::: statblock Eel\n| HP |\n|-|\n| 4 |\n:::\n\n## Mud\n\nx\n\n# Part II\n\n## Far\n\nx"


ROLES_WITH_NO_TEXT, ROLES_OF_OPENERS = ("table", "picture", "tab"), ("chapter_number", "chapter_label")


def test_every_role_colours_some_text():
    roles = [role for role in get_args(Role) if role not in (*ROLES_WITH_NO_TEXT, *ROLES_OF_OPENERS)]
    colours = {0x110000 + index: role for index, role in enumerate(roles)}
    styles = ", ".join(f"{role}: {{colour: '#{colour:06x}', title_fill: none}}" for colour, role in colours.items())
    about = f"title: Tiny\nsubtitle: Small\nbook: {{covers: yes}}\ntheme: {{styles: {{{styles}}}}}"
    panels = "  - {title: Kit, hint: Light, table: {for_each: row in tables.kit, columns: [{text: A, note: B}]}}\n"
    files = {"book/2.md": EVERY_ROLE, "packet.yaml": "roster: {text: Welcome.}", **ART}
    game = load_game(tiny(("title: Tiny", about), ("  - id: notes\n", f"{panels}  - id: notes\n"), more=files))
    documents = render_book(game), render_sheets(roll(game, 1, seed=1), packet=True)
    spans = [
        span
        for document in documents
        for page in pymupdf.open(stream=document.data)
        for block in page.get_text("dict")["blocks"]
        for line in block.get("lines", ())
        for span in line["spans"]
    ]
    assert set(roles) - {colours.get(span["color"]) for span in spans} == set()


def test_larger_body_type_has_its_lines_further_apart():
    sample = SampleBook(prose(60), f"{BARE}\ntheme: {{styles: {{body: {{size: 2}}}}}}")
    tops = sorted({word.top for word in sample.body(1)[1:] if word.left < sample.width / 3})
    size = max(letter[5] for letter in pages.letters(sample.document.data)[0][2][3:])
    assert tops[1] - tops[0] > 1.15 * size > 1.15 * 17


def test_a_style_changes_only_its_own_keys_and_a_frame_does_nothing_to_prose():
    def heading(theme):
        sample = SampleBook("Mud.\n\n## Reeds\n\nx\n\n## Tides\n\ny", f"{BARE}\ntheme: {theme}")
        lines = [line for block in sample.pdf[0].get_text("dict")["blocks"] for line in block["lines"]]
        span = next(line["spans"][0] for line in lines if line["spans"][0]["text"].strip().lower() == "reeds")
        return span["font"], span["bbox"], span["color"], sample.pdf[0].get_pixmap().digest

    usual = heading("delve")
    assert heading("{extends: delve, styles: {chapter: {colour: '#ff0000'}}}")[:3] == (*usual[:2], 0xFF0000)
    assert heading("{extends: delve, styles: {body: {frame: box, fill: tint, rule: under, rule_weight: 2}}}") == usual


def test_larger_body_type_is_no_larger_again_inside_a_box():
    sample = SampleBook("Mud.\n\n> Reed.\n>\n> > Eel.", f"{BARE}\ntheme: {{styles: {{body: {{size: 1.5}}}}}}")
    assert len({round(sample.first(word).bottom - sample.first(word).top, 1) for word in ("Mud", "Reed", "Eel")}) == 1


@pytest.mark.parametrize(("symbol", "font"), [("❤", "Source"), ("☂", "Symbols"), ("☂\ufe0f", "Emoji"), ("🦀", "Emoji")])
def test_a_symbol_comes_from_the_first_font_that_has_it_unless_it_asks_to_be_an_emoji(symbol, font):
    blocks = SampleBook(f"x {symbol}", BARE).pdf[0].get_text("dict")["blocks"]
    spans = [span for block in blocks for line in block["lines"] for span in line["spans"]]
    assert font in next(span["font"] for span in spans if symbol[0] in span["text"])


def test_a_web_font_is_refused():
    Path("fen").mkdir()
    shutil.copy(shipped.FONTS / "SourceSans3-Regular.ttf", "fen/own.woff2")
    with pytest.raises(UserError, match="not a kind of file"):
        load_game(write_files("fen", {"game.yaml": "title: Fen\ntheme: {fonts: {body: own.woff2}}"}))


def test_following_the_page_on_selling_gives_every_file():
    page = (ROOT / "docs/selling.md").read_text("utf-8")
    front = re.search(r"(?s)```markdown\n(.*?)```", page)[1]
    write_files(".", {"rules.md": f"{front}\n# Tides\n\n{paragraphs(2)}# Fares\n\n{paragraphs(2, 1)}"})
    said = "".join(run(*shlex.split(line)[1:]).output for line in re.findall(r"(?m)^publish .*", page))
    endings = sorted(file.name.rpartition("-")[2] for file in Path("build").iterdir())
    assert endings == ["book.epub", "book.html", "book.pdf", "cover.pdf", "interior.pdf"]
    assert all(f"{choice}:" in said for choice in ("Size", "Pages", "Binding", "Interior"))
    title_page = pages.texts(next(Path("build").glob("*-interior.pdf")))[0]
    assert title_page.lower() == "salt ferry a game of low water a. writer"


def test_most_shops_get_pages_in_fours_and_the_cover_goes_beside_a_named_interior():
    write_files(".", {"fen.md": "\\page\n\n".join(["Mud.\n\n"] * 5)})
    run("book", "fen.md", "--press", "bleed", "-o", "out/inside.pdf")
    interior, cover = sorted(Path("out").iterdir(), key=lambda file: "cover" in file.name)
    assert (interior.name, len(pages.texts(interior)), len(pages.texts(cover))) == ("inside.pdf", 8, 1)


def test_a_thin_book_is_made_up_with_ruled_pages():
    interior = pymupdf.open(stream=render_for_press(manuscript("Mud."), "lulu", paper="a5").interior.data)
    assert [len(page.get_drawings()) > 20 for page in interior][1:] == [False, True, True]
