import pytest

from publisher import list_tables, load_game, load_manuscript, render_book
from publisher.document.tables import Figure
from publisher.preview.problem_data import ProblemFormatter
from tests import support
from tests.outlines import composed, lines, rolled
from tests.support import write_files
from tests.word.documents import (
    NUMBERS,
    NUMBERS_FROM_7,
    bookmark,
    cell,
    docx,
    drawing,
    field,
    field_mark,
    field_start,
    heading,
    item,
    note_mark,
    paragraph,
    part,
    png,
    row,
    run,
    style,
    table,
)

HIDDEN, UNDERLINED = "<w:vanish/>", '<w:u w:val="single"/>'
PICTURE = {"related": [("map", "image", "media/map.png")], "parts": {"word/media/map.png": png()}}


def read(*body, **more):
    """The outline of a Word file, and its warnings."""
    book, warnings = composed({"rules.docx": docx(*body, **more)})
    return lines(book.blocks), [message for _, message in warnings]


def test_headings_emphasis_notes_and_links():
    web = f'<w:hyperlink r:id="web">{run("the web", UNDERLINED)}</w:hyperlink>'
    assert read(
        paragraph("Eels", style="Title"),
        paragraph(run("Gear", "<w:b/>"), style="berschrift1"),
        paragraph(run("Take ", '<w:b w:val="0"/>'), run("t", "<w:b/>"), run("wo", "<w:b/>"), note_mark(1), " ", web),
        paragraph(bookmark("_Ref7"), "Boats", style="Room"),
        paragraph(f'<w:hyperlink w:anchor="_Ref7">{run("Here")}</w:hyperlink>', " ", field(r"REF _Ref7 \h", "again")),
        paragraph(field(r'HYPERLINK "https://b.example" \o "A tip"', "field")),
        heading("Play"),
        styles=style("heading 1", style_id="berschrift1")
        + style("Room", '<w:basedOn w:val="Heading2"/>')
        + style("heading 2", style_id="Heading2"),
        notes=[paragraph("Or ", run("three", "<w:i/>"))],
        related=[("web", "hyperlink", "https://a.example")],
    ) == (
        [
            "chapter: Gear",
            "  Take *two*^1^<#the note 1> the web<https://a.example>",
            "  note 1",
            "    Or _three_",
            "  section: Boats",
            "    Here<#boats> again<#boats>",
            "    field<https://b.example>",
            "chapter: Play",
        ],
        [],
    )


def test_the_title_page_names_the_book():
    title_page = (paragraph(words, style=name) for name, words in [("Title", "Eels*"), ("Subtitle", "A game")])
    write_files(".", {"x.docx": docx(*title_page, heading("One"), paragraph("Words."))})
    game = load_manuscript("x.docx")
    assert (game.title, game.manifest.subtitle.plain_words) == ("Eels*", "A game")


def test_lists_have_the_numbers_that_word_shows():
    outline, _ = read(
        *(item("a", NUMBERS), item("b", NUMBERS, 1), item("c", NUMBERS, 1), item("d"), paragraph("Between.")),
        *(item("e", NUMBERS), item("f", NUMBERS, 1), paragraph("Again."), item("g", NUMBERS_FROM_7)),
        item("Gate", NUMBERS_FROM_7, style="Heading2"),
    )
    assert outline[:-1] == ["1. a", "  a) b", "  b) c", "- d", "Between.", "2. e", "  a) f", "Again.", "7. g"]
    assert outline[-1].endswith(": 8. Gate")


@pytest.mark.parametrize("in_a_game", [False, True])
def test_what_is_typed_is_never_syntax(in_a_game):
    typed = ["*a* _b_ {{ c }} {% if d %}", "# e [f](g) <b>h</b> %%i%% ![[j]] \\page", "| k | `l` &amp; {#m}"]
    document = docx(heading("One"), *map(paragraph, typed), table("d2|Sign", "1|*n* {{ o }}", "2|<p>"))
    files = {"game.yaml": "title: Trial", "book/1.docx": document} if in_a_game else {"a.docx": document}
    book, warnings = composed(files)
    assert [line.strip() for line in lines(book.blocks)][-7:] == [
        *typed,
        "table",
        "d2 | Sign",
        "1 | *n* {{ o }}",
        "2 | <p>",
    ]
    assert not warnings
    assert {result["name"] for result in rolled("one", "work", 12)} == {"*n* {{ o }}", "<p>"}


@pytest.mark.parametrize(
    ("rows", "die", "count"),
    [
        (["d6|Find", "1-3|Reed", "4-6|Bell"], "d6", 2),
        (["1|Reed", "2|Bell", "3|Boot", "4|Eel"], "d4", 4),
        (["d4|Find", *(row(item("", NUMBERS), find) for find in ("Reed", "Bell", "Boot", "Eel"))], "d4", 4),
        ([row(cell("Things", '<w:gridSpan w:val="2"/>')), "d6|Find", "1-3|Reed", "4-6|Bell"], "d6", 2),
        (["d6|Find", "1-3|Reed", row("4", "Gone", properties="<w:del/>"), "4-6|Bell"], "d6", 2),
        (["d6|Find", "1-3|Reed", row(*(paragraph(run(text, HIDDEN)) for text in "4x")), "4-6|Bell"], "d6", 2),
    ],
)
def test_tables_roll(rows, die, count):
    write_files(".", {"x.docx": docx(heading("Finds"), table(*rows))})
    assert [(each.die, each.rows, each.problems) for each in list_tables("x.docx")] == [(die, count, ())]


def test_a_merged_cell_counts_for_each_of_its_rows():
    merged = [cell("Wet", '<w:vMerge w:val="restart"/>'), cell("", "<w:vMerge/>")]
    finds = table("d4|Find|State", row("1-2", "Reed", merged[0]), bookmark("between"), row("3-4", "Bell", merged[1]))
    write_files(".", {"x.docx": docx(heading("Finds"), finds)})
    results = {(each["name"], each["state"]) for each in rolled("finds", "x.docx", 12)}
    assert results == {("Reed", "Wet"), ("Bell", "Wet")}


def test_styles_named_after_boxes_make_boxes():
    outline, warnings = read(
        *(paragraph("Said.", style="Quote"), paragraph("Twice.", style="Quote")),
        *(paragraph("Toad", style="Stat Block Title"), paragraph("Bites.", style="Stat Block")),
        *(paragraph("Newt", style="Stat Block Title"), table("HP|AC", "4|12"), paragraph("Hides.", style="Stat Block")),
        *(paragraph("Try it.", style="Mine"), table("Framed."), paragraph("Odd.", style="Fancy")),
        styles=style("Mine", '<w:basedOn w:val="Example"/>') + style("Example") + style("Fancy"),
    )
    assert outline == [
        *("aside:", "  Said.", "  Twice.", "statblock: Toad", "  Bites.", "statblock: Newt", "  Hides."),
        *("example:", "  Try it.", "aside:", "  Framed.", "Odd."),
    ]
    assert len(warnings) == 1 and "“Fancy”" in warnings[0]


def test_changes_are_accepted_and_nothing_hidden_prints():
    deleted_end = "<w:rPr><w:del/></w:rPr>"
    outline, warnings = read(
        paragraph("A", f"<w:ins>{run(' new')}</w:ins>", f"<w:del>{run(' secret')}{note_mark(1)}</w:del>"),
        paragraph(
            f"<w:moveFrom>{run('secret')}</w:moveFrom>", f"<w:moveTo>{run('Moved')}</w:moveTo>", properties=deleted_end
        ),
        paragraph(" on", '<w:r><w:commentReference w:id="1"/></w:r>', run(" secret", HIDDEN)),
        paragraph("secret", run("Shown", '<w:vanish w:val="0"/>'), style="Under"),
        paragraph(run("secret", '<w:rStyle w:val="GM"/>'), f"<w:r><w:rPr>{HIDDEN}</w:rPr>{note_mark(1)[5:]}"),
        paragraph("Last", properties=deleted_end),
        styles=style("GM", f"<w:rPr>{HIDDEN}</w:rPr>") + style("Body Under", '<w:basedOn w:val="GM"/>', "Under"),
        notes=[paragraph("secret")],
        parts={"word/comments.xml": part("comments", f'<w:comment w:id="1">{paragraph("secret")}</w:comment>')},
    )
    assert (outline, warnings) == (
        ["A new", "Moved on", "Shown", "Last"],
        ["What is marked as hidden in Word is left out."],
    )


def test_a_text_box_prints_once_and_a_field_prints_its_result():
    box = f"<w:txbxContent>{paragraph('Boxed.')}</w:txbxContent>"
    both = f"<mc:Choice>{drawing(box)[5:-6]}</mc:Choice><mc:Fallback><w:pict>{box}</w:pict></mc:Fallback>"
    date = f'<w:fldSimple w:instr="DATE">{run("today")}</w:fldSimple>'
    body = paragraph("Go ", f"<w:r><mc:AlternateContent>{both}</mc:AlternateContent></w:r>", date)
    assert read(body) == (["Go today", "aside:", "  Boxed."], [])


def test_an_equation_prints_on_one_line():
    fraction = "<m:f><m:num><m:r><m:t>a+b</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f>"
    outline, [warning] = read(paragraph(f"<m:oMath>{fraction}</m:oMath>"))
    assert outline == ["(a+b)/2"] and "equation" in warning


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (drawing("<c:chart/>"), "A chart"),
        (drawing("<a:prstGeom/>"), "Shapes"),
        (drawing('<a:blip r:embed="emf"/>'), "“a.emf”"),
        (drawing('<a:blip r:link="linked"/>'), "only linked"),
        (drawing('<a:blip r:embed="none"/>'), "missing"),
        ("<w:r><w:object><o:OLEObject/></w:object></w:r>", "another program"),
        ('<w:r><w:sym w:font="Runes" w:char="F041"/></w:r>', "“Runes”"),
        (field("INDEX", "Eels, 4"), "index"),
        (note_mark(9), "note"),
    ],
)
def test_what_is_left_out_is_named(content, named):
    write_files(".", {"outside.png": png()})
    related = [("emf", "image", "media/a.emf"), ("linked", "image", "../outside.png")]
    outline, [warning] = read(paragraph("Words.", content), related=related, parts={"word/media/a.emf": b"\1\0\0\0"})
    assert outline == ["Words."] and named in warning


def test_a_running_head_is_named():
    parts = {"word/header1.xml": part("hdr", paragraph("Draft two"))}
    _, [warning] = read(paragraph("Words."), related=[("head", "header", "header1.xml")], parts=parts)
    assert "headers" in warning


def test_words_own_contents_give_way_to_ours():
    entries = paragraph(field_start(r'TOC \o "1-3"'), "Stale", field("PAGEREF a", "41")), paragraph("Old 7")
    body = (paragraph("Eels", style="Title"), *entries, paragraph(field_mark("end")), heading("One"), heading("Two"))
    assert read(*body) == (["> One", "> Two", "chapter: One", "chapter: Two"], [])


def test_a_picture_has_its_size_caption_and_description_and_is_in_the_web_page():
    body = paragraph(drawing('<a:blip r:embed="map"/>', 40)), paragraph("The map", style="Caption")
    book, warnings = composed({"rules.docx": docx(*body, **PICTURE)})
    [figure] = [block for block in book.blocks if isinstance(block, Figure)]
    assert (figure.width, figure.caption, figure.description, warnings) == (40, "The map", "A marsh", [])
    assert b"data:image/png" in render_book(load_manuscript("work"), format="html").data


def test_a_warning_gives_the_heading_and_the_words():
    link = f'<w:hyperlink w:anchor="nowhere">{run("this")}</w:hyperlink>'
    write_files(".", {"x.docx": docx(heading("Gear"), paragraph("One two three four five six ", link), heading("B"))})
    where = "x.docx, under “Gear”, at “One two three four five six…”"
    assert f"{where}: Warning" in support.run("book", "x.docx", "--format", "html").stderr
    [warning] = render_book(game := load_game("x.docx"), format="html").warnings
    assert ProblemFormatter(game.folder, game).format_place(warning.place)["place"] == where


def test_a_folder_mixes_word_and_markdown_and_passes_over_lock_files():
    link = f'<w:hyperlink r:id="next">{run("on")}</w:hyperlink>'
    book, warnings = composed(
        {
            "1.docx": docx(heading("One"), paragraph(link), related=[("next", "hyperlink", "2.md")]),
            "2.md": "# Two\n\n[back](1.docx)",
            "3.docx": docx(heading("Same"), paragraph("words", style="Quote")),
            "4.docx": docx(heading("Same"), paragraph("words")),
            "~$1.docx": b"\x05Owner",
        }
    )
    assert [line.partition(": ")[2] or line.strip() for line in lines(book.blocks)] == [
        *("One", "on<#two>", "Two", "back<#one>", "Same", "aside:", "words", "Same", "words")
    ]
    assert not warnings
