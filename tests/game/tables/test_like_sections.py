"""Folders of like files and runs of like sections as tables, what YAML adds to them, and the items that they give."""

import json
import random
from pathlib import Path

import pytest

import publisher
from tests.game.tables.helpers import TRIALS, faces, markdown, summary
from tests.support import ROOT, characters, run, write_files

MILLER = "# Miller\n\nDusty.\n\n**Grit:** 2 · **Die:** d6\n\n## Names\n\nAl, Bo, Cy\n\n## Gear\n\n- Sack\n"
SMITH = "# Smith\n\n> Sooty.\n\n**Grit** 3\n\n## Names\n\nDi, Ed\n\n## Gear\n\n- Tongs\n- Rope (50 ft)\n"
TRADES = {
    "book/2-trades/miller.md": MILLER,
    "book/2-trades/smith.md": SMITH,
    "book/2-trades/index.md": "# Jobs\n\nA.\n",
}
WARES = "# Wares\n\n" + markdown("Item|Load|Notes / Rope|2|Long. / Lamp|1|Bright.") + "\n"


def game_with(files, *steps, folder="g"):
    steps = "".join(f"- {step}\n" for step in ("{let: name, be: \"'X'\"}", *steps))
    return write_files(folder, {"game.yaml": "title: T", "character.yaml": f"steps:\n{steps}", **files})


def value(files, formula):
    return characters("--game", game_with(files, f'{{let: it_is, be: "{formula}"}}'), "--count", 1)[0]["it_is"]


def errors(files, *steps):
    return run("pregens", "--game", game_with(files, *steps), "--format", "json", status=1).stderr


def test_a_folder_has_a_row_for_each_file_with_its_labels_and_lists_as_columns():
    parts = "[tables.trades, tables.jobs.text, sum(tables.trades.grit), tables.trades.miller.die, tables.trades.names]"
    assert value(TRADES, f"join({parts})") == "Miller, Smith, Dusty., Sooty., 5, d6, Al, Bo, Cy, Di, Ed"


def test_front_matter_gives_columns_and_is_warned_of_only_while_unused():
    keys = "layout: page\nlore: It grows by old walls\nuses: [tea, dye]\nnested: [{a: 1}]"
    prices = {"rue": 2, "woad": 3}
    files = {f"book/herbs/{name}.md": f"---\nprice: {price}\n{keys}\n---\nA.\n" for name, price in prices.items()}
    assert "do not print" in run("book", "--game", game_with(files), "--format", "html").stderr
    assert value(files, "sum(tables.herbs.price) ~ tables.herbs.woad.uses[1]") == "5dye"
    assert "do not print" not in run("book", "--game", "g", "--format", "html", "--force").stderr
    assert summary(publisher.load_game("g"), "herbs").columns == ("price", "lore", "uses")


def test_sections_are_rows_if_they_are_alike_and_roll_if_they_are_numbered():
    text = (
        "# Book\n## Beasts (d4)\n### Using these\nWell.\n### 1-3 Eel\n- **HP:** 1\n### 4 Pike\n- **HP:** 2\n"
        "## Spells\n### Glow\nLight.\n### Hush\nQuiet.\n### Mend\nWhole.\n## Rules\n### War\nRoll.\n### Rest\nWait.\n"
    )
    write_files(".", {"rules.md": text})
    game = publisher.load_manuscript("rules.md")
    assert faces(game, "beasts", 40) == {"Eel": [1, 2, 3], "Pike": [4]}
    assert "no row for “Using these”" in summary(game, "beasts").problems[0].message
    assert summary(game, "spells").rows == 3
    assert "rules" not in [table.id for table in publisher.list_tables(game)]


def test_a_column_that_one_file_misnames_is_warned_of():
    odd = {"book/2-trades/tanner.md": SMITH.replace("Smith", "Tanner").replace("Gear", "Starting gear")}
    game = publisher.load_game(game_with(TRADES | odd, "{pick: trade, from: tables.trades}"))
    assert [warning.message for warning in game.warnings] == [
        "“Tanner” has “starting_gear” where the others have “gear”."
    ]


def test_a_hack_adds_a_file_to_a_folder_and_every_file_keeps_its_own_tables():
    def trade(name):
        return f"# {name}\n\n## Quirk\n\n{markdown(f'd1|Quirk / 1|Of the {name}')}\n"

    step = '{let: quirks, be: "join(tables.trades.quirk)"}'
    game_with({"book/trades/a.md": trade("Ant"), "book/trades/b.md": trade("Bee")}, step)
    write_files("hack", {"game.yaml": "title: H\nextends: ../g", "book/trades/c.md": trade("Cat")})
    assert characters("--game", "hack", "--count", 1)[0]["quirks"] == "Of the Ant, Of the Bee, Of the Cat"


def test_yaml_adds_columns_and_rows_to_a_typed_table_a_list_and_a_folder():
    added = """
wares: {extends: book, rows: [{id: rope, price: 5}, {name: Pole, load: 3, price: 1, notes: Tall.}]}
miller gear: {extends: book, rows: [{id: sack, holds: 4}, Scoop]}
trades:
  extends: book
  columns: {buys: tables.wares}
  rows: [{id: smith, buys: pole}, {name: Drover, grit: 1, names: [Fay]}]
"""
    files = TRADES | {"book/wares.md": WARES, "tables/more.yaml": added}
    wares = "tables.wares.item, tables.wares.load, tables.wares.price, tables.wares.pole.text"
    trades = (
        "tables.trades.miller.gear, tables.trades.miller.gear.holds, tables.trades.buys, tables.trades.drover.names"
    )
    assert (
        value(files, f"join([{wares}, {trades}])")
        == "Rope, Lamp, Pole, 2, 1, 3, 5, 1, Tall., Sack, Scoop, 4, Pole, Fay"
    )
    assert "Pole" not in publisher.render_book(publisher.load_game("g"), format="html").data.decode()


@pytest.mark.parametrize(
    ("added", "expected"),
    [
        ("trads: {extends: book, rows: [A]}", "Did you mean “trades”?"),
        ("gear: {extends: book, rows: [A]}", "Choose from: miller_gear, smith_gear."),
        ("trades: {extends: book, required: [die]}", "The row “smith” has no die."),
        ("trades: {extends: wares}", "book"),
    ],
)
def test_a_mistake_in_what_yaml_adds_is_refused(added, expected):
    assert expected in errors(TRADES | {"tables/more.yaml": added})


def test_what_is_rolled_reaches_the_inventory_and_survives_a_party_file():
    loot = "# Loot (d1)\n\n1. Take a **lamp**, a **tin cup** (*dented*) and **rope** (cut). **Curse:** none.\n"
    steps = [
        "{pick: result, from: tables.loot}",
        '{let: kit, be: "items([tables.trades.smith.gear, in_bold(result)], tables.wares)"}',
        "{pick: pack, from: tables.wares, start_with: kit, count: count(kit), open: yes}",
        "{let: facts, be: \"[sum(pack.load), 'rope' in pack]\"}",
    ]
    game_with(TRADES | {"book/wares.md": WARES, "book/loot.md": loot}, *steps)
    (rolled,) = characters("--game", "g", "--count", 1, "--save", "party.yaml")
    assert [(item["name"], item["text"]) for item in rolled["pack"]] == [
        ("Tongs", ""), ("Rope (50 ft)", "Long."), ("Lamp", "Bright."), ("Tin cup (dented)", ""),
        ("Rope (cut)", "Long."),
    ]  # fmt: skip
    assert rolled["facts"] == [5, True]
    assert characters("party.yaml", command="sheet") == [rolled]


def made_up_background(rng, number, level):
    """Types one background in any of the ways that an author might, and returns that with its facts."""
    names = [f"N{number}x{index}" for index in range(rng.randint(3, 5))]
    quirks = [f"Took a **cup {number} {index}**." for index in range(rng.choice([2, 4, 6]))]
    heading, grit = "#" * (level + 1), rng.randint(1, 9)
    bullets, numbered = "".join(f"- {name}\n" for name in names), [f"{roll}. {q}" for roll, q in enumerate(quirks, 1)]
    typed_names = [f"**Names:** {', '.join(names)}", f"Names:\n\n{bullets}", f"{heading} Names\n\n{'; '.join(names)}."]
    typed_quirks = ["\n".join(numbered), markdown(" / ".join(["|", *(row.replace(". ", "|", 1) for row in numbered)]))]
    title = rng.choice(["Quirk", f"What of {number}{', and then what' * 5}?"]) + rng.choice(
        [" (d{})", " Roll 1d{}:"]
    ).format(len(quirks))
    parts = [f"{'#' * level} Job {number}", rng.choice([f"**Grit:** {grit}", f"- **Grit** {grit}"]), "Words."]
    parts += [rng.choice(typed_names), f"{heading} {title}", rng.choice(typed_quirks)]
    return "\n\n".join(parts) + "\n\n", {"names": names, "quirks": quirks, "grit": grit}


@pytest.mark.parametrize("seed", range(4 * TRIALS))
def test_every_pick_comes_from_the_background_that_was_picked_however_it_is_typed(seed):
    rng = random.Random(seed)
    is_a_folder = seed % 2
    made = [made_up_background(rng, number, 1 if is_a_folder else 2) for number in range(rng.randint(2, 4))]
    files = {f"book/jobs/{number}.md": text for number, (text, _) in enumerate(made)}
    steps = [
        "{pick: job, from: tables.jobs, deal: evenly}",
        "{pick: called, from: job.names}",
        "{pick: answers, for_each: question in job.roll_tables, from: question.rows}",
        '{let: facts, be: "[job.grit, join(job.names), count(job.roll_tables.rows), in_bold(answers)]"}',
    ]
    game_with(files if is_a_folder else {"book/a.md": "# Jobs\n\n" + "".join(files.values())}, *steps)
    rolled = characters("--game", "g", "--count", len(made), "--seed", seed, "--save", "party.yaml")
    assert sorted(character["job"]["id"] for character in rolled) == [f"job_{number}" for number in range(len(made))]
    for character in rolled:
        typed = made[int(character["job"]["id"].removeprefix("job_"))][1]
        *facts, item = character["facts"]
        assert facts == [typed["grit"], ", ".join(typed["names"]), len(typed["quirks"])]
        assert character["called"] in typed["names"]
        assert f"Took a **{item}**." in typed["quirks"]
    assert characters("party.yaml", command="sheet") == rolled


def test_the_example_gives_whole_pregens_from_under_forty_lines_of_yaml():
    folder = ROOT / "examples/lost-property"
    assert sum(len(file.read_text(encoding="utf-8").splitlines()) for file in folder.rglob("*.yaml")) < 40
    run("check", "--strict", "--game", folder)
    rolled = characters("--game", folder, "--count", 12, "--save", "party.yaml")
    assert len({clerk["background"]["id"] for clerk in rolled}) == 12
    for clerk in rolled:
        file = Path(folder, "book/3-backgrounds", clerk["background"]["id"].replace("_", "-") + ".md")
        typed = file.read_text(encoding="utf-8").replace("'", "’")
        assert clerk["name"] in typed
        assert f"**{clerk['kit'][-1]['name'].lower()}**" in typed.lower()
        assert len(clerk["kit"]) == 2 + typed.count("\n- ") + 1  # the office's issue, the gear and a keepsake
    assert json.dumps(characters("party.yaml", command="sheet")) == json.dumps(rolled)


@pytest.mark.parametrize("line", ["**Pace** slow", "**Pace**:: slow"])
def test_a_label_that_one_row_has_typed_otherwise_is_named_in_a_warning(line):
    rows = {"ox": f"{line}\n\n**Load:** 9", "hare": "__Pace__:: quick", "mule": "**Pace:** steady\n\n**Load:** 4"}
    files = {f"book/mounts/{name}.md": f"# {name}\n\n{text}\n" for name, text in rows.items()}
    game = publisher.load_game(game_with(files, "{pick: mount, from: tables.mounts}"))
    assert any("“ox” has no “pace”" in warning.message for warning in game.warnings)
    assert value(files, "tables.mounts.hare.pace") == "quick"
