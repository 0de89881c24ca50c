"""Writes a PDF's links and bookmarks."""

from dataclasses import dataclass, field

from publisher.export.pdf.objects import ObjectStore, byte_string, text_string
from publisher.layout.frame import Destination, Link


@dataclass
class _Bookmark:
    title: str
    view: str
    children: list["_Bookmark"] = field(default_factory=list)


class NavigationWriter:
    """This writer holds internal links back until the end, since one may lead to a later page."""

    def __init__(self, objects: ObjectStore) -> None:
        self.objects = objects
        self._views: dict[str, str] = {}  # by anchor
        self._internal_links: list[tuple[int, str, str]] = []  # each one's object, source so far and anchor
        self._bookmark_stack = [_Bookmark("", "")]  # the root, and the latest bookmark at each level

    def add_destination(self, destination: Destination, page: int, x: float, top: float) -> None:
        view = f"[{page} 0 R/XYZ {x:.0f} {top + 6:.0f} null]"
        self._views.setdefault(destination.anchor, view)
        if destination.bookmark:
            del self._bookmark_stack[destination.level + 1 :]
            bookmark = _Bookmark(destination.bookmark, view)
            self._bookmark_stack[-1].children.append(bookmark)
            self._bookmark_stack.append(bookmark)

    def add_link(self, link: Link, area: str, entries: str) -> int:
        """Adds a link's annotation, and returns the number of its object."""
        source = f"/Type/Annot/Subtype/Link/F 4/Rect[{area}]/Border[0 0 0]/Contents{text_string(link.words)}{entries}"
        if not link.target.startswith("#"):
            return self.objects.add(f"<<{source}/A<</S/URI/URI{byte_string(link.target)}>>>>")
        annotation = self.objects.add()
        self._internal_links.append((annotation, source, link.target[1:]))
        return annotation

    def finish(self) -> str:
        """Writes the internal links and the bookmarks, and returns the catalog's entry for them."""
        for annotation, source, anchor in self._internal_links:
            view = f"/Dest{self._views[anchor]}" if anchor in self._views else ""
            self.objects.put(annotation, f"<<{source}{view}>>")
        if not self._bookmark_stack[0].children:
            return ""
        root = self.objects.add()
        self.objects.put(root, f"<</Type/Outlines{self._write_children(self._bookmark_stack[0], root)[0]}>>")
        return f"/Outlines {root} 0 R"

    def _write_children(self, parent: _Bookmark, number: int) -> tuple[str, int]:
        """Writes a bookmark's descendants, and returns the entries that lead to them and how many they are."""
        numbers = [self.objects.add() for _ in parent.children]
        count = len(numbers)
        for index, child in enumerate(parent.children):
            entries, descendants = self._write_children(child, numbers[index])
            count += descendants
            entries += f"/Prev {numbers[index - 1]} 0 R" if index else ""
            entries += f"/Next {numbers[index + 1]} 0 R" if index + 1 < len(numbers) else ""
            source = f"<</Title{text_string(child.title)}/Parent {number} 0 R/Dest{child.view}{entries}>>"
            self.objects.put(numbers[index], source)
        return f"/First {numbers[0]} 0 R/Last {numbers[-1]} 0 R/Count {count}" if numbers else "", count
