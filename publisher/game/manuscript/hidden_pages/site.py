"""The base class of a website that a manuscript belongs to, and the reading of its configuration."""

import re
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path

from publisher.errors import Place, Problem, Problems, UserError
from publisher.game.manuscript.front_matter import read_toml
from publisher.game.manuscript.markdown_files import MarkdownFile
from publisher.game.yaml.nodes import MapNode, Node, Scalar, as_items, mapping
from publisher.game.yaml.reader import YamlReader, read_bytes
from publisher.game.yaml.scalars import FLAGS
from publisher.media.safe_paths import is_inside

MOST_PATTERNS = 200
_YAML_TAG = re.compile(rb"(?<=[:-] )!!?[\w/:.]+")  # such as MkDocs's `!ENV`, which our reader would refuse


class Site(ABC):
    """A site whose configuration is `config_file`, and whose paths start from `folder`."""

    def __init__(self, folder: Path, config_file: Path) -> None:
        self.folder, self._place = folder, Place(config_file, 1, folder)
        self.warnings: list[Problem] = []
        config = read_config(self._place)
        if config is None:
            self.warn_of_unread("This file")
        self.config = config or mapping({}, self._place)

    @abstractmethod
    def excludes(self, path: Path) -> bool:
        """Tells whether the site leaves out a file under its folder because of where that file lies."""

    def withholds(self, file: MarkdownFile) -> bool:
        """Tells whether the site leaves out a file because of front matter, which the file may inherit."""
        return False

    def warn_of_unread(self, setting: str) -> None:
        """Records that a part of the configuration may hide pages, and has not been followed."""
        message = f"{setting} is not understood, so any pages that it keeps off the site will print."
        self.warnings.append(Problem(self._place, message, "Put `draft: true` in the front matter of those pages."))

    def patterns(self, typed: list[str]) -> list[str]:
        """Returns as many of these patterns as may be tried, and warns if there are more."""
        if typed[MOST_PATTERNS:]:
            self.warn_of_unread(f"A list of over {MOST_PATTERNS} patterns")
        return typed[:MOST_PATTERNS]


def read_config(place: Place) -> MapNode | None:
    """Reads a site's configuration in TOML, YAML or JSON. Returns None if it cannot be read."""
    if is_inside(place.file, place.folder):
        with suppress(UserError):
            data = read_bytes(place)
            if place.file.suffix != ".toml":
                return YamlReader(Problems()).parse(_YAML_TAG.sub(b"", data), place)
            keys, error = read_toml(data.decode("utf-8-sig", "replace"), place)
            return None if error else keys
    return None


def setting(node: Node | None, *keys: str) -> Node | None:
    """Returns the value that these keys lead to, one within another. They are given in lower case, and match any."""
    for key in keys:
        pairs = node.items() if isinstance(node, MapNode) else ()
        node = next((value for name, value in pairs if name.lower() == key), None)
    return node


def texts(node: Node | None) -> list[str]:
    """Returns the texts in a list, the keys of a mapping, or one text alone."""
    return list(node) if isinstance(node, MapNode) else [item for item in as_items(node) if isinstance(item, Scalar)]


def flag(node: Node | None) -> bool | None:
    """Returns what a value such as `true` or `no` says, or None if it says neither."""
    return FLAGS.get(node.lower()) if isinstance(node, Scalar) else None
