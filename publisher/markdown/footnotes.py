"""Pairs each footnote mark in a Markdown text, such as `[^1]`, with its note."""

import re
from collections import Counter

from publisher.markdown.blocks import Block, walk
from publisher.markdown.notices import Notice
from publisher.richtext.inline import find_all
from publisher.richtext.tree import Inline, NoteMark


class Footnotes:
    """The footnotes of one text. Where a label is reused, each mark cites the next note of that label, or the last."""

    def __init__(self) -> None:
        self.totals: Counter[str] = Counter()  # of notes by label, in the whole text
        self._defined: Counter[str] = Counter()
        self._labels: dict[str, str] = {}  # by the name of the note
        self._cited: set[str] = set()
        self._inline: list[Block] = []

    def define(self, label: str) -> str:
        """Returns a unique name for the next note of a label."""
        self._defined[label] += 1
        name = f"{label} {self._defined[label]}"
        self._labels[name] = label
        return name

    def cite(self, label: str) -> NoteMark | None:
        """Returns the mark for a label, if any note has that label."""
        if not self.totals[label]:
            return None
        name = f"{label} {min(self._defined[label] + 1, self.totals[label])}"
        self._cited.add(name)
        return NoteMark(name)

    def add_inline(self, text: Inline, line: int) -> NoteMark:
        """Adds a note that is written where it is cited, and returns its mark."""
        name = f" {len(self._inline)}"
        self._inline.append(Block("note", line, children=[Block("paragraph", line, text)], note_name=name))
        self._cited.add(name)
        return NoteMark(name)

    def finish(self, blocks: list[Block], hidden_text: str) -> tuple[dict[str, Block], list[Notice]]:
        """Returns the cited notes by name, and names those that nothing cites. One cited only in hidden text goes."""
        if not (self.totals or self._inline):
            return {}, []
        every_block = list(walk([*blocks, *self._inline], with_tables=True))
        printed = {mark.name for block in every_block for mark in find_all(block.text, NoteMark)}
        hidden = set(re.findall(r"\[\^([^\s\[\]]+)\]", hidden_text))
        notes, notices = {}, []
        for note in (block for block in every_block if block.kind == "note"):
            label = self._labels.get(note.note_name, "")
            if note.note_name in printed:
                notes[note.note_name] = note
            elif note.note_name in self._cited or label in hidden:
                note.children = []
            else:
                message = f"Nothing cites the note [^{label}], so it prints where it stands."
                notices.append(Notice(note.line, message, "Put its mark in the text, or remove it.", "uncited note"))
        return notes, notices
