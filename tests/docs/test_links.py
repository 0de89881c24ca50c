import re
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from tests.support import ROOT

MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [*MANUAL, ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "templates/languages/README.md"]


@pytest.fixture(scope="module")
def tokens():
    return {page: MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8")) for page in PAGES}


def links(tokens):
    spans = [span for token in tokens for span in token.children or () if span.type in ("link_open", "image")]
    targets = [unquote(span.attrs.get("href") or span.attrs["src"]) for span in spans]
    return [target for target in targets if "://" not in target]


def anchors(tokens):
    """As GitHub makes them."""
    headings = [tokens[at + 1].content for at, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading(tokens):
    found, dead = [(page, link) for page in PAGES for link in links(tokens[page])], []
    headings = {page: anchors(tokens[page]) for page in PAGES}
    for page, link in found:
        name, _, anchor = link.partition("#")
        target = (page.parent / name).resolve() if name else page
        if not target.exists() or (anchor and anchor not in headings[target]):
            dead.append(f"{page.name}: {link}")
    assert len(found) > 200
    assert dead == []


def test_the_first_page_leads_to_every_other(tokens):
    first = ROOT / "docs/README.md"
    assert {page.name for page in MANUAL if page != first} <= {link.partition("#")[0] for link in links(tokens[first])}


def test_every_picture_is_shown_and_is_small(tokens):
    shown = {(page.parent / link).resolve() for page in PAGES for link in links(tokens[page]) if link.endswith(".png")}
    pictures = set((ROOT / "docs/images").iterdir())
    assert pictures <= shown
    assert [picture.name for picture in pictures if picture.stat().st_size >= 300_000] == []
