"""Times the preview from a saved file to the pictures of the book's first two pages."""

import json
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path
from statistics import median
from urllib.request import ProxyHandler, Request, build_opener

from timing import publish


def refresh_seconds(game: Path, runs: int) -> float:
    copy = Path(shutil.copytree(game, f"preview-{time.monotonic_ns()}"))
    with subprocess.Popen(
        publish(f"preview --game {copy} --port 0 --no-browser"), stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            address = re.search(r"http://[\w.]+:\d+", server.stdout.readline())[0]

            def ask(path: str, body: bytes | None = None) -> bytes:
                request = Request(address + path, body, {"Content-Type": "application/json", "Origin": address})
                with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
                    return response.read()

            times, revision = [], json.loads(ask("/api/book", b"{}"))["revision"]
            for run in range(runs):
                start = time.perf_counter()
                manifest = copy / "game.yaml"
                manifest.write_text(
                    re.sub("(?m)^title: .*", f"title: Draft {run}", manifest.read_text("utf-8")), "utf-8"
                )
                ask(f"/api/revision?after={revision}")
                book = json.loads(ask("/api/book", b"{}"))
                revision = book["revision"]
                for page in (1, 2):
                    ask(f"/proofs/{book['proof']['id']}/pages/{page}?width=800")
                times.append(time.perf_counter() - start)
                time.sleep(0.3)
            return median(times)
        finally:
            server.send_signal(signal.SIGINT)
