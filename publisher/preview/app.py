"""What each address answers. No part of an address is ever used as a path."""

import io
from pathlib import Path

import msgspec
from flask import Flask, Response, abort, request, send_file
from werkzeug.exceptions import HTTPException

from publisher import shipped
from publisher.errors import Problem, UsageError, UserError
from publisher.preview import images
from publisher.preview.controls import LONGEST_TEXT, MOST_CHARACTERS, BookControls
from publisher.preview.guard import guard
from publisher.preview.proofs import Proof
from publisher.preview.studio import Studio
from publisher.preview.views import VIEWS
from publisher.sanitize import harmless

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

    def with_page(proof_id: str, number: int) -> Proof:
        proof = shelved(proof_id)
        return proof if 1 <= number <= proof.printed.pages else abort(404, "There is no such page.")

    launch = f"{studio.subject.key} {msgspec.json.encode(start).decode()}"

    @app.get("/")
    @app.get("/<name>")
    def asset(name: str = "index.html") -> Response:
        file = _ASSETS.get(name) or abort(404)
        return Response(file.read_bytes(), mimetype=_TYPES[file.suffix])

    @app.get("/api/start")
    def starting_controls() -> Response:
        bounds = {"most_characters": MOST_CHARACTERS, "longest_text": LONGEST_TEXT, "widest_image": images.WIDEST}
        folder, view = studio.subject.folder.name, "party" if studio.subject.party else "book"
        return _json({"launch": launch, "controls": start, "folder": harmless(folder), "view": view} | bounds)

    @app.get("/api/revision")
    def next_revision() -> Response:
        return _json(studio.revision_after(request.args.get("after", ""), _LONGEST_WAIT))

    @app.post("/api/check")
    def check() -> Response:
        return _json(studio.check(BookControls.read(request.get_data())))

    @app.post(f"/api/<any({', '.join(VIEWS)}):view>")
    def pages(view: str) -> Response:
        controls = VIEWS[view].controls.read(request.get_data())
        return _json(studio.show(view, controls, request.args.get("shown", "")) | {"launch": launch})

    @app.get("/proofs/<proof_id>/pages/<int:number>")
    def page(proof_id: str, number: int) -> Response:
        proof, width = with_page(proof_id, number), request.args.get("width", 800, type=int)
        if not images.NARROWEST <= width <= images.WIDEST:
            abort(400, f"A page is {images.NARROWEST} to {images.WIDEST} pixels wide.")
        return Response(renderer.draw(studio.page(proof, number - 1), width) or abort(503), mimetype="image/bmp")

    @app.get("/proofs/<proof_id>/pages/<int:number>/origin")
    def origin(proof_id: str, number: int) -> Response:
        x, y = (request.args.get(name, 0.0, type=float) for name in "xy")
        return _json(studio.origin(with_page(proof_id, number), number - 1, x, y))

    @app.get("/proofs/<proof_id>/files/<kind>")
    def file(proof_id: str, kind: str) -> Response:
        proof = shelved(proof_id)
        download = proof.downloads.get(kind) or abort(404, "There is no such download.")
        data, mimetype = io.BytesIO(studio.make(proof, download)), _TYPES[Path(download.name).suffix]
        return send_file(data, mimetype, as_attachment=True, download_name=download.name, conditional=False)

    @app.errorhandler(UserError)
    def mistake(error: UserError) -> Response:
        return _json(studio.reporter.findings(error.problems), 400 if isinstance(error, UsageError) else 422)

    @app.errorhandler(HTTPException)
    def refusal(error: HTTPException) -> Response:
        problem = Problem(None, error.description or error.name)
        return _json(studio.reporter.findings([problem]), error.code or 500)

    return app
