"""Frames as drawing operators. One that keeps coming back is stored once, as a form XObject."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import groupby

from msgspec import Struct, structs

from publisher.export.pdf.objects import Objects, number
from publisher.export.pdf.pictures import PictureWriter
from publisher.export.pdf.shapes import ShapeWriter
from publisher.export.pdf.structure import READ_ALOUD, Event, Step, leaf_of
from publisher.export.pdf.text import TextWriter
from publisher.layout.frame import Destination, Element, Frame, Placed, Point
from publisher.media.assets import Picture

_WORTH_SHARING = 1200  # bytes drawn so far; below this a form costs more than the repeats
_REACH = 999  # points outside its frame that a form may draw, as a bleed or a picture beside text does
_MANY = 16  # children, as a page of a book has
_REMEMBERED = 40_000
_LONGEST_REMEMBERED = 6000  # bytes; whole pages seldom come again, and are quickly put together from their parts
_FORM_USED = re.compile(r"\n/(X\d+) Do")


class Context(Enum):
    """How what a frame draws is marked."""

    READ = "/P<</MCID %d>>BDC "
    DECORATION = "/Artifact BMC "
    UNTAGGED = ""


class Drawing(Struct, gc=False):
    """A frame as code, with `%d` for the number of each piece of marked content."""

    code: str
    steps: Sequence[Step] = ()  # none if there is nothing tagged in it
    marks: Sequence[Placed] = ()
    context: Context | None = None  # that it was drawn for, where that matters
    uses: int = 0


class _Moves(dict[Point, str]):
    def __missing__(self, to: Point) -> str:
        move = self[to] = f"q 1 0 0 1 {number(to[0])} {number(-to[1])} cm " if any(to) else "q "
        return move


class Painter:
    """It owns all that is remembered about frames, which are never written to."""

    def __init__(self, objects: Objects, pictures: PictureWriter) -> None:
        self.objects, self.text, self._pictures = objects, TextWriter(), pictures
        self._fonts = objects.add()
        self._tagged: dict[Frame, Drawing] = {}
        self._untagged: dict[Frame, Drawing] = {}
        self.picture_widths: dict[Picture, float] = {}  # the largest that each is printed at
        self._moves, self._shapes = _Moves(), ShapeWriter()
        self._forms: dict[str, str] = {}  # by name, its entry in a dictionary of resources
        self._uses: dict[str | tuple[str, int], str] = {}  # by what it draws, the code that shows it

    def finish(self) -> None:
        self.objects.put(self._fonts, self.text.write_fonts(self.objects))

    def resources(self, code: str) -> str:
        forms = "".join(map(self._forms.__getitem__, dict.fromkeys(_FORM_USED.findall(code))))
        return f"/Resources<</Font {self._fonts} 0 R{f'/XObject<<{forms}>>' if forms else ''}>>"

    def add_form(self, code: str, bounds: str) -> int:
        entries = f"/Subtype/Form/BBox[{bounds}]{self.resources(code)}"
        return self.objects.add_stream(code.encode("latin-1"), entries, compress=len(code) > 150)

    def draw_page(self, frame: Frame, is_tagged: bool) -> Drawing:
        if len(self._tagged) + len(self._untagged) + len(self._moves) + len(self._shapes.numbers) > _REMEMBERED:
            self._tagged, self._untagged, self._moves, self._shapes = {}, {}, _Moves(), ShapeWriter()
        drawing = self.draw(frame, Context.DECORATION if is_tagged else Context.UNTAGGED)
        if is_tagged and drawing.code and not drawing.steps:
            return Drawing(f"{Context.DECORATION.value}{drawing.code}EMC", marks=drawing.marks)
        return drawing

    def draw(self, frame: Frame, context: Context = Context.UNTAGGED) -> Drawing:
        drawn = self._untagged if context is Context.UNTAGGED else self._tagged
        drawing = drawn.get(frame)
        if drawing is None or drawing.context not in (None, context):
            drawing = self._draw(frame, context)
            if len(drawing.code) < _LONGEST_REMEMBERED:
                drawn[frame] = drawing
        elif not drawing.steps and len(drawing.code) > 60:
            drawing.uses += 1
            if drawing.uses * len(drawing.code) > _WORTH_SHARING:
                drawing.code = self._shared(drawing.code, frame)
        return drawing

    def _draw(self, frame: Frame, outer: Context) -> Drawing:
        tag, context = frame.tag, outer
        if outer is Context.UNTAGGED:
            tag = None
        elif tag is not None:
            if tag.role == "decoration":
                return Drawing(self.draw(frame).code)
            context = Context.READ if tag.role in READ_ALOUD else Context.DECORATION
        done: list[str] = []
        loose = list(map(self._shapes.code, frame.shapes))  # what is still to be marked
        steps: list[Step] = []
        marks: list[Placed] = []
        for child in _with_lines_joined(frame.children) if len(frame.children) > _MANY else frame.children:
            drawing = self.draw(child.frame, context)
            if drawing.steps:
                if loose:
                    _mark(loose, context, done, steps)
                    loose = []
                steps += drawing.steps
                if drawing.code:
                    done += (self._moves[child.x, child.y], drawing.code, "Q\n")
            elif drawing.code:
                loose += (self._moves[child.x, child.y], drawing.code, "Q\n")
            if drawing.marks:
                marks += [Placed(child.x + mark.x, child.y + mark.y, mark.frame) for mark in drawing.marks]
        if frame.runs:
            loose.append(self.text.code(frame.runs))
        if frame.picture:
            self.picture_widths[frame.picture] = max(frame.width, self.picture_widths.get(frame.picture, 0))
            size = f"{frame.width:.2f} 0 0 {frame.height:.2f} 0 {-frame.height:.2f} cm"
            loose.append(f"q {size}{self._picture(frame.picture)}Q ")
        turn = f"-1 0 0 -1 {frame.width:.2f} {-frame.height:.2f} cm " if frame.is_turned else ""
        turn += f"0 -1 1 0 {frame.width:.2f} 0 cm " if frame.is_sideways else ""
        turn += f"0 0 {frame.width:.2f} {-frame.height:.2f} re W n " if frame.is_clipped else ""
        has_mark = frame.mark is not None and outer is not Context.UNTAGGED
        if has_mark:
            marks.append(Placed(0, 0, frame))
        if tag is None and not steps:
            return Drawing(turn + "".join(loose), (), marks)
        if loose:
            _mark(loose, context, done, steps)
        if has_mark and not isinstance(frame.mark, Destination):
            steps.append(Event.ANNOTATION)
        if tag is None:
            return Drawing(turn + "".join(done), steps, marks, outer)
        leaf = leaf_of(tag) if steps == [Event.CONTENT] else None
        return Drawing(turn + "".join(done), [leaf] if leaf else [tag, *steps, Event.END], marks)

    def _shared(self, code: str, frame: Frame) -> str:
        if code not in self._uses:
            bounds = f"{-_REACH} {-frame.height - _REACH:.0f} {frame.width + _REACH:.0f} {_REACH}"
            self._uses[code] = self._named(self.add_form(code, bounds))
        return self._uses[code]

    def _picture(self, picture: Picture) -> str:
        if picture.key not in self._uses:
            self._uses[picture.key] = self._named(self._pictures.write(picture))
        return self._uses[picture.key]

    def _named(self, form: int) -> str:
        name = f"X{len(self._forms)}"
        self._forms[name] = f"/{name} {form} 0 R"
        return f"\n/{name} Do "


def _with_lines_joined(children: Sequence[Placed]) -> Iterator[Placed]:
    """Plain lines of one paragraph are drawn as one text, which is quicker and smaller."""

    def paragraph_of(child: Placed) -> object:
        frame = child.frame
        is_plain = frame.runs and not (frame.children or frame.shapes or frame.mark)
        return frame.tag if is_plain and type(frame.tag) is Element else child

    for paragraph, same in groupby(children, paragraph_of):
        if type(paragraph) is Element:
            runs = [
                structs.replace(run, x=round(run.x + line.x, 2), baseline=round(run.baseline + line.y, 2))
                for line in same
                for run in line.frame.runs
            ]
            yield Placed(0, 0, Frame(0, 0, runs=runs, tag=paragraph))
        else:
            yield from same


def _mark(loose: list[str], context: Context, done: list[str], steps: list[Step]) -> None:
    done += (context.value, *loose, "EMC ")
    if context is Context.READ:
        steps.append(Event.CONTENT)
