"""Writes a book's table of contents and its index as HTML lists of links."""

from collections.abc import Sequence

from markupsafe import Markup

from publisher.document.prose import ContentsEntry, Index, IndexEntry
from publisher.export.html.inline import InlineWriter
from publisher.export.html.markup import classes, element, join_markup


def contents_list(text: InlineWriter, entries: Sequence[ContentsEntry]) -> Markup:
    """Returns the entries as lists nested by level, with those of the top level in bold."""
    groups: list[list[ContentsEntry]] = []
    for entry in entries:
        if groups and entry.level > groups[-1][0].level:
            groups[-1].append(entry)
        else:
            groups.append([entry])
    items = []
    for first, *rest in groups:
        title = first.title or "…"
        text.stylesheet.record_text("body", title, is_strong=first.level == 1)
        address = text.anchors.address(f"#{first.anchor}")
        link = element("a" if address else "span", "", text.write(title), href=address)
        items.append(element("li", classes(main=first.level == 1), link, contents_list(text, rest)))
    return element("ol", "", *items) if items else Markup()


def index_list(text: InlineWriter, index: Index) -> Markup:
    groups: list[list[IndexEntry]] = []
    for entry in index.entries:
        if entry.letter or not groups:
            groups.append([])
        groups[-1].append(entry)
    letters = [
        element(
            "div",
            "",
            text.styled("p", "section", group[0].letter, "letter"),
            _index_entries(text, group),
        )
        for group in groups
    ]
    return element("div", "index", *letters)


def _index_entries(text: InlineWriter, entries: Sequence[IndexEntry]) -> Markup:
    """Returns a list of entries, each with the list of its sub-entries."""
    items = [element("li", "", _index_entry(text, entry), _index_entries(text, entry.subentries)) for entry in entries]
    return element("ul", "", *items) if items else Markup()


def _index_entry(text: InlineWriter, entry: IndexEntry) -> Markup:
    """Returns a term's link. A screen has no page numbers, so a term in several sections links by their titles."""
    anchors, links_by_title = text.anchors, dict[str, str]()
    for locator in entry.locators:
        if locator.anchor in anchors.targets:
            links_by_title.setdefault(locator.section_title or entry.term, f"#{locator.anchor}")
    if len(links_by_title) == 1:
        return element("a", "", text.write(entry.term), href=anchors.address(*links_by_title.values()))
    links = [
        text.styled("a", "hint", title, "where", href=anchors.address(link)) for title, link in links_by_title.items()
    ]
    return join_markup([element("span", "index-term", text.write(entry.term)), *links])
