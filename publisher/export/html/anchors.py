"""Gives each anchor in a book an HTML id, and turns links into addresses that are safe to follow."""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple
from urllib.parse import quote

from publisher.document import prose
from publisher.document.edition import walk_tree
from publisher.richtext.tree import Citation, IndexTerm

_WEB_ADDRESS = re.compile(r"(https?://)([^/?#]*@)?([^/?#:]+)(:\d{1,5})?([/?#].*)?", re.IGNORECASE | re.DOTALL)
_HOST = re.compile(r"(?:[a-z0-9](?:[a-z0-9-]*[a-z0-9])?\.)*[a-z](?:[a-z0-9-]*[a-z0-9])?\.?|\d{1,3}(?:\.\d{1,3}){3}")


class AnchorTarget(NamedTuple):
    """A target is the element that an anchor names. Its file is empty unless the book is an EPUB."""

    file: str
    id: str


class Anchors:
    """This class hands out ids of only letters, digits and hyphens. A template's own ids have an underscore."""

    def __init__(self) -> None:
        self.targets: dict[str, AnchorTarget] = {}
        self._name_counts: Counter[str] = Counter()
        self._claimed: set[str] = set()

    def gather(self, tree: object, file: str = "") -> None:
        """Adds every anchor in a tree. Call it before writing anything, since a link may come before its target."""
        for node in walk_tree(tree):
            if isinstance(node, prose.Section | prose.Aside):
                self.add(node.anchor, file)
            elif isinstance(node, prose.Note):
                self.add(prose.note_anchor(node.number), file)
            elif isinstance(node, IndexTerm):
                self.add(node.anchor, file)
            elif isinstance(node, Citation):
                self.add(citation_anchor(node.anchor), file)

    def add(self, anchor: str, file: str = "") -> None:
        if anchor and anchor not in self.targets:
            letters = unicodedata.normalize("NFKD", anchor.lower()).encode("ascii", "ignore").decode()
            name = "-".join(re.findall("[a-z0-9]+", letters))[:60].rstrip("-")
            name = name if name[:1].isalpha() else f"at-{name}".rstrip("-")
            self._name_counts[name] += 1
            self.targets[anchor] = AnchorTarget(
                file, name if self._name_counts[name] == 1 else f"{name}--{self._name_counts[name]}"
            )

    def claim(self, anchor: str) -> str | None:
        """Returns an anchor's id the first time that it is asked for, and None after that, so that ids are unique."""
        if anchor in self._claimed or anchor not in self.targets:
            return None
        self._claimed.add(anchor)
        return self.targets[anchor].id

    def address(self, link: str) -> str | None:
        """Returns the `href` for a link, or None if it leads nowhere or is not a web or mail address."""
        if not link.startswith("#"):
            return _web_address(link)
        target = self.targets.get(link[1:])
        return f"{target.file}#{target.id}" if target else None


def citation_anchor(note: str) -> str:
    """Returns the anchor of the place where a note is cited, given the note's own anchor."""
    return f"citing {note}"


def _web_address(link: str) -> str | None:
    if link.lower().startswith("mailto:") and "@" in link:
        return f"mailto:{_percent_encode(link[7:])}"
    if not (match := _WEB_ADDRESS.fullmatch(link)):
        return None
    scheme, user, host, port, rest = match.groups("")
    try:
        host = host.lower().encode("idna").decode()
    except UnicodeError:
        return None
    if not _HOST.fullmatch(host):
        return None
    path, hash_sign, fragment = rest.partition("#")
    user = user and f"{quote(user[:-1], safe=':')}@"
    return f"{scheme.lower()}{user}{host}{port}{_percent_encode(path)}{hash_sign}{_percent_encode(fragment)}"


def _percent_encode(text: str) -> str:
    return quote(re.sub("%(?![0-9A-Fa-f]{2})", "%25", text), safe="%/?:@!$&'()*+,;=")
