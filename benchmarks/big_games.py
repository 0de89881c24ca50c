"""Made-up games of any size, for seeing how time grows."""

import random
from pathlib import Path

_VOCABULARY = """the a of and to in under beyond lantern corridor goblin treasure suspicious magistrate underground
whispering door coin rope river candle bargain extraordinary consequences adventurers map rusted forgotten key moss"""
_WORDS = _VOCABULARY.split()


def _sentences(rng: random.Random, count: int) -> str:
    return " ".join(" ".join(rng.choices(_WORDS, k=rng.randint(6, 18))).capitalize() + "." for _ in range(count))


def _write(folder: Path, files: dict[str, str]) -> Path:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def long_book(pages: int) -> Path:
    """Ten pages to a chapter, with a formula and a cross-reference in every section."""
    rng, files, each = random.Random(pages), {"game.yaml": "title: Long\nvalues: {depth: 3}\n"}, 25
    for chapter in range(pages // 10):
        text = f"title: Chapter {chapter}\nsections:\n"
        for number in range(chapter * each, (chapter + 1) * each):
            paragraphs = [_sentences(rng, 5) for _ in range(4)]
            paragraphs[0] += f" Go down **{{{{ depth }}}}** floors to [](#s{rng.randrange(pages // 10 * each)})."
            text += (
                f"  - id: s{number}\n    title: Room {number}\n    text: |\n      "
                + "\n\n      ".join(paragraphs)
                + "\n"
            )
        files[f"book/{chapter + 1}.yaml"] = text
    return _write(Path(f"book-{pages}"), files)


def long_table(rows: int) -> Path:
    """One table, which the book prints and every character rolls on."""
    rng = random.Random(rows)
    listed = "".join(f"    - {{id: r{row}, text: {_sentences(rng, 1)}}}\n" for row in range(rows))
    files = {
        "game.yaml": "extends: minidnd\n",
        "tables/omens.yaml": f"omens:\n  die: d{rows}\n  rows:\n{listed}",
        "character.yaml": "steps:\n  - {pick: omen, from: tables.omens}\n",
        "book/9.yaml": "title: Omens\nsections:\n  - table:\n      for_each: row in tables.omens\n"
        "      columns: [{text: '{{ row.roll }}'}, {text: '{{ row.text }}'}]\n",
    }
    return _write(Path(f"table-{rows}"), files)
