"""A Markdown file with its front matter, and the order in which a folder's files are read."""

import math
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from publisher import limits, sanitize
from publisher.errors import Fault, Place, Problem, Problems, UserError
from publisher.game.manuscript.front_matter import NUMBER, ORDER_KEYS, read_front_matter
from publisher.game.text_files import read_text
from publisher.game.yaml.nodes import ListNode, MapNode, Scalar
from publisher.game.yaml.scalars import FLAGS

_DEEPEST_PARENT = 5
OPENING_FILES = ("index", "_index", "readme")
_CLOSING = re.compile(r"licen[cs]e|copying|change(s|log)|contributing|code.of.conduct")
_NOT_WRITING = ("node_modules", "_site", "_includes", "_layouts", "_drafts", "venv")


class MarkdownFile(Scalar):
    """Its text after the front matter, whose line is its place."""

    facts: MapNode
    folders: tuple[str, ...] = ()  # that it stands in, within the book
    is_opening: bool = False  # it speaks for its folder, as an index.md does
    quoted_keys: frozenset[str] = frozenset()  # of its front matter, that its text prints
    had_a_cover: bool = False  # which gave its title, so that no heading does

    def fact(self, *keys: str) -> Scalar | None:
        return next((value for key in keys if isinstance(value := self.facts.get(key), Scalar) and value), None)

    def says(self, key: str) -> bool:
        return FLAGS.get(str(self.fact(key)).lower(), False)

    def listed(self, *keys: str) -> list[str]:
        values = [self.facts.get(key) for key in keys]
        listed = [one for value in values for one in (value if isinstance(value, ListNode) else [value])]
        return [one for one in listed if isinstance(one, Scalar) and one]

    @property
    def name(self) -> str:
        """What to call it if it has no heading to say."""
        stem = self.folders[-1] if self.is_opening and self.folders else self.place.file.stem
        return self.fact("title") or title_from(stem)


def read_markdown(place: Place, problems: Problems) -> MarkdownFile:
    text = read_text(place, problems)
    facts, start = read_front_matter(text, place, problems)
    file = MarkdownFile(sanitize.clean(text[start:].expandtabs(4)).removesuffix("\n") + "\n")
    file.place, file.facts = place.on_line(1 + text.count("\n", 0, start)), facts
    return file


def title_from(name: str) -> str:
    """`02-wild_magic` is Wild magic."""
    name = sanitize.clean(sanitize.harmless(name))
    words = re.sub(r"^\d{1,3}(?:\.\d+)*[-_.) ]+(?=[^\W\d])", "", name)
    words = words if " " in words else re.sub(r"[-_]+|(?<=[a-z]{3})(?=\d)", " ", words).strip()
    return (words[:1].upper() + words[1:]) or name


def natural(name: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda number: number[0].zfill(9), name.lower()), name


def is_passed_over(name: str) -> bool:
    """Tells whether a file or a folder is hidden, or was left behind by an editor or a site builder."""
    return name.startswith((".", "~$")) or name in _NOT_WRITING


def entries(folder: Path) -> list[Path]:
    """Lists a folder in natural order, without what is passed over."""
    try:
        found = [entry for entry in folder.iterdir() if not is_passed_over(entry.name)]
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return []
    except OSError as error:
        problem = Problem(None, f"Could not open {folder}: {error.strerror}.", "Check its permissions.")
        raise UserError(problem) from None
    return sorted(found, key=lambda entry: (natural(entry.stem)[0], entry.name))


def files_under(folder: Path, endings: tuple[str, ...]) -> Iterator[Path]:
    """Yields the files with these endings in a folder and in its folders, in natural order."""
    return (entry for entry in entries_under(folder) if entry.suffix.lower() in endings)


def entries_under(folder: Path) -> Iterator[Path]:
    """Yields all but the folders under a folder. A link to a folder is yielded, and not followed."""
    waiting, seen = entries(folder)[::-1], 0
    while waiting:
        entry, seen = waiting.pop(), seen + 1
        if seen > limits.FOLDER_ENTRIES or len(entry.parts) > len(folder.parts) + limits.NESTING:
            message = f"This folder holds over {limits.FOLDER_ENTRIES:,} files, or is over {limits.NESTING} deep."
            raise Fault(message, "Keep the book in a folder of its own.").at(Place(folder, 1, folder))
        if os.path.isdir(entry) and not entry.is_symlink():  # noqa: PTH112 (it never raises)
            waiting += entries(entry)[::-1]
        else:
            yield entry


def _parents(texts: dict[Path, MarkdownFile]) -> dict[Path, list[Path]]:
    """The neighbours that each stands under by its front matter's `parent`, the outermost first."""
    titled = {(file.parent, text.fact("title")): file for file, text in texts.items() if text.fact("title")}
    lines: dict[Path, list[Path]] = {}
    for file in texts:
        line = [file]
        while (parent := titled.get((file.parent, texts[line[0]].fact("parent")))) and len(line) < _DEEPEST_PARENT:
            if parent in line or parent.stem.lower() in (*OPENING_FILES, file.parent.name.lower()):
                break
            line.insert(0, parent)
        lines[file] = line[:-1]
    return lines


def in_reading_order(files: list[Path], root: Path, markdown: Callable[[Path], MarkdownFile | None]) -> list[Path]:
    """Among neighbours: the one that opens their folder, then by `order` or a leading number, then by name.

    It also tells each Markdown file where it stands.
    """
    folders = {file.parent for file in files}
    orders: dict[tuple[str, ...], float] = {}
    trails: dict[Path, tuple[str, ...]] = {}
    parents = _parents({file: text for file in files if (text := markdown(file)) is not None})
    folders |= {parent.with_suffix("") for line in parents.values() for parent in line}
    for file in files:
        *within, name = file.relative_to(root).parts
        if (text := markdown(file)) is not None:
            within += [parent.stem for parent in parents[file]]
            if file.with_suffix("") in folders:  # it opens the folder of its own name
                within.append(file.stem)
            text.folders = tuple(within)
            text.is_opening = file.stem.lower() in OPENING_FILES or within[-1:] == [file.stem]
            name = "" if text.is_opening else name
            if (order := text.fact(*ORDER_KEYS)) and re.fullmatch(NUMBER, order):
                orders[(*within, name) if name or not within else tuple(within)] = float(order)
        trails[file] = (*within, name)

    def rank(trail: tuple[str, ...]) -> tuple[float, bool, str, str]:
        name, number = trail[-1], re.match(r"[0-9]{1,9}", trail[-1])
        order = orders.get(trail, float(number[0]) if number else math.inf if name else -math.inf)
        stem = Path(name).stem if name else ""
        return order, bool(_CLOSING.fullmatch(stem.lower()) and name.endswith(".md")), natural(stem)[0], name

    return sorted(files, key=lambda file: [rank(trails[file][:end]) for end in range(1, len(trails[file]) + 1)])
