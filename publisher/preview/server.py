"""Starts and stops the preview: its socket, its file watchers and its web server."""

import errno
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from werkzeug.serving import WSGIRequestHandler, make_server

from publisher.api import arguments
from publisher.errors import Problem, UserError
from publisher.preview.app import create_app
from publisher.preview.controls import BookControls
from publisher.preview.file_watcher import FileWatcher
from publisher.preview.page_images import PageRenderer
from publisher.preview.source import PreviewSource
from publisher.preview.state import PreviewState

_LOOPBACK = "127.0.0.1"


class _SilentHandler(WSGIRequestHandler):
    """A request handler that logs nothing."""

    timeout = 60  # seconds before a connection that says nothing gives its thread back

    def log(self, type: str, message: str, *args: object) -> None:
        pass


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is already in use, perhaps by another preview."
        else:
            message = f"Could not listen on port {port}: {os.strerror(error.errno or 0)}."
        cure = "Choose another with --port, or let --port 0 find a free one."
        raise UserError(Problem(None, message, cure)) from None


@contextmanager
def serving(
    source: PreviewSource | Path,
    port: int = 0,
    options: tuple[str, ...] = (),
    paper: str | None = None,
    fonts: tuple[str, ...] = (),
) -> Iterator[str]:
    """Runs the preview and yields its address. It starts even if the game is broken, and then shows the problems."""
    with ExitStack() as stack:
        listener = stack.enter_context(_listen(port))
        port = listener.getsockname()[1]
        source = source if isinstance(source, PreviewSource) else PreviewSource(source)
        state, renderer = PreviewState(source, arguments.fonts(fonts)), PageRenderer()
        stack.callback(renderer.close)
        stack.callback(state.close)
        state.reload()
        initial_controls = BookControls(
            paper="" if paper is None else arguments.paper(paper),
            options=state.game.find_options(options) if state.game else options,
        )

        watchers = [FileWatcher(lambda: state.folders, state.reload)]
        if party_file := source.party_file:
            watchers.append(FileWatcher(lambda: [party_file.parent], state.reload, only=party_file))
        for watcher in watchers:
            watcher.start()
            stack.callback(watcher.stop)
            watcher.ready.wait(timeout=5)
        if not party_file:
            # Now there are good pages to show even if a bad save comes before the browser's first request.
            state.view_data("book", initial_controls)

        app = create_app(state, renderer, initial_controls, port)
        server = make_server(_LOOPBACK, port, app, threaded=True, request_handler=_SilentHandler, fd=listener.fileno())
        thread = threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True)
        thread.start()
        stack.callback(thread.join)
        stack.callback(server.shutdown)
        yield f"http://{_LOOPBACK}:{port}/"
