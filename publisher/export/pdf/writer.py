"""Pages into one PDF."""

from collections.abc import Callable
from typing import NamedTuple

from publisher.export.pdf.forms import Form
from publisher.export.pdf.metadata import PdfProperties, write_properties
from publisher.export.pdf.navigation import Navigation
from publisher.export.pdf.objects import Objects, Written
from publisher.export.pdf.painter import Painter
from publisher.export.pdf.pictures import PictureWriter
from publisher.export.pdf.structure import Structure, Tags
from publisher.layout.frame import Destination, Field, Frame, Link
from publisher.text.font_face import Face


class PdfHalf(NamedTuple):
    objects: Written
    pages: list[int]
    tags: Tags | None


class PdfWriter:
    """An untagged file has no links, bookmarks or fields either. `typing_face` is for what is typed into fields.

    A file with no bookmarks or fields can be written in two halves at once, by writers of `turn` 0 and 1.
    """

    def __init__(
        self, properties: PdfProperties, typing_face: Callable[[], Face], unlabelled: str, turn: int | None = None
    ) -> None:
        self.properties = properties
        self.objects = objects = Objects()
        self.structure = Structure(objects, turn) if properties.is_tagged else None
        self.pages: list[int] = []
        self._tree = objects.add()
        if turn is not None:
            objects.alternate(turn)
        self.pictures = PictureWriter(objects, properties.is_grey, is_for_a_shop=properties.bleed is not None)
        self.painter, self.navigation = Painter(objects, self.pictures), Navigation(objects)
        self.form = Form(self.painter, typing_face, unlabelled)

    def add_page(self, frame: Frame) -> None:
        page = self.objects.add()
        self.pages.append(page)
        drawing = self.painter.draw_page(frame, self.properties.is_tagged)
        code, entries = drawing.code, ""
        for mark in drawing.marks:
            if isinstance(mark.frame.mark, Destination):
                self.navigation.add_destination(mark.frame.mark, page, mark.x, frame.height - mark.y)
        waiting = (mark for mark in drawing.marks if not isinstance(mark.frame.mark, Destination))
        annotations: list[str] = []

        def annotate(key: int, part: int) -> int:
            placed = next(waiting)
            mark, x, top = placed.frame.mark, placed.x, frame.height - placed.y
            own = f"/P {page} 0 R/StructParent {key}"
            if isinstance(mark, Field):
                annotation = self.form.add_field(mark, x, top, part, own)
            else:
                assert isinstance(mark, Link)
                area = f"{x:.1f} {top - placed.frame.height:.1f} {x + placed.frame.width:.1f} {top:.1f}"
                annotation = self.navigation.add_link(mark, area, own)
            annotations.append(f"{annotation} 0 R")
            return annotation

        if self.structure:
            key, count = self.structure.add_page(page, drawing.steps, annotate)
            code, entries = code % tuple(range(count)), f"/StructParents {key}"
        if annotations:
            entries += f"/Annots[{' '.join(annotations)}]/Tabs/S"
        if (bleed := self.properties.bleed) is not None:
            entries += f"/BleedBox[0 0 {frame.width:.4f} {frame.height:.4f}]"
            entries += f"/TrimBox[{bleed:.4f} {bleed:.4f} {frame.width - bleed:.4f} {frame.height - bleed:.4f}]"
        contents = self.objects.add_stream(f"1 0 0 1 0 {frame.height:.2f} cm\n{code}".encode("latin-1"))
        self.objects.put(
            page,
            f"<</Type/Page/Parent {self._tree} 0 R/MediaBox[0 0 {frame.width:.4f} {frame.height:.4f}]"
            f"/Contents {contents} 0 R{self.painter.resources(code)}{entries}>>",
        )

    def finish_half(self) -> PdfHalf:
        self.painter.finish()
        tags = self.structure.written() if self.structure else None
        return PdfHalf(self.objects.written(), self.pages, tags)

    def merge_half(self, second: PdfHalf) -> None:
        self.objects.take_in(second.objects)
        self.pages += second.pages
        if self.structure and second.tags:
            self.structure.take_in(second.tags)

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
        objects.put(self._tree, f"<</Type/Pages/Count {len(self.pages)}/Kids[{kids}]>>")
        return objects.finish(objects.add(f"<</Type/Catalog/Pages {self._tree} 0 R{entries}>>"), information)
