"""How files and headings become a book, and how links find their way in it."""

import re
from pathlib import Path

import pytest

from tests import pages
from tests.outlines import composed, in_yaml, lines, outline
from tests.support import run, write_files

LONG = "The lantern gutters and somebody volunteers somebody else. " * 20


def headings(files, **about):
    return [line for line in outline(files, **about) if re.match(r" *(part|chapter|section|subsection|minor):", line)]


def test_a_heading_over_all_the_rest_is_the_title_and_the_others_nest_whatever_is_skipped():
    book, _ = composed("---\ntitle: Tab\n---\n# Eels\n\n## A\n#### B\n### C\n#### D\n##### E\n\nG\n--\nx")
    assert book.title == "Eels"
    assert [line for line in lines(book.blocks) if ":" in line] == [
        "chapter: A", "  section: B", "  section: C", "    subsection: D", "      minor: E", "chapter: G",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "about", "title", "subtitle"),
    [
        ("# One\na\n# Two\nb", {}, "Work", ""),
        ("---\ntitle: Eels: the game\nsubtitle: Wet\n---\n# One\na\n# Two\nb", {}, "Eels: the game", "Wet"),
        ('+++\ntitle = "Eels"\n+++\nWords', {}, "Eels", ""),
        ("```metadata\ntitle: Eels\n```\nWords", {}, "Eels", ""),
        ("# Eels\n# One\na\n# Two\nb", {}, "Eels", ""),
        ("# Eels\nWords", {"title": "*Toads* {{ 1 }}"}, "*Toads* {{ 1 }}", "Eels"),
    ],
)
def test_the_title(text, about, title, subtitle):
    book, _ = composed(text, **about)
    assert (book.title, book.opening.subtitle) == (title, subtitle)


@pytest.mark.parametrize(("first", "title"), [("Rust and Ruin", "Rust and Ruin"), ("Introduction", "Work")])
def test_a_heading_over_a_few_words_is_the_title_where_the_file_has_none(first, title):
    book, _ = composed({"README.md": f"# {first}\nA game of scrap.\n# Play\n{LONG}\n# Run\n{LONG}"})
    assert book.title == title
    assert (f"chapter: {first}" in lines(book.blocks)) == (title != first)


def test_a_brew_has_its_cover_its_contents_and_its_links_to_pages():
    cover = "{{frontCover}}\n# Eels\n## A wet game\n___\n{{banner FREE}}\n{{footnote\n  Mind the teeth.\n}}\n"
    book, warnings = composed(
        f"{cover}\\page\n{{{{toc\n# Contents\n}}}}\n\\page\n# Play\n[Here](#p3)\n## Run\n[x](#no)"
    )
    assert (book.title, book.cover.opening.subtitle) == ("Eels", "A wet game · FREE")
    assert lines(book.cover.blurb) == ["Mind the teeth."]
    assert [line.strip() for line in lines(book.blocks) if ">" in line] == ["> Play", ">> Run", "Here<#play>"]
    assert [line for line, _ in warnings] == [17]


def test_a_site_is_read_as_jekyll_builds_it():
    book, warnings = composed(
        {
            "_config.yml": "title: Fen *Tales*",
            "index.md": "---\ntitle: Home\n---\n# {{ page.title }}\nThis is {{ site.title }}.",
            "404.md": "# Lost",
            "Untitled.md": "",
            "draft.md": "---\npublished: false\n---\n# Draft",
            "combat.md": "---\ntitle: Combat\nnav_order: 2\n---\nx",
            "arms.md": "---\ntitle: Arms\nparent: Combat\nnav_order: 1\n---\nx",
            "magic.md": "---\ntitle: Magic\nnav_order: 3\n---\nx",
        }
    )
    assert book.title == "Fen *Tales*"
    assert [line for line in lines(book.blocks) if line.strip() != "x"] == [
        "chapter: Home", "  This is Fen *Tales*.", "chapter: Combat", "  section: Arms", "chapter: Magic",
    ]  # fmt: skip
    assert [message.split()[0] for _, message in warnings] == ["“404.md”", "“draft.md”"]


@pytest.mark.parametrize(("line", "count"), [("theme: delv", 1), ("language: German", 1), ("theme: minima", 0)])
def test_a_slip_in_the_front_matter_is_told_and_a_sites_own_theme_is_not(line, count):
    assert len(composed(f"---\n{line}\n---\n# Eels\nx")[1]) == count


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("---\ntitle: Eel\nhp: 4\n---\n", ["“hp”."]),
        ("---\ntitle: Eels\nnav_order: 2\n---\n", []),
        ("Score Bonus\n----- -----\n3     -3\n", ["words."]),
    ],
)
def test_what_will_not_print_as_its_author_expects_is_told(text, told):
    assert [message.split()[-1] for _, message in composed({"a.md": "# A\nx", "b.md": text})[1]] == told


def test_after_a_cover_the_contents_of_parts_have_a_heading_and_the_first_part_its_page():
    printed = outline("---\nbook: {covers: yes}\n---\n# Part One\n# A\nx\n# Part Two\n# B\nx")
    assert [line for line in printed if line[0] != " "][:3] == ["chapter: Contents", "(page)", "part: Part One"]


def test_dashes_round_a_first_line_are_no_front_matter():
    assert "Some words" in " ".join(outline("---\nSome words\n---\nMore"))


def test_headings_in_yaml_nest_under_their_chapter():
    assert headings(in_yaml("# Combat\n## Rounds\n#### Surprise\n# Magic\n")) == [
        "chapter: One", "  section: Combat", "    subsection: Rounds", "      minor: Surprise", "  section: Magic",
    ]  # fmt: skip
    assert headings(in_yaml("### Small\nWords")) == ["chapter: One", "  subsection: Small"]


def test_files_go_in_natural_order_or_by_their_front_matter():
    files = {f"{name}.md": f"# {name}\nx" for name in ("ch10", "ch2", "LICENSE")}
    files |= {
        "z.md": "---\norder: 1\n---\nx",
        "y.md": "---\norder: 2\ntitle: Why\n---\nx",
        "README.md": "# Eels\nHello",
    }
    book, _ = composed(files)
    assert [line for line in lines(book.blocks) if line[0] != " "] == [
        "Hello", "chapter: Z", "chapter: Why", "chapter: ch2", "chapter: ch10", "chapter: LICENSE",
    ]  # fmt: skip
    assert book.title == "Eels"


def test_files_that_are_named_keep_that_order():
    write_files(".", {"a.md": "# Ash\nx", "b.md": "# Birch\nx"})
    run("book", "b.md", "a.md", "--title", "Trees", "--author", "A. <b>Writer</b>", "--theme", "delve", "-o", "b.pdf")
    assert pages.texts("b.pdf")[0].startswith("Trees A. <b>Writer</b> Birch x Ash x")
    assert pages.reader("b.pdf").metadata.author == "A. <b>Writer</b>"


def test_folders_and_numbered_parts_stand_over_chapters():
    files = {f"{folder}/{name}.md": f"## {name}\n{LONG * 8}" for folder in ("1-play", "2-run") for name in "AB"}
    assert headings(files | {"2-run/index.md": "# Running\nx"}) == [
        "part: Play", "  chapter: A", "  chapter: B", "part: Running", "  chapter: A", "  chapter: B",
    ]  # fmt: skip


def test_a_part_may_be_typed_at_the_level_of_its_chapters():
    assert headings("# Part One\n# A\nx\n# Part II: Run\n# B\nx\n# Part time\nx") == [
        "part: Part One", "  chapter: A", "part: Part II: Run", "  chapter: B", "  chapter: Part time",
    ]  # fmt: skip


@pytest.mark.parametrize("title", ["{}. Cellar", "B{} Cellar", "Room {}: Cellar"])
@pytest.mark.parametrize("lengths", [(0, 0), (0, 1, 1), (0, 2, 0, 2, 0, 2), (0, 4, 4, 0, 4, 4)])
def test_numbered_rooms_run_on_if_some_have_only_a_line(title, lengths):
    rooms = "".join(f"## {title.format(key)}\nA wet floor. {LONG * length}\n" for key, length in enumerate(lengths, 1))
    roles = [line.partition(":")[0] for line in headings(f"# Weir\n## Approach\n{LONG}\n{rooms}")]
    assert roles == ["chapter", *["section"] * len(lengths)]


@pytest.mark.parametrize(("title", "length"), [("{}. Rules", 4), ("Chapter {}", 1)])
def test_numbered_chapters_stay_chapters_after_a_short_introduction(title, length):
    chapters = "".join(f"## {title.format(number)}\nWelcome. {LONG * length * (number > 1)}\n" for number in (1, 2, 3))
    assert headings(f"# Weir\n{chapters}") == [f"chapter: {title.format(number)}" for number in (1, 2, 3)]


def test_a_hundred_tiny_files_run_on():
    write_files("beasts", {f"beast-{n}.md": f"# Beast {n}x\n\n**HP** {n}\n\nIt bites." for n in range(100)})
    run("book", "beasts")
    reader, texts = pages.reader("build/beasts-book.pdf"), pages.texts("build/beasts-book.pdf")
    marks = {one.title: reader.get_destination_page_number(one) for one in reader.outline}
    assert list(marks) == ["Contents", *(f"Beast {n}x" for n in range(100))]
    assert len(texts) < 8
    assert all(f"Beast {n}x HP" in texts[marks[f"Beast {n}x"]] for n in range(100))
    assert re.search(r"Beast \d+x – Beast 99x( \w+)?$", texts[-1])  # the running foot


@pytest.mark.parametrize(("depth", "listed"), [(1, 3), (2, 6), (3, 9)])
def test_the_contents_go_as_deep_as_they_are_told(depth, listed):
    text = "".join(f"## C{n}\n### S{n}\n#### U{n}\nx\n" for n in range(3))
    found = outline(f"---\ncontents_depth: {depth}\n---\n# T\n[TOC]\n{text}")
    assert sum(line.strip().startswith(">") for line in found) == listed


def test_a_marked_place_gets_the_contents_of_the_book_or_of_its_chapter():
    marker = "<details>\n<summary id='index'>Inside</summary>\n1. TOC\n{:toc}\n</details>\n"
    found = outline(f"# T\n{marker}\n## A\n[[toc]]\n### B\nx\n\n## Hidden\n{{: .no_toc }}\n[Back](#index)")
    assert found[:3] == ["chapter: Inside", "  > A", "  >> B"]
    assert found[3:5] == ["chapter: A", "  > B"]
    assert found[-1] == "  Back<#inside>"


@pytest.mark.parametrize(("words", "has_contents"), [("x", False), (LONG, True)])
def test_a_leaflet_has_no_long_list_of_contents(words, has_contents):
    printed = outline("# T\n" + "".join(f"## Topic {number}\n{words}\n" for number in range(20)))
    assert ("chapter: Contents" in printed) == has_contents


def test_a_typed_list_of_links_is_the_contents():
    text = "# T\n## Index\n" + "".join(f"- [{name}](#{name.lower()})\n" for name in "ABC") + "## A\n## B\n## C\nx"
    book, _ = composed(text)
    assert (book.blocks[0].contents, lines(book.blocks)[1:4]) == (None, ["  > A", "  > B", "  > C"])


LINKED = {
    "index.md": "# Eels\n\nLINK",
    "rules/1-the fight.md": "---\naliases: [Brawl]\npermalink: /p/fight/\n---\n# The Fight\n## Scars\n## Scars\n"
    "## Name & Place (d20) {#where}\n## Warden’s Turn\n"
    "<a name='spot'></a>Here.\n\n| d2 | Spell |\n|-|-|\n| 1-2 | Fog |\n^fog",
    "z.md": "# Last\n## Scars\nx",
}


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("[a](rules/1-the%20fight.md)", "a<#the_fight>"),
        ("[a](./rules/1-the fight.md#scars-1)", "a<#scars 2>"),
        ("[a](z.html#scars)", "a<#scars 3>"),
        ("[a](/p/fight/#scars)", "a<#scars>"),
        ("[a]({% link z.md %})", "a<#last>"),
        ("[a](#name--place-d20)", "a<#name_place_d20>"),
        ("[](#where)", "Name & Place (d20)<#name_place_d20>"),
        ("See [](#scars) now", "See Scars<#scars> now"),
        ("[a](#wardens-turn)", "a<#warden_s_turn>"),
        ("[[Brawl]]", "Brawl<#the_fight>"),
        ("[[1-the fight#Warden's Turn|a]]", "a<#warden_s_turn>"),
        ("`dice: [[1-the fight#^fog]]`", "Warden’s Turn<#_ 2>"),
        ("![[z]]", "z<#last>"),
    ],
)
def test_links_find_their_targets(typed, printed):
    book, warnings = composed(LINKED | {"index.md": f"# Eels\n\n{typed}"})
    assert (lines(book.blocks)[0], warnings) == (printed, [])


def test_links_to_a_spot_and_to_a_row_give_their_pages():
    write_files("work", LINKED | {"index.md": "# Eels\n\nSee [there](#spot) and [[fog]].\n\\page"})
    assert run("book", "work", "-o", "a.pdf").stderr == ""
    assert "there (p. 2) and fog (p. 2)" in pages.texts("a.pdf")[0]


def test_a_row_that_links_to_itself_is_only_its_words():
    table = "| d2 | Spell |\n|-|-|\n| 1-2 | {} |\n\n"
    book, warnings = composed(table.format("Fog") + table.format("[Fog](#fog)"))
    assert (lines(book.blocks)[-1], warnings) == ("1–2 | Fog", [])


def test_every_dead_link_is_told_at_its_own_line():
    _, warnings = composed(in_yaml("See [a](/rules#a)\nand [b](#b).\n\nSee [c](other.md#one)."))
    assert [line for line, _ in warnings] == [3, 4, 6]


def test_a_game_reads_markdown_and_yaml_in_any_folder_of_its_book():
    files = {"game.yaml": "title: T\nvalues: {toll: 3}", "book/1.yaml": "title: A", "book/3.md": "# B\nPay {{ toll }}."}
    files |= {"book/more/1.yaml": "title: C", "book/README.md": "About these files"}
    assert outline(files) == ["chapter: A", "chapter: B", "  Pay 3.", "chapter: More", "  chapter: C"]


def test_a_hack_replaces_a_chapter_and_its_tables():
    table = "# Finds\n| d2 | Find |\n|-|-|\n| 1-2 | {} |\n"
    write_files("base", {"game.yaml": "title: T", "book/1.md": table.format("Eel"), "book/2.md": "# Kept\nx"})
    found = outline({"game.yaml": "extends: ../base", "book/mine.md": table.format("Toad")})
    assert found == ["chapter: Finds", "  table", "  d2 | Find", "  1–2 | Toad", "chapter: Kept", "  x"]
    assert "Toad" in run("roll", "finds", "--game", "work").stdout


def test_in_a_folder_of_markdown_the_fallback_is_told_with_its_cure():
    write_files(".", {"my rules.md": "# Eels"})
    result = run("book", "--quiet")
    assert "publish book 'my rules.md'" in result.stderr
    assert Path("build/ddd-book.pdf").exists()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["book", "rulse.md"], "Did you mean “rules.md”?"),
        (["book", "art"], "holds no Markdown"),
        (["book", "rules.md", "--game", "ddd"], "cannot be combined"),
        (["book", "--title", "X"], "for a manuscript"),
        (["book", "rules.md", "--theme", "delv"], "Did you mean “delve”?"),
        (["book", "rules.md", "--language", "German"], "`de`"),
        (["pregens", "--game", "rules.md"], "has no characters"),
    ],
)
def test_wrong_usage(arguments, words):
    write_files(".", {"rules.md": "# Eels", "art/a.png": ""})
    assert words in run(*arguments, status=2).stderr


def test_a_manuscript_is_never_replaced_and_reads_nothing_outside_itself():
    write_files(".", {"secret.md": "Hidden words", "work/a.md": "Open words", "work/draft.odt": ""})
    Path("work/b.md").symlink_to(Path("secret.md").resolve())
    Path("work/up").symlink_to(Path.cwd())
    result = run("book", "work", "-o", "a.pdf")
    assert "Hidden" not in "".join(pages.texts("a.pdf"))
    assert all(f"work/{name}:1: Warning" in result.stderr for name in ("b.md", "draft.odt"))
    run("check", "work", "--strict", status=1)
    run("book", "work", "-o", "work/a.md", status=1)


def test_a_sheets_back_takes_what_stands_under_a_heading():
    files = {"game.yaml": "title: T", "book/1.md": "# Rules\n## Tolls\nPay up.\n## Tides\nWait."}
    files["character.yaml"] = "steps: [{choose: name, be: \"'Al'\"}]"
    for packet, has_tides in (("", True), ("reference: {sections: [{id: tolls}]}", False)):
        game = write_files("game", files | {"packet.yaml": packet})
        run("pregens", "--game", game, "--count", 1, "--packet", "-o", "p.pdf")
        back = pages.texts("p.pdf")[3]
        assert ("Tolls Pay up." in back, "Tides" in back) == (True, has_tides)


@pytest.mark.parametrize(("title", "warnings"), [("The Crypt of Eels", 1), ("Home", 0), ("the way in", 0)])
def test_a_title_in_the_front_matter_that_a_heading_displaces_is_named(title, warnings):
    _, found = composed(f"---\ntitle: {title}\n---\n# One: The Way In\n\nWet.\n\n## Treasure\n\nNone.")
    assert [line for line, message in found if "does not print" in message] == [2] * warnings


def test_a_title_in_the_front_matter_may_escape_its_punctuation():
    book, _ = composed("---\ntitle: Sword \\& Spell\n---\nWords.")
    assert book.title == "Sword & Spell"


def test_a_callout_over_an_empty_item_is_not_a_heading():
    assert composed("# Prep\n\n> [!warning] Intro\n> - \n\nText.")[1] == []


def test_monsters_run_on_even_where_the_chapters_that_hold_them_are_very_long():
    monster = "It lurks in the reeds and bites. " * 55
    text = "".join(
        f"# Letter {letter}\n\n" + "".join(f"## Beast {letter}{n}x\n\n{monster}\n\n" for n in range(30))
        for letter in "AB"
    )
    write_files(".", {"beasts.md": text})
    run("book", "beasts.md", "--title", "Beasts", "-o", "beasts.html")
    page = Path("beasts.html").read_text(encoding="utf-8")
    assert (page.count('<section class="part"'), page.count('<section class="section"')) == (0, 60)
