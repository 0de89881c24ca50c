"""A theme's leading, spaces and padding: each moves just what it names, by as much as it says."""

import random
from pathlib import Path

import pytest

from tests.build.sample_books import SampleBook, manuscript, paragraphs, png, table
from tests.support import run

SIZE, LEADING = 10, 1.5
LINE = SIZE * LEADING
SIZES = f"sizes: {{smallest: {SIZE}, normal: {SIZE}, largest: {SIZE}}}"
# Each role's block has two lines or parts, whose first words are `top` and `end`.
BLOCKS = {
    "body": "top\\\nend",
    "section": "### top end",
    "subsection": "#### top end",
    "bullet": "- top\n- end",
    "verbatim": "```\ntop\nend\n```",
    "aside": "> top\\\n> end",
    "rule": "::: rule\ntop\\\nend\n:::",
    "omen": "::: omen\ntop\\\nend\n:::",
    "table": "| top | b |\n|---|---|\n| end | d |",
    "picture": "![top end](map.png){height=10mm}",
}


def heights(role, **keys):
    """Returns how far down the page each word is, round a block whose role has these keys and no other space."""
    styles = {name: {"space_before": 0, "space_after": 0} for name in ("panel", "omen", role)}
    styles[role] |= keys
    styles["body"] = {"leading": LEADING, **styles.get("body", {})}
    boxes = {"omen": styles.pop("omen")}
    theme = f"theme: {{columns: 1, paragraphs: indent, {SIZES}, styles: {styles}, boxes: {boxes}}}"
    headings = "## One\n\n### Two" if role == "subsection" else "## One"
    text = f"{headings}\n\n::: panel\nover\n:::\n\n{BLOCKS[role]}\n\n::: panel\nunder\n:::\n\n## Three\n\nLast"
    book = SampleBook(text, f"book: {{contents: none, covers: no}}\n{theme}", {"map.png": png(300, 300)}, "a4")
    found = {word.text.lower(): word.bottom for word in reversed(book.words)}
    return [found[word] for word in ("over", "top", "end", "under")]


def moves(role, before, after):
    return [new - old for old, new in zip(heights(role, **before), heights(role, **after), strict=True)]


@pytest.mark.parametrize("role", BLOCKS)
def test_spaces_move_only_the_block_and_what_follows(role):
    draw = random.Random(role)
    over, under = round(draw.uniform(0.1, 3), 2), round(draw.uniform(0.1, 3), 2)
    expected = [0, over * LINE, over * LINE, (over + under) * LINE]
    before = {"space_before": 1, "space_after": 1}
    after = {"space_before": round(1 + over, 2), "space_after": round(1 + under, 2)}
    assert moves(role, before, after) == pytest.approx(expected, abs=0.05)


@pytest.mark.parametrize("role", ["bullet", "verbatim", "omen"])
def test_lines_are_as_far_apart_as_their_leading_says(role):
    leading = round(random.Random(role).uniform(1, 2), 2)
    _, top, end, _ = heights(role, leading=leading, size=1)
    assert end - top == pytest.approx(leading * SIZE, abs=0.05)


def test_padding_opens_a_box_and_parts_the_items_of_a_list():
    boxed = {"frame": "box", "padding": 0}
    assert moves("omen", boxed, boxed | {"padding": 2}) == pytest.approx([0, 15, 15, 30], abs=0.05)
    assert moves("bullet", {}, {"padding": 0.8}) == pytest.approx([0, 0, 8, 8], abs=0.05)


def test_only_the_larger_of_two_spaces_is_used():
    styles = "{body: {leading: 1.5, space_before: 1, space_after: 2}, section: {space_after: 0}}"
    front = f"book: {{contents: none, covers: no}}\ntheme: {{columns: 1, {SIZES}, styles: {styles}}}"
    book = SampleBook("first\n\nsecond", front, paper="a4")
    assert book.first("second").bottom - book.first("first").bottom == pytest.approx(3 * LINE, abs=0.05)


def test_leading_holds_when_a_budget_changes_the_size_of_type():
    sizes = set()
    for pages in (2, 3):
        front = f"book: {{contents: none, covers: no, pages: {pages}}}\ntheme: {{styles: {{body: {{leading: 1.45}}}}}}"
        book = SampleBook(f"first\\\nsecond\n\n{paragraphs(20)}", front)
        lines = [line["spans"][0] for block in book.pdf[0].get_text("dict")["blocks"] for line in block["lines"]]
        first, second = (next(span for span in lines if span["text"].startswith(word)) for word in ("first", "second"))
        assert second["origin"][1] - first["origin"][1] == pytest.approx(1.45 * first["size"], abs=0.05)
        sizes.add(first["size"])
    assert len(sizes) == 2


def test_the_web_page_follows_the_spaces():
    manuscript(table(3), "theme: {styles: {body: {leading: 1.85}, table: {space_before: 2, space_after: 1}}}")
    run("book", "fen/rules.md", "--output", "fen.html")
    page = Path("fen.html").read_text(encoding="utf-8")
    assert "body { line-height: 2.0; }" in page
    assert ".table { margin-top: 4.0em; margin-bottom: 2.0em; }" in page
