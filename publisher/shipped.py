"""The folders of the shipped games, templates and fonts, in a checkout and in a wheel alike."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = (_PACKAGE / (_PACKAGE / "data-root").read_text(encoding="utf-8").strip()).resolve()

GAMES = _ROOT / "content"
TEMPLATES = _ROOT / "templates"
FONTS = _ROOT / "fonts"
