import ast
import subprocess
import sys

import pytest

from tests.support import ROOT

STAGES = [
    ["dice", "locale", "media"], ["richtext"], ["markdown"], ["formula", "word"], ["game"], ["engine", "document"],
    ["party"], ["compose", "text", "output"], ["layout"], ["export"], ["build"], ["api"], ["preview"], ["cli"],
]  # fmt: skip
ORDER = {package: rank for rank, packages in enumerate(STAGES) for package in packages}
KEPT_APART = {"layout": {"engine", "party", "compose", "output"}, "export": {"engine", "party", "compose", "output"}}


def statements(node):
    """Yields the statements at any depth. It passes over expressions, which are most of a tree and hold none."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield child
            yield from statements(child)


def imports(package):
    for file in (ROOT / "publisher" / package).rglob("*.py"):
        for node in statements(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                yield from (f"{getattr(node, 'module', '')}.{name.name}".strip(".").split(".") for name in node.names)


@pytest.mark.parametrize("package", ORDER)
def test_imports_run_one_way(package):
    found = list(imports(package))
    ours = {parts[1] for parts in found if parts[0] == "publisher" and parts[1:] and parts[1] in ORDER} - {package}
    assert {other for other in ours if ORDER[other] >= ORDER[package]} == set()
    assert ours.isdisjoint(KEPT_APART.get(package, ()))


def test_the_pdf_is_written_from_frames_alone():
    assert not [parts for parts in imports("export/pdf") if parts[:2] == ["publisher", "document"]]


def test_one_module_imports_reportlab():
    files = [
        file for file in (ROOT / "publisher").rglob("*.py") if "from reportlab" in file.read_text(encoding="utf-8")
    ]
    assert [file.relative_to(ROOT).as_posix() for file in files] == ["publisher/export/pdf/objects.py"]


def test_sheets_of_one_page_wait_for_no_parser_of_prose_and_no_paginator():
    code = "import sys, publisher as p; p.render_sheets(p.roll(p.load_game('ddd'), 8, seed='1')); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT).split()
    assert {"markdown_it", "mammoth", "jinja2", "pypdf", "publisher.layout.paginate"}.isdisjoint(modules)


def test_bare_dice_wait_for_nothing_that_reads_a_game_or_builds_a_character():
    code = "import sys, publisher.cli as c; c.publish(['roll', '3d6'], standalone_mode=False); print(*sys.modules)"
    total, *modules = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT).split()
    assert 3 <= int(total) <= 18
    assert {"publisher.game.load", "publisher.engine.roll_party"}.isdisjoint(modules)
