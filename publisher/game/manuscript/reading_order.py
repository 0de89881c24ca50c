"""Puts the files of a book in the order in which they are printed."""

import math
import re
from pathlib import Path

from publisher.game.directory import natural_sort_key
from publisher.game.manuscript.front_matter import NUMBER, ORDER_KEYS
from publisher.game.manuscript.markdown_files import MarkdownFile

_DEEPEST_PARENT = 5
INDEX_FILES = ("index", "_index", "readme")
_CLOSING = re.compile(r"licen[cs]e|copying|change(s|log)|contributing|code.of.conduct")


def _parents(texts: dict[Path, MarkdownFile]) -> dict[Path, list[Path]]:
    """Returns each file's ancestors by the `parent` keys of their front matter, the outermost first."""
    titled = {(file.parent, text.value_of("title")): file for file, text in texts.items() if text.value_of("title")}
    ancestors: dict[Path, list[Path]] = {}
    for file in texts:
        chain = [file]
        while len(chain) < _DEEPEST_PARENT:
            parent = titled.get((file.parent, texts[chain[0]].value_of("parent")))
            if not parent or parent in chain or parent.stem.lower() in (*INDEX_FILES, file.parent.name.lower()):
                break
            chain.insert(0, parent)
        ancestors[file] = chain[:-1]
    return ancestors


def in_reading_order(files: list[Path], root: Path, texts: dict[Path, MarkdownFile]) -> list[Path]:
    """Sorts a book's files: in each folder its index, then the rest by `order` or a leading number, then by name.

    It also sets `folders` and `is_index` on each Markdown file.
    """
    folders = {file.parent for file in files}
    orders: dict[tuple[str, ...], float] = {}
    positions: dict[Path, tuple[str, ...]] = {}
    parents = _parents(texts)
    folders |= {parent.with_suffix("") for chain in parents.values() for parent in chain}
    for file in files:
        *within, name = file.relative_to(root).parts
        if (text := texts.get(file)) is not None:
            within += [parent.stem for parent in parents[file]]
            if file.with_suffix("") in folders:  # it opens the folder of its own name
                within.append(file.stem)
            text.folders = tuple(within)
            text.is_index = file.stem.lower() in INDEX_FILES or within[-1:] == [file.stem]
            name = "" if text.is_index else name
            if (order := text.value_of(*ORDER_KEYS)) and re.fullmatch(NUMBER, order):
                orders[(*within, name) if name or not within else tuple(within)] = float(order)
        positions[file] = (*within, name)

    def rank(position: tuple[str, ...]) -> tuple[float, bool, str, str]:
        name, number = position[-1], re.match(r"[0-9]{1,9}", position[-1])
        order = orders.get(position, float(number[0]) if number else math.inf if name else -math.inf)
        stem = Path(name).stem if name else ""
        return order, bool(_CLOSING.fullmatch(stem.lower()) and name.endswith(".md")), natural_sort_key(stem)[0], name

    return sorted(files, key=lambda file: [rank(positions[file][:end]) for end in range(1, len(positions[file]) + 1)])
