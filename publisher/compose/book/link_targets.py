"""Finds the heading, file or table row that a link leads to, by any of the names that Markdown editors give it."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from publisher import limits
from publisher.errors import Place, quote, suggest
from publisher.ids import anchor_for
from publisher.media.file_types import MANUSCRIPT_SUFFIXES
from publisher.richtext.tree import Inline

_FILE_SUFFIX = re.compile(rf"(?i)(?:{'|'.join(map(re.escape, MANUSCRIPT_SUFFIXES))}|\.html?|\.ya?ml)$")
_URL_START = re.compile(r"[A-Za-z][\w+.-]*:(?! )|//")
_SITE_TAG = re.compile(
    r"""\{%-? *(?:link|post_url) +(\S+) *-?%\}|\{\{[^{}]*?["']([^"']+)["'][^{}]*\}\}|\{[{%][^{}]*[}%]\}"""
)
_MOST_COMPARED = 500  # names, when suggesting the nearest


class LinkTarget(NamedTuple):
    """A place in the book that a link can lead to."""

    anchor: str  # empty for a part that is not printed this time
    title: Inline = ""  # printed for a link that has no words of its own
    table: Place | None = None  # if it is a row, the place of its table


class DeadLink(NamedTuple):
    """The reason why a link leads nowhere."""

    message: str
    cure: str


class _FileTarget(NamedTuple):
    file: Path
    start: LinkTarget


class LinkTargets:
    """All that the links of one book can lead to."""

    def __init__(self) -> None:
        self.repeated_anchors: set[str] = set()  # each is not the first of its name, so no id can refer to it
        self._anchor_uses: Counter[str] = Counter()
        self._name_uses: Counter[tuple[Path, str]] = Counter()  # within each file
        self._headings: dict[tuple[Path | None, str], LinkTarget] = {}  # by file and name; None is for any file
        self._files: dict[str, _FileTarget] = {}  # by `_path_key`
        self._rows: dict[str, dict[Place | None, LinkTarget]] = {}  # by name, and then by table
        self._suggestion_count = 0

    @property
    def is_empty(self) -> bool:
        return not (self._headings or self._files)

    def new_anchor(self, name: str) -> str:
        """Returns an anchor that nothing else has. The second of a name gets a space and a number after it."""
        anchor = anchor_for(name) or "_"
        self._anchor_uses[anchor] += 1
        if self._anchor_uses[anchor] > 1:
            anchor += f" {self._anchor_uses[anchor]}"
            self.repeated_anchors.add(anchor)
        return anchor

    def add(self, name: str, target: LinkTarget, file: Path, *, is_id: bool = False) -> None:
        """Lets links find a target by a name.

        The first of a name keeps it, unless another has it as its id. The second is also `name-1`, as on GitHub.
        """
        if earlier_uses := self._name_uses[file, anchor_for(name)]:
            self.add(f"{name}-{earlier_uses}", target, file)
        self._name_uses[file, anchor_for(name)] += 1
        for key in ((within, spelling) for within in (file, None) for spelling in _spellings(name)):
            if is_id or key not in self._headings:
                self._headings[key] = target

    def add_file(self, place: Place, aliases: Iterable[str], target: LinkTarget) -> None:
        """Lets links find a file by its path, by any tail of that, and by the aliases in its front matter."""
        path = _FILE_SUFFIX.sub("", place.file.relative_to(place.folder).as_posix())
        self._files[_path_key(path)] = file_target = _FileTarget(place.file, target)
        parts = path.split("/")
        if parts[-1].lower() in ("index", "_index", "readme"):
            parts.pop()
        for name in (*_tails(parts), *aliases):
            self._files.setdefault(_path_key(name), file_target)

    def add_rows(self, names: Iterable[str], target: LinkTarget) -> None:
        """Lets links find a table by the name of any of its rows."""
        for name in names:
            self._rows.setdefault(_loose_spelling(name), {}).setdefault(target.table, target)

    def find(self, address: str, place: Place, *, is_wiki: bool, table: Place | None) -> LinkTarget | DeadLink:
        """Returns what a link at this place leads to. `table` is the one that it stands in, whose rows come first."""
        path, fragment = _split_address(address, is_wiki=is_wiki)
        if _URL_START.match(path) and not is_wiki:
            cure = "Use http, https, mailto, a file or a #heading."
            return DeadLink(f"The link to {quote(address)} cannot go in a book.", cure)
        if not path:
            target = self._find_heading(fragment, place.file, None) or self._find_row(fragment, table)
            if target is None and fragment.lower() not in ("", "top"):
                return DeadLink(f"No chapter or section has the id {quote(fragment)}.", self._suggest(fragment))
            return target or LinkTarget("")
        if linked := self._find_file(path, place):
            target = self._find_heading(fragment, linked.file) if fragment else linked.start
            if target is None:
                return DeadLink(f"{quote(linked.file.name)} has no heading {quote(fragment)}.", self._suggest(fragment))
            return target
        # A site may serve a file under any path, and a wiki link may name a heading or a row.
        name = path if is_wiki else "" if _FILE_SUFFIX.search(path) else fragment
        if name and (target := self._find_heading(name, place.file, None) or self._find_row(name, table)):
            return target
        cure = "Mend it, or add the file that it names."
        return DeadLink(f"The link to {quote(address)} leads to nothing in this book.", cure)

    def _find_heading(self, name: str, *files: Path | None) -> LinkTarget | None:
        keys = ((file, spelling) for file in files for spelling in _spellings(name))
        return next((self._headings[key] for key in keys if key in self._headings), None)

    def _find_row(self, name: str, table: Place | None) -> LinkTarget | None:
        rows_by_table = self._rows.get(_loose_spelling(name), {})
        return rows_by_table.get(table) or next(iter(rows_by_table.values()), None)

    def _find_file(self, path: str, place: Place) -> _FileTarget | None:
        """Looks for a path beside the file that links to it, and then for ever shorter tails of it."""
        path = _FILE_SUFFIX.sub("", path.replace("\\", "/"))
        beside = posixpath.normpath(posixpath.join(place.file.parent.relative_to(place.folder).as_posix(), path))
        parts = [part for part in path.split("/") if part not in ("", ".", "..")]
        return next((self._files[key] for key in map(_path_key, [beside, *_tails(parts)]) if key in self._files), None)

    def _suggest(self, wrong_name: str) -> str:
        self._suggestion_count += 1
        if self._suggestion_count > limits.PROBLEMS:  # it is slow, and so many warnings are not shown
            return ""
        exact_names = [name for file, name in self._headings if file is None and name[0] != " "]
        return suggest(wrong_name, exact_names[:_MOST_COMPARED])


def without_site_tags(address: str) -> str:
    """Turns Jekyll's `{{ site.baseurl }}/map.png` or `{% link rules.md %}` into a path from the top of the folder."""
    if "{" not in address:
        return address
    return _SITE_TAG.sub(lambda tag: "/" + (tag[1] or tag[2] or ""), address).replace("//", "/")


def _split_address(address: str, *, is_wiki: bool) -> tuple[str, str]:
    """Returns the file and the heading that an address names. Either may be empty."""
    path, _, fragment = (address if is_wiki else unquote(without_site_tags(address))).partition("#")
    path, _, query = (path, "", "") if is_wiki else path.partition("?")
    return path, fragment.rstrip("#").rpartition("#")[2] or query.removeprefix("id=")  # Docsify writes `?id=`


def _spellings(name: str) -> tuple[str, str]:
    return anchor_for(name), _loose_spelling(name)


def _loose_spelling(name: str) -> str:
    """Spells a name without separators, since GitHub drops the apostrophe of `Warden’s` where others put a dash.

    The leading space keeps it apart from every exact spelling.
    """
    return " " + anchor_for(name).replace("_", "")


def _tails(parts: list[str]) -> list[str]:
    """Returns `a/b/c`, `b/c` and `c` for the parts of `a/b/c`."""
    return ["/".join(parts[start:]) for start in range(len(parts))]


def _path_key(path: str) -> str:
    return "/".join(map(_loose_spelling, _FILE_SUFFIX.sub("", path).strip("/").split("/")))
