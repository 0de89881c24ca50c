"""A theme's own kinds of box: how they are asked for, and how they look."""

from pathlib import Path

import pytest

from publisher.compose.book.composer import BookComposer
from publisher.compose.book.outline import sections_in
from publisher.document import prose
from tests.build.sample_books import SampleBook, manuscript, table
from tests.support import run, write_files

BARE = "book: {contents: none, covers: no}\n"
OMEN = "theme: {boxes: {omen: {like: panel, fill: '#101020'}, doom: {like: omen, title_fill: '#ffee00'}}}"
WHITE, BLACK = 0xFFFFFF, 0


def boxes_in(game):
    blocks = BookComposer(game, game.chapters, ()).body_blocks()
    return [(box.role, box.name, box.title) for box in sections_in(blocks) if isinstance(box, prose.Aside)]


@pytest.mark.parametrize(
    "typed",
    [
        "::: omen Crows\nThey go.\n:::",
        "> [!omen] Crows\n> They go.",
        "{{omen\n### Crows\nThey go.\n}}",
        '<div class="omen">\n\n### Crows\n\nThey go.\n\n</div>',
        '!!! omen "Crows"\n    They go.',
        "```ad-omen\ntitle: Crows\nThey go.\n```",
    ],
)
def test_every_dialect_can_ask_for_a_box_of_the_themes_own(typed):
    assert boxes_in(manuscript(f"Words.\n\n{typed}\n", OMEN)) == [("panel", "omen", "Crows")]


@pytest.mark.parametrize("typed", ["::: omne Crows\nGo.\n:::", "> [!omne]\n> Go.", "{{omne\nGo.\n}}"])
def test_a_misspelt_box_is_named_with_the_one_that_was_meant(typed):
    warnings = SampleBook(f"Words.\n\n{typed}\n", BARE + OMEN).document.warnings
    assert [warning.cure for warning in warnings] == ["Did you mean “omen”?"]


def game_with(theme, style):
    chapter = f"title: Signs\nsections:\n  - title: Crows\n    style: {style}\n    text: They go.\n"
    return write_files("fen", {"game.yaml": f"format: 2\ntitle: Fen\n{theme}\n", "book/1.yaml": chapter})


def test_a_section_can_be_a_box_of_the_themes_own_on_the_web_page_too():
    run("book", game_with(OMEN, "doom"), "--output", "fen.html")
    page = Path("fen.html").read_text(encoding="utf-8")
    assert 'class="box box-own-doom"' in page
    assert "background: var(--c101020)" in page.partition(".box-own-doom {")[2].partition("}")[0]


@pytest.mark.parametrize(
    ("theme", "style", "said"),
    [
        (OMEN, "omne", "Did you mean “omen”?"),
        ("theme: {boxes: {omen: {like: asdie}}}", "omen", "Did you mean “aside”?"),
        ("theme: {boxes: {omen: {like: omen}}}", "omen", "no box “omen” before this one"),
        ("theme: {boxes: {aside: {fill: none}}}", "aside", "under `styles`"),
        ("theme: {boxes: {wide: {}}}", "plain", "another meaning"),
        ("theme: {boxes: {'a{b}': {}}}", "plain", "small letters"),
        ("theme: {boxes: {omen: dark}}", "omen", "`key: value` lines"),
    ],
)
def test_a_mistake_in_a_box_is_refused_with_its_cure(theme, style, said):
    assert said in run("check", game_with(theme, style), status=1).output


def test_all_that_is_in_a_dark_box_is_light_and_a_title_shows_on_its_band():
    inside = f"Words\n\n- item\n\n#### Heading\n\n{table(4)}\n> Nested"
    book = SampleBook(f"::: omen Crows\n{inside}\n:::\n\n::: doom Banner\nWords\n:::\n\nOutside", BARE + OMEN)
    lines = [line for block in book.pdf[0].get_text("dict")["blocks"] for line in block["lines"]]
    colours = {span["text"].strip(): span["color"] for line in lines for span in line["spans"]}
    assert {colours[word] for word in ("Crows", "Words", "item", "Heading", "thing1", "thing2", "Nested")} == {WHITE}
    assert colours["Banner"] == colours["Outside"] == BLACK
    fills = [drawing for drawing in book.pdf[0].get_drawings() if drawing["fill"]]
    stripe = book.first("thing1")
    assert all(max(one["fill"]) < 0.3 for one in fills if (stripe.left, stripe.bottom - 3) in one["rect"])
    title = book.first("Banner")
    assert [one["fill"][2] for one in fills if (title.left, title.top + 5) in one["rect"]][-1] == 0  # yellow


@pytest.mark.parametrize(("frame", "is_dashed"), [("top", False), ("dashed", True)])
def test_a_frame_may_be_one_rule_or_dashed(frame, is_dashed):
    theme = f"theme: {{styles: {{aside: {{fill: none, frame: {frame}, rule_colour: '#ff0000'}}}}}}"
    book = SampleBook("> Words", BARE + theme)
    (line,) = [one for one in book.pdf[0].get_drawings() if one["color"] == (1, 0, 0)]
    assert (line["dashes"] != "[] 0") == is_dashed
    assert (line["rect"].y1 > book.first("Words").top) == is_dashed


def test_a_long_box_starts_with_several_lines_and_says_where_it_continues():
    for before in (24, 30):
        lead_in, moves = (
            "".join(f"{word}{number}.\n\n" for number in range(count))
            for word, count in (("Line", before), ("Move", 30))
        )
        sample = SampleBook(f"{lead_in}::: statblock Eel\n{moves}:::", f"{BARE}theme: {{columns: 1}}")
        assert sample.first("Eel").page == sample.first("Move4").page
        for page in range(sample.first("Eel").page, sample.first("Move29").page):
            assert sample.texts[page].startswith("Eel (continued) Move")
        assert before == 30 or sample.all("(continued)")


def test_the_contents_list_the_stat_blocks_of_a_chapter_that_has_no_sections():
    boxes = "::: statblock Eel\nBites.\n:::\n\n::: statblock Heron\nStabs.\n:::\n\n"
    game = manuscript(f"# Fen\n\n## Beasts\n\n{boxes}## Places\n\n{boxes}### Ford\n\nWet.", "book: {contents: page}")
    blocks = BookComposer(game, game.chapters, ()).compose(False).blocks
    (contents,) = next(
        block.blocks for block in blocks if isinstance(block, prose.Section) and block.title == "Contents"
    )
    assert [entry.title for entry in contents.entries] == ["Beasts", "Eel", "Heron", "Places", "Ford"]
