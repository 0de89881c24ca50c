"""However much a draft has reused, its pages are those of a build from nothing."""

import io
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
from publisher.layout.book.pagination_cache import CachedPagination
from publisher.layout.frame import Frame
from publisher.layout.page import Region
from publisher.layout.paginate.fragments import Fragment
from publisher.layout.paginate.pagination import Pagination
from publisher.output.document import Document
from publisher.preview.build_context import PreviewContext
from publisher.preview.layout_cache import LayoutCache
from publisher.preview.page_images import PageRenderer
from tests.support import write_files

WORDS = [
    "lantern",
    "the",
    "of",
    "marsh",
    "unremarkable",
    "a",
    "**bell**",
    "tide",
    "under",
    "*reed*",
    "smugglers",
    "and",
]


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
    assert printed.blemishes == built.blemishes


def a_block(random):
    def words(most):
        return " ".join(random.choices(WORDS, k=random.randint(1, most)))

    rows = "".join(f"| {words(2)} | {words(9)} |\n" for _ in range(random.randint(2, 14)))
    position = random.choice(["top", "bottom", "page", "left", "wide", "fill"])
    return random.choice(
        [
            *[words(90)] * 4,
            f"{words(30)} See [the end](#end).^[{words(12)}]",
            f"## {words(3)}",
            f"- {words(20)}\n- {words(9)}",
            f"| Name | Use |\n|---|---|\n{rows}",
            f"> [!note] {words(2)}\n> {words(50)}",
            f"![A map](map.png){{.{position}}}",
        ]
    )


def edited_at_random(seed, length, edits):
    random, cache = Random(seed), LayoutCache()
    Image.new("L", (1400, 700), 128).save("map.png")
    blocks = [a_block(random) for _ in range(length)]
    for _ in range(edits):
        at = random.randrange(len(blocks))
        blocks[at : at + random.randint(0, 1)] = [a_block(random)] * random.randint(0, 2)
        Path("rules.md").write_text("\n\n".join(["# Fen", *blocks, "## End", "Done."]))
        assert_as_built(manuscript_source("rules.md"), cache, "a5" if seed % 2 else "5x7in")


def test_after_any_edit_the_pages_are_those_of_a_whole_build():
    edited_at_random(3, 22, 3)


def test_pieces_that_differ_only_in_height_are_paged_afresh():
    cache, outlines = {}, {}
    for height, pages in ((30, 1), (40, 2), (30, 1)):
        fragments = [Fragment(Frame(100, height), kind="block") for _ in range(3)]
        flow = CachedPagination(fragments, Region(100, 100), 10, 1, 0, cache, outlines)
        assert len(flow.pages) == pages
        assert [fragment for page in flow.pages for fragment in page.fragments] == fragments


def test_changing_a_letter_works_out_no_page_again(monkeypatch):
    cache, text = LayoutCache(), "\n\n".join(f"Room {number}. " + " ".join(WORDS * 6) for number in range(14))
    drafted(manuscript_source(write_files(".", {"rules.md": text})), cache, "a5")
    monkeypatch.setattr(Pagination, "_find_next_pages", None)
    draft, _ = drafted(
        manuscript_source(write_files(".", {"rules.md": text.replace("Room 12", "Room 21")})), cache, "a5"
    )
    assert "Room 21." in " ".join(str(one[2]) for page in draft.pages for one in ink(page))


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
