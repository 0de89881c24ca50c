"""Fills in the first page of a form as each viewer does. `values` gives text, or True for a tick, by field name."""

import io
import json
import os
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

import pypdfium2
import pytest
from pypdfium2 import raw

from tests import pages
from tests.support import need


def widgets(pdf, page=0):
    return {
        annotation.get_object()["/T"]: annotation.get_object()
        for annotation in pages.reader(pdf).pages[page]["/Annots"]
        if "/T" in annotation.get_object()
    }


def fill_in_pdfium(pdf, values):
    """Clicks on each field, selects what is there and types over it."""
    fields, saved = widgets(pdf), io.BytesIO()
    with pypdfium2.PdfDocument(pdf) as document:
        document.init_forms()
        form, page = document.formenv, document[0]
        for name, value in values.items():
            left, bottom, right, top = map(float, fields[name]["/Rect"])
            for act in (raw.FORM_OnMouseMove, raw.FORM_OnLButtonDown, raw.FORM_OnLButtonUp):
                act(form, page, 0, (left + right) / 2, (bottom + top) / 2)
            if value is not True:
                raw.FORM_SelectAllText(form, page)
                for unit in memoryview(value.replace("\n", "\r").encode("utf-16")[2:]).cast("H"):
                    raw.FORM_OnChar(form, page, unit, 0)
            raw.FORM_ForceToKillFocus(form)
        document.save(saved)
    return saved.getvalue()


def fill_in_mupdf(pdf, values):
    need(find_spec("pymupdf"), "PyMuPDF")
    import pymupdf

    with pymupdf.open(stream=pdf) as document:
        page = document[0]
        for widget in page.widgets():
            if widget.field_name in values:
                widget.field_value = values[widget.field_name]
                widget.update()
        return document.tobytes()


def fill_in_pdfjs(pdf, values):
    folders = filter(None, os.environ.get("NODE_PATH", "").split(os.pathsep))
    modules = (Path(folder, "pdfjs-dist/legacy/build/pdf.mjs") for folder in folders)
    module = need(next(filter(Path.exists, modules), None), "pdf.js (pdfjs-dist, in NODE_PATH)")
    Path("unfilled.pdf").write_bytes(pdf)
    subprocess.run(
        [need(shutil.which("node"), "Node.js"), Path(__file__).with_name("fill.mjs"), module],
        input=json.dumps({"source": "unfilled.pdf", "target": "filled.pdf", "values": values}).encode(),
        check=True,
    )
    return Path("filled.pdf").read_bytes()


VIEWERS = [fill_in_pdfium, fill_in_mupdf, pytest.param(fill_in_pdfjs, marks=pytest.mark.validator)]
