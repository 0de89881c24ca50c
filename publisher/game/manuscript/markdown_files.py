"""Reads a Markdown file of a book, with its front matter."""

import re

from publisher import sanitize
from publisher.errors import Place, Problems
from publisher.game.manuscript.front_matter import read_front_matter
from publisher.game.text_files import read_text
from publisher.game.yaml.nodes import MapNode, Scalar, as_items
from publisher.game.yaml.scalars import FLAGS


class MarkdownFile(Scalar):
    """The text of a Markdown file after its front matter. Its `place` is the line on which that text starts."""

    front_matter: MapNode
    folders: tuple[str, ...] = ()  # that it stands in, within the book
    is_index: bool = False  # it opens its folder and gives it a title, as an index.md does
    quoted_keys: frozenset[str] = frozenset()  # of its front matter, that its text prints
    listed_title: str = ""  # that a SUMMARY.md gives it
    had_a_cover: bool = False  # which gave its title, so that no heading does

    def value_of(self, *keys: str) -> Scalar | None:
        """Returns the value of the first of these keys to which the front matter gives a text."""
        return next((value for key in keys if isinstance(value := self.front_matter.get(key), Scalar) and value), None)

    def is_set(self, key: str) -> bool:
        """Tells whether the front matter says yes to a key."""
        return FLAGS.get(str(self.value_of(key)).lower(), False)

    def values_of(self, *keys: str) -> list[str]:
        """Returns all the texts that the front matter gives to these keys, singly or in lists."""
        items = [item for key in keys for item in as_items(self.front_matter.get(key))]
        return [item for item in items if isinstance(item, Scalar) and item]

    @property
    def opening_heading(self) -> str:
        """Returns the id or else the words of the heading that the text starts with, if it starts with one."""
        heading = re.match(r"\s*#+ +(.+?)(?: *\{#([\w-]+)\})? *\n", self)
        return (heading[2] or heading[1]) if heading else ""

    @property
    def name(self) -> str:
        """Returns the title to use if the text has no heading: that of its front matter, or else its file's name."""
        stem = self.folders[-1] if self.is_index and self.folders else self.place.file.stem
        return self.value_of("title") or self.listed_title or title_from(stem)


def read_markdown(place: Place, problems: Problems) -> MarkdownFile:
    """Reads the Markdown file at a place. Warnings about its front matter go to `problems`."""
    text = read_text(place, problems)
    keys, start = read_front_matter(text, place, problems)
    file = MarkdownFile(sanitize.clean(text[start:].expandtabs(4)).removesuffix("\n") + "\n")
    file.place, file.front_matter = place.on_line(1 + text.count("\n", 0, start)), keys
    return file


def title_from(name: str) -> str:
    """Makes a title from the name of a file or a folder: `02-wild_magic` gives "Wild magic"."""
    name = sanitize.clean(sanitize.mask_control_characters(name))
    words = re.sub(r"^\d{1,3}(?:\.\d+)*[-_.) ]+(?=[^\W\d])", "", name)
    words = words if " " in words else re.sub(r"[-_]+|(?<=[a-z]{3})(?=\d)", " ", words).strip()
    return (words[:1].upper() + words[1:]) or name
