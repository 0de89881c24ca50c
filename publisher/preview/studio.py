"""The files as last saved, and the proofs made from them."""

import secrets
import threading
import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from msgspec import structs

from publisher import Game, Problem, UserError
from publisher.api.games import load_source
from publisher.game.game import Manuscript
from publisher.ids import slug
from publisher.layout.frame import Frame
from publisher.media.assets import FontFile, Picture
from publisher.preview.checker import Checker, Findings
from publisher.preview.controls import BookControls
from publisher.preview.drafts import Draft
from publisher.preview.memory import Memory
from publisher.preview.proofs import Download, Proof, Shelf
from publisher.preview.reports import Reporter, describe_game
from publisher.preview.subject import Subject
from publisher.preview.tracing import origins_at
from publisher.preview.views import VIEWS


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
    """The game as one save left it."""

    revision: str = ""
    game: Game | None = None  # the last that loaded
    description: dict[str, Any] | None = None
    problems: tuple[Problem, ...] = ()  # that kept it from loading
    warnings: tuple[Problem, ...] = ()
    proofs: dict[str, Proof] = field(default_factory=dict)  # the latest of each view
    checker: Checker = field(default_factory=Checker)


class Studio:
    def __init__(self, subject: Subject, fonts: Sequence[FontFile] = ()) -> None:
        self.subject, self.shelf, self.memory = subject, Shelf(), Memory(tuple(fonts))
        source = subject.source  # what is to be watched:
        self.folders = _folders_of(source) if isinstance(source, Manuscript) else {source} if source else set()
        self._save, self._revision = _Save(), ""
        self._last_good: dict[str, Proof] = {}  # for a tab that has none, if it asks for the very same
        self._saved = threading.Condition()
        self._work = threading.Lock()  # all that is typeset or drawn shares one memory

    @property
    def game(self) -> Game | None:
        return self._save.game

    @property
    def reporter(self) -> Reporter:
        return Reporter(self.subject.folder, self.game)

    def reload(self) -> None:
        """The page hears of the save at once, and whatever it then asks waits for the loading."""
        with self._saved:
            self._revision = secrets.token_hex(8)  # not a count, so that a restart is a change too
            self._saved.notify_all()
        self._save.checker.end()
        with self._work:
            self._latest()

    def close(self) -> None:
        self._save.checker.end()

    def revision_after(self, seen: str, seconds: float) -> str:
        with self._saved:
            self._saved.wait_for(lambda: self._revision != seen, seconds)
            return self._revision

    def _latest(self) -> _Save:
        while self._save.revision != (revision := self._revision):
            self._save.checker.end()
            try:
                with _as_problems():
                    game = load_source(self.subject.game_source(), with_book=True, parse=self.memory.parse)
                    self._save = _Save(revision, game, describe_game(game, self.subject), (), game.warnings)
                self.folders = _folders_of(game.manuscript) if game.manuscript else set(game.folders)
            except UserError as error:
                self._save = _Save(revision, self.game, self._save.description, error.problems, error.warnings)
                # A broken game cannot say what it extends, but its problems show where the mending will be done.
                places = [one.place for one in error.problems if one.place and one.place.file != self.subject.party]
                self.folders = self.folders | {place.folder for place in places}
        return self._save

    def show(self, view: str, controls: BookControls, shown: str = "") -> dict[str, Any]:
        """The pages asked for; or else the problems, with the pages that the asker has `shown` so far."""
        with self._work:
            save, is_current = self._latest(), True
            proof: Proof | None
            try:
                with _as_problems():
                    proof = self._proof(save, view, controls)
                    self.shelf.put(proof, shown)
                found = Findings(tuple(proof.draft.overruns), (*proof.printed.warnings, *proof.warnings))
            except UserError as error:
                found, is_current = Findings(error.problems, error.warnings), False
                last = self._last_good.get(view)
                proof = self.shelf.get(shown) or (last if last and last.controls == controls else None)
        return self.reporter.findings(found.problems, (*save.warnings, *found.warnings)) | {
            "revision": save.revision,
            "game": save.description,
            "is_loaded": not save.problems,
            "is_current": is_current,
            "proof": proof and proof.describe(),
        }

    def _proof(self, save: _Save, view: str, controls: BookControls) -> Proof:
        if save.problems or save.game is None:
            raise UserError(*save.problems)
        controls = _with_known_options(save.game, controls)
        if (proof := save.proofs.get(view)) is None or proof.controls != controls:
            proof = save.proofs[view] = VIEWS[view].proof(Draft(save.game, self.memory), controls, self.subject.party)
            self._last_good[view] = proof
        return proof

    def check(self, controls: BookControls) -> dict[str, Any]:
        """What `check` says of the files as they are. The revision is empty if another save came first."""
        with self._work:
            save = self._latest()
        found: Findings | None = Findings()
        if save.game and not save.problems:
            source, options = save.game.manuscript or save.game.folder, _with_known_options(save.game, controls).options
            with _as_problems():
                found = save.checker.findings(source, controls.paper, tuple(map(str, options)), self.memory.fonts)
        return self.reporter.findings(*found or Findings()) | {"revision": "" if found is None else save.revision}

    def page(self, proof: Proof, index: int) -> bytes:
        """As a PDF of its own."""
        with self._work, _as_problems():
            return proof.draft.page_as_pdf(index)

    def origin(self, proof: Proof, index: int, x: float, y: float) -> dict[str, Any]:
        with self._work, _as_problems():
            origins, around = origins_at(proof.draft.page_as_seen(index), x, y)
        place = origins[0].place if origins else None
        reporter = self.reporter
        return reporter.place(place) | {
            "within": list(map(reporter.name, around)),
            "boxes": [origin.box for origin in origins],
        }

    def make(self, proof: Proof, download: Download) -> bytes:
        with self._work, _as_problems():
            if proof not in self._latest().proofs.values():
                _refuse_changed_pictures(proof)
            return download.make(proof.draft.final_press()).data


def _folders_of(manuscript: Manuscript) -> set[Path]:
    return {Manuscript((path,)).folder for path in manuscript.paths}


def _with_known_options(game: Game, controls: BookControls) -> BookControls:
    """An option that a save has removed has no tick box left to clear, so it is dropped."""
    wanted = set(map(slug, controls.options))
    return structs.replace(controls, options=tuple(one for one in game.options if slug(one) in wanted))


def _pictures_in(frame: Frame) -> Iterator[Picture]:
    yield from filter(None, [frame.picture])
    for child in frame.children:
        yield from _pictures_in(child.frame)


def _refuse_changed_pictures(proof: Proof) -> None:
    """Pixels are read only when they are written, so old pages could come out with a newer picture."""
    for picture in {picture for page in proof.draft.pages for picture in _pictures_in(page)}:
        if proof.made < picture.path.stat().st_ctime <= time.time():
            message = "This picture has changed since the pages on screen were made."
            raise UserError(Problem(picture.place, message, "Mend the game, and then download."))
