"""One formula language, on a sheet and in prose."""

import re

import pytest

from publisher import UserError, load_game
from publisher.formula.scope import Scope
from publisher.formula.template import TextTemplate
from publisher.work_budget import WorkBudget
from tests.outlines import in_yaml, outline
from tests.support import ROOT

GAME = "values: {xs: [3, 1, 2], word: 'a_b *c*', class: Eel}"
TABLES = {"tables/t.yaml": "kit: [{name: Rope, load: 2}, {name: Wax, load: 0}, {name: Axe, load: 1}]"}
GIVES = {
    "average(2d6) × 2": "14",
    "percent(chance(4d6dl1, 18), 2)": "1.62%",
    "3d6x10": "3d6×10",
    "average(1d6/2) + average(ceil(d6 / 2)) + average(4dF)": "3.5",
    "[x * 2 for x in xs if x ≥ 2]": "6, 4",
    "[one.name for one in tables.kit if one.load] | join(' & ') | lower": "rope & axe",
    "class == “Eel”": "yes",
    "-2 | signed": "−2",
    "1 + xs | length": "4",
    "tables.kit | sort(attribute='load', reverse=true) | map(attribute='name')": "Rope, Axe, Wax",
    "tables.kit | selectattr('load', 'gt', 0) | sort | last": "Rope",
    "xs | reject('odd') | list": "2",
    "xs | map('signed') | reverse | first": "+2",
    "(7 / 2) | int ~ 'x' ~ none | default('y')": "3xy",
    "'old iron' | title": "Old Iron",
    "3 is odd and 3 is not even and 3 is gt 2 and 3 is not eq(4)": "yes",
    "'a' if 1": "a",
}


@pytest.mark.parametrize("formula", GIVES)
def test_a_formula_gives_the_same_everywhere(formula):
    in_prose = outline(in_yaml(f"Is {{{{ {formula} }}}}.", GAME, **TABLES))[1].strip()
    on_a_sheet = TextTemplate(f"Is {{{{ {formula} }}}}.").evaluate(Scope(load_game("work").names(), WorkBudget()))
    assert in_prose == on_a_sheet == f"Is {GIVES[formula]}."


def test_every_example_in_the_manual_works_in_prose():
    manual = "".join((ROOT / f"docs/{page}.md").read_text(encoding="utf-8") for page in ("tables", "formulas"))
    files = dict(re.findall(r"```yaml\n# (tables/\S+)\n(.*?)```", manual, re.DOTALL))
    rows = re.findall(
        r"(?m)^\| `.*?` \| `(.*?)` \| `(.*?)` \|", manual.partition("| Function |")[2].partition("\n\n")[0]
    )
    text = "\n\n".join(f"Is {{{{ {formula} }}}}" for formula, _ in rows)
    assert outline(in_yaml(text, **files))[1:] == [f"  Is {result}" for _, result in rows]


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("`{{ 'a_b' }}` and {{ '*c* <b>d</b> [e](f)' }}", ["a_b and *c* <b>d</b> [e](f)"]),
        ("{% for x in xs %}\n{{ loop.index }}. {{ x }}-{{ x + 1 }}\n{% endfor %}", ["1. 3–4", "2. 1–2", "3. 2–3"]),
        ("{% for x in xs if x > 1 %}\nP{{ x }}\n{% endfor %}", ["P3", "P2"]),
        ("{% for x in [y for y in xs if y > 5] %}a{% else %}none{% endfor %}", ["none"]),
        ("{% if average(d6) > 4 %}a{% elif 2 in xs %}b{% else %}c{% endif %}", ["b"]),
        ("{% if 0 %}{% set a = 1 %}{% endif %}{% set b = 2d6 %}{{ a | default(b) }}", ["2d6"]),
        ("a {#- note -#} b {%- if 1 -%} c {% endif %}{% raw %}{{ d }}{% endraw %} {{-1}}", ["abc {{ d }} −1"]),
        ("## Tolls {#pay}\n[](#pay)", ["section: Tolls", "  Tolls<#tolls>"]),
    ],
)
def test_tags(text, printed):
    assert [line[2:] for line in outline(in_yaml(text, GAME))[1:]] == printed


@pytest.mark.parametrize(("game", "cure"), [("", "stand-in"), ("book: {values: {level: L}}", "outside the braces")])
def test_a_cell_that_needs_a_character_says_how_to_print_it_in_the_book(game, cure):
    files = in_yaml("{% table moves %}", game) | {
        "tables/t.yaml": "moves: [{name: Blast, text: '{{ level + 1 }} heat'}]"
    }
    with pytest.raises(UserError, match=cure):
        outline(files)
