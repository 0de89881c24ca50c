import ast

import pytest

from tests.support import ROOT

ORDER = {
    "language": 1,
    "content": 2,
    "engine": 3,
    "pdf": 3,
    "output": 4,
    "documents": 5,
    "api": 6,
    "preview": 7,
    "cli": 8,
}


def imports(package):
    for file in (ROOT / "publisher" / package).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                yield from (f"{getattr(node, 'module', '')}.{name.name}".strip(".").split(".") for name in node.names)


@pytest.mark.parametrize("package", ORDER)
def test_imports_run_one_way(package):
    found = list(imports(package))
    ours = {parts[1] for parts in found if parts[0] == "publisher" and parts[1:] and parts[1] in ORDER} - {package}
    assert {other for other in ours if ORDER[other] >= ORDER[package]} == set()
    assert any(parts[0] == "reportlab" for parts in found) == (package == "pdf")
