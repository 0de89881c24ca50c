"""The running preview's state: the game as it was last saved, and the pages that were laid out from it."""

import secrets
import threading
import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from msgspec import structs

from publisher import Game, Problem, UserError
from publisher.api.games import load_source
from publisher.errors import Place
from publisher.game.game import Manuscript
from publisher.game.yaml.reader import read_bytes
from publisher.ids import slug
from publisher.layout.frame import Frame
from publisher.media.assets import FontFile, Picture
from publisher.media.safe_paths import is_inside
from publisher.preview.background_check import BackgroundCheck, CheckRequest, Findings
from publisher.preview.build_context import PreviewContext
from publisher.preview.controls import BookControls
from publisher.preview.game_data import game_data
from publisher.preview.layout_cache import LayoutCache
from publisher.preview.problem_data import ProblemFormatter
from publisher.preview.snapshots import Download, Snapshot, SnapshotStore
from publisher.preview.source import PreviewSource
from publisher.preview.source_map import find_clicked
from publisher.preview.views import VIEWS


@dataclass(frozen=True, kw_only=True)
class _Revision:
    """The game as one save of its files left it."""

    id: str = ""
    game: Game | None = None  # if this revision does not load, the last one that did
    game_data: dict[str, object] | None = None
    problems: tuple[Problem, ...] = ()  # those that kept it from loading
    warnings: tuple[Problem, ...] = ()
    files: dict[Path, bytes] = field(default_factory=dict)  # those of the game and the party, as they were loaded
    snapshots: dict[str, Snapshot] = field(default_factory=dict)  # the latest of each view
    check: BackgroundCheck = field(default_factory=BackgroundCheck)


class PreviewState:
    """What the web server's threads and the file watcher share. The `_data` methods return data for JSON."""

    def __init__(self, source: PreviewSource, fonts: Sequence[FontFile] = ()) -> None:
        self.source, self.snapshots, self.cache = source, SnapshotStore(), LayoutCache(tuple(fonts))
        self.folders = _folders_to_watch(source.game)
        self._loaded = _Revision()
        self._newest_id = ""  # of the files on disk, which may not be loaded yet
        self._last_good: dict[str, Snapshot] = {}  # by view, for a new tab while the game is broken
        self._file_saved = threading.Condition()
        self._layout_lock = threading.Lock()  # all loading, layout and drawing share one cache

    @property
    def game(self) -> Game | None:
        return self._loaded.game

    def problem_formatter(self) -> ProblemFormatter:
        return ProblemFormatter(self.source.folder, self.game)

    def reload(self) -> None:
        """Loads the game after a save. The web page hears of it at once, and its next request waits for the loading."""
        with self._file_saved:
            self._newest_id = secrets.token_hex(8)  # not a count, so that a restart is a change too
            self._file_saved.notify_all()
        self._loaded.check.cancel()
        with self._layout_lock:
            self._newest_revision()

    def close(self) -> None:
        self._loaded.check.cancel()

    def wait_for_revision(self, seen_id: str, seconds: float) -> str:
        """Returns the newest revision's id once it differs from the one seen, or when the time is up."""
        with self._file_saved:
            self._file_saved.wait_for(lambda: self._newest_id != seen_id, seconds)
            return self._newest_id

    def view_data(self, view: str, controls: BookControls, *, shown_id: str = "", tab: str = "") -> dict[str, object]:
        """Returns a view's pages. If they cannot be made, returns the problems with the pages that the tab shows."""
        with self._layout_lock:
            revision = self._newest_revision()
            controls = _resolve_controls(controls, revision.game) if revision.game else controls
            snapshot, findings = self._lay_out(revision, view, controls)
            is_current = snapshot is not None
            if not snapshot:
                last = self._last_good.get(view)
                snapshot = self.snapshots.get(shown_id) or (last if last and last.controls == controls else None)
            if snapshot:
                self.snapshots.put(snapshot, tab=tab, replaces_id=shown_id)
        return self.problem_formatter().format_all(findings.problems, (*revision.warnings, *findings.warnings)) | {
            "revision": revision.id,
            "game": revision.game_data,
            "is_loaded": not revision.problems,
            "is_current": is_current,
            "snapshot": snapshot and snapshot.to_data(),
        }

    def check_data(self, controls: BookControls) -> dict[str, object]:
        """Returns what `publish check` says of the files. The revision is empty if another save came first."""
        with self._layout_lock:
            revision = self._newest_revision()
        findings: Findings | None = Findings()
        if (game := revision.game) and not revision.problems:
            controls = _resolve_controls(controls, game)
            options = tuple(map(str, controls.options))
            request = CheckRequest(game.manuscript or game.folder, controls.paper, options, self.cache.fonts)
            with _failures_as_problems():
                findings = revision.check.findings(request)
        revision_id = "" if findings is None else revision.id
        return self.problem_formatter().format_all(*findings or Findings()) | {"revision": revision_id}

    def click_data(self, snapshot: Snapshot, index: int, x: float, y: float) -> dict[str, object]:
        """Returns the line of the file that a point of a page comes from, and the boxes to highlight."""
        with self._layout_lock, _failures_as_problems():
            clicked = find_clicked(snapshot.context.page_as_seen(index), x, y)
        formatter = ProblemFormatter(self.source.folder, snapshot.context.game, snapshot.files)
        return formatter.format_place(clicked.place) | {
            "within": list(map(formatter.place_name, clicked.enclosing)),
            "boxes": clicked.boxes,
        }

    def page_as_pdf(self, snapshot: Snapshot, index: int) -> bytes:
        with self._layout_lock, _failures_as_problems():
            return snapshot.context.page_as_pdf(index)

    def build_download(self, snapshot: Snapshot, download: Download) -> bytes:
        """Builds the whole file that a command would write for a snapshot's pages."""
        with self._layout_lock, _failures_as_problems():
            if snapshot not in self._newest_revision().snapshots.values():
                _refuse_changed_pictures(snapshot)
            return download.build(snapshot.context.context_for_download()).data

    def _newest_revision(self) -> _Revision:
        """Loads the files if they have been saved since the last loading. The caller holds the layout lock."""
        while self._loaded.id != (newest_id := self._newest_id):
            self._loaded.check.cancel()
            try:
                with _failures_as_problems():
                    game = load_source(self.source.find_game(), with_book=True, parse=self.cache.parse)
                    game = game.for_players() if self.source.is_for_players else game
                    data = game_data(game, has_party_file=self.source.party_file is not None)
                files = _read_files(game, self.source.party_file)
                self._loaded = _Revision(id=newest_id, game=game, game_data=data, warnings=game.warnings, files=files)
                self.folders = _folders_to_watch(game.manuscript) if game.manuscript else set(game.folders)
            except UserError as error:
                self._loaded = _Revision(
                    id=newest_id,
                    game=self.game,
                    game_data=self._loaded.game_data,
                    problems=error.problems,
                    warnings=error.warnings,
                )
                # A broken game cannot say what it extends, but its problems show where the mending will be done.
                places = [problem.place for problem in error.problems if problem.place]
                self.folders = self.folders | {place.folder for place in places if place.file != self.source.party_file}
        return self._loaded

    def _lay_out(self, revision: _Revision, view: str, controls: BookControls) -> tuple[Snapshot | None, Findings]:
        """Returns a view's snapshot, or None if it cannot be made, and the problems and warnings either way."""
        if revision.problems or revision.game is None:
            return None, Findings(revision.problems)
        snapshot = revision.snapshots.get(view)
        if snapshot is None or snapshot.controls != controls:
            try:
                with _failures_as_problems():
                    context = PreviewContext(revision.game, self.cache)
                    snapshot = VIEWS[view].lay_out(context, controls, self.source.party_file)
            except UserError as error:
                return None, Findings(error.problems, error.warnings)
            snapshot = replace(snapshot, files=revision.files)
            revision.snapshots[view] = self._last_good[view] = snapshot
        return snapshot, Findings(tuple(snapshot.context.overruns), (*snapshot.document.warnings, *snapshot.warnings))


@contextmanager
def _failures_as_problems() -> Iterator[None]:
    """Turns any failure into a `UserError` that the web page can show, since the preview must outlive it."""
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


def _read_files(game: Game, party_file: Path | None) -> dict[Path, bytes]:
    """Returns the contents of the files that pages can quote, since a later save may move their lines."""
    files = {}
    for place in (
        *game.files,
        *game.book_text.files,
        *([Place(party_file, 1, party_file.parent)] if party_file else []),
    ):
        with suppress(UserError):
            if is_inside(place.file, place.folder):
                files[place.file] = read_bytes(place)
    return files


def _folders_to_watch(source: Path | Manuscript | None) -> set[Path]:
    if isinstance(source, Manuscript):
        return {Manuscript((path,)).folder for path in source.paths}
    return {source} if source else set()


def _resolve_controls(controls: BookControls, game: Game) -> BookControls:
    """Fills in the game's paper, and drops options that a save has removed, which have no tick box left to clear."""
    ticked = set(map(slug, controls.options))
    options = tuple(option for option in game.options if slug(option) in ticked)
    return structs.replace(controls, paper=controls.paper or game.paper, options=options)


def _pictures_in(frame: Frame) -> Iterator[Picture]:
    if frame.picture:
        yield frame.picture
    for child in frame.children:
        yield from _pictures_in(child.frame)


def _refuse_changed_pictures(snapshot: Snapshot) -> None:
    """Refuses old pages whose pictures have changed: pixels are read only on writing, so the new ones would print."""
    for picture in {picture for page in snapshot.context.pages for picture in _pictures_in(page)}:
        if isinstance(picture.source, Path) and snapshot.created_at < picture.path.stat().st_ctime <= time.time():
            message = "This picture has changed since the pages on screen were made."
            raise UserError(Problem(picture.place, message, "Mend the game, and then download."))
