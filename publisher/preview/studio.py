"""The game as last saved, and the proofs made from it."""

import secrets
import threading
from pathlib import Path
from typing import Any

from msgspec import structs

from publisher.content.game import Game, load_game, locate
from publisher.errors import Problem, UserError
from publisher.language.values import slug
from publisher.preview.controls import BookControls, PregenControls
from publisher.preview.pregens import pregens_proof
from publisher.preview.proofs import Download, Proof, Shelf, book_proof
from publisher.preview.reports import describe_game, describe_problems
from publisher.preview.turns import library_turn


class Studio:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.folders = {folder}  # to be watched
        self.shelf = Shelf()
        self.game: Game | None = None  # the last that loaded
        self._description: dict[str, Any] | None = None
        self._problems: tuple[Problem, ...] = ()
        self._fresh: dict[str, Proof] = {}  # by view, made since the last save
        self._revision = ""
        self._saved = threading.Condition()

    def reload(self) -> None:
        try:
            with library_turn():
                self._fresh = {}
                self.game = load_game(locate(str(self.folder)), with_book=True)  # its game.yaml may have gone
                self._description, self._problems = describe_game(self.game), ()
                self.folders = set(self.game.folders)
        except UserError as error:
            self._problems = error.problems
            # A broken game cannot say what it extends, but its problems show where the mending will be done.
            self.folders = self.folders | {problem.place.folder for problem in error.problems if problem.place}
        with self._saved:
            self._revision = secrets.token_hex(8)  # not a count, so that a restart is a change too
            self._saved.notify_all()

    def revision_after(self, seen: str, seconds: float) -> str:
        with self._saved:
            self._saved.wait_for(lambda: self._revision != seen, seconds)
            return self._revision

    def show(self, controls: BookControls) -> dict[str, Any]:
        """The pages asked for, or else the problems and the last good pages."""
        view = "pregens" if isinstance(controls, PregenControls) else "book"
        revision = self._revision
        problems: tuple[Problem, ...] = ()
        proof: Proof | None
        try:
            with library_turn():
                proof = self._proof(view, controls)
        except UserError as error:
            proof, problems = self.shelf.newest.get(view), error.problems
        answer = {"revision": revision, "game": self._description, "proof": proof and proof.describe()}
        return answer | describe_problems(problems, self.folder)

    def make(self, download: Download) -> bytes:
        with library_turn():
            return download.make()

    def _proof(self, view: str, controls: BookControls) -> Proof:
        if self._problems or self.game is None:
            raise UserError(*self._problems)
        # An option that a save has removed has no tick box left to clear, so it is dropped.
        wanted = set(map(slug, controls.options))
        options = tuple(str(option.id) for option in self.game.manifest.options if slug(option.id) in wanted)
        controls = structs.replace(controls, options=options)
        if view not in self._fresh or self._fresh[view].controls != controls:
            if isinstance(controls, PregenControls):
                self._fresh[view] = pregens_proof(self.game, controls)
            else:
                self._fresh[view] = book_proof(self.game, controls)
            self.shelf.put(view, self._fresh[view])
        return self._fresh[view]
