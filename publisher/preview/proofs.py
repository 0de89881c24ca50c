"""Proofs: pages that never change, so that a picture, a click and a download all speak of the same ones."""

import secrets
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from publisher import Document, Problem
from publisher.build.context import BuildContext
from publisher.layout.paper import MM
from publisher.preview.controls import BookControls
from publisher.preview.drafts import Draft
from publisher.preview.tracing import ruler_of

_MOST_PROOFS = 24
_MOST_PAGES = 1000


class Download(NamedTuple):
    name: str
    make: Callable[[BuildContext], Document]


@dataclass(frozen=True, eq=False)
class Proof:
    controls: BookControls  # those that give these pages again
    draft: Draft
    printed: Document  # without its bytes
    downloads: dict[str, Download]
    warnings: Sequence[Problem] = ()
    characters: list[dict[str, Any]] = field(default_factory=list)
    count: int = 0  # of cards or results
    is_rolled: bool = False  # whether its seed matters
    fixed_options: Sequence[str] = ()  # that a party file has, whatever the controls say
    made: float = field(default_factory=time.time)
    id: str = field(default_factory=lambda: secrets.token_hex(8))

    def describe(self) -> dict[str, Any]:
        printed, draft = self.printed, self.draft
        return {
            "id": self.id,
            "controls": self.controls,
            "pages": printed.pages,
            "covers": printed.covers,
            "budget": printed.budget,
            "overflow": list(draft.overflow),
            "type_size": printed.type_size,
            "sizes": [(round(page.width, 2), round(page.height, 2)) for page in draft.pages],
            "rulers": [ruler_of(page) or (0, 0, MM) for page in draft.pages],
            "is_right_to_left": draft.game.conventions.is_right_to_left,
            "characters": self.characters,
            "count": self.count,
            "is_rolled": self.is_rolled,
            "fixed_options": list(map(str, self.fixed_options)),
            "files": {kind: download.name for kind, download in self.downloads.items()},
        }


class Shelf:
    """The proofs most recently used. Those that a tab has moved on from go first, so no tab crowds out another."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._proofs: dict[str, Proof] = {}

    def put(self, proof: Proof, in_place_of: str = "") -> None:
        with self._lock:
            self._proofs.pop(proof.id, None)
            left = self._proofs.pop(in_place_of, None)
            self._proofs = ({left.id: left} if left else {}) | self._proofs | {proof.id: proof}
            for old in list(self._proofs.values()):
                if old is not proof and self._is_overfull():
                    del self._proofs[old.id]

    def get(self, proof_id: str) -> Proof | None:
        with self._lock:
            if proof := self._proofs.pop(proof_id, None):
                self._proofs[proof_id] = proof
            return proof

    def _is_overfull(self) -> bool:
        pages = sum(proof.printed.pages for proof in self._proofs.values())
        return len(self._proofs) > _MOST_PROOFS or (pages > _MOST_PAGES and len(self._proofs) > 4)
