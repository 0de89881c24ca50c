"""The game as last saved, and the proofs made from it."""

import secrets
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from msgspec import structs

import publisher
from publisher import Game, Problem, UserError
from publisher.language.ids import slug
from publisher.preview.controls import BookControls, PregenControls
from publisher.preview.pregens import pregens_proof
from publisher.preview.proofs import Download, Proof, Shelf, book_proof
from publisher.preview.reports import describe_game, describe_problems


@contextmanager
def _as_problems() -> Iterator[None]:
    """Any failure comes out as problems to show, since the page must outlive it."""
    try:
        yield
    except UserError:
        raise
    except OSError as error:
        message = f"Could not read {error.filename}: {error.strerror}."
        raise UserError(Problem(None, message, "Put it back, or save the game again.")) from None
    except Exception as error:
        traceback.print_exc()
        message = f"This is a bug in publish, not in your game: {error!r}."
        raise UserError(Problem(None, message, "The terminal has the details to report.")) from error


@dataclass(frozen=True)
class _Save:
    """The game as one save left it. A request works from one of these throughout, whatever is saved meanwhile."""

    revision: str = ""
    game: Game | None = None  # the last that loaded
    description: dict[str, Any] | None = None
    problems: tuple[Problem, ...] = ()
    proofs: dict[str, Proof] = field(default_factory=dict)  # the latest of each view


class Studio:
    def __init__(self, folder: Path, fonts: tuple[str, ...] = ()) -> None:
        self.folder, self.fonts = folder, fonts
        self.folders = {folder}  # to be watched
        self.shelf = Shelf()
        self._save = _Save()
        self._saved = threading.Condition()

    @property
    def game(self) -> Game | None:
        return self._save.game

    def reload(self) -> None:
        revision = secrets.token_hex(8)  # not a count, so that a restart is a change too
        try:
            with _as_problems():
                game = publisher.load_game(self.folder, with_book=True)
                save, self.folders = _Save(revision, game, describe_game(game)), set(game.folders)
        except UserError as error:
            save = replace(self._save, revision=revision, problems=error.problems, proofs={})
            # A broken game cannot say what it extends, but its problems show where the mending will be done.
            self.folders = self.folders | {problem.place.folder for problem in error.problems if problem.place}
        with self._saved:
            self._save = save
            self._saved.notify_all()

    def revision_after(self, seen: str, seconds: float) -> str:
        with self._saved:
            self._saved.wait_for(lambda: self._save.revision != seen, seconds)
            return self._save.revision

    def show(self, controls: BookControls) -> dict[str, Any]:
        """The pages asked for, or else the problems and the last good pages."""
        view = "pregens" if isinstance(controls, PregenControls) else "book"
        save = self._save
        problems: tuple[Problem, ...] = ()
        proof: Proof | None
        try:
            with _as_problems():
                proof = self._proof(save, view, controls)
        except UserError as error:
            proof, problems = self.shelf.newest.get(view), error.problems
        answer = {"revision": save.revision, "game": save.description, "proof": proof and proof.describe()}
        return answer | describe_problems(problems, self.folder)

    def make(self, download: Download) -> bytes:
        with _as_problems():
            return download.make().data

    def _proof(self, save: _Save, view: str, controls: BookControls) -> Proof:
        if save.problems or save.game is None:
            raise UserError(*save.problems)
        # An option that a save has removed has no tick box left to clear, so it is dropped.
        wanted = set(map(slug, controls.options))
        controls = structs.replace(controls, options=tuple(one for one in save.game.options if slug(one) in wanted))
        proof = save.proofs.get(view)
        if proof is None or proof.controls != controls:
            if isinstance(controls, PregenControls):
                proof = pregens_proof(save.game, controls, self.fonts)
            else:
                proof = book_proof(save.game, controls, self.fonts)
            save.proofs[view] = proof
            self.shelf.put(view, proof)
        return proof
