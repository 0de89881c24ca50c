"""What a link can lead to, by any of the names that authors and their editors give it."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from publisher import limits
from publisher.errors import Fault, Place, quote, suggest
from publisher.ids import anchor_for
from publisher.media.file_types import MARKDOWN_SUFFIXES
from publisher.richtext.tree import Inline

_ENDING = re.compile(rf"(?i)(?:{'|'.join(map(re.escape, MARKDOWN_SUFFIXES))}|\.html?|\.ya?ml)$")
_SITE_TAG = re.compile(
    r"""\{%-? *(?:link|post_url) +(\S+) *-?%\}|\{\{[^{}]*?["']([^"']+)["'][^{}]*\}\}|\{[{%][^{}]*[}%]\}"""
)


class LinkTarget(NamedTuple):
    anchor: str  # empty for a part that is not printed this time
    title: Inline = ""
    table: Place | None = None  # where it is a row of one


def without_site_tags(address: str) -> str:
    """`{{ site.baseurl }}/map.png` and `{% link rules.md %}` are paths from the top of the folder."""
    if "{" not in address:
        return address
    return _SITE_TAG.sub(lambda tag: "/" + (tag[1] or tag[2] or ""), address).replace("//", "/")


def _spellings(name: str) -> tuple[str, str]:
    """GitHub drops the apostrophe of `Warden’s`, where others put a dash."""
    exact = anchor_for(name)
    return exact, " " + exact.replace("_", "")


class Targets:
    def __init__(self) -> None:
        self._anchors: Counter[str] = Counter()
        self._named: dict[tuple[Path | None, str], LinkTarget] = {}  # within a file, or anywhere
        self._repeats: Counter[tuple[Path, str]] = Counter()
        self._files: dict[str, tuple[Path, LinkTarget]] = {}
        self._rows: dict[str, dict[Place | None, LinkTarget]] = {}  # by name, and then by table
        self._cures = 0

    def new_anchor(self, name: str) -> str:
        """Two may share a title."""
        anchor = anchor_for(name) or "_"
        self._anchors[anchor] += 1
        return anchor if self._anchors[anchor] == 1 else f"{anchor} {self._anchors[anchor]}"

    def add(self, name: str, target: LinkTarget, file: Path, is_id: bool = False) -> None:
        """The first of a name keeps it, unless another has it as its id. The second is `name-1`, as on GitHub."""
        if repeats := self._repeats[file, anchor_for(name)]:
            self.add(f"{name}-{repeats}", target, file)
        self._repeats[file, anchor_for(name)] += 1
        for key in ((where, spelling) for where in (file, None) for spelling in _spellings(name)):
            if is_id or key not in self._named:
                self._named[key] = target

    def add_file(self, place: Place, names: Iterable[str], target: LinkTarget) -> None:
        path = _ENDING.sub("", place.file.relative_to(place.folder).as_posix())
        self._files[_path_key(path)] = place.file, target
        parts = path.split("/")
        parts = parts[:-1] if parts[-1].lower() in ("index", "_index", "readme") else parts
        for name in (*("/".join(parts[start:]) for start in range(len(parts))), *names):
            self._files.setdefault(_path_key(name), (place.file, target))

    def add_rows(self, names: Iterable[str], target: LinkTarget) -> None:
        for name in names:
            self._rows.setdefault(_spellings(name)[1], {}).setdefault(target.table, target)

    def find(self, address: str, place: Place, is_wiki: bool, table: Place | None) -> LinkTarget:
        """`table` is the one that the link stands in, whose own rows come first."""
        path, _, fragment = (address if is_wiki else unquote(without_site_tags(address))).partition("#")
        path, _, query = (path, "", "") if is_wiki else path.partition("?")
        fragment = fragment.rstrip("#").rpartition("#")[2] or query.removeprefix("id=")  # as Docsify writes it
        if re.match(r"[A-Za-z][\w+.-]*:(?! )|//", path) and not is_wiki:
            raise Fault(
                f"The link to {quote(address)} cannot go in a book.", "Use http, https, mailto, a file or a #heading."
            )
        if not path:
            found = self._heading(fragment, place.file, None) or self._row(fragment, table)
            if found is None and fragment.lower() not in ("", "top"):
                raise Fault(f"No chapter or section has the id {quote(fragment)}.", self._cure(fragment))
            return found or LinkTarget("")
        if file := self._file(path, place):
            if found := self._heading(fragment, file[0]) if fragment else file[1]:
                return found
            raise Fault(f"{quote(file[0].name)} has no heading {quote(fragment)}.", self._cure(fragment))
        # A site may serve a file under any path, and a wiki link may name a heading or a row.
        name = path if is_wiki else "" if _ENDING.search(path) else fragment
        if name and (found := self._heading(name, place.file, None) or self._row(name, table)):
            return found
        raise Fault(
            f"The link to {quote(address)} leads to nothing in this book.", "Mend it, or add the file that it names."
        )

    def _heading(self, name: str, *files: Path | None) -> LinkTarget | None:
        keys = ((file, spelling) for file in files for spelling in _spellings(name))
        return next((self._named[key] for key in keys if key in self._named), None)

    def _row(self, name: str, table: Place | None) -> LinkTarget | None:
        rows = self._rows.get(_spellings(name)[1], {})
        return rows.get(table) or next(iter(rows.values()), None)

    def _file(self, path: str, place: Place) -> tuple[Path, LinkTarget] | None:
        path = _ENDING.sub("", path.replace("\\", "/"))
        beside = posixpath.normpath(posixpath.join(place.file.parent.relative_to(place.folder).as_posix(), path))
        parts = [part for part in path.split("/") if part not in ("", ".", "..")]
        names = [beside, *("/".join(parts[start:]) for start in range(len(parts)))]
        return next((self._files[key] for key in map(_path_key, names) if key in self._files), None)

    def _cure(self, wanted: str) -> str:
        self._cures += 1
        if self._cures > limits.PROBLEMS:  # nobody will see it
            return ""
        return suggest(wanted, [name for file, name in self._named if file is None and name[0] != " "][:500])


def _path_key(path: str) -> str:
    return "/".join(_spellings(part)[1] for part in _ENDING.sub("", path).strip("/").split("/"))
