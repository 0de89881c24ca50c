"""The files that `publish new` writes."""

import json
import os
import re
import unicodedata
from pathlib import Path

from publisher import shipped
from publisher.errors import Problem, UserError, quote
from publisher.game.folder import reference_to
from publisher.game.yaml.schema import schemas
from publisher.game.yaml.syntax_errors import in_quotes


def starter_files(folder: Path, extends: Path | None) -> dict[Path, bytes]:
    try:
        taken = os.path.lexists(folder) and (not folder.is_dir() or any(folder.iterdir()))
    except OSError:
        taken = True
    if taken:
        raise UserError(Problem(None, f"{quote(folder)} is not an empty folder.", "Choose a new name."))
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", folder.resolve().name))
    title = " ".join(word[:1].upper() + word[1:] for word in words) or "My Game"
    blanks = {"TITLE": title, "PARENT": reference_to(extends, folder) if extends else ""}
    source = shipped.TEMPLATES / ("hack" if extends else "starter")
    made = {}
    for file in sorted(source.rglob("*.yaml")):
        text = re.sub(r"\$(TITLE|PARENT)", lambda found: in_quotes(blanks[found[1]]), file.read_text(encoding="utf-8"))
        made[folder / file.relative_to(source)] = text.encode()
    for name, schema in schemas().items():
        made[folder / ".schema" / f"{name}.json"] = json.dumps(schema, indent=1).encode()
    return made
