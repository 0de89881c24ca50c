"""Keeps other web sites from using the preview through the author's browser."""

from flask import Flask, Response, abort, request

_MOST_REQUEST_BYTES = 16_000
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def refuse_other_sites(app: Flask, port: int) -> None:
    """Makes the application answer only its own page, and stops that page from loading anything from elsewhere."""
    names = ("127.0.0.1", "localhost")
    hosts = {f"{name}:{port}" for name in names} | set(names if port == 80 else ())
    app.config["MAX_CONTENT_LENGTH"] = _MOST_REQUEST_BYTES

    @app.before_request
    def check_origin() -> None:
        host = request.headers.get("Host", "").lower()
        if (
            host not in hosts
            or request.headers.get("Origin") not in (None, f"http://{host}")
            or request.headers.get("Sec-Fetch-Site") not in (None, "none", "same-origin")
        ):
            abort(403, f"The preview answers only its own page. Type http://127.0.0.1:{port}/ in the address bar.")
        if request.method == "POST" and not request.is_json:  # a form on another site cannot send JSON
            abort(415, "The request must be JSON.")

    @app.after_request
    def add_security_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response
