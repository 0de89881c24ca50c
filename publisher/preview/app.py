"""The preview's Flask application: the addresses that its web page requests, and what each one answers.

No part of an address is ever used as a file's path.
"""

import io
from pathlib import Path

import msgspec
from flask import Flask, Response, abort, request, send_file
from werkzeug.exceptions import HTTPException

from publisher import shipped
from publisher.errors import Problem, UsageError, UserError
from publisher.preview.controls import LONGEST_TEXT, MOST_CHARACTERS, BookControls
from publisher.preview.page_images import NARROWEST_IMAGE, WIDEST_IMAGE, PageRenderer
from publisher.preview.security import refuse_other_sites
from publisher.preview.snapshots import Snapshot
from publisher.preview.state import PreviewState
from publisher.preview.views import VIEWS
from publisher.sanitize import mask_control_characters

_LONGEST_WAIT = 25  # seconds for which a request waits for the next save
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
    ".pdf": "application/pdf",
    ".yaml": "application/yaml",
}
_FONTS = ("Grenze_700Bold.ttf", "SourceSans3-Regular.ttf", "SourceSans3-Bold.ttf", "SourceSerif4-It.ttf")
_STATIC_FILES = {
    file.name: file
    for file in (*(Path(__file__).parent / "static").iterdir(), *(shipped.FONTS / name for name in _FONTS))
    if file.suffix in _MEDIA_TYPES
}


def create_app(state: PreviewState, renderer: PageRenderer, initial_controls: BookControls, port: int) -> Flask:
    app = Flask(__name__, static_folder=None)
    refuse_other_sites(app, port)
    # A tab that outlives a restart compares this, to know whether what it remembers still applies.
    launch = f"{state.source.key} {msgspec.json.encode(initial_controls).decode()}"

    def find_snapshot(snapshot_id: str) -> Snapshot:
        return state.snapshots.get(snapshot_id) or abort(404, "These pages are no longer kept. Reload the page.")

    def find_snapshot_with_page(snapshot_id: str, number: int) -> Snapshot:
        snapshot = find_snapshot(snapshot_id)
        return snapshot if 1 <= number <= snapshot.document.pages else abort(404, "There is no such page.")

    @app.get("/")
    @app.get("/<name>")
    def static_file(name: str = "index.html") -> Response:
        file = _STATIC_FILES.get(name) or abort(404)
        return Response(file.read_bytes(), mimetype=_MEDIA_TYPES[file.suffix])

    @app.get("/api/start")
    def initial_settings() -> Response:
        settings = {
            "launch": launch,
            "controls": initial_controls,
            "folder": mask_control_characters(state.source.folder.name),
            "view": "party" if state.source.party_file else "book",
            "most_characters": MOST_CHARACTERS,
            "longest_text": LONGEST_TEXT,
            "widest_image": WIDEST_IMAGE,
        }
        return _json(settings)

    @app.get("/api/revision")
    def next_revision() -> Response:
        return _json(state.wait_for_revision(request.args.get("after", ""), _LONGEST_WAIT))

    @app.post("/api/check")
    def check() -> Response:
        return _json(state.check_data(BookControls.from_json(request.get_data())))

    @app.post(f"/api/<any({', '.join(VIEWS)}):view>")
    def pages(view: str) -> Response:
        controls = VIEWS[view].controls_type.from_json(request.get_data())
        shown_id, tab = request.args.get("shown", ""), request.args.get("tab", "")
        return _json(state.view_data(view, controls, shown_id=shown_id, tab=tab) | {"launch": launch})

    @app.get("/snapshots/<snapshot_id>/pages/<int:number>")
    def page_image(snapshot_id: str, number: int) -> Response:
        snapshot, width = find_snapshot_with_page(snapshot_id, number), request.args.get("width", 800, type=int)
        if not NARROWEST_IMAGE <= width <= WIDEST_IMAGE:
            abort(400, f"A page is {NARROWEST_IMAGE} to {WIDEST_IMAGE} pixels wide.")
        image = renderer.render(state.page_as_pdf(snapshot, number - 1), width)
        return Response(image or abort(503), mimetype="image/bmp")

    @app.get("/snapshots/<snapshot_id>/pages/<int:number>/origin")
    def source_line(snapshot_id: str, number: int) -> Response:
        x, y = (request.args.get(name, 0.0, type=float) for name in "xy")
        return _json(state.click_data(find_snapshot_with_page(snapshot_id, number), number - 1, x, y))

    @app.get("/snapshots/<snapshot_id>/files/<kind>")
    def download_file(snapshot_id: str, kind: str) -> Response:
        snapshot = find_snapshot(snapshot_id)
        download = snapshot.downloads.get(kind) or abort(404, "There is no such download.")
        data, mimetype = io.BytesIO(state.build_download(snapshot, download)), _MEDIA_TYPES[Path(download.name).suffix]
        return send_file(data, mimetype, as_attachment=True, download_name=download.name, conditional=False)

    @app.errorhandler(UserError)
    def user_error(error: UserError) -> Response:
        return _json(
            state.problem_formatter().format_all(error.problems), 400 if isinstance(error, UsageError) else 422
        )

    @app.errorhandler(HTTPException)
    def http_error(error: HTTPException) -> Response:
        problem = Problem(None, error.description or error.name)
        return _json(state.problem_formatter().format_all([problem]), error.code or 500)

    return app


def _json(data: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(data), status, mimetype="application/json")
