"""However much a draft has reused, its pages are those of a build from nothing."""

import io
import os
import re
import shutil
from pathlib import Path
from random import Random

import pytest
from PIL import Image

import publisher
from publisher import shipped
from publisher.api.games import load_source, manuscript_source
from publisher.build.book import print_book
from publisher.build.context import BuildContext
from publisher.layout.book import chapter_layout
from publisher.output.document import Document
from publisher.preview.build_context import PreviewContext
from publisher.preview.layout_cache import LayoutCache
from publisher.preview.page_images import PageRenderer
from publisher.preview.source_map import find_clicked
from tests.support import write_files

WORDS = re.findall(r"\S+", "lantern the of marsh unremarkable a **bell** tide under *reed* smugglers and")


class Keeping(BuildContext):
    def write(self, pages, *_, **__):
        self.pages = list(pages)
        return Document(data=b"", format="pdf", pages=len(self.pages))


def ink(frame, x=0, y=0):
    for run in frame.runs:
        yield x + run.x, y + run.baseline, run.text, run.size, run.word_spacing, run.font.face.name, run.colour
    if frame.shapes or frame.picture:
        yield x, y, frame.width, frame.height, list(frame.shapes), frame.picture and frame.picture.key
    for child in frame.children:
        yield from ink(child.frame, x + child.x, y + child.y)


def drafted(source, cache, paper):
    draft = PreviewContext(load_source(source, with_book=True, parse=cache.parse), cache)
    printed = print_book(draft, (), paper)
    cache.age()
    return draft, printed


def assert_as_built(source, cache, paper):
    draft, printed = drafted(source, cache, paper)
    built = print_book(press := Keeping(load_source(source, with_book=True)), (), paper)
    assert [list(ink(page)) for page in draft.pages] == [list(ink(page)) for page in press.pages]
    for messages in ("warnings", "blemishes", "long_tables"):
        assert getattr(printed, messages) == getattr(built, messages)
    return draft


def a_block(random):
    def words(most):
        return " ".join(random.choices(WORDS, k=random.randint(1, most)))

    rows = "".join(f"| {words(2)} | {words(9)} |\n" for _ in range(random.randint(2, 14)))
    position = random.choice(["top", "bottom", "page", "left", "wide", "fill"])
    return random.choice(
        [
            *[words(90)] * 4,
            f"{words(30)} See [the end](#end).^[{words(12)}]",
            f"{words(20)} See [the start](#fen).",
            f"## {words(3)}",
            *[f"# {words(2)}"] * 3,
            f"## {words(2)} {{fit=page}}\n\n{words(40)}\n\n## {words(2)}",
            f"| Roll | Find |\n|---|---|\n{rows * 9}",
            f"{words(9)} \u0f40",  # a letter that no font has
            f"- {words(20)}\n- {words(9)}",
            f"| Name | Use |\n|---|---|\n{rows}",
            f"> [!note] {words(2)}\n> {words(50)}",
            f"![A map](map.png){{.{position}}}",
        ]
    )


def chapters(*texts):
    return manuscript_source(write_files(".", {"rules.md": "\n\n".join(["---\nbook: {chapters: page}\n---", *texts])}))


@pytest.mark.parametrize("seed", range(int(os.environ.get("PUBLISH_TEST_EDITS", "2"))))
def test_after_any_edit_the_pages_and_the_messages_are_those_of_the_command(seed):
    random, cache = Random(seed), LayoutCache()
    Image.new("L", (1400, 700), 128).save("map.png")
    blocks = [a_block(random) for _ in range(16)]
    for _ in range(3):
        at = random.randrange(len(blocks))
        blocks[at : at + random.randint(0, 1)] = [a_block(random)] * random.randint(0, 2)
        assert_as_built(chapters("# Fen", *blocks, "# End", "Done."), cache, "a5" if seed % 2 else "5x7in")


def test_an_edit_lays_out_only_its_own_chapter_and_later_ones_know_their_new_lines(monkeypatch):
    cache, laid_out, lay_out = LayoutCache(), [], chapter_layout._lay_out
    long_table = "| Roll | Find |\n|---|---|\n" + f"| a | {' '.join(WORDS)} |\n" * 60
    later = ["# Tides", "High water.", "# Finds", long_table]
    _, before = drafted(chapters("# Fen", "Reeds.", *later), cache, "a5")

    def counted(chapter, *others):
        laid_out.extend(item.block.title for item in chapter.items if getattr(item.block, "role", "") == "chapter")
        return lay_out(chapter, *others)

    monkeypatch.setattr(chapter_layout, "_lay_out", counted)
    draft, after = drafted(chapters("# Fen", "Reeds.", "And mud.", *later), cache, "a5")
    assert set(laid_out) == {"Fen"}
    assert after.long_tables[0].place.line == before.long_tables[0].place.line + 2
    page, x, y = next((page, x, y) for page in draft.pages for x, y, text, *_ in ink(page) if text == "High water.")
    assert Path("rules.md").read_text().splitlines()[find_clicked(page, x + 2, y - 2).place.line - 1] == "High water."


def test_a_picture_that_is_replaced_is_measured_again():
    cache = LayoutCache()
    for height in (100, 300):
        Image.new("L", (300, height), 128).save("map.png")
        assert_as_built(chapters("# Fen", "![A map](map.png)", "Reeds."), cache, "a5")


def test_a_missing_letter_is_named_for_as_long_as_it_is_there():
    cache = LayoutCache()
    for text, count in (("\u0f40", 1), ("\u0f40", 1), ("Mud.", 0)):
        assert len(drafted(chapters("# Fen", text), cache, "a5")[1].warnings) == count


def test_a_font_that_is_replaced_is_read_again():
    game = write_files("game", {"game.yaml": "title: Fen\ntheme: {fonts: {body: own.ttf}}\n", "book/1.md": "Reeds."})
    cache = LayoutCache()
    for font in ("SourceSans3-Regular.ttf", "SourceSerif4-Regular.ttf"):
        shutil.copy(shipped.FONTS / font, game / "own.ttf")
        assert_as_built(game.resolve(), cache, "a5")


@pytest.mark.parametrize("language", ["en", "he"])
def test_a_page_is_drawn_as_the_book_has_it(language):
    source = manuscript_source(
        write_files(".", {"rules.md": "# Fen\n\n- Reeds\n\n| a | b |\n|-|-|\n| 1 | 2 |"}), language=language
    )
    draft, _ = drafted(source, LayoutCache(), "a5")
    pdfs = draft.page_as_pdf(0), publisher.render_book(load_source(source, with_book=True), paper="a5").data
    one, other = (Image.open(io.BytesIO(PageRenderer().render(pdf, 400))) for pdf in pdfs)
    assert one.tobytes() == other.tobytes()
