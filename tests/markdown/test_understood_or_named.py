"""Whatever an author wrote is understood, or printed as typed and named, or left out because its tool hides it."""

import html
import re
from pathlib import Path

import pytest

from publisher import load_game, load_manuscript, render_book
from tests.build.sample_books import png
from tests.outlines import composed, in_yaml, lines, outline
from tests.support import run, write_files


def printed(files):
    """The words of a manuscript's web page, and its warnings as (line, message and cure)."""
    folder = write_files("work", {"rules.md": files} if isinstance(files, str) else files)
    game = load_game(folder) if (folder / "game.yaml").exists() else load_manuscript(folder)
    book = render_book(game, format="html")
    page = re.sub(r"(?s)<(style|script)\b.*?</\1>", "", book.data.decode())
    words = " ".join(html.unescape(re.sub(r"<[^<>]*>", "", page)).split())
    warnings = dict.fromkeys([*game.warnings, *book.warnings])
    return words, [(warning.place.line, f"{warning.message} {warning.cure}") for warning in warnings]


COMMENTS = [
    "Shut.%% SECRET %%",
    "Shut.%%SECRET\n\nSECRET%%",
    "Shut.\n%%\nSECRET\n%%",
    "(Shut.%%SECRET%%)",
    "Shut.<!--SECRET-->",
    "``a ` b`` Shut. %%SECRET%% `c`",
    "- `a\n- Shut. <!-- SECRET --> b`",
    "```ad-note\nShut. %%SECRET%%\n```",
    "> ````ad-note\n> Shut. <!-- SECRET -->\n> ````",
    "Shut. {% comment %}SECRET{% endcomment %}",
    "Shut. {::comment}SECRET{:/}",
    "Shut. {# SECRET #} {/* SECRET */} {{/* SECRET */}} {>> SECRET <<}",
    "Shut.\n\n[//]: # (SECRET)\n[comment]: <> (SECRET)",
    "Shut.\n[//]: # (The SECRET (all of it) is out)",
    "Shut. %% see[^gm] %%\n\n[^gm]: SECRET",
    "## Shut. %%SECRET%%",
    "![Shut. %%SECRET%%](map.png)",
]
HIDDEN = [
    "{% if site.gm %}SECRET{% endif %}",
    "{%- unless page.public -%}\nSECRET {% if a %}SECRET{% endif %} SECRET\n{% else %}SECRET{%- endunless -%}",
    "{% for room in site.rooms %}\n- SECRET\n{% endfor %}",
    "{% capture answer %}SECRET{% endcapture %}",
    "{% case x %}{% when 1 %}SECRET{% endcase %}",
    "<div hidden>\n<div>SECRET</div>\n\nSECRET\n</div>",
    '<span style="color: red; display: none">SECRET\n\nSECRET</span>',
    '<p class="d-none">SECRET</p>',
    "<template>SECRET</template>",
    "SECRET[^a]\n{: .d-none }\n\n[^a]: SECRET",
    "::: {.content-hidden}\nSECRET\n\n::: note\nSECRET\n:::\nSECRET\n:::",
    "[SECRET]{.hidden}",
    "{{note,display:none\nSECRET\n}}",
    "{{< comment >}}\nSECRET\n{{< /comment >}}",
    "![SECRET](map.png){.hidden}",
    "*[HP]: SECRET",
    "<%*\nconst killer = 'SECRET';\n%>",
    "{% set answer %}SECRET{% endset %}",
    'SECRET\n{: style="display: none" }',
    "##### SECRET\n{display:none}",
    "<ul><li hidden>SECRET</ul>",
    "<?php echo 'SECRET'; ?>",
]


def between_paragraphs(text):
    return {"rules.md": f"# Weir\n\nFirst.\n\n{text}\n\nSecond.\n\nThird.%%SECRET%%\n\nLast.", "map.png": png(90, 90)}


@pytest.mark.parametrize("text", COMMENTS)
def test_a_comment_never_prints_and_takes_nothing_with_it(text):
    words, warnings = printed(between_paragraphs(text))
    assert re.search(r"First\..*Shut\..*Second\. ?Third\. ?Last\.", words)
    assert ("SECRET" in words, warnings) == (False, [])


@pytest.mark.parametrize("text", HIDDEN)
def test_what_a_site_would_hide_is_left_out_and_named(text):
    words, warnings = printed(between_paragraphs(text))
    assert re.search(r"First\. ?Second\. ?Third\. ?Last\.", words)
    assert "SECRET" not in words
    assert [line in (5, 6) and "left out" in message for line, message in warnings] == [True]


@pytest.mark.parametrize("opener", ["%%", "Shut.%%", "<!--", "<div hidden>", "<style>\n</style><style>"])
def test_what_is_never_closed_hides_the_rest_and_says_so(opener):
    words, warnings = printed(f"# Weir\n\nFirst.\n\n{opener} SECRET\n\nSECRET")
    assert ("First." in words, "SECRET" in words, "never closed" in warnings[-1][1]) == (True, False, True)


@pytest.mark.parametrize("front", ["published: no", "dg-publish: false", "publish: false", "draft: true"])
def test_a_page_that_its_site_withholds_is_left_out_and_named(front):
    words, warnings = printed({"a.md": "Open.", "b.md": f"---\n{front}\n---\nSECRET", "_drafts/c.md": "SECRET"})
    assert ("SECRET" in words, ["b.md" in message for _, message in warnings]) == (False, [True])


def test_what_a_jekyll_site_excludes_is_left_out_and_named():
    files = {"_config.yml": "exclude: [gm-*.md, private/]\ncollections: {rules: {output: true}}", "a.md": "Open."}
    files |= {"_rules/b.md": "Also open."} | dict.fromkeys(
        ["gm-plot.md", "private/c.md", "_notes.md", "_gm/d.md"], "SECRET"
    )
    words, warnings = printed(files)
    assert ("Also open." in words, "SECRET" in words, len(warnings)) == (True, False, 4)


@pytest.mark.parametrize("text", ['<div class="gm">SECRET</div>', "{{gm\nSECRET\n}}"])
def test_what_the_files_own_style_sheet_hides_is_left_out(text):
    words, _ = printed(f"<style>.gm {{ color: red; display: none }}</style>\n\nOpen.\n\n{text}")
    assert ("Open." in words, "SECRET" in words) == (True, False)


AS_TYPED = {
    "Damage is $2d6 + \\frac{L_1}{a*b*c}$.": "maths",
    "$$ HP = 10 \\times L $$": "maths",
    "Roll :df_d20: now.": "emoji",
    ":-: Centred": "align",
    "He has $[hp + 2] left.": "variable",
    "Dear {{Name}}, you owe {{amount owed}} gold.": "tag",
    "See {{ page.missing }}.": "tag",
    "Use {% if x %} here.": "tag",
    "Here <!-- never closed": "comment",
    "Made on <%tp.date.now()%>.": "template",
    "[Cost]: 1d6/day": "address",
    "[[|Deceit]]": "link",
    "/// note": "another tool",
    "It is ^^important^^.": "another tool",
    "level:: 3": "Dataview",
    "Pay up.[^7]": "note",
    "See [the rules][basic].": "never given",
    "![A map](old map)": "cannot be read",
    "[the rules](rules.md": "cannot be read",
    "See [[Combat": "link",
    "[!tip] Run": "callout",
    "[Warning]: bees": "address",
    "[Goblin]: Small (HP 3)": "address",
    ":::": "box",
    "}}": "never opened",
    "!!! note": "box",
    "Goblin {hp=4} waits.": "attribute",
    "Then \\vspace{2em} rest.": "LaTeX",
    "H~2~O": "subscript",
    "The {++new++} rule.": "tracked change",
    "Cast {@spell fog}.": "another program",
    "[b]Run[/b]": "forum",
    "The killer is ||the cook||.": "spoiler",
    "**Range: **ten feet": "bold",
    "+=====+=====+": "table",
    "import Tabs from 'tabs'": "code for a site",
}


@pytest.mark.parametrize("text", AS_TYPED)
def test_syntax_that_is_not_understood_prints_as_typed_and_is_named_once(text):
    words, warnings = printed(f"# Weir\n\nFirst.\n\n{text}\n\nThen.\n\n{text}")
    assert words.replace("‘", "'").replace("’", "'").count(text) == 2
    assert [(line, AS_TYPED[text] in message) for line, message in warnings] == [(5, True)]


@pytest.mark.parametrize(
    ("text", "kept", "named"),
    [
        ("```dataview\nLIST FROM #eels\n```", "LIST FROM #eels", "“dataview” block"),
        ("```{note} Eels\nBite.\n```", "Eels Bite.", "“{note} Eels” block"),
        ("```\nnever closed", "never closed", "never closed"),
        ("It has `= this.hp` left.", "= this.hp", "plug-in"),
        ("| Kin | Arms |\n|--|--|\n| ^^ | Knife |", "^^", "merged"),
        ("100%% sure", "100%% sure", "never closed"),
        ("It is 50%% likely.\n\nOr 60%% at night.", "at night", "opens a comment"),
        ("---\ngm_note: eels\n---", "gm_note: eels", "front matter"),
        ("<ol reversed><li>Eels</ol>", "Eels", "“reversed” does nothing"),
        ("[^b]: Uncited.", "Uncited.", "Nothing cites"),
        ("<del>Old\n\nrule</del>", "rule", "style ends"),
        ("<Tabs>Eels</Tabs>", "Eels", "<Tabs>"),
        ("{% hint style='info' %}\nEels\n{% endhint %}", "Eels", "hint"),
        ("## Arms {rows=3}", "Arms", "“rows=3” does nothing"),
        ("## Arms {strat=page}", "Arms", "Did you mean “start”?"),
        ("## Arms {start=pgae}", "Arms", "Choose from: column, top, page"),
        ("> ## Arms {fit=page}", "Arms", "“fit=page” does nothing"),
        ("Eels.\n{: .text-delta }", "Eels.", "“text-delta” does nothing"),
        ("| a | b |\n| c | d |\n{fold=9}", "d", "from 1 to 6"),
        ("| a | b |\n| c | d |\n{.wdie}", "d", "Did you mean “wide”?"),
        ("::: statblok\nEel\n:::", "Eel", "Did you mean “statblock”?"),
        ("> [!trap] Pit\n> Deep.", "Pit", "“trap” does nothing"),
        ("![Map](map.png){width=huge}", "Map", "a length"),
        ("![Map](map.png){.rigth}", "Map", "Did you mean “right”?"),
        ("[Eels]{.smallcaps} bite.", "Eels bite.", "“smallcaps” does nothing"),
        ('<span style="color:red">Eels</span>', "Eels", "“color:red”, is not applied"),
        ("{{pen,color:red Eels}}\n\\page", "Eels", "“color:red”, is not applied"),
        ("[a]: https://example.org/1\n[a]: https://example.org/2\n\n[Eels][a]", "Eels", "another address"),
    ],
)
@pytest.mark.usefixtures("few_trials")
def test_an_attribute_or_a_fence_that_does_nothing_is_named(text, kept, named):
    words, warnings = printed({"rules.md": f"# Weir\n\nFirst.\n\n{text}", "map.png": png(900, 900)})
    assert kept in words
    assert [line >= 5 and named in message for line, message in warnings] == [True]
    run("check", "work", "--strict", status=1)


ORDINARY = """
A room costs $5, a horse $40 and a boat $1,200. Inns are cheap ($), fair ($$) or dear ($$$).
Ale is 2$ or 3$/jug.
Prices run $5-$10, or US$7 and CA$9. Roll at 10:30:15, at odds of 2:1: no more. Note:see below: now.
Damage = STR*DEX*LVL, or 2*3*4, or (STR+2)*LVL*2, or 50%*2*HD. Swords** and axes** need two hands.
If HP < 5 and AC > 3, or STR<DEX, write <your name> on [the sheet] (or not).
Tick [ ][ ][x] and {brace} a set {1, 2, 3}.
It is ~5 ft to ~10 ft, 50% to 75%, and/or either\\or, at C:\\games.
Wait... what?! Really!!! A || B, x == y, 2^3 and a_b_c.
Stress: [[ ]] [[ ]]. Light (*), Cure (*), Troll (**), Wight (**). I saved _____, but (_____) left.
Ale $5, wine 10$, if a==b and c==d.
Write to gm@example.org about #loot & more; see https://example.org/a:b:c?x=1 :) Stat {hp:10}.
"""


def test_ordinary_prose_prints_whole_and_sets_nothing_off():
    words, warnings = printed(f"# Weir\n{ORDINARY}\n\\page\n\nMore.")
    assert " ".join(ORDINARY.split()).replace("...", "…") in words
    assert warnings == []


def test_what_is_escaped_or_in_code_or_raw_is_not_named():
    text = "\\$x^2$ `{{ a }}` \\:smile: {% raw %}{{ b }} {% if c %}d{% endif %}{% endraw %}\n\n```yaml\na: %%b%%\n```"
    words, warnings = printed(f"# Weir\n\n{text}")
    assert all(typed in words for typed in ("$x^2$ {{ a }} :smile: {{ b }} {% if c %}d{% endif %}", "a: %%b%%"))
    assert warnings == []


UNDERSTOOD = {
    "*Fireball*s and *damage is str*dex a turn*, **a*b*c**": ["_Fireball_s and _damage is str*dex a turn_, *a*b*c*"],
    "+ 2 if flanking\n- 1 if prone\n- d4 if blind": ["+ 2 if flanking", "– 1 if prone", "– d4 if blind"],
    "Roll a d6\n- 1 in the dark": ["Roll a d6", "– 1 in the dark"],
    "- 2 torches\n- 1 rope\n\nOr:\n\n+ 2 torches\n+ Rope": ["- 2 torches", "- 1 rope", "Or:", "- 2 torches", "- Rope"],
    ">10 you succeed\n\n>= 15 you excel": [">10 you succeed", ">= 15 you excel"],
    "Roll 2d6\n+ STR\n- Armour": ["Roll 2d6", "+ STR", "– Armour"],
    '<ol><li value="7">a<li>b<li value="10">c</ol>': ["7. a", "8. b", "10. c"],
    "Roll `dice: 9d10+9|render`.": ["Roll 9d10+9."],
    "Eels.\n::::\nToads.\n\\page": ["Eels.", "Toads.", "(page)"],
    "Range\n~ 30 feet": ["Range ~ 30 feet"],
    "!!! IMPORTANT keep out": ["!!! IMPORTANT keep out"],
    "!!! Keep well out\n    Bees.": ["aside: Keep well out", "  Bees."],
    "::: Note to self\nBees.\n:::": ["aside: Note to self", "  Bees."],
    "::: Hidden stair\nBees.\n:::": ["aside: Hidden stair", "  Bees."],
    '::: {.callout-tip title="Run"}\nBees.\n:::': ["aside: Run", "  Bees."],
    "> [!lore]\n> Bees.": ["aside: Lore", "  Bees."],
    "<pre>\n+--+\n|*a* &lt;\n\n+--+</pre>After": ["verbatim: +--+\n|*a* <\n\n+--+", "After"],
    "See [it][s].\n\n[s]:\n  https://example.org\n  'A title'": ["See it<https://example.org>."],
    "[Boss]: Old Tom\n[hp]: 4\n\n$[Boss] has $[hp].\n\n{{pageNumber $[HB_pageNumber]}}": ["Old Tom has 4."],
    "| a | b |\n| -10% | -20% |": ["table", "a | b", "−10% | −20%"],
    "A[^1]\n\n[^1]: Of a.\n\nB[^1]\n\n[^1]: Of b.\n\nC[^1]": [
        *("A^1^<#the note 1>", "note 1", "  Of a."),
        *("B^2^<#the note 2>", "note 2", "  Of b.", "C^2^<#the note 2>"),
    ],
}


@pytest.mark.parametrize("text", UNDERSTOOD)
def test_no_word_or_sign_is_lost(text):
    book, warnings = composed(text)
    assert (lines(book.blocks), warnings) == (UNDERSTOOD[text], [])


def test_widths_do_not_cost_a_table_its_heads():
    book, warnings = composed("| Kin | Arms |\n|:- 10% -:|:-90%--:|\n| Elf | Bow |")
    assert lines(book.blocks) == ["table", "Kin | Arms", "Elf | Bow"]
    assert (book.blocks[-1].columns[0].head, ["width:10%" in message for _, message in warnings]) == ("Kin", [True])


@pytest.mark.parametrize("heading", ["The Weir (Part 1)\n---", "St. Anne, Jr.\n-------------", "Two\nlines\n==="])
def test_an_underlined_heading_is_one_however_it_ends(heading):
    *words, _ = heading.split("\n")
    assert outline(f"## A\nx\n\n{heading}\n\ny")[-2] == f"chapter: {' '.join(words)}"


@pytest.mark.parametrize(
    "section", ["\n# Eel\n\nHP: 4\n\nIt lurks.\n", "# Eel\nHP: 4", "\nHP: 4\n\n# Eel\n", "# Eel\n\n- HP: 4\n"]
)
def test_a_first_section_between_two_rules_prints(section):
    words, warnings = printed(f"---\n{section}\n\n---\n\n# Toad\n\nIt sits.")
    assert (all(word in words for word in ("Eel", "HP: 4", "Toad")), warnings) == (True, [])


@pytest.mark.parametrize(
    ("front", "line", "named"),
    [
        ("title: Eels\ntags: [a, b", 3, "cannot be read whole"),
        ("HP: 4\nIt lurks under the weir.\n\nIt bites.", 3, "so they print"),
        ("title: Eels\nblurb: They lurk under the weir.", 3, "“blurb”"),
        ("attacks:\n  - name: Bite\n    text: It holds on hard.", 3, "“attacks”"),
        ("titel: Eels", 2, "Did you mean `title`?"),
        ("fit: pgae", 2, "Choose from: page, spread."),
        ("order: first", 2, "a number"),
        ("paper: a5", 2, "first file"),
        ("subtitle: Wet", 2, "“subtitle”"),
    ],
)
def test_front_matter_that_does_nothing_is_named(front, line, named):
    _, warnings = printed({"index.md": "# Weir\nx", "z.md": f"---\n{front}\n---\nWords."})
    assert [(number, named in message) for number, message in warnings] == [(line, True)]


@pytest.mark.parametrize(
    "front",
    [
        "---\nlayout: page\ntags: [wet and cold things]\ndate: 4 May 2020 10:00\nhp: 4\n---",
        "---\n# A note for editors\n\nlayout: home\n---",
        "---\n---",
        "---\ndescription: All about the eels.\n---\n{{ page.description }}",
        '+++\nweight = 2\n[extra]\nkind = "fish"\n+++',
    ],
)
def test_a_sites_own_front_matter_is_passed_over(front):
    words, warnings = printed({"index.md": "# Weir\nx", "z.md": f"{front}\nWords."})
    assert (re.search("layout|editors|weight|---", words), warnings) == (None, [])


@pytest.mark.parametrize(
    ("link", "target"),
    [("[a](z.md?id=scars)", "scars"), ("[a](z.md#scars#)", "scars"), ("[a][z]\n\n[z]: {% link z.md %}#scars", "scars")],
)
def test_a_link_finds_its_anchor(link, target):
    book, warnings = composed({"index.md": f"# Eels\n\n{link}", "z.md": "# Last\nx\n## Scars\nx"})
    assert (lines(book.blocks)[0], warnings) == (f"a<#{target}>", [])


@pytest.mark.parametrize("address", ["z.md#wounds", "z.md?id=wounds", "z/#wounds", "z.md#^wounds"])
def test_a_link_whose_anchor_is_missing_is_named_and_gives_no_page(address):
    book, warnings = composed({"index.md": f"# Eels\n\n[a]({address})", "z.md": "# Last\nx"})
    assert (lines(book.blocks)[0], ["wounds" in message for _, message in warnings]) == ("a", [True])


@pytest.mark.parametrize("prefix", ["", "book/"])
def test_every_chapter_is_read_or_named(prefix):
    files = {f"{prefix}a.md": "First.", f"{prefix}~Appendix.md": "Last.", f"{prefix}~$a.md": "Lock."}
    write_files("elsewhere", {"b.md": "Outside."})
    write_files("work", files | ({"game.yaml": "title: T"} if prefix else {}))
    Path(f"work/{prefix}more").symlink_to(Path("elsewhere").resolve())
    words, warnings = printed({})
    assert [word in words for word in ("First.", "Last.", "Lock.", "Outside.")] == [True, True, False, False]
    assert ["“more”" in message for _, message in warnings] == [True]


def test_each_kind_is_named_once_in_each_file_of_a_game():
    chapter = "title: A\ntext: 'Roll :d20: now.'\nsections: [{title: B, text: 'Roll :d6: now.'}]"
    _, warnings = printed({"game.yaml": "title: T", "book/1.yaml": chapter, "book/2.md": "x\n\nRoll :d8: now."})
    assert [line for line, _ in warnings] == [2, 3]


def test_cells_and_sheets_are_held_to_the_same_rule():
    files = in_yaml("{% table gear %}") | {
        "tables/t.yaml": "gear:\n  - {name: Rope, text: 'Long <span hidden>SECRET</span>'}",
        "sheet.yaml": "panels:\n\n  - entries: [{text: 'Rest {.big}'}]",
        "character.yaml": "steps: [{pick: name, from: tables.gear}]",
    }
    words, warnings = printed(files)
    assert ("SECRET" in words, sorted(line for line, _ in warnings)) == (False, [2, 3])


def test_a_flood_of_warnings_says_that_there_are_more():
    write_files("work", {f"{number}.md": "Roll :d20:." for number in range(120)})
    assert "More than 100 warnings" in run("book", "work", "--format", "html").stderr


def test_a_table_that_is_drawn_with_a_narrow_first_column_is_named():
    words, warnings = printed("# Fen\n\nd2 Find\n-- ------\n1  Eel\n2  Boot\n")
    assert ("Boot" in words, ["prints as plain words" in message for _, message in warnings]) == (True, [True])


def test_a_heading_with_a_no_break_space_after_its_signs_is_named():
    _, warnings = printed("# Weir\n\n##\xa0Eels\n\nThey bite.")
    assert [(line, "a heading" in message) for line, message in warnings] == [(3, True)]
