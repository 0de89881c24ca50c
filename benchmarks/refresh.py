"""Times the preview from a saved file to the pictures of two pages of the book."""

import json
import re
import shutil
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median
from urllib.request import ProxyHandler, Request, build_opener

from timing import publish, side_by_side


@contextmanager
def _previewing(path: Path, paper: str) -> Iterator[Callable[[Path, str], float]]:
    """Gives a function that saves a text in a file, and says how long the pages took."""
    with subprocess.Popen(
        publish(f"preview {path} --port 0 --no-browser"),
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits it ignored
    ) as server:
        try:
            address = re.search(r"http://[\w.]+:\d+", server.stdout.readline())[0]

            def ask(path: str, body: bytes | None = None) -> bytes:
                request = Request(address + path, body, {"Content-Type": "application/json", "Origin": address})
                with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
                    return response.read()

            def book() -> dict:
                return json.loads(ask("/api/book", json.dumps({"paper": paper}).encode()))

            def save(file: Path, text: str) -> float:
                revision, start = book()["revision"], time.perf_counter()
                file.write_text(text, "utf-8")
                ask(f"/api/revision?after={revision}")
                snapshot = book()["snapshot"]
                for page in (snapshot["pages"] // 2, snapshot["pages"] // 2 + 1):
                    ask(f"/snapshots/{snapshot['id']}/pages/{page}?width=800")
                return time.perf_counter() - start

            book()
            yield save
        finally:
            server.send_signal(signal.SIGINT)


def refresh_seconds(game: Path, runs: int) -> float:
    manifest = Path(shutil.copytree(game, f"preview-{time.monotonic_ns()}"), "game.yaml")
    with _previewing(manifest.parent, "a4") as save:
        text = manifest.read_text("utf-8")
        return median(save(manifest, re.sub("(?m)^title: .*", f"title: Draft {run}", text)) for run in range(runs))


def refresh_and_build(manuscript: Path, runs: int) -> tuple[float, float]:
    """They take turns. Each edit adds a paragraph somewhere, which moves all that follows."""
    random, refreshes, builds = Random(1), [], []
    with _previewing(manuscript, "a5") as save:
        for run in range(runs):
            blocks = (file := random.choice(sorted(manuscript.glob("*.md")))).read_text("utf-8").split("\n\n")
            blocks.insert(random.randrange(1, len(blocks)), f"These are new words, for edit {run}. " * (run + 2))
            refreshes.append(save(file, "\n\n".join(blocks)))
            builds.append(side_by_side([publish(f"book {manuscript} --paper a5 -o OUT")], 1)[0].seconds)
    return median(refreshes), median(builds)
