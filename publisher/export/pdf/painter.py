"""Turns frames into PDF drawing operators. A frame that is drawn again and again is stored once, as a form XObject."""

import re
from collections.abc import Hashable, Iterator, Sequence
from enum import Enum
from itertools import groupby

from msgspec import Struct, structs

from publisher.export.pdf.objects import ObjectStore, number
from publisher.export.pdf.pictures import PictureWriter
from publisher.export.pdf.shapes import ShapeWriter
from publisher.export.pdf.structure import ROLES_READ_ALOUD, TagEvent, TagStep, leaf_type
from publisher.export.pdf.text import TextWriter
from publisher.layout.frame import Destination, Element, Frame, Placed, Point
from publisher.media.assets import Picture

_MIN_BYTES_TO_SHARE = 1200  # over all uses so far; below this a form costs more than the repeats
_MAX_OVERHANG = 999  # points outside its frame that a form may draw, as a bleed or a picture beside text does
_MIN_CHILDREN_TO_JOIN = 16  # a page of a book has more
_MAX_CACHE_ENTRIES = 40_000
_MAX_CACHED_BYTES = 6000  # whole pages seldom come again, and are quickly put together from their parts
_XOBJECT_USE = re.compile(r"\n/(X\d+) Do")


class Marking(Enum):
    """A marking says how content is tagged. Its value is the operator that opens the marked content."""

    READ_ALOUD = "/P<</MCID %d>>BDC "
    DECORATION = "/Artifact BMC "
    UNTAGGED = ""


class PaintedFrame(Struct, gc=False):
    """A painted frame has the frame's operators, with `%d` for the number of each piece of marked content."""

    code: str
    steps: Sequence[TagStep] = ()  # empty if nothing in it is tagged
    marks: Sequence[Placed] = ()  # the frames in it that are links, fields or destinations
    marking: Marking | None = None  # what it was painted for, if its code depends on that
    uses: int = 0


class _TranslationCodes(dict[Point, str]):
    """This cache has the operators that save the graphics state and move to each offset."""

    def __missing__(self, offset: Point) -> str:
        code = self[offset] = f"q 1 0 0 1 {number(offset[0])} {number(-offset[1])} cm " if any(offset) else "q "
        return code


class Painter:
    """The painter draws the frames of one file, and caches their code, since frames themselves never change."""

    def __init__(self, objects: ObjectStore, pictures: PictureWriter) -> None:
        self.objects, self.text, self._pictures = objects, TextWriter(), pictures
        self._fonts = objects.add()
        self._tagged: dict[Frame, PaintedFrame] = {}
        self._untagged: dict[Frame, PaintedFrame] = {}
        self.picture_widths: dict[Picture, float] = {}  # the largest at which each is printed
        self._translations, self._shapes = _TranslationCodes(), ShapeWriter()
        self._xobject_entries: dict[str, str] = {}  # for a dictionary of resources, by name
        self._show_codes: dict[Hashable, str] = {}  # by a frame's code or a picture's key

    def finish(self) -> None:
        self.objects.put(self._fonts, self.text.write_fonts(self.objects))

    def resources(self, code: str) -> str:
        """Returns the `/Resources` entry for a page or a form that has this code."""
        forms = "".join(map(self._xobject_entries.__getitem__, dict.fromkeys(_XOBJECT_USE.findall(code))))
        return f"/Resources<</Font {self._fonts} 0 R{f'/XObject<<{forms}>>' if forms else ''}>>"

    def add_form(self, code: str, bounds: str) -> int:
        """Stores code as a form XObject, and returns the number of its object."""
        entries = f"/Subtype/Form/BBox[{bounds}]{self.resources(code)}"
        return self.objects.add_stream(code.encode("latin-1"), entries, compress=len(code) > 150)

    def draw_page(self, frame: Frame, is_tagged: bool) -> PaintedFrame:
        cached = len(self._tagged) + len(self._untagged) + len(self._translations) + len(self._shapes.numbers)
        if cached > _MAX_CACHE_ENTRIES:
            self._tagged, self._untagged, self._translations, self._shapes = {}, {}, _TranslationCodes(), ShapeWriter()
        painted = self.draw(frame, Marking.DECORATION if is_tagged else Marking.UNTAGGED)
        if is_tagged and painted.code and not painted.steps:
            return PaintedFrame(f"{Marking.DECORATION.value}{painted.code}EMC", marks=painted.marks)
        return painted

    def draw(self, frame: Frame, marking: Marking = Marking.UNTAGGED) -> PaintedFrame:
        """Returns a frame's code, from the cache if it has been drawn before."""
        cache = self._untagged if marking is Marking.UNTAGGED else self._tagged
        painted = cache.get(frame)
        if painted is None or painted.marking not in (None, marking):
            painted = self._paint(frame, marking)
            if len(painted.code) < _MAX_CACHED_BYTES:
                cache[frame] = painted
        elif not painted.steps and len(painted.code) > 60:
            painted.uses += 1
            if painted.uses * len(painted.code) > _MIN_BYTES_TO_SHARE:
                painted.code = self._share(painted.code, frame)
        return painted

    def _paint(self, frame: Frame, outer: Marking) -> PaintedFrame:
        tag, marking = frame.tag, outer
        if outer is Marking.UNTAGGED:
            tag = None
        elif tag is not None:
            if tag.role == "decoration":
                return PaintedFrame(self.draw(frame).code)
            marking = Marking.READ_ALOUD if tag.role in ROLES_READ_ALOUD else Marking.DECORATION
        marked: list[str] = []
        unmarked = list(map(self._shapes.code, frame.shapes))
        steps: list[TagStep] = []
        marks: list[Placed] = []
        children = frame.children
        for child in _with_lines_joined(children) if len(children) > _MIN_CHILDREN_TO_JOIN else children:
            painted = self.draw(child.frame, marking)
            if painted.steps:
                if unmarked:
                    _add_marked_content(unmarked, marking, marked, steps)
                    unmarked = []
                steps += painted.steps
                if painted.code:
                    marked += (self._translations[child.x, child.y], painted.code, "Q\n")
            elif painted.code:
                unmarked += (self._translations[child.x, child.y], painted.code, "Q\n")
            if painted.marks:
                marks += [Placed(child.x + mark.x, child.y + mark.y, mark.frame) for mark in painted.marks]
        if frame.runs:
            unmarked.append(self.text.code(frame.runs))
        if frame.picture:
            self.picture_widths[frame.picture] = max(frame.width, self.picture_widths.get(frame.picture, 0))
            size = f"{frame.width:.2f} 0 0 {frame.height:.2f} 0 {-frame.height:.2f} cm"
            unmarked.append(f"q {size}{self._picture_code(frame.picture)}Q ")
        setup = f"-1 0 0 -1 {frame.width:.2f} {-frame.height:.2f} cm " if frame.is_turned else ""
        setup += f"0 -1 1 0 {frame.width:.2f} 0 cm " if frame.is_sideways else ""
        setup += f"0 0 {frame.width:.2f} {-frame.height:.2f} re W n " if frame.is_clipped else ""
        if marks and (frame.is_sideways or frame.is_turned):
            marks = [_as_turned(mark, frame) for mark in marks]
        has_mark = frame.mark is not None and outer is not Marking.UNTAGGED
        if has_mark:
            marks.append(Placed(0, 0, frame))
        if tag is None and not steps:
            return PaintedFrame(setup + "".join(unmarked), (), marks)
        if unmarked:
            _add_marked_content(unmarked, marking, marked, steps)
        if has_mark and not isinstance(frame.mark, Destination):
            steps.append(TagEvent.ANNOTATION)
        if tag is None:
            return PaintedFrame(setup + "".join(marked), steps, marks, outer)
        leaf = leaf_type(tag) if steps == [TagEvent.CONTENT] else None
        return PaintedFrame(setup + "".join(marked), [leaf] if leaf else [tag, *steps, TagEvent.END], marks)

    def _share(self, code: str, frame: Frame) -> str:
        """Stores a frame's code as a form XObject, and returns the short code that shows it."""
        if code not in self._show_codes:
            right, bottom = frame.width + _MAX_OVERHANG, -frame.height - _MAX_OVERHANG
            bounds = f"{-_MAX_OVERHANG} {bottom:.0f} {right:.0f} {_MAX_OVERHANG}"
            self._show_codes[code] = self._register_xobject(self.add_form(code, bounds))
        return self._show_codes[code]

    def _picture_code(self, picture: Picture) -> str:
        if picture.key not in self._show_codes:
            self._show_codes[picture.key] = self._register_xobject(self._pictures.write(picture))
        return self._show_codes[picture.key]

    def _register_xobject(self, form: int) -> str:
        """Names an XObject, and returns the code that shows it."""
        name = f"X{len(self._xobject_entries)}"
        self._xobject_entries[name] = f"/{name} {form} 0 R"
        return f"\n/{name} Do "


def _as_turned(mark: Placed, outer: Frame) -> Placed:
    """Returns where a link or a destination lies once the frame round it has been turned."""
    x, y, width, height = mark.x, mark.y, mark.frame.width, mark.frame.height
    if outer.is_sideways:
        x, y, width, height = outer.width - y - height, x, height, width
    if outer.is_turned:
        x, y = outer.width - x - width, outer.height - y - height
    return Placed(x, y, structs.replace(mark.frame, width=width, height=height))


def _with_lines_joined(children: Sequence[Placed]) -> Iterator[Placed]:
    """Yields the children with each paragraph's plain lines joined into one frame, which is quicker and smaller."""

    def paragraph_of(child: Placed) -> object:
        frame = child.frame
        is_plain = frame.runs and not (frame.children or frame.shapes or frame.mark)
        return frame.tag if is_plain and type(frame.tag) is Element else child

    for paragraph, lines in groupby(children, paragraph_of):
        if type(paragraph) is Element:
            runs = [
                structs.replace(run, x=round(run.x + line.x, 2), baseline=round(run.baseline + line.y, 2))
                for line in lines
                for run in line.frame.runs
            ]
            yield Placed(0, 0, Frame(0, 0, runs=runs, tag=paragraph))
        else:
            yield from lines


def _add_marked_content(unmarked: list[str], marking: Marking, marked: list[str], steps: list[TagStep]) -> None:
    """Appends the code in `unmarked` to `marked` as one piece of marked content."""
    marked += (marking.value, *unmarked, "EMC ")
    if marking is Marking.READ_ALOUD:
        steps.append(TagEvent.CONTENT)
