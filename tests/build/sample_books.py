"""Books from a few lines of Markdown, and where their words and pictures land."""

import io
import random
from typing import NamedTuple

import pymupdf
from PIL import Image

from publisher import load_manuscript, render_book
from tests.support import write_files

MM = 72 / 25.4
WORDS = "eel reed tide ford mud lantern ferry heron salt rope willow sluice marsh pole drowned bell and the of a in"


class Word(NamedTuple):
    text: str
    page: int
    left: float
    top: float
    right: float
    bottom: float


def prose(count, seed=0):
    words = random.Random(seed).choices(WORDS.split(), k=count)
    return " ".join(words).capitalize() + "."


def paragraphs(count, seed=0):
    return "\n\n".join(prose(25 + (index * 17) % 40, seed * 1000 + index) for index in range(count)) + "\n\n"


def table(rows, cell="thing{}", heads="d{rows} | Find"):
    body = "".join(f"| {row} | {cell.format(row)} |\n" for row in range(1, rows + 1))
    return f"| {heads.format(rows=rows)} |\n|---|---|\n{body}"


def png(width, height, colour="red"):
    Image.new("RGB", (width, height), colour).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def manuscript(text, front="", files=None):
    front = f"---\ntitle: Fen\n{front}\n---\n"
    return load_manuscript(write_files("fen", {"rules.md": front + text, **(files or {})}) / "rules.md")


class SampleBook:
    def __init__(self, text, front="", files=None, paper="a5", **how):
        self.read(render_book(manuscript(text, front, files), paper=paper, **how))

    def read(self, document):
        self.document, self.pdf = document, pymupdf.open(stream=document.data)
        self.texts = [" ".join(page.get_text().split()) for page in self.pdf]
        self.words = [
            Word(word[4], number, *word[:4])
            for number, page in enumerate(self.pdf, 1)
            for word in page.get_text("words")
        ]
        self.width, self.height = self.pdf[0].rect[2:]
        self.warnings = [one.message for one in (*document.warnings, *document.blemishes)]
        return self

    @classmethod
    def of(cls, document):
        return cls.__new__(cls).read(document)

    def all(self, text):
        return [word for word in self.words if word.text.strip(".,") == text]

    def first(self, text):
        return self.all(text)[0]

    def last(self, text):
        return self.all(text)[-1]

    def pictures(self):
        """Each as a Word with no text."""
        return [
            Word("", number, *one["bbox"]) for number, page in enumerate(self.pdf, 1) for one in page.get_image_info()
        ]

    def body(self, page):
        """Without the running foot."""
        return [word for word in self.words if word.page == page and word.bottom < self.height - 46]
