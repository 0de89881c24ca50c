"""Markdown as people write it, in a file and in YAML alike."""

import pytest
from PIL import Image

from publisher.locale.conventions import ENGLISH
from publisher.markdown.parser import parse_inline
from publisher.richtext.tree import IndexTerm
from tests import pages
from tests.build.sample_books import png
from tests.outlines import composed, in_yaml, lines, outline
from tests.support import run, write_files

MEANS = {
    "~~gone~~ 3<sup>rd</sup> H<sub>2</sub>O x^2^": ["~gone~ 3^rd^ H,2,O x^2^"],
    "<b>a</b> <I>b</I> <u>c</u> ==d==": ["*a* _b_ =c= *d*"],
    "[a]{.underline .mark} [b [c]{#x} d]{.underline}": ["=*a*= =b c d="],
    "one<br>two<br />three  \nfour\\\nfive": ["one\ntwo\nthree\nfour\nfive"],
    "Toll&nbsp;due &amp; &#124; &mdash; &#27;": ["Toll due & | — �"],
    "STR<DEX then x>3, <your name>, <name> and a<b and c>d": ["STR<DEX then x>3, <your name>, <name> and a<b and c>d"],
    "a <!-- b\n\nc --> d\n<!-- e -->\nf %%g%% h `<!-- i -->`": ["a d f h <!-- i -->"],
    "Words.\n{: #a }\n\n{:#b}\nMore{: #c} words. ^block-1": ["Words.", "More words."],
    '`a_b "c"` and [star](https://example.org/a*1)': ['a_b "c" and star<https://example.org/a*1>'],
    "[](https://example.org/a), <https://example.org/b> and https://example.org/c.": [
        "https://example.org/a<https://example.org/a>, https://example.org/b<https://example.org/b> and "
        "https://example.org/c<https://example.org/c>."
    ],
    "[the site][s]\n\n[s]: https://example.org": ["the site<https://example.org>"],
    "1. Nothing\n3. Goblins\n6. Dragon": ["1. Nothing", "3. Goblins", "6. Dragon"],
    "Then:\n4. a\n5. b": ["Then:", "4. a", "5. b"],
    "1. a\n1. b\n1. c": ["1. a", "2. b", "3. c"],
    "4) a\n4) b": ["4) a", "5) b"],
    "- [ ] rope\n- [x] lamp\n  - oil": ["☐ rope", "☑ lamp", "  - oil"],
    "Grit\n: Luck.\n: Footwork.": ["term: Grit", "  Luck.", "  Footwork."],
    "**AC** 15\n**HP** 7\n\n**Bold** words that\nrun on.": ["*AC* 15\n*HP* 7", "*Bold* words that run on."],
    "*Level 1*\n**Range:** 30 ft\n**Lasts**: a turn\nIt burns\nwell.": [
        "_Level 1_\n*Range:* 30 ft\n*Lasts*: a turn\nIt burns well."
    ],
    "When it is gone, make a\n**last stand**: roll a d6.": ["When it is gone, make a *last stand*: roll a d6."],
    "**All of it is\nbold.**": ["*All of it is bold.*"],
    "A small rat\n**Size:** 1\n**hp:** 2": ["A small rat\n*Size:* 1\n*hp:* 2"],
    "Roll `dice: 2d6`.\n\n| dice: 1d2 | Pay |\n|-|-|\n| 1-2 | `dice:d4 ` |": [
        "Roll 2d6.",
        "table",
        "1d2 | Pay",
        "1–2 | d4",
    ],
    "HP: __/__, coins ___.__ and __bold__.": ["HP: __/__, coins ___.__ and *bold*."],
    "It is\n    1. carved,\n    2. painted.": ["It is", "1. carved,", "2. painted."],
    "*Sly* eels.\n<div class='pageNumber'>1</div>": ["_Sly_ eels."],
    "Choose:\na. run\nb. hide": ["Choose:\na. run\nb. hide"],
    '<ol type="a"><li>run<li>hide</ol>': ["a. run", "b. hide"],
    "```ad-tip\ntitle: Run\ncollapse: open\n**Now**.\n```\nAfter.": ["aside: Run", "  *Now*.", "After."],
    "{{wide\n| Level | --- Slots --- | |\n| ^| 1st | 2nd |\n|--|--|--|\n| One | 2 | 0 |\n}}": [
        "table",
        "Level | Slots 1st | 2nd",
        "One | 2 | 0",
    ],
    "{{frame\n{{attribution Old Tom}}\n}}\n<div class='pageNumber'>3</div>": ["Old Tom"],
    "<table><tr><th rowspan=2>Who<th>Pays<tr><th>now<tr><td>Eel<td>1</table>": ["table", "Who | Pays now", "Eel | 1"],
    "a\n\\page\nb\n\n\\column\n\nc\n\n---": ["a", "(page)", "b", "(column)", "c", "(rule)"],
    "A sentence.\n---\nMore.": ["A sentence.", "(rule)", "More."],
    "~~~ odd ~~~\n\nThe **rest**.": ["~~~ odd ~~~", "The *rest*."],
    "```text\n  # a  *b*\n```": ["verbatim:   # a  *b*"],
    "    Indented *by* accident.": ["Indented _by_ accident."],
    "> [!WARNING]\n> Bees.": ["aside: Warning", "  Bees."],
    "> [!tip]- Run *away*\n> - now": ["aside: Run _away_", "  - now"],
    "::: tip Run\nNow.\n:::\n\nAfter.": ["aside: Run", "  Now.", "After."],
    '!!! note "Run"\n    Now.\n\nAfter.': ["aside: Run", "  Now.", "After."],
    "Mind the gap.\n{: .note }": ["aside:", "  Mind the gap."],
    "___\n> ## Ghoul\n> ___\n> - **HP** 7": ["statblock: Ghoul", "  (rule)", "  - *HP* 7"],
    "{{monster,frame\n## Ghoul\n**HP** :: 7\n**AC** :: 2\n:\nBites.\n}}\n{{pageNumber,auto}}": [
        "statblock: Ghoul",
        "  *HP* 7\n*AC* 2",
        "  Bites.",
    ],
    "{{frame\nSome {{pen inked}} words.\n}}": ["Some inked words."],
    '<details markdown="block">\n  <summary>\nMore\n  </summary>\n  _Hidden._\n- a\n</details>\n\nAfter.': [
        "aside: More",
        "  _Hidden._",
        "  - a",
        "After.",
    ],
    '<div align="center">\n<p>One<p>Two</p>\n</div>\n<p></p>\nThree': ["One (centre)", "Two (centre)", "Three"],
    '<ol start="3"><li>a<li>b<ul><li>c</ul></ol>': ["3. a", "4. b", "  - c"],
    '<a href="https://example.org" onclick="x()">go</a>': ["go<https://example.org>"],
    "<table>\n<caption>Tolls</caption>\n<tr><th>Who<th>Pays\n<tr><td rowspan=2>Eel</td><td><b>1</b></td></tr>\n"
    "<tr><td>2</td></tr></table>": ["table Tolls", "Who | Pays", "Eel | *1*", " | 2"],
    "a | b\n--|--\nEel | - x<br>- y\n\nTable: Catch": ["table Catch", "a | b", "Eel | • x\n• y"],
    "| Eel | `a|b` |\n| Toad | c \\| d |\nAfter.": ["table", "Eel | a|b", "Toad | c | d", "After."],
    "Pay.[^a] Again.[^a] And^[In *coin*.]\n\n[^a]: Or\n    swim.": [
        "Pay.^1^<#the note 1> Again.^1^<#the note 1> And^2^<#the note 2>",
        "note 1",
        "  Or swim.",
        "note 2",
        "  In _coin_.",
    ],
}


@pytest.mark.parametrize("typed", MEANS)
def test_it_does_what_it_means_in_a_file(typed):
    book, warnings = composed(typed)
    assert (lines(book.blocks), warnings) == (MEANS[typed], [])


@pytest.mark.parametrize("typed", MEANS)
def test_it_does_the_same_in_yaml(typed):
    assert outline(in_yaml(typed)) == ["chapter: One", *(f"  {line}" for line in MEANS[typed])]


@pytest.mark.parametrize(
    ("typed", "printed", "words"),
    [
        ("<script>alert(1)</script>Words", ["Words"], "<script> is for a web page"),
        ("<style>\np {}\n\n</style>\nWords", ["Words"], "<style> is for a web page"),
        ('<iframe src="https://example.invalid"></iframe> Words', ["Words"], "is for a web page"),
        ("{% include a.html %}Words", ["Words"], "is for a web page"),
        ("![A map](https://example.invalid/a.png)", ["_A map_"], "nothing is fetched"),
        ("![A map](my map.png)", ["_A map_"], "no file “my map.png”"),
        ("![A map](../outside.png)", ["_A map_"], "outside"),
        ("![A map](a%00.png)", ["_A map_"], "control character"),
        ("[go](javascript:alert(1))", ["go"], "cannot go in a book"),
        ("[go](file:///etc/passwd)", ["go"], "cannot go in a book"),
        ("[[Nowhere|go]]", ["go"], "leads to nothing"),
        ("[go](#nowhere)", ["go"], "No chapter or section"),
        ("| A |\n|-|\n| 1 | lost |", ["table", "A | ", "1 | lost"], "more cells"),
        ("<div class='footnote'>Part 1</div>Words", ["Words"], "running foot “Part 1”"),
        ("Be\x1b[31mll", ["Be[31mll"], "U+001B"),
    ],
)
def test_what_cannot_print_is_warned_of(typed, printed, words):
    Image.new("RGB", (9, 9)).save("outside.png")
    book, ((line, message),) = composed(f"---\nlayout: page\n---\n{typed}")
    assert (lines(book.blocks), words in message) == (printed, True)
    assert line == 4 + 2 * ("more cells" in words)


def test_a_manuscript_evaluates_nothing():
    text = "Roll {{ 7*7 }}, {{level + 1}} and {% if x %}."
    assert outline(f"# T {{{{ 1 + 1 }}}}\n\n{text}\n\n| d2 | A |\n|-|-|\n| 1-2 | {{{{ a }}}} |")[0] == text


def test_a_picture_for_text_to_run_round_goes_under_the_heading_that_follows_it():
    files = {"rules.md": "# T\n## A\nx\n\n![](a.png){.right}\n\n## B\ny", "a.png": png(90, 90)}
    assert outline(files)[2:] == ["chapter: B", "  figure a.png", "  y"]


def test_pictures_are_found_as_each_editor_finds_them():
    write_files("work", {"art/deep/keep": ""})
    Image.new("RGB", (40, 30)).save("work/art/deep/my map.png")
    typed = [
        "![Beside](../art/deep/my%20map.png)",
        "![Root](/art/deep/my map.png)",
        "![[my map.png|300]]",
        '<img src="{{ site.baseurl }}/art/deep/my map.png" alt="Site" width="40">',
        "[![image](<../art/deep/my map.png>){width=50%}](https://example.org)",
    ]
    found = outline({"one/a.md": "\n\n".join(typed)})
    assert found == [f"figure my map.png {caption}".strip() for caption in ("Beside", "Root", "", "Site", "")]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_windows_is_the_same_book(encoding):
    text = "---\ntitle: Épée\n---\nIt’s ½ “off” – €5.\n\n- a\n\t- b\n"
    expected = outline(text)
    assert expected == ["It’s ½ “off” – €5.", "- a", "  - b"]
    assert outline({"rules.md": text.replace("\n", "\r\n").encode(encoding)}) == expected


def test_what_cannot_be_set_still_gives_a_book_with_its_words():
    heads = "|".join(f"Extraordinary{n}" for n in range(30))
    Image.new("RGB", (400, 400)).save("whole.png")
    files = {
        "rules.md": f"# T\n\nA 龍 appears.\n\n{heads}\n{'|-' * 30}\n{'|Unbreakable' * 30}"
        "\n\n![Torn](a.png)\n\n![Bad](b.png)",
        "a.png": pages.data_of("whole.png")[:80],
        "b.png": "no picture",
    }
    result = run("book", write_files("work", files), "-o", "book.pdf")
    (text,) = pages.texts("book.pdf")
    assert all(words in pages.squeezed(text) for words in ("A□appears", "Extraordinary29Unbreakable", "Torn", "Bad"))
    assert [f"rules.md:{line}: Warning" in result.stderr for line in (3, 5, 9, 11)] == [True] * 4


def test_lists_and_paragraphs_go_wherever_text_goes():
    rows = 'spells: [{name: Fog, text: "Choose one:\\n\\n- hide\\n- blind\\n  1. one\\n\\nThen run."}]'
    text = "{% for s in tables.spells %}\n**{{ s }}.** {{ s.text }}\n{% endfor %}\n\n{% table spells %}"
    assert outline(in_yaml(text, **{"tables/t.yaml": rows}))[1:] == [
        "  *Fog.* Choose one:",
        "  - hide",
        "  - blind",
        "    1. one",
        "  Then run.",
        "  table",
        "  Fog | Choose one:\n• hide\n• blind\n   1. one\nThen run.",
    ]


def test_a_list_on_a_sheet_hangs_from_its_bullets():
    sheet = (
        "panels:\n  - entries:\n      - text: |\n          Choose:\n\n          - heal\n          - " + "be quick " * 40
    )
    files = {"game.yaml": "title: T", "sheet.yaml": sheet, "character.yaml": "steps: [{choose: name, be: \"'Al'\"}]"}
    run("pregens", "--game", write_files("game", files), "--count", 1, "-o", "sheet.pdf")
    letters = pages.letters("sheet.pdf")[0][2]
    bullets = [one for one in letters if one[0] == "•"]
    wrapped = [one[1] for one in letters if one[0] in "bq" and 100 < one[2] < bullets[1][2] - 8]
    assert len({round(one[2]) for one in bullets}) == 2
    assert min(wrapped) > bullets[0][3]


def test_a_note_stands_at_the_foot_of_the_page_that_cites_it():
    filler = "The lantern gutters and somebody volunteers somebody else. " * 12
    text = "".join(f"{filler}Cite{n}x.[^{n}]\n\n[^{n}]: Gloss{n}x.\n\n" for n in range(24))
    run("book", write_files(".", {"rules.md": text}) / "rules.md", "-o", "book.pdf")
    texts = pages.texts("book.pdf")
    assert len(texts) > 2
    assert all((f"Cite{n}x" in page) == (f"Gloss{n}x" in page) for n in range(24) for page in texts)
    for _, _, letters in pages.letters("book.pdf"):
        assert max(one[2] for one in letters if one[0] == "G") < 200
    assert pages.faults("book.pdf") == []


def test_breaks_end_a_column_and_a_page():
    run(
        "book",
        write_files(".", {"a.md": "Left\n\n\\column\n\nRight\n\n\\page\n\\page\nNext\n\\page"}) / "a.md",
        "-o",
        "a.pdf",
    )
    (left, following), (right, _) = pages.texts("a.pdf", 0, 0.5), pages.texts("a.pdf", 0.5, 1)
    assert ("Left" in left, "Right" in right, "Next" in following) == (True, True, True)


@pytest.mark.parametrize("attributes", ['index="grit"', '.index index="grit"', 'index="grit" .index'])
def test_words_are_indexed_under_the_term_that_is_given(attributes):
    assert parse_inline(f"[gritty]{{{attributes}}}", ENGLISH) == (IndexTerm(("gritty",), "grit"),)
