import gc
import json
import os
import signal
import socket
import subprocess
import sys
import threading
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from publisher.preview.server import serving
from tests.game.tiny import tiny
from tests.support import ROOT, run


def test_a_busy_port_gets_a_clear_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        output = run("preview", "--port", port, "--no-browser", status=1).output
    assert f"Port {port} is already in use" in output
    assert "--port 0" in output


def test_an_unknown_option_is_bad_usage():
    output = run("preview", "--port=0", "--no-browser", "--game=minidnd", "--option=ritals", status=2).output
    assert "Did you mean “rituals”?" in output


def test_it_opens_the_browser_and_collects_garbage(monkeypatch):
    addresses, opened = [], threading.Event()

    def interrupt(_):
        assert opened.wait(10)
        assert any(gc.isenabled() or threading.Event().wait(0.05) for _ in range(200))
        raise KeyboardInterrupt

    monkeypatch.setattr("webbrowser.open", lambda address: (addresses.append(address), opened.set()))
    monkeypatch.setattr("time.sleep", interrupt)
    gc.disable()
    assert run("preview", "--port=0", "--game=minidnd", "--quiet").output == ""
    assert urlsplit(*addresses).hostname == "127.0.0.1"


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process.")
def test_ctrl_c_ends_it_cleanly_while_a_page_is_waiting():
    with subprocess.Popen(
        [sys.executable, "-m", "publisher", "preview", "--port=0", "--no-browser", "--game=minidnd"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        cwd=ROOT,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits it ignored
    ) as process:
        connection = HTTPConnection(urlsplit(process.stdout.readline().split()[-1]).netloc, timeout=10)
        try:
            connection.request("GET", "/api/revision")
            revision = connection.getresponse().read().decode().strip('"')
            connection.request("GET", f"/api/revision?after={revision}")
            process.send_signal(signal.SIGINT)
            said, complaints = process.communicate(timeout=10)
        finally:
            connection.close()
            process.kill()
    assert (process.returncode, complaints) == (0, "")
    assert said.endswith("Stopped.\n")


def test_no_other_command_pays_for_the_web_framework():
    code = "import sys, publisher.cli, publisher.build.sheets; print({'flask', 'watchfiles'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT).strip() == "set()"


def test_it_listens_on_this_computer_only_and_starts_at_the_paper_and_options_given(monkeypatch):
    addresses, create_server = [], socket.create_server
    monkeypatch.setattr(socket, "create_server", lambda address: addresses.append(address[0]) or create_server(address))
    with serving(tiny().resolve(), options=("grim",), paper="a5") as address:
        connection = HTTPConnection(urlsplit(address).netloc)
        connection.request("GET", "/api/start")
        start = json.load(connection.getresponse())["controls"]
        connection.close()
    assert addresses == ["127.0.0.1"]
    assert (start["paper"], start["options"]) == ("a5", ["grim"])
