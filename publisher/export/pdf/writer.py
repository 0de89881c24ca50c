"""Writes pages, each of which is a frame, into one PDF with its tags, links, bookmarks and form fields."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from msgspec import structs

from publisher.export.pdf.forms import FormWriter
from publisher.export.pdf.metadata import PdfProperties, write_properties
from publisher.export.pdf.navigation import NavigationWriter
from publisher.export.pdf.objects import ObjectStore, SerializedObjects
from publisher.export.pdf.painter import Painter
from publisher.export.pdf.pictures import PictureWriter
from publisher.export.pdf.structure import SerializedTags, StructureTree, TagStep
from publisher.layout.frame import Destination, Field, Frame, InterruptedPage, Link
from publisher.text.font_face import Face


class PdfHalf(NamedTuple):
    """A half is the later pages of a file, written by another process."""

    objects: SerializedObjects
    pages: list[int]
    tags: SerializedTags | None


class PdfWriter:
    """The writer takes pages one by one, and then `finish` returns the file.

    An untagged file has no links, bookmarks or fields either. `typing_face` gives the face for what is typed into
    fields, and `unlabelled` is the name of a field with no label. A file with no bookmarks or fields can be written by
    two writers at once, with `half` set to 0 and 1.
    """

    def __init__(
        self, properties: PdfProperties, typing_face: Callable[[], Face], unlabelled: str, half: int | None = None
    ) -> None:
        self.properties = properties
        self.objects = objects = ObjectStore()
        self.structure = StructureTree(objects, half) if properties.is_tagged else None
        self.pages: list[int] = []
        self._interrupted: Frame | None = None  # waits for the page that is read in the middle of it
        self._page_tree = objects.add()
        if half is not None:
            objects.use_alternate_numbers(half)
        self.pictures = PictureWriter(objects, properties.is_grey, is_for_a_shop=properties.bleed is not None)
        self.painter, self.navigation = Painter(objects, self.pictures), NavigationWriter(objects)
        self.form = FormWriter(self.painter, typing_face, unlabelled)

    def add_page(self, frame: Frame) -> None:
        if type(frame) is InterruptedPage and self.structure:
            self._interrupted = frame
        elif outside := self._interrupted:
            self._interrupted = None
            parts = [structs.replace(outside, children=part) for part in (outside.children[:1], outside.children[1:])]
            self._write_page(parts, page_between=frame)
        else:
            self._write_page([frame])

    def _write_page(self, layers: list[Frame], page_between: Frame | None = None) -> None:
        """Writes frames of one size as a page. The next page may come between two of them in the reading order."""
        page, frame = self.objects.add(), layers[0]
        self.pages.append(page)
        painted = [self.painter.draw_page(layer, self.properties.is_tagged) for layer in layers]
        code, entries = "".join([layer.code for layer in painted]), ""
        annotated = (mark for layer in painted for mark in layer.marks if not isinstance(mark.frame.mark, Destination))

        def steps_by_layer() -> Iterator[Sequence[TagStep]]:
            """Yields each layer's tags, and adds its destinations in their turn, which is that of the bookmarks."""
            for layer in painted:
                if page_between and layer is not painted[0]:
                    self._write_page([page_between])
                for mark in layer.marks:
                    if isinstance(mark.frame.mark, Destination):
                        self.navigation.add_destination(mark.frame.mark, page, mark.x, frame.height - mark.y)
                yield layer.steps

        annotations: list[str] = []

        def annotate(key: int, part: int) -> int:
            """Writes the page's next link or field, and returns the number of its object."""
            placed = next(annotated)
            mark, x, top = placed.frame.mark, placed.x, frame.height - placed.y
            owner_entries = f"/P {page} 0 R/StructParent {key}"
            if isinstance(mark, Field):
                annotation = self.form.add_field(mark, x, top, part, owner_entries)
            else:
                assert isinstance(mark, Link)
                area = f"{x:.1f} {top - placed.frame.height:.1f} {x + placed.frame.width:.1f} {top:.1f}"
                annotation = self.navigation.add_link(mark, area, owner_entries)
            annotations.append(f"{annotation} 0 R")
            return annotation

        if self.structure:
            key, content_count = self.structure.add_page(page, chain.from_iterable(steps_by_layer()), annotate)
            code, entries = code % tuple(range(content_count)), f"/StructParents {key}"
        if annotations:
            entries += f"/Annots[{' '.join(annotations)}]/Tabs/S"
        if (bleed := self.properties.bleed) is not None:
            entries += f"/BleedBox[0 0 {frame.width:.4f} {frame.height:.4f}]"
            entries += f"/TrimBox[{bleed:.4f} {bleed:.4f} {frame.width - bleed:.4f} {frame.height - bleed:.4f}]"
        contents = self.objects.add_stream(f"1 0 0 1 0 {frame.height:.2f} cm\n{code}".encode("latin-1"))
        self.objects.put(
            page,
            f"<</Type/Page/Parent {self._page_tree} 0 R/MediaBox[0 0 {frame.width:.4f} {frame.height:.4f}]"
            f"/Contents {contents} 0 R{self.painter.resources(code)}{entries}>>",
        )

    def finish_half(self) -> PdfHalf:
        """Ends the second half of a file, and returns it for the first half's writer to merge."""
        self.painter.finish()
        tags = self.structure.serialize() if self.structure else None
        return PdfHalf(self.objects.serialize(), self.pages, tags)

    def merge_half(self, second: PdfHalf) -> None:
        self.objects.merge(second.objects)
        self.pages += second.pages
        if self.structure and second.tags:
            self.structure.merge(second.tags)

    def finish(self) -> bytes:
        objects = self.objects
        information, entries = write_properties(objects, self.properties)
        entries += self.navigation.finish()
        if self.form.has_fields:
            entries += self.form.finish()
        if self.structure:
            self.structure.finish()
            entries += f"/StructTreeRoot {self.structure.root} 0 R/MarkInfo<</Marked true>>"
        self.painter.finish()
        kids = " ".join(f"{page} 0 R" for page in self.pages)
        objects.put(self._page_tree, f"<</Type/Pages/Count {len(self.pages)}/Kids[{kids}]>>")
        return objects.finish(objects.add(f"<</Type/Catalog/Pages {self._page_tree} 0 R{entries}>>"), information)
