"""Reads a Word file of a book. The packages that do so are imported only when one is met."""

from itertools import takewhile
from typing import TYPE_CHECKING

from publisher.errors import Fault, Place, quote
from publisher.game.manuscript.markdown_files import MarkdownFile
from publisher.game.yaml.nodes import mapping, with_keys, with_text
from publisher.locale.conventions import Conventions
from publisher.markdown.blocks import Parsed
from publisher.work_budget import WorkBudget

if TYPE_CHECKING:
    from publisher.word.reader import WordDocument

HOW_TO_SAVE_AS_WORD = "Open it, choose File, then Save As, Export or Download, and pick Word (.docx)."
_WORDS_QUOTED, _LETTERS_QUOTED = 6, 200
_LINES_SEARCHED = 20  # for words to quote, back from a paragraph that has none


class WordFile(MarkdownFile):
    """A Word file, which stands wherever a Markdown file can. As a text, it is the plain words of its paragraphs."""

    document: "WordDocument"

    @property
    def opening_heading(self) -> str:
        first = next((line for line in self.document.lines if line.words), None)
        return first.heading if first else ""

    def place_of_line(self, line: int) -> Place:
        """Returns the place of a paragraph, with its heading and its first words, or else those of one before it."""
        lines = self.document.lines
        heading = lines[line].heading
        earlier = (lines[index].words for index in range(line, max(line - _LINES_SEARCHED, 0), -1))
        words = next(filter(None, earlier), "")
        parts = [f"under {quote(heading)}"] if heading else []
        if words and words != heading:
            first_words = words[:_LETTERS_QUOTED].split()
            excerpt = " ".join(first_words[:_WORDS_QUOTED]) + "…" * (len(first_words) > _WORDS_QUOTED)
            parts.append(f"{'at' if lines[line].words else 'after'} {quote(excerpt)}")
        return Place(self.place.file, 1 + line, self.place.folder, ", ".join(parts))

    def parse(self, conventions: Conventions, own_boxes: frozenset[str]) -> Parsed:
        from publisher.word.blocks import build_blocks

        try:
            return build_blocks(self.document, conventions, own_boxes)
        except Fault as fault:
            raise fault.at(self.place) from None


def read_word(place: Place, work_budget: WorkBudget) -> WordFile:
    """Reads the Word file at a place, or refuses it."""
    from publisher.word.reader import read_document

    try:
        document = read_document(place.file, work_budget)
    except Fault as fault:
        cure = "Use less text or smaller pictures, or split the book up." if work_budget.is_spent else fault.cure
        raise Fault(fault.message, cure).at(place) from None
    file = WordFile("".join(f"{line.words}\n" for line in document.lines))
    file.place, file.front_matter, file.document = place, mapping({}, place), document
    return file


def with_title_page_as_front_matter(file: WordFile) -> WordFile:
    """Moves the paragraphs in the styles Subtitle and Author, straight after the title, into the front matter."""
    from publisher.word.content import format_of
    from publisher.word.inline import is_only_words

    children, lines = file.document.children, file.document.lines
    filled = ((child, form) for child in children if (form := format_of(child)) and not form.is_empty)
    title_page = list(takewhile(lambda pair: pair[1].role in ("title", "subtitle", "author"), filled))
    keys: dict[str, list[str]] = {}
    moved = set()
    for child, form in title_page:
        if form.role != "title" and is_only_words(child):
            keys.setdefault(form.role, []).append(lines[form.line].words)
            moved.add(id(child))
    changed = with_text(file, file)
    changed.document = file.document._replace(children=[child for child in children if id(child) not in moved])
    changed.front_matter = with_keys(file.front_matter, keys)
    return changed
