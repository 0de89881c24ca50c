import struct
import zipfile
from pathlib import Path

import pytest

from publisher import limits
from tests.support import run, write_files
from tests.word.documents import docx, field_start, paragraph, part, zipped

GOOD = docx(paragraph("Words."))


def with_false_size(data):
    """Says in the archive's directory that its first part is only 100 bytes."""
    size_at = data.index(b"PK\x01\x02") + 24
    return data[:size_at] + struct.pack("<I", 100) + data[size_at + 4 :]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "damaged"),
        (GOOD[:300], "damaged"),
        (zipped({"mimetype": "text"}), "damaged"),
        (zipped({"word/document.xml": "<w:document"}), "damaged"),
        (zipped({"word/document.xml": part("document", "<w:body/>")}, zipfile.ZIP_BZIP2), "damaged"),
        (with_false_size(GOOD), "damaged"),
        (docx(paragraph(field_start("TOC")), paragraph("Lost.")), "damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "password"),
        (zipped({"word/document.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}), "entities"),
        (docx("<w:sdt>" * 100 + "</w:sdt>" * 100), "nested more than 80"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_and_nothing_is_written(data, reason):
    write_files(".", {"x.docx": data})
    assert reason in run("book", "x.docx", status=1).stderr.partition("x.docx: ")[2]
    assert not Path("build").exists()


@pytest.mark.parametrize(
    ("limit", "reason"),
    [
        ("WORD_BYTES", "is over"),
        ("WORD_PARTS", "over 3 parts"),
        ("WORD_XML_BYTES", "unpacks to"),
        ("WORD_TAGS", "over 3 XML tags"),
    ],
)
def test_a_huge_file_is_refused(limit, reason, monkeypatch):
    monkeypatch.setattr(limits, limit, 3)
    write_files(".", {"x.docx": GOOD})
    assert reason in run("tables", "--game", "x.docx", status=1).stderr


@pytest.mark.parametrize("command", ["book x.doc", "check x.odt", "roll finds --game x.odt", "book old"])
def test_other_documents_are_told_how_to_save_as_word(command):
    write_files(".", {"x.doc": "", "x.odt": "", "old/y.doc": ""})
    assert "Word (.docx)" in run(*command.split(), status=2).stderr


def test_a_lock_file_is_passed_over_beside_its_document_and_explained_alone():
    write_files(".", {"x.docx": GOOD, "~$x.docx": b"\x05Owner"})
    assert not run("book", "x.docx", "~$x.docx", "--format", "html").stderr
    assert "lock" in run("book", "~$x.docx", status=2).stderr
