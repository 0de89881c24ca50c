"""What each address answers. No part of an address is ever used as a path."""

import io
from pathlib import Path

import msgspec
from flask import Flask, Response, abort, request, send_file
from werkzeug.exceptions import HTTPException

from publisher import shipped
from publisher.errors import Problem, UsageError, UserError
from publisher.preview import images
from publisher.preview.controls import LONGEST_TEXT, MOST_CHARACTERS, BookControls, PregenControls
from publisher.preview.guard import guard
from publisher.preview.proofs import Proof
from publisher.preview.reports import describe_problems
from publisher.preview.studio import Studio

_LONGEST_WAIT = 25  # seconds
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
    ".pdf": "application/pdf",
    ".yaml": "application/yaml",
}
_FONTS = ("Grenze_700Bold.ttf", "SourceSans3-Regular.ttf", "SourceSans3-Bold.ttf", "SourceSerif4-It.ttf")
_ASSETS = {
    file.name: file
    for file in (*(Path(__file__).parent / "page").iterdir(), *(shipped.FONTS / name for name in _FONTS))
    if file.suffix in _TYPES
}


def _json(data: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(data), status, mimetype="application/json")


def create_app(studio: Studio, renderer: images.Renderer, start: BookControls, port: int) -> Flask:
    app = Flask(__name__, static_folder=None)
    guard(app, port)

    def shelved(proof_id: str) -> Proof:
        return studio.shelf.get(proof_id) or abort(404, "These pages are no longer kept. Reload the page.")

    @app.get("/")
    @app.get("/<name>")
    def asset(name: str = "index.html") -> Response:
        file = _ASSETS.get(name) or abort(404)
        return Response(file.read_bytes(), mimetype=_TYPES[file.suffix])

    @app.get("/api/start")
    def starting_controls() -> Response:
        bounds = {"most_characters": MOST_CHARACTERS, "longest_text": LONGEST_TEXT, "widest_image": images.WIDEST}
        return _json({"controls": start, "folder": studio.folder.name.encode(errors="replace").decode()} | bounds)

    @app.get("/api/revision")
    def next_revision() -> Response:
        return _json(studio.revision_after(request.args.get("after", ""), _LONGEST_WAIT))

    @app.post("/api/book")
    def book() -> Response:
        return _json(studio.show(BookControls.read(request.get_data())))

    @app.post("/api/pregens")
    def pregens() -> Response:
        return _json(studio.show(PregenControls.read(request.get_data())))

    @app.get("/proofs/<proof_id>/pages/<int:number>")
    def page(proof_id: str, number: int) -> Response:
        printed, width = shelved(proof_id).printed, request.args.get("width", 800, type=int)
        if not 1 <= number <= printed.pages:
            abort(404, "There is no such page.")
        if not images.NARROWEST <= width <= images.WIDEST:
            abort(400, f"A page is {images.NARROWEST} to {images.WIDEST} pixels wide.")
        return Response(renderer.draw(printed.data, number - 1, width) or abort(503), mimetype="image/bmp")

    @app.get("/proofs/<proof_id>/files/<kind>")
    def file(proof_id: str, kind: str) -> Response:
        download = shelved(proof_id).downloads.get(kind) or abort(404, "There is no such download.")
        data, mimetype = io.BytesIO(studio.make(download)), _TYPES[Path(download.name).suffix]
        return send_file(data, mimetype, as_attachment=True, download_name=download.name, conditional=False)

    @app.errorhandler(UserError)
    def mistake(error: UserError) -> Response:
        return _json(describe_problems(error.problems, studio.folder), 400 if isinstance(error, UsageError) else 422)

    @app.errorhandler(HTTPException)
    def refusal(error: HTTPException) -> Response:
        problem = Problem(None, error.description or error.name)
        return _json(describe_problems([problem], studio.folder), error.code or 500)

    return app
