"""What `objects.py` assumes of reportlab's `pdfdoc`, which is not a documented interface."""

import io
import re

import pytest
from pypdf import PdfReader

from publisher.export.pdf.objects import ObjectStore, text_string

EVERY_BYTE = bytes(range(256))


def small_file(title="Fen"):
    objects = ObjectStore()
    tree = objects.add()
    stream = objects.add_stream(EVERY_BYTE, compress=False)
    packed = objects.add_stream(EVERY_BYTE * 100)
    page = objects.add(f"<</Type/Page/Parent {tree} 0 R/MediaBox[0 0 20 30]/Plain {stream} 0 R/Packed {packed} 0 R>>")
    objects.put(tree, f"<</Type/Pages/Count 1/Kids[{page} 0 R]>>")
    catalog = objects.add(f"<</Type/Catalog/Pages {tree} 0 R>>")
    return objects.finish(catalog, objects.add(f"<</Title{text_string(title)}>>"))


def strictly(data):
    return PdfReader(io.BytesIO(data), strict=True)


def test_a_strict_reader_finds_every_object_and_has_no_complaint(caplog):
    reader = strictly(small_file())
    (page,) = reader.pages
    assert (page["/Plain"].get_data(), page["/Packed"].get_data()) == (EVERY_BYTE, EVERY_BYTE * 100)
    assert set(reader.trailer) == {"/Size", "/Root", "/Info", "/ID"}
    assert (reader.trailer["/Size"], reader.metadata) == (9, {"/Title": "Fen"})
    assert caplog.messages == []


def test_the_cross_references_give_the_very_byte():
    data = small_file()
    start = int(re.search(rb"startxref\s+(\d+)\s+%%EOF\s*\Z", data)[1])
    assert re.match(rb"8 0 obj\n<</Type/XRef", data[start:])
    offsets = strictly(data).xref[0]
    assert {number: data[offset:][:8] for number, offset in offsets.items()} == {
        number: b"%d 0 obj\n" % number for number in (2, 3, 7, 8)
    }


def test_objects_in_many_packs_are_each_found_whenever_they_were_put():
    objects = ObjectStore()
    numbers = [objects.add(f"({index})" if index % 3 else "") for index in range(1000)]
    for index in range(999, -1, -3):
        objects.put(numbers[index], f"({index})")
    reader = strictly(objects.finish(objects.add("<</Type/Catalog>>"), objects.add("<<>>")))
    assert [reader.get_object(number) for number in numbers] == [str(index) for index in range(1000)]


def test_the_header_names_the_version_and_marks_the_file_as_binary():
    assert re.match(rb"%PDF-1\.7\n%[\x80-\xff]{4}", small_file())


def test_the_same_objects_are_the_same_file_and_others_have_another_identity():
    assert small_file() == small_file()
    assert strictly(small_file()).trailer["/ID"] != strictly(small_file("Bog")).trailer["/ID"]


@pytest.mark.parametrize("title", ["a) (b \\ 5%", "Ольга 🎲", "two\nlines"])
def test_a_text_is_read_back_as_written(title):
    assert strictly(small_file(title)).metadata.title == title
