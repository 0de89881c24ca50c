"""Google Docs' export, stat block fences, embedded notes and SUMMARY.md."""

from base64 import b64encode

import pytest

from publisher import UserError, limits, list_tables, load_manuscript
from publisher.compose.book.composer import BookComposer
from publisher.document import prose
from tests.outlines import composed, lines, said
from tests.support import write_files
from tests.word.documents import png

EXPORT = f"""# **The Mill** {{#the-mill}}

[**1\\. Race\t2**](#1.-race)

[Who, me? (Part 2\\)\t3](#who,-me?-\\(part-2\\))

#

## **1\\. Race** {{#1.-race}}

See [the miller](#who,-me?-\\(part-2\\))\\!

![][image1]

## Who, me? (Part 2\\) {{#who,-me?-(part-2)}}

Flour.

[image1]: <data:image/png;base64,{b64encode(png()).decode()}>
"""


@pytest.mark.parametrize("files", [{"a.md": EXPORT}, {"game.yaml": "title: The Mill", "book/a.md": EXPORT}])
def test_a_google_docs_export_is_a_clean_book_with_its_picture(files):
    book, warnings = composed(files)
    assert [line.partition(": ")[2] or line for line in lines(book.blocks)] == [
        *("> 1. Race", "> Who, me? (Part 2)", "1. Race", "  See the miller<#who_me_part_2>!", "  figure a.md"),
        *("Who, me? (Part 2)", "  Flour."),
    ]
    assert not warnings


def test_a_damaged_picture_in_an_address_is_named():
    _, [(line, message)] = composed("Words.\n\n![](data:image/png;base64,AAAA)")
    assert line == 3 and "damaged" in message


def test_a_statblock_fence_prints_every_field():
    book, warnings = composed("""```statblock
layout: Basic 5e Layout
name: Bog Newt
size: Small
type: beast
"ac": !!int "12"
stats: [8, 14, 10, 2, 11, 4]
speed: 20 ft. %% a secret %%
saves:
  - dex: 4
odd_habit: [hums, sulks]
actions:
  - name: Lick
    desc: "The target is _sticky_."
    reach: 10
```""")
    assert lines(book.blocks) == [
        *("statblock: Bog Newt", "  _Small, beast_", "  *Speed.* 20 ft.", "  *Saves.* Dex +4"),
        *("  *Odd habit.* hums, sulks", "  *Actions*", "  _*Lick.*_ The target is _sticky_. Reach 10"),
    ]
    [box] = [block for block in book.blocks if isinstance(block, prose.Aside)]
    stats = " ".join(f"{stat.label} {said(stat.value)}" for stat in box.stats)
    assert (stats, warnings) == ("AC 12 STR 8 DEX 14 CON 10 INT 2 WIS 11 CHA 4", [])


def test_a_statblock_in_a_game_may_have_formulas():
    fence = '```statblock\nname: {{ beast }}\ndiet: "eels\\ufdd07\\ufdd1"\n```'
    book, _ = composed({"game.yaml": "title: Trial\nvalues: {beast: Newt}", "book/1.md": fence})
    assert [line.strip() for line in lines(book.blocks)][-2:] == ["statblock: Newt", "*Diet.* eels"]


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("name: a: Newt", "as typed"),
        ("a: &b [Newt]\nc: *b", "as typed"),
        (f"Newt: {'[' * 99}{']' * 99}", "as typed"),
        ("monster: Newt", "bestiary"),
    ],
)
def test_a_statblock_that_cannot_be_set_whole_is_named(typed, named):
    book, [(_, message)] = composed(f"```statblock\n{typed}\n```")
    assert named in message and "Newt" in "".join(lines(book.blocks))


RULES = """# Rules

Unwanted.[^2]

## Swimming

Roll to float.[^1] %% secret %%

### Currents

| d4 | Pull |
|---|---|
| 1-2 | Weak |
| 3-4 | Strong |

## Climbing

Hold on. ^grip

[^1]: Eels cannot.
[^2]: Unwanted.
"""


def with_embeds(text, **notes):
    """The outline and the warnings of a book of one file, which has other notes in a folder beside it."""
    write_files("vault", {"Night.md": text} | {f"notes/{name}.md": note for name, note in notes.items()})
    game = load_manuscript("vault/Night.md")
    book = (composer := BookComposer(game, game.chapters, ())).compose()
    return lines(book.blocks), [f"{each.place} {each.message}" for each in composer.problems.warnings]


def test_an_embedded_section_prints_in_place_with_its_own_notes_and_tables():
    outline, warnings = with_embeds("First.[^1]\n\n![[Rules#Swimming]]\n\nLast.\n\n[^1]: Mine.", Rules=RULES)
    assert outline == [
        *("First.^1^<#the note 1>", "note 1", "  Mine.", "subsection: Swimming", "Roll to float.^2^<#the note 2>"),
        *(
            "subsection: Currents",
            "table",
            "d4 | Pull",
            "1–2 | Weak",
            "3–4 | Strong",
            "note 2",
            "  Eels cannot.",
            "Last.",
        ),
    ]
    assert not warnings
    assert [(table.id, table.die) for table in list_tables("vault/Night.md")] == [("currents", "d4")]


def test_a_block_is_embedded_in_a_box_but_not_from_a_comment():
    assert with_embeds("> ![[rules#^grip]]\n\n%% ![[Rules]] %%", Rules=RULES) == (["aside:", "  Hold on."], [])


@pytest.mark.parametrize(
    ("note", "named"),
    [
        ("Once. ![[A]]", "notes/A.md:1 “A” is embedded within itself"),
        ("---\ndraft: true\n---\nsecret", "Night.md:1 “A.md” is marked as unpublished"),
        ("![[A#Nothing]]", "no heading or block “Nothing”"),
        ("![[../../Outside]]", "leads to nothing"),
        ("![[Linked]]", "link to outside"),
    ],
)
def test_an_embed_that_cannot_print_is_named(note, named, tmp_path):
    write_files(".", {"Outside.md": "secret", "vault/notes/A.md": ""})
    (tmp_path / "vault" / "Linked.md").symlink_to(tmp_path / "Outside.md")
    outline, [warning] = with_embeds("![[A]]", A=note)
    assert named in warning and "secret" not in "".join(outline)


def test_a_flood_of_embeds_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "EMBEDS", 50)
    with pytest.raises(UserError, match="more than 50 times"):
        with_embeds("![[A]] " * 9, A="![[B]] " * 9, B="Words.")


def test_a_summary_orders_and_nests_the_files_and_does_not_print():
    summary = "# Summary\n\n- [Start](z.md)\n- [Folk](<my folk.md>)\n  - [Otters](more/o.md)\n- [Lost](lost.md)\n"
    book, warnings = composed(
        {"SUMMARY.md": summary, "z.md": "# Start\nz", "my folk.md": "# Folk\nf", "more/o.md": "o", "a.md": "# Odd\na"}
    )
    assert [line for line in lines(book.blocks) if ":" in line] == [
        *("chapter: Start", "chapter: Folk", "  section: Otters", "chapter: Odd")
    ]
    assert [(line, message.split("”")[0][-4:]) for line, message in warnings] == [(6, "Lost"), (1, "a.md")]


def test_a_summary_that_lists_no_file_is_a_chapter():
    book, _ = composed({"SUMMARY.md": "# Summary\nRoll high.", "a.md": "# A\na"})
    assert "  Roll high." in lines(book.blocks)
