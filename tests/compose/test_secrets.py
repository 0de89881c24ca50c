"""What is secret, how the GM sees it, and what a players' edition refuses."""

import re

import pytest

import publisher
from publisher.compose.book.composer import BookComposer
from publisher.compose.cache import DocumentCache
from publisher.compose.evaluator import Evaluator
from publisher.compose.packet.rules_excerpt import ReferenceComposer
from publisher.document import prose
from publisher.document.edition import walk_tree
from publisher.formula.scope import Scope
from publisher.locale.conventions import ENGLISH
from publisher.markdown.parser import parse
from publisher.richtext.inline import plain
from publisher.richtext.tree import IndexTerm
from publisher.work_budget import WorkBudget
from tests.build.secret_books import png
from tests.support import write_files
from tests.word import documents


def composed(game):
    composer = BookComposer(game, game.chapters, ())
    return composer.compose(), [warning.message for warning in composer.problems.warnings]


def strings(tree):
    return "".join(part for part in walk_tree(tree) if isinstance(part, str))


def nodes(book, kind):
    return [node for node in walk_tree(book) if isinstance(node, kind)]


def paragraphs(book):
    return [plain(paragraph.text) for paragraph in nodes(book, prose.Paragraph)]


@pytest.fixture
def load(tmp_path):
    def load(files):
        files = files if isinstance(files, dict) else {"weir.md": f"# Weir\n\nOpen.\n\n{files}\n"}
        return publisher.load_game(write_files(tmp_path / "weir", files | {"map.png": png(9)}))

    return load


@pytest.mark.parametrize(
    "files",
    [
        "!!! secret\n    ghost\n\n```ad-secret\nghost\n```\n\nghost\n{: .secret }\n\n{: .secret }\n- ghost",
        '<table><tr><td>A<td><div class="secret">ghost</div></table>\n\n<p class="secret">ghost</p>',
        "::: note\nOpen.\n\n### A {.secret}\nghost\n:::\n\nA[^1]\n\n::: secret\n[^1]: ghost\n:::",
        "| A | [ghost]{.secret} |\n|-|-|\n| B | [ghost]{.secret} |\n\n[[ghost](https://ghost.org)]{.secret}",
        "- [A](#a)\n- [B](#b)\n- [Ghost](#ghost)\n\n## A\n\n[[Ghost]] [](#ghost)\n\n## B\n\n## Ghost {.secret}",
        '<table class="secret"><td><h3>ghost</h3></td><td>ghost</table>\n\n## A {: .secret }\n\nghost',
        "## Part One\n\n## A\n\n## Part Two {.secret}\n\n## Ghost",
        {"weir.md": "Open.\n\n# Ghost {.secret}"},
        {"weir.md": "# Weir [ghost]{.secret}\n\nOpen."},
        {"a.md": "Open.", "ghost.md": "Before.\n\n# Ghost {.secret}"},
        {"a.md": "Open. [](ghost/b.md)", "ghost/index.md": "# A {.secret}", "ghost/b.md": "# Ghost"},
        {"1.md": "# Part One {.secret}", "2.md": "# Ghost", "3.md": "# Part Two\n\nOpen."},
    ],
)
def test_only_the_gm_reads_a_secret(load, files):
    game = load(files)
    gm, players = (strings(composed(edition)[0]).lower() for edition in (game, game.for_players()))
    assert ("ghost" in gm, "secret" in gm, "ghost" in players, "open." in players) == (True, True, False, True)


@pytest.mark.parametrize(
    "text",
    [
        *(
            "::: secrets\nA\n:::",
            "::: secert Title\nA\n:::",
            "::: GM only\nA\n:::",
            ":: secret\nA\n::",
            "{{secrets\nA\n}}",
        ),
        *(
            "> [!gm]\n> A",
            "> [!secrets]\n> A",
            "[!secret]\nA",
            "> [!secret]\n\nA",
            "```ad-secrets\nA\n```",
            "!!! gm\n    A",
        ),
        *("::: secret\nA", "- A\n  ::: secret\n  B\n\nC\n:::", "::: secret\n::: \nA\n:::", "```secret\nA\n```"),
        *("## A {.Secret}", "## A {secret}", "## A {secret=yes}", "[A]{.secrte}", "[A]{.secret", "![A](map.png){.gm}"),
        *("A {.secret}", "[A\n\nB]{.secret}", "A\n\n{.secret}\n\nB", "A\n\n{.secret}", "---\n{.secret}"),
        *('<span class="secret">A</span>', "<secret>A</secret>", '<table><tr class="secret"><td>A</table>'),
        *("## A ![](map.png) {.secret}", '![](map.png "[A]{.secret}")', "{{secret A}}", 'A^[<p class="secret">B</p>]'),
    ],
)
def test_a_slip_is_noticed(text):
    assert any(notice.may_leak for notice in parse(text, ENGLISH, is_manuscript=True).notices)


def test_the_word_alone_is_no_slip():
    text = "## Secret doors {#secret}\n\nA `::: secert`.\n\n::: note GM tips\nA\n:::\n\n> [!tip] Secrets"
    assert parse(text, ENGLISH, is_manuscript=True).notices == []


@pytest.mark.parametrize("files", ["> [!gm]\n> A", {"a.md": "A", "b.md": "---\nsecrets: yes\n---\nB"}])
def test_a_slip_is_a_warning_for_the_gm_and_refused_for_players(load, files):
    game = load(files)
    assert composed(game)[1] or game.book_text.warnings
    with pytest.raises(publisher.UserError, match="does not make"):
        composed(game.for_players())


GAME = {
    "game.yaml": "title: Weir\n",
    "tables/foes.yaml": "foes:\n  - {name: 'Eel [ghost]{.secret}', text: 'Bites [ghost]{.secret}.'}\n",
    "book/1.yaml": """
title: Rules [ghost]{.secret}
sections:
  - {title: "Fights [ghost]{.secret}", text: "Open.\\n\\n::: secret\\nghost\\n:::\\n\\n{% table foes %}"}
  - {title: Ghost, secret: yes, text: ghost}
  - {title: Ghost two, style: secret, text: ghost}
  - {for_each: foe in tables.foes, title: "{{ foe.name }}", text: "{{ upper(foe.text) }} {{ foe.id }}"}
""",
    "book/2.yaml": "{title: Ghost three, secret: yes, sections: [{title: Ghost four, text: ghost}]}",
}


def test_yaml_has_secrets_too_and_no_sheet_quotes_one(load):
    game = load(GAME)
    evaluator = Evaluator(DocumentCache(game), Scope(game.names(), WorkBudget()))
    excerpts = ReferenceComposer(game, (), "Rules", "").reference_for(evaluator)
    for public in (composed(game.for_players())[0], excerpts):
        assert "ghost" not in strings(public).lower()
        assert {"Open.", "BITES. eel"} <= set(paragraphs(public))
    assert "BITES [Secret: GHOST]. eel" in paragraphs(composed(game)[0])
    assert plain(evaluator.cache.inline(game.tables["foes"][0]["text"].render(evaluator.scope), None)) == "Bites."
    assert publisher.roll_on("foes", game).results[0]["text"] == "Bites [Secret: ghost]."


def test_a_table_in_a_secret_takes_no_number_from_the_index(load):
    text = "::: secret\n{% table foes %}\n:::\n\n{% table foes %}"
    game = load({"game.yaml": "title: Weir", "tables/foes.yaml": "foes: ['[Eel]{.index}']", "book/1.md": text})
    assert [term.anchor for term in nodes(composed(game.for_players())[0], IndexTerm)] == ["the term Eel 0"]


def test_a_slip_in_a_cell_is_refused_for_players(load):
    game = load(GAME | {"tables/foes.yaml": "foes:\n  - {name: Eel, text: '[ghost]{.secrets}'}\n"})
    with pytest.raises(publisher.UserError, match="does not make"):
        composed(game.for_players())


def test_each_kind_of_box_has_its_role_and_a_secret_its_label(load):
    boxes = "{{descriptive\nA\n}}\n\n> [!read-aloud]\n> A\n\n> [!secret]\n> A\n\n::: handout Letter\nA\n:::"
    book, warnings = composed(load(f"{boxes}\n\n## Crypt {{.secret}}\n\n![Map](map.png){{.secret}}"))
    assert [(box.role, box.title) for box in nodes(book, prose.Aside)] == [
        ("read-aloud", ""), ("read-aloud", ""), ("secret", "Secret"), ("handout", "Handout: Letter"),
    ]  # fmt: skip
    assert [section.badge for section in nodes(book, prose.Section) if section.title] == ["Secret"]
    assert ([plain(figure.caption) for figure in nodes(book, prose.Figure)], warnings) == (["Secret: Map"], [])


def test_a_room_quotes_stats_from_the_bestiary(load):
    game = load(
        "[Eel]{.stats}, [two rats]{stats=rat}, [Ghost]{.stats}, [Mud]{.stats}\n\n"
        "::: statblock Eel\n| HP | AC |\n|-|-|\n| 4 | 12 |\n\n**Bite** d6 [and rot]{.secret}\n\nSlimy.\n:::\n\n"
        "## Rat\n\n**HP** 1\n\n## Mud\n\nWet.\n\n## Ghost {.secret}\n\n**HP** 9"
    )
    (gm, warnings), (players, _) = composed(game), composed(game.for_players())
    gm_line, players_line = (paragraphs(book)[1].replace("\xa0", " ") for book in (gm, players))
    assert gm_line == "Eel (HP 4 · AC 12 · Bite d6 [Secret: and rot]), two rats (HP 1), Ghost (HP 9), Mud"
    assert players_line == "Eel (HP 4 · AC 12 · Bite d6), two rats (HP 1), Ghost, Mud"
    assert warnings == ["“Mud” has no stats to print here."]


def words_for_players(game):
    page = publisher.render_book(game, format="html", audience="players").data.decode()
    return set(re.findall(r"\b(?:Open|Hidden)_\w+", page))


def test_an_embed_brings_no_secret_with_it(load):
    notes = "## Top\nOpen_a [Hidden_a]{.secret}\n\n## Under {.secret}\n### Inner\nHidden_b\n"
    text = "# Weir\n\n![[Notes#Top]]\n\n![[Notes#Inner]]\n\n![[Plot]]\n"
    files = {
        "game.yaml": "title: Weir",
        "book/1.md": text,
        "Notes.md": notes,
        "Plot.md": "---\nsecret: yes\n---\nHidden_c",
    }
    assert words_for_players(game := load(files)) == {"Open_a"}
    assert {"Hidden_b", "Hidden_c"} <= set(paragraphs(composed(game)[0]))


def test_a_table_made_of_sections_has_no_secret_row_or_column(load):
    beast = "### {}\n**HP:** 3\n\nHidden_a\n{{.secret}}\n\n"
    beast += "::: secret\n- Hidden_b\n- Hidden_c\n:::\n\n#### Plan {{.secret}}\nHidden_d\n\n"
    beasts = "".join(map(beast.format, ["Open_a", "Open_b", "Hidden_e {.secret}"]))
    game = load(
        {"game.yaml": "title: Weir", "book/1.md": f"# Weir\n\n{{% table tables.beasts %}}\n\n## Beasts\n\n{beasts}"}
    )
    assert words_for_players(game) == {"Open_a", "Open_b"}


def test_a_word_style_makes_a_secret_and_one_that_only_looks_like_it_is_refused(load):
    def in_word(*body):
        styles = "".join(map(documents.style, ["Secret", "GM Only"]))
        return load({"weir.docx": documents.docx(documents.paragraph("Open_a"), *body, styles=styles)})

    assert words_for_players(in_word(documents.paragraph("Hidden_a", style="Secret"))) == {"Open_a"}
    in_a_run = documents.paragraph(documents.run("Hidden_a", '<w:rStyle w:val="Secret"/>'))
    for slip in (in_a_run, documents.paragraph("Hidden_a", style="GM Only")):
        with pytest.raises(publisher.UserError, match="style"):
            words_for_players(in_word(slip))
