"""Makes the files of a new game or hack, for `publish new`, from the templates."""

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
    """Returns the contents of each file for an empty folder. With `extends`, they are a hack of that game."""
    try:
        is_taken = os.path.lexists(folder) and (not folder.is_dir() or any(folder.iterdir()))
    except OSError:
        is_taken = True
    if is_taken:
        raise UserError(Problem(None, f"{quote(folder)} is not an empty folder.", "Choose a new name."))
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", folder.resolve().name))
    title = " ".join(word[:1].upper() + word[1:] for word in words) or "My Game"
    blanks = {"TITLE": title, "PARENT": reference_to(extends, folder) if extends else ""}
    template_folder = shipped.TEMPLATES / ("hack" if extends else "starter")
    files = {}
    for file in sorted(template_folder.rglob("*.yaml")):
        text = re.sub(r"\$(TITLE|PARENT)", lambda blank: in_quotes(blanks[blank[1]]), file.read_text(encoding="utf-8"))
        files[folder / file.relative_to(template_folder)] = text.encode()
    for name, schema in schemas().items():
        files[folder / ".schema" / f"{name}.json"] = json.dumps(schema, indent=1).encode()
    return files
