"""Reads a PDF as a screen reader does: by its tree of tags."""

import re
from collections import defaultdict
from typing import NamedTuple

from pypdf.generic import ContentStream, DictionaryObject

from tests import pages


class Node(NamedTuple):
    role: str
    alt: str | None
    kids: list  # nodes, texts and annotations

    def find(self, *roles):
        """In the order that they are heard."""
        itself = [self] if self.role in roles else []
        return itself + [descendant for node in self.nodes for descendant in node.find(*roles)]

    @property
    def nodes(self):
        return [kid for kid in self.kids if isinstance(kid, Node)]

    @property
    def roles(self):
        return [node.role for node in self.nodes]

    @property
    def annotations(self):
        return [kid for kid in self.kids if isinstance(kid, DictionaryObject)]

    @property
    def text(self):
        texts = [kid.text if isinstance(kid, Node) else kid for kid in self.kids if isinstance(kid, Node | str)]
        return " ".join(" ".join(texts).split())


def _letters(font):
    pairs = re.findall(rb"<(\w{4})> <(\w+)>\n", font["/ToUnicode"].get_data().partition(b"endcodespacerange")[2])
    return {int(code, 16): bytes.fromhex(text.decode()).decode("utf-16-be") for code, text in pairs}


def _shown(stream, resources, fonts, texts, marks):
    """Adds to `texts`, under its number, the text of each piece of marked content. What has no number is under None."""
    letters = None
    for operands, operator in ContentStream(stream, None, "bytes").operations:
        if operator in (b"BDC", b"BMC"):
            marks.append(operands[1].get("/MCID", marks[-1]) if operator == b"BDC" else None)
        elif operator == b"EMC":
            marks.pop()
        elif operator == b"Tf":
            letters = fonts[operands[0]]
        elif operator == b"Td":
            texts[marks[-1]] += " "
        elif operator == b"TJ":
            codes = b"".join(part for part in operands[0] if isinstance(part, bytes))
            texts[marks[-1]] += "".join(
                letters[int.from_bytes(codes[index : index + 2])] for index in range(0, len(codes), 2)
            )
        elif operator == b"Do" and (form := resources["/XObject"][operands[0]])["/Subtype"] == "/Form":
            _shown(form, form["/Resources"], fonts, texts, marks)
    return texts


def read_tags(pdf):
    """The root of the tree, and for each page the text that is shown but not heard."""
    reader = pages.reader(pdf)
    fonts = {name: _letters(font.get_object()) for name, font in reader.pages[0]["/Resources"]["/Font"].items()}
    texts = {
        page.indirect_reference.idnum: _shown(page["/Contents"], page["/Resources"], fonts, defaultdict(str), [None])
        for page in reader.pages
    }

    def read(item, page):
        if isinstance(item, int):
            return texts[page].pop(item, "")
        page = item.raw_get("/Pg").idnum if "/Pg" in item else page
        if "/MCID" in item:
            return read(item["/MCID"], page)
        if "/Obj" in item:
            return item["/Obj"]
        kids = item["/K"] if isinstance(item["/K"], list) else [item["/K"]]
        return Node(item["/S"][1:], item.get("/Alt"), [read(kid.get_object(), page) for kid in kids])

    root = read(reader.trailer["/Root"]["/StructTreeRoot"]["/K"], None)
    return root, [" ".join(" ".join(left.values()).split()) for left in texts.values()]
