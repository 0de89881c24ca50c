"""The promises of `docs/markdown.md` that no other test keeps."""

import pytest

from tests import pages
from tests.outlines import composed, in_yaml, lines, outline
from tests.support import run, write_files

WORDS = "The lantern gutters and somebody volunteers somebody else. "


def titles(files):
    return [line.strip() for line in outline(files) if line.split(":")[0].strip() in ("part", "chapter", "section")]


@pytest.mark.parametrize("ending", ["markdown", "mdown", "mkd", "mdx", "qmd", "rmd", "MD"])
def test_each_ending_is_read(ending):
    assert outline({f"rules.{ending}": "Eels."}) == ["Eels."]


@pytest.mark.parametrize("folder", [".obsidian", "node_modules", "venv", "_site", "_includes", "_layouts", "_drafts"])
def test_what_tools_leave_behind_is_passed_over(folder):
    book, warnings = composed({"a.md": "Eels.", f"{folder}/b.md": "Toads."})
    assert (lines(book.blocks), warnings) == (["Eels."], [])


@pytest.mark.parametrize("key", ["order", "nav_order", "weight", "sidebar_position"])
def test_each_key_for_order_counts(key):
    files = {f"{name}.md": f"---\n{key}: {place}\n---\n# {name}\nx" for name, place in (("A", 10), ("B", 9))}
    assert titles(files) == ["chapter: B", "chapter: A"]


def test_a_file_named_like_its_folder_opens_it_and_notes_about_the_project_close_it():
    files = {f"{name}.md": f"# {name}\nx" for name in ("CONTRIBUTING", "CHANGELOG", "zoo")}
    found = titles(files | {"fen/eels.md": "# Eels\nx", "fen/fen.md": "# The Fen\nx"})
    assert found == ["chapter: The Fen", "section: Eels", "chapter: zoo", "chapter: CHANGELOG", "chapter: CONTRIBUTING"]


@pytest.mark.parametrize(("key", "link"), [("id", "#brawl"), ("slug", "/brawl/"), ("aliases", "brawl")])
def test_front_matter_gives_links_more_names(key, link):
    book, warnings = composed({"index.md": f"# T\n[a]({link})", "z.md": f"---\n{key}: brawl\n---\n# Fight\nx"})
    assert (lines(book.blocks)[0], warnings) == ("a<#fight>", [])


def test_a_hack_knows_a_chapter_by_its_id():
    write_files("base", {"game.yaml": "title: T", "book/1.md": "---\nid: fight\n---\n# Old\nx"})
    assert titles({"game.yaml": "extends: ../base", "book/1.md": "---\nid: fight\n---\n# New\nx"}) == ["chapter: New"]


@pytest.mark.parametrize(("key", "start"), [("new_page: yes", "(page)"), ("start: right", "(right)")])
def test_front_matter_says_where_a_file_starts(key, start):
    printed = [line.strip() for line in outline({"a.md": "# A\nx", "b.md": f"---\n{key}\n---\n# B\nx"})]
    assert printed[printed.index("chapter: B") - 1] == start


@pytest.mark.parametrize(("repeats", "rank"), [(800, "chapter"), (900, "part")])
def test_topmost_headings_of_over_fifty_thousand_characters_are_parts(repeats, rank):
    text = "".join(
        f"# {name}\n## Of {name}\n{WORDS * (repeats // 2)}\n## More\n{WORDS * (repeats // 2)}\n" for name in "AB"
    )
    assert f"{rank}: B" in titles(text)


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("4-5, -2 and \\*", ["4–5, −2 and *"]),
        ("20-5 = 15, but 96-00 and 9-12", ["20-5 = 15, but 96–00 and 9–12"]),
        ("Before.\n\n[TOC]\n\n# A\nx\n# B\nx", ["Before.", "> A", "> B"]),
        ("```python\nx = 1\n```", ["verbatim: x = 1"]),
        ("``` Dear Tom\nRun.\n```", ["verbatim: Dear Tom\nRun."]),
        ("##Arms\nx\n##Armour\ny", ["chapter: Arms", "x", "chapter: Armour", "y"]),
        ("- a\n<!-- b -->\n- c", ["- a", "- c"]),
        ("1.\n2.\n3.\n4.\n5.\n6.", ["1.", "2.", "3.", "4.", "5.", "6."]),
        ("2**3**4", ["2**3**4"]),
        ("::: monster Ghoul\nBites.\n:::", ["statblock: Ghoul", "Bites."]),
        ("[Write](mailto:gm@example.org)", ["Write<mailto:gm@example.org>"]),
    ],
)
def test_each_piece_of_syntax_does_what_is_said(typed, printed):
    assert [line.strip() for line in outline(typed) if line != "chapter: Contents"][: len(printed)] == printed


def test_one_line_in_a_cell_is_never_a_list():
    assert outline(in_yaml("{% table t %}", **{"tables/t.yaml": "t: [{name: Dark, text: '- 2 to hit'}]"}))[-1] == (
        "  Dark | - 2 to hit"
    )


def test_a_word_with_a_soft_hyphen_breaks_nowhere_else():
    word = "Donau&shy;dampfschifffahrtsgesellschaft"
    run("book", write_files(".", {"a.md": f"An eel and a {word} " * 30}) / "a.md", "--paper", "a5", "-o", "a.pdf")
    printed = "".join(pages.texts("a.pdf"))
    assert printed.count("dampfschifffahrtsgesellschaft") == 30


def test_every_heading_has_a_bookmark_even_if_the_contents_leave_it_out():
    text = "# T\n## A\n{: .no_toc }\nx\n### B\nx\n#### C\nx\n##### D\nx"
    run("book", write_files(".", {"a.md": text}) / "a.md", "-o", "a.pdf")

    def names(marks):
        return [name for mark in marks for name in (names(mark) if isinstance(mark, list) else [mark.title])]

    assert names(pages.reader("a.pdf").outline)[-4:] == ["A", "B", "C", "D"]


def test_a_row_of_dashes_is_a_divider_unless_it_is_the_only_cell():
    def rows(text):
        return [line.strip() for line in outline(text)]

    assert rows("| Find |\n|---|\n| Gem |\n| --- |\n| Coin |")[-3:] == ["Gem", "---", "Coin"]
    assert rows("| Find | Cost |\n|---|---|\n| Gem | 9 |\n|---|---|\n| Coin | 1 |")[-2:] == ["Gem | 9", "Coin | 1"]
