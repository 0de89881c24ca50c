"""Draws boxes into a PDF with reportlab. A box that keeps coming back is stored once, as a form XObject."""

import io
import re
import struct
import zlib
from collections.abc import Collection, Sequence
from typing import Any

from reportlab import rl_config
from reportlab.pdfbase import pdfdoc, pdfmetrics
from reportlab.pdfgen.canvas import Canvas

from publisher import __version__
from publisher.content.assets import Picture
from publisher.errors import Fault
from publisher.pdf.box import Box, Destination, Field, Link, Mark, Run
from publisher.pdf.forms import Form
from publisher.pdf.text import BLACK, Setter

rl_config.useA85 = 0

_WORTH_SHARING = 1200  # bytes drawn so far; below this a form costs more than the repeats
_FORM_USED = re.compile(r"\n/(X\d+) Do")


def _escaped(data: bytes) -> str:
    text = data.decode("latin-1").replace("\\", "\\\\")
    return text.replace("(", "\\(").replace(")", "\\)").replace("\r", "\\r").replace("\n", "\\n")


def _move(x: float, y: float) -> str:
    return f"q 1 0 0 1 {round(x, 2):g} {round(-y, 2) + 0:g} cm " if x or y else "q "


class Writer:
    def __init__(self, setter: Setter, title: str, author: str, anchors: Collection[str] = ()) -> None:
        font = setter.fonts.face("body").font
        pdfmetrics.registerFont(font)  # as the canvas's first font, or it would name an unembedded Helvetica
        canvas: Any = Canvas(io.BytesIO(), invariant=1, initialFontName=font.fontName, lang=setter.language)
        self.canvas = canvas
        self.canvas.setTitle(title)
        self.canvas.setAuthor(author)
        self.canvas.setSubject("")
        self.canvas.setCreator(f"publish {__version__}")
        self.canvas.setViewerPreference("DisplayDocTitle", "true")
        self.canvas.setViewerPreference("PrintScaling", "None")
        self.pdf: Any = self.canvas._doc
        self.form = Form(self.pdf, self._appearance)
        self.page_count = 0
        self._anchors = anchors
        self._fonts = pdfdoc.PDFObjectReference(pdfdoc.BasicFonts).format(self.pdf).decode()
        self._forms: dict[str, str] = {}  # name → its entry in a resource dictionary
        self._pictures: dict[object, str] = {}
        self._outline_level = -1

    def add_page(self, box: Box, navigable: bool = True) -> None:
        code = f"1 0 0 1 0 {box.height:.2f} cm\n{self._code(box)}"
        self.canvas.setPageSize((box.width, box.height))
        widgets = []
        for x, y, mark in box.marks:
            if isinstance(mark, Field):
                widgets.append(self.form.widget(mark, x, box.height - y))
            elif navigable:
                self._navigation(mark, x, box.height - y)
        self.canvas.showPage()
        page = self.pdf.Pages[-1]
        page.Contents, page.Resources = self._stream(code), self._resources(code)
        page.Annots = [*(page.Annots or ()), *widgets]
        page.MediaBox = b"[0 0 %.4f %.4f]" % (box.width, box.height)
        page.Trans = page.Rotate = page.stream = None
        self.page_count += 1

    def finish(self) -> bytes:
        self.form.finish()
        try:
            return self.canvas.getpdfdata()  # type: ignore[no-any-return]
        except (ArithmeticError, LookupError, ValueError, pdfdoc.PDFError, struct.error) as error:
            raise Fault(
                f"A font could not be embedded: {error}.", "Replace the theme's own fonts one by one."
            ) from None

    def _navigation(self, mark: Link | Destination, x: float, top: float) -> None:
        if isinstance(mark, Link):
            area = (x, top - mark.height, x + mark.width, top)
            if not mark.target.startswith("#"):
                self.canvas.linkURL(mark.target, area)
            elif mark.target[1:] in self._anchors:
                self.canvas.linkAbsolute("", mark.target[1:], area, thickness=0)
            return
        if mark.anchor.startswith("@"):  # a new character: their fields are named apart from the last one's
            self.form.begin_character()
            if not mark.title:
                return
        self.canvas.bookmarkPage(mark.anchor, "XYZ", x, top + 6)
        if mark.title:
            self._outline_level = min(mark.level, self._outline_level + 1)
            self.canvas.addOutlineEntry(mark.title, mark.anchor, self._outline_level)

    def _stream(self, code: str, **entries: str) -> Any:
        packer = zlib.compressobj(5, wbits=13, memLevel=5)  # streams are short, and small tables are quick to set up
        data = packer.compress(code.encode("latin-1")) + packer.flush()
        self.pdf.updateSignature(data)  # so that the file's id follows its content
        dictionary = {key: value.encode() for key, value in entries.items()} | {"Filter": b"/FlateDecode"}
        return pdfdoc.PDFStream(pdfdoc.PDFDictionary(dictionary), data)

    def _resources(self, code: str) -> bytes:
        forms = "".join(map(self._forms.__getitem__, dict.fromkeys(_FORM_USED.findall(code))))
        return f"<</Font {self._fonts}{f'/XObject<<{forms}>>' if forms else ''}>>".encode()

    def _form_object(self, code: str, bounds: str) -> str:
        stream = self._stream(code, Subtype="/Form", BBox=f"[{bounds}]", Resources=self._resources(code).decode())
        return self.pdf.Reference(stream).format(self.pdf).decode()  # type: ignore[no-any-return]

    def _named(self, reference: str) -> str:
        name = f"X{len(self._forms)}"
        self._forms[name] = f"/{name} {reference}"
        return f"\n/{name} Do"

    def _appearance(self, look: Box, bleed: float) -> str:
        code = f"1 0 0 1 0 {look.height + bleed:.2f} cm\n{self._code(look)}"
        return self._form_object(code, f"0 0 {look.width:.2f} {look.height + 2 * bleed:.2f}")

    def _code(self, box: Box) -> str:
        code = box.code
        if code is None:
            code = box.code = self._draw(box)
        elif len(code) > 60:
            box.uses += 1
            if box.uses * len(code) > _WORTH_SHARING:
                bounds = f"-20 {-box.height - 20:.0f} {box.width + 20:.0f} 20"
                code = box.code = self._named(self._form_object(code, bounds))
        return code

    def _draw(self, box: Box) -> str:
        pieces = [box.ink]
        marks: list[Mark] = []
        for x, y, part in box.parts:
            if code := self._code(part):
                pieces += (_move(x, y), code, " Q\n")
            if part.marks:
                marks += [(x + left, y + top, mark) for left, top, mark in part.marks]
        if marks:
            box.marks = [*box.marks, *marks]
        if box.runs:
            pieces.append(self._text(box.runs))
        if box.picture:
            pieces.append(f"{box.width:.2f} 0 0 {box.height:.2f} 0 {-box.height:.2f} cm {self._picture(box.picture)}")
        if box.turned:
            pieces.insert(0, f"-1 0 0 -1 {box.width:.2f} {-box.height:.2f} cm ")
        return "".join(pieces)

    def _text(self, runs: Sequence[Run]) -> str:
        pieces, pdf = ["BT "], self.pdf
        at_x = at_y = now_space = now_tracking = 0.0
        now_colour, now_font = BLACK, None
        for x, y, face, size, colour, text, space, tracking in runs:
            pieces.append(f"{x - at_x:.2f} {at_y - y:.2f} Td ")
            at_x, at_y = x, y
            if colour != now_colour:
                pieces.append(f"{(now_colour := colour)} rg ")
            if space != now_space:
                pieces.append(f"{(now_space := space):.3f} Tw ")
            if tracking != now_tracking:
                pieces.append(f"{(now_tracking := tracking):.2f} Tc ")
            for subset, data in face.font.splitString(text, pdf):
                if (font := (face.font, subset, size)) != now_font:
                    pieces.append(f"{face.font.getSubsetInternalName(subset, pdf)} {size:.4g} Tf ")
                    now_font = font
                pieces.append(f"({_escaped(data)})Tj ")
        return "".join(pieces) + "ET"

    def _picture(self, picture: Picture) -> str:
        if picture.path not in self._pictures:
            from publisher.pdf.pictures import embed

            self._pictures[picture.path] = self._named(embed(self.pdf, picture, len(self._pictures)))
        return self._pictures[picture.path]
