"""Where links lead: an id for each anchor, and an address that is safe to follow for the rest."""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple
from urllib.parse import quote

from publisher.document import prose
from publisher.document.edition import walk_tree
from publisher.richtext.inline import words_of
from publisher.richtext.tree import Citation, IndexTerm

_WEB = re.compile(r"(https?://)([^/?#]*@)?([^/?#:]+)(:\d{1,5})?([/?#].*)?", re.IGNORECASE | re.DOTALL)
_HOST = re.compile(r"(?:[a-z0-9](?:[a-z0-9-]*[a-z0-9])?\.)*[a-z](?:[a-z0-9-]*[a-z0-9])?\.?|\d{1,3}(?:\.\d{1,3}){3}")


class Target(NamedTuple):
    file: str
    id: str
    under: str  # the title of the section that it is in


class Anchors:
    """Ids are plain letters and hyphens, so that a page's own, which have an underscore, never clash with them."""

    def __init__(self) -> None:
        self.targets: dict[str, Target] = {}
        self._uses: Counter[str] = Counter()
        self._written: set[str] = set()

    def gather(self, tree: object, file: str = "") -> None:
        """Before anything is written, since a link may come before its target."""
        under = ""
        for part in walk_tree(tree):
            if isinstance(part, prose.Section | prose.Aside):
                self.add(part.anchor, file, under)
                under = (isinstance(part, prose.Section) and words_of(part.title)) or under
            elif isinstance(part, prose.Note):
                self.add(prose.note_anchor(part.number), file, under)
            elif isinstance(part, IndexTerm):
                self.add(part.anchor, file, under)
            elif isinstance(part, Citation):
                self.add(citation_of(part.anchor), file, under)

    def add(self, anchor: str, file: str = "", under: str = "") -> None:
        if anchor and anchor not in self.targets:
            letters = unicodedata.normalize("NFKD", anchor.lower()).encode("ascii", "ignore").decode()
            name = "-".join(re.findall("[a-z0-9]+", letters))[:60].rstrip("-")
            name = name if name[:1].isalpha() else f"at-{name}".rstrip("-")
            self._uses[name] += 1
            self.targets[anchor] = Target(file, name if self._uses[name] == 1 else f"{name}--{self._uses[name]}", under)

    def claim(self, anchor: str) -> str | None:
        """The id, for the first element that asks for it."""
        if anchor in self._written or anchor not in self.targets:
            return None
        self._written.add(anchor)
        return self.targets[anchor].id

    def address(self, link: str) -> str | None:
        """None for one that leads nowhere."""
        if not link.startswith("#"):
            return _on_the_web(link)
        target = self.targets.get(link[1:])
        return f"{target.file}#{target.id}" if target else None


def citation_of(note: str) -> str:
    return f"citing {note}"


def _on_the_web(link: str) -> str | None:
    if link.lower().startswith("mailto:") and "@" in link:
        return f"mailto:{_quoted(link[7:])}"
    if not (found := _WEB.fullmatch(link)):
        return None
    scheme, user, host, port, rest = found.groups("")
    try:
        host = host.lower().encode("idna").decode()
    except UnicodeError:
        return None
    if not _HOST.fullmatch(host):
        return None
    path, mark, fragment = rest.partition("#")
    user = user and f"{quote(user[:-1], safe=':')}@"
    return f"{scheme.lower()}{user}{host}{port}{_quoted(path)}{mark}{_quoted(fragment)}"


def _quoted(text: str) -> str:
    return quote(re.sub("%(?![0-9A-Fa-f]{2})", "%25", text), safe="%/?:@!$&'()*+,;=")
