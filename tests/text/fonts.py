"""Fonts that the project does not ship: the system's, and shipped ones altered for a test."""

from pathlib import Path

import uharfbuzz as hb

from tests.support import ROOT, need

HEBREW, ARABIC, DEVANAGARI = (f"Noto{name}-Regular.ttf" for name in ("SerifHebrew", "NaskhArabic", "SerifDevanagari"))
JAPANESE, CUBIC, VARIABLE = "NotoSansCJK-Regular.ttc", "EBGaramond12-Regular.otf", "Inter.var.ttf"


def installed(name):
    return need(next(Path("/usr/share/fonts").rglob(name), None), f"The font {name}")


def shipped(name):
    return (ROOT / "fonts" / name).read_bytes()


def with_rights(data, rights):
    """With this as its `fsType`."""
    entry = data.index(b"OS/2")
    start = int.from_bytes(data[entry + 8 : entry + 12]) + 8
    return data[:start] + rights.to_bytes(2) + data[start + 2 :]


def with_only(data, letters):
    wanted = hb.SubsetInput()
    wanted.unicode_set.update(set(map(ord, letters)))
    return hb.subset(hb.Face(hb.Blob(data)), wanted).blob.data
