"""A made-up document gives the same book from Word as from Markdown. `PUBLISH_TEST_DOCUMENTS=500` tries more."""

import os
import re
from random import Random

import pytest

from tests.outlines import composed, lines
from tests.word import documents as word

WORDS = [
    "eel",
    "reed",
    "Marsh",
    "naïve",
    "it's",
    "4-5",
    "2*3",
    "*x*",
    "{{ y }}",
    "[z]",
    "<b>",
    "a|b",
    "#",
    "%%",
    "&amp;",
]
STYLES = {"**": "<w:b/>", "*": "<w:i/>", "~~": "<w:strike/>"}
BOXES = {"Example": "example", "Rule": "rule", "Sidebar": "sidebar"}


class Twins:
    """Writes each block both ways. Each method returns its Markdown and its XML."""

    def __init__(self, seed):
        self.random, self.notes = Random(seed), []

    def words(self):
        text = " ".join(["ash", *self.random.choices(WORDS, k=self.random.randint(0, 4)), "fen"])
        return re.sub(r"([*{}\[\]<>|#%&])", r"\\\1", text), text

    def text(self):
        (markdown, before), (escaped, inside) = self.words(), self.words()
        sign = self.random.choice(list(STYLES))
        cut = self.random.randrange(len(inside))
        runs = word.run(f"{before} ") + word.run(inside[:cut], STYLES[sign]) + word.run(inside[cut:], STYLES[sign])
        return f"{markdown} {sign}{escaped}{sign}", runs

    def paragraph(self):
        markdown, runs = self.text()
        if self.random.random() < 0.3:
            self.notes.append(self.text())
            markdown, runs = f"{markdown}[^{len(self.notes)}]", runs + word.note_mark(len(self.notes))
        if self.random.random() < 0.3:
            markdown += " [up](#start)"
            runs += f'{word.run(" ")}<w:hyperlink w:anchor="start">{word.run("up")}</w:hyperlink>'
        return markdown, word.paragraph(runs)

    def heading(self):
        level, (markdown, text) = self.random.randint(1, 4), self.words()
        return f"{'#' * level} {markdown}", word.heading(text, level)

    def bullets(self):
        items = [(0, self.text()), *((self.random.randint(0, 1), self.text()) for _ in range(3))]
        markdown = "\n".join(f"{'  ' * depth}- {text}" for depth, (text, _) in items)
        return markdown, "".join(word.item(runs, depth=depth) for depth, (_, runs) in items)

    def table(self):
        rows = [(str(roll), *self.text()) for roll in range(1, 5)]
        markdown = "| d4 | Find |\n|---|---|\n" + "\n".join(f"| {roll} | {text} |" for roll, text, _ in rows)
        return markdown, word.table("d4|Find", *(word.row(roll, runs) for roll, _, runs in rows))

    def box(self):
        style, texts = self.random.choice(list(BOXES)), [self.text(), self.text()]
        markdown = f"::: {BOXES[style]}\n" + "\n\n".join(text for text, _ in texts) + "\n:::"
        return markdown, "".join(word.paragraph(runs, style=style) for _, runs in texts)

    def files(self):
        blocks = [("# Start", word.heading("Start"))]
        for _ in range(8):
            blocks += [self.random.choice([self.heading, self.bullets, self.table, self.box])(), self.paragraph()]
        notes = [f"[^{number}]: {text}" for number, (text, _) in enumerate(self.notes, 1)]
        markdown = "\n\n".join([*(text for text, _ in blocks), *notes])
        return markdown, word.docx(*(xml for _, xml in blocks), notes=[word.paragraph(runs) for _, runs in self.notes])


@pytest.mark.parametrize("seed", range(int(os.environ.get("PUBLISH_TEST_DOCUMENTS", "6"))))
def test_word_and_markdown_give_the_same_book(seed, tmp_path):
    markdown, document = Twins(seed).files()
    from_markdown, _ = composed({"a.md": markdown})
    (tmp_path / "work" / "a.md").unlink()
    from_word, warnings = composed({"a.docx": document})
    assert lines(from_word.blocks) == lines(from_markdown.blocks)
    assert not warnings
