"""Reads a fenced block of code, and warns where its fence asks for a plug-in to draw something."""

import re

from publisher.errors import quote
from publisher.markdown.notices import Notice

# Code in these is shown as typed by every tool. Any other word may ask a plug-in to draw something in its place.
_LANGUAGES = frozenset(
    """ascii bash bat c console cpp cs csharp css csv diff go haskell html ini java javascript js json json5 jsonc
    kotlin lisp lua markdown md none output perl php plain plaintext powershell py python rb ruby rust scss sh shell
    sql swift text toml ts tsv txt typescript xml yaml yml zsh""".split()  # noqa: SIM905
)


def read_fence(info: str, code: str) -> tuple[str, Notice | None]:
    """Returns the text to print for fenced code, and a notice if its fence asks for something that is not done."""
    code = code.rstrip("\n")
    if not info or info.lower() in _LANGUAGES:
        return code, None
    text = f"{info}\n{code}".rstrip("\n")
    if not re.fullmatch(r"[a-z.]\S*(\s+\S*[={]\S.*)?|\{.*|[A-Z]+", info):  # it is the first line, typed too soon
        return text, None
    message = f"Nothing here understands a {quote(info)} block, so it prints as typed."
    cure = "Write out what it should show. To keep it, remove what follows its opening fence."
    return text, Notice(0, message, cure, f"fence {info.split()[0]}")
