"""Keeps the pages that the preview has laid out, so that an image, a click and a download refer to the same ones."""

import secrets
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypedDict

from publisher import Document, Problem
from publisher.build.context import BuildContext
from publisher.preview.build_context import PreviewContext
from publisher.preview.controls import BookControls
from publisher.preview.source_map import rulers_of

_MOST_SNAPSHOTS = 24
_MOST_PAGES = 1000  # in all the snapshots together
_ALWAYS_KEPT = 4  # snapshots, however long they are


class Download(NamedTuple):
    """A file that the web page offers, and the function that builds it."""

    name: str
    build: Callable[[BuildContext], Document]


class CharacterPages(TypedDict):
    """A character's caption, and how many pages their sheet takes."""

    number: int
    name: str
    pages: int


@dataclass(frozen=True, eq=False, kw_only=True)
class Snapshot:
    """One view's pages as they were laid out at one moment. They never change afterwards."""

    controls: BookControls  # those that give these pages again
    context: PreviewContext  # it holds the pages
    document: Document  # without its bytes
    downloads: dict[str, Download]  # by the `data-file` of their buttons
    warnings: Sequence[Problem] = ()
    characters: Sequence[CharacterPages] = ()
    count: int = 0  # of cards or of results
    is_rolled: bool = False  # whether its seed matters
    fixed_options: Sequence[str] = ()  # those that a party file has, whatever the controls say
    files: Mapping[Path, bytes] = field(default_factory=dict)  # that its pages come from, as they then were
    created_at: float = field(default_factory=time.time)
    id: str = field(default_factory=lambda: secrets.token_hex(8))

    def to_data(self) -> dict[str, object]:
        """Returns what the web page needs to know about the pages, for sending as JSON."""
        document, context = self.document, self.context
        return {
            "id": self.id,
            "controls": self.controls,
            "pages": document.pages,
            "covers": document.covers,
            "budget": document.budget,
            "overflow": list(context.pages_over_budget),
            "type_size": document.type_size,
            "sizes": [(round(page.width, 2), round(page.height, 2)) for page in context.pages],
            "rulers": [rulers_of(page, context.game.conventions.is_right_to_left) for page in context.pages],
            "is_right_to_left": context.game.conventions.is_right_to_left,
            "characters": self.characters,
            "count": self.count,
            "is_rolled": self.is_rolled,
            "fixed_options": list(map(str, self.fixed_options)),
            "files": {kind: download.name for kind, download in self.downloads.items()},
        }


class SnapshotStore:
    """The most recently used snapshots, by their ids."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._snapshots: OrderedDict[str, Snapshot] = OrderedDict()  # the least recently used is first
        self._tabs: dict[str, set[str]] = {}  # that show each snapshot

    def put(self, snapshot: Snapshot, *, tab: str = "", replaces_id: str = "") -> None:
        """Adds a snapshot that a tab shows. Those that no tab shows go first, so that no tab crowds out another."""
        with self._lock:
            self._tabs.get(replaces_id, set()).discard(tab)
            self._tabs.setdefault(snapshot.id, set()).add(tab)
            self._snapshots[snapshot.id] = snapshot
            self._snapshots.move_to_end(snapshot.id)
            while self._is_overfull():
                dropped_id = min(self._snapshots, key=lambda snapshot_id: bool(self._tabs[snapshot_id]))
                del self._snapshots[dropped_id], self._tabs[dropped_id]

    def get(self, snapshot_id: str) -> Snapshot | None:
        with self._lock:
            if snapshot_id in self._snapshots:
                self._snapshots.move_to_end(snapshot_id)
            return self._snapshots.get(snapshot_id)

    def _is_overfull(self) -> bool:
        count, pages = len(self._snapshots), sum(snapshot.document.pages for snapshot in self._snapshots.values())
        return count > _MOST_SNAPSHOTS or (pages > _MOST_PAGES and count > _ALWAYS_KEPT)
