"""A Markdown file with its front matter, and the order in which a folder's files are read."""

import math
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from publisher import limits
from publisher.content.nodes import ListNode, MapNode, Scalar, mapping, scalar
from publisher.content.plain_text import read_text
from publisher.content.scalars import FLAGS
from publisher.content.yaml_files import Reader
from publisher.errors import Fault, Place, Problem, Problems, UserError
from publisher.language import markup

_FRONT_MATTER = re.compile(
    r"\s*(?:---[ \t]*\n(?P<yaml>(?:\s*#.*\n)*\s*(?:[\w-][\w -]*:.*\n(?:.*\n)*?)?)(?:---|\.\.\.)"
    r"|\+\+\+\n(?P<toml>(?:.*\n)*?)\+\+\+|```metadata\n(?P<brew>(?:.*\n)*?)```)[ \t]*(?:\n|\Z)"
)
_LONGEST_FRONT_MATTER = 50_000
_ORDER_KEYS = ("order", "nav_order", "weight", "sidebar_position")
_DEEPEST_PARENT = 5
OPENING_FILES = ("index", "_index", "readme")
_CLOSING = re.compile(r"licen[cs]e|copying|change(s|log)|contributing|code.of.conduct")
_NOT_WRITING = ("node_modules", "_site", "_includes", "_layouts", "venv")


class MarkdownFile(Scalar):
    """Its text after the front matter, whose line is its place."""

    facts: MapNode
    folders: tuple[str, ...] = ()  # that it stands in, within the book
    is_opening: bool = False  # it speaks for its folder, as an index.md does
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
    text, facts, start = read_text(place, problems), None, 0
    if found := _FRONT_MATTER.match(text[:_LONGEST_FRONT_MATTER]):
        lines = found[found.lastgroup or 0] or ""
        lines = re.sub(r"(?m)^([\w-]+) *= *", r"\1: ", lines) if found["toml"] else lines
        facts, start = _facts(lines, place), found.end()
    file = MarkdownFile(markup.clean(text[start:].expandtabs(4)).removesuffix("\n") + "\n")
    file.place, file.facts = place.on_line(1 + text.count("\n", 0, start)), facts or mapping({}, place)
    return file


def _facts(lines: str, place: Place) -> MapNode:
    """A site's own keys are no concern of ours, so where they are broken the plain lines are still read."""
    try:
        if facts := Reader(Problems()).parse(f"\n{lines}".encode(), place):
            return facts
    except UserError:
        pass
    pairs = re.findall(r"(?m)^([\w-]+): +(.+)", markup.clean(lines))
    return mapping({key: scalar(value.strip(" \"'"), place) for key, value in pairs}, place)


def title_from(name: str) -> str:
    """`02-wild_magic` is Wild magic."""
    name = markup.clean(markup.harmless(name))
    words = re.sub(r"^\d{1,3}(?:\.\d+)*[-_.) ]+(?=[^\W\d])", "", name)
    words = words if " " in words else re.sub(r"[-_]+|(?<=[a-z]{3})(?=\d)", " ", words).strip()
    return (words[:1].upper() + words[1:]) or name


def natural(name: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda number: number[0].zfill(9), name.lower()), name


def entries(folder: Path) -> list[Path]:
    """Without what is hidden, and what editors and site builders leave behind."""
    try:
        found = [entry for entry in folder.iterdir() if entry.name[0] not in ".~" and entry.name not in _NOT_WRITING]
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return []
    except OSError as error:
        problem = Problem(None, f"Could not open {folder}: {error.strerror}.", "Check its permissions.")
        raise UserError(problem) from None
    return sorted(found, key=lambda entry: (natural(entry.stem)[0], entry.name))


def files_under(folder: Path, endings: tuple[str, ...]) -> Iterator[Path]:
    """In natural order. A link to a folder is given as it is, and not followed."""
    waiting, seen = entries(folder)[::-1], 0
    while waiting:
        entry, seen = waiting.pop(), seen + 1
        if seen > limits.FOLDER_ENTRIES or len(entry.parts) > len(folder.parts) + limits.NESTING:
            message = f"This folder holds over {limits.FOLDER_ENTRIES:,} files, or is over {limits.NESTING} deep."
            raise Fault(message, "Keep the book in a folder of its own.").at(Place(folder, 1, folder))
        if os.path.isdir(entry) and not entry.is_symlink():  # noqa: PTH112 (it never raises)
            waiting += entries(entry)[::-1]
        elif entry.suffix.lower() in endings:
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
            if (order := text.fact(*_ORDER_KEYS)) and re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]{1,9})?", order):
                orders[(*within, name) if name or not within else tuple(within)] = float(order)
        trails[file] = (*within, name)

    def rank(trail: tuple[str, ...]) -> tuple[float, bool, str, str]:
        name, number = trail[-1], re.match(r"[0-9]{1,9}", trail[-1])
        order = orders.get(trail, float(number[0]) if number else math.inf if name else -math.inf)
        stem = Path(name).stem if name else ""
        return order, bool(_CLOSING.fullmatch(stem.lower()) and name.endswith(".md")), natural(stem)[0], name

    return sorted(files, key=lambda file: [rank(trails[file][:end]) for end in range(1, len(trails[file]) + 1)])
